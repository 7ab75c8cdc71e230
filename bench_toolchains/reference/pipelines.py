"""Reading a pipeline, in the flat or the nested form, and following what flows through it."""

from graphlib import CycleError, TopologicalSorter
from typing import Any

from bench_core.contract import Json, Verdict
from bench_core.errors import BenchError
from bench_core.loose import list_of, table_at, text_of
from bench_toolchains.reference.links import Flow, LinkCheck
from bench_toolchains.yaml_files import parse_yaml


def check_pipeline(pipeline: str, registry: dict[str, Json], context: list[str] | None) -> Verdict:
    check = LinkCheck(registry, context)
    try:
        _check_document(check, parse_yaml(pipeline, "the pipeline", scalars_as_text=True))
    except BenchError as error:
        check.error(None, str(error))
    verdict = check.verdict()
    verdict["contexts"] = sorted(check.contexts)
    return verdict


def _check_document(check: LinkCheck, documents: list[Any]) -> None:
    root = table_at(documents[0]) if len(documents) == 1 else {}
    if steps := [table_at(step) for step in list_of(root.get("steps"))]:
        if any("skill" in step for step in steps) and not any("effector" in step for step in steps):
            raise BenchError("the Lobster form, with `skill` steps, is unsupported: it carries no types")
        _check_flat(check, steps)
    elif items := list_of(root.get("pipeline")):
        flow: Flow = []
        for item in items:
            flow = _check_item(check, table_at(item), flow)
    else:
        raise BenchError("the pipeline has no steps: it must be one YAML document with a list `steps` or `pipeline`")


def _check_flat(check: LinkCheck, steps: list[Json]) -> None:
    ids = [text_of(step.get("id")) or f"steps.{index}" for index, step in enumerate(steps)]
    positions = {name: index for index, name in enumerate(ids)}
    partners = {index: positions[name] for index, step in enumerate(steps) if (name := _partner(step)) in positions}
    flow: Flow = []
    for group in _groups(check, ids, partners):
        outputs: Flow = []
        for index in group:
            at, step, found = ids[index], steps[index], None
            if positions[at] != index:
                check.error(at, "the id is repeated")
            if text_of(step.get("id")) and text_of(step.get("effector")):
                found = check.step(at, step["effector"])
            else:
                check.error(at, "a step needs an id and an effector")
            if _partner(step) and index not in partners:
                check.warn(at, f"parallel-with names {_partner(step)}, which is no step")
            elif found:
                check.link(at, flow, found.input)
            outputs.append(found.output if found else None)
        flow = outputs


def _partner(step: Json) -> str:
    return str(step.get("parallel-with") or "")


def _groups(check: LinkCheck, ids: list[str], partners: dict[int, int]) -> list[list[int]]:
    """The steps that run together, each group where its first member is written."""
    leaders: dict[int, int] = {}
    try:
        for index in TopologicalSorter({step: [partner] for step, partner in partners.items()}).static_order():
            leaders[index] = leaders[partners[index]] if index in partners else index
    except CycleError as error:
        cycle = [ids[index] for index in error.args[1]]
        check.error(cycle[0], f"parallel-with forms a cycle: {', '.join(cycle)}")
        return []
    groups: dict[int, list[int]] = {}
    for index in range(len(ids)):
        groups.setdefault(leaders.get(index, index), []).append(index)
    return list(groups.values())


def _check_item(check: LinkCheck, item: Json, flow: Flow) -> Flow:
    """One item of the nested form: takes what flows in, and gives what flows out."""
    if branches := list_of(item.get("parallel")):
        return [output for branch in branches for output in _check_item(check, table_at(branch), flow)]
    if "conditional" in item:
        sides = [table_at(item, "conditional", side) for side in ("then", "else")]
        outputs = [output for side in sides for output in _check_item(check, side, flow)]
        return [check.join(_effector(sides[-1]), outputs)]
    name = _effector(item)
    if not name:
        check.error(None, "each item and branch needs an effector, a source, parallel items or a conditional")
        return [None]
    step = check.step(name, name)
    if step:
        check.link(name, flow, step.input)
    if "fallback" in item:
        fallback = table_at(item, "fallback")
        outputs = _check_item(check, fallback, [step.input if step else None])
        if step:
            check.link(_effector(fallback), outputs, step.output)
    return [step.output if step else None]


def _effector(item: Json) -> str:
    return text_of(item.get("effector") or item.get("source"))
