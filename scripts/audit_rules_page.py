"""Write docs/audit-rules.md from the rules' docstrings: `python scripts/audit_rules_page.py`."""

import re
from pathlib import Path

from bench_audit.client_limits import LIMITS
from bench_audit.client_names import CLIENTS, DEFAULT_CLIENTS
from bench_audit.engine import Rule
from bench_audit.model import KINDS
from bench_audit.rules import RULES
from bench_core.tools.losses import LOSS_RULES

PAGE = Path(__file__).parent.parent / "docs/audit-rules.md"

_INTRODUCTION = """\
# Audit rules

<!-- scripts/audit_rules_page.py writes this page from the docstrings in bench_audit/rules/. -->

This page lists what [`effector-bench audit`](audit.md) looks for. `--disable RULE` turns a rule off.

An **error** stops a tool from working, at least in the clients named. A **warning** does so in some set-ups, or is
probably a mistake. A **note** is worth a look.

A *client* is anything that a tool passes through on its way to a model. `--client NAME` chooses clients, and a
`portability` finding is reported only if it affects a chosen one. Libraries are [measured](clients.md). Providers and
hosts cannot be run offline, so their limits are marked *reported*, with the date of the report, and may have changed
since. A rule with no date rests on the specification, or on a provider's own guide or SDK.

A *provider* serves models, and a *host* is an app in which people use tools. A host has the limits of whichever
provider it calls as well as its own, so name both, as in `--client cursor --client gemini`. The limits of `gemini` on a
schema's keywords do not apply to libraries that send `parametersJsonSchema`, as Google's ADK, Pydantic AI and version 7
of Vercel's AI SDK do. Most clients show a model the input schema only; the ADK sends the output schema too.
"""
_LOSSES = "These are no findings, but they lower the score. [The methodology](../METHODOLOGY.md) gives their points."


def page() -> str:
    lines = [_INTRODUCTION, "| Client | Checked by default | Meaning |", "|---|---|---|"]
    lines += [f"| `{name}` | {'yes' if name in DEFAULT_CLIENTS else 'no'} | {text} |" for name, text in CLIENTS.items()]
    lines += ["", "## Limits on size", "", "| What | Client | At most | Known from |", "|---|---|---:|---|"]
    for what, limits in LIMITS.items():
        lines += [f"| {what} | `{each.client}` | {each.most:,} | [{each.seen}]({each.source}) |" for each in limits]
    for kind, meaning in KINDS.items():
        if rules := [rule for _, rule in sorted(RULES.items()) if rule.kind == kind]:
            lines += ["", f"## {meaning} (`{kind}`)"]
            lines += [f"\n{section(rule)}" for rule in rules]
    lines += ["", "## Ways to lose points", "", _LOSSES]
    for loss in sorted(LOSS_RULES.values()):
        if loss.id not in RULES:
            lines += ["", f"### {loss.id}", "", as_markdown(f"{loss.summary}."), "", as_markdown(f"Fix: {loss.fix}")]
    return "\n".join(lines) + "\n"


def section(rule: Rule) -> str:
    facts = [rule.severity.title()]
    if rule.clients:
        facts.append(", ".join(f"`{client}`" for client in CLIENTS if client in rule.clients))
    if rule.reported:
        facts.append(f"reported {rule.reported}")
    if rule.source:
        facts.append(f"[source]({rule.source})")
    paragraphs = [*rule.paragraphs[:-1], f"Fix: {rule.fix}"]  # which adds the libraries that the fix would break
    return "\n\n".join([f"### {rule.id}", " · ".join(facts), *map(as_markdown, paragraphs)])


def as_markdown(paragraph: str) -> str:
    """Indented examples and `code` stay as they are. Elsewhere, characters that Markdown would read are escaped."""
    if paragraph.startswith("    "):
        return paragraph
    return re.sub(r"(`[^`]*`)|[$*<]|\b_|_\b", lambda match: match[1] or f"\\{match[0]}", paragraph)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
