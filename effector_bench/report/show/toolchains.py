"""How reports name and explain toolchains."""

from collections.abc import Iterable

import pandas as pd

from bench_core.stats import one_decimal
from effector_bench.report.show.markup import note, text
from effector_bench.report.show.numbers import count

_NOTES = {
    "reference": "is this project's own implementation of its written rules.",
    "classic": "imitates effector 1.0 in Python, known gaps included. It is not the JavaScript packages themselves.",
    "constant": "gives the same answer to everything, and so shows the floor.",
}


def toolchain(name: str) -> str:
    """A toolchain's name in a report, where `classic` must not be taken for the JavaScript packages."""
    return "classic (imitation)" if name == "classic" else name


def toolchain_names(toolchains: pd.DataFrame) -> dict[str, str]:
    """For each row of the `toolchains` frame, its label if that tells it apart, or else its name."""
    is_distinct = (toolchains.label != "") & ~toolchains.label.duplicated(keep=False)
    return {name: toolchains.label[name] if is_distinct[name] else toolchain(name) for name in toolchains.index}


def toolchain_result(name: str, passed: int, unanswered: int, cases: int) -> None:
    """A toolchain's score in a sentence. One that does only part of the work is first measured on that part."""
    share = f"{one_decimal(100 * passed / cases)}%"
    answered = cases - unanswered
    if 0 < answered < unanswered:
        result = f"{passed:,} of those ({one_decimal(100 * passed / answered)}%)"
        template = "<b>{}</b> answers only {:,} of the {:,} cases, and passes <b>{}</b>. That is {} of all the cases."
        text(template, name, answered, cases, result, share)
    else:
        rest = f" It gives no answer to {unanswered:,}." if unanswered else ""
        text("<b>{}</b> passes <b>{:,} of {} ({})</b>.{}", name, passed, count(cases, "case"), share, rest)


def toolchain_versions(toolchains: pd.DataFrame) -> None:
    """What was run, for each row of the `toolchains` frame that is not built in."""
    names = toolchain_names(toolchains)
    for name, run in toolchains[~toolchains.built_in.astype(bool)].to_dict("index").items():
        commits = [f"{package} at {commit[:7]}" for package, commit in run["commits"].items()]
        facts = [str(name)] if names[str(name)] != name else []
        if run["version"]:
            facts.append(f"version {run['version']}")
        if run["commit"] and not commits:
            facts.append(f"commit {run['commit'][:7]}")
        if facts or commits:
            note("<b>{}</b>: {}.", names[str(name)], ", ".join(facts + commits))


def toolchain_notes(names: Iterable[str], corpus: str = "") -> None:
    """What a reader must know about the built-in toolchains among these."""
    notes = dict(_NOTES)
    if corpus == "built-in":
        notes["reference"] += " It was developed with this corpus in view, so its score is no independent test."
    if present := [f"<b>{name}</b> {notes[name]}" for name in names if name in notes]:
        note(" ".join(present))


def compiling_harm(tools: pd.DataFrame, name: str) -> None:
    """From the `tools` frame: what a compiler lost or added, which matters more than any score. Silent if nothing."""
    lost = [
        f"{parameter} of {tool}"
        for tool, names in zip(tools.id, tools.lost_parameters, strict=True)
        for parameter in names
    ]
    secrets = sum(map(len, tools.added_secrets))
    failures = int(((tools.error != "") | (tools.refused != "")).sum())
    harms = []
    if lost:
        harms.append(f"loses {len(lost):,} of {count(tools.parameter_count.sum(), 'parameter')}")
    if secrets:
        harms.append(f"asks the model for {count(secrets, 'secret')}")
    if failures:
        harms.append(f"fails on {count(failures, 'manifest')}")
    if harms:
        more = f", and {len(lost) - 3:,} more" if len(lost) > 3 else ""
        examples = f" Lost: {', '.join(lost[:3])}{more}." if lost else ""
        text("<b>Compiling with {} {}.</b>{}", toolchain(name), " and ".join(harms), examples)
