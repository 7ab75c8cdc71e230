"""What `bench.show` puts on a page."""

import re
from collections import Counter
from html import unescape

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effector_bench import show
from effector_bench.report.show import markup

MARKUP = '<script>alert("x")</script>'
words = st.text("ab \n<&", max_size=30)


@pytest.fixture
def shown(monkeypatch):
    """Calls a function of `show`, and gives the HTML that it displays."""

    def call(function, *arguments, **options):
        outputs = []
        monkeypatch.setattr(markup, "display", lambda bundle, **_: outputs.append(bundle["text/html"]))
        function(*arguments, **options)
        return "".join(outputs).replace(markup.STYLE, "")

    return call


def cells(html):
    return re.findall(r"<td[^>]*>(.*?)</td>", html)


@pytest.mark.parametrize("options", [{}, {"by": "group"}, {"by": "group", "folded": False}])
def test_an_ordinary_table_keeps_every_row(options, shown):
    frame = pd.DataFrame({"id": [f"row{number}" for number in range(3000)], "group": ["a", "b", None] * 1000})
    html = shown(show.table, frame, "Rows", **options)
    assert sorted(re.findall(r"row\d+", html)) == sorted(frame.id) and "are shown" not in html


def test_past_the_limit_each_group_keeps_an_even_share(shown):
    groups = ["large"] * 20_000 + ["medium"] * 8_000 + ["small"] * 10
    html = shown(show.table, pd.DataFrame({"id": groups, "group": groups}), "Rows", by="group", json="rows.json")
    assert Counter(cells(html)) == {"large": 4995, "medium": 4995, "small": 10}
    assert '10,000 of 28,010 rows are shown. <a href="rows.json">' in html


def test_a_table_keeps_an_index_that_means_something(shown):
    frame = pd.DataFrame({"tool": ["a", "b"], "score": [1, 2000]})
    for table in (frame, frame.set_index("tool"), frame.set_index("tool").rename_axis(None)):
        assert cells(shown(show.table, table, "Scores")) == ["a", "1", "b", "2,000"]
    assert cells(shown(show.table, frame.iloc[1:], "Scores")) == ["b", "2,000"]


def test_values_are_escaped_and_links_are_not(shown):
    frame = pd.DataFrame(
        {MARKUP: [MARKUP], "group": [MARKUP], "long": [[MARKUP] * 3], "link": [show.link("a", "b.md")]}
    )
    for function, more in ((show.table, ()), (show.records, ()), (show.heatmap, ()), (show.grid, ({},))):
        html = shown(function, frame, MARKUP, *more, by="group")
        assert "<script" not in html and '<a href="b.md">a</a>' in html
    html = shown(show.text, "{} {}", MARKUP, show.link(MARKUP, "tier_a.ipynb"))
    assert "<script" not in html and '<a href="tier_a.ipynb">&lt;script' in html
    assert show.link("click", "javascript:alert(1)") == show.Html("click")


@given(words, words)
def test_a_difference_holds_both_texts_and_marks_only_what_differs(old, new):
    sides = re.findall(r"<pre>(.*?)</pre>", show.difference(old, new).markup, re.DOTALL)
    assert [unescape(re.sub(r"</?(del|ins)>", "", side)) for side in sides] == [old, new]
    unmarked = [re.sub(r"<(del|ins)>.*?</\1>", "", side, flags=re.DOTALL) for side in sides]
    assert unmarked[0] == unmarked[1] and (sides == unmarked) == (old == new)


def test_a_difference_of_json_ignores_key_order_and_commas():
    html = show.difference({"b": 1, "a": 2}, {"a": 2, "b": 1, "c": 3}).markup
    assert "<del>" not in html and re.search(r'<ins>,\n  "c": 3</ins>', html)


def test_answers_mark_the_failed_check_and_what_it_read():
    html = show.answers({"valid": False, "errorAt": ["name"]}, {"valid": False, "errors": []}, ["errorAt:name"]).markup
    assert re.findall(r"<(?:ins|del)>(.*?)</", html) == ['errorAt: ["name"]', "errors: []"]


def test_numbers_read_well():
    assert [show.signed_number(value) for value in (0, 0.4, -0.4, 0.5, -3, float("nan"))] == [
        *("0", "0", "0", "+1", "−3", "n/a")
    ]
    assert show.decimals(-0.001) == "0.00" and show.decimals(0.125) == "0.13"
    assert show.count(1, "is", "are") == "1 is" and show.count(1200, "tool") == "1,200 tools"


def test_rounding_never_makes_a_score_look_perfect():
    assert [show.ratio(value) for value in (1, 0.9972, 0.99996, 0.994)] == ["1.00", "0.997", "0.99996", "0.99"]
    assert [show.percent(share) for share in (1, 0.99999)] == ["100.0%", "99.999%"]
