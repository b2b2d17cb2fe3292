"""The order in which a question's answers are marked, and who marks which."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pcacourse.course.digests import digest
from pcacourse.course.files import write_atomically
from pcacourse.marking.marks import Choice, Row

CLAIM_SECONDS = 600


@dataclass(eq=False)
class Group:
    """Identical answers that have the same mark, or none. They are marked as one."""

    answer: str  # Answer.key
    choice: Choice
    waiting: bool
    rows: list[Row] = field(default_factory=list)

    @property
    def state(self) -> str:
        """Changes with the answer and with the mark, but not when the rubric rescores it."""
        return digest([self.answer, self.choice.model_dump_json(), str(self.waiting)])


def similar_in_a_row(texts: dict[str, str]) -> list[str]:
    """The keys, ordered so that texts with much wording in common are neighbours."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform
    from sklearn.feature_extraction.text import TfidfVectorizer

    keys = sorted(texts)
    if len(keys) < 3:
        return keys
    # Letters and not words, as Ukrainian and Russian words change their endings.
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4))
    vectors = vectorizer.fit_transform(f"text {texts[key][:2000]}" for key in keys)
    distances = squareform((1 - (vectors @ vectors.T).toarray()).clip(0), checks=False)
    return [keys[n] for n in leaves_list(linkage(distances, "average"))]


def next_waiting(groups: list[Group], after: Group | None, taken: set[str]) -> Group | None:
    """The next group that needs a mark and that nobody else has open.

    A marker who joins starts half a turn away from another, so each gets similar answers in a row.
    """
    if after:
        start = groups.index(after) + 1
    else:
        others = (n for n, group in enumerate(groups) if group.answer in taken)
        start = next(((n + len(groups) // 2) % len(groups) for n in others), 0)
    turn = groups[start:] + groups[:start]
    return next((group for group in turn if group.waiting and group.answer not in taken), None)


class Claims:
    """The answer that each marker has open. Files, so that markers need not share a server."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def hold(self, marker: str, answer: str) -> None:
        write_atomically(self._folder / marker, answer.encode())

    def of_others(self, marker: str) -> set[str]:
        taken = set()
        for path in self._folder.glob("[!.]*"):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > CLAIM_SECONDS:
                    path.unlink()
                elif path.name != marker:
                    taken.add(path.read_text())
        return taken
