"""Every number and every "always" in the assignment's prose and questions, put to the test."""

import ast
import io
import re
from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock

import nbformat
import numpy as np
import pandas as pd
import pytest
from harness import REPOSITORY
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal, spearmanr
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import Isomap
from sklearn.model_selection import KFold, StratifiedShuffleSplit, cross_val_score
from sklearn.preprocessing import scale

from pcalab import folder
from pcalab.figures.assignment.faces import COUNTS
from tasks.pca_assignment.generators import generate_tables
from tasks.pca_assignment.questions import QUESTIONS

SOURCE = REPOSITORY / "source" / "pca_assignment"
CELLS = {cell.id: cell for cell in nbformat.read(SOURCE / "assignment.ipynb", as_version=4).cells}


@pytest.fixture(scope="module")
def lesson():
    """The solved notebook's variables. Nothing is drawn, checked or written."""
    names = {}
    exec(CELLS["setup"].source.replace('start("assignment")', ""), names)
    silenced = ("figures", "ask", "handin", "write_answer", "written_answer")
    names |= {name: Mock() for name in names if name.startswith(silenced)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folder, "_home", SOURCE)
        for cell in CELLS.values():
            if cell.cell_type == "code" and cell.id != "setup" and "check(" not in cell.source:
                exec(cell.source, names)
    return SimpleNamespace(**names)


@pytest.fixture(
    scope="module", params=[0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 12))]
)
def tables(request):
    """Every course draws its own tables for tasks 1 and 2, and the text must fit them all."""
    files = generate_tables(request.param).values()
    return [pd.read_csv(io.BytesIO(content)).to_numpy() for content in files]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table(rng):
    return rng.normal(size=(30, 5)) @ rng.normal(size=(5, 5)) + 3


def says(cell, *phrases):
    """The cell has each phrase, in which a decimal point stands for the lesson's comma."""
    for phrase in phrases:
        assert phrase.replace(".", ",") in CELLS[cell].source.replace("{,}", ",")


def right_option(name):
    [question] = [question for question in QUESTIONS if question.name == name]
    [option] = [option for option in question.options if option.right]
    return option.text.en


def degrees(a, b):
    """The angle between two lines."""
    return np.degrees(np.arccos(min(1, abs(a @ b) / np.linalg.norm(a) / np.linalg.norm(b))))


def correlation(a, b):
    return np.corrcoef(a, b)[0, 1]


def rmse(a, b):
    return np.sqrt(np.mean((a - b) ** 2))


def lost(model, X):
    return np.sum((X - model.inverse_transform(model.transform(X))) ** 2) / (len(X) - 1)


def first_axis(points):
    return np.linalg.eigh(np.cov(points.T)).eigenvectors[:, -1]


def test_the_time_table_adds_up():
    rows = [line.split("|")[2:6] for line in CELLS["title"].source.splitlines() if "| " in line]
    *parts, total = [[sum(map(int, re.findall(r"\d+", x))) for x in row] for row in rows[1:]]
    minutes, optional, _, points = np.sum(parts, axis=0)
    assert (minutes, optional, points) == (total[0], total[1], total[3]) == (190, 50, 20)
    says("title", "чуть больше трёх часов", f"ещё {optional} минут")


def test_no_stretch_runs_over_ten_minutes_with_nothing_to_do():
    """At 120 words a minute, half a minute a displayed formula and ten lines of code a minute."""
    minutes = 0
    for cell in CELLS.values():
        is_slider = re.search(r"figures\.(turn_axis|compression|denoising)\(", cell.source)
        if cell.cell_type == "markdown":
            words = re.findall(r"\w{2,}", re.sub(r"\$\$.*?\$\$", "", cell.source))
            minutes += len(words) / 120 + cell.source.count("$$") / 4
        else:
            minutes += len(cell.source.splitlines()) / 10
        assert minutes <= 10, cell.id
        if is_slider or cell.source.startswith("ask(") or "BEGIN SOLUTION" in cell.source:
            minutes = 0


def test_every_question_is_asked_once_and_has_one_right_option():
    asked = [c.source[5:-2] for c in CELLS.values() if c.source.startswith("ask(")]
    assert asked == [question.name for question in QUESTIONS]
    assert all(right_option(name) for name in asked)


