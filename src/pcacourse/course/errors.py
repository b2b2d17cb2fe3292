"""The one exception that commands show without a traceback."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class CourseError(Exception):
    """Something the instructor can put right. The message names the cause and the next step."""


@contextmanager
def plain_errors(log: logging.Logger) -> Iterator[None]:
    """End a converter as nbgrader expects: with a logged message and no traceback."""
    from nbgrader.converters import NbGraderException  # slow, and `--help` does not need it

    try:
        yield
    except CourseError as error:
        log.error("%s", error)
        raise NbGraderException(str(error)) from None
    except KeyboardInterrupt:
        log.error("Interrupted. What was recorded is kept; run the command again to go on.")
        raise NbGraderException("interrupted") from None
    except OSError as error:
        log.error("%s. Nothing is lost: put this right and run the command again.", error)
        raise NbGraderException(str(error)) from None
