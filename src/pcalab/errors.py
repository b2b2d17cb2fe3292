"""Turn an exception in a student's code into a verdict."""

from pcalab.observing import Observation
from pcalab.text import Text
from pcalab.verdict import NOT_ATTEMPTED, Verdict

CRASHED = Text(
    "The code stopped with an error: `{error}`",
    "Код зупинився з помилкою: `{error}`",
    "При выполнении кода возникла ошибка: `{error}`",
)

# Names that old tutorials still use, as they appear in the exception's text.
REMOVED = {
    "cross_validation": Verdict(
        "mistake",
        Text(
            "The module `sklearn.cross_validation` no longer exists. "
            "Import `cross_val_score` from `sklearn.model_selection`.",
            "Модуля `sklearn.cross_validation` більше немає. "
            "Імпортуй `cross_val_score` із `sklearn.model_selection`.",
            "Модуля `sklearn.cross_validation` больше нет. "
            "Импортируйте `cross_val_score` из `sklearn.model_selection`.",
        ),
        "removed_cross_validation",
    ),
    "RandomizedPCA": Verdict(
        "mistake",
        Text(
            "The class `RandomizedPCA` no longer exists. Use `PCA` from `sklearn.decomposition`.",
            "Класу `RandomizedPCA` більше немає. Візьми `PCA` із `sklearn.decomposition`.",
            "Класса `RandomizedPCA` больше нет. Возьмите `PCA` из `sklearn.decomposition`.",
        ),
        "removed_randomized_pca",
    ),
}


def explain(seen: Observation | str, text: str = "") -> Verdict:
    """The verdict on an exception, as `failure` describes it."""
    seen = Observation(error=seen, message=text) if isinstance(seen, str) else seen
    error, message = seen["error"], seen.get("message", "")
    if error == "NotImplementedError":
        return NOT_ATTEMPTED
    if error in {"ImportError", "ModuleNotFoundError", "AttributeError", "NameError"}:
        for name, verdict in REMOVED.items():
            if f"{name}'" in message:
                return verdict
    said = CRASHED.format(error=f"{error}: {message}".replace("`", "'"))
    return Verdict("error", said, error=error)
