"""Find out what a notebook would do without the modules that the grader lacks.

At grading, importing such a module costs nothing, and the code fails where it is used. Only an
import whose failure the code handles itself fails at once.
"""

import ast
import builtins
import linecache
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType, ModuleType
from typing import Any, NoReturn, Self

from pcalab.text import Text

LACKING = Text(
    "This code uses `{module}`. You have that module, but the grader does not, so the code will "
    "fail there. Do without it: NumPy, SciPy, pandas, scikit-learn and Matplotlib are enough.",
    "Цей код використовує `{module}`. У тебе такий модуль є, а під час оцінювання його не буде, "
    "і код не спрацює. Обійдися без нього: досить NumPy, SciPy, pandas, scikit-learn і Matplotlib.",
    "Этот код использует `{module}`. У вас такой модуль есть, а при оценивании его не будет, и код "
    "не сработает. Обойдитесь без него: хватит NumPy, SciPy, pandas, scikit-learn и Matplotlib.",
)


class Imports:
    """A notebook's namespace, beside the top-level modules that the grader has."""

    def __init__(self, namespace: dict[str, Any], modules: Collection[str]) -> None:
        self.namespace, self._modules = namespace, {*modules, "", "nt"}  # Windows' own `os`
        self.used: list[str] = []  # each lacking module that the code has reached for

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Within it, the notebook cannot use what the grader lacks, whenever it was imported."""
        found = {name: (v, m) for name, v in self.namespace.items() if (m := self._origin(v))}
        self.namespace.update({name: Absent(m, self.used) for name, (_, m) in found.items()})
        original = self.guard()
        try:
            yield
        finally:
            builtins.__import__ = original
            self.namespace.update({name: value for name, (value, _) in found.items()})

    def guard(self) -> Callable[..., ModuleType]:
        """Make the notebook's own imports work as at grading. Returns the former `__import__`."""
        original = builtins.__import__

        def guarded(name: str, *arguments: Any, **options: Any) -> Any:
            frame, top = sys._getframe(1), name.partition(".")[0]
            if frame.f_globals is not self.namespace or not self._lacks(top):
                return original(name, *arguments, **options)
            absent = Absent(top, self.used)
            return absent() if _handles_failure(frame) else absent

        builtins.__import__ = guarded
        return original

    def lacking_among(self, names: Iterable[str]) -> str | None:
        """A lacking module that one of these variables comes from."""
        return next(filter(None, (self._origin(self.namespace.get(n)) for n in names)), None)

    def _lacks(self, top: str) -> bool:
        return top not in self._modules and not top.startswith("_")

    def _origin(self, value: object) -> str | None:
        """The lacking module that this module, class or function belongs to."""
        if isinstance(value, Absent) or not (isinstance(value, ModuleType) or callable(value)):
            return None
        own = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        names = (str(name).partition(".")[0] for name in (own, type(value).__module__))
        return next((name for name in names if name in sys.modules and self._lacks(name)), None)


class Absent:
    """Stands for a lacking module and for all that is in it, and fails when it is used."""

    def __init__(self, module: str, used: list[str]) -> None:
        self._module, self._used = module, used

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):  # IPython and the checks inspect every variable
            raise AttributeError(name)
        return self  # `from a import b` gets this far

    def __call__(self, *_: object, **__: object) -> NoReturn:
        self._used.append(self._module)
        raise ModuleNotFoundError(f"No module named {self._module!r}", name=self._module)

    __getitem__ = __iter__ = __bool__ = __float__ = __mro_entries__ = __call__
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __call__
    __truediv__ = __rtruediv__ = __call__


def _handles_failure(frame: FrameType) -> bool:
    """Whether the running line is in the body of a `try` that has an `except`."""
    cell = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    bodies = (node.body for node in ast.walk(cell) if isinstance(node, ast.Try) and node.handlers)
    return any(b[0].lineno <= frame.f_lineno <= (b[-1].end_lineno or 0) for b in bodies)
