"""The one place where nbgrader is told to use this course's code.

nbgrader has no setting for its converter classes. Its commands and the formgrader's buttons look
them up by name in `nbgrader.apps`, so `install` replaces those names. Each module of PATCHES
changes a part of nbgrader when it is imported.
"""

import sys
from importlib import import_module
from importlib.metadata import version
from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.apps import api, autogradeapp, generateassignmentapp, generatefeedbackapp

from pcacourse.course.errors import CourseError

SUPPORTED = "0.9."
PATCHES = ("names", "deadline", "exchange", "validate", "lists", "buttons")


def install() -> None:
    from pcacourse.gradebook.connection import find_own_scripts
    from pcacourse.seam.autograde import Autograde
    from pcacourse.seam.generate_assignment import GenerateAssignment
    from pcacourse.seam.generate_feedback import GenerateFeedback

    if not version("nbgrader").startswith(SUPPORTED):
        raise CourseError(f"This course needs nbgrader {SUPPORTED}x, not {version('nbgrader')}.")
    for command, converter in (
        (autogradeapp, Autograde),
        (generateassignmentapp, GenerateAssignment),
        (generatefeedbackapp, GenerateFeedback),
    ):
        setattr(command, converter.__name__, converter)
        setattr(api, converter.__name__, converter)
    for name in PATCHES:
        import_module(f"{__name__}.{name}")
    if "nbgrader.server_extensions.formgrader" in sys.modules:  # only a Jupyter server needs it
        import_module(f"{__name__}.formgrader")
    find_own_scripts()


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
