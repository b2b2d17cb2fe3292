"""People's names and ids: made harmless, and compared as an LMS respells them."""

import re
import unicodedata
from itertools import permutations, product

MAX_ID = 50
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_APOSTROPHES = re.compile("['’ʼ‘`]")
# Some systems write Дем'яненко as Дем_яненко, and O'Brien as O_Brien.
_MAYBE_APOSTROPHE = re.compile(r"(?<=[^\W_])_(?=[яюєї])|(?<=(?<![^\W_])[od])_", re.IGNORECASE)


def tidy(text: str) -> str:
    """Composed letters and single spaces, with nothing invisible."""
    visible = "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] != "C")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def harmless(text: str) -> str:
    """Text for the gradebook. The formgrader puts it into its pages unescaped."""
    return tidy(re.sub(r'[<>&"\\]', " ", _APOSTROPHES.sub("’", text)))[:128]


def safe_id(text: str) -> str:
    """A student id that is also a folder name, a URL part and a glob that matches only itself."""
    plain = re.sub(r"[^\w.]+", "-", _APOSTROPHES.sub("", tidy(text)))
    return usable_on_windows(plain.strip("-._")[:MAX_ID].rstrip("-."))


def safe_file_name(text: str) -> str:
    name = re.sub(r'[<>:"|?*]', "_", tidy(text))
    # The end of a long name is kept, because it holds the extension.
    return usable_on_windows(name.encode()[-120:].decode(errors="ignore").strip(". ")) or "_"


def usable_on_windows(name: str) -> str:
    return _WINDOWS_DEVICE.sub(r"\1_", name)


def words(name: str) -> list[str]:
    folded = _APOSTROPHES.sub("", tidy(name)).casefold().replace("ё", "е")
    return re.findall(r"[^\W_]+", folded)


def spellings(name: str, *, shortened: bool = False) -> set[str]:
    """The name in any order of its words, run together as Canvas writes it.

    `shortened` gives a name of three words without one of them, such as the patronymic.
    """
    parts = words(name)
    if shortened:
        return {"".join(pair) for pair in permutations(parts, 2)} if len(parts) == 3 else set()
    orders = permutations(parts) if len(parts) <= 4 else [parts, sorted(parts)]
    return {"".join(order) for order in orders} - {""}


def _readings(name: str) -> set[str]:
    """The other names that this could be, if some of its underscores stand for apostrophes."""
    first, *rest = _MAYBE_APOSTROPHE.split(name, maxsplit=4)
    joints = product("_'", repeat=len(rest))
    return {first + "".join(map(str.__add__, chosen, rest)) for chosen in joints} - {name}


class NameIndex:
    """Finds everyone whom a name could mean."""

    def __init__(self) -> None:
        self._full: dict[str, set[str]] = {}
        self._short: dict[str, set[str]] = {}

    def add(self, name: str, owner: str) -> None:
        for index, shortened in ((self._full, False), (self._short, True)):
            for spelling in spellings(name, shortened=shortened):
                index.setdefault(spelling, set()).add(owner)

    def find(self, name: str) -> set[str]:
        return self._find(name) or {s for reading in _readings(name) for s in self._find(reading)}

    def _find(self, name: str) -> set[str]:
        full, short = spellings(name), spellings(name, shortened=True)
        found = [self._full.get(spelling, ()) for spelling in full | short]
        found += [self._short.get(spelling, ()) for spelling in full]
        return {owner for owners in found for owner in owners}
