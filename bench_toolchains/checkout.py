"""The commit that a git checkout is at, read from its files so that no program is started."""

import re
from pathlib import Path


def commit_of(folder: Path) -> str:
    """Empty outside a checkout. An installed package does not belong to the checkout around its `node_modules`."""
    folder = folder.resolve()
    for parent in (folder, *folder.parents):
        if parent.name == "node_modules":
            break
        if (parent / ".git").exists():
            return _head(parent / ".git")
    return ""


def _head(git: Path) -> str:
    if git.is_file():  # a worktree or submodule, which names its real folder
        git = git.parent / _read(git).removeprefix("gitdir: ")
    head = _read(git / "HEAD")
    if head.startswith("ref: "):
        branch = head.removeprefix("ref: ")
        shared = git / _read(git / "commondir")
        packed = re.search(rf"(?m)^(\w+) {re.escape(branch)}$", _read(shared / "packed-refs"))
        head = _read(shared / branch) or (packed[1] if packed else "")
    return head if re.fullmatch(r"[0-9a-f]{40,64}", head) else ""


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
