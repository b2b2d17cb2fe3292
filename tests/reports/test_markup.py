"""Markdown, formulas and comments as HTML."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from inert import assert_inert
from warmup import PNG

from pcacourse.reports import markup


def parsed(html):
    return BeautifulSoup(html, "html.parser")


PIECES = [
    *("<script>", "</script>", "<img src=x onerror=f()>", "<svg onload=f()>", "<style>", "<math>"),
    *("<mtext>", "<table>", "</div>", '<a href="javascript:f()">', '<p class="comment">', "<!--"),
    *("$", "$$", r"\text{", r"\href{javascript:f()}{", r"\frac{", "}", r"\begin{a}", r"\end{a}"),
    *(
        "![a](",
        "[a](",
        "attachment:a",
        "https://example.org/a.png",
        ")",
        "`",
        "\n",
        "&lt;",
        "\u2060",
    ),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_markdown_renders_as_inert_html(source):
    soup = parsed(markup.markdown(source) + markup.comment(source))
    assert_inert(soup)
    assert not soup.select("[class], [id]")


@pytest.mark.parametrize(
    "source", [r"$\frac{$", r"$\newcommand{\a}{\a\a} \a$", "> " * 5000 + "a", "$a " * 10_000]
)
def test_markdown_that_cannot_be_formatted_keeps_its_text(source):
    assert "a" in BeautifulSoup(markup.markdown(source), "html.parser").text


@pytest.mark.parametrize(
    "typed",
    [
        "X**2 + Y**2",
        "(a + b)**2 - c**2, f(*args, **options), a*b*c",
        "__init__ and _x_",
        "2. Centre.\n4. Scale.\n4) Again.",
        "# of rows > 5\n> 3\n---",
        "a<b and c>d, &lt;",
        "From $5 to $10",
        r"C:\data\_new",
    ],
)
def test_a_comment_is_shown_as_typed(typed):
    assert parsed(markup.comment(typed)).text == typed


@pytest.mark.parametrize(
    ("typed", "tag", "shown"),
    [
        (r"\(x\)", "math", "x"),
        (r"\[x<y\]", "math", "x<y"),
        (r"\begin{aligned}a&=b\\c&=d\end{aligned}", "mtable", "a=bc=d"),
        (r"$$\begin{aligned}a&=b\end{aligned}$$", "mtable", "a=b"),
        (r"\begin{unknown}a&b\end{unknown}", "code", r"\begin{unknown}a&b\end{unknown}"),
        (r"$\text{a<b>c}$", "code", r"\text{a<b>c}"),
        ("$x = 50% + y$", "code", "x = 50% + y"),
        ("Not **that**.", "b", "that"),
        ("```python\nx**2\n```", "pre", "x**2"),
    ],
)
def test_what_a_comment_renders(typed, tag, shown):
    assert parsed(markup.comment(typed)).select_one(tag).text == shown


@pytest.mark.parametrize(
    "link",
    [
        "![](attachment:я%20a.png)",
        "![](<attachment:я a.png>)",
        '<img src="attachment:я a.png">',
        "![](attachment:other.png)",
    ],
)
def test_an_attachment_is_shown_once(link):
    page = parsed(markup.markdown(link, {"я a.png": {"image/png": PNG}}))
    assert [image["src"] for image in page.select("img")] == [f"data:image/png;base64,{PNG}"]


def test_a_large_embedded_picture_is_shown():
    address = f"data:image/png;base64,{'A' * 100_000}"
    assert parsed(markup.markdown(f"![]({address})")).img["src"] == address
