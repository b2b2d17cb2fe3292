"""Compare what a call held and fitted with the steps and models that its task declares."""

import numpy as np

from pcalab.forms import Array, Part, as_array, same_part
from pcalab.observing import Observation
from pcalab.properties import Step
from pcalab.showing import block, inline, joined, shape_of, size
from pcalab.text import Text
from pcalab.values import Plain
from pcalab.verdict import Finding

HARMLESS = {"random_state", "copy", "n_jobs", "verbose", "max_iter", "svd_solver"}
WRAPPERS = {"Pipeline", "GridSearchCV"}

OPTION = Text(
    "`{model}` is given `{option}`, which the task does not ask for, and which changes the model.",
    "Для `{model}` задано `{option}`. В умові цього немає, а модель від цього змінюється.",
    "Для `{model}` задано `{option}`. В условии этого нет, а модель от этого меняется.",
)
OTHER_MODELS = Text(
    "The task asks for these models, in this order: {expected}. The function fits: {got}.",
    "За умовою потрібні такі моделі й у такому порядку: {expected}. Функція ж навчає: {got}.",
    "По условию нужны такие модели и в таком порядке: {expected}. Функция же обучает: {got}.",
)
WRONG_TABLE = Text(
    "`PCA` is fitted on the wrong table. It needs {title}.",
    "`PCA` навчається не на тій таблиці. Потрібно: {title}.",
    "`PCA` обучается не на той таблице. Нужна такая: {title}.",
)
OTHER_SIZE = Text(
    "Its size should be {expected}, and is {got}.",
    "Її розмір має бути {expected}, а в тебе — {got}.",
    "Её размер должен быть {expected}, а у вас — {got}.",
)
OTHER_SPREAD = Text(
    "Its columns' standard deviations should be {expected}, and are {got}.",
    "Стандартні відхилення її стовпців мають бути {expected}, а в тебе — {got}.",
    "Стандартные отклонения её столбцов должны быть {expected}, а у вас — {got}.",
)
OTHER_ROW = Text(
    "Its first row should be {expected}, and is {got}.",
    "Її перший рядок має бути {expected}, а в тебе — {got}.",
    "Её первая строка должна быть {expected}, а у вас — {got}.",
)
WRONG_HELPER = Text(
    "The fault is in `{helper}`. It must return {title}, here {expected}, but returns {got}.",
    "Помилка у функції `{helper}`. Вона має повернути {title}, тут це {expected}, а повертає "
    "{got}.",
    "Ошибка в функции `{helper}`. Она должна вернуть {title}, здесь это {expected}, а возвращает "
    "{got}.",
)
ONLY_A_STEP = Text(
    "The function returns {title}, which is only a step on the way to the result.",
    "Функція повертає {title}, а це лише проміжний крок.",
    "Функция возвращает {title}, а это только промежуточный шаг.",
)
HOLDS = Text("{title} in `{name}`", "{title} в `{name}`", "{title} в `{name}`")
FITTED = Text(
    "the table that `PCA` is fitted on",
    "таблиця, на якій навчається `PCA`",
    "таблица, на которой обучается `PCA`",
)
SO_FAR = Text(
    "\nRight so far: {steps}. Look at what the code does next.",
    "\nУже правильно: {steps}. Шукай помилку в наступних діях.",
    "\nУже верно: {steps}. Ищите ошибку в следующих действиях.",
)
MISSED = Text(
    "\nWhen the function ends, none of its variables holds {title}: {expected}"
    "\nIf `{name}` is meant to, look at how it is computed. It holds: {got}",
    "\nНаприкінці роботи функції жодна змінна не містить цього кроку ({title}): {expected}"
    "\nЯкщо він мав бути в `{name}`, перевір, як обчислено цю змінну. Зараз у ній: {got}",
    "\nВ конце работы функции ни одна переменная не содержит этого шага ({title}): {expected}"
    "\nЕсли он должен быть в `{name}`, проверьте, как она вычисляется. Сейчас в ней: {got}",
)


def wrong_model(wanted: list[str], seen: Observation) -> Finding | None:
    """How the scikit-learn models that were fitted differ from those that the task names."""
    notes = [note.partition(" ") for note in seen.get("models", ())]
    for model, _, option in notes:
        if model in wanted and option and option.partition("=")[0] not in HARMLESS:
            return "model_option", OPTION.format(model=model, option=option)
    # With fewer models of the right kinds, the others may be written out by hand.
    fitted = _fitted(seen)
    return other_models(wanted, seen) if fitted != [m for m in wanted if m in fitted] else None


def other_models(wanted: list[str], seen: Observation) -> Finding | None:
    if wanted and (fitted := _fitted(seen)) and fitted != wanted:
        lists = [", ".join(f"`{model}`" for model in models) for models in (wanted, fitted)]
        return "other_models", OTHER_MODELS.format(expected=lists[0], got=lists[1])
    return None


