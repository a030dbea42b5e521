"""Topics from text, by weighted non-negative matrix factorisation.

>>> model = topicle.cluster(texts)
>>> model.topics

`Topicle` and `NMF` are scikit-learn estimators, and need scikit-learn. Tables need pandas.
"""

import importlib
import importlib.metadata
from typing import TYPE_CHECKING

from ._job import ConflictError, DamagedModelError, NotFoundError
from ._model import Model, cluster
from ._model import open as open
from ._results import Assignment

if TYPE_CHECKING:
    from ._estimator import Topicle as Topicle
    from ._nmf import NMF as NMF

# Without `open`, which would hide Python's own after `import *`.
__all__ = ["Assignment", "ConflictError", "DamagedModelError", "Model", "NotFoundError", "cluster"]

_ESTIMATORS = {"Topicle": "._estimator", "NMF": "._nmf"}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return importlib.metadata.version(__name__)
    if name not in _ESTIMATORS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(importlib.import_module(_ESTIMATORS[name], __name__), name)
    except ImportError as error:
        raise ImportError(f"topicle.{name} needs scikit-learn 1.6 or later") from error
