"""Mutation testing of the reference toolchain, with a corpus as the only test.

    python scripts/mutation.py corpus ORIGINAL_CORPUS [--only COMPONENT] [--kind KIND] [--survivors FILE] [--again]

A mutant is a copy with one small change: in its code (made by mutmut), or a table's entry or a pattern's branch
dropped. Each runs in a process of its own against every corpus, so that all corpora meet the same mutants. A corpus
notices one when a case that passed no longer does, or the run hangs or dies.
"""

import argparse
import difflib
import gc
import multiprocessing
import os
import random
import re
import resource
import shutil
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from importlib import import_module, reload
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType
from typing import NamedTuple

import jsonschema_rs  # noqa: F401  (the judge imports it on first use, which would be once per mutant)
from mutation_tables import dropped_branches, dropped_entries, dropped_from_toml
from mutmut.mutation.file_mutation import mutate_file_contents
from mutmut.mutation.trampoline import set_mutant_under_test
from tqdm import tqdm

import bench_core
from bench_core import catalog
from bench_core.cases.judge import judge
from bench_core.cases.load import load_cases
from bench_core.cases.model import Case
from bench_core.contract import OPERATIONS, Answer
from bench_core.files import SHIPPED
from effector_bench.output.document import Table
from effector_bench.output.markdown import as_markdown

# Each component's operation, and its files from bench_toolchains/reference/.
COMPONENTS = {
    "types": ("check_types", "types.py", "../shared.py", "../../bench_core/catalog.py"),
    "validator": ("validate", "validator.py", "manifest_keys.py", "problems.py"),
    "pipelines": ("check_pipeline", "pipelines.py", "links.py"),
    "scanner": ("scan", "scanner/**/*.py", "scanner/**/*.toml"),
    "compiler": ("compile", "compiler.py", "schemas.py", "langchain.py", "declared.py"),
}
UNUSED_BY_OPERATIONS = "plain_text.py"  # only the audit calls it
KINDS = ("code", "entries", "branches")
CPU_SECONDS = 8
MAX_DROPS = 200  # per component and kind. Each loads the toolchain anew, so a seeded sample stands for more.

Function = tuple[str, str]  # file and name


class Mutant(NamedTuple):
    component: str
    kind: str
    file: Path
    name: str
    text: str = ""  # the whole changed file. mutmut's mutants share one file, and are switched on by name.

    def function(self) -> Function:
        return str(self.file), self.name.rpartition(".")[2].rpartition("_")[0] + "_orig"


