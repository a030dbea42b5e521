"""The engine's NMF, with the parameters and attributes of scikit-learn's."""

import ctypes
import math
import warnings
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from ._inputs import Matrix
from ._job import Job
from ._library import Factors, Nmf, lib
from ._options import options_of

LOSSES = {"frobenius": "frobenius", 2: "frobenius", "kullback-leibler": "kl", "kl": "kl", 1: "kl"}
# scikit-learn's default tol of 1e-4 stands for the engine's own default, by loss.
TOL_SCALES = {"frobenius": 1e-2, "kl": 1e-1}


class NMF(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Weighted non-negative matrix factorisation, X ≈ WH.

    It takes the place of `sklearn.decomposition.NMF`, and minimises the same objective. It
    computes in single precision, on all cores.

    Parameters
    ----------
    n_components : int, "auto" or None
        The rank. "auto" takes it from a custom start; otherwise it is the number of features.
    init : {init}, "custom" or None
        The start. "custom" takes W and H from `fit_transform`.
    solver : {solver}, or "cd"
        "cd" is the fastest for the loss, the same as "auto".
    beta_loss : "frobenius" (or 2), or "kullback-leibler" (or 1)
    tol : float
        Stop once iterations gain less than tol / 100 of the loss; for Kullback-Leibler, tol / 10.
    max_iter : int
    random_state : int, RandomState or None
        None is the seed 0, so that results repeat.
    alpha_W, alpha_H, l1_ratio : float
        Penalties, scaled as in scikit-learn. alpha_H may be "same".
    verbose : int
        Show progress.
    shuffle : bool
        Has no effect: coordinates are always taken in order.
    weights : array of shape (n_features,), or "relative"
        The diagonal of M. "relative" weighs each column by 1 / its mean squared.
    restarts : int
        Keep the best of so many runs.
    n_jobs : int, optional
        The number of threads. The result does not depend on it.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
    n_components_, n_iter_, n_features_in_ : int
    reconstruction_err_ : float
        The Frobenius norm of the weighted residual, or the root of twice the divergence.
    """

    def __init__(self, n_components: int | str | None = "auto", *, init: str | None = None,
                 solver: str = "cd", beta_loss: str | float = "frobenius", tol: float = 1e-4,
                 max_iter: int = 200, random_state: Any = None, alpha_W: float = 0.0,
                 alpha_H: float | str = "same", l1_ratio: float = 0.0, verbose: int = 0,
                 shuffle: bool = False, weights: Any = None, restarts: int = 1,
                 n_jobs: int | None = None) -> None:
        self.n_components, self.init, self.solver = n_components, init, solver
        self.beta_loss, self.tol, self.max_iter = beta_loss, tol, max_iter
        self.random_state, self.verbose, self.shuffle = random_state, verbose, shuffle
        self.alpha_W, self.alpha_H, self.l1_ratio = alpha_W, alpha_H, l1_ratio
        self.weights, self.restarts, self.n_jobs = weights, restarts, n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def _loss(self) -> str:
        if self.beta_loss not in LOSSES:
            raise ValueError("beta_loss must be 'frobenius' or 'kullback-leibler', "
                             f"not {self.beta_loss!r}")
        return LOSSES[self.beta_loss]

    def _job(self) -> Job:
        seed = self.random_state
        if seed is not None and not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        return Job("factor", {
            "loss": self._loss(),
            "solver": "auto" if self.solver == "cd" else self.solver,
            "init": None if self.init == "custom" else self.init,
            "tol": self.tol * TOL_SCALES[self._loss()],
            "max-iter": self.max_iter,
            "seed": seed,
            "restarts": self.restarts,
            "threads": None if self.n_jobs == -1 else self.n_jobs,
        }, bool(self.verbose))

    def _penalise(self, nmf: Nmf) -> None:
        if not 0 <= self.l1_ratio <= 1:
            raise ValueError(f"l1_ratio must be from 0 to 1, not {self.l1_ratio!r}")
        alpha_h = self.alpha_W if self.alpha_H == "same" else float(self.alpha_H)
        # scikit-learn halves the squared errors, and the engine does not.
        unit = 2 if self._loss() == "frobenius" else 1
        for side, alpha in enumerate([self.alpha_W * nmf.v.columns, alpha_h * nmf.v.rows]):
            nmf.l1[side] = unit * alpha * self.l1_ratio
            nmf.l2[side] = unit * alpha * (1 - self.l1_ratio) / 2

    def _solve(self, X: Any, rank: int, h: Any, **given: Any) -> tuple[NDArray[Any], Nmf]:
        """Fills h, unless it is None, and gives W."""
        lent = {name: Matrix(matrix) for name, matrix in given.items() if matrix is not None}
        v, w = Matrix(X), np.empty((X.shape[0], rank))
        nmf = Nmf(v.values, None if self._m is None else self._m.ctypes.data,
                  factors=Factors(rank, w.ctypes.data, None if h is None else h.ctypes.data),
                  **{name.lower(): matrix.values for name, matrix in lent.items()})
        self._penalise(nmf)
        self._job().run(lib.topicle_job_nmf, ctypes.byref(nmf))
        return w.astype(X.dtype, copy=False), nmf

    def _validate(self, X: Any, reset: bool) -> Any:
        X = validate_data(self, X, accept_sparse="csr", dtype=[np.float64, np.float32], reset=reset)
        check_non_negative(X, "NMF (input X)")
        return X

    def _diagonal(self, X: Any) -> NDArray[np.float64] | None:
        if self.weights is None:
            return None
        if isinstance(self.weights, str) and self.weights == "relative":
            # Kept from the fit, so that transform weighs new rows alike.
            means = np.asarray(X.mean(axis=0), np.float64).ravel()
            return np.where(means > 0, means, 1) ** -2.0
        diagonal = np.array(self.weights, np.float64)
        if diagonal.shape != X.shape[1:]:
            raise ValueError(f"weights must have one value for each of {X.shape[1]} features")
        return diagonal

    def _rank(self, X: Any, H: Any) -> int:
        rank = self.n_components
        if rank is None or rank == "auto":
            return int(X.shape[1] if H is None or rank is None else np.shape(H)[0])
        if not isinstance(rank, Integral) or rank < 1:
            raise ValueError(f"n_components must be a whole number from 1, not {rank!r}")
        return int(rank)

    def fit_transform(self, X: Any, y: object = None, W: Any = None, H: Any = None,
                      cell_weights: Any = None) -> NDArray[Any]:
        """Learns H and gives W. `cell_weights` has X's shape, and is 0 for a missing cell."""
        X = self._validate(X, reset=True)
        if self.init == "custom" and (W is None or H is None):
            raise ValueError("init='custom' needs both W and H")
        if self.init != "custom" and (W is not None or H is not None):
            warnings.warn("W and H are ignored unless init='custom'", RuntimeWarning, stacklevel=2)
            W = H = None
        rank, self._m = self._rank(X, H), self._diagonal(X)
        h = np.empty((rank, X.shape[1]))
        w, nmf = self._solve(X, rank, h, W=W, H=H, cell_weights=cell_weights)
        self.components_: NDArray[Any] = h.astype(X.dtype, copy=False)
        self.n_components_, self.n_iter_ = rank, nmf.iterations
        unit = 1 if self._loss() == "frobenius" else 2
        self.reconstruction_err_ = math.sqrt(unit * max(nmf.factors.loss, 0))
        if self.tol > 0 and not nmf.converged:
            warnings.warn(f"Maximum number of iterations {self.max_iter} reached. Increase it to "
                          "improve convergence.", ConvergenceWarning, stacklevel=2)
        return w

    def fit(self, X: Any, y: object = None, **parameters: Any) -> "NMF":
        """Learns H. The parameters are those of `fit_transform`."""
        self.fit_transform(X, **parameters)
        return self

    def transform(self, X: Any, cell_weights: Any = None) -> NDArray[Any]:
        """The W that fits X best with the learned H."""
        check_is_fitted(self)
        return self._solve(self._validate(X, reset=False), len(self.components_), None,
                           H=self.components_, cell_weights=cell_weights)[0]

    def inverse_transform(self, X: Any) -> NDArray[Any]:
        """WH, for X in the place of W."""
        check_is_fitted(self)
        product: NDArray[Any] = check_array(X, accept_sparse=True) @ self.components_
        return product


for _name in "init", "solver":
    NMF.__doc__ = (NMF.__doc__ or "").replace(
        f"{{{_name}}}", options_of("factor")[_name].form.partition(",")[0])
