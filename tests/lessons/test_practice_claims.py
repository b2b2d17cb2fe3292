"""What the practice and its questions claim, beyond the outputs that nbval guards."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import skew
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, train_test_split

from pcalab import phones
from pcalab.figures.practice.leak import SAMPLE_SIZES
from pcalab.leakage import honest_and_leaky, random_samples
from tasks.algebra import axes, centred, projections, spectrum, standardised
from tasks.pca_practice.e13_retained import retained_variance
from tasks.pca_practice.phones import feature_board, raw_board
from tasks.pca_practice.questions import QUESTIONS

NOTEBOOK = Path(__file__).parents[2] / "source/pca_practice/practice.ipynb"
CELLS = {cell["id"]: cell for cell in json.loads(NOTEBOOK.read_bytes())["cells"]}

RAW = raw_board()
BOARD = feature_board(RAW)
X = BOARD[phones.FEATURES].to_numpy(float)
Z = standardised(X)
W, T, LAMBDAS = axes(Z), projections(Z), spectrum(Z)
FRAUD = BOARD[phones.FRAUD].to_numpy() == 1
PRICE, TYPICAL, CATALOGUE, YEAR, MEMORY, CONDITION, AGE = range(7)
OUTLIER = X[:, PRICE] > 70_000
COLLECTORS = OUTLIER & (BOARD[phones.MODEL] == "Gamma X").to_numpy()
RELATIVE_PRICE = X[:, PRICE] / X[:, TYPICAL]
SIX = np.array([[4, 8], [8, 5], [9, 8], [13, 10], [16, 9], [16, 14]], dtype=float)


def wording(question, language="uk"):
    texts = [question.text, *(t for o in question.options for t in (o.text, o.reason))]
    return " ".join(text[language] for text in texts)


PROSE = {
    name: "".join(cell["source"]).replace("{,}", ",")
    for name, cell in CELLS.items()
    if cell["cell_type"] == "markdown"
} | {f"ask_{question.name}": wording(question) for question in QUESTIONS}


def says(cell, phrase):
    """Whether the cell has the phrase, whose numbers are written here with Python's point."""
    return re.sub(r"(?<=\d)\.(?=\d)", ",", phrase) in PROSE[cell]


def printed(cell):
    return "".join(line for output in CELLS[cell]["outputs"] for line in output.get("text", []))


def decimals(text):
    return {number.replace(",", ".") for number in re.findall(r"\d+[.,]\d+", text)}


def degrees_between(a, b):
    return np.degrees(np.arccos(np.abs((a * b).sum(axis=0)).clip(max=1)))


def in_units_of(hryvnias):
    return X / ([hryvnias] * 3 + [1] * 4)


# The cells whose printed numbers each text quotes, perhaps rounded.
QUOTES = {
    "text_s2_estimates": ["cleaning_result"],
    "text_s4": ["pair_result"],
    "ask_standardising": ["pair_result"],
    "text_s4_ex6": ["library_covariance"],
    "ask_eigenvalues": ["library_pca"],
    "text_s5_reading": ["library_pca"],
    "text_s6_ex9": ["two_by_two_result", "projection_result"],
    "text_s7_reconstruction": ["counting_result"],
    "ask_reconstruction": ["reconstruction", "axes_result"],
    "text_s8_tails": ["medians_result"],
    "text_s8_why": ["two_tails"],
    "text_s9_units": ["scaling_result"],
    "text_s9_rule": ["unscaled_axis"],
    "text_s10_reading": ["leakage"],
    "text_s11": ["leakage"],
    "text_s11_reading": ["pipeline_result"],
    "text_h2_question": ["without_result"],
    "text_h3_plot": ["deviation_result"],
    "deviation_explanation": ["deviation_result"],
}
GIVEN = {"text_s2_estimates": "0.82", "text_s7_ex10": "0.9", "ask_sign": "0.6 0.8"}
TESTED_BELOW = {
    "text_s5_reading": "0.71",
    "ask_regression": "0.414 0.917 0.5",
    "text_s8_tails": "0.5",
    "text_s8_why": "0.6",
    "text_s11": "54.4",
    "text_h3_plot": "0.749",
}


