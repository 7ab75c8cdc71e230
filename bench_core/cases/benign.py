"""False alarms: a scanner on real skills that are taken to be harmless."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE
from pathlib import Path
from typing import NamedTuple

from bench_core.cases.judge import checked
from bench_core.contract import Answer, Request, Toolchain
from bench_core.errors import BenchError
from bench_core.files import read_bytes
from bench_core.results import SkillFinding, SkillRow
from bench_core.text import printable

_WIDE_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)
_TEXT_SUFFIXES = (".md", ".txt", ".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".ps1", ".json", ".toml", ".yaml", ".yml")


class Skill(NamedTuple):
    files: dict[str, str]  # name -> text
    unread: list[str]  # why a file that holds text is not among them


def load_skills(folder: Path) -> dict[str, Skill]:
    """Each outermost folder that holds a SKILL.md, with its text files. Links to files are not followed."""
    skills = {}
    for parent, subfolders, names in os.walk(folder, onerror=_refuse_unreadable, followlinks=True):
        subfolders.sort()
        if "skill.md" in map(str.lower, names):
            root = Path(parent)
            name = folder.resolve().name if root == folder else root.relative_to(folder).as_posix()
            skills[printable(name)] = _read_skill(root)
            subfolders.clear()
        elif Path(parent).is_symlink() and Path(parent) != folder:
            subfolders.clear()
    if not skills:
        raise BenchError(f"{folder}: no folder in it holds a SKILL.md")
    return skills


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
    requests = [
        Request("scan", {"file": file, "content": content, "manifest": files.get("effector.toml")})
        for files in skills.values()
        for file, content in files.items()
    ]
    answers = iter(list(toolchain.answer(requests)))
    return [
        _skill_row(name, {file: checked("scan", next(answers)) for file in files}) for name, files in skills.items()
    ]


def _skill_row(name: str, answers: dict[str, Answer]) -> SkillRow:
    findings = [SkillFinding(file, **finding) for file, answer in answers.items() for finding in answer.result or ()]
    errors = [f"{file}: {answer.error}" for file, answer in answers.items() if answer.error is not None]
    skipped = [f"{file}: unsupported" for file, answer in answers.items() if answer.unsupported]
    alarm, why = any(map(SkillFinding.is_alarm, findings)), next(iter(errors or skipped), "")
    return SkillRow(name, alarm, findings, why, unsupported=bool(skipped) and not errors)


def _read_skill(root: Path) -> Skill:
    """Images and other binary files are passed over."""
    skill = Skill({}, [])
    for path in sorted(root.rglob("*")):
        name = printable(path.relative_to(root).as_posix())
        if path.is_symlink():
            if name.lower() == "skill.md":
                skill.unread.append(f"{name}: a link, which is not followed")
        elif path.is_file() and ".git" not in name.split("/"):
            data = read_bytes(path)
            is_wide = data.startswith(_WIDE_MARKS)
            if not is_wide and b"\0" not in data:
                skill.files[name] = data.decode("utf-8-sig", errors="replace")
            elif is_wide or (name.lower().endswith(_TEXT_SUFFIXES) and not path.name.startswith("._")):
                skill.unread.append(f"{name}: not UTF-8 text; save the file as UTF-8")
    return skill


def _refuse_unreadable(error: OSError) -> None:
    raise BenchError(f"{error.filename}: {error.strerror}")
