"""A translation changes a cell's text, and never its code."""

import ast

import pytest
from harness import code, markdown
from hypothesis import given
from hypothesis import strategies as st

from pcacourse.course.editions import is_usable, term_translator
from pcacourse.course.passages import passages, replace_passages

SOURCE = """def total(xs):
    \"""Сума чисел.\"""
    # Перший рядок,
    # і другий.
    ### BEGIN SOLUTION
    print(f"Усього {xs['ціна'].sum():.1f} грн", "full", '# не коментар')  # noqa: # збоку
    ### END SOLUTION
"""


def shape(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if not isinstance(part, ast.Constant)]
        elif isinstance(node, ast.Constant) and node.value != "full":
            node.value = type(node.value).__name__
    return ast.dump(tree)


def test_the_passages_of_code():
    assert passages(code(SOURCE)) == [
        "Сума чисел.",
        "Перший рядок,\nі другий.",
        "Усього {xs['ціна'].sum():.1f} грн",
        "ціна",
        "# не коментар",
        "noqa: # збоку",
    ]


def test_markers_are_in_no_passage():
    text = "**Відповідь.**\n\n### BEGIN SOLUTION\nОдин\nабзац.\n\nДругий.\n### END SOLUTION"
    assert passages(markdown(text)) == ["**Відповідь.**", "Один\nабзац.", "Другий."]


@given(st.text("ab '\"#\n’", min_size=1, max_size=12).map(str.strip).filter(bool))
def test_no_translation_changes_the_code(words):
    def translate(passage):
        return "price" if passage == "ціна" else words + "{xs['ціна'].sum():.1f}" * ("{" in passage)

    translated = replace_passages(code(SOURCE), translate)
    assert shape(translated) == shape(SOURCE)
    assert "xs['price']" in translated and translated.count("### ") >= 2


@given(st.text("аб ab\"'#\n{}f\\", max_size=40), st.sampled_from([code, markdown]))
def test_any_cell_comes_back_unchanged(text, cell):
    assert replace_passages(cell(text), str) == text


@pytest.mark.parametrize(
    "translation", ["Total", "Total {xs.mean()}", "{xs.sum()}\n### END SOLUTION", "{xs.sum()} \\"]
)
def test_a_translation_that_would_change_code_or_markers_is_not_used(translation):
    assert is_usable(code(""), "Усього {xs.sum()}", "{xs.sum()} in all")
    assert not is_usable(code(""), "Усього {xs.sum()}", translation)


def test_terms_are_whole_words():
    translate = term_translator({"добре": "good", "дуже добре": "very good", "ГБ": "GB"})
    assert (
        translate("дуже добре,добре,64ГБ,недобре,добре_ж") == "very good,good,64GB,недобре,добре_ж"
    )
