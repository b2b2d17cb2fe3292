"""Who is noted for copying in a synthetic class, and who is not."""

import copy
import json
import random
import re
import uuid

import pytest
from harness import ASSIGNMENT, PRACTICE, cell_named, code, markdown, right_answers
from marking_class import LEAD, answering, assignment_of, beside, enter

from benchmarks.classroom import class_answers
from benchmarks.marking import written_answer
from pcacourse.course.master import load_masters
from pcacourse.course.notebooks import is_answer
from pcacourse.marking.copying import copying_notes
from pcacourse.marking.traces import is_random
from pcacourse.tasks.bank import filled_in

RETIRED = (
    "Этот абзац был в прошлом выпуске задания и исчез из нынешнего: он длинный, одинаковый у всех, "
    "кто скачал задание раньше, и стоит вплотную к ячейке с ответом на первый вопрос."
)


def evidence(course, name=ASSIGNMENT):
    notes = copying_notes(assignment_of(course, name))
    return {student: " ".join(note.text.en for note in own) for student, own in notes.items()}


def drawn_id(rng):
    return str(uuid.UUID(int=rng.getrandbits(128), version=4))


def worked_apart(course, size):
    """Code from the bank, so that many solutions coincide, in the forms that editors save."""
    rng, released = random.Random(1), course.released(ASSIGNMENT)
    statement = next(c["source"] for c in released["cells"] if c["id"] == "question1-statement")
    for number, answers in enumerate(class_answers(ASSIGNMENT, size, seed=1)):
        quoted = f"> {statement}\n\n" if number % 7 == 0 else ""
        answers["question1"] = f"{LEAD}{quoted}{written_answer(rng)}"
        answers["question2"] = "Нужно стандартизовать признаки." if number % 2 else ""
        notebook = filled_in(released, answers)
        beside(notebook, "task1", code("import numpy as np") | {"id": drawn_id(rng)})
        if number % 3 == 0:  # an earlier kit
            beside(notebook, "question1", markdown(RETIRED) | {"id": "question1-hint"})
            notebook["cells"] = [c for c in notebook["cells"] if c["id"] != "question2-statement"]
        for position, cell in enumerate(notebook["cells"] if number % 5 < 3 else []):
            cell["id"] = (f"cell-{position}", f"{position:08x}", str(position))[number % 5]
            cell["metadata"] = {}
        yield f"sample-{number:03}", notebook


def disguised(notebook):
    notebook = copy.deepcopy(notebook)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (is_answer(cell) or not cell["metadata"]):
            cell["source"] = "# моё решение\n" + re.sub(r"\b(pca|np)\b", r"my_\1", cell["source"])
    return notebook


@pytest.mark.slow
def test_nobody_of_200_who_worked_apart_is_noted_and_every_copy_is(course):
    everyone = dict(worked_apart(course, 200))
    untouched = course.released(ASSIGNMENT)
    for student, notebook in (everyone | {"blank-1": untouched, "blank-2": untouched}).items():
        course.submit(student, ASSIGNMENT, notebook)
    assert evidence(course) == {}

    own_words = disguised(everyone["sample-004"])
    cell_named(own_words, "question1")["source"] = "Плохо."
    new_ids = disguised(everyone["sample-008"])
    new_ids["cells"] = [cell | {"id": None} for cell in new_ids["cells"]]
    cell_named(new_ids, "question1")["source"] += " Так я думаю, и вот ещё одно соображение."
    moved = cell_named(everyone["sample-013"], "question1")["source"].removeprefix(LEAD).upper()
    unmarked = json.loads(
        re.sub("### (BEGIN|END) SOLUTION", "", json.dumps(course.source(ASSIGNMENT)))
    )
    planted = {
        "bytes": (everyone["sample-001"], "byte for byte that of sample-001"),
        "stripped": (disguised(everyone["sample-015"]), "question1 is that of sample-015"),
        "ids": (own_words, "the same random ids as those of sample-004"),
        "text": (new_ids, "question1 is that of sample-008"),
        "beside": (beside(answering(course, ""), "question1", markdown(moved)), "of sample-013"),
        "source": (course.source(ASSIGNMENT), "'### BEGIN SOLUTION'"),
        "unmarked": (disguised(unmarked), "words of the model answer"),
    }
    for student, (notebook, _) in planted.items():
        course.submit(f"copy-{student}", ASSIGNMENT, notebook)
    found = evidence(course)
    for student, (_, says) in planted.items():
        assert says in found[f"copy-{student}"]
    originals = {f"sample-{number:03}" for number in (1, 4, 8, 13, 15)}
    assert found.keys() == originals | {f"copy-{student}" for student in planted}
    assert "copy-ids" in found["sample-004"]


@pytest.mark.slow
def test_the_model_answer_of_any_edition_is_evidence_and_its_kit_is_not(course):
    assignment, expected = assignment_of(course, PRACTICE), set()
    assert len(assignment.languages) > 1
    for language in assignment.languages:
        [master] = load_masters(assignment.in_language(language))
        model = cell_named(master.solved, "deviation_explanation")["source"]
        pasted = {"deviation_explanation": re.sub("###.*", "", model)}
        course.submit(f"copy-{language}", PRACTICE, filled_in(course.released(PRACTICE), pasted))
        expected.add(f"copy-{language}")
        for choice in (0, 1):
            answers = right_answers("practice", choice)
            answers = {name: text for name, text in answers.items() if "explanation" not in name}
            course.submit(f"own-{language}-{choice}", PRACTICE, filled_in(master.released, answers))
    assert evidence(course, PRACTICE).keys() == expected


def test_a_cell_that_a_kit_gave_to_many_is_no_evidence(course):
    rng = random.Random(2)
    extra = code("") | {"id": drawn_id(rng)}
    for number in range(6):
        notebook = beside(answering(course, written_answer(rng)), "title", extra)
        course.submit(f"sample-{number}", ASSIGNMENT, notebook)
    course.submit("sample-damaged", ASSIGNMENT, b"{")
    assert evidence(course) == {}


def test_only_ids_that_were_drawn_at_random_count():
    drawn = ["5f3c9a1e", "Xq3_hT9vLm2K", "c1f0e7a2-58b3-4d96-a0c4-7be219f35d68"]
    made = ["0", "cell-12", "0000002a", "a1b2c3d4", "ppca-meaning", "QuestionOne1", None]
    assert list(filter(is_random, drawn + made)) == drawn


@pytest.mark.slow
def test_staff_see_the_note_and_students_do_not(course):
    notebook = answering(course, written_answer(random.Random(3)))
    enter(
        course, {"sample-a": notebook, "sample-b": notebook, "sample-c": answering(course, "Нет.")}
    )
    rows = course.status(ASSIGNMENT)
    assert "byte for byte that of sample-b" in rows["sample-a"]["copying"][0]
    assert not rows["sample-c"]["copying"]
    assert rows["sample-a"]["score"] == rows["sample-c"]["score"]
    assert "that of sample-a" in course.run("pca-course", "status", ASSIGNMENT).stdout
    course.run("pca-course", "report", ASSIGNMENT, "-o", "report.html")
    assert "byte for byte" in (course.root / "report.html").read_text(encoding="utf-8")
    course.run("nbgrader", "generate_feedback", ASSIGNMENT)
    course.run("nbgrader", "export", "--to", "grades.csv")
    feedback = course.root / "feedback" / "sample-a" / ASSIGNMENT / "assignment.html"
    assert b"sample-b" not in feedback.read_bytes()
    assert b"byte for byte" not in (course.root / "grades.csv").read_bytes()
