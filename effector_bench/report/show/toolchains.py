"""How reports name and explain toolchains."""

from collections.abc import Iterable

import pandas as pd

from effector_bench.report.show.markup import html, joined, note, text
from effector_bench.report.show.numbers import count, out_of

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


def toolchain_result(name: str, cases: pd.DataFrame) -> None:
    """A toolchain's score on its rows of the `cases` frame. One that lacks a category is measured on the rest."""
    passed, stale = (cases.outcome == "pass").sum(), cases.not_run.sum()
    is_answered = cases.outcome != "unsupported"
    answered, share = is_answered.sum(), _share(passed, len(cases))
    if answered and not is_answered.groupby(cases.category).any().all():
        template = "<b>{}</b> answers {:,} of the {:,} cases, and passes <b>{:,} of those ({})</b>: {} of all cases."
        sentences = [html(template, name, answered, len(cases), passed, _share(passed, answered), share)]
    else:
        sentences = [html("<b>{}</b> passes <b>{:,} of {} ({})</b>.", name, passed, count(len(cases), "case"), share)]
        if unsupported := len(cases) - answered - stale:
            sentences.append(html("It gives no answer to {:,}.", unsupported))
    if stale:
        since = "{} added or edited after its results were saved, which counts as not passed."
        sentences.append(html(since, count(stale, "case was", "cases were")))
    text("{}", joined(sentences, " "))


def _share(part: int, whole: int) -> str:
    return f"{out_of(100 * part / whole, 100, 1)}%"


def toolchain_versions(toolchains: pd.DataFrame) -> None:
    """What was run, for each row of the `toolchains` frame that is not built in."""
    names = toolchain_names(toolchains)
    for name, run in toolchains[~toolchains.built_in.astype(bool)].to_dict("index").items():
        facts = [str(name)] if names[str(name)] != name else []
        if run["version"]:
            facts.append(f"version {run['version']}")
        if run["commits"]:
            facts += [f"{package} at commit {commit[:7]}" for package, commit in run["commits"].items()]
        elif run["commit"]:
            facts.append(f"commit {run['commit'][:7]}")
        if facts:
            note("<b>{}</b>: {}.", names[str(name)], "; ".join(facts))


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
