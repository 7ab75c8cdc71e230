"""The file and region that a finding is shown at: in a saved list, or else in the source code of a running server."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from bench_audit.model import ServerAudit, into_tool
from bench_audit.positions import Lines, ListFile, Region
from bench_audit.sources import Listing, ToolFile
from bench_core.errors import BenchError
from bench_core.files import read_text

MAX_CODE_FILES = 2_000
MAX_CODE_BYTES = 2**20
DEFINITION_LINES = 80  # how far below a tool's name its parameters are looked for

Place = tuple[Path, Region]

_CODE_SUFFIXES = {".py", ".ts", ".mts", ".js", ".mjs", ".cjs", ".go", ".rs", ".java", ".kt", ".cs", ".rb", ".php"}
_NOT_OWN_CODE = re.compile(r"\..*|node_modules|venv|site-packages|vendor|dist|build|target|tests?|__tests__|examples?")
_TEST_FILE = re.compile(r"^test_|[._](test|spec)\.")
_PROJECT_FILES = ("effector-bench.toml", "pyproject.toml", "package.json", "README.md")
# Ways to define a tool, the surest first: a name given to the SDK, a function, and any quoted name.
_DEFINITIONS = [
    re.compile(r"""(?:[tT]ool\s*\(\s*(?:name\s*=\s*)?|\b[nN]ame["']?\s*[:=]\s*)["'`]([\w.-]+)["'`]"""),
    re.compile(r"@[\w.]*tool\b(?:[^\n]*\n){1,12}?[ \t]*(?:async )?def (\w+)"),
    re.compile(r"\b(?:def|fn|func|function) (\w+)"),
    re.compile(r"""["'`]([\w.-]+)["'`]"""),
]


class ServerPlaces:
    def __init__(self, server: ServerAudit, origin: Listing | ToolFile, code: "ProjectCode") -> None:
        self.server, self._code = server, code
        self._is_saved = origin.path is not None
        self._path = origin.configuration if isinstance(origin, Listing) and not origin.path else origin.path
        seen: Counter[str] = Counter()
        self.occurrences = []  # for each tool, how many before it have its name
        for tool in server.tools:
            self.occurrences.append(seen[tool.name])
            seen[tool.name] += 1

    def find(self, index: int | None, pointer: str) -> Place:
        """`index` is the tool's, or None for a finding on the whole list."""
        if index is None:
            index, pointer = into_tool(pointer)
        name = "" if index is None else self.server.tools[index].name
        if self._path is None:
            return self._code.find(name, pointer) or self._fallback
        if self._file is None:
            return self._path, Region()
        if not self._is_saved:
            return self._path, self._file.of_key(self.server.name)
        if index is None:
            return self._path, self._file.of_key(*(pointer or "/tools").split("/")[1:])
        return self._path, self._file.of_tool(name, self.occurrences[index], index, pointer)

    @cached_property
    def _fallback(self) -> Place:
        return self._code.any_place([tool.name for tool in self.server.tools])

    @cached_property
    def _file(self) -> ListFile | None:
        """None for a manifest, whose tool is compiled, and for a pipe, which cannot be read again."""
        if self._path is None or self._path.suffix.lower() == ".toml" or not self._path.is_file():
            return None
        return ListFile(read_text(self._path), self._path.suffix.lower())


class ProjectCode:
    """The source files under the working folder. They are only searched as text."""

    def __init__(self) -> None:
        self._lines = cache(Lines)  # many findings point into one file

    def find(self, name: str, pointer: str) -> Place | None:
        """The line that defines the tool or, if the pointer leads into a parameter, the next line that names that."""
        if name not in self._definitions:
            return None
        path, start, end = self._definitions[name]
        text = self._texts[path]
        below = "\n".join(text[end:].split("\n", DEFINITION_LINES)[:DEFINITION_LINES])
        for parameter in reversed(re.findall(r"/properties/([^/]+)", pointer)):
            if found := re.search(rf"""(?<![\w.])({re.escape(parameter)})["']?\s*[:=,)]""", below):
                start, end = end + found.start(1), end + found.end(1)
                break
        return path, self._lines(text).region(start, end)

    def any_place(self, names: list[str]) -> Place:
        """For a finding with no line of its own: the file of one of the server's tools, or else of the project."""
        files = [self._definitions[name][0] for name in names if name in self._definitions]
        files += filter(Path.is_file, map(Path, _PROJECT_FILES))
        return next(iter([*files, *self._texts]), Path("README.md")), Region()

    @cached_property
    def _texts(self) -> dict[Path, str]:
        texts = {}
        for path in islice(_code_files(), MAX_CODE_FILES):
            with suppress(BenchError):
                texts[path] = read_text(path)
        return texts

    @cached_property
    def _definitions(self) -> dict[str, tuple[Path, int, int]]:
        found: dict[str, tuple[Path, int, int]] = {}
        for pattern in _DEFINITIONS:
            for path, text in self._texts.items():
                for match in pattern.finditer(text):
                    found.setdefault(match[1], (path, *match.span(1)))
        return found


def _code_files() -> Iterator[Path]:
    for folder, folders, files in os.walk("."):
        folders[:] = sorted(name for name in folders if not _NOT_OWN_CODE.fullmatch(name))
        for path in sorted(Path(folder, name) for name in files if not _TEST_FILE.search(name)):
            if path.suffix in _CODE_SUFFIXES and path.is_file() and path.stat().st_size <= MAX_CODE_BYTES:
                yield path
