"""The verdicts of the effector specification's type and composition rules, read to the letter.

It shares no logic with `reference`. Where the specification gives no verdict, it raises `Silent`.
"""

import re

import yaml

from bench_core import catalog
from bench_core.loose import type_name

WORDS = ("string", "number", "boolean", "array", "object")


class Silent(Exception):
    pass


def fields(reference, custom):
    """Field name to type word, in which a trailing `?` means optional."""
    if isinstance(reference, dict):
        if any(name.endswith("?") or not is_type_word(word) for name, word in reference.items()):
            raise Silent
        return reference
    if catalog.is_known(reference):
        return catalog.TYPES[catalog.canonical(reference)]
    if reference in custom:
        return custom[reference]["fields"]
    raise Silent


def is_type_word(word):
    return isinstance(word, dict) or (isinstance(word, str) and word.removesuffix("?") in WORDS)


def fits(output, input, custom):
    if output in (None, "") or input in (None, "") or type(output) is not type(input):
        raise Silent
    if isinstance(input, str):
        if output == input or ("*" in output and "*" not in input):
            return output == input
        if re.fullmatch(r"\*\w*", input):
            return output.endswith(input[1:])
    have, want = fields(output, custom), fields(input, custom)
    required = {name: word for name, word in want.items() if not str(word).endswith("?")}
    if not required.keys() <= have.keys():
        return False
    for name in (want.keys() - required.keys()) & have.keys():
        if have[name] not in (want[name], want[name].removesuffix("?")):
            raise Silent  # on whether an optional field must fit when it is there
    return all(field_fits(have[name], word) for name, word in required.items())


def field_fits(have, want):
    if isinstance(have, dict) and isinstance(want, dict):
        return fits(have, want, {})
    have, want = ("number" if word == "integer" else word for word in (have, want))
    if have != want and not (have in WORDS and want in WORDS):
        raise Silent
    return have == want


class Pipeline:
    """Rules 1 to 5 of the chapter on composition. A flat pipeline is read as its nested equivalent."""

    def __init__(self, case):
        self.registry, self.supplied, self.valid = case.registry, case.context, True
        self.custom = {name: kind for entry in case.registry.values() for name, kind in entry.get("types", {}).items()}
        try:
            document = yaml.safe_load(case.pipeline)
            flow = []
            for item in document["pipeline"] if "pipeline" in document else self.nested(document["steps"]):
                flow = self.item(item, flow)
        except (yaml.YAMLError, KeyError, TypeError, AttributeError):
            raise Silent from None
        if not flow:
            raise Silent

    @staticmethod
    def nested(steps):
        groups = []
        for step in steps:
            if "parallel-with" not in step:
                groups.append([step])
            elif groups and step["parallel-with"] in [member["id"] for member in groups[-1]]:
                groups[-1].append(step)
            else:
                raise Silent
        if len({step["id"] for step in steps}) < len(steps):
            raise Silent
        return [{"parallel": group} if len(group) > 1 else group[0] for group in groups]

    def ends(self, item):
        interface = self.registry[item.get("effector") or item["source"]]["interface"]
        for need in interface.get("context", []):
            need = need if isinstance(need, dict) else {"type": need}
            if self.supplied is not None and need.get("required", True) and need["type"] not in self.supplied:
                if need["type"] in (*self.custom, *map(catalog.SUPERTYPES.get, self.supplied)):
                    raise Silent
                self.valid = False
        return type_name(interface.get("input")), [
            type_name(interface.get("output")),
            *interface.get("outputSubtypes", []),
        ]

    def require(self, outputs, input):
        """Rule 5 skips a link with an unknown type."""
        if all("*" in name or catalog.is_known(name) or name in self.custom for name in (outputs[0], input)):
            self.valid &= any(fits(output, input, self.custom) for output in outputs)

    def item(self, item, flow, *, is_branch=False):
        if "parallel" in item:
            return [output for branch in item["parallel"] for output in self.item(branch, flow, is_branch=True)]
        if "conditional" in item:
            sides = [self.item(item["conditional"][side], flow)[0] for side in ("then", "else")]
            candidates = [*sides[0], *sides[1], *catalog.SUPERTYPES.values()]
            shared = [
                name
                for name in candidates
                if all(any(fits(each, name, self.custom) for each in side) for side in sides)
            ]
            self.valid &= bool(shared)
            return [shared or [""]]
        input, outputs = self.ends(item)
        for source in flow:
            if is_branch and len(flow) == 1 and len(source) == 1:
                self.require([input], source[0])  # the formula for parallel branches reads this way round
            else:
                self.require(source, input)
        if "fallback" in item:
            fallback_input, fallback_outputs = self.ends(item["fallback"])
            self.require([fallback_input], input)
            self.require(fallback_outputs, outputs[0])
        return [outputs]
