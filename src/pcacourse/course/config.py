"""Refuse the nbgrader settings that our converters replace. Ignoring one could leak or misgrade."""

from collections.abc import Iterator

from nbgrader import preprocessors
from traitlets.config import Config

from pcacourse.course.errors import CourseError

# Of these classes' settings, only those that are listed can be honoured.
_TALKING_TO_A_KERNEL = {"startup_timeout", "iopub_timeout", "execute_retries", "shutdown_kernel"}
_EXECUTE = {"timeout", "interrupt_on_timeout", *_TALKING_TO_A_KERNEL}
HONOURED = {name: set[str]() for name in (*preprocessors.__all__, "NbGraderPreprocessor")} | {
    "ClearSolutions": {"code_stub", "text_stub"},
    "LockCells": {f"lock_{kind}_cells" for kind in ("solution", "grade", "readonly", "all")},
    "SaveCells": {"enabled"},  # `--no-db` sets it
    "Execute": _EXECUTE,
    "ExecutePreprocessor": _EXECUTE,
    "LateSubmissionPlugin": set(),
}
CONVERTERS = ("BaseConverter", "Autograde", "GenerateAssignment", "GenerateFeedback")
REPLACED_IN_CONVERTERS = ("preprocessors", "_hook", "exclude_overwriting")

INSTEAD = {
    "Execute.enabled": "--no-execute is refused, since points need proof that the tests ran",
    "LimitOutput": "Use c.Autograde.output_mb",
    "LateSubmissionPlugin": "Set `late` in course.toml",
    "AssignLatePenalties": "Set `late` in course.toml",
    "IncludeHeaderFooter": "Put those cells into the notebook",
}


def require_supported(config: Config) -> None:
    for section, name in _settings(config):
        is_replaced = section in CONVERTERS and name.endswith(REPLACED_IN_CONVERTERS)
        if is_replaced or name not in HONOURED.get(section, {name}):
            advice = INSTEAD.get(f"{section}.{name}") or INSTEAD.get(section, "Remove it")
            raise CourseError(f"This course does not support c.{section}.{name}. {advice}.")


def _settings(config: Config, section: str = "") -> Iterator[tuple[str, str]]:
    """Sections may be nested, as in `c.GenerateAssignment.ClearHiddenTests.enabled`."""
    for name, value in config.items():
        if isinstance(value, Config):
            yield from _settings(value, name)
        else:
            yield section, name
