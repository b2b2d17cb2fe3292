"""What Moodle's grading worksheet says of each participant's hand-in and deadline."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo

from pcacourse.lms.dates import parse_time
from pcacourse.lms.roster import Person
from pcacourse.submissions.receipts import State, WorksheetRow

# Status is a list joined by " - ". It begins with the state, and an extension is its only date.
_STATES: dict[State, str] = {
    "none": r"no submission|не здано|нема\w*|нет ответа|(ответ|работа) не представлен\w?",
    "draft": r"draft|чорновик|чернетка|черновик",
    "reopened": r"reopened|дозволено перездати|\w* ?відкрито|возобновлено",
    "submitted": r"submitted|здано|надіслано|відправлено|отправлено|опубликовано",
}
_EXTENSION = re.compile(r"^(extension|продовжено|продлено)|\d{4}", re.IGNORECASE)


def state_of(person: Person) -> State | None:
    """None if Status is in words that are not known."""
    status = person.status.casefold()
    return next((s for s, words in _STATES.items() if re.match(rf"({words})\b", status)), None)


def read_rows(
    people: list[Person], deadline: datetime | None, zone: tzinfo | None
) -> dict[str, WorksheetRow]:
    """By key. `deadline` is the course's, and `zone` is that of the worksheet's times."""
    rows = {person.key: _row(person, zone) for person in people if person.system == "moodle"}
    # Moodle does not say which dates are overrides. An earlier one may be the whole class's.
    agreed = not disagreeing_due_dates(rows, deadline)
    for row in rows.values():
        if deadline and row.due and row.due.tzinfo and not _same_minute(row.due, deadline):
            row.override = agreed or row.due > deadline
    return rows


def disagreeing_due_dates(
    rows: dict[str, WorksheetRow], deadline: datetime | None
) -> list[datetime]:
    """Moodle's due dates, if nobody there has the course's deadline."""
    dates = sorted({row.due for row in rows.values() if row.due and row.due.tzinfo})
    return dates if deadline and not any(_same_minute(date, deadline) for date in dates) else []


def _row(person: Person, zone: tzinfo | None) -> WorksheetRow:
    def read(text: str) -> datetime | None:
        with suppress(ValueError):
            moment = parse_time(text)
            return moment.replace(tzinfo=moment.tzinfo or zone)
        return None

    granted = next(filter(_EXTENSION.search, re.split(r" -(?= |$) ?", person.status)[1:]), "")
    clock, due = read(person.time), read(person.due)
    extension = read(granted.partition(":")[2].strip())
    if not person.status:
        unreadable = "Status, which shows extensions, is missing"
    elif granted:
        unreadable = "" if extension else repr(granted)
    else:
        unreadable = f"due date {person.due!r}" if person.due and not due else ""
    return WorksheetRow(
        state=state_of(person) or ("none" if person.status and not person.time else "submitted"),
        clock=clock and clock.replace(tzinfo=None),
        extension=extension,
        due=due,
        unreadable_time="" if clock else person.time or "(empty)",
        unreadable_deadline=unreadable,
    )


def _same_minute(one: datetime, other: datetime) -> bool:
    """Moodle shows no seconds."""
    return abs(one - other) < timedelta(minutes=1)
