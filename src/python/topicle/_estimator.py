"""The topic model as a scikit-learn estimator."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ._inputs import add_counts, add_texts
from ._job import Job
from ._library import lib
from ._model import Model, cluster_job
from ._options import checked, options_of, takes_options, with_options
from ._results import Assignment, Handle


class Topicle(ClusterMixin, TransformerMixin, BaseEstimator):
    """Finds topics in texts, in a DataFrame's rows, or in a matrix of counts.

    Parameters
    ----------
    k : int, optional
        The number of topics. By default it is chosen from the documents.
    terms : sequence of str, optional
        With these names for its columns, X is a matrix of whole counts.
    {options}

    Attributes
    ----------
    model_ : Model
        The whole model, with its topics, report and edits.
    labels_ : ndarray of shape (n_documents,)
        Each document's topic, from 1; 0 if it was left out.
    components_ : ndarray of shape (n_topics, n_terms)
        H, whose columns are the terms in `vocabulary_`.
    vocabulary_ : list of str
    """

    @takes_options("cluster")
    def __init__(self, k: int | None = None, *, terms: Sequence[str] | None = None,
                 **options: Any) -> None:
        checked("cluster", options)
        self.k, self.terms = k, terms
        for name in options_of("cluster"):
            setattr(self, name, options.get(name))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.sparse = True
        tags.input_tags.two_d_array = self.terms is not None
        return tags

    def _add(self, job: Job, X: Any) -> Any:
        if self._terms is not None:
            return add_counts(job, X, self._terms)
        if hasattr(X, "tocsr") or (isinstance(X, np.ndarray) and X.dtype.kind in "iuf"):
            raise ValueError("a matrix of counts needs `terms`, the names of its columns")
        return add_texts(job, X)

    def fit(self, X: Any, y: object = None, terms: Sequence[str] | None = None) -> "Topicle":
        """Finds the topics. `terms` stands in for the parameter of that name."""
        self._terms = self.terms if terms is None else terms
        job = cluster_job(self.k, {n: getattr(self, n) for n in options_of("cluster")}, None)
        index = self._add(job, X)
        self.model_ = Model(Handle(job, lib.topicle_job_cluster), index)
        return self

    @property
    def labels_(self) -> NDArray[np.intc]:
        return self.model_.labels

    @property
    def components_(self) -> NDArray[np.float64]:
        return self.model_.H

    @property
    def vocabulary_(self) -> list[str]:
        return self.model_.vocabulary

    def _assign(self, X: Any) -> Assignment:
        check_is_fitted(self)
        job = Job("assign", {"threads": vars(self)["threads"]})
        return self.model_._assign(job, self._add(job, X))

    def predict(self, X: Any) -> NDArray[np.intc]:
        """Each document's topic, from 1; 0 if it has none of the model's terms."""
        return self._assign(X).labels

    def transform(self, X: Any) -> NDArray[np.float64]:
        """Each document's share in each topic."""
        return self._assign(X).shares

    def fit_transform(self, X: Any, y: object = None, **parameters: Any) -> NDArray[np.float64]:
        """Finds the topics, and gives each document's share in each."""
        return self.fit(X, y, **parameters).model_.shares

    def score(self, X: Any, y: object = None) -> float:
        """The mean cosine between a document and its topic. It tends to rise with k."""
        rows = csv.DictReader(io.StringIO(self._assign(X)._documents_csv.decode("utf-8-sig")))
        return float(np.mean([float(row["fit"] or 0) for row in rows]))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """A name for each column of `transform`, with the topic's number."""
        check_is_fitted(self)
        return np.array([f"topic{number}" for number in self.model_.topic_numbers], object)


Topicle.__doc__ = with_options(Topicle.__doc__, options_of("cluster"))