def test_every_decimal_in_the_prose_is_printed_by_a_cell_or_accounted_for():
    unsupported = {}
    for cell, text in PROSE.items():
        shown = decimals(" ".join(map(printed, QUOTES.get(cell, []))))
        known = {f"{float(number):.{places}f}" for number in shown for places in range(1, 5)}
        known |= decimals(GIVEN.get(cell, "")) | decimals(TESTED_BELOW.get(cell, ""))
        if missing := decimals(text) - known:
            unsupported[cell] = missing
    assert unsupported == {}


@pytest.mark.parametrize(
    ("cell", "figures"),
    {
        "raw_board": ["(1212, 8)"],
        "dirt": [": 215", ": 12", ": 48", ": 101"],
        "clean_table": ["(1100, 7)", "139"],
        "estimates_result": ["True"],
        "complaints": ["100%", " 2%"],
        "axes_result": ["2.7963 1.1127 1.0755 0.9463 0.6691 0.3962 0.0103", "7.0064"],
        "svd": ["2.7963 1.1127 1.0755 0.9463 0.6691 0.3962 0.0103"],
        "signs_result": ["[0. 0. 0. 0. 0. 0. 0.]"],
        "outliers": [": 6", " 4. 67. 70."],
        "two_by_two_result": ["32", "112", "576", "28 і 4", "87.5%", "26.6°"],
        "counting_result": ["90%: 5", "55.8%"],
        "own_pca": ["True"],
        "medians_result": ["-1.01", "-0.32", "1.31", "-0.43", "-0.38"],
        "leakage": ["+1.50 ± 0.32", "6 із 30", "+9.40 ± 0.65", "26 із 200", "+0.73"],
        "without_result": ["0.308]", "5 із 6"],
        "deviation_result": ["2.31%", "0.993"],
    }.items(),
)
def test_the_notebook_stores_the_reference_figures(cell, figures):
    assert [figure for figure in figures if figure not in printed(cell)] == []


def test_each_question_has_the_same_numbers_in_every_language():
    for question in QUESTIONS:
        numbers = [sorted(re.findall(r"\d+", wording(question, code))) for code in ("en", "ru")]
        assert numbers == [sorted(re.findall(r"\d+", wording(question)))] * 2, question.name


def test_no_stretch_has_nothing_to_do_for_ten_minutes():
    words_a_minute, minutes_a_cell = 100, 0.5  # slow reading, as it is mathematics
    minutes = 0
    for name, cell in CELLS.items():
        source = "".join(cell["source"])
        answer = cell["metadata"].get("nbgrader", {}).get("solution")
        if answer or re.search(r"\b(ask|turn_axis|price_units|shrink_sample)\(", source):
            minutes = 0
        elif cell["cell_type"] == "markdown":
            minutes += len(source.split()) / words_a_minute
        else:
            minutes += minutes_a_cell
        assert minutes <= 10, name


def test_the_dirt():
    assert RAW[phones.CONDITION].mode()[0] == "добре"  # grade 2
    dearest = RAW.nlargest(6, phones.PRICE)
    assert not dearest[phones.FRAUD].any() and {3, 11} < set(dearest.index)
    assert (OUTLIER.sum(), COLLECTORS.sum()) == (6, 4)
    assert (X[COLLECTORS][:, [YEAR, CONDITION]] == [2017, 4]).all()
    assert X[COLLECTORS, PRICE].min() > 80_000
    honest, frauds = RAW[phones.PRICE].isna().groupby(RAW[phones.FRAUD]).mean()
    assert frauds > 5 * honest


def test_3000_is_usual_for_an_older_alfa_and_not_for_a_new_gamma():
    typical = BOARD.groupby([phones.FAMILY, phones.YEAR])[phones.TYPICAL].median()
    assert typical["Alfa", 2021] == pytest.approx(3000, rel=0.25)
    assert typical["Gamma", 2024] > 5 * 3000


def test_a_model_with_complaints_shines_on_the_archive_and_passes_every_new_advert():
    complaints = RAW.loc[RAW[phones.PRICE].notna() & ~RAW.duplicated(), phones.COMPLAINTS]
    archive = np.column_stack([Z, complaints])
    model = LogisticRegression().fit(archive, FRAUD)
    assert model.score(archive, FRAUD) > 0.97
    assert not model.predict(np.column_stack([Z, np.zeros(len(Z))])).any()


