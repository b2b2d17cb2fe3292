"""Notes for staff on hard evidence of copying. They change no score and reach no student."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from pcacourse.course.digests import digest
from pcacourse.course.paths import Assignment
from pcacourse.marking.traces import Tracer, Traces, Words, covered, phrases
from pcacourse.submissions.finding import is_usable_id
from pcacourse.submissions.notes import Note, for_staff

LONG_ANSWER = 20  # words in common
SAME_SHARE = 0.9  # of the shorter answer
KIT_HOLDERS = 5  # a cell that this many have, and most of the class, came with their kit

# These keep the work linear: a phrase leads to few answers, and few are then compared in full.
MOST_HOLDERS, MOST_COMPARED = 20, 8
MOST_NAMED, MOST_QUOTED = 5, 14

Class = dict[str, Traces]  # by student
Finding = tuple[str, str]  # the student, and the evidence


def copying_notes(assignment: Assignment) -> dict[str, list[Note]]:
    """By student, for those who have any."""
    students = list(filter(is_usable_id, assignment.students()))
    if not students:
        return {}
    tracer = Tracer(assignment)
    everyone = {student: tracer.trace(assignment.submitted(student)) for student in students}
    notes = defaultdict(list)
    for find in (_from_source, _same_files, _same_answers, _same_ids):
        for student, evidence in find(everyone):
            notes[student].append(for_staff("copying", evidence))
    return dict(sorted(notes.items()))


def _from_source(everyone: Class) -> Iterator[Finding]:
    for student, traces in everyone.items():
        if traces.marker:
            yield student, f"Has a marker that only the source has: {traces.marker[:60]!r}."
        if words := traces.model_text:
            yield student, f"Has {len(words)} words of the model answer: {_quote(words)}."


def _same_files(everyone: Class) -> Iterator[Finding]:
    holders = _holders({student: traces.files for student, traces in everyone.items()})
    for key, same_text in holders.items():
        same_bytes = defaultdict(list)
        for student in same_text if len(same_text) > 1 else ():
            same_bytes[digest([everyone[student].files[key].read_bytes()])].append(student)
        for students in same_bytes.values():
            for student in students if len(students) > 1 else ():
                yield (
                    student,
                    f"The notebook is byte for byte that of {_others(students, student)}.",
                )


def _same_answers(everyone: Class) -> Iterator[Finding]:
    for question in sorted({name for traces in everyone.values() for name in traces.answers}):
        authors = defaultdict(list)
        for student, traces in everyone.items():
            if len(words := traces.answers.get(question, ())) >= LONG_ANSWER:
                authors[words].append(student)
        alike = _alike(list(authors))
        for words, students in authors.items():
            group = [*students, *chain.from_iterable(authors[other] for other in alike[words])]
            shared = words if len(students) > 1 else next(iter(alike[words].values()), ())
            for student in students if shared else ():
                yield (
                    student,
                    f"The answer to {question} is that of {_others(group, student)}, with "
                    f"{len(shared)} words in common: {_quote(shared)}.",
                )


def _alike(answers: list[Words]) -> dict[Words, dict[Words, Words]]:
    """For each answer, the others that are nearly the same, each with the words in common."""
    alike: dict[Words, dict[Words, Words]] = {answer: {} for answer in answers}
    own = [set(phrases(answer)) for answer in answers]
    holders: dict[Words, list[int]] = defaultdict(list)
    for number, answer in enumerate(answers):
        earlier = Counter(chain.from_iterable(holders[phrase] for phrase in phrases(answer)))
        for other, _ in earlier.most_common(MOST_COMPARED):
            short, long = sorted((number, other), key=lambda n: len(answers[n]))
            shared = tuple(answers[short][n] for n in covered(answers[short], own[long]))
            if len(shared) >= max(LONG_ANSWER, SAME_SHARE * len(answers[short])):
                alike[answer][answers[other]] = alike[answers[other]][answer] = shared
        for phrase in own[number]:
            if len(holders[phrase]) < MOST_HOLDERS:
                holders[phrase].append(number)
    return alike


def _same_ids(everyone: Class) -> Iterator[Finding]:
    holders = _holders({student: traces.added for student, traces in everyone.items()})
    shared = defaultdict(list)
    for cell_id, students in holders.items():
        unchanged = len({everyone[student].added[cell_id] for student in students}) == 1
        widespread = len(students) >= KIT_HOLDERS and len(students) > len(everyone) / 2
        # A cell in an otherwise untouched notebook came with it.
        in_blank = not all(everyone[student].has_work for student in students)
        if len(students) > 1 and not (unchanged and (widespread or in_blank)):
            for student in students:
                shared[student].append(cell_id)
    for student, ids in shared.items():
        group = list(dict.fromkeys(chain.from_iterable(holders[cell_id] for cell_id in ids)))
        yield (
            student,
            f"Added cells have the same random ids as those of {_others(group, student)}: "
            f"{', '.join(ids[:3])}{f' and {len(ids) - 3} more' if len(ids) > 3 else ''}.",
        )


def _holders(owned: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    holders = defaultdict(list)
    for student, keys in owned.items():
        for key in keys:
            holders[key].append(student)
    return holders


def _others(group: list[str], student: str) -> str:
    named = ", ".join(islice((other for other in group if other != student), MOST_NAMED))
    more = len(group) - 1 - MOST_NAMED
    return f"{named} and {more} more" if more > 0 else named


def _quote(words: Words) -> str:
    return f'"{" ".join(words[:MOST_QUOTED])[:200]} …"'
