"""Find out what a notebook would do without the modules that the grader lacks."""

import ast
import builtins
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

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
        self.namespace, self._modules = namespace, {*modules, ""}
        self.refused: list[str] = []  # each module that the code has asked for in vain

    def lacks(self, module: str) -> bool:
        top = module.partition(".")[0]
        return top not in self._modules and not top.startswith("_")

    def refuse(self, module: str) -> NoReturn:
        self.refused.append(top := module.partition(".")[0])
        raise ModuleNotFoundError(f"No module named {top!r}", name=top)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Within it, the notebook can neither use nor import what the grader lacks."""
        found = {name: (v, m) for name, v in self.namespace.items() if (m := self._origin(v))}
        self.namespace.update({name: Absent(module, self) for name, (_, module) in found.items()})
        original = self.guard()
        try:
            yield
        finally:
            builtins.__import__ = original
            self.namespace.update({name: value for name, (value, _) in found.items()})

    def guard(self) -> Callable[..., ModuleType]:
        """Refuse the notebook's own imports of such modules. Returns the former `__import__`."""
        original = builtins.__import__

        def guarded(name: str, *arguments: Any, **options: Any) -> ModuleType:
            if sys._getframe(1).f_globals is self.namespace and self.lacks(name):
                self.refuse(name)
            return original(name, *arguments, **options)

        builtins.__import__ = guarded
        return original

    def lacking_among(self, names: Iterable[str]) -> str | None:
        """A lacking module that one of these variables comes from."""
        return next(filter(None, (self._origin(self.namespace.get(n)) for n in names)), None)

    def visit(self, cell: ast.Module) -> ast.Module:
        """For IPython's `ast_transformers`: a top-level import fails only where it is used."""
        body = []
        for statement in cell.body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [a for a in statement.names if not self._defer(statement, a)]
                if not statement.names:
                    continue
            body.append(statement)
        return ast.Module(body, [])

    def _defer(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> bool:
        module = alias.name if isinstance(statement, ast.Import) else statement.module or ""
        if self.lacks(module):
            self.namespace[alias.asname or alias.name.partition(".")[0]] = Absent(module, self)
        return self.lacks(module)

    def _origin(self, value: object) -> str | None:
        """The lacking module that this module, class or function belongs to."""
        if isinstance(value, Absent) or not (isinstance(value, ModuleType) or callable(value)):
            return None
        own = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        names = (str(name).partition(".")[0] for name in (own, type(value).__module__))
        return next((name for name in names if name in sys.modules and self.lacks(name)), None)


class Absent:
    """Stands for something from a lacking module, and fails when it is used."""

    def __init__(self, module: str, imports: Imports) -> None:
        self.__module, self.__imports = module, imports

    def __call__(self, *_: object, **__: object) -> NoReturn:
        self.__imports.refuse(self.__module)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # IPython and the checks inspect every variable
            raise AttributeError(name)
        self()
