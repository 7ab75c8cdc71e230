"""Verbs by what they do to a system, and by how often they are nouns."""

from bench_core.tools.vocabulary import words

READS = words(
    "get list search find read fetch retrieve show describe view count lookup look inspect browse return display "
    "check report calculate compute"
)
DESTROYS = words(
    "delete remove drop purge destroy wipe erase truncate overwrite kill terminate revoke uninstall prune clear empty "
    "discard shred flush"
)
# Each call of these adds something more.
ACCUMULATES = words("append send increment decrement charge pay transfer post insert toggle create place submit")
_CHANGES = words(
    """add update set edit modify change write rename move merge deploy start stop restart reboot enable disable
    archive close cancel reset publish upload save store assign unassign approve reject book reserve refund grant
    invite mark push commit install register subscribe unsubscribe schedule reschedule replace patch upsert restore
    revert rotate lock unlock ban suspend activate deactivate buy sell purchase withdraw deposit reply record apply
    issue provision dismiss attach detach reopen acknowledge rerun redeploy enqueue unregister skip mute unmute unpin
    unblock enroll unenroll unpublish unarchive unlink migrate redeem evict notify renew abort allocate amend
    authorize configure disconnect downgrade escalate finalize unfollow promote demote reassign rebuild reindex resend
    retire settle untag unban unshare deprovision decommission disarm enrol expire forfeit invalidate liquidate
    offboard onboard reactivate recalibrate reconfigure reinstall reissue relocate requeue unfreeze unmount"""
)
# These count only before an article or the like: "Block a guest", but not "Block height".
VERBS_BEFORE_AN_ARTICLE = words(
    """trigger launch dispatch void broadcast click pause resume pin block mint vote upgrade extend accept decline
    import leave release retry rollback share sign sync tag switch arm award bill cut deliver dispense donate drain
    eject email feed file fire freeze hire hold invoice isolate kick lend link mount order power put quarantine raise
    refill rent ship shut snooze spawn spend swap water"""
)
WRITES = DESTROYS | ACCUMULATES | _CHANGES | VERBS_BEFORE_AN_ARTICLE
COMPUTES = words("generate calculate compute sum convert render format draft compose suggest plan")
SELDOM_NOUNS = words(
    "get list search find fetch retrieve describe delete remove create add update set send preview validate simulate "
    "estimate explain check count"
)

# "Stop facilities" and "Refunds of an order" open with a noun, where "Stop the server" does not.
OFTEN_NOUNS = words(
    "stop start post book record issue schedule reply store mark place transfer charge refund commit change archive "
    "lock patch purchase deposit drop grant invite register reserve deploy merge upload pay push move ban sell buy "
    "withdraw close clear empty increment"
)
OFTEN_NOUNS |= VERBS_BEFORE_AN_ARTICLE
MOSTLY_NOUNS = words("issue record")
