"""Draw until an input suits its task, and never without end."""

from collections.abc import Callable
from typing import TypeVar

from pcacourse.course.errors import CourseError

T = TypeVar("T")


def first_accepted(draw: Callable[[], T], accept: Callable[[T], bool], tries: int = 20_000) -> T:
    """The first draw on which right methods cannot disagree."""
    for _ in range(tries):
        if accept(drawn := draw()):
            return drawn
    raise CourseError(f"None of {tries} random tables suits its task. Try another seed.")
