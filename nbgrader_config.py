"""nbgrader's settings for this course. Titles and deadlines are in course.toml."""

from pathlib import Path

c = get_config()  # noqa: F821

try:
    from pcacourse.seam import install

    install()
    c.CourseDirectory.root = str(Path(__file__).resolve().parent)
    c.CourseDirectory.course_id = "pca"

    # Your own settings go here, for example:
    # c.Exchange.root = "/srv/nbgrader/exchange"
    # c.Autograde.cell_seconds = 120

except Exception as error:
    # nbgrader would only log this, and go on grading with its stock behaviour.
    raise SystemExit(
        f"Stopped: nbgrader_config.py failed with {error!r}. Correct it, or, if a package is "
        "missing, activate the course's environment (`make install` builds it in .venv)."
    ) from error
