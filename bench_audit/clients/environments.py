"""One environment per library, installed from its pins on first use and then cached."""

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from bench_audit.clients.libraries import FOLDER, Client, Library
from bench_core.errors import BenchError
from bench_core.files import parse_toml, read_text
from bench_core.loose import strings_of

NEWEST_PYTHON = (3, 13)  # that every pinned library supports
INSTALL_TIMEOUT = 1800
OWN_NODE = "node_modules/node/bin/node"  # where pins that name the `node` package put it

_SCRIPT_METADATA = re.compile(r"(?ms)^# /// script\s*$(.*?)^# ///\s*$")  # PEP 723


def cache_folder() -> Path:
    if chosen := os.environ.get("EFFECTOR_BENCH_CACHE"):
        return Path(chosen).resolve()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "effector-bench"


def prepare(client: Client) -> tuple[Path, Path | None]:
    """The interpreter that runs a client's adapter, and the `node_modules` that its imports need."""
    if isinstance(client, Library):
        pins = read_text(FOLDER / "pins" / client.pins)
        name = Path(client.pins).stem
        if not client.is_javascript:
            return _python_environment(name, pins), None
        folder = _cached(name, pins, _install_with_npm)
        node = folder / OWN_NODE
        return node if node.exists() else _program("node", name), folder / "node_modules"
    if client.is_javascript:
        return _program("node", client.name), None
    if requirements := _inline_requirements(client.adapter):
        return _python_environment(client.name, requirements), None
    return Path(sys.executable), None


def _inline_requirements(script: Path) -> str:
    block = _SCRIPT_METADATA.search(read_text(script))
    if not block:
        return ""
    metadata = parse_toml(re.sub(r"(?m)^# ?", "", block[1]), f"{script}: the `/// script` comment")
    return "\n".join(strings_of(metadata.get("dependencies")))


def _python_environment(name: str, requirements: str) -> Path:
    # An environment links to the interpreter that made it, so each interpreter has its own.
    keyed = f"# {sys.base_prefix} {sys.version_info[:2]}\n{requirements}"
    return _cached(name, keyed, _install_with_uv) / "bin/python"


def _cached(name: str, pins: str, install: Callable[[str, str, Path], None]) -> Path:
    folder = cache_folder() / f"{name}-{hashlib.sha256(pins.encode()).hexdigest()[:12]}"
    ready = folder / "ready"  # written last, so that an interrupted install is done again
    if ready.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with (folder.parent / f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ready.exists():
            print(f"Installing {name} into {folder} ...", end=" ", file=sys.stderr, flush=True)
            start = time.monotonic()
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            try:
                install(name, pins, folder)
            finally:
                print(f"{time.monotonic() - start:.0f} s", file=sys.stderr)
            ready.touch()
    return folder


def _install_with_uv(name: str, requirements: str, folder: Path) -> None:
    from uv import find_uv_bin

    python = sys.executable if sys.version_info[:2] <= NEWEST_PYTHON else ".".join(map(str, NEWEST_PYTHON))
    _run(name, folder, find_uv_bin(), "venv", "--no-project", "--python", python, ".")
    (folder / "requirements.txt").write_text(requirements, encoding="utf-8")
    _run(name, folder, find_uv_bin(), "pip", "install", "--python", "bin/python", "-r", "requirements.txt")


def _install_with_npm(name: str, lock_file: str, folder: Path) -> None:
    packages = json.loads(lock_file)["packages"]
    (folder / "package.json").write_text(json.dumps(packages[""]), encoding="utf-8")
    (folder / "package-lock.json").write_text(lock_file, encoding="utf-8")
    _run(name, folder, _program("npm", name), "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    if "node_modules/node" in packages:  # the one install script that is run: it fetches this platform's Node.js
        _run(name, folder / "node_modules/node", _program("node", name), "installArchSpecificPackage.js")


def _program(program: str, client: str) -> Path:
    if found := shutil.which(program):
        return Path(found)
    raise BenchError(f"{client} needs Node.js, and `{program}` is not on the PATH")


def _run(name: str, folder: Path, *command: str | Path) -> None:
    try:
        subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=INSTALL_TIMEOUT, check=True
        )
    except subprocess.TimeoutExpired:
        raise BenchError(f"cannot install {name}: it took over {INSTALL_TIMEOUT} s") from None
    except subprocess.CalledProcessError as error:
        reason = " ".join(error.stderr.decode(errors="replace").split())[-600:]
        raise BenchError(f"cannot install {name}, which needs the network once: {reason}") from None
