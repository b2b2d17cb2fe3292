"""A package that this machine lacks fails where it is used, not where it is imported."""

import ast
from typing import Any, NoReturn

STAND_IN = "__stand_in__"  # the built-in name by which rewritten code calls `stand_in`
LIBRARIES = ("numpy", "pandas", "scipy", "sklearn", "matplotlib", "seaborn", "pcalab")


class LenientImports(ast.NodeTransformer):
    """Rewrite each import whose failure the code does not handle itself.

    `import plotly.express as px` becomes:

        try:
            import plotly.express as px
        except ModuleNotFoundError as __error__:
            px, = __stand_in__(__error__, "plotly.express", ["px"], globals())
    """

    def visit_Import(self, node: ast.Import) -> list[ast.stmt]:
        imports = (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        return [_lenient(one, one.names[0].name) for one in imports]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.level or node.module in (None, "__future__"):
            return node
        return _lenient(node, str(node.module))

    def visit_Try(self, node: ast.Try | ast.TryStar) -> ast.AST:
        if not node.handlers:
            return self.generic_visit(node)
        body, node.body = node.body, []
        self.generic_visit(node)
        node.body = body
        return node

    visit_TryStar = visit_Try

    def visit_With(self, node: ast.With) -> ast.AST:
        suppresses = any("suppress(" in ast.unparse(item) for item in node.items)
        return node if suppresses else self.generic_visit(node)


def _lenient(node: ast.Import | ast.ImportFrom, module: str) -> ast.stmt:
    names = [a.asname or a.name.partition(".")[0] for a in node.names if a.name != "*"]
    call = f"[{', '.join(names)}] = {STAND_IN}(__error__, {module!r}, {names!r}, globals())"
    guard = ast.parse(f"try: pass\nexcept ModuleNotFoundError as __error__: {call}").body[0]
    for part in ast.walk(guard):
        ast.copy_location(part, node)
    assert isinstance(guard, ast.Try)
    guard.body = [node]
    return guard


def stand_in(
    error: ModuleNotFoundError, module: str, names: list[str], namespace: dict[str, Any]
) -> list[object]:
    """What to bind to each name. Raises if the import would have failed for the student too."""
    if module.startswith("google.colab") or (module == "google" and "colab" in names):
        from unittest.mock import MagicMock

        return [MagicMock(name=name) for name in names]  # mounting a drive does nothing
    if not error.name or "." in error.name or _is_misspelt(error.name):
        raise error
    # A name that is in use keeps its value: later tasks may depend on it.
    return [namespace.get(name, _Missing(error.name)) for name in names]


def _is_misspelt(package: str) -> bool:
    from rapidfuzz.distance import OSA

    return any(OSA.distance(package.lower(), library) <= 1 for library in LIBRARIES)


class _Missing:
    def __init__(self, package: str) -> None:
        vars(self)["_package"] = package

    def _fail(self, *_: Any, **__: Any) -> NoReturn:
        raise ModuleNotFoundError(f"No module named {self._package!r}", name=self._package)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # `%whos`, doctest and the like examine every variable
            raise AttributeError(name)
        self._fail()

    def __repr__(self) -> str:
        return f"<missing {self._package}>"

    __call__ = __getitem__ = __setattr__ = __iter__ = __bool__ = __mro_entries__ = _fail
