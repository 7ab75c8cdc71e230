"""Reads code with tree-sitter, to find what it would do. Nothing is run."""

from bench_toolchains.reference.scanner.code.scripts import Script
from bench_toolchains.reference.scanner.code.shell import Shell
from bench_toolchains.reference.scanner.effects import Effects
from bench_toolchains.reference.scanner.source import PYTHON, SHELL, Block


def read_blocks(blocks: list[Block], effects: Effects) -> None:
    """One reader takes all the blocks of a language, so that a name bound in one is known in the next."""
    shell, python, javascript = Shell(effects), Script(effects), Script(effects)
    for block in blocks:
        if block.language == SHELL:
            shell.read(block)
        elif block.language == PYTHON:
            python.read(block)
        else:
            javascript.read(block)
    shell.finish()
