"""`course.toml` and `extensions.toml`: what an instructor sets for each assignment."""

import math
import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    Strict,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from pcacourse.course.errors import CourseError
from pcalab.text import Language

SETTINGS_FILE = "course.toml"
EXTENSIONS_FILE = "extensions.toml"
RUBRIC_FILE = "rubric.toml"  # beside a source notebook

# Strict: only TOML's own date-time, which cannot be read in two ways.
Moment = Annotated[AwareDatetime, Strict()]
Percent = Annotated[float, Field(ge=0, le=100)]
Extensions = dict[str, dict[str, Moment]]  # assignment -> student -> their own deadline
T = TypeVar("T")


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LatePolicy(_Table):
    percent_per_day: Percent = 0
    max_percent: Percent = 100
    grace_minutes: float = Field(default=0, ge=0)

    def share(self, late_by: timedelta) -> float:
        """The share of the earned score that is lost. A day that has begun counts in full."""
        if late_by <= timedelta(minutes=self.grace_minutes):
            return 0.0
        days = math.ceil(late_by / timedelta(days=1))
        return min(days * self.percent_per_day, self.max_percent) / 100


class AssignmentSettings(_Table):
    title: str = ""
    language: Language = "en"
    notebooks: list[str] = []  # needed only where the source folder holds several
    data: list[str] = []  # the files that go beside the notebook
    deadline: Moment | None = None
    late: LatePolicy = LatePolicy()

    @model_validator(mode="after")
    def _late_needs_deadline(self) -> Self:
        if self.late.percent_per_day and self.deadline is None:
            raise ValueError("`late` needs a `deadline`")
        return self


class Settings(_Table):
    format: Literal[1]
    seed: int = Field(ge=0)
    assignments: dict[str, AssignmentSettings] = {}


def read_settings(root: Path) -> Settings:
    path = root / SETTINGS_FILE
    if not path.exists():
        raise CourseError(
            f"There is no {SETTINGS_FILE} in {root}. Run this in the course's folder, "
            "or lay out a course with `pca-course init DIR`."
        )
    return _read(path, TypeAdapter(Settings))


def read_extensions(root: Path) -> Extensions:
    path = root / EXTENSIONS_FILE
    return _read(path, TypeAdapter(Extensions)) if path.exists() else {}


def _read(path: Path, schema: TypeAdapter[T]) -> T:
    advice = "A deadline is written without quotes and with its zone: 2027-02-05T23:59:00+02:00."
    try:
        return schema.validate_python(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not in UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"{path} is not valid TOML: {error}. {advice}") from None
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}."
            + (f" {advice}" if problem["type"].startswith(("datetime", "timezone")) else "")
            for problem in error.errors()
        ]
        raise CourseError(f"{path}: {' '.join(problems)}") from None
