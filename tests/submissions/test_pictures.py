"""A picture that a cell links to goes with the graded notebook."""

import base64

import pytest

from pcacourse.grading.sanitizing import safe_attachments
from pcacourse.submissions.pictures import attach_pictures
from pcacourse.submissions.rebuilding import Placed, Rebuilt


@pytest.fixture
def attached(tmp_path):
    def file(name):
        path = tmp_path / name.replace("/", "-")
        path.write_text(name)
        return path

    names = ("plot.png", "Графік 1.JPG", "plot (1).png", "a/same.png", "b/same.png", "notes.txt")
    names += ("мій 4 PM.png", "a (1) b.svg", "c.webp")
    own, declared = {name: file(name) for name in names}, {"img/axes.png": file("declared.png")}

    def attach(source, by_student=True):
        rebuilt = Rebuilt(None, [Placed(0, "markdown", source, by_student)], [])
        [cell] = attach_pictures(rebuilt, own, declared).cells
        assert safe_attachments(cell.attachments) == (cell.attachments or {})
        pictures = (cell.attachments or {}).items()
        assert all(f"(attachment:{name})" in cell.source for name, _ in pictures)
        return [base64.b64decode(*bundle.values()).decode() for _, bundle in pictures]

    return attach


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("![](plot.png)", "plot.png"),
        ('![my plot](./images/plot.png "title")', "plot.png"),
        ("![](Графік%201.jpg)", "Графік 1.JPG"),
        ("![](<plot (1).png>)", "plot (1).png"),
        (r"![](C:\Users\me\plot.png)", "plot.png"),
        ('<img width="300" src="b/same.png"/>', "b/same.png"),
        ("![](img/axes.png)", "declared.png"),
        ("![](міи\u0306%204\u202fPM.png)", "мій 4 PM.png"),
        ("![](a (1) b.svg 'title')", "a (1) b.svg"),
        ("![](c.webp?raw=1)", "c.webp"),
        ("![](attachment:plot.png)", "plot.png"),
        ("![mine][1]\n\n[1]: plot.png\n", "plot.png"),
        ('<IMG SRC="plot.png">', "plot.png"),
    ],
)
def test_a_link_finds_its_picture(attached, link, name):
    assert attached(f"See {link} here.") == [name]


@pytest.mark.parametrize(
    "link", ["![](notes.txt)", "![](lost.png)", "![](https://example.org/plot.png)"]
)
def test_nothing_else_is_attached(attached, link):
    assert attached(link) == []


def test_a_students_file_never_replaces_the_instructors_picture(attached):
    assert attached("![](plot.png) ![](img/axes.png)", by_student=False) == ["declared.png"]
