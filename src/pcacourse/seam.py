"""The one place where nbgrader is told to use this course's converters.

nbgrader has no setting for its converter classes. Its commands and the formgrader's buttons look
them up by name in `nbgrader.apps`, so `install` replaces those names.
"""

import logging
import os
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.apps import api, autogradeapp, generateassignmentapp, generatefeedbackapp
from nbgrader.converters import NbGraderException

from pcacourse.errors import CourseError

SUPPORTED = "0.9."


def install() -> None:
    from pcacourse.grading.converter import Autograde
    from pcacourse.release.converter import GenerateAssignment
    from pcacourse.reports.feedback import GenerateFeedback

    if not version("nbgrader").startswith(SUPPORTED):
        raise CourseError(f"This course needs nbgrader {SUPPORTED}x, not {version('nbgrader')}.")
    for command, converter in (
        (autogradeapp, Autograde),
        (generateassignmentapp, GenerateAssignment),
        (generatefeedbackapp, GenerateFeedback),
    ):
        setattr(command, converter.__name__, converter)
        setattr(api, converter.__name__, converter)
    find_own_scripts()


def find_own_scripts() -> None:
    """nbgrader makes a gradebook with `alembic`, which PATH lacks unless .venv is activated."""
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if scripts not in path.split(os.pathsep):
        os.environ["PATH"] = os.pathsep.join([scripts, path])


@contextmanager
def plain_errors(log: logging.Logger) -> Iterator[None]:
    """End a converter as nbgrader expects: with a logged message and no traceback."""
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


class NotInstalled(Exporter):
    """Stops nbgrader's own converters; ours never make an exporter.

    nbgrader only logs a config file that does not compile, and goes on with stock behaviour.
    So `nbgrader_config.json`, which is read separately, names this class as the exporter.
    """

    def __init__(self, **_: Any) -> None:
        raise SystemExit(
            "Stopped: nbgrader's own converter was about to run, and it grades and releases this "
            "course wrongly. Correct the error in nbgrader_config.py that is logged above."
        )
