"""Decide which lesson cells need not run for a student, because they show everyone the same.

The author's tag `illustration` says that a cell does nothing but show things and bind names.
It is skipped only if no code that does run could use one of those names.
"""

import ast
import re
import symtable
from collections.abc import Iterable

from IPython.core.inputtransformer2 import TransformerManager

from pcacourse.course.master import Master
from pcacourse.course.notebooks import is_answer, is_fixed, is_test

TAG = "illustration"

# Ways to reach a variable or an output without naming it.
INDIRECT = {"globals", "locals", "vars", "dir", "eval", "exec", "__main__", "Out", "user_ns"}


def words(source: str) -> set[str]:
    """Every name that the code could use, in strings and comments too."""
    return set(re.findall(r"\w+", source))


class Illustrations:
    def __init__(self, master: Master) -> None:
        self._binds: dict[int, set[str]] = {}
        self._words: dict[int, set[str]] = {}
        from_solutions: set[str] = set()
        for index, cell in enumerate(master.solved["cells"]):
            if cell["cell_type"] != "code" or is_test(cell):
                continue
            binds, uses = _names(cell["source"])
            if is_answer(cell) or uses & from_solutions:  # whatever its tag, it differs by student
                from_solutions |= binds
            elif is_fixed(cell) and TAG in cell["metadata"].get("tags", []):
                self._binds[index], self._words[index] = binds, uses

    @property
    def indices(self) -> set[int]:
        return set(self._binds)

    def skippable(self, other_code: Iterable[str]) -> set[int]:
        """The illustrations that all the other code of a notebook can do without."""
        used = set().union(*map(words, other_code))
        if used & INDIRECT:
            return set()
        skipped = self.indices
        while needed := {i for i in skipped if self._binds[i] & used}:
            skipped -= needed
            used = used.union(*(self._words[index] for index in needed))
        return skipped


def _names(source: str) -> tuple[set[str], set[str]]:
    """The global names that a cell binds, and those that it uses."""
    code = TransformerManager().transform_cell(source)
    try:
        symbols = symtable.symtable(code, "<cell>", "exec").get_symbols()
    except SyntaxError:
        return words(source), words(source)
    binds = {
        symbol.get_name() for symbol in symbols if symbol.is_local() or symbol.is_declared_global()
    }
    return binds, {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