def test_no_answer_cell_makes_the_grader_run_an_illustration():
    shown = [c for c in CELLS.values() if "illustration" in c.metadata.get("tags", [])]
    bound = set()
    for statement in (s for cell in shown for s in ast.parse(cell.source).body):
        if isinstance(statement, ast.Assign):
            bound |= set(re.findall(r"\w+", ast.unparse(statement.targets[0])))
    others = [c.source for c in CELLS.values() if c.cell_type == "code" and c not in shown]
    assert len(bound) > 30 and not bound & set(re.findall(r"\w+", "\n".join(others)))


def test_the_axis_of_most_variance_has_the_least_error(lesson):
    X, angles = lesson.cloud_centred, np.radians(np.arange(0, 180, 5))
    axes = np.column_stack([np.cos(angles), np.sin(angles)])
    variances = (X @ axes.T).var(axis=0, ddof=1)
    errors = np.array([np.sum((X - np.outer(X @ w, w)) ** 2) / (len(X) - 1) for w in axes])
    assert_allclose(variances + errors, X.var(axis=0, ddof=1).sum())
    assert variances.argmax() == errors.argmin()
    assert f"{variances.max():.2f}" == f"{lesson.cloud_lambdas[0]:.2f}"
    says("theory", f"из {len(X)} объектов")


def test_the_first_axis_is_steeper_than_the_regression_line(lesson):
    x, y = lesson.cloud_model.components_[0]
    assert y / x > 1.3 * np.polyfit(*lesson.cloud.T, deg=1)[0] > 0


def test_eigenvectors_the_svd_and_scikit_learn_agree(table):
    X_c, C, model = table - table.mean(axis=0), np.cov(table.T), PCA().fit(table)
    U, s, Wt = np.linalg.svd(X_c, full_matrices=False)
    assert_allclose(Wt.T @ np.diag(s**2 / 29) @ Wt, C)
    assert_allclose(s**2 / 29, model.explained_variance_)
    assert_allclose(abs(Wt), abs(model.components_))
    assert_allclose(U * s, X_c @ Wt.T, atol=1e-9)
    assert_allclose(np.cov(model.transform(table).T), np.diag(s**2 / 29), atol=1e-9)
    assert_allclose(model.explained_variance_.sum(), table.var(axis=0, ddof=1).sum())


def test_the_svd_suffers_less_from_rounding(rng):
    U, W = (np.linalg.qr(rng.normal(size=(rows, 2))).Q for rows in (20, 2))
    X = U @ np.diag([1, 1e-10]) @ W.T
    assert np.linalg.svd(X, compute_uv=False)[1] ** 2 == pytest.approx(1e-20, rel=1e-3, abs=0)
    assert np.linalg.eigvalsh(X.T @ X)[0] != pytest.approx(1e-20, rel=0.5, abs=0)


def test_the_error_is_the_discarded_variance_and_no_subspace_does_better(table, rng):
    X_c, error = table - table.mean(axis=0), lost(PCA(2).fit(table), table)
    assert_allclose(error, PCA().fit(table).explained_variance_[2:].sum())
    for Q in np.linalg.qr(rng.normal(size=(200, 5, 2))).Q:
        assert np.sum((X_c - X_c @ Q @ Q.T) ** 2) / 29 > error


def test_the_error_on_new_rows_is_not_the_discarded_variance(table):
    discarded = PCA().fit(table[:15]).explained_variance_[2:].sum()
    assert lost(PCA(2).fit(table[:15]), table[15:]) > 1.1 * discarded
    says("theory-api", "На тех строках, по которым найдены оси")


def test_a_wide_table_has_as_many_components_as_rows(lesson, table):
    assert lesson.eigenface_model.n_components_ == len(lesson.known_faces) < 4096
    assert PCA().fit(table).n_components_ == table.shape[1]
    says("theory-api", r"\min(n, p)")


