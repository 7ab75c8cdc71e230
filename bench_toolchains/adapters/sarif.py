"""Any scanner that writes SARIF, as a toolchain. All packages are scanned in one call, in a private folder."""

import re
import shutil
from collections.abc import Generator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bench_core.contract import Answer, Request
from bench_core.errors import BenchError
from bench_core.files import MAX_FILE_BYTES, convert, decode_text, parse_json, parse_toml, read_text
from bench_core.results import SkillFinding
from bench_toolchains.adapters.package_folder import package_files, write_package
from bench_toolchains.adapters.sarif_log import Config, Log, Scanned, package_name, read_log
from bench_toolchains.child import Child, ChildFault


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
            scans = scans or iter(
                self.scan_packages([package_files(each.inputs) for each in requests if each.op == "scan"])
            )
            findings, error = next(scans)
            yield Answer(error=error) if error else Answer(msgspec.to_builtins(findings))

    def scan_packages(self, packages: list[dict[str, str]]) -> list[Scanned]:
        """Each package maps file names to their text."""
        with TemporaryDirectory(prefix="effector-scan-") as private:
            folder, output = Path(private, "packages"), Path(private, "log.sarif")
            unwritten = [
                write_package(self.config.files | files, folder / package_name(number))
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
