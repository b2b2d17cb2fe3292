"""Each kind of damage, as far as reading and rebuilding go. No code is run."""

import json

import pytest
from damage import AFTER_THE_RUN, CASES, RIGHT, hand_in
from harness import ASSIGNMENT, CourseFolder, markdown
from plain import PLAIN, solved, source

from pcacourse.release.build import write_release
from pcacourse.submissions.notes import Held
from pcacourse.submissions.parsing import read_hand_in
from pcacourse.submissions.rebuilding import rebuild
from pcacourse.submissions.selecting import select
from pcacourse.submissions.templates import Templates


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("damage"))
    assignment = course.assignment(ASSIGNMENT)
    templates = Templates(assignment)

    def read(case):
        hand_in(course, case)
        files = read_hand_in(assignment.submitted(case.student))
        [match], remarks = select(files, templates)
        return rebuild(match), remarks, files.timestamp

    return read


@pytest.mark.parametrize("case", [c for c in CASES if c.held], ids=lambda case: case.student)
def test_is_held_with_its_reason(rebuilt, case):
    with pytest.raises(Held) as held:
        rebuilt(case)
    assert case.held in held.value.reason.text.en


@pytest.mark.parametrize("case", [c for c in CASES if not c.held], ids=lambda case: case.student)
def test_is_rebuilt_on_the_instructors_cells_with_its_note(rebuilt, case):
    notebook, remarks, _ = rebuilt(case)
    indices = [cell.index for cell in notebook.cells if cell.index is not None]
    assert indices == list(range(len(notebook.template.cells)))
    kinds = {note.kind for note in (*remarks, *notebook.notes)}
    assert case.note in kinds if case.note not in {None, *AFTER_THE_RUN} else not kinds
    if not case.loses:
        assert any(RIGHT["task4"] in cell.source for cell in notebook.cells if cell.runs)


@pytest.mark.parametrize("inserted", [1, 2, 3])
def test_cells_may_be_inserted_into_a_released_source_that_has_no_cell_ids(course, inserted):
    lesson = source()
    for cell in lesson["cells"]:
        del cell["id"]
    path = course.root / "source" / PLAIN / "warmup.ipynb"
    path.parent.mkdir()
    path.write_text(json.dumps(lesson))
    write_release(assignment := course.assignment(PLAIN), record=False)
    work = solved(course.released(PLAIN))
    lesson["cells"][:0] = [markdown(f"Notice {number}") for number in range(inserted)]
    course.save_source(PLAIN, lesson)
    [match], _ = select(read_hand_in(course.submit("sample", PLAIN, work)), Templates(assignment))
    notebook = rebuild(match)
    assert [c.source for c in notebook.cells[inserted:]] == [c["source"] for c in work["cells"]]
    assert not notebook.notes


def test_written_answers_stay_with_questions_that_were_moved_and_reworded_since(course):
    work = course.released(ASSIGNMENT)
    names = [cell["id"] for cell in work["cells"]]
    first, second = (work["cells"][names.index(f"question{n}")] for n in (1, 2))
    first["source"], second["source"] = "First.", "Second."
    above = work["cells"][names.index("question2") - 1]
    above["source"] = above["source"].partition("\n")[0] + "\n\nEarlier wording."
    at = names.index("question1") - 1
    moved, work["cells"][at : at + 2] = work["cells"][at : at + 2], [markdown("Earlier prose.")]
    position = work["cells"].index(above)
    work["cells"][position:position] = moved
    for cell in work["cells"]:
        cell.update(id=None, metadata={})
    folder = course.submit("sample", ASSIGNMENT, work)
    [match], _ = select(read_hand_in(folder), Templates(course.assignment(ASSIGNMENT)))
    placed = {names[c.index]: c.source for c in rebuild(match).cells if c.index is not None}
    assert (placed["question1"], placed["question2"]) == ("First.", "Second.")
