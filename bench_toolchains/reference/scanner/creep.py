"""permission-creep: code that uses a capability which the manifest does not declare."""

from bench_core.contract import Finding, Manifest
from bench_toolchains.reference.scanner.effects import Use
from bench_toolchains.reference.scanner.permissions import granted
from bench_toolchains.reference.scanner.source import Hit, Source, findings

_RULE = "permission-creep"
_FOUND = {
    "read": ("medium", "Reads files, but `filesystem` does not declare `read`"),
    "write": ("medium", "Writes files, but `filesystem` does not declare `write`"),
    "network": ("medium", "Uses the network, but `network` is not declared"),
    "subprocess": ("medium", "Starts a program, but `subprocess` is not declared"),
    "environment": ("low", "Reads an environment variable that `env-read` does not declare"),
}


def check(source: Source, uses: list[Use], manifest: Manifest | None) -> list[Finding]:
    if not uses:
        return []
    has = granted(manifest)
    allowed = {
        "read": has.reads_files,
        "write": has.writes_files,
        "network": has.network,
        "subprocess": has.subprocess,
        "environment": bool(has.env_read),
    }
    first: dict[str, int] = {}
    for at, capability, variable in sorted(uses):
        if not (variable in has.env_read if variable else allowed[capability]):
            first.setdefault(capability, at)
    return findings(_RULE, source.data, (Hit(at, *_FOUND[capability]) for capability, at in first.items()))
