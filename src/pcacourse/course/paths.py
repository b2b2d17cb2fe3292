"""Where a course keeps things: nbgrader's folders joined with `course.toml`."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from pcacourse.course.catalogues import TITLE, Catalogue, find_catalogues
from pcacourse.course.errors import CourseError
from pcacourse.course.settings import SETTINGS_FILE, AssignmentSettings, read_settings
from pcalab.text import Language

CELL_SECONDS = 60.0


class Course:
    def __init__(self, directory: CourseDirectory, config: Config | None = None) -> None:
        self.directory = directory
        self.config = config or Config()  # the running command's; `directory` may hold an older one
        self.root = Path(directory.root)
        self.settings = read_settings(self.root)
        self.data = self.root / "data"
        self.scratch = self.root / ".grading"  # git-ignored, and safe to delete between runs

    @classmethod
    def here(cls) -> Self:
        """The course in the current folder, configured as nbgrader's own commands see it."""
        from nbgrader.apps.baseapp import NbGrader

        read_settings(Path.cwd())  # our message for the wrong folder is the clearer one
        app = NbGrader(log_level="WARN")
        app.initialize([])
        return cls(app.coursedir, app.config)

    @property
    def cell_seconds(self) -> float:
        """The time that a cell gets at grading: our own setting, or else nbgrader's."""
        settings = [self.config.Autograde.get("cell_seconds")]
        settings += [
            self.config[name].get("timeout") for name in ("Execute", "ExecutePreprocessor")
        ]
        return next((float(s) for s in settings if s and float(s) > 0), CELL_SECONDS)

    def folder(self, step: str, student: str, assignment: str) -> Path:
        """A folder of one of nbgrader's steps, such as "submitted"."""
        name = getattr(self.directory, f"{step}_directory")
        return Path(self.directory.format_path(name, student, assignment))

    def assignment_names(self) -> list[str]:
        sources = self.folder("source", ".", "*").parent.glob("*/*.ipynb")
        return sorted({path.parent.name for path in sources if path.parent.name[0] != "."})

    def assignments(self, pattern: str) -> list["Assignment"]:
        """The assignments that a command names; nbgrader allows a glob here."""
        names = self.assignment_names()
        # A misspelt table would silently leave its assignment without a deadline.
        if unknown := sorted(self.settings.assignments.keys() - names):
            raise CourseError(
                f"{SETTINGS_FILE} describes {unknown[0]!r}, which has no notebook in source/. "
                "Correct the name or remove the table."
            )
        pattern = pattern.rstrip("/")
        wanted = [pattern] if pattern in names else [n for n in names if fnmatchcase(n, pattern)]
        if not wanted:
            raise CourseError(
                f"No assignment is called {pattern!r}. There are: {', '.join(names)}."
            )
        settings = self.settings.assignments
        return [Assignment(self, name, settings.get(name, AssignmentSettings())) for name in wanted]

    def assignment(self, name: str) -> "Assignment":
        return self.assignments(name if name in self.assignment_names() else glob.escape(name))[0]

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Keep other commands that change the course out. The lock dies with its process."""
        self.scratch.mkdir(exist_ok=True)
        lock = FileLock(self.scratch / "lock")
        try:
            lock.acquire(timeout=2)
        except Timeout:
            raise CourseError(
                "Another command is changing this course. Wait for it to end, then run this again."
            ) from None
        try:
            yield
        finally:
            lock.release()


@dataclass(frozen=True)
class Assignment:
    course: Course
    name: str
    settings: AssignmentSettings

    @property
    def title(self) -> str:
        title = self.settings.title
        titles = (catalogue.entries().get((TITLE, title)) for catalogue in self._catalogues())
        return next(filter(None, titles), title or self.name)

    @property
    def authored_language(self) -> Language:
        """That of the source notebooks. Without a translation, `language` says which it is."""
        return next((c.authored for c in find_catalogues(self.source)), self.settings.language)

    @property
    def languages(self) -> list[Language]:
        """Those of all its editions, beginning with the one that is released."""
        translated = (catalogue.language for catalogue in find_catalogues(self.source))
        return list(dict.fromkeys([self.settings.language, self.authored_language, *translated]))

    def in_language(self, language: Language | None) -> "Assignment":
        """Another edition; with None, this one."""
        if language is None:
            return self
        if language not in self.languages:
            raise CourseError(
                f"{self.name} has no {language} edition, only: {', '.join(self.languages)}. "
                f"To begin one, run `pca-course translate {self.name} {language}`."
            )
        return replace(self, settings=self.settings.model_copy(update={"language": language}))

    @property
    def terms(self) -> dict[str, str]:
        """What this edition calls the data's columns and values; empty for the authored one."""
        return {term: new for c in self._catalogues() for term, new in c.terms().items()}

    def _catalogues(self) -> list[Catalogue]:
        return [c for c in find_catalogues(self.source) if c.language == self.settings.language]

    @property
    def source(self) -> Path:
        return self.course.folder("source", ".", self.name)

    @property
    def release(self) -> Path:
        return self.course.folder("release", ".", self.name)

    @property
    def tasks(self) -> Path:
        return self.course.root / "tasks" / self.name

    @property
    def has_tasks(self) -> bool:
        """Whether this is a lesson with checks, and not an assignment of plain asserts alone."""
        return self.tasks.is_dir()

    def submitted(self, student: str) -> Path:
        return self.course.folder("submitted", student, self.name)

    def autograded(self, student: str) -> Path:
        return self.course.folder("autograded", student, self.name)

    def feedback(self, student: str) -> Path:
        return self.course.folder("feedback", student, self.name)

    def notebooks(self) -> list[Path]:
        """The source notebooks. Of several, only declared ones count: a stray copy would leak."""
        found = {path.name: path for path in sorted(self.source.glob("*.ipynb"))}
        names = self.settings.notebooks or list(found)
        if missing := [name for name in names if name not in found]:
            raise CourseError(
                f"{SETTINGS_FILE} declares {missing[0]!r}, but {self.source} lacks it."
            )
        if len(names) > 1 and not self.settings.notebooks:
            raise CourseError(
                f"{self.source} holds several notebooks: {', '.join(names)}. Remove stray ones, "
                f"or list those to release as `notebooks` in {SETTINGS_FILE}."
            )
        return [found[name] for name in names]

    def require_whole(self) -> None:
        """An assignment is released and graded whole, so `--notebook` cannot leave one out."""
        wanted = self.course.directory.notebook_id
        for name in (path.stem for path in self.notebooks()):
            if name != wanted and not fnmatchcase(name, wanted):
                raise CourseError(
                    f"--notebook {wanted} would leave out {name}.ipynb, but {self.name} is "
                    "released and graded whole. Remove the option."
                )

    def data_files(self) -> dict[str, Path]:
        """The declared data, by its name beside the notebook. A folder stands for its files."""
        files = {}
        for name in self.settings.data:
            base = self.source if (self.source / name).exists() else self.course.data
            path, parts = base / name, Path(name).parts
            if not path.exists() or not parts or ".." in parts or Path(name).is_absolute():
                raise CourseError(
                    f"{SETTINGS_FILE} declares {name!r} for {self.name}, "
                    "but it is neither in data/ nor beside the notebook. Add it, or correct that."
                )
            for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
                # Jupyter keeps earlier versions of files in .ipynb_checkpoints.
                is_hidden = any(p.startswith((".", "__py")) for p in file.relative_to(path).parts)
                if file.is_file() and not is_hidden:
                    files[file.relative_to(base).as_posix()] = file
        for name in (path.name for path in self.notebooks() if path.name in files):
            raise CourseError(
                f"{SETTINGS_FILE} declares the notebook {name!r} as data, which would release it "
                "with its solutions. Remove it from `data`."
            )
        return files

    def students(self) -> list[str]:
        """Everyone who has a folder for this assignment in submitted/."""
        mark = "\0"
        before, after = str(self.submitted(mark)).split(mark)
        pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.DOTALL)
        folders = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}", include_hidden=True)  # noqa: PTH207
        return sorted(match[1] for folder in folders if (match := pattern.fullmatch(folder)))

    def selects(self, student: str) -> bool:
        """Whether `--student` and `student_id_exclude` let this student in."""
        directory = self.course.directory
        wanted = student == directory.student_id or fnmatchcase(student, directory.student_id)
        return wanted and student not in directory.student_id_exclude.split(",")
