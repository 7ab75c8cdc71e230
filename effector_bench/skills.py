"""Reading a folder of skills, for `--benign`."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE
from pathlib import Path

from bench_core.cases.benign import Skill
from bench_core.errors import BenchError
from bench_core.files import read_bytes
from bench_core.text import printable

_WIDE_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)
_TEXT_SUFFIXES = (".md", ".txt", ".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".ps1", ".json", ".toml", ".yaml", ".yml")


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
