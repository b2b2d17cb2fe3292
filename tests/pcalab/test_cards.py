"""What a check looks like."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st

from pcalab import cards
from pcalab.checks import verdict_line
from pcalab.text import Text
from pcalab.verdict import NOT_ATTEMPTED, RIGHT, Verdict

TITLE = Text("Task", "Вправа", "Задача")
PIECES = ["<script>", "</div>", "&amp;", '"', "`", "\n", " ", "[1, 2]", "\\1", "x"]


def test_right_wrong_and_not_attempted_differ_in_sign_and_colour():
    verdicts = [RIGHT, Verdict("wrong", TITLE), NOT_ATTEMPTED, Verdict("written", TITLE)]
    bundles = [cards.verdict_bundle(TITLE, verdict, "uk") for verdict in verdicts]
    assert [b["text/plain"] for b in bundles] == [verdict_line(TITLE, v).uk for v in verdicts]
    assert [b["text/plain"][0] for b in bundles] == list("✓✗○◐")
    assert len({re.search(r"rgb\(.*?\)", b["text/html"])[0] for b in bundles}) == 4


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_students_text_stays_text(message):
    page = cards.Card(cards.NOTE, message).html
    assert set(re.findall(r"</?(\w+)", page)) <= {"div", "pre", "code", "br"}
    assert page.count("</div>") == 1
    text = html.unescape(re.sub(r"<[^>]*>", "", page))
    assert re.sub("[`\n]", "", text) == re.sub("[`\n]", "", message)


def test_arrays_keep_their_columns():
    page = cards.Card(cards.WRONG, "Got:\n[[1, 2],\n [3, 4]]\n2 rows differ.").html
    assert re.findall(r"<pre[^>]*>(.*?)</pre>", page, re.DOTALL) == ["[[1, 2],\n [3, 4]]"]
