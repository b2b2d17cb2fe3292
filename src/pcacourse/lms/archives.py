"""List a download's files, and unpack one student's share of them within fixed limits."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath

from pcacourse.course.errors import CourseError
from pcacourse.lms.names import safe_file_name, tidy
from pcacourse.submissions.finding import MAX_FILES, MAX_TOTAL_MB, NOISE
from pcacourse.submissions.parsing import RECEIPTS

MAX_DOWNLOAD_FILES = 200_000
MAX_DOWNLOAD_GIGABYTES = 20
MAX_NESTING = 3
MAX_DEPTH = 8

CLUTTER = "hidden, or in a system or library folder"
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
_OVER_LIMIT = f"past the limit of {MAX_FILES} files and {MAX_TOTAL_MB} MB for one student"


class Unusable(Exception):
    """Why a file cannot be read or unpacked."""


@dataclass(frozen=True)
class Entry:
    """One file of a download."""

    origin: str  # its whole name in the download
    parts: tuple[str, ...]  # its path, less the folders that only say whose it is
    size: int
    read: Callable[[], bytes]
    saved: datetime | None = None  # its date in a zip

    def at(self, *parts: str) -> "Entry":
        return replace(self, parts=parts)

    @property
    def clutter(self) -> bool:
        return any(part[0] == "." or part in NOISE for part in self.parts)


@dataclass
class Ledger:
    """The files that were not imported as they are, by reason."""

    ignored: dict[str, list[str]] = field(default_factory=dict)
    unmatched: dict[str, list[str]] = field(default_factory=dict)
    unopened: dict[str, list[str]] = field(default_factory=dict)

    def ignore(self, entry: Entry, reason: str) -> None:
        self.ignored.setdefault(reason, []).append(entry.origin)

    def leave(self, entries: list[Entry], reason: str) -> None:
        self.unmatched.setdefault(reason, []).extend(entry.origin for entry in entries)


@contextmanager
def open_download(path: Path) -> Iterator[list[Entry]]:
    """The files of a folder or zip, not yet read. Any other path is taken as a single file."""
    if not path.exists():
        raise CourseError(f"There is no {path}. Give the downloaded zip, or a folder.")
    if path.is_dir():
        yield _within_limits(path, _walk(path))
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            archive = zipfile.ZipFile(path)
        except _DAMAGED as error:
            raise CourseError(f"{path} is not a whole zip ({error}). Download it again.") from None
        with archive:
            yield _within_limits(path, _members(archive))
    else:
        yield [Entry(path.name, _parts(path.name), path.stat().st_size, path.read_bytes)]


def unpack(entries: list[Entry], ledger: Ledger) -> dict[str, bytes]:
    """One student's files by a safe relative path, with the zips among them opened."""
    found: list[tuple[tuple[str, ...], bytes]] = []
    files, room = MAX_FILES, MAX_TOTAL_MB * 2**20

    def take(entries: list[Entry], nesting: int) -> None:
        nonlocal files, room
        for entry in sorted(entries, key=lambda e: e.parts):
            try:
                if entry.clutter:
                    raise Unusable(CLUTTER)
                if safe_file_name(entry.parts[-1]).casefold() in RECEIPTS:
                    raise Unusable("this name is kept for the course's own records")
                if entry.size > room or not files:
                    raise Unusable(_OVER_LIMIT)
                content = entry.read()
            except Unusable as reason:
                ledger.ignore(entry, str(reason))
                continue
            files, room = files - 1, room - len(content)
            try:
                members = _inside(entry, content)
                wanted = [member for member in members if not member.clutter]
                if members and nesting == MAX_NESTING:
                    raise Unusable(f"zips nested more than {MAX_NESTING} deep")
                if len(wanted) > files or sum(member.size for member in wanted) > room:
                    raise Unusable(_OVER_LIMIT)
            except Unusable as reason:
                ledger.unopened.setdefault(str(reason), []).append(entry.origin)
                members = []
            if members:
                take(members, nesting + 1)
            else:
                found.append((entry.parts, content))

    take(entries, 0)
    return _placed(found)


