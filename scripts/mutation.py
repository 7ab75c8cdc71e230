"""Mutation testing of the reference toolchain, with a corpus as the only test.

    python scripts/mutation.py corpus ORIGINAL_CORPUS [--only COMPONENT] [--survivors FILE]

mutmut makes the mutants, in a temporary copy. Each runs in a process of its own against every corpus, so that all
corpora meet the same mutants. A corpus notices one when a case that passed no longer does, or the run hangs or dies.
"""

import argparse
import difflib
import multiprocessing
import os
import re
import resource
import shutil
import signal
import sys
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import NamedTuple

import jsonschema_rs  # noqa: F401  (the judge imports it on first use, which would be once per mutant)
from mutmut.mutation.file_mutation import mutate_file_contents
from mutmut.mutation.trampoline import set_mutant_under_test
from tqdm import tqdm

from bench_core.cases.judge import judge
from bench_core.cases.load import load_cases
from bench_core.cases.model import Case
from bench_core.contract import Answer
from bench_core.files import SHIPPED
from bench_core.text import markdown_table

COMPONENTS = {
    "types": ("reference/types.py", "shared.py"),
    "validator": ("reference/validator.py", "reference/manifest_keys.py", "reference/problems.py"),
    "pipelines": ("reference/pipelines.py", "reference/links.py"),
    "scanner": ("reference/scanner/*.py",),
    "compiler": ("reference/compiler.py", "reference/schemas.py", "reference/langchain.py", "reference/declared.py"),
}
CPU_SECONDS = 8


class Mutant(NamedTuple):
    component: str
    file: Path
    module: str
    name: str

    def function(self) -> tuple[str, str]:
        return str(self.file), self.name.rpartition("_")[0] + "_orig"


# Filled before the workers fork: per corpus, the passing cases that reach each function.
reaching: list[dict[tuple[str, str], list[Case]]] = []
passing: list[list[Case]] = []
run_on_import: set[tuple[str, str]] = set()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--only", choices=COMPONENTS, action="append")
    parser.add_argument("--survivors", type=Path, help="write what the first corpus misses to this file")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        mutants = mutate_copy(Path(folder), args.only or list(COMPONENTS))
        sys.path.insert(0, folder)
        run_on_import.update(functions_called(lambda: import_module("bench_toolchains.reference")))
        context = multiprocessing.get_context("fork")
        with context.Pool(1) as pool:  # in a child, so that no cache is warm when the mutants run
            for cases, reached in pool.map(trace_corpus, args.corpora):
                passing.append(cases)
                reaching.append(reached)
        with context.Pool() as pool:
            noticed = list(tqdm(pool.imap(try_mutant, mutants, 8), total=len(mutants), disable=None))
        if args.survivors:
            missed = (mutant for mutant, verdicts in zip(mutants, noticed, strict=True) if not verdicts[0])
            args.survivors.write_text("".join(map(describe, missed)), encoding="utf-8")
    groups = defaultdict(list)
    for mutant, verdicts in zip(mutants, noticed, strict=True):
        groups[mutant.component].append(verdicts)
    rows: list[list[object]] = []
    for name, group in (groups | {"all": noticed}).items():
        counts = map(sum, zip(*group, strict=True))
        rows.append(
            [name, len(group), *(f"{count / len(group):.1%} ({len(group) - count} missed)" for count in counts)]
        )
    print(markdown_table(["Component", "Mutants", *map(str, args.corpora)], rows))


def mutate_copy(folder: Path, components: list[str]) -> list[Mutant]:
    package = Path(shutil.copytree(SHIPPED / "bench_toolchains", folder / "bench_toolchains"))
    (folder / "setup.cfg").write_text("[mutmut]\nsource_paths=bench_toolchains\n")
    mutants = []
    here = Path.cwd()
    os.chdir(folder)  # mutmut reads its settings from the working folder
    for component in components:
        for file in sorted(file for pattern in COMPONENTS[component] for file in package.glob(pattern)):
            mutated = mutate_file_contents(str(file), file.read_text(encoding="utf-8"))
            file.write_text(mutated.code, encoding="utf-8")
            module = ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
            mutants += [Mutant(component, file, module, name) for name in mutated.mutant_names]
    os.chdir(here)
    return mutants


def passes(case: Case) -> bool:
    request = case.request()
    operation = getattr(import_module("bench_toolchains.reference"), request.op)
    return judge(case, Answer(operation(**request.inputs)), "reference", "none").outcome == "pass"


def functions_called(action: Callable[[], object]) -> set[tuple[str, str]]:
    called = set()

    def record(frame: FrameType, *_: object) -> None:
        called.add((frame.f_code.co_filename, frame.f_code.co_name))

    sys.setprofile(record)
    action()
    sys.setprofile(None)
    return {function for function in called if function[1].endswith("__mutmut_orig")}


def trace_corpus(corpus: Path) -> tuple[list[Case], dict[tuple[str, str], list[Case]]]:
    cases, reached = [], defaultdict(list)
    for case in load_cases(corpus):
        called = functions_called(lambda case=case: cases.append(case) if passes(case) else None)  # type: ignore[misc]
        for function in called if cases and cases[-1] is case else ():
            reached[function].append(case)
    return cases, reached


def try_mutant(mutant: Mutant) -> list[bool]:
    verdicts = []
    for cases, reached in zip(passing, reaching, strict=True):
        if (child := os.fork()) == 0:
            survived = False
            try:
                survived = survives(mutant, cases, reached.get(mutant.function(), []))
            finally:
                os._exit(0 if survived else 1)
        verdicts.append(os.waitpid(child, 0)[1] != 0)
    return verdicts


def survives(mutant: Mutant, cases: list[Case], reaching_it: list[Case]) -> bool:
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    set_mutant_under_test(f"{mutant.module}.{mutant.name}")
    if mutant.function() in run_on_import:
        for name in [name for name in sys.modules if name.startswith("bench_toolchains")]:
            del sys.modules[name]
        return all(map(passes, cases))
    return all(map(passes, reaching_it))


def describe(mutant: Mutant) -> str:
    source = mutant.file.read_text(encoding="utf-8")
    before, after = (
        re.findall(rf"(?ms)def {name}\((.*?)(?=^ {{0,4}}(?:def x|mutants_|class |@)|\Z)", source)[0]
        .strip()
        .splitlines()
        for name in (mutant.function()[1], mutant.name)
    )
    lines = [line for line in difflib.unified_diff(before, after, n=0) if line[:2] in ("- ", "+ ")]
    return "".join(f"{line}\n" for line in [f"# {mutant.module}.{mutant.name}", *lines])


if __name__ == "__main__":
    main()