def wrong_pca_table(steps: list[Step], index: int, seen: Observation) -> Finding | None:
    """A table that PCA needed and never got, beside one that it got and did not need."""
    wanted = [(step, np.array(step.values[index])) for step in steps if step.pca_input]
    wanted = [(step, rows) for step, rows in wanted if rows.size]
    tables = _pca_tables(seen)
    missing = [(s, rows) for s, rows in wanted if not any(_same_cloud(t, rows) for t in tables)]
    stray = [t for t in tables if not any(_same_cloud(t, rows) for _, rows in wanted)]
    if not (missing and stray):
        return None
    (step, right), got = missing[-1], stray[0]
    if got.shape != right.shape:
        how = OTHER_SIZE.format(expected=size(right.shape), got=size(got.shape))
    elif not np.allclose(got.std(axis=0), right.std(axis=0), 1e-3):
        how = OTHER_SPREAD.format(expected=inline(right.std(axis=0)), got=inline(got.std(axis=0)))
    else:
        how = OTHER_ROW.format(expected=inline(right[0]), got=inline(got[0]))
    return "pca_on_wrong_table", WRONG_TABLE.format(title=step.title) + how


def wrong_helper(steps: list[Step], index: int, seen: Observation) -> Finding | None:
    for step in steps:
        got = seen.get("variables", {}).get(f"{step.helper}()", step.values[index])
        if step.helper and step.values[index] and not _holds(step, index, got):
            values = {"expected": inline(step.values[index]), "got": inline(got)}
            return "helper_wrong", WRONG_HELPER.format(
                helper=step.helper, title=step.title, **values
            )
    return None


def returned_step(steps: list[Step], seen: list[Observation]) -> Finding | None:
    for step in steps:
        if all(_holds(step, index, call.get("value")) for index, call in enumerate(seen)):
            return "stopped_halfway", ONLY_A_STEP.format(title=step.title)
    return None


def right_so_far(steps: list[Step], index: int, seen: Observation) -> Text | None:
    """The steps that the student's own variables hold."""
    found = []
    for step in steps:
        names = [n for n, value in seen.get("variables", {}).items() if _holds(step, index, value)]
        if names:
            found.append(HOLDS.format(title=step.title, name=names[0]))
        elif step.pca_input and (tables := _pca_tables(seen)):
            found += [FITTED] * all(_same_cloud(t, np.array(step.values[index])) for t in tables)
    return SO_FAR.format(steps=joined(found, "; ")) if found else None


def first_missed(
    steps: list[Step], seen: list[Observation], index: int, parameters: list[str]
) -> Text | None:
    """The first step after those that are right, beside the variable that stands in its place."""
    held = seen[index].get("variables", {})
    taken, names = set(parameters), {step.name for step in steps}
    ahead: list[Step] = []
    for step in steps:
        holders = {name for name, value in held.items() if _serves_as(step, index, value)}
        taken |= holders
        ahead = [] if holders else [*ahead, step]
    # What PCA is fitted on, and what a helper returns, have findings of their own.
    for step in (s for s in ahead if s.values[index] and not s.pca_input and not s.helper):
        distances = {
            name: np.linalg.norm(np.abs(array) - np.abs(np.array(step.values[index])))
            for name, value in held.items()
            if name not in taken | names
            and value != seen[index].get("value")
            and _sized_as(step, name, seen)
            and (array := as_array(Part(2), value)) is not None
        }
        nearest = min(distances, key=lambda name: float(distances[name]), default=None)
        namesake = len(shape_of(held.get(step.name))) == len(shape_of(step.values[index]))
        if name := step.name if namesake and step.name in held.keys() - taken else nearest:
            values = {"expected": block(step.values[index]), "got": block(held[name])}
            return MISSED.format(title=step.title, name=name, **values)
    return None


def _sized_as(step: Step, name: str, seen: list[Observation]) -> bool:
    own = [shape_of(call.get("variables", {}).get(name)) for call in seen]
    return own == [shape_of(value) for value in step.values]


def _serves_as(step: Step, index: int, value: Plain) -> bool:
    """Whether a right solution might hold the step in this form: transposed, without signs,
    squared, with further columns, or with the divisor n for n - 1."""
    got, right = as_array(Part(2), value), np.abs(np.array(step.values[index], float))
    if got is None or not (got.ndim and right.ndim and right.size):
        return False
    roots = [np.sqrt(abs(got))] * step.any_sign
    for form in (got, got.T, got[..., : right.shape[-1]], *roots):
        if form.size == right.size and form.any():
            factor = np.linalg.norm(right) / np.linalg.norm(form)
            if 0.7 < factor < 1.4 and np.allclose(factor * abs(form).ravel(), right.ravel(), 1e-4):
                return True
    return _holds(step, index, value)


def _holds(step: Step, index: int, value: Plain) -> bool:
    right = np.array(step.values[index], float)
    part = Part(2 if right.ndim > 1 else 1, match="sign" if step.any_sign else "ordered")
    got = as_array(part, value)
    if step.helper and got is not None and got.size and got.sum() > 0:
        value = (got * right.sum() / got.sum()).tolist()
    return same_part(part, value, right.tolist(), 1e-4)


def _fitted(seen: Observation) -> list[str]:
    return [note for note in seen.get("models", ()) if " " not in note and note not in WRAPPERS]


def _pca_tables(seen: Observation) -> list[Array]:
    tables = (as_array(Part(2), rows) for rows in seen.get("pca_tables", ()))
    return [t for t in tables if t is not None and t.ndim == 2 and np.isfinite(t).all()]


def _same_cloud(table: Array, right: Array) -> bool:
    """Whether PCA finds the same shares in both: a shift or a common factor does not matter."""
    if table.shape != right.shape:
        return False
    with np.errstate(all="ignore"):
        own, wanted = (np.linalg.svd(X - X.mean(axis=0), compute_uv=False) for X in (table, right))
        return bool(np.allclose(own / own.sum(), wanted / wanted.sum(), atol=1e-6))
