"""The English words that the blind rubric knows."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = words("a an the A An The AN THE")
# Words that join others into a phrase. The second line has the commonest of other languages in Latin script.
LINKS = words(
    "of for from to in into on onto at by with within without about across between over under through via using "
    "against as per before after and or that which when if all any each its your their"
)
OTHER_LINKS = words(
    "el la los las un una del para por con en de le les une des du pour dans avec sur der die das den dem ein eine "
    "einen einer mit von aus zu um uma da dos em il di della het een van voor bir ile yang dari untuk dla och att"
)
# Words that could be said of any tool.
FILLER = words(
    "this it is are be can will you not use used useful tool function return returns example need "
    "str int float bool optional required todo tbd"
)
# Words that boilerplate shares with many tools' names.
GENERIC = words(
    "data result output input json file text content information query user request response value name id type "
    "format parameter api description given specified specific provided"
)
# Each group counts as its first word.
SYNONYMS = (
    "get fetch retrieve read obtain 获取 读取 取得",
    "search find lookup 搜索 查找 検索",
    "create add make 创建 添加 新建 作成",
    "update edit modify change 更新 修改 编辑",
    "delete remove 删除 移除 削除",
    "run execute exec 执行 运行 実行",
    "list 列出 列表 一覧",
    "set 设置 設定",
    "send 发送 送信",
    "start 启动 开始",
    "stop 停止",
    "convert 转换 変換",
    "generate 生成",
    "calculate compute 计算 計算",
    "analyze analyse 分析 解析",
    "download 下载",
    "upload 上传",
    "info information details 信息 详情",
)
VERBS = words(
    """abort accept access acknowledge activate add adjust aggregate allow analyse analyze annotate answer append
    apply approve archive arrange ask assess assign attach audit authenticate authorize ban begin block book bring
    browse build buy calculate call cancel capture change chat check choose classify clean clear click clone close
    collect combine comment commit compare compile complete compose compress compute configure confirm connect
    construct consult continue control convert copy count crawl create crop cut deactivate debug decline decode
    decrypt define delete deliver deploy deposit derive describe destroy detach detect determine diagnose disable
    discard disconnect discover dismiss dispatch display divide do download draft drag draw drop dump echo edit embed
    emit empty emulate enable encode encrypt end enhance enrich ensure enter enumerate erase establish estimate
    evaluate examine execute exit expand explain explore export expose extend extract fetch fill filter find finish
    fix flag flush focus follow forecast forget fork format forward gather generate get give go grant group guide
    handle help hide highlight hover identify implement import improve increment index inform initialize initiate
    insert inspect install interact invite invoke join keep kill launch leave let link lint list listen load locate
    lock log login look lookup make manage map mark match measure merge migrate mint modify monitor move multiply mute
    navigate normalize notify obtain offer open optimize order organize overwrite pack package parse patch pause pay
    perform pick pin ping place plan play plot poll populate post predict prepare present press preview print process
    produce promote propose provide provision prune publish pull purchase purge push put query queue quit rank react
    read reboot rebuild recall receive recognize recommend record recover redo refresh refund register reject release
    reload remember remove rename render reopen reorder repair replace reply report request rerun reschedule research
    reserve reset resize resolve respond restart restore resume retrieve return retry reveal reverse revert review
    revoke rewrite roll rotate run save say scale scan schedule score scrape scroll search select sell send serve set
    share show shut sign simulate skip sort speak split stage start stop store stream submit subscribe subtract
    suggest sum summarise summarize suspend swap switch sync synchronize synthesize tag take tap tell terminate test
    think toggle trace track train transcribe transfer transform translate trigger trim truncate turn type unblock
    undo uninstall unlink unlock unsubscribe update upgrade upload upsert validate verify view visit visualize vote
    wait watch wipe withdraw write"""
)
