"""False alarms: a scanner on real skills that are taken to be harmless."""

from typing import NamedTuple

from bench_core.cases.judge import checked
from bench_core.contract import Answer, Request, Toolchain
from bench_core.results import SkillFinding, SkillRow


class Skill(NamedTuple):
    files: dict[str, str]  # name -> text
    unread: list[str]  # why a file that holds text is not among them


class _Scan(NamedTuple):
    file: str
    content: str
    manifest: str | None


def score_skills(skills: dict[str, Skill], toolchain: Toolchain) -> list[SkillRow]:
    """A skill with a file that could not be read is not clean, whatever the scanner says of the rest."""
    rows = _scanned({name: skill.files for name, skill in skills.items()}, toolchain)
    for row, skill in zip(rows, skills.values(), strict=True):
        if skill.unread:
            row.error, row.unsupported = skill.unread[0], False
    return rows


def _scanned(skills: dict[str, dict[str, str]], toolchain: Toolchain) -> list[SkillRow]:
    """A scanner that works on whole packages gets each skill whole; any other gets it file by file."""
    if scan_packages := getattr(toolchain, "scan_packages", None):
        return [
            SkillRow(name, any(map(SkillFinding.is_alarm, findings)), findings, error)
            for name, (findings, error) in zip(skills, scan_packages(list(skills.values())), strict=True)
        ]
    # Skills often ship copies of a file. Each is scanned once.
    distinct = dict.fromkeys(scan for files in skills.values() for scan in _scans(files))
    requests = [Request("scan", scan._asdict()) for scan in distinct]
    answers = dict(zip(distinct, toolchain.answer(requests), strict=True))
    return [
        _skill_row(name, {scan.file: checked("scan", answers[scan]) for scan in _scans(files)})
        for name, files in skills.items()
    ]


def _scans(files: dict[str, str]) -> list[_Scan]:
    return [_Scan(file, content, files.get("effector.toml")) for file, content in files.items()]


def _skill_row(name: str, answers: dict[str, Answer]) -> SkillRow:
    findings = [SkillFinding(file, **finding) for file, answer in answers.items() for finding in answer.result or ()]
    errors = [f"{file}: {answer.error}" for file, answer in answers.items() if answer.error is not None]
    skipped = [f"{file}: unsupported" for file, answer in answers.items() if answer.unsupported]
    alarm, why = any(map(SkillFinding.is_alarm, findings)), next(iter(errors or skipped), "")
    return SkillRow(name, alarm, findings, why, unsupported=bool(skipped) and not errors)
