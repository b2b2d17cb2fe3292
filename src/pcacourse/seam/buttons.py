"""What the formgrader's buttons report."""

from typing import Any

from nbgrader.apps import api
from nbgrader.converters import NbGraderException
from nbgrader.exchange import ExchangeError
from nbgrader.utils import temp_attrs

from pcacourse.seam.lists import results_of
from pcacourse.seam.patching import Function, replaces

Report = dict[str, Any]  # success, log, and under "error" a traceback


@replaces(api)
def capture_log(stock: Function, app: Any) -> Report:
    """A refusal has logged its message, so it comes without a traceback."""
    run, refusals = app.start, []

    def start() -> None:
        try:
            run()
        except (NbGraderException, ExchangeError) as refusal:
            refusals.append(refusal)

    with temp_attrs(app, start=start):
        report: Report = stock(app)
    return {"success": False, "log": report.get("log", str(refusals[0]))} if refusals else report


@replaces(api.NbGraderAPI)
def autograde(
    stock: Function, self: Any, assignment_id: str, student_id: str, *args: Any, **options: Any
) -> Report:
    """Work that is held is no success."""
    report: Report = stock(self, assignment_id, student_id, *args, **options)
    results = results_of(self, assignment_id, student_id) if report["success"] else {}
    if student_id in results and (reason := results[student_id].held):
        return {"success": False, "log": f"Held: {reason.text.en}"}
    return report
