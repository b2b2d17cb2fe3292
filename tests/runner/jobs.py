"""Small jobs for the runner, made from source text."""

from pcacourse.runner.job import Job, Limits, Room, Step
from pcacourse.runner.supervisor import run

DATA = {"numbers.txt": b"1\n2\n6\n"}


def cell(name, source):
    return Step(name, "cell", {"code": source})


def check(name, last, body=""):
    return Step(name, "test", {"body": body, "last": last})


def job(*steps, confined, files=DATA, collect=(), hidden_steps=(), hidden=(), **limits):
    """A step that is given as text becomes a cell, named by its position."""
    steps = [cell(str(n), step) if isinstance(step, str) else step for n, step in enumerate(steps)]
    room = Room(Limits(**limits), confined, tuple(map(str, hidden)))
    return Job(steps, files, list(collect), room, list(hidden_steps))


def replies(*steps, **options):
    return list(run(job(*steps, **options)).replies.values())


def printed(reply):
    return "".join(output.get("text", "") for output in reply.outputs)
