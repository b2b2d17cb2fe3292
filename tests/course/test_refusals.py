"""Each guard of the release and of the grading, tripped through the real command."""

import shutil

import pytest
from harness import ASSIGNMENT, CourseFolder, cell_named, lost
from plain import PLAIN, SECRET, add_plain, solved

slow = pytest.mark.slow
GENERATE = ("nbgrader", "generate_assignment", PLAIN, "--force")
AUTOGRADE = ("nbgrader", "autograde", PLAIN)


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    course = CourseFolder.create(tmp_path_factory.mktemp("refusals"))
    course.submit("sample", PLAIN, solved(add_plain(course)))
    return course


@pytest.fixture
def course(prepared, tmp_path):
    return CourseFolder(shutil.copytree(prepared.root, tmp_path / "course"))


def edit(course, name, text, assignment=PLAIN):
    source = course.source(assignment)
    cell_named(source, name)["source"] = text
    course.save_source(assignment, source)


def test_markers_of_ones_own_are_refused_and_nothing_is_released(course):
    edit(course, "test_total", f"### SECRET\nassert total([]) == 0, '{SECRET}'\n### OPEN")
    course.append("nbgrader_config.py", "c.ClearHiddenTests.begin_test_delimeter = 'SECRET'")
    assert "c.ClearHiddenTests.begin_test_delimeter" in course.refused(*GENERATE)
    assert SECRET not in str(course.released(PLAIN))


@slow
@pytest.mark.parametrize(
    ("command", "setting"),
    [
        (GENERATE, "IncludeHeaderFooter.header = 'source/header.ipynb'"),
        (GENERATE, "GenerateAssignment.ClearSolutions.begin_solution_delimeter = 'START'"),
        (GENERATE, "GenerateAssignment.post_convert_hook = print"),
        (("pca-course", "kit", PLAIN, "-o", "kit.zip"), "ClearMarkScheme.enabled = False"),
        (AUTOGRADE, "LateSubmissionPlugin.penalty_method = 'zero'"),
        (AUTOGRADE, "Autograde.sanitize_preprocessors = []"),
    ],
)
def test_a_setting_that_we_replace_is_refused_by_name(course, command, setting):
    course.append("nbgrader_config.py", f"c.{setting}")
    name = ".".join(setting.split()[0].split(".")[-2:])
    assert f"does not support c.{name}." in course.refused(*command)


@slow
def test_stubs_and_locking_follow_the_config(course):
    course.append("nbgrader_config.py", "c.ClearSolutions.text_stub = 'WRITE HERE'")
    course.append("nbgrader_config.py", "c.ClearSolutions.code_stub = {'python': '...  # yours'}")
    course.run(*GENERATE)
    released = course.released(PLAIN)
    assert cell_named(released, "why")["source"] == "WRITE HERE"
    assert cell_named(released, "centre")["source"] == "...  # yours"


@slow
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("setup", "### BEGIN SOLUTION\n1\n### END SOLUTION", "not marked as an answer"),
        ("setup", "### BEGIN HIDDEN TESTS\n1\n### END HIDDEN TESTS", "not marked as a test"),
        ("test_total", "### AUTOTEST total([1])", "AUTOTEST"),
        ("total", "### BEGIN SOLUTION\n1", "no matching END"),
        ("setup", "from pcalab import check", "pca-course upgrade"),
    ],
)
def test_a_cell_that_would_leak_or_break_stops_the_release(course, name, text, words):
    edit(course, name, text)
    assert words in course.refused(*GENERATE)


@slow
@pytest.mark.parametrize(
    ("text", "words"),
    [('check("task9_method")', "task9_method"), ("import pcacourse", "outside a hidden test")],
)
def test_a_lessons_test_names_only_its_own_tasks(course, text, words):
    edit(course, "task2_method", text, ASSIGNMENT)
    refusal = course.refused("nbgrader", "generate_assignment", ASSIGNMENT, "--force")
    assert words in refusal and "task2_method" in refusal


@slow
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("test_double", "try:\n    assert double(4) == 8\nexcept Exception:\n    pass", None),
        ("test_double", "print('looks fine')", None),
        ("double", "def double(x):\n    return 2 * x\n### BEGIN SOLUTION\n### END SOLUTION", None),
        ("test_double", "assert double(4) ==", "Test cell test_double is not valid Python"),
    ],
)
def test_a_test_that_cannot_tell_grades_nobody(course, name, text, words):
    edit(course, name, text)
    assert (words or "untouched release passes the test test_double") in course.refused(*AUTOGRADE)
    assert not (course.root / "autograded").exists()


@slow
def test_a_lesson_cell_that_raises_for_everyone_is_named(course):
    edit(course, "setup", cell_named(course.source(PLAIN), "setup")["source"] + "\ndropped()")
    assert "The cell id1 raises NameError" in course.run(*AUTOGRADE).stderr


@slow
def test_old_metadata_names_nbgrader_update(course):
    source = course.source(PLAIN)
    cell_named(source, "total")["metadata"]["nbgrader"]["schema_version"] = 1
    course.save_source(PLAIN, source)
    assert "nbgrader update" in course.refused(*GENERATE)


@slow
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('["numbers.txt"]', '["lost.txt"]', "neither in data/"),
        ('["numbers.txt"]', '["numbers.txt", "./warmup.ipynb"]', "with its solutions"),
        ('["numbers.txt"]', '["../course.toml"]', "neither in data/"),
        ('["numbers.txt"]', '["numbers.txt"]\nnotebooks = ["lost.ipynb"]', "lacks it"),
        (f"assignments.{PLAIN}]", "assignments.warmpu]", "warmpu"),
    ],
)
def test_settings_that_name_nothing_are_refused(course, old, new, words):
    settings = course.root / "course.toml"
    settings.write_text(settings.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert words in course.refused(*GENERATE)


@slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("lost",), "No assignment is called"),
        ((PLAIN, "--notebook=other"), "graded whole"),
        ((PLAIN, "--Autograde.create_student=False"), "not in the gradebook: sample"),
        ((PLAIN, "--student=nobody"), "Nothing was handed in"),
    ],
)
def test_a_command_that_cannot_be_obeyed_is_refused(course, arguments, words):
    assert words in course.refused("nbgrader", "autograde", *arguments)


@slow
def test_a_changed_source_needs_force(course):
    edit(course, "test_double", "double(5) == 10")
    assert "--force" in course.refused(*GENERATE[:-1])


@slow
def test_data_may_be_a_folder_and_a_name_may_hold_brackets(course):
    name, source = "week [1]", course.root / "source"
    folder = (source / PLAIN).rename(source / name)
    for file in ("tables/deep/numbers.txt", "tables/.ipynb_checkpoints/old.txt"):
        (folder / file).parent.mkdir(parents=True)
        (folder / file).write_text("1\n2\n6\n")
    edit(
        course, "setup", "import numpy as np\nnumbers = np.loadtxt('tables/deep/numbers.txt')", name
    )
    (course.root / "course.toml").write_text(
        f"format = 1\nseed = 1\n[assignments.'{name}']\ndata = ['tables']"
    )
    course.run("nbgrader", "generate_assignment", name)
    assert [path.name for path in (course.root / "release" / name).rglob("*.txt")] == [
        "numbers.txt"
    ]
    course.submit("sample", name, solved(course.released(name)))
    course.run("nbgrader", "autograde", name)
    row = course.status(name)["sample"]
    assert (row["score"], lost(row)) == (5, set())