class Trace(NamedTuple):
    """A corpus's passing cases, and those of them that reach each function."""

    passing: list[Case]
    reaching: dict[Function, list[Case]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--only", choices=COMPONENTS, action="append")
    parser.add_argument("--kind", choices=KINDS, action="append")
    parser.add_argument("--survivors", type=Path, help="write what the first corpus misses to this file")
    parser.add_argument("--again", action="store_true", help="try only the mutants that the survivors file lists")
    args = parser.parse_args()
    sys.setrecursionlimit(10_000)  # mutmut triples the frames, and the scanner walks deep trees
    wanted = set(re.findall(r"(?m)^# (.*)", args.survivors.read_text(encoding="utf-8"))) if args.again else None
    groups = defaultdict(list)
    survivors = []
    for kind in args.kind or KINDS:
        with TemporaryDirectory() as folder:
            mutants = list(mutants_of_copy(Path(folder).resolve(), kind, args.only or list(COMPONENTS)))
            mutants = [mutant for mutant in mutants if wanted is None or mutant.name in wanted]
            with multiprocessing.get_context("fork").Pool(1) as pool:  # so that each kind imports its own copy
                tried = pool.apply(try_all, (folder, mutants, args.corpora))
            for mutant, noticed in tried:
                groups[kind, mutant.component].append(noticed)
                if not noticed[0]:
                    survivors.append(describe(mutant))
            if kind == "code":  # the others are samples, which do not add up
                groups[kind, "all"] = [noticed for _, noticed in tried]
    if args.survivors:
        args.survivors.write_text("".join(survivors), encoding="utf-8")
    rows = [[*key, len(group), *map(share, zip(*group, strict=True))] for key, group in groups.items() if group]
    print(as_markdown([Table(["Kind", "Component", "Mutants", *map(str, args.corpora)], rows, text_columns=2)]))


def share(noticed: tuple[bool, ...]) -> str:
    return f"{sum(noticed) / len(noticed):.1%} ({noticed.count(False)} missed)"


def mutants_of_copy(folder: Path, kind: str, components: list[str]) -> Iterator[Mutant]:
    shutil.copytree(SHIPPED / "bench_toolchains", folder / "bench_toolchains")
    (folder / "bench_core").mkdir()
    shutil.copy(catalog.__file__, folder / "bench_core")
    (folder / "setup.cfg").write_text("[mutmut]\nsource_paths=bench_toolchains\n")
    reference = folder / "bench_toolchains/reference"
    for component in components:
        files = sorted(file.resolve() for pattern in COMPONENTS[component][1:] for file in reference.glob(pattern))
        files = [file for file in files if file.name != UNUSED_BY_OPERATIONS]
        if kind == "code":
            own = [file for file in files if file.suffix == ".py" and file.is_relative_to(reference.parent)]
            yield from (Mutant(component, kind, file, name) for file in own for name in mutate_code(file, folder))
            continue
        drops = [
            Mutant(component, kind, file, f"{file.name}: without {dropped!a}", text)
            for file in files
            for dropped, text in drops_from(file, kind)
        ]
        yield from drops if len(drops) <= MAX_DROPS else random.Random(0).sample(drops, MAX_DROPS)


def mutate_code(file: Path, folder: Path) -> list[str]:
    with chdir(folder):  # mutmut reads its settings from the working folder
        mutated = mutate_file_contents(str(file), file.read_text(encoding="utf-8"))
    file.write_text(mutated.code, encoding="utf-8")
    module = ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
    return [f"{module}.{name}" for name in mutated.mutant_names]


def drops_from(file: Path, kind: str) -> Iterator[tuple[str, str]]:
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".py":
        yield from dropped_entries(text) if kind == "entries" else dropped_branches(text)
    elif kind == "entries":
        yield from dropped_from_toml(text)


def try_all(folder: str, mutants: list[Mutant], corpora: list[Path]) -> list[tuple[Mutant, list[bool]]]:
    """Whether each corpus notices each mutant. A drop that keeps the toolchain from loading is no mutant."""
    sys.path.insert(0, folder)
    bench_core.__path__.insert(0, f"{folder}/bench_core")
    sys.dont_write_bytecode = True  # a cached file could outlive its mutant
    run_on_import = functions_called(load_anew)
    traces = [trace(corpus) for corpus in corpora]
    load_anew()  # so that no cache is warm when the mutants run
    gc.freeze()  # so that a forked process does not copy every page to collect it
    tried = []
    for mutant in tqdm(mutants, disable=None):
        original = mutant.file.read_bytes() if mutant.text else b""
        if mutant.text:
            mutant.file.write_text(mutant.text, encoding="utf-8")
        needs_loading = bool(mutant.text) or mutant.function() in run_on_import
        noticed = [not in_child(partial(survives, mutant, each, needs_loading)) for each in traces]
        if not (mutant.text and all(noticed)) or in_child(load_anew):
            tried.append((mutant, noticed))
        if mutant.text:
            mutant.file.write_bytes(original)
    return tried


def load_anew() -> bool:
    for name in [name for name in sys.modules if name.startswith("bench_toolchains")]:
        del sys.modules[name]
    reload(catalog)
    reference = import_module("bench_toolchains.reference")
    import_module("bench_toolchains.reference.scanner.code")  # else on first use, which would be once per mutant
    return all(hasattr(reference, operation) for operation in OPERATIONS)


def passes(case: Case) -> bool:
    request = case.request()
    operation = getattr(import_module("bench_toolchains.reference"), request.op)
    return judge(case, Answer(operation(**request.inputs)), "reference", "none").outcome == "pass"


def functions_called(action: Callable[[], object]) -> set[Function]:
    called = set()

    def record(frame: FrameType, *_: object) -> None:
        called.add((frame.f_code.co_filename, frame.f_code.co_name))

    sys.setprofile(record)
    action()
    sys.setprofile(None)
    return {function for function in called if function[1].endswith("__mutmut_orig")}


def trace(corpus: Path) -> Trace:
    passing = [case for case in load_cases(corpus) if passes(case)]
    reaching = defaultdict(list)
    load_anew()
    for case in passing:
        for function in functions_called(partial(passes, case)):
            reaching[function].append(case)
    return Trace(passing, reaching)


def in_child(test: Callable[[], bool]) -> bool:
    """False too if the test raises, hangs or runs out of memory."""
    if (child := os.fork()) == 0:
        result = False
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, 4 * 2**30))
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            result = test()
        finally:
            os._exit(0 if result else 1)
    return os.waitpid(child, 0)[1] == 0


def survives(mutant: Mutant, traced: Trace, needs_loading: bool) -> bool:
    if mutant.kind == "code":
        set_mutant_under_test(mutant.name)
    if not needs_loading:
        return all(map(passes, traced.reaching.get(mutant.function(), [])))
    load_anew()
    operation = COMPONENTS[mutant.component][0]
    own = [case for case in traced.passing if case.op == operation]
    # No other operation uses the scanner's files.
    others = [] if operation == "scan" else [case for case in traced.passing if case.op != operation]
    return all(map(passes, own + others))


def describe(mutant: Mutant) -> str:
    if mutant.kind != "code":
        return f"# {mutant.name}\n"
    source = mutant.file.read_text(encoding="utf-8")
    before, after = (body(source, name) for name in (mutant.function()[1], mutant.name.rpartition(".")[2]))
    lines = [line for line in difflib.unified_diff(before, after, n=0) if line[:2] in ("- ", "+ ")]
    return "".join(f"{line}\n" for line in [f"# {mutant.name}", *lines])


def body(source: str, function: str) -> list[str]:
    found = re.search(rf"(?ms)def {function}\((.*?)(?=^ {{0,4}}(?:def x|mutants_|class |@)|\Z)", source)
    return found[1].strip().splitlines() if found else []


if __name__ == "__main__":
    main()