def test_the_questions_arithmetic(lesson, rng):
    def with_variances(*variances):
        noise = rng.normal(size=(50, len(variances)))
        return PCA(whiten=True).fit_transform(noise) * np.sqrt(variances)

    share = PCA().fit(with_variances(20**2 / 49, 10**2 / 49)).explained_variance_ratio_[0]
    assert right_option("singular_values") == f"{share:.0%}"
    noise = PCA(2).fit(with_variances(9, 4, 1.2, 0.8)).noise_variance_
    assert right_option("noise_variance") == f"{noise:g}"
    d = lesson.gap_dimension(with_variances(100, 20, 18, 1, 1, 1))
    assert right_option("strong_factor") == str(d)
    assert lesson.gap_dimension(with_variances(9, 8, 2, 1)) == 2
    T = with_variances(100, 1)
    assert np.argmax([abs(correlation(T @ [0.3, 0.7], pc)) for pc in T.T]) == 0
    assert right_option("loading_or_correlation") == "With PC1"


def test_an_axis_error_falls_as_the_root_of_n_and_grows_as_variances_meet(lesson, rng):
    def error(variances, n):
        samples = rng.normal(size=(300, n, 2)) * np.sqrt(variances)
        return np.mean([degrees(first_axis(sample), np.array([1, 0])) for sample in samples])

    small, large = np.linalg.eigvalsh(lesson.cloud_covariance)
    assert_allclose([large, small], [(5 + 5**0.5) / 2, (5 - 5**0.5) / 2])
    says("estimates", f"{large:.2f} и {small:.2f}")
    assert 8 < error([large, small], 50) / error([large, small], 5000) < 13
    assert error([9, 1], 50) < error([3, 1], 50) < error([1.5, 1], 50)
    assert error([1, 1], 50) == pytest.approx(45, abs=5)


def test_close_variances_unsettle_their_axes_but_not_their_plane(rng):
    samples = rng.normal(size=(200, 2, 100, 3)) * np.sqrt([10, 9.8, 1])
    axes = [[np.linalg.eigh(np.cov(X.T)).eigenvectors.T for X in pair] for pair in samples]
    third, _, first = np.median([list(map(degrees, *pair)) for pair in axes], axis=0)
    assert first > 30 and third < 5


def test_reconstruction_of_new_rows_only_improves_with_k(table):
    errors = [lost(PCA(k).fit(table[:20]), table[20:]) for k in range(1, 6)]
    assert all(a > b for a, b in pairwise(errors)) and errors[-1] < 1e-20


def test_score_is_the_likelihood_of_the_probabilistic_model(lesson, table):
    model, variances = PCA(2).fit(table), PCA().fit(table).explained_variance_
    noise = variances[2:].mean()
    A = model.components_.T * np.sqrt(variances[:2] - noise)
    density = multivariate_normal(table.mean(axis=0), A @ A.T + noise * np.eye(5))
    assert_allclose(model.score(table), density.logpdf(table).mean())
    assert_allclose(lesson.toy_likelihood, lesson.toy_model.score(lesson.toy_test))
    assert lesson.toy_model.noise_variance_ == pytest.approx(0.49, abs=0.05)


def test_training_likelihood_only_grows_and_the_last_two_models_coincide(table):
    *scores, last = [PCA(d).fit(table).score(table) for d in range(1, 6)]
    assert all(a < b for a, b in pairwise(scores))
    assert_allclose(scores[-1], last)


def test_the_folds_of_a_pca_are_cut_in_order(table):
    assert_allclose(*(cross_val_score(PCA(2), table, cv=cv) for cv in (3, KFold(3))))
    says("task1-statement", "если передать ей модель `PCA`")


def test_task_1_explains_the_score_without_the_optional_section():
    says("task1-statement", "score(X)` показывает", "чем больше число, тем лучше")


def test_each_factor_raises_the_likelihood_and_a_lost_one_costs_more_than_a_spare(lesson, tables):
    scores = lesson.cv_scores(tables[0])
    *rising, best, too_many = scores[: scores.argmax() + 2]
    assert all(a < b for a, b in pairwise(rising))
    assert best - rising[-1] > 3 * (best - too_many) > 0


def test_scikit_learn_may_choose_an_approximate_solver(lesson):
    one, other = (PCA(10, random_state=seed).fit(lesson.faces).components_ for seed in (0, 1))
    assert not np.array_equal(one, other)


