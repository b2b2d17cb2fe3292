"""Ask a run to call a student's function, and judge what it replies."""

from pydantic import TypeAdapter, ValidationError

from pcacourse.runner.job import Reply, Step
from pcalab.observing import Observation
from pcalab.rubric import Rubric
from pcalab.verdict import Verdict

_OBSERVATIONS = TypeAdapter(list[dict[str, object]])


def probe_step(task: str, late: bool = False) -> str:
    return f"{'late ' * late}probe {task}"


def probe(rubric: Rubric, late: bool = False) -> Step:
    call = {"function": rubric.function, "probe": rubric.probe, "inputs": rubric.inputs}
    return Step(probe_step(rubric.name, late), "probe", call)


def probe_verdict(rubric: Rubric, reply: Reply) -> Verdict | None:
    """None if the reply is not one observation for each input."""
    try:
        seen = [_observation(item) for item in _OBSERVATIONS.validate_python(reply.value)]
    except ValidationError:
        return None
    return rubric.judge(seen) if len(seen) == len(rubric.inputs) else None


def all_right(rubrics: list[Rubric], replies: dict[str, Reply]) -> bool:
    """Whether each of these functions has been probed, and found right."""
    verdicts = (probe_verdict(r, replies.get(probe_step(r.name), Reply())) for r in rubrics)
    return all(verdict and verdict.passed for verdict in verdicts)


def _observation(item: dict[str, object]) -> Observation:
    if "value" in item:
        return Observation(value=item["value"])
    return Observation(error=str(item.get("error"))[:100], message=str(item.get("message"))[:300])
