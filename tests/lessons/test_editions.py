"""Both lessons in all three languages: whole, equal in their numbers, and graded as one."""

import json
import re
import zipfile

import nbformat
import pytest
from harness import ASSIGNMENT, PRACTICE, REPOSITORY, CourseFolder, cell_named, code, kinds, lost

from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import grade_id, is_answer, is_test
from pcacourse.course.passages import passages
from pcacourse.release.outputs import execute
from pcacourse.tasks.bank import filled_in
from pcalab.text import LANGUAGES

slow = pytest.mark.slow
BOTH = pytest.mark.parametrize("name", [ASSIGNMENT, PRACTICE])
EACH = pytest.mark.parametrize("language", LANGUAGES)
FULL = {ASSIGNMENT: 16, PRACTICE: 27}

ENGLISH = r"\b(?:the|The|your|YOUR|which|points?|Exercise|Task)\b(?= [a-zA-Z\d])"
FOREIGN = {"en": "[а-яёіїєґ]", "uk": f"[ыэъёЫЭЪЁ]|{ENGLISH}", "ru": f"[іїєґІЇЄҐ]|{ENGLISH}"}

# Keeps every word that goes into a picture.
WATCH_LABELS = """
import matplotlib.text, PIL.ImageDraw

def _watch(owner, method, position):
    original = getattr(owner, method)
    def watched(*arguments, **options):
        with open("labels.txt", "a", encoding="utf-8") as labels:
            print(*arguments[position : position + 1], file=labels)
        return original(*arguments, **options)
    setattr(owner, method, watched)

_watch(matplotlib.text.Text, "set_text", 1)
_watch(PIL.ImageDraw.ImageDraw, "text", 2)
"""


def foreign(language, text):
    return re.findall(f".{{0,25}}(?:{FOREIGN[language]}).{{0,25}}", text)


def master_of(course, name, language):
    return load_masters(course.assignment(name).in_language(language))[0]


def solved(master):
    """The model answers, typed into the release."""
    answers = (cell for cell in master.solved["cells"] if is_answer(cell))
    typed = {
        grade_id(c): re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", c["source"]) for c in answers
    }
    return json.loads(json.dumps(filled_in(master.released, typed)))


def shown(cell):
    outputs = cell.get("outputs", [])
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


@pytest.fixture(scope="module")
def run_kit(tmp_path_factory):
    """Run All on an edition's kit, untouched and then solved. Each edition runs once."""
    course, runs = CourseFolder.create(tmp_path_factory.mktemp("editions")), {}

    def run(name, language):
        if (name, language) not in runs:
            folder = tmp_path_factory.mktemp("kit")
            course.run("pca-course", "kit", name, "--language", language, "-o", "kit.zip")
            with zipfile.ZipFile(course.root / "kit.zip") as kit:
                kit.extractall(folder)
            blank = nbformat.read(folder / course.notebook_name(name), 4)
            done = nbformat.from_dict(solved(master_of(course, name, language)))
            done.cells.insert(0, nbformat.v4.new_code_cell(WATCH_LABELS))
            for notebook in (blank, done):
                execute(notebook, folder, name)  # which refuses if any cell raises
            runs[name, language] = folder, blank.cells, done.cells[1:]
        return runs[name, language]

    return run


@BOTH
@EACH
def test_an_edition_is_whole_and_current(name, language):
    master = master_of(CourseFolder(REPOSITORY), name, language)
    assert not master.faults
    text = "\n".join(passage for cell in master.solved["cells"] for passage in passages(cell))
    assert not foreign(language, text)


@slow
@BOTH
@EACH
def test_a_kit_runs_blank_and_solved_with_the_authored_numbers(run_kit, name, language):
    _, blank, done = run_kit(name, language)
    assert {shown(cell)[0] for cell in blank if is_test(cell)} == {"○"}
    assert {shown(cell)[0] for cell in done if is_test(cell)} == {"✓"}

    def numbers(cell):
        """Those that code prints. Cards and questions are prose, and may spell a number out."""
        outputs = (o for o in cell.get("outputs", []) if o["output_type"] != "display_data")
        # A table's plain text wraps where its headings make it wide.
        texts = (o.get("data", {}).get("text/html") or shown({"outputs": [o]}) for o in outputs)
        return re.findall(r"\d+(?:\.\d+)?", "\n".join(texts).replace(",", "."))

    authored = run_kit(name, "ru" if name == ASSIGNMENT else "uk")[2]
    assert sum(len(numbers(cell)) for cell in authored) > 50
    for cell, original in zip(done, authored, strict=True):
        assert numbers(cell) == numbers(original), cell["id"]


