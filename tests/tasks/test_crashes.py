"""Real errors from the real libraries get their cause, and the student's own line."""

import pytest
from trial import notebook, run_cell

from pcalab.causes import CAUSES
from pcalab.error_types import MEANINGS
from pcalab.text import LANGUAGES

# `X` is a matrix, and `table` a numeric DataFrame.
CRASHES = {
    "from sklearn.cross_validation import cross_val_score": "removed_cross_validation",
    "from sklearn.decomposition import RandomizedPCA": "removed_randomized_pca",
    "import numpyy": "missing_module",
    "from sklearn.decomposition import StandardScaler": "wrong_import",
    "np.fill_diagonal(table.corr().values, 0)": "read_only_array",
    "table.loc[:, 'ціна'] = np.log(table['ціна'])": "value_of_other_dtype",
    "raw_board.copy().loc[0, 'стан'] = 2": "value_of_other_dtype",
    "table.mean()[0]": "label_for_position",
    "table.fillna(method='ffill')": "removed_call",
    "table.applymap(abs)": "removed_call",
    "x = 1\n      y = 2": "indentation",
    "X.mean(axis=0": "syntax",
    "(lambda: [(n := n + 1) for _ in 'a'])()": "unset_variable",
    "x.mean()": "undefined_name",
    "np.trace(X[0])": "too_few_dimensions",
    "pd.Series(X)": "too_many_dimensions",
    "table.iloc[:, 'ціна']": "label_or_position",
    "np.log(X.astype(object))": "not_numbers",
    "X ^ 2": "caret_for_power",
    "0.82 ^ table['ціна']": "caret_for_power",
    "X > 0 & X < 1": "logic_on_numbers",
    "PCA.fit(X)": "class_not_created",
    "StandardScaler.fit_transform(X)": "class_not_created",
    "X - X.mean": "method_not_called",
    "table.dropna(inplace=True).head()": "none_used",
    "X.shape(0)": "not_callable",
    "PCA().fit_transform(X).components_": "data_for_model",
    "PCA().fit(X)[:, 0]": "model_for_data",
    "PCA().fit(StandardScaler().fit(X))": "model_for_data",
    "sum(X, axis=0)": "wrong_arguments",
    "PCA(components=2)": "unknown_option",
    "np.minimum(X)": "wrong_arguments",
    "a, b = X.T": "unpacking",
    "[j for j in X.shape[1]]": "number_for_sequence",
    "np.sort(X.var())": "number_for_sequence",
    "range(len(X) / 2)": "whole_number_needed",
    "1 / 0": "division_by_zero",
    "__import__('math').sqrt(-1)": "outside_domain",
    "(lambda f: f(f))(lambda f: f(f))": "endless_recursion",
    "np.where(X[0] > 1e9)[0][0]": "nothing_found",
    "NEW_PRICES[board['модель']]": "unhashable",
    "assert X.size == 1": "own_assert",
    "pd.read_csv('nowhere.csv')": "missing_file",
    "cross_val_score(PCA(99), X, cv=2)": "too_many_components",
    "PCA(-1).fit(X)": "invalid_parameter",
    "PCA().transform(X)": "not_fitted",
    "PCA().explained_variance_": "not_fitted",
    "PCA().fit(X[0])": "table_needed",
    "PCA().fit(X).transform(X[:, :2])": "other_features",
    "PCA().fit(table).transform(table.iloc[:, ::-1])": "other_feature_names",
    "PCA().fit(np.log(-X))": "blanks_in_model",
    "make_pipeline(LogisticRegression(), PCA()).fit(X, X[:, 0])": "pipeline_steps",
    "cross_val_score(PCA(1), X, cv=5000)": "fold_count",
    "__import__('sklearn').model_selection.KFold(3, random_state=0)": "seed_without_shuffle",
    "LogisticRegression().fit(X, X[:, 0] / 7)": "unfit_labels",
    "X - X.mean(axis=1)": "shapes_do_not_broadcast",
    "X @ X": "matrices_do_not_fit",
    "max(X[0], X[1])": "array_as_condition",
    "float(X[0, :1])": "array_for_number",
    "round(X, 2)": "array_for_number",
    "X[:, 99]": "index_too_large",
    "[1, 2][2]": "index_too_large",
    "X[0][:, 0]": "vector_for_matrix",
    "X[X[0] > 0]": "mask_of_other_length",
    "[1, 2] / 2": "list_for_array",
    "np.linalg.eigh(X.T @ X)[:, 0]": "list_for_array",
    "X[1.0]": "index_not_whole",
    "board.groupby('модель', 'рік')": "columns_not_in_list",
    "X[0].mean(axis=1)": "no_such_axis",
    "np.linalg.norm(X, 0)": "norm_order_for_axis",
    "X = X.astype(int); X /= 2": "fractions_into_integers",
    "np.array(X[0, 0], 2.0)": "numbers_for_array",
    "np.linalg.eigh(X)": "not_square",
    "np.corrcoef(X[0], X[:, 0])": "sizes_differ",
    "plt.plot([1, 2], [1])": "sizes_differ",
    "X.corr()": "array_for_table",
    "table[:, 0]": "table_for_array",
    "table['ціна', 'типова']": "tuple_for_columns",
    "table.drop('ціна')": "label_not_in_axis",
    "raw_board['стан'].apply(lambda word: GRADES[word])": "blank_as_key",
    "table['цiна']": "no_such_key",
    "raw_board['ціна'].astype(int)": "blanks_to_integers",
    "raw_board['обсяг_гб'].astype(int)": "text_to_number",
    "raw_board['обсяг_гб'].strip()": "string_method_on_column",
    "table.map(GRADES)": "column_not_chosen",
    "table['ціна'].transform('median')": "groups_missing",
    "2 * board.groupby('рік')['ціна']": "groups_for_values",
    "X[::0]": "zero_step",
    "table['ціна'].str.strip()": "numbers_as_text",
    "'128' / 2": "text_in_arithmetic",
    "table['ціна'] == board['ціна']": "labels_do_not_align",
    "plt.gca().xlabel('k')": "pyplot_name_on_axes",
    "plt.axhline(1, linestyle='dash')": "unknown_plot_style",
    "cross_val_predict(make_pipeline([PCA()]), X, y)": "steps_in_a_list",
    "cross_val_score(PCA(), X, 3)": "folds_for_labels",
    "X[0, 0, 0]": "too_many_indices",
    "np.eigh(C)": "linalg_left_out",
    "math.sqrt(2)": "module_not_imported",
    "cross_val_predict(LogisticRegression(), X, y, method='proba')": "invalid_parameter",
    "np.ln(X)": "ln_for_log",
    "PCA().fit(X).components": "no_such_attribute",
    "{1, 2}[0]": "not_a_sequence",
    "NEW_PRICES * 0.82": "unfit_operands",
}
OUTSIDE_A_FUNCTION = {
    "return X": "return_outside_function",
    "from sklearn.metrics import get_scorer; get_scorer('r2')(pca, X)": "scoring_needs_labels",
    "raise EOFError('input()')  # as the grader's `input` does": "asks_for_input",
}


