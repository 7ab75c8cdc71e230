"""Any scanner that writes SARIF, as a toolchain. All packages are scanned in one call, in a private folder."""

import re
import shutil
from collections.abc import Generator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from bench_core.contract import Answer, Json, Request
from bench_core.errors import BenchError
from bench_core.files import MAX_FILE_BYTES, convert, decode_text, parse_json, parse_toml, read_text
from bench_core.results import SkillFinding
from bench_toolchains.adapters.sarif_log import Config, Log, Scanned, package_name, read_log
from bench_toolchains.child import Child, ChildFault

_CAPITAL = re.compile(r"[A-Z]")
_USER_NAMED = ("types", "inputSchema", "outputSchema")


class SarifScanner:
    def __init__(self, path: Path) -> None:
        self.config = convert(parse_toml(read_text(path), str(path)), Config, str(path))
        try:
            re.compile(self.config.incomplete)
        except re.error as error:
            raise BenchError(f"{path}: `incomplete` is not a regular expression: {error}") from None
        program, *arguments = (word.replace("{config}", str(path.resolve().parent)) for word in self.config.command)
        if not (found := shutil.which(program)):
            raise BenchError(f"{path}: the command {program!r} is not installed, or not on the PATH")
        self.command = [str(Path(found).absolute()), *arguments]
        self.name, self.version = self.config.name, self.config.version
        self.rules: tuple[str, ...] | None = tuple(self.config.categories.values())

    def answer(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        scans = None
        for request in requests:
            if request.op != "scan":
                yield Answer(unsupported=True)
                continue
            scans = scans or iter(self.scan_packages([_package(each.inputs) for each in requests if each.op == "scan"]))
            findings, error = next(scans)
            yield Answer(error=error) if error else Answer(msgspec.to_builtins(findings))

    def scan_packages(self, packages: list[dict[str, str]]) -> list[Scanned]:
        """Each package maps file names to their text."""
        with TemporaryDirectory(prefix="effector-scan-") as private:
            folder, output = Path(private, "packages"), Path(private, "log.sarif")
            unwritten = [
                _write(self.config.files | files, folder / package_name(number))
                for number, files in enumerate(packages)
            ]
            try:
                scans = read_log(*self._run(folder, output), self.config, len(packages))
            except (ChildFault, BenchError) as fault:
                nothing: list[SkillFinding] = []
                return [(nothing, f"the scan failed: {fault}")] * len(packages)
        return [(findings, problem or error) for problem, (findings, error) in zip(unwritten, scans, strict=True)]

    def _run(self, folder: Path, output: Path) -> tuple[Log, str]:
        command = [word.replace("{dir}", str(folder)).replace("{output}", str(output)) for word in self.command]
        with Child(command, MAX_FILE_BYTES, folder=folder) as child:
            status, printed = child.finish(self.config.timeout)
        if status not in self.config.exit_codes:
            raise ChildFault(f"it exited with status {status}{child.last_words()}")
        writes_file = any("{output}" in word for word in self.command)
        if writes_file and not output.exists():
            raise ChildFault(f"it wrote no log{child.last_words()}")
        text = read_text(output) if writes_file else decode_text(printed, "its log")
        return convert(parse_json(text, "its log"), Log, "its log"), child.stderr.decode(errors="replace")


def _package(inputs: Json) -> dict[str, str]:
    manifest = inputs["manifest"]
    if isinstance(manifest, dict):
        manifest = msgspec.toml.encode({"effector": _as_toml(manifest)}).decode()
    return ({"effector.toml": manifest} if manifest else {}) | {inputs["file"]: inputs["content"]}


def _as_toml(value: Any, *, respell: bool = True) -> Any:
    """The JSON form with no nulls, and with hyphenated keys except where the author chose them."""
    if isinstance(value, list):
        return [_as_toml(item, respell=respell) for item in value if item is not None]
    if not isinstance(value, dict):
        return value
    return {
        _CAPITAL.sub(r"-\g<0>", key).lower() if respell else key: _as_toml(
            item, respell=respell and key not in _USER_NAMED
        )
        for key, item in value.items()
        if item is not None
    }


def _write(files: dict[str, str], folder: Path) -> str:
    """Why the package could not be written, if so. No name leads out of its folder."""
    folder.mkdir(parents=True)
    for name, text in files.items():
        path = folder.joinpath(*(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except (OSError, ValueError) as error:
            return f"cannot write a file named {name!r}: {getattr(error, 'strerror', error)}"
    return ""
