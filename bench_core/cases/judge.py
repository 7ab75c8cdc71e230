"""Whether an answer is the expected one. Each judge yields its faults, and stops at a wrong verdict."""

import re
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from bench_core.cases.judge_output import output_faults
from bench_core.cases.model import (
    Case,
    CompilationCase,
    ExpectedTypes,
    ExpectedVerdict,
    SecurityCase,
    TypeCase,
)
from bench_core.contract import Answer, Fault, Finding, Problem, Refusal, TypeVerdict, Verdict
from bench_core.results import CaseRow
from bench_core.text import shorten

# Which rows keep the question and the answer: every one; every one, but only the answer; or failures and known gaps.
Evidence = Literal["all", "answers", "failures", "none"]

_VERDICT_CHECKS = ("compatible", "valid", "shouldTrigger", "refused", "parseable")
_RESULT_TYPES: dict[str, Any] = {
    "check_types": TypeVerdict,
    "validate": Verdict,
    "check_pipeline": Verdict,
    "scan": list[Finding],
    "compile": str | Refusal,
}
_EVIDENCE_LIMIT = 20_000


def checked(op: str, answer: Answer) -> Answer:
    """The answer, or an error if its result does not have the operation's shape."""
    if answer.error is not None or answer.unsupported:
        return answer
    try:
        return Answer(msgspec.convert(answer.result, _RESULT_TYPES[op]))
    except msgspec.ValidationError as error:
        return Answer(error=f"the result of {op} is malformed: {error}")


def judge(case: Case, answer: Answer, toolchain: str, evidence: Evidence = "failures") -> CaseRow:
    answer = checked(case.op, answer)
    row = CaseRow(case.id, case.category, "pass", case.hash, case.basis, case.is_known_gap(toolchain))
    row.covers, row.verdict_right = case.covers, False
    if answer.unsupported:
        row.outcome = "unsupported"
    elif answer.error is not None:
        row.outcome, row.why = "error", answer.error
    elif faults := list(_faults(case, answer.result)):
        row.outcome, row.why = "fail", shorten("; ".join(dict.fromkeys(fault.why for fault in faults)), 2000)
        row.failed_checks = tuple(dict.fromkeys(fault.check for fault in faults))
        row.verdict_right = faults[0].check not in _VERDICT_CHECKS
    else:
        row.verdict_right = True
    if isinstance(case, SecurityCase):
        row.rule, row.should_trigger = case.rule, case.expected.should_trigger
        if answer.result is not None:
            row.triggered = any(finding["rule"] == case.rule for finding in answer.result)
    _add_evidence(row, case, answer.result, evidence)
    return row


def _add_evidence(row: CaseRow, case: Case, result: Any, evidence: Evidence) -> None:
    if evidence == "none" or (evidence == "failures" and row.outcome not in ("fail", "error") and not row.known_gap):
        return
    encoded = msgspec.json.encode(result)
    row.actual = result if len(encoded) <= _EVIDENCE_LIMIT else shorten(encoded.decode(), _EVIDENCE_LIMIT)
    if evidence != "answers":
        row.description = case.description or ""
        note = case.note if row.known_gap or not case.gap_in else None  # not another toolchain's gap
        row.note = " ".join(filter(None, [case.departure, note]))
        row.input, row.expected = case.request().inputs, msgspec.to_builtins(case.expected)


def _faults(case: Case, result: Any) -> Iterator[Fault]:
    if isinstance(case, TypeCase):
        return _type_faults(case.expected, result)
    if isinstance(case, SecurityCase):
        return _scan_faults(case, result)
    if isinstance(case, CompilationCase):
        return output_faults(case, result)
    return _verdict_faults(case.expected, result)


def _type_faults(expected: ExpectedTypes, verdict: TypeVerdict) -> Iterator[Fault]:
    if verdict["compatible"] != expected.compatible:
        yield Fault("compatible", "called compatible" if verdict["compatible"] else "called incompatible")
        return
    if expected.reason not in (None, verdict["reason"]):
        yield Fault("reason", f"reason is {verdict['reason']!r}, not {expected.reason!r}")
    precision = verdict.get("precision")
    if expected.precision is not None and (precision is None or not abs(precision - expected.precision) <= 0.001):
        yield Fault("precision", f"precision is {precision}, not {expected.precision}")


def _verdict_faults(expected: ExpectedVerdict, verdict: Verdict) -> Iterator[Fault]:
    if verdict["valid"] != expected.valid:
        yield Fault("valid", "accepted" if verdict["valid"] else "refused")
        return
    errors, warnings = verdict["errors"], verdict.get("warnings", [])
    exactly = 0 if expected.valid and expected.error_count is None else expected.error_count
    at_least = int(not expected.valid) if expected.min_errors is None else expected.min_errors
    if exactly not in (None, len(errors)):
        yield Fault("errorCount", f"{len(errors)} errors, not {exactly}")
    elif len(errors) < at_least:
        yield Fault("minErrors", f"{len(errors)} errors, fewer than {at_least}")
    if expected.warning_count not in (None, len(warnings)):
        yield Fault("warningCount", f"{len(warnings)} warnings, not {expected.warning_count}")
    if len(warnings) < expected.min_warnings:
        yield Fault("minWarnings", f"{len(warnings)} warnings, fewer than {expected.min_warnings}")
    for kind, places, problems in (("error", expected.error_at, errors), ("warning", expected.warning_at, warnings)):
        for place in places:
            if not any(_points_at(problem, place) for problem in problems):
                yield Fault(f"{kind}At:{place}", f"no {kind} points at {place}")
    for text in expected.mentions:
        if not any(_mentions(error["message"], text, expected.error_at) for error in errors):
            yield Fault(f"mentions:{text}", f"no error mentions {text}")
    if expected.contexts is not None and set(expected.contexts) != set(verdict.get("contexts", [])):
        yield Fault("contexts", f"needs the contexts {verdict.get('contexts', [])}, not {list(expected.contexts)}")


def _points_at(problem: Problem, place: str) -> bool:
    if at := problem.get("at"):
        place = _either_spelling(place)
        return f"{_either_spelling(at)}.".startswith((f"{place}.", f"effector.{place}."))
    key = re.escape(_either_spelling(place.rpartition(".")[2]))
    return bool(re.search(rf"(?<!\w){key}(?!\w)", _either_spelling(problem["message"])))


def _mentions(message: str, text: str, faulty_places: tuple[str, ...]) -> bool:
    """Where a key's spelling is itself the fault, repeating the wrong one does not name the right one."""
    if _either_spelling(text) in (_either_spelling(place.rpartition(".")[2]) for place in faulty_places):
        return text.lower() in message.lower()
    return _either_spelling(text) in _either_spelling(message)


def _either_spelling(text: str) -> str:
    """The same for TOML's `env-read` and the JSON form's `envRead`."""
    return text.lower().replace("-", "")


def _scan_faults(case: SecurityCase, findings: list[Finding]) -> Iterator[Fault]:
    expected = case.expected
    own = [finding for finding in findings if finding["rule"] == case.rule]
    if bool(own) != expected.should_trigger:
        yield Fault("shouldTrigger", f"false alarm of {case.rule}" if own else f"missed {case.rule}")
    elif own:
        on_line = [finding for finding in own if expected.line in (None, finding.get("line"))]
        if not on_line:
            yield Fault("line", f"found, but not on line {expected.line}")
        if not any(expected.severity in (None, finding["severity"]) for finding in on_line or own):
            yield Fault("severity", f"found, but not with severity {expected.severity}")
