"""Whether one schema allows all that another does. jsonschema-rs decides."""

from enum import Enum

import jsonschema_rs
from jsonschema_rs.canonical import Containment

from bench_audit.changes.confined import confined
from bench_audit.changes.convention import with_records_closed
from bench_audit.changes.readable import Readable, copied
from bench_audit.changes.variants import Variants
from bench_core.contract import Json
from bench_core.loose import table_at
from bench_core.schema import resolve
from bench_core.schema.values import identity

# With more, definitions that each use the next twice can take the library exponential time and memory.
MANY_REFS = 24


class Answer(Enum):
    YES = 0
    NO = 1
    UNKNOWN = 2


Drafted = tuple[Json, int]  # a schema, and the library's number for its draft

_ANSWERS = {str(Containment.YES): Answer.YES, str(Containment.NO): Answer.NO}


def covers(outer: Drafted, inner: Drafted, *, checks_formats: bool = True, objects_only: bool = False) -> Answer:
    """Whether `outer` allows every value that `inner` does."""
    try:
        allowed, sent = (
            jsonschema_rs.canonicalize(schema, draft=draft, validate_formats=checks_formats, offline=True)
            for schema, draft in (outer, inner)
        )
        if objects_only:
            sent = sent.intersect(jsonschema_rs.canonicalize({"type": "object"}, draft=inner[1]))
        return _ANSWERS.get(str(allowed.covers(sent)), Answer.UNKNOWN)
    except (ValueError, jsonschema_rs.ReferencingError):
        return Answer.UNKNOWN


def accepts_all(receiver: Variants, sender: Variants) -> Answer:
    """Whether the receiver's schema allows all that the sender's does, under the convention on listed properties."""
    if max(len(each.schema.map.targets) for each in (receiver, sender)) <= MANY_REFS:
        return _with_and_without_formats(receiver, sender)
    value = confined(lambda: _with_and_without_formats(receiver, sender).value)
    return Answer.UNKNOWN if value is None else Answer(value)


def _with_and_without_formats(receiver: Variants, sender: Variants) -> Answer:
    """Some validators check `format` and some do not, so it must hold for both."""
    closed = with_records_closed(sender)
    answer = _accepts_all(receiver.schema, sender.schema, closed, checks_formats=True)
    if answer is Answer.YES and (receiver.schema.uses("format") or sender.schema.uses("format")):
        return _accepts_all(receiver.schema, sender.schema, closed, checks_formats=False)
    return answer


def _accepts_all(receiver: Readable, sender: Readable, closed: Json, checks_formats: bool) -> Answer:
    written = sender.map.root
    objects_only = sender.is_input and "type" not in written  # arguments are an object, said or not

    def ask(outer: Json, inner: Json) -> Answer:
        drafted = (outer, receiver.draft), (inner, sender.draft)
        return covers(*drafted, checks_formats=checks_formats, objects_only=objects_only)

    answer = ask(receiver.map.root, closed)
    if answer is Answer.YES:
        return answer
    # Closing can also let values in, such as one that matched two branches of a oneOf. So try the schema as written.
    if ask(receiver.map.root, written) is Answer.YES:
        return Answer.YES
    if answer is Answer.UNKNOWN and _can_be_simplified(receiver, sender):
        outer, inner = _spelled_alike(receiver, sender, checks_formats), copied(closed)
        _blank_unchanged_properties(outer, inner, written)
        if ask(outer, inner) is Answer.YES:
            return Answer.YES
    return answer


def _can_be_simplified(receiver: Readable, sender: Readable) -> bool:
    """Whether the same text means the same in both, and no `$ref` leads into a property or back to the root."""
    targets = [*receiver.map.targets.values(), *sender.map.targets.values()]
    return receiver.draft == sender.draft and all(target and "/properties/" not in target for target in targets)


def _spelled_alike(receiver: Readable, sender: Readable, checks_formats: bool) -> Json:
    """The receiver's schema, with the sender's spelling of each property that allows the same in both.

    Inside a recursive definition, the library does not see through every respelling by itself.
    """
    root = copied(receiver.map.root)
    for pointer, theirs in sender.objects():
        own = resolve(root, pointer)
        is_property = sender.map.parent(pointer)[1] == receiver.map.parent(pointer)[1] == "properties"
        if not (is_property and _stands_alone(own) and _stands_alone(theirs)) or identity(own) == identity(theirs):
            continue
        pair = (own, receiver.draft), (theirs, sender.draft)
        if all(covers(*order, checks_formats=checks_formats) is Answer.YES for order in (pair, pair[::-1])):
            own.clear()
            own.update(copied(theirs))
    return root


def _blank_unchanged_properties(outer: Json, inner: Json, written: Json) -> None:
    """A top-level property that stays as it was breaks nothing, even if the library cannot reason about it."""
    for name, own in table_at(outer, "properties").items():
        if _stands_alone(own) and identity(own) == identity(table_at(written, "properties").get(name)):
            outer["properties"][name] = inner["properties"][name] = {}


def _stands_alone(node: object) -> bool:
    """Without a `$ref`, or another keyword whose meaning depends on the rest of the schema."""
    return isinstance(node, dict) and b'"$' not in identity(node)
