"""Effector 1.0's checks of types, manifests and pipelines."""

import re
from collections import Counter

from bench_core.contract import Json, Manifest, Problem, TypeRef, TypeVerdict, Verdict
from bench_core.loose import table_at
from bench_toolchains.classic.reading import is_set, read_manifest, read_steps
from bench_toolchains.shared import EFFECTOR_TYPES, NAME, REQUIRED_KEYS, declared_match, fits, misfits

_VERSION = re.compile(r"(?:(?:0|[1-9]\d*)\.){2}(?:0|[1-9]\d*)(?:-[\w.]+)?(?:\+[\w.]+)?", re.ASCII)


def check_types(output: TypeRef, input: TypeRef, types: Json | None = None) -> TypeVerdict:
    if not is_set(output) or not is_set(input):
        return fits("missing-type", None)
    if isinstance(output, str) and isinstance(input, str):
        if verdict := declared_match(output, input):
            return verdict
        if "*" in input and input.replace("*", "", 1) in output:
            return fits("wildcard-match", 0.8)
        return misfits("incompatible")
    if isinstance(output, dict) and isinstance(input, dict):
        if input.keys() <= output.keys():
            return fits("structural-match", len(input) / max(len(output), 1))
        return misfits("structural-mismatch")
    return misfits("type-kind-mismatch")


def validate(manifest: Manifest) -> Verdict:
    form = read_manifest(manifest)
    name, version, kind, description = (form.get(key) for key in REQUIRED_KEYS)
    faults = [f"{key} is missing" for key in REQUIRED_KEYS if not is_set(form.get(key))]
    if is_set(name) and not NAME.fullmatch(str(name).lower() if name is True else str(name)):
        faults.append("name must be 2 to 64 lower-case letters, digits or hyphens, with an optional scope")
    if is_set(version) and not _VERSION.fullmatch(str(version)):
        faults.append("version must be a semantic version")
    if is_set(kind) and kind not in EFFECTOR_TYPES:
        faults.append(f"type must be one of {', '.join(EFFECTOR_TYPES)}")
    if isinstance(description, list) or (description and isinstance(description, str)):
        is_wide = isinstance(description, str) and not description.isascii()
        units = len(str(description).encode("utf-16-le")) // 2 if is_wide else len(description)
        if not 10 <= units <= 200:
            faults.append("description must have 10 to 200 characters")
    interface = table_at(form, "interface")
    is_typed = is_set(interface.get("input")) or is_set(interface.get("output")) or kind == "workspace"
    warnings: list[Problem] = [] if is_typed else [{"message": "there is no interface to check compositions with"}]
    return {"valid": not faults, "errors": [{"message": fault} for fault in faults], "warnings": warnings}


def check_pipeline(pipeline: str, registry: dict[str, Json], context: list[str] | None = None) -> Verdict:
    steps = read_steps(pipeline)
    ids = {step["id"] for step in steps}
    if len(ids) < len(steps):
        [(repeated, _)] = Counter(step["id"] for step in steps).most_common(1)
        return {"valid": False, "errors": [{"message": f"the id {repeated} is repeated"}]}
    errors: list[Problem] = []
    warnings: list[Problem] = []
    above = None
    for step in steps:
        entry = registry.get(step.get("effector", ""))
        if entry is None:
            errors.append({"at": step["id"], "message": f"{step.get('effector')} is not in the registry"})
        elif partner := step.get("parallel-with"):
            if partner not in ids:
                warnings.append({"at": step["id"], "message": f"there is no step {partner}"})
        elif above is not None:
            output, input = table_at(above, "interface").get("output"), table_at(entry, "interface").get("input")
            if not check_types(output, input)["compatible"]:
                errors.append({"at": step["id"], "message": f"{output} does not fit {input}"})
        above = entry
    return {"valid": not errors, "errors": errors, "warnings": warnings}
