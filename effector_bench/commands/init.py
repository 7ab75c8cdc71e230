"""`effector-bench init`: copy the notebooks, corpora and docs out of the package."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from bench_core.errors import BenchError
from bench_core.files import SHIPPED
from effector_bench.output.formats import tell

# Where each kind of file goes. The docs lie among the notebooks, whose links to them then work in any JupyterLab.
_FOLDERS = {
    "notebooks/*.ipynb": "notebooks",
    "METHODOLOGY.md": "notebooks",
    "docs/*.md": "notebooks/docs",
    "corpus/*.json": "corpus",
    "tier_b/tools/*.json": "tier_b/tools",
    "examples/*.*": "examples",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")


def main(args: Namespace) -> int:
    folder = args.folder.expanduser()
    copies = {
        folder / subfolder / source.name: source
        for pattern, subfolder in _FOLDERS.items()
        for source in sorted(SHIPPED.glob(pattern))
    }
    if taken := next((copy for copy in copies if copy.exists() or copy.is_symlink()), None):
        raise BenchError(f"{taken} exists already, and init overwrites nothing; choose another folder")
    try:
        _copy_all_or_none(copies, folder)
    except OSError as error:
        raise BenchError(f"cannot write to {folder}: {error.strerror}; no file was copied") from None

    def path(name: str) -> str:
        return shlex.quote(str(folder / name))

    tell(f"Copied {len(copies)} files. Explore the notebooks, or run your copies:")
    tell(f"  jupyter lab {path('notebooks/start.ipynb')}")
    tell(
        f"  effector-bench run --corpus {path('corpus')} --tools {path('tier_b/tools/corpus.json')}"
        f" --notebooks {path('notebooks')}"
    )
    return 0


def _copy_all_or_none(copies: dict[Path, Path], folder: Path) -> None:
    """The copies are the user's, so they carry no checksum, and the product never replaces them."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".staging-", dir=folder) as staging:
        drafts = {copy: Path(staging, str(number)) for number, copy in enumerate(copies)}
        for copy, draft in drafts.items():
            draft.write_bytes(copies[copy].read_bytes())
        try:
            for copy, draft in drafts.items():
                copy.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(copy)
        except BaseException:
            for copy, draft in drafts.items():
                if not draft.exists():
                    copy.unlink()
            raise
