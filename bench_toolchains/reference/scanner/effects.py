"""What a file's code does. Places are offsets in the file."""

from typing import NamedTuple

from bench_toolchains.reference.scanner.source import Block


class Use(NamedTuple):
    at: int
    capability: str  # read, write, network, subprocess or environment
    variable: str = ""  # an environment variable, where its name is visible


class Effects:
    def __init__(self) -> None:
        self.uses: list[Use] = []
        self.sends: list[int] = []  # sensitive data that goes out
        self.encodes: list[int] = []  # sensitive data that is base64-encoded


def effects_of(blocks: list[Block]) -> Effects:
    effects = Effects()
    if blocks:
        from bench_toolchains.reference.scanner.code import read_blocks  # only code needs tree-sitter

        read_blocks(blocks, effects)
    return effects
