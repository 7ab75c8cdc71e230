"""Reformatting code changes no finding, apart from its line."""

import ast
import random

import pytest

from bench_core.cases.load import load_cases
from bench_core.files import SHIPPED
from bench_toolchains.reference.scanner import scan
from bench_toolchains.reference.scanner.code.trees import parse
from bench_toolchains.reference.scanner.source import PYTHON, SHELL, read_source

RULES_ON_CODE = ("data-exfiltration", "permission-creep")
WHOLE_TOKENS = {"string", "template_string", "regex", "comment", "jsx_element"}


def programs():
    """The corpus's files of code that have no syntax error."""
    for case in load_cases(SHIPPED / "corpus"):
        if case.category == "security" and case.rule in RULES_ON_CODE:
            source = read_source(case.file, case.content)
            if [block.code for block in source.blocks] == [source.data] and not parse(source.blocks[0]).has_error:
                yield case, source.blocks[0]


PROGRAMS = list(programs())


def findings(case, content):
    return {(f["rule"], f["message"]) for f in scan(case.file, content, case.manifest) if f["rule"] in RULES_ON_CODE}


def tokens(root):
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.child_count and node.type not in WHOLE_TOKENS:
            waiting += reversed(node.children)
        elif node.type != "comment":
            yield node


def padding(language, token, chance):
    """Something that may follow the token without changing the program."""
    if token.type in ("(", "[", ","):
        in_brackets = token.parent.children[0].type in "([{"
        if in_brackets:
            return chance.choice([b"\n  ", b"  # note\n" if language == PYTHON else b" /* note */ ", b""])
    return chance.choice([b" ", b"\t", b""])


def gaps(block, chance):
    root = parse(block)
    if block.language != SHELL:
        return {token.end_byte: padding(block.language, token, chance) for token in tokens(root)}
    if b"<<" in block.code:
        return {}
    commands = [token.parent.parent for token in tokens(root) if token.parent.type == "command_name"]
    arguments = [argument for command in commands for argument in command.children_by_field_name("argument")]
    return {argument.start_byte: chance.choice([b"\t", b"  ", b"\\\n  "]) for argument in arguments}


@pytest.mark.parametrize("seed", range(3))
def test_spaces_breaks_and_comments_change_no_finding(seed):
    chance = random.Random(seed)
    changed = []
    for case, block in PROGRAMS:
        code = bytearray(block.code)
        for at, gap in sorted(gaps(block, chance).items(), reverse=True):
            code[at:at] = gap
        if findings(case, code.decode()) != findings(case, case.content):
            changed.append(code.decode())
    assert len(PROGRAMS) > 400
    assert changed == []


def test_python_as_its_own_printer_writes_it_has_the_same_findings():
    cases = [case for case, block in PROGRAMS if block.language == PYTHON and case.file.lower().endswith(".py")]
    rewritten = [(case, ast.unparse(ast.parse(case.content))) for case in cases]
    assert len(rewritten) > 100
    assert [text for case, text in rewritten if findings(case, text) != findings(case, case.content)] == []
