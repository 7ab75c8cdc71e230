"""Whether one schema allows all that another does. jsonschema-rs decides."""

from enum import Enum

import jsonschema_rs
from jsonschema_rs.canonical import Containment

from bench_audit.changes.confined import confined
from bench_audit.changes.convention import with_records_closed
from bench_audit.changes.piecewise import Piecewise
from bench_audit.changes.readable import Readable
from bench_audit.changes.variants import Variants
from bench_audit.values import identity
from bench_core.contract import Json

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
    if identity(closed) != identity(written) and ask(receiver.map.root, written) is Answer.YES:
        return Answer.YES

    def allows(outer: Json, inner: Json) -> bool:
        return covers((outer, receiver.draft), (inner, sender.draft), checks_formats=checks_formats) is Answer.YES

    if answer is Answer.UNKNOWN and Piecewise(receiver, sender, closed, allows).is_proved():
        return Answer.YES
    return answer
