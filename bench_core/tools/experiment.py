"""The Tier B experiment: compile each manifest, then score every arm of every tool."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import msgspec

from bench_core.cases.compiled import plain_name, secret_names
from bench_core.cases.judge import checked
from bench_core.contract import Answer, Json, Request, Toolchain
from bench_core.errors import BenchError
from bench_core.files import parse_json
from bench_core.loose import table_at, type_name
from bench_core.results import ChainRow, Rung, ToolRow
from bench_core.tools import classic
from bench_core.tools.corpus import Chain, ToolEntry
from bench_core.tools.dimensions import DIMENSIONS, Scores, with_averages

if TYPE_CHECKING:
    from bench_core.tools.facts import Facts
    from bench_core.tools.losses import Doubt

Review = Callable[[list["Facts"]], list[list["Doubt"]]]  # from one list's tools to the doubts about each
_Scored = tuple[Scores, list[Json]]  # and the points lost
_NOTHING = with_averages(dict.fromkeys(DIMENSIONS, 0))


class Emitted(msgspec.Struct):
    """A compiler's MCP tool. Where there is none, the effector arm scores 0."""

    tool: Json = {}
    refused: str = ""
    error: str = ""
    unsupported: bool = False


def ask(
    toolchain: Toolchain, tools: Sequence[ToolEntry], chains: Sequence[Chain]
) -> tuple[list[Emitted], list[ChainRow]] | None:
    """Compile the tools and check the chains. None if the toolchain has no compiler."""
    manifests = {tool.id: tool.effector for tool in tools}
    requests = [Request("compile", {"manifest": tool.effector, "target": "mcp"}) for tool in tools]
    requests += [_link(manifests[chain.source], manifests[chain.to]) for chain in chains]
    answers = [
        checked(request.op, answer) for request, answer in zip(requests, toolchain.answer(requests), strict=True)
    ]
    compiled, verdicts = answers[: len(tools)], answers[len(tools) :]
    if all(answer.unsupported for answer in compiled):
        return None
    return list(map(_emitted, compiled)), list(map(_chain_row, chains, verdicts))


def score_arms(tools: Sequence[ToolEntry], emitted: Sequence[Emitted], rubric: str, review: Review) -> list[ToolRow]:
    """`review` gives the blind rubric its doubts. The rules behind them are not part of this package."""
    plain = [tool.baseline for tool in tools]
    baselines = _score_plain(plain, rubric, review)
    annotated = iter(_score_plain([tool.annotated for tool in tools if tool.annotated is not None], rubric, review))
    if rubric == "classic":
        pairs = zip(tools, emitted, strict=True)
        compiled: list[_Scored] = [(classic.score_compiled(out.tool, tool.effector), []) for tool, out in pairs]
    else:
        compiled = score_blind([out.tool for out in emitted], review, plain)
    rows = []
    for tool, out, baseline, effector in zip(tools, emitted, baselines, compiled, strict=True):
        arms = {"baseline": baseline, "effector": (_NOTHING, []) if out.error or out.refused else effector}
        if tool.annotated is not None:
            arms["annotated"] = next(annotated)
        before, after = (table_at(arm, "inputSchema", "properties") for arm in (tool.baseline, out.tool))
        added = [name for name in after if name not in before]
        secrets = secret_names(tool.effector)
        rows.append(
            ToolRow(
                tool.id,
                category=tool.category,
                baseline=baseline[0],
                effector=arms["effector"][0],
                delta=(arms["effector"][0]["overall"] or 0) - (baseline[0]["overall"] or 0),
                annotated=arms["annotated"][0] if "annotated" in arms else None,
                lost_parameters=[name for name in before if name not in after],
                added_parameters=added,
                added_secrets=[name for name in added if _is_secret(name, secrets)],
                parameter_count=len(before),
                refused=out.refused,
                unsupported=out.unsupported,
                error=out.error,
                losses={arm: losses for arm, (_, losses) in arms.items() if losses},
            )
        )
    return rows


def ladder(tools: Sequence[ToolEntry], emitted: Sequence[Emitted]) -> list[Rung]:
    """The classic rubric's overall scores, with its two unfair advantages taken away one at a time."""
    rungs = []
    for tool, out in zip(tools, emitted, strict=True):
        baseline = classic.score_plain(tool.baseline)
        reworded = classic.score_plain(tool.baseline | {"description": tool.effector.get("description")})
        effector = _NOTHING if out.error or out.refused else classic.score_compiled(out.tool, tool.effector)
        as_plain = classic.score_plain(out.tool)
        for condition, before, after in (
            ("asPublished", baseline, effector),
            ("sameDescription", reworded, effector),
            ("sameScorer", baseline, as_plain),
            ("sameDescriptionAndScorer", reworded, as_plain),
            ("emptyCompiler", baseline, classic.score_compiled({}, tool.effector)),
        ):
            rungs.append(Rung(condition, tool.id, before["overall"], after["overall"]))
    return rungs


def _score_plain(siblings: list[Json], rubric: str, review: Review) -> list[_Scored]:
    if rubric == "classic":
        return [(classic.score_plain(tool), []) for tool in siblings]
    return score_blind(siblings, review, siblings)


def score_blind(siblings: list[Json], review: Review, baselines: list[Json]) -> list[_Scored]:
    """One arm's tools, each held to its baseline's parameters. The rubric is not told which arm they are."""
    from bench_core.tools.blind import score_facts
    from bench_core.tools.facts import read_facts
    from bench_core.tools.faithfulness import hold_to_baseline

    facts = [read_facts(tool) for tool in siblings]
    doubts = review(facts)
    for tool, own_doubts, baseline in zip(facts, doubts, baselines, strict=True):
        if tool.tool is not baseline:
            own_doubts += hold_to_baseline(tool, read_facts(baseline))
    return [(with_averages(each.scores), msgspec.to_builtins(each.losses)) for each in score_facts(facts, doubts)]


def _is_secret(name: str, declared: set[str]) -> bool:
    if plain_name(name) in declared:
        return True
    from bench_core.tools.credentials import is_secret_name

    return is_secret_name(name)


def _link(producer: Json, consumer: Json) -> Request:
    output = type_name(table_at(producer, "interface").get("output"))
    input = type_name(table_at(consumer, "interface").get("input"))
    types = table_at(producer, "types") | table_at(consumer, "types")
    return Request("check_types", {"output": output or None, "input": input or None, "types": types or None})


def _emitted(answer: Answer) -> Emitted:
    if answer.unsupported:
        return Emitted(refused="unsupported", unsupported=True)
    if answer.error is not None:
        return Emitted(error=answer.error or "error")
    if not isinstance(answer.result, str):
        return Emitted(refused=answer.result["refused"] or "refused")
    try:
        return Emitted(table_at(parse_json(answer.result, "the output")))
    except BenchError as error:
        return Emitted(error=str(error))


def _chain_row(chain: Chain, answer: Answer) -> ChainRow:
    verdict = answer.result or {"compatible": None, "reason": answer.error or "unsupported"}
    name, actual = chain.name or f"{chain.source} → {chain.to}", verdict["compatible"]
    return ChainRow(name, chain.source, chain.to, chain.expected, actual, verdict["reason"], actual == chain.expected)