@slow
@BOTH
@EACH
def test_a_kit_shows_no_other_language(run_kit, name, language):
    folder, *notebooks = run_kit(name, language)
    files = [folder / "README.md", folder / "labels.txt", *folder.glob("*.csv")]
    texts = [path.read_text(encoding="utf-8") for path in files]
    assert len(texts[1].split()) > 200
    for cell in (cell for cells in notebooks for cell in cells):
        pages = (output.get("data", {}).get("text/html", "") for output in cell.get("outputs", []))
        texts += [shown(cell), *pages]
    assert not foreign(language, "\n".join(texts))


@slow
@BOTH
def test_a_mixed_class_is_one_assignment_and_each_gets_feedback_in_their_language(course, name):
    first, test = (
        ("task2", "task2_method") if name == ASSIGNMENT else ("cleaning", "cleaning_check")
    )
    for language in LANGUAGES:
        master = master_of(course, name, language)
        work = {kind: solved(master) for kind in ("whole", "stripped", "answers", "wrong")}
        for cell in work["stripped"]["cells"]:
            del cell["id"], cell["metadata"]
        work["stripped"]["metadata"] = {}
        work["answers"]["cells"] = list(filter(is_answer, work["answers"]["cells"]))
        cell_named(work["wrong"], first)["source"] += "\ngap_dimension = clean_board = lambda x: x"
        work["wrong"]["cells"].remove(cell_named(work["wrong"], test))
        work["wrong"]["cells"].append(code("1 / 0"))
        for kind, notebook in work.items():
            course.submit(f"{language}-{kind}", name, notebook, "work.ipynb")
        course.submit(
            f"{language}-whole", name, course.released(name)
        )  # an untouched one beside it
    course.run("nbgrader", "autograde", name)
    course.run("nbgrader", "generate_feedback", name)
    rows = course.status(name)
    assert len(rows) == 12
    for student, row in rows.items():
        language, kind = student.split("-")
        assert (row["score"], lost(row)) == (
            (FULL[name] - 2, {test}) if kind == "wrong" else (FULL[name], set())
        ), student
        [page] = (course.root / "feedback" / student / name).glob("*.html")
        html = page.read_text(encoding="utf-8")
        assert f'lang="{language}"' in html
        assert not foreign(language, re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", "", html)), (
            student
        )


@slow
def test_a_stale_edition_is_not_released_but_holds_up_nobody(course):
    work = solved(master_of(course, PRACTICE, "en"))
    source = course.source(PRACTICE)
    cell = cell_named(source, "cleaning")
    cell["source"] = cell["source"].replace('."""', ', без винятків."""', 1)
    course.save_source(PRACTICE, source)
    kit = ("pca-course", "kit", PRACTICE, "--language", "en", "-o", "kit.zip")
    refusal = course.refused(*kit)
    assert cell["id"] in refusal and "practice.uk-en.po" in refusal
    course.run("nbgrader", "generate_assignment", PRACTICE, "--force")
    course.submit("sample", PRACTICE, work)
    course.run("nbgrader", "autograde", PRACTICE)
    row = course.status(PRACTICE)["sample"]
    assert row["score"] == 27 and not kinds(row) - {"copying"}

    assert ": 1 of " in course.run("pca-course", "translate", PRACTICE, "en").stdout
    assert cell["id"] in course.refused(*kit), "a fuzzy entry is not a translation"
    catalogue = course.root / "source" / PRACTICE / "practice.uk-en.po"
    catalogue.write_bytes(catalogue.read_bytes().replace(b"#, fuzzy\n", b""))
    settings = course.root / "course.toml"
    settings.write_bytes(settings.read_bytes().replace(b'language = "uk"', b'language = "en"'))
    course.run("nbgrader", "generate_assignment", PRACTICE, "--force")
    assert not foreign("en", json.dumps(course.released(PRACTICE), ensure_ascii=False))
    authored = nbformat.from_dict(course.source(PRACTICE))
    del authored.cells[authored.cells.index(cell_named(authored, "cleaning_check")) + 1 :]
    execute(authored, course.root / "source" / PRACTICE, PRACTICE)
    assert shown(authored.cells[-1]).startswith("✓ Вправа"), "the author's own notebook still runs"


@BOTH
def test_the_preview_is_the_english_release_with_its_figures(name):
    course = CourseFolder(REPOSITORY)
    preview = nbformat.read(REPOSITORY / "docs" / "lessons" / course.notebook_name(name), 4).cells
    released = master_of(course, name, "en").released["cells"]
    assert [c["source"] for c in preview] == [c["source"] for c in released], "run `make release`"
    outputs = (output for cell in preview for output in cell.get("outputs", []))
    assert sum("image/png" in output.get("data", {}) for output in outputs) > 8
