"""Reads code with tree-sitter, to find what it would do. Nothing is run."""

from bench_toolchains.reference.scanner.code.scripts import Script
from bench_toolchains.reference.scanner.code.shell import Shell
from bench_toolchains.reference.scanner.effects import Effects
from bench_toolchains.reference.scanner.source import JAVASCRIPT, PYTHON, SHELL, TSX, TYPESCRIPT, Block


def read_blocks(blocks: list[Block], effects: Effects) -> None:
    """One reader takes all the blocks of a language, so that a name bound in one is known in the next."""
    for languages in ({PYTHON}, {JAVASCRIPT, TYPESCRIPT, TSX}):
        if scripts := [block for block in blocks if block.language in languages]:
            reader = Script(effects)
            for block in scripts:
                reader.read(block)
    shell = Shell(effects)
    for block in blocks:
        if block.language == SHELL:
            shell.read(block)
    shell.finish()
