"""The security scanner. docs/scanner-rules.md states its five rules; each has a module here."""

from bench_core.contract import Finding, Manifest
from bench_toolchains.reference.scanner import creep, exfiltration, injection, mismatch, obfuscation
from bench_toolchains.reference.scanner.effects import effects_of
from bench_toolchains.reference.scanner.source import read_source

__all__ = ["scan"]


def scan(file: str, content: str, manifest: Manifest | None) -> list[Finding]:
    source = read_source(file, content)
    effects = effects_of(source.blocks)
    return [
        *injection.check(source),
        *exfiltration.check(source, effects),
        *creep.check(source, effects.uses, manifest),
        *obfuscation.check(source),
        *mismatch.check(source),
    ]
