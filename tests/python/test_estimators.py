import pickle

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import nnls
from scipy.special import kl_div
from sklearn import decomposition
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import topicle

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.fixture
def X():
    random = np.random.default_rng(0)
    return random.gamma(0.6, 2, (60, 3)) @ random.gamma(0.6, 2, (3, 25)) + random.random((60, 25))


@parametrize_with_checks([topicle.NMF(), topicle.NMF(2)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_nmf_has_scikit_learns_parameters():
    assert decomposition.NMF().get_params().items() <= topicle.NMF().get_params().items()


@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize("solver", ["cd", "mu", "pg", "bpp", "active-set"])
def test_nmf_fits_as_well_as_scikit_learn(X, form, solver):
    nmf = topicle.NMF(3, solver=solver, max_iter=3000)
    error = np.linalg.norm(X - nmf.inverse_transform(nmf.fit_transform(form(X))))
    assert nmf.reconstruction_err_ == pytest.approx(error, 1e-4)
    assert error <= 1.002 * decomposition.NMF(3, max_iter=3000).fit(X).reconstruction_err_


def test_unsorted_and_repeated_cells_add_up():
    cells = sparse.csr_array(([1.0, 2, 3, 4], [9, 2, 9, 5], [0, 3, *[4] * 9]), (10, 10))
    nmf = topicle.NMF(2)
    assert nmf.fit_transform(cells) @ nmf.components_ == pytest.approx(cells.toarray(), abs=1e-3)


def test_the_divergence_is_reported_as_scikit_learn_does(X):
    nmf = topicle.NMF(3, beta_loss="kullback-leibler")
    fitted = nmf.fit_transform(X) @ nmf.components_
    assert nmf.reconstruction_err_ == pytest.approx(np.sqrt(2 * kl_div(X, fitted).sum()), 1e-3)
    assert kl_div(X, nmf.transform(X) @ nmf.components_).sum() <= 1.001 * kl_div(X, fitted).sum()


@pytest.mark.parametrize("loss, solver", [("frobenius", "cd"), ("kullback-leibler", "mu")])
def test_penalties_mean_what_they_do_in_scikit_learn(X, loss, solver):
    settings = dict(alpha_W=0.05, alpha_H=0.01, l1_ratio=0.3, beta_loss=loss, solver=solver,
                    init="nndsvda", max_iter=5000, tol=1e-7)
    ours, theirs = topicle.NMF(3, **settings), decomposition.NMF(3, **settings)
    assert ours.fit_transform(X).sum() == pytest.approx(theirs.fit_transform(X).sum(), 0.02)
    assert ours.components_.sum() == pytest.approx(theirs.components_.sum(), 0.02)


def test_transform_is_weighted_least_squares(X):
    m = np.linspace(0.1, 9, 25)
    nmf = topicle.NMF(3, weights=m).fit(X[:40])
    right = [nnls((nmf.components_ * np.sqrt(m)).T, row * np.sqrt(m))[0] for row in X[40:]]
    assert nmf.transform(X[40:]) == pytest.approx(np.array(right), rel=1e-3, abs=1e-2)


def test_cells_of_weight_0_are_predicted():
    X = np.outer([1.0, 2, 3, 4], [5, 6, 7])
    spoiled, weights = X.copy(), np.ones_like(X)
    spoiled[1, 1], weights[1, 1] = 999, 0
    nmf = topicle.NMF(1)
    assert nmf.fit_transform(spoiled, cell_weights=weights) @ nmf.components_ == \
        pytest.approx(X, 1e-3)
    assert nmf.transform(spoiled, cell_weights=weights) @ nmf.components_ == pytest.approx(X, 1e-3)


def test_a_custom_start_takes_lee_and_seungs_step(X):
    W, H = np.full((60, 2), [1.0, 2]), np.linspace(1, 2, 50).reshape(2, 25)
    nmf = topicle.NMF(init="custom", solver="mu", max_iter=1)
    fitted = nmf.fit_transform(X, W=W, H=H) @ nmf.components_
    H = H * (W.T @ X) / (W.T @ W @ H)
    assert fitted == pytest.approx(W * (X @ H.T) / (W @ H @ H.T) @ H, 1e-4)


@pytest.mark.parametrize("settings, given", [
    ({"n_components": 0}, {}), ({"n_components": 5000}, {}), ({"solver": "magic"}, {}),
    ({"beta_loss": "itakura-saito"}, {}), ({"weights": [1, 2]}, {}), ({"alpha_W": -1}, {}),
    ({"weights": [np.nan] * 25}, {}), ({"init": "custom"}, {}),
    ({"init": "custom"}, {"W": np.ones((3, 2)), "H": np.ones((2, 25))}),
    ({}, {"cell_weights": np.ones((2, 2))}), ({}, {"cell_weights": np.ones(60)}),
])
def test_wrong_arguments_are_refused(X, settings, given):
    with pytest.raises(ValueError):
        topicle.NMF(**settings).fit(X, **given)


@pytest.mark.parametrize("part, value", [("indices", -1), ("indices", 25), ("indptr", 10**6)])
def test_a_broken_sparse_matrix_is_refused(X, part, value):
    broken = sparse.csr_array(X)
    getattr(broken, part)[-1] = value
    with pytest.raises(ValueError):
        topicle.NMF(2).fit(broken)


def test_topicle_predicts_what_it_fitted(texts):
    estimator = topicle.Topicle(6)
    labels = estimator.fit_predict(texts)
    assert list(labels) == list(topicle.cluster(texts, 6).labels)
    copy = pickle.loads(pickle.dumps(estimator))
    assert list(copy.predict([*texts, None])) == [*labels, 0]
    assert list(copy.transform(texts).argmax(axis=1) + 1) == list(labels)


def test_topicle_in_a_pipeline_and_a_grid_search(texts):
    subjects = topicle.cluster(texts, 6).labels
    pipeline = make_pipeline(topicle.Topicle(), LogisticRegression())
    search = GridSearchCV(pipeline, {"topicle__k": [2, 6], "topicle__min_df": [2]}, cv=2)
    assert search.fit(texts, subjects).best_params_["topicle__k"] == 6
    assert search.best_score_ > 0.9
    assert GridSearchCV(topicle.Topicle(), {"k": [1, 6]}, cv=2).fit(texts).best_params_ == {"k": 6}


def test_topicle_takes_counts_with_their_terms(texts):
    counter = CountVectorizer(stop_words="english", ngram_range=(1, 2), min_df=3)
    counts, terms = counter.fit_transform(texts), counter.get_feature_names_out()
    estimator = topicle.Topicle(6, terms=terms).fit(counts)
    assert list(np.bincount(estimator.labels_)) == [0, *[20] * 6]
    assert {"coral", "corals", "circadian rhythm"} <= set(estimator.vocabulary_) <= set(terms)
    assert list(estimator.predict(counts[:9].toarray())) == list(estimator.labels_[:9])
    with pytest.raises(ValueError, match="whole number"):
        estimator.predict(counts / 3)
    with pytest.raises(ValueError, match="terms"):
        topicle.Topicle(6).fit(counts)
