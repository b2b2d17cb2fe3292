"""A gradebook saved by version 1.0.0 opens whole. Never regenerate its dump: add a new one."""

import sqlite3
from contextlib import closing

from harness import ASSIGNMENT, REPOSITORY


def test_a_gradebook_of_format_1(course):
    dump = (REPOSITORY / "tests" / "data" / "gradebook-1.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(course.root / "gradebook.db")) as database:
        database.executescript(dump)
    row = course.status(ASSIGNMENT)["sample-mistakes"]
    assert row["score"] == 13.5
    assert row["marks"]["task1_method"]["mistake"] == "five_folds"
    assert [row["marks"][cell]["score"] for cell in ("question1", "question2")] == [1.5, None]
    assert "restored" in {note["kind"] for note in row["notes"]}
