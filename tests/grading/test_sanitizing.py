"""What is kept of a student's HTML."""

import pytest

from pcacourse.grading.sanitizing import safe_outputs


def shown(html):
    output = {"output_type": "display_data", "data": {"text/html": html, "text/plain": "plain"}}
    return safe_outputs([output], 1)[0]["data"]


@pytest.mark.parametrize(
    "html",
    [
        "<div>" * 80_000,
        "<b><I>x</u>" * 30_000,
        "<p " + " ".join(f"a{n}" for n in range(50_000)) + ">",
    ],
    ids=["deep", "closed wrongly", "one long tag"],
)
def test_html_that_would_take_quadratic_time_is_shown_as_its_text(html):
    assert shown(html) == {"text/plain": "plain"}


def test_a_long_table_is_kept():
    rows = "<tr><td>1<br></td></tr>" * 5000
    assert shown(f"<table>{rows}</table>")["text/html"].count("<td>") == 5000


def test_no_style_can_cover_the_page():
    html = shown('<div style="position: fixed; padding: 2px">x</div>')["text/html"]
    assert "padding" in html and "position" not in html