def _inside(entry: Entry, content: bytes) -> list[Entry]:
    """A zip's members, in a folder of its name. Other files, such as .docx, have none."""
    name = PurePosixPath(entry.parts[-1])
    suffix = name.suffix.lower()
    if suffix in {".rar", ".7z", ".tar", ".gz", ".tgz"}:
        raise Unusable("only zip archives are opened")
    if suffix != ".zip" and not (suffix in {"", ".ipynb"} and content.startswith(b"PK\3\4")):
        return []
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except _DAMAGED:
        raise Unusable("damaged zip") from None
    if any(info.flag_bits & _ENCRYPTED for info in archive.infolist()):
        raise Unusable("zip with a password")
    stem = name.stem.removesuffix(".ipynb")
    folder = (*entry.parts[:-1], f"{stem} zip" if stem in NOISE else stem)
    return [
        replace(member, origin=f"{entry.origin}/{member.origin}", parts=folder + member.parts)
        for member in _members(archive)
    ]


def _placed(found: list[tuple[tuple[str, ...], bytes]]) -> dict[str, bytes]:
    """Give each file a path of its own, also where the file system ignores case."""
    paths = [PurePosixPath(*map(safe_file_name, parts[-MAX_DEPTH:])) for parts, _ in found]
    taken = {str(folder).casefold() for path in paths for folder in path.parents}
    files = {}
    for wanted, (_, content) in zip(paths, found, strict=True):
        path, copy = wanted, 1
        while str(path).casefold() in taken:
            copy += 1
            path = wanted.with_stem(f"{wanted.stem} ({copy})")
        taken.add(str(path).casefold())
        files[str(path)] = content
    return files


def _parts(name: str) -> tuple[str, ...]:
    """A path's parts, without any that could lead out of a folder."""
    parts = (tidy(part) for part in re.split(r"[/\\]", name))
    return tuple(part for part in parts if part.strip(".")) or ("_",)


def _members(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _UTF8_NAME and name == info.orig_filename.replace(os.sep, "/"):
            # Unmarked names are UTF-8 from macOS, and code page 866 from Cyrillic Windows.
            raw = name.encode("cp437")
            name = raw.decode("utf-8" if raw.decode(errors="ignore").encode() == raw else "cp866")
        if not name.endswith(("/", "\\")):
            origin = unicodedata.normalize("NFC", name)
            read = partial(_extract, archive, info)
            yield Entry(origin, _parts(name), info.file_size, read, _date(info))


def _date(info: zipfile.ZipInfo) -> datetime | None:
    with suppress(ValueError):  # some archivers write zeros
        return datetime(*info.date_time)
    return None


def _extract(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise Unusable("protected by a password")
    # With other methods zipfile unpacks everything at once, so a zip bomb would fill memory.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unusable("packed by an unusual method")
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except _DAMAGED:
        raise Unusable("damaged in the zip") from None


def _walk(root: Path) -> Iterator[Entry]:
    for path in root.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            name = path.relative_to(root).as_posix()
            yield Entry(name, _parts(name), path.lstat().st_size, partial(_read, path))


def _read(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise Unusable("a link or a special file")
    return path.read_bytes()


def _within_limits(path: Path, entries: Iterator[Entry]) -> list[Entry]:
    kept, size = [], 0
    for entry in entries:
        kept.append(entry)
        size += min(entry.size, MAX_TOTAL_MB * 2**20)  # a larger file is never read
        if len(kept) > MAX_DOWNLOAD_FILES or size > MAX_DOWNLOAD_GIGABYTES * 2**30:
            raise CourseError(
                f"{path} is past the limit of {MAX_DOWNLOAD_FILES} files and "
                f"{MAX_DOWNLOAD_GIGABYTES} GB. Import it in parts."
            )
    return kept
