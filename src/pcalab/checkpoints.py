"""Count a cell's statements as they start, so that a runaway one need not cost those before it."""

import ast
from collections.abc import Callable
from itertools import count

CHECKPOINT = "__checkpoint__"  # the built-in name by which rewritten code calls `reach`


class Stopped(BaseException):
    """The next statement ran away in an earlier attempt."""


class Checkpoints(ast.NodeTransformer):
    """Put a checkpoint between top-level statements, also in the body of `%%time` and its like."""

    def __init__(self) -> None:
        self.report: Callable[[], None] = lambda: None
        self._numbers = count()
        self._reached: set[int] = set()
        self._stop_at: int | None = None

    def begin(self, stop_at: int | None) -> None:
        self._reached, self._stop_at = set(), stop_at

    def reach(self, number: int) -> None:
        if number not in self._reached:  # `%timeit` comes by many times
            if len(self._reached) + 1 == self._stop_at:
                raise Stopped
            self._reached.add(number)
            self.report()

    def visit_Module(self, node: ast.Module) -> ast.Module:
        body = node.body[:1]
        for statement in node.body[1:]:
            name, number = ast.Name(CHECKPOINT, ast.Load()), ast.Constant(next(self._numbers))
            body += [
                ast.copy_location(ast.Expr(ast.Call(name, [number], [])), statement),
                statement,
            ]
        node.body = body
        return node