def test_the_irises(lesson):
    X, species, model = lesson.iris.data, lesson.iris.target, lesson.iris_plane_model
    T = model.transform(X)
    assert 0.975 < model.explained_variance_ratio_.sum() < 0.98
    says("pearson", "почти 98%")
    assert abs(spearmanr(T[:, 0], species).statistic) > 0.9
    r = np.corrcoef(X.T, T.T)[:4, 4:]
    assert_allclose(r, model.components_.T * T.std(axis=0) / X.std(axis=0)[:, None])
    residual = X - model.mean_ - np.outer(T[:, 0], model.components_[0])
    assert_allclose(r[:, 0] ** 2, 1 - residual.var(axis=0) / X.var(axis=0))
    # The groups' means resemble the components, and so does the mean of a wrong group.
    for group, pc in ((lesson.pc1_features, 0), (lesson.pc2_features, 1), ([3, 4], 0)):
        assert 0.8 < abs(correlation(scale(X)[:, np.array(group) - 1].mean(axis=1), T[:, pc])) < 1


def test_the_wines(lesson):
    Z, W, cultivar = (
        lesson.wine_standardised,
        lesson.wine_model.components_.T,
        lesson.wine_data.target,
    )
    says("biplot", f"{len(Z)} итальянских", f"{Z.shape[1]} признаков")
    assert (np.argsort(-abs(W), axis=0)[:2].T + 1).tolist() == [[7, 6], [10, 1]]
    assert degrees(W[5], W[6]) < 11 and degrees(W[2], W[9]) < 11
    says(
        "biplot-meaning",
        f"равна {correlation(Z[:, 5], Z[:, 6]):.2f}",
        f"всего {correlation(Z[:, 2], Z[:, 9]):.2f}",
        f"лишь {lesson.wine_model.explained_variance_ratio_.sum():.0%}",
    )
    means = np.array([Z[cultivar == index].mean(axis=0) for index in range(3)])
    assert means[:, [0, 9]].argmin(axis=0).tolist() == [1, 1]
    assert means[:, 6].argsort().tolist() == [2, 1, 0]


def test_cos2_and_contribution_choose_different_faces(lesson):
    says("cos2-meaning", f"approx {2**2 / (2**2 + 0.4**2):.2f}", f"= {4**2 / (4**2 + 3**2):.2f}")
    squares = PCA(10, random_state=0).fit_transform(lesson.faces) ** 2
    assert np.sum(squares.argmax(axis=0) != lesson.top_cos2(lesson.faces, 10)) >= 7


def test_a_chosen_face_may_lie_at_the_negative_end_of_its_eigenface(lesson):
    chosen = lesson.faces[lesson.top_cos2(lesson.faces, 10)].astype(float)
    scores = lesson.eigenface_model.transform(chosen).diagonal()
    assert scores.min() < 0 < scores.max()
    says("compression", "негатив")


def test_the_first_eigenfaces_are_brightness_and_lighting(lesson):
    T = lesson.eigenface_model.transform(lesson.known_faces)
    pictures = lesson.known_faces.reshape(-1, 64, 64)
    sidelight = pictures[:, :, :32].mean(axis=(1, 2)) - pictures[:, :, 32:].mean(axis=(1, 2))
    assert abs(correlation(T[:, 0], pictures.mean(axis=(1, 2)))) > 0.95
    assert sum(correlation(pc, sidelight) ** 2 for pc in T.T[:5]) > 0.7


def test_compression_improves_with_k_but_never_reaches_the_original(lesson):
    faces, model = lesson.unseen_faces, lesson.eigenface_model
    errors = [rmse(lesson.rebuild_faces(faces, k), faces) for k in COUNTS]
    assert all(a > b for a, b in pairwise(errors)) and errors[-1] > 0.05
    says("task5-statement", f"даже {COUNTS[-1]}", f"более {np.sum(model.singular_values_ > 1e-6)}")
    own = lesson.reconstruct(faces, model.mean_, model.components_[:100].T)
    assert_allclose(own, lesson.rebuild_faces(faces, 100), atol=1e-9)


def test_denoising(lesson):
    noisy, clean = lesson.noisy_faces, lesson.unseen_faces
    errors = {k: rmse(lesson.rebuild_faces(noisy, k), clean) for k in COUNTS}
    assert min(errors, key=errors.get) == 100 and round(rmse(noisy, clean) / errors[100]) == 3
    says("denoising-meaning", f"с {rmse(noisy, clean):.3f} до {errors[100]:.3f}")
    [suggested] = re.findall(r"```python(.*?)```", CELLS["denoising-meaning"].source, re.DOTALL)
    exec(suggested, dict(vars(lesson)))
    assert rmse(lesson.figures.face_row.call_args.args[0], clean[20:26]) < 0.1


