"""Sliders and concept questions, without a browser."""

import base64
import io
from types import SimpleNamespace

import ipywidgets
import nh3
import pytest
from PIL import Image

from pcalab import checks, questions, sliders, text
from pcalab.questions import Option, Question
from pcalab.text import Text


def same(words):
    return Text(words, words, words)


QUESTION = Question(
    "order",
    same("Is `k < p` & <b>?"),
    [Option(same("Never"), same("Count again")), Option(same("Often"), same("Just so"), True)],
)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(text, "_language", "en")


@pytest.fixture
def slide(monkeypatch):
    """Show a slider over shades of grey. Returns its outputs and the values that were drawn."""

    def slide():
        shown, drawn = [], []

        def draw(value):
            drawn.append(value)
            return Image.new("L", (4, 4), value)

        monkeypatch.setattr(sliders, "display", lambda bundle, raw: shown.append(bundle))
        sliders.slider(draw, [10, 20, 30], start=20, label=same("grey"))
        return shown, drawn

    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
    return slide


def shade(png):
    return Image.open(io.BytesIO(png)).getpixel((0, 0))


def test_a_slider_draws_each_value_once_and_leaves_a_still(slide):
    (live, still), drawn = slide()
    reference = f"IPY_MODEL_{live[sliders.WIDGET_VIEW]['model_id']}"
    handle, picture, _ = ipywidgets.widget_serialization["from_json"](reference, None).children
    assert shade(picture.value) == shade(base64.b64decode(still["image/png"])) == 20
    for value in (30, 20, 30):
        handle.value = str(value)
        assert shade(picture.value) == value
    assert drawn == [20, 30]


def test_at_grading_a_slider_is_only_its_still(slide, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    [still], drawn = slide()
    assert set(still) == {"image/png", "text/plain"} and drawn == [20]


def test_a_sanitised_question_still_hides_each_reason_under_its_option():
    question, wrong, right = nh3.clean(questions.as_html(QUESTION)).split("<details>")
    assert "Is <code>k &lt; p</code> &amp; &lt;b&gt;?" in question
    assert wrong.startswith("<summary>Never</summary>") and "✗ Not right.</b> Count again" in wrong
    assert right.startswith("<summary>Often</summary>") and "✓ Right.</b> Just so" in right


def test_an_unknown_question_names_those_there_are(monkeypatch, capsys):
    lesson = SimpleNamespace(questions={"order": QUESTION})
    monkeypatch.setattr(checks, "current_lesson", lambda: lesson)
    questions.ask("oder")
    assert capsys.readouterr().out == "There is no such question. There are: order.\n"
