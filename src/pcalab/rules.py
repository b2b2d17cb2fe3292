"""Rules of grading that the hand-in check applies too."""

from pcalab.verdict import Verdict


def function_verdict(at_check: Verdict, at_end: Verdict) -> Verdict:
    """A function is right if it is right at its check or at the end of the notebook.

    If it is neither, the check's verdict is told, unless the function did not yet run there.
    """
    if at_check.passed:
        return at_check
    return at_end if at_end.passed or at_check.state in ("not_attempted", "error") else at_check
