"""Watch one call from within: its variables, and the scikit-learn models that it fits."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, wraps
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from pcalab.inspecting import TABLES
from pcalab.values import Plain

MAX_NUMBERS = 150  # in one array; the open inputs are smaller
MAX_ARRAYS = 16
MAX_FITS = 8


@dataclass
class Watch:
    frame: FrameType | None = None
    returned: dict[str, Plain] = field(default_factory=dict)  # by helpers, as "name()"
    pca_tables: list[Plain] = field(default_factory=list)
    pca_components: list[int] = field(default_factory=list)
    models: list[str] = field(default_factory=list)  # such as "PCA" and "PCA whiten=True"

    def variables(self) -> dict[str, Plain]:
        """The small numeric arrays that the function's variables held when it ended."""
        held = self.frame.f_locals if self.frame else {}
        arrays = [(name, _small_array(value)) for name, value in held.items()]
        return dict([(name, array) for name, array in arrays if array][:MAX_ARRAYS]) | self.returned


@contextmanager
def watching(function: FunctionType, helpers: list[FunctionType]) -> Iterator[Watch]:
    watch, code, profiler = Watch(), function.__code__, sys.getprofile()

    def keep_frame(frame: FrameType, _event: str, _argument: object) -> None:
        if frame.f_code is code:
            watch.frame = frame  # a frame that is kept keeps its variables
            sys.setprofile(None)

    def note_table(pca: Any, table: object, *_: object) -> None:
        if isinstance(pca.n_components, int | np.integer) and len(watch.pca_components) < MAX_FITS:
            watch.pca_components.append(int(pca.n_components))
        rows = _small_array(table) if len(watch.pca_tables) < MAX_FITS else None
        if rows and rows not in watch.pca_tables:
            watch.pca_tables.append(rows)

    def note_model(model: Any) -> None:
        name = type(model).__name__
        options = [
            f"{name} {option}={value!r}"
            for option, default in _defaults(model.__class__).items()
            if isinstance(value := getattr(model, option, default), str | int | float | None)
            and value != default
            and option != "n_components"
        ]
        watch.models += [note for note in (name, *options) if note not in watch.models]

    with ExitStack() as stack:
        # Every `fit` in scikit-learn 1.6 to 1.9 passes through these methods.
        stack.enter_context(_spy("sklearn.decomposition", "PCA", "_fit", note_table))
        stack.enter_context(_spy("sklearn.base", "BaseEstimator", "_validate_params", note_model))
        for helper in helpers:
            stack.enter_context(_noting_result(helper, watch))
        if profiler is None:
            stack.callback(sys.setprofile, None)
            sys.setprofile(keep_frame)
        yield watch


@contextmanager
def _noting_result(helper: FunctionType, watch: Watch) -> Iterator[None]:
    namespace, name = helper.__globals__, helper.__name__

    @wraps(helper)
    def noted(*arguments: object, **options: object) -> object:
        result = helper(*arguments, **options)
        if array := _small_array(result):
            watch.returned.setdefault(f"{name}()", array)
        elif result is None or isinstance(result, float):
            watch.returned.setdefault(f"{name}()", None if result is None else float(result))
        return result

    if namespace.get(name) is helper:
        namespace[name] = noted
    try:
        yield
    finally:
        if namespace.get(name) is noted:
            namespace[name] = helper


@contextmanager
def _spy(module: str, owner: str, method: str, note: Callable[..., None]) -> Iterator[None]:
    """Call `note` before each call of a method, if its module is in use."""
    cls: Any = getattr(sys.modules.get(module), owner, None)
    if (original := getattr(cls, method, None)) is None:
        yield
        return

    def spied(*arguments: object, **options: object) -> object:
        note(*arguments)
        return original(*arguments, **options)

    setattr(cls, method, spied)
    try:
        yield
    finally:
        setattr(cls, method, original)


@cache
def _defaults(model: type) -> dict[str, object]:
    parameters = inspect.signature(model).parameters.values()
    return {p.name: p.default for p in parameters if p.default is not p.empty}


def _small_array(value: Any) -> Plain:
    if not isinstance(value, (*TABLES, list)) or not 1 < getattr(value, "size", 2) <= MAX_NUMBERS:
        return None
    try:
        array = np.asarray(value)
    except (ValueError, TypeError):
        return None
    small = array.dtype.kind in "iuf" and array.ndim <= 2 and array.size <= MAX_NUMBERS
    return array.tolist() if small else None
