"""The progress bar of `nbgrader autograde`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of submissions that are left."""
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        # In the formgrader, the streams are the server's.
        redirect_stdout=False,
        redirect_stderr=False,
        refresh_per_second=2,
    ) as bar:
        task = bar.add_task("Grading", total=total)
        yield lambda left: bar.update(task, completed=total - left)
