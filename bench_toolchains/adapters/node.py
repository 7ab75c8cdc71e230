"""Checkouts of effector's JavaScript packages, as one toolchain."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bench_core.contract import Answer, Json, Request
from bench_core.errors import BenchError
from bench_core.files import read_json
from bench_core.loose import text_of
from bench_toolchains.adapters.command import CommandToolchain
from bench_toolchains.adapters.package_folder import package_files, path_within, write_package
from bench_toolchains.checkout import commit_of
from bench_toolchains.child import Child

_ADAPTER = Path(__file__).with_name("node_adapter.mjs")
_ROLES = ("core", "compose", "audit")
# Where a folder keeps packages: side by side, as a workspace, or installed.
_PLACES = ("*", "packages/*", "node_modules/@effectorhq/*")


class NodePackages(CommandToolchain):
    def __init__(self, spec: str, folders: str, timeout: float) -> None:
        names = [folders] if Path(folders).expanduser().is_dir() else folders.strip(", ").split(",")
        found = (package.resolve() for name in names for package in _packages_in(Path(name.strip()).expanduser()))
        packages = list(dict.fromkeys(found))
        super().__init__(spec, ["node", str(_ADAPTER), *map(str, packages)], timeout)
        commits = {_name(package): commit_of(package) or _published_commit(package) for package in packages}
        self.commits = {name: commit for name, commit in commits.items() if commit}

    def _ask(self, child: Child, number: int, request: Request) -> Answer:
        """The package's scanner reads a folder, so it gets a private one with the case's files."""
        if request.op != "scan" or "scan" not in self.ops:
            return super()._ask(child, number, request)
        with TemporaryDirectory(prefix="effector-scan-") as private:
            folder = Path(private, "package")
            if problem := write_package(package_files(request.inputs), folder):
                return Answer(error=problem)
            file = path_within(folder, request.inputs["file"])
            return super()._ask(child, number, Request("scan", {"folder": str(folder), "file": str(file)}))


def _packages_in(folder: Path) -> list[Path]:
    """The package in the folder or, if it has no code of its own, the core, compose and audit that it holds."""
    is_package = (folder / "package.json").is_file()
    if is_package and ({"main", "exports"} & _about(folder).keys() or (folder / "index.js").is_file()):
        return [folder]
    held = [file.parent for place in _PLACES for file in sorted(folder.glob(f"{place}/package.json"))]
    packages: list[Path] = []
    for role in _ROLES:
        found = {package.resolve(): package for package in held if re.split("[/-]", _name(package))[-1] == role}
        if len(found) > 1:
            raise BenchError(f"{folder}: it holds {' and '.join(map(str, found.values()))}; name the ones to test")
        packages += found.values()
    if not packages:
        lack = "its package.json names no main file" if is_package else "no package.json"
        raise BenchError(f"{folder}: {lack}, and no package inside; name the folders of core, compose or audit")
    return packages


def _about(package: Path) -> Json:
    return read_json(package / "package.json", Json)


def _name(package: Path) -> str:
    return text_of(_about(package).get("name")) or package.resolve().name


def _published_commit(package: Path) -> str:
    """npm notes the commit when it publishes a package."""
    return text_of(_about(package).get("gitHead"))
