"""Find each of the assignment's notebooks among the handed-in files, by content."""

from functools import partial

from pcacourse.submissions import notes
from pcacourse.submissions.matching import Match, Template, match
from pcacourse.submissions.notes import Held, Note
from pcacourse.submissions.parsing import HandIn
from pcacourse.submissions.templates import Templates


def select(hand_in: HandIn, editions: Templates) -> tuple[list[Match], list[Note]]:
    """A Match for each of the assignment's notebooks, and what to say of the choice."""
    candidates: list[dict[str, Match]] = [{} for _ in editions.released]
    for name, cells in hand_in.notebooks.items():
        edition = editions.like(cells)
        fitting = [trial for t in edition if (trial := match(t, cells)).belongs]
        if best := max(fitting, key=partial(_fit, name), default=None):
            candidates[edition.index(best.template)][name] = best
    found = [candidate for group in candidates for candidate in group.values()]
    used = {name for group in candidates for name in group}
    foreign = [
        notes.fill(notes.OTHER_ASSIGNMENT, file=n) for n in hand_in.notebooks if n not in used
    ]
    problems = [*hand_in.unreadable, *foreign]
    # Beside an untouched notebook, the file that cannot be used is likely the real work.
    if problems and not (all(candidates) and any(candidate.work for candidate in found)):
        raise Held(problems[0])
    if not found:
        raise Held(notes.NO_NOTEBOOK, files=notes.listed(hand_in.files) or "—")
    chosen, remarks = [], list(problems)
    for template, group in zip(
        editions.of(found[0].template.master.language), candidates, strict=True
    ):
        chosen.append(_best(template, group, remarks))
    if code := [name for name in hand_in.files if name.endswith(".py")]:
        remarks.append(notes.fill(notes.EXTRA_CODE, files=notes.listed(code)))
    return chosen, remarks


def _fit(name: str, trial: Match) -> tuple[float, bool]:
    """An assignment's notebooks may have begun as copies of one another."""
    return trial.evidence / len(trial.template.cells), trial.template.master.name in name


def _best(template: Template, group: dict[str, Match], remarks: list[Note]) -> Match:
    """The notebook with the most answers; among equals, the one that has the right name."""
    expected = f"{template.master.name}.ipynb"
    if not group:
        remarks.append(notes.fill(notes.NOTEBOOK_MISSING, file=expected))
        return match(template, [])
    name = max(group, key=lambda n: (group[n].attempted, bool(group[n].work), n == expected, n))
    if others := [n for n, other in group.items() if other.work and other.work != group[name].work]:
        remarks.append(notes.fill(notes.SEVERAL, file=name, others=notes.listed(others)))
    elif name != expected and len(group) > 1:
        remarks.append(notes.fill(notes.RENAMED, file=name))
    return group[name]
