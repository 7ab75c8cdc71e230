"""The changes between two versions of a tool's input or output schema, each in its group."""

from collections.abc import Iterator

from bench_audit.changes import readable
from bench_audit.changes.locating import Locator
from bench_audit.changes.model import ADDITIONS, BREAKING, MAY_BREAK, OTHER, WORDING, Found
from bench_audit.changes.proof import Answer, accepts_all
from bench_audit.changes.readable import Readable, with_keywords_beside_refs_applied
from bench_audit.changes.surface import Gap
from bench_audit.changes.variants import TooComplexError, Variants
from bench_audit.values import identity, shown
from bench_core.contract import Json

MAX_CHANGES = 1_000  # listed for one schema

_NO_LOSS = ("note", "closed")


def schema_changes(old: Json, new: Json, side: str) -> list[Found]:
    """`side` is input or output. A change that both narrows and widens, such as another type, is told once."""
    found: dict[tuple[str, str], Found] = {}
    comparison = _Comparison(old, new, side)
    changes = comparison.changes()
    has_refs = comparison.old.schema.uses("$ref") or comparison.new.schema.uses("$ref")
    if has_refs and not any(each.group == BREAKING for each in changes):
        changes += _breaks_beside_refs(old, new, side)
    for each in sorted(changes, key=lambda each: each.group != BREAKING):
        found.setdefault((each.path, each.message.removeprefix("may break: ")), each)
    return list(found.values())[:MAX_CHANGES]


def _breaks_beside_refs(old: Json, new: Json, side: str) -> list[Found]:
    """Up to draft 7, keywords beside a `$ref` are to be ignored. The TypeScript SDK's validator applies them."""
    applied = [with_keywords_beside_refs_applied(schema) for schema in (old, new)]
    if applied == [old, new]:
        return []
    return [
        each._replace(kind=MAY_BREAK, message="may break: " + each.message.removeprefix("may break: "))
        for each in _Comparison(applied[0], applied[1], side).changes()
        if each.group == BREAKING
    ]