@pytest.fixture(scope="module")
def prepared():
    with notebook() as namespace:
        yield namespace


@pytest.mark.parametrize(("code", "cause"), (CRASHES | OUTSIDE_A_FUNCTION).items())
def test_a_crash_gets_its_cause_and_line(code, cause, prepared):
    _, verdict = run_cell(prepared, f"table = board.head(9)[FEATURES[:3]]\n{code}")
    assert verdict.mistake == cause, verdict.message.en
    for language in LANGUAGES:
        assert code.splitlines()[-1].strip() in verdict.message[language] or "return" in code


def test_every_cause_has_an_example():
    examples = {*CRASHES.values(), *OUTSIDE_A_FUNCTION.values()}
    assert {cause.name for cause in CAUSES} == examples


@pytest.mark.parametrize(
    "code",
    ["dict([1])", "np.zeros(-1)", "[].pop()", "X.size = 1", "np.linalg.inv(0 * C)", "2.0 ** 9999"],
)
def test_an_error_with_no_known_cause_is_told_what_its_type_means(code, prepared):
    _, verdict = run_cell(prepared, code)
    assert verdict.mistake is None
    assert verdict.message.en.startswith(MEANINGS[verdict.error].en)


def test_a_notebook_variable_is_not_shown_for_its_namesake_in_a_function(prepared):
    code = "def f(T):\n    return [t[9] for t in T]\nf(np.eye(2))"
    assert "1100" not in run_cell(prepared, code)[1].message.en


def test_an_unknown_error_has_the_line_and_no_name(prepared):
    _, verdict = run_cell(prepared, "def f(X):\n    raise OSError(len(X))\nf(X)")
    assert (verdict.state, verdict.mistake, verdict.error) == ("error", None, "OSError")
    assert "raise OSError(len(X))\nIn it: `X: ndarray (1100, 7)`" in verdict.message.en


@pytest.mark.parametrize(
    ("code", "state"),
    [
        (
            'def f():\n    """Doc."""\n    # here\n    raise NotImplementedError()\nf()',
            "not_attempted",
        ),
        ("def f():\n    x = 1\n    raise NotImplementedError()\nf()", "mistake"),
        ("def f():\n    raise NotImplementedError()\n    return 1\nf()", "mistake"),
        ("a = 1\n\n# Find d.\n# here\nraise NotImplementedError()\n\nprint(d)", "not_attempted"),
        ("a = 1\n\n# Find d.\nd = 2\nraise NotImplementedError()\n\nprint(d)", "mistake"),
    ],
)
def test_a_stub_left_beside_a_solution_is_not_an_untouched_stub(code, state, prepared):
    assert run_cell(prepared, code)[1].state == state
