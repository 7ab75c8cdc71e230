"""The checks on a pipeline's steps and on the links between them, in whichever form it is written."""

from msgspec import Struct

from bench_core.contract import Json
from bench_core.loose import list_of, strings_of, table_at, type_name
from bench_toolchains.reference.problems import Problems
from bench_toolchains.reference.types import check_types, is_known
from bench_toolchains.shared import lineage


class End(Struct):
    """One end of a link: a step's input or output."""

    name: str  # empty when untyped
    custom: Json  # the custom types in its manifest
    stands_in_for: list[str] = []

    def ancestry(self) -> list[str]:
        return [ancestor for name in (self.name, *self.stands_in_for) for ancestor in lineage(name)]


class Step(Struct):
    input: End
    output: End


# What flows into a step: an output per branch. None stands for one that an earlier problem leaves unknown.
Flow = list[End | None]


class LinkCheck(Problems):
    def __init__(self, registry: dict[str, Json], supplied: list[str] | None) -> None:
        super().__init__()
        self.registry, self.supplied = registry, supplied
        self.contexts: set[str] = set()

    def error(self, at: str | None, message: str) -> None:
        super().error(at, f"step {at}: {message}" if at else message)

    def warn(self, at: str, message: str) -> None:
        super().warn(at, f"step {at}: {message}")

    def step(self, at: str, reference: str) -> Step | None:
        """Look up `name` or `name@version`, and check the context that it needs."""
        name, _, version = reference.rpartition("@")
        entry = self.registry.get(name or reference)
        if entry is None:
            self.error(at, f"{name or reference} is not in the registry")
            return None
        if name and entry.get("version") not in (None, version):
            self.error(at, f"the registry has {name} at version {entry['version']}, not {version}")
            return None
        interface, custom = table_at(entry, "interface"), table_at(entry, "types")
        for item in list_of(interface.get("context")):
            if table_at(item).get("required") is not False:
                self.need(at, type_name(item), custom)
        output = End(type_name(interface.get("output")), custom, strings_of(interface.get("outputSubtypes")))
        return Step(End(type_name(interface.get("input")), custom), output)

    def need(self, at: str, context: str, custom: Json) -> None:
        self.contexts.add(context)
        if self.supplied is not None and not any(
            check_types(name, context, custom)["compatible"] for name in self.supplied
        ):
            self.error(at, f"the context {context} is not supplied")

    def link(self, at: str, flow: Flow, input: End) -> None:
        """An error if every branch misfits; otherwise a warning for each that does."""
        misfits = [output.name for output in flow if output and self.misfits(at, output, input)]
        if misfits and len(misfits) == len(flow):
            self.error(at, f"{' or '.join(misfits)} does not fit {input.name}")
            return
        for name in misfits:
            self.warn(at, f"one branch gives {name}, which does not fit {input.name}")

    def misfits(self, at: str, output: End, input: End) -> bool:
        if not output.name and not input.name:
            return False
        custom = output.custom | input.custom
        if not all(is_known(end.name, custom) or "*" in end.name for end in (output, input)):
            ends = " to ".join(end.name or "no type" for end in (output, input))
            self.warn(at, f"the link from {ends} is not checked, as a type is missing or unknown")
            return False
        return not any(
            check_types(name, input.name, custom)["compatible"] for name in (output.name, *output.stands_in_for)
        )

    def join(self, at: str, outputs: Flow) -> End | None:
        """The nearest type that all of a conditional's outputs share."""
        known = [output for output in outputs if output]
        if not known or len(known) < len(outputs):
            return None
        if not all(output.name for output in known):
            return End("", {})
        shared = [name for name in known[0].ancestry() if all(name in output.ancestry() for output in known)]
        if not shared:
            self.error(at, f"the branches give {' and '.join(end.name for end in known)}, with no shared type")
            return None
        return End(shared[0], {name: fields for end in known for name, fields in end.custom.items()}, shared)
