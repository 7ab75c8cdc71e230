"""The document model, and its two renderers."""

import json
import re
import unicodedata
from html import unescape

import mistune
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench_core.text import printable
from effector_bench.output.document import Heading, Item, Items, Paragraph, Preformatted, Table
from effector_bench.output.markdown import as_markdown
from effector_bench.output.terminal import as_text

PIECES = [*"a1 _*`#[]()<>|\\&-+=.:~!@\n\t\x1b\x85", "::error::", "##[error]", "```", "http://", "word " * 21, "a_b"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(lambda text: text.strip())
to_html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url"])


def everywhere(text):
    return [
        Heading(text),
        Paragraph(text),
        Items([Item(text, [text])]),
        Table([text, "b"], [[text, text]]),
        Preformatted(text),
    ]


def test_a_document_in_both_forms():
    document = [
        Heading("Rooms"),
        Paragraph("Two are free."),
        Items([Item("find_room", ["size"])]),
        Table(["Tool", "Tokens"], [["find_room", 1200], ["x", None]]),
        Items([]),
        Preformatted("{\n  1\n}"),
    ]
    assert as_text(document).splitlines() == [
        *["Rooms", "-----", "Two are free.", "- find_room", "  - size", ""],
        *["Tool       Tokens", "find_room   1,200", "x             n/a", "", "    {", "      1", "    }"],
    ]
    assert as_markdown(document).split("\n\n") == [
        *["### Rooms", "Two are free.", "- find_room\n  - size"],
        *["| Tool | Tokens |\n| --- | ---: |\n| find_room | 1,200 |\n| x | n/a |", "```\n{\n  1\n}\n```\n"],
    ]


def test_columns_align_with_wide_and_combining_characters():
    def cells(character):
        return 0 if unicodedata.combining(character) else 1 + (unicodedata.east_asian_width(character) == "W")

    lines = as_text([Table(["Tool", "Score"], [["会議室を探す", 1], ["cafe\u0301", 20], ["::a", 3]])]).splitlines()
    assert len({sum(map(cells, line)) for line in lines}) == 1


@given(texts, st.sampled_from([as_text, as_markdown]))
def test_no_text_commands_a_terminal_or_a_ci_runner(text, render):
    for line in render(everywhere(text)).split("\n"):
        assert line.isprintable() and not line.lstrip().startswith("::") and "##[" not in line


@given(texts)
def test_a_markdown_reader_shows_any_text_literally(text):
    def tags(html):
        return re.findall(r"</?(\w+)", html)

    assert tags(to_html(as_markdown(everywhere(text)))) == tags(to_html(as_markdown(everywhere("plain"))))
    shown = to_html(as_markdown([Paragraph(text)])).replace("<!---->", "").replace("&amp;#", "&#")
    assert unescape(shown) == f"<p>{printable(text).strip()}</p>\n"


@pytest.mark.parametrize("form", ["text", "markdown", "json", "junit"])
def test_no_format_lets_a_case_command_the_runner(form, cli, write_corpus, type_case):
    name = "::error title=x::boom ##[error]"
    corpus = write_corpus(type_resolution=[type_case(name, f"\n{name}", description=name)])
    done = cli("check", "--corpus", corpus, "--tier", "a", "--format", form, "--verbose")
    assert "boom" in done.stdout and not re.search(r"(?m)^\s*::|##\[", done.stdout + done.stderr)
    assert form != "json" or json.loads(done.stdout)["cases"][0]["id"] == name
