"""Keeping the folders of the user's machine out of results, which get committed and published."""

import os
import re
from pathlib import Path


def short_path(path: Path) -> str:
    """An absolute path starts at the working folder or, if it lies elsewhere, keeps its last two parts."""
    if not path.is_absolute():
        return str(path)
    if path.is_relative_to(Path.cwd()) and Path.cwd().name:
        return str(path.relative_to(Path.cwd()))
    return "/".join(path.parts[1:][-2:])


def without_machine_paths(text: str) -> str:
    """What a program said, with `.` for the working folder and `~` for the home folder."""
    if "/" not in text:
        return text
    for folder, sign in ((str(Path.cwd()), "."), (os.environ.get("HOME", "").rstrip("/"), "~")):
        if len(folder) > 1:
            text = re.sub(rf"(?<![\w.~-]){re.escape(folder)}(?=/)", sign, text)
    return text
