"""`pca-course translate`: bring a catalogue in step with its source notebook, as msgmerge does."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po

from pcacourse.course.catalogues import TERM, TITLE, Catalogue, parse_catalogue
from pcacourse.course.editions import TABLES, is_usable, needs_entry
from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.master import read_source
from pcacourse.course.passages import passages
from pcacourse.course.paths import Assignment
from pcacourse.tasks.loading import load_tasks
from pcacourse.tasks.model import Exercise
from pcalab.text import Language

HEADER = """\
# A translation of {notebook}. An entry's context is the id of its cell.
# In the strings of code cells, copy whatever stands in {{braces}} as it is.
# An entry that is empty or marked fuzzy stops the release of this edition."""

_TERM = re.compile(r"[\u0400-\u04ff]+(?:[ _’-][\u0400-\u04ff]+)*")


@dataclass(frozen=True)
class Progress:
    path: Path
    entries: int
    to_do: int


def update_catalogues(assignment: Assignment, language: Language) -> list[Progress]:
    authored = assignment.authored_language
    if language == authored:
        raise CourseError(f"{assignment.name} is authored in {language}. Edit its notebook.")
    terms = list(dict.fromkeys(_terms(assignment)))
    return [
        _update(Catalogue.beside(path, authored, language), path, assignment.settings.title, terms)
        for path in assignment.notebooks()
    ]


def _update(catalogue: Catalogue, notebook: Path, title: str, terms: list[str]) -> Progress:
    path = catalogue.path
    old = parse_catalogue(path, path.read_bytes()) if path.exists() else Catalog()
    # Translations of text that has gone stay in the file, in case the text comes back.
    earlier = [m for m in (*old, *old.obsolete.values()) if m.id and m.string]
    terms = list(dict.fromkeys([*terms, *catalogue.terms()]))
    wanted = [(TITLE, title)] * bool(title) + [(TERM, term) for term in terms]
    cells = {cell["id"]: cell for cell in read_source(notebook)["cells"]}
    for name, cell in cells.items():
        own = (p for p in passages(cell) if needs_entry(cell, p, terms, catalogue.authored))
        wanted += [(name, passage) for passage in own]
    new = Catalog(
        catalogue.language,
        header_comment=HEADER.format(notebook=notebook.name),
        project=notebook.stem,
        creation_date=old.creation_date,
        last_translator=old.last_translator,
        fuzzy=False,
    )
    for context, original in wanted:
        entry = _carried_over(context, original, earlier)
        if context in cells and not is_usable(cells[context], original, str(entry.string)):
            entry.flags |= {"fuzzy"} if entry.string else set()
        new[original] = entry
    kept = {str(text) for entry in new for text in (entry.id, *entry.previous_id)}
    new.obsolete.update({str(m.id): m for m in earlier if m.id not in kept})
    content = io.BytesIO()
    write_po(content, new, width=0, no_location=True, include_previous=True)
    write_atomically(path, content.getvalue().rstrip() + b"\n")
    return Progress(path, len(wanted), sum(m.fuzzy or not m.string for m in new if m.id))


def _carried_over(context: str, original: str, earlier: list[Message]) -> Message:
    """With its translation, or with that of the most similar text in its cell, marked fuzzy."""
    entry = Message(original, "", context=context)
    entry.flags.clear()  # Babel takes any percent sign for a format
    same = sorted((m for m in earlier if m.id == original), key=lambda m: m.context != context)
    nearby = {str(m.id): m for m in earlier if m.context == context != TERM}
    if found := same or [nearby[text] for text in get_close_matches(original, nearby, n=1)]:
        entry.string, entry.user_comments = found[0].string, found[0].user_comments
        if found[0].fuzzy or not same:
            entry.flags.add("fuzzy")
            entry.previous_id = found[0].previous_id if same else [str(found[0].id)]
    return entry


def _terms(assignment: Assignment) -> Iterator[str]:
    """The Cyrillic names and values in the data tables, and in the tasks' open inputs."""
    for path in assignment.data_files().values():
        if path.suffix in TABLES:
            yield from _TERM.findall(path.read_text("utf-8-sig", errors="replace"))
    for task in load_tasks(assignment.tasks).values():
        if isinstance(task, Exercise):
            yield from _TERM.findall(str(task.rubric().inputs))