def test_what_survives_the_projection(lesson):
    def kept(damage):
        return np.sum((damage @ lesson.eigenface_model.components_[:100].T) ** 2) / np.sum(
            damage**2
        )

    chessboard = (-1) ** np.indices((64, 64)).sum(axis=0).ravel()
    assert kept(lesson.noisy_faces - lesson.unseen_faces) == pytest.approx(100 / 4096, rel=0.1)
    assert kept(chessboard) < 0.001 and kept(np.ones(4096)) > 0.98


def test_pca_helps_the_classifier_only_when_rows_are_few(lesson):
    X, y = lesson.tumours, lesson.diagnoses
    few, many = (
        dict(zip(lesson.tumour_counts, lesson.tumour_curves[n], strict=True)) for n in (40, 400)
    )
    says("classifier", f"{len(X)} опухолей", f"{X.shape[1]} признаков")
    says("classifier-meaning", f"прав в {few[30]:.0%}", f"— в {few[5]:.0%}")
    says("classifier-meaning", f"выходит {many[10]:.0%}", f"выходит {many[30]:.0%}")
    assert max(few, key=few.get) == 5 and max(many.values()) - many[30] < 0.005
    splits = StratifiedShuffleSplit(10, train_size=40, random_state=0)
    assert_allclose(cross_val_score(LinearDiscriminantAnalysis(), X, y, cv=splits).mean(), few[30])


def test_no_projection_unrolls_the_spiral_and_isomap_does_unless_it_is_noisy(lesson, rng):
    def keeps_order(values):
        return abs(spearmanr(values.ravel(), lesson.spiral_path).statistic)

    points, angles = lesson.spiral_points, np.radians(np.arange(180))
    steps = np.diff(points @ [np.cos(angles), np.sin(angles)], axis=0)
    assert (steps > 0).any(axis=0).all() and (steps < 0).any(axis=0).all()
    assert keeps_order(lesson.spiral_views["Isomap"]) == pytest.approx(1)
    noisy = points + rng.normal(scale=1.5, size=points.shape)
    assert keeps_order(Isomap(n_components=1, eigen_solver="dense").fit_transform(noisy)) < 0.9
    assert abs(correlation(*PCA().fit_transform(points).T)) < 1e-9


def test_the_first_axis_bisects_the_crossing_clouds(lesson):
    R, flat = lesson.turn_matrix, lesson.flat_covariance
    turned = R @ flat @ R.T
    says("crossing", *(f"{value:.3f}" for value in turned.flat))
    axis = np.linalg.eigh(flat + turned).eigenvectors[:, -1]
    assert degrees(axis, np.array([1, 0])) == pytest.approx(30) == round(lesson.crossing_angle)


def test_only_the_weaker_component_and_one_of_icas_separate_the_clusters(lesson):
    def accuracy(values):
        rows = values.reshape(-1, 1), lesson.cluster_labels
        return LogisticRegression().fit(*rows).score(*rows)

    assert_allclose(lesson.cluster_points.var(axis=0), [4.5, 10], rtol=0.1)
    assert lesson.cluster_model.explained_variance_ratio_[0] == pytest.approx(0.7, abs=0.02)
    pc1, pc2, *ica, single = map(accuracy, lesson.cluster_views.values())
    assert max(pc1, single, min(ica)) < 0.55 and min(pc2, max(ica)) > 0.99
    assert lesson.ica_agreement == pytest.approx(1)


def test_a_unit_error_in_any_feature_changes_the_answer_until_standardised(lesson, tables):
    X = tables[1]
    assert lesson.gap_dimension(X) > 1
    for is_wrong in np.eye(X.shape[1]):
        spoilt = X * np.where(is_wrong, 1000, 1)
        model = PCA().fit(spoilt)
        assert degrees(model.components_[0], is_wrong) < 1
        assert model.explained_variance_ratio_[0] > 0.999 and lesson.gap_dimension(spoilt) == 1
        assert_allclose(scale(spoilt), scale(X), atol=1e-9)