def test_correlations():
    strength = np.abs(np.corrcoef(X.T) - np.eye(7))
    assert strength[TYPICAL, CATALOGUE] == strength[TYPICAL].max() == pytest.approx(strength.max())
    assert np.corrcoef([-1, 0, 1], [1, 0, 1])[0, 1] == 0
    for lonely in (MEMORY, CONDITION, AGE):  # each adds almost a whole dimension
        unexplained = np.linalg.lstsq(np.delete(Z, lonely, axis=1), Z[:, lonely])[1][0] / len(Z)
        assert unexplained > 0.9


def test_the_sliders_cloud():
    scope = {"np": np}
    exec("".join(CELLS["axis_slider"]["source"][:-1]), scope)
    cloud = centred(scope["demo_cloud"])
    angles = np.arange(0, 181, 5)
    directions = np.array([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    variances = (cloud @ directions).var(axis=0, ddof=1)
    errors = (cloud @ [-directions[1], directions[0]]).var(axis=0, ddof=1)
    assert variances.argmax() == errors.argmin()
    assert says("ask_best_axis", f"спробуй {angles[errors.argmax()]}°")
    assert np.allclose(variances.round(2) + errors.round(2), 5.98)  # even as the bars round them


def test_standardising():
    assert X[:, PRICE].std() / X[:, CONDITION].std() == pytest.approx(10_000, rel=0.05)
    assert says("ask_standardising", f"на {Z[:, PRICE].max():.0f} стандартних")
    assert np.allclose(skew(Z), skew(X))
    assert np.allclose(np.cov(Z.T), np.corrcoef(X.T) * 1100 / 1099)


def test_the_components_are_uncorrelated_and_no_projection_does_better():
    assert np.allclose(np.cov(T.T), np.diag(LAMBDAS))
    assert np.allclose(np.linalg.norm(T - T[0], axis=1), np.linalg.norm(Z - Z[0], axis=1))
    rotations = np.linalg.qr(np.random.default_rng(0).normal(size=(30, 7, 7))).Q
    for k in range(1, 8):
        best, *others = (((Z - Z @ V[:, :k] @ V[:, :k].T) ** 2).sum() for V in (W, *rotations))
        assert best / 1099 == pytest.approx(LAMBDAS[k:].sum(), abs=1e-9)
        assert best <= min(others) + 1e-9


def test_eig_guarantees_no_order_no_right_angles_and_no_real_numbers():
    values, vectors = np.linalg.eig(np.cov(np.random.default_rng(0).normal(size=(40, 4))))
    assert np.iscomplex(values).any()
    assert not np.allclose(vectors.conj().T @ vectors, np.eye(40))
    assert {-1, 1} <= set(np.sign(np.diff(values.real)))


def test_the_svd_gives_the_same_scores_and_is_more_precise_for_tiny_eigenvalues():
    U, s, _ = np.linalg.svd(Z, full_matrices=False)
    assert np.allclose(np.abs(U * s), np.abs(T))
    shrink = np.array([1] * 6 + [1e-8])
    flat, tiny = (T * shrink) @ W.T, LAMBDAS[-1] * 1e-16
    errors = {
        solver: abs(PCA(svd_solver=solver).fit(flat).explained_variance_[-1] / tiny - 1)
        for solver in ("full", "covariance_eigh")
    }
    assert errors["full"] < 1e-3 < errors["covariance_eigh"]
    assert [PCA().fit(rows)._fit_svd_solver for rows in (Z, Z[:20])] == ["covariance_eigh", "full"]


def test_a_rotation_removes_the_correlation_but_so_does_a_shear():
    shear = np.linalg.inv(np.linalg.cholesky(np.cov(Z.T))).T
    for change in (W, shear):
        assert np.allclose(np.corrcoef((Z @ change).T), np.eye(7))
    assert says("ask_standardising", "Її прибере поворот осей.")


def test_a_mirror_image_is_another_axis():
    assert says("ask_sign", f"{degrees_between(np.array([0.6, 0.8]), [-0.6, 0.8]):.0f}°")


def test_loadings():
    assert W[:4, 0].min() > 0.38 and np.abs(W[4:, 0]).max() < 0.06
    assert W[:, 6] == pytest.approx([0, -0.71, 0.71, 0, 0, 0, 0], abs=0.03)
    assert np.abs(W[:, :2]).max(axis=1).min() > 0.2  # PC1 and PC2 need every feature
    # Size decides, whatever the sign: on PC2, the year outweighs the account's age.
    assert -W[YEAR, 1] > W[AGE, 1] > 0 and says("ask_loadings", "модуль навантаження")


def test_it_is_the_collectors_phones_that_pull_the_second_axis():
    assert ((T[:, 1] > 5) == COLLECTORS).all()
    assert degrees_between(W, axes(standardised(X[~COLLECTORS])))[1] > 45
    ordinary = np.flatnonzero(~OUTLIER)
    for rows in np.random.default_rng(0).choice(ordinary, (20, 6)):
        assert degrees_between(W, axes(standardised(np.delete(X, rows, axis=0))))[1] < 10


def test_six_points():
    assert axes(SIX)[:, 0] == pytest.approx(np.array([2, 1]) / 5**0.5)
    assert centred(SIX)[0].tolist() == [-7, -1]
    assert sorted(projections(SIX)[:, 1] ** 2) == pytest.approx([0, 0, 5, 5, 5, 5])
    forward, swapped = np.polyfit(*SIX.T, 1)[0], 1 / np.polyfit(*SIX.T[::-1], 1)[0]
    assert says("ask_regression", f"з {forward:.3f} до {swapped:.3f}")
    assert axes(SIX[:, ::-1])[::-1, 0] == pytest.approx(axes(SIX)[:, 0])


def test_what_five_components_lose():
    assert says("text_s7_reconstruction", f"всі {T[:, :5].size} чисел")
    lost = (T[:, 5:] @ W[:, 5:].T) ** 2
    share = lost.sum() / (Z**2).sum()
    assert says("ask_reconstruction", f"зберігають {1 - share:.0%}")
    assert says("ask_reconstruction", f"становить {share:.0%}")
    assert says("ask_reconstruction", f"ціна втрачає {lost[:, PRICE].mean():.0%}")
    assert lost[:, AGE].mean() < 0.001
    assert (lost.sum(axis=1) / (Z**2).sum(axis=1) > 0.5).sum() > 1


def test_frauds_lie_in_both_tails_of_a_direction_with_little_variance():
    cheap, dear = (
        RELATIVE_PRICE[FRAUD & side] for side in (RELATIVE_PRICE < 1, RELATIVE_PRICE > 1)
    )
    assert np.median(cheap) == pytest.approx(1 / 3, abs=0.02) and 3 < np.median(dear) < 4
    share = np.var((Z[:, PRICE] - Z[:, TYPICAL]) / 2**0.5, ddof=1) / LAMBDAS.sum()
    assert says("text_s8_why", f"лише {share:.0%} дисперсії")
    assert roc_auc_score(FRAUD, np.zeros(len(X))) == 0.5


def test_the_first_two_components_miss_the_frauds_in_either_tail():
    aucs = np.array([roc_auc_score(FRAUD, pc) for pc in (*T.T[:2], *np.abs(T.T[:2]))])
    assert np.maximum(aucs, 1 - aucs).max() < 0.6 and says("text_s8_why", "вищого за 0.6")


def test_stratified_folds_have_nearly_the_same_share_of_frauds():
    shares = [FRAUD[fold].mean() for _, fold in StratifiedKFold(5).split(X, FRAUD)]
    assert 0 < np.ptp(shares) < 0.005 and says("text_s11", "майже однакові")


def test_young_accounts_are_likelier_frauds():
    young = X[:, AGE] < np.median(X[:, AGE])
    assert FRAUD[young].mean() > 1.5 * FRAUD[~young].mean()


def test_units():
    assert axes(in_units_of(100))[AGE, 0] > 0.999
    assert np.allclose(standardised(in_units_of(1000)), Z)
    assert (spectrum(in_units_of(1e6)) < 0.001).sum() == 3
    assert (LAMBDAS < 0.3).sum() == 1


@pytest.fixture(scope="module")
def experiments():
    """The lesson's first two experiments: the tables, the test size, and each table's split."""
    return [
        (
            rows,
            size,
            [train_test_split(x, test_size=size, random_state=s) for s, x in enumerate(rows)],
        )
        for rows, size in (([X] * 30, 275), (random_samples(X, 40), 20))
    ]


def test_the_experiment_measures_what_exercise_13_does(experiments):
    references = ([54.5574, 56.0559], [53.4160, 62.8162])
    for (tables, test_size, splits), means in zip(experiments, references, strict=True):
        one_by_one = [
            [100 * retained_variance(rows, test, 2) for rows in (train, np.vstack([train, test]))]
            for train, test in splits
        ]
        at_once = np.transpose(honest_and_leaky(tables, test_size))
        assert np.allclose(at_once, one_by_one)
        assert at_once.mean(axis=0) == pytest.approx(means, abs=6e-5)


def test_on_unseen_rows_the_leaky_model_keeps_little_of_its_lead(experiments):
    leads = []
    for train, test in experiments[1][2]:
        sample = np.vstack([train, test])
        unseen = X[~(X[:, None] == sample).all(axis=2).any(axis=1)]
        leads.append(retained_variance(sample, unseen, 2) - retained_variance(train, unseen, 2))
    # It does keep some, having been fitted on twice as many rows.
    assert says("text_s10_reading", f"близько {100 * np.mean(leads):.0f} в. п.")


def test_the_leak_grows_as_the_sample_shrinks():
    scores = (honest_and_leaky(random_samples(X, size), size // 2) for size in SAMPLE_SIZES)
    gaps = [(leaky - honest).mean() for honest, leaky in scores]
    assert gaps == sorted(gaps, reverse=True) and gaps[-1] > 0


def test_when_only_the_axes_leak_the_score_never_falls_unless_it_is_centred_again(experiments):
    plain, centred_again = [], []
    for train, test in experiments[0][2] + experiments[1][2]:
        Z_train, Z_test = standardised(train), standardised(test, like=train)
        Z_all = np.vstack([Z_train, Z_test])
        honest, leaky = np.linalg.norm(Z_test @ axes(Z_train, 2)), axes(Z_all, 2)
        plain.append(np.linalg.norm(Z_test @ leaky) < honest)
        centred_again.append(np.linalg.norm((Z_test - Z_all.mean(axis=0)) @ leaky) < honest)
    assert not any(plain) and says("text_s11", f"в жодному з цих {len(plain)}")
    assert says("text_s11", f"різниць {sum(centred_again)}.")


def test_medians_from_training_rows_alone_lower_the_honest_score():
    kept = []
    for seed in range(30):
        train, test = train_test_split(BOARD, test_size=275, random_state=seed)
        group = [phones.MODEL, phones.YEAR]
        medians = train.groupby(group)[phones.PRICE].median().rename(phones.TYPICAL)
        rebuilt = [
            rows.drop(columns=phones.TYPICAL).join(medians, on=group)[phones.FEATURES].to_numpy()
            for rows in (train, test)
        ]
        kept.append(retained_variance(*rebuilt, 2))
    assert says("text_s11", f"вийде {np.mean(kept):.1%}")


def test_with_logarithms():
    logged = standardised(np.hstack([np.log(X[:, :3]), X[:, 3:]]))
    loadings, scores = axes(logged), projections(logged)
    assert abs(skew(scores[:, 0])) < skew(T[:, 0]) / 2
    assert all(abs(roc_auc_score(FRAUD, scores[:, j]) - 0.5) < 0.11 for j in (0, 1))
    assert (loadings[PRICE] * loadings[TYPICAL] < 0).sum() == 5
    assert says("text_h3_plot", f"було б {roc_auc_score(FRAUD, -scores[:, 5]):.3f}")
    # Three clusters, with the six outliers beyond them all.
    deviation = np.log(RELATIVE_PRICE)
    assert deviation[OUTLIER].min() > deviation[~OUTLIER].max()
    pc6 = scores[:, 5]
    assert np.median(pc6[FRAUD & (deviation < 0)]) < pc6[~FRAUD].min()
    assert np.median(pc6[FRAUD & (deviation > 0)]) > pc6[~FRAUD & ~OUTLIER].max()
