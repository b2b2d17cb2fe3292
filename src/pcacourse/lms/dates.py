"""Read a time as Moodle or a spreadsheet writes it in English, Ukrainian or Russian."""

import re
from contextlib import suppress
from datetime import datetime

from babel.dates import get_month_names

# Three letters tell a month in any grammatical case, and however a language pack shortens it.
_MONTHS = {
    name[:3].casefold(): number
    for language in ("en", "uk", "ru")
    for context in ("format", "stand-alone")
    for number, name in get_month_names("wide", context, language).items()
}

_WORD = r"[^\W\d]{3,}"
_TIME = (
    r"[,\s]+(?:[рг]\.?[,\s]+)?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r"\s*(?P<half>[ap]m|[дп]п)?"
)
_FORMS = [
    re.compile(rf"(?:\D+[,\s])?{day}{_TIME}")  # the name of a weekday may come first
    for day in (
        rf"(?P<day>\d\d?)[ -](?P<month>{_WORD})\.?[ -](?P<year>\d{{4}})",
        rf"(?P<month>{_WORD})\.? (?P<day>\d\d?),? (?P<year>\d{{4}})",
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        # 05.02.2027 has the day first. 05/02/2027 may not, so it is refused.
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    )
]


def parse_time(text: str) -> datetime:
    """The time, naive unless it is in ISO form with a zone. Any doubt is a ValueError."""
    if ":" in text:  # a day alone does not say whether work was late
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    for form in _FORMS:
        if match := form.fullmatch(text.casefold()):
            month, hour = match["month"], int(match["hour"])
            if match["half"] and hour <= 12:  # Ukrainian Moodle writes "13:00 PM"
                hour = hour % 12 + (12 if match["half"] in ("pm", "пп") else 0)
            return datetime(
                int(match["year"]),
                int(month) if month.isdigit() else _MONTHS.get(month[:3], 0),
                int(match["day"]),
                hour,
                int(match["minute"]),
                int(match["second"] or 0),
            )
    raise ValueError(text)