class _Comparison:
    """A caller sends what the old input allows to the new one, and reads what the new output allows as the old one."""

    def __init__(self, old: Json, new: Json, side: str) -> None:
        self.side, self.is_input = side, side == "input"
        self.noun = "parameter" if self.is_input else "field"
        self.old, self.new = (Variants(Readable(schema, is_input=self.is_input)) for schema in (old, new))
        self.sender, self.receiver = (self.old, self.new) if self.is_input else (self.new, self.old)
        if self.sender.schema.uses("nullable"):  # otherwise the sender's nulls need a type that every validator knows
            self.old.schema.spell_out_nullable()
            self.new.schema.spell_out_nullable()

    def changes(self) -> list[Found]:
        is_reworded = self.old.schema.limits == self.new.schema.limits
        try:
            lost = list(Locator(self.old, self.new).gaps())
            gained = [] if is_reworded else list(Locator(self.new, self.old).gaps())
        except TooComplexError as error:
            if is_reworded:
                return [Found(WORDING, "wording", self.side, "wording edited")]
            return [self._may_break("", f"it changed, and {error}")]
        notes = [self._note(gap) for gap in lost if gap.kind in _NO_LOSS]
        if is_reworded:
            return notes
        notes += [self._note(gap._replace(wide="false", narrow="")) for gap in gained if gap.kind == "closed"]
        lost, gained = ([gap for gap in gaps if gap.kind not in _NO_LOSS] for gaps in (lost, gained))
        return [*self._with_verdict(lost, gained), *notes]

    def _with_verdict(self, lost: list[Gap], gained: list[Gap]) -> list[Found]:
        """`lost` is what only the old schema allows, and `gained` what only the new one does."""
        answer = accepts_all(self.receiver, self.sender)
        removed, added = ({gap.path for gap in gaps if gap.kind == "property"} for gaps in (lost, gained))
        harmful, harmless = (lost, gained) if self.is_input else (gained, lost)
        is_whole = not self.old.schema.unreadable and not self.new.schema.unreadable
        if answer is Answer.YES and is_whole:
            harmful = []
        elif answer is Answer.NO and len(harmful) == 1:  # the only suspect
            harmful = [harmful[0]._replace(is_certain=True)]

        found = [Found(BREAKING, f"{self.noun}-removed", self.side + path, "removed") for path in sorted(removed)]
        found += self._harmful([gap for gap in harmful if gap.path not in removed], added)
        found += self._unreadable()
        if answer is not Answer.YES and not any(each.group == BREAKING for each in found):
            found.append(self._unlocated(answer))
        told = {each.path for each in found}
        for path in sorted(added):
            if self.side + path not in told:
                found.append(Found(ADDITIONS, f"{self.noun}-added", self.side + path, "added"))
        return found + self._harmless(harmless, removed | added, is_quiet=not found)

    def _harmful(self, gaps: list[Gap], added: set[str]) -> Iterator[Found]:
        for gap in gaps:
            path = self.side + gap.path
            kind, message = self._words(gap, is_lost=self.is_input)
            if gap.kind == "property":
                if not self.is_input and gap.narrow == "closed":
                    yield Found(BREAKING, "field-added", path, "added, but the old schema forbids other fields")
            elif gap.kind == "required" and self.is_input and gap.path in added:
                yield Found(BREAKING, kind, path, "added, and required")
            elif gap.is_certain:
                yield Found(BREAKING, kind, path, message)
            else:
                yield self._may_break(gap.path, message)

    def _harmless(self, gaps: list[Gap], told: set[str], is_quiet: bool) -> list[Found]:
        """Inputs that allow more, and outputs that allow less. A rewrite that allows the same is no change."""
        group = ADDITIONS if self.is_input else OTHER
        gaps = [gap for gap in gaps if gap.path not in told]
        if not gaps and not is_quiet:
            return []
        answer = accepts_all(self.sender, self.receiver)
        if answer is Answer.YES:
            return []
        found = []
        for gap in gaps:
            kind, message = self._words(gap, is_lost=not self.is_input)
            found.append(Found(group, kind, self.side + gap.path, message))
        return found or [Found(OTHER, "schema-changed", self.side, "changed, in a way that breaks no caller")]

    def _words(self, gap: Gap, is_lost: bool) -> tuple[str, str]:
        """A kind and a message."""
        if gap.kind == "required":
            return (
                (f"{self.noun}-required", "now required")
                if is_lost
                else (f"{self.noun}-optional", "no longer required")
            )
        kind = f"{gap.kind}-narrowed" if is_lost else f"{gap.kind}-widened"
        if gap.kind == "values":
            return kind, f"no longer allows {gap.subject}" if is_lost else f"now also allows {gap.subject}"
        before, after = (gap.wide, gap.narrow) if is_lost else (gap.narrow, gap.wide)
        return kind, _edit(gap.subject, before, after)

    def _note(self, gap: Gap) -> Found:
        if gap.subject in readable.WORDING:
            return Found(WORDING, "wording", self.side + gap.path, f"{gap.subject} edited")
        return Found(OTHER, f"{gap.subject}-changed", self.side + gap.path, _edit(gap.subject, gap.wide, gap.narrow))

    def _unreadable(self) -> Iterator[Found]:
        """What no validator can read is safe only where the sender's schema has it too, under the same `$id`s."""
        sender, receiver = self.sender.schema, self.receiver.schema
        known = sender.unreadable if sender.ids() == receiver.ids() else {}
        for pointer, value in receiver.unreadable.items():
            if identity(known.get(pointer)) != identity(value):
                version = "new" if self.is_input else "old"
                yield self._may_break("", f"{shown(value)} at {pointer} in the {version} schema cannot be checked")

    def _unlocated(self, answer: Answer) -> Found:
        if answer is Answer.UNKNOWN:
            return self._may_break("", "the schema changed in a way that could not be proved safe")
        if self.is_input:
            return Found(BREAKING, "schema-narrowed", self.side, "refuses some arguments that the old schema allowed")
        return Found(BREAKING, "schema-widened", self.side, "allows some results that the old schema refused")

    def _may_break(self, path: str, message: str) -> Found:
        return Found(BREAKING, MAY_BREAK, self.side + path, f"may break: {message}")


def _edit(subject: str, before: str, after: str) -> str:
    if before and after:
        return f"{subject} changed from {before} to {after}"
    return f"{subject} set to {after}" if after else f"{subject} {before} removed"
