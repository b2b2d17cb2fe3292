"""Tell from a download's file names whose work each file is."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime

from pcacourse.lms.archives import CLUTTER, Entry, Ledger
from pcacourse.lms.names import harmless, safe_id
from pcacourse.lms.roster import ADDRESS, PARTICIPANT, Person

# "Full Name_17_assignsubmission_file" is a folder, or is followed by "_" and the file's name.
_MOODLE = re.compile(
    r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)(?P<joint>_?)(?P<file>.*)"
)
# "lastfirst_[LATE_]<user id>_<attachment id>_<file>". Text and links have no attachment id.
_CANVAS = re.compile(
    r"(?P<name>\w*?)_??(?P<late>LATE_)?(?:(?<=_)(?P<id>[1-9]\d*)|(?P<anon>anon_[A-Za-z\d]{5}))"
    r"_(?:[1-9]\d*_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_WORK = re.compile(r"(\.(ipynb|zip|rar|7z|tar|gz|tgz))+(\.txt|\.json)?$", re.IGNORECASE)


@dataclass
class Upload:
    """Everything that one student handed in."""

    person: Person
    entries: list[Entry] = field(default_factory=list)
    late: bool | None = None  # Canvas's flag
    feedback_prefix: str = ""  # as in a receipt
    saved: datetime | None = None  # likewise
    packed: datetime | None = None  # when Moodle made the zip, which is how it dates online text
    stray: bool = False  # loose files, none a notebook or an archive


def split(
    entries: list[Entry], nameless: Collection[str], known: Callable[[str], bool], ledger: Ledger
) -> list[Upload]:
    """Each student's upload.

    `nameless` are the names of the assignment and its notebooks, which identify no student.
    `known` says whether a name is that of a student in the course.
    """
    visible = [entry for entry in entries if not entry.clutter]
    if any(_MOODLE.fullmatch(part) for entry in visible for part in entry.parts):
        return _moodle(entries, ledger)
    given_out = re.compile(rf"({'|'.join(map(re.escape, nameless))})[\W\d_]*", re.IGNORECASE)
    wrapper: tuple[str, ...] = ()
    while _is_wrapped(visible, given_out, known):
        wrapper += visible[0].parts[:1]
        visible = [entry.at(*entry.parts[1:]) for entry in visible]
    # A student whose folder has only hidden files keeps them, and so is held and not missing.
    owned = []
    for entry in entries:
        inside = entry.at(*entry.parts[len(wrapper) :])
        if entry.parts[: len(wrapper)] == wrapper and not inside.at(*inside.parts[:1]).clutter:
            owned.append(inside)
        else:
            ledger.ignore(entry, CLUTTER)
    return _canvas(owned, ledger) if _is_canvas(visible) else _plain(owned, given_out, ledger)


def holds_a_class(paths: Collection[str]) -> bool:
    """Whether one upload's files are a Moodle download of several students."""
    matches = (_MOODLE.fullmatch(part) for path in paths for part in path.split("/"))
    return len({match["id"] for match in matches if match}) > 1


def _moodle(entries: list[Entry], ledger: Ledger) -> list[Upload]:
    uploads: dict[str, Upload] = {}
    for entry in entries:
        for depth, part in enumerate(entry.parts, 1):
            if entry.at(part).clutter:
                ledger.ignore(entry, CLUTTER)
                break
            if match := _MOODLE.fullmatch(part):
                inside = entry.parts[depth:]
                name = "" if PARTICIPANT.fullmatch(match["name"]) else harmless(match["name"])
                key = f"moodle:{int(match['id'])}"
                prefix = f"{match['name']}_{match['id']}_assignsubmission_file{match['joint']}"
                upload = Upload(Person(name, key=key), feedback_prefix=prefix + "/" * bool(inside))
                path = inside or (match["file"] or match["plugin"],)
                upload = uploads.setdefault(key, upload)
                upload.entries.append(entry.at(*path))
                if entry.saved and match["plugin"] == "file":
                    upload.saved = max(entry.saved, upload.saved or entry.saved)
                elif match["plugin"] == "onlinetext" and path[-1].endswith("onlinetext.html"):
                    upload.packed = entry.saved
                break
        else:
            ledger.leave([entry], "not named as Moodle names a submission")
    return list(uploads.values())


def _is_canvas(entries: list[Entry]) -> bool:
    matches = [m for e in entries if len(e.parts) == 1 and (m := _CANVAS.fullmatch(e.parts[0]))]
    # `name_2027_12_work.ipynb` looks the same, but there many names share the first number.
    named = {(match["name"], match["id"] or match["anon"]) for match in matches}
    return 2 * len(matches) >= len(entries) and len(named) == len({n for _, n in named})


def _canvas(entries: list[Entry], ledger: Ledger) -> list[Upload]:
    uploads: dict[str, Upload] = {}
    for entry in entries:
        if match := _CANVAS.fullmatch(entry.parts[0]):
            key = f"canvas:{match['id'] or match['anon']}"
            upload = Upload(Person(harmless(match["name"]), key=key), late=bool(match["late"]))
            path = (match["file"] or match["page"], *entry.parts[1:])
            upload = uploads.setdefault(key, upload)
            upload.entries.append(entry.at(*path))
            if match["file"] and (not upload.feedback_prefix or _WORK.search(match["file"])):
                upload.feedback_prefix = match.string[: match.start("file")]
        else:
            ledger.leave([entry], "not named as Canvas names a submission")
    return list(uploads.values())


def _label(entry: Entry) -> str:
    """The name of the folder or file at the top, without extensions."""
    top = entry.parts[0]
    if len(entry.parts) > 1:
        return top
    return _WORK.sub("", top) if _WORK.search(top) else re.sub(r"\.\w{1,4}$", "", top)


def _is_wrapped(
    entries: list[Entry], given_out: re.Pattern[str], known: Callable[[str], bool]
) -> bool:
    """Whether everything lies in one folder that is the class's, and not one student's."""
    if len({entry.parts[0] for entry in entries}) != 1 or min(len(e.parts) for e in entries) < 2:
        return False
    if known(entries[0].parts[0]):
        return False
    inside = [entry.at(*entry.parts[1:]) for entry in entries]
    labels = {_label(entry) for entry in inside if _WORK.search(entry.parts[-1])}
    names = [label for label in labels if not given_out.fullmatch(label)]
    if len(names) > 1 or any(map(known, names)):
        return True
    return _is_canvas(inside) or _is_wrapped(inside, given_out, known)


def _plain(entries: list[Entry], given_out: re.Pattern[str], ledger: Ledger) -> list[Upload]:
    uploads: dict[str, Upload] = {}
    for entry in entries:
        label = _label(entry)
        if given_out.fullmatch(label) or not safe_id(label):
            ledger.leave([entry], "its name is nobody's; put it in a folder named for the student")
            continue
        email = harmless(label).lower() if ADDRESS.fullmatch(label) else ""
        person = Person(id=safe_id(label.partition("@")[0]), email=email, key=f"plain:{label}")
        upload = uploads.setdefault(label, Upload(person, stray=True))
        upload.entries.append(entry.at(*entry.parts[1:] or entry.parts))
        if len(entry.parts) > 1 or _WORK.search(entry.parts[0]) or label == entry.parts[0]:
            upload.stray = False
    return list(uploads.values())
