"""What a model and an assignment both give: each document's topic, as arrays and as tables."""

import ctypes
import io
import weakref
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._job import Job
from ._library import Arrays, Shape, TopicInfo, lib

if TYPE_CHECKING:
    import pandas as pd

TEXT_COLUMNS = ["id", "reason", "marks", "topic_name", "title", "publication_type", "source",
                "subtopic", "duplicate_of", "text", "speaker"]


class Handle:
    """Owns a topicle_model."""

    def __init__(self, job: Job, function: Any, *arguments: object) -> None:
        self.pointer = ctypes.c_void_p()
        weakref.finalize(self, lib.topicle_model_free, self.pointer).atexit = False
        job.run(function, *arguments, ctypes.byref(self.pointer))


def read_csv(content: bytes) -> "pd.DataFrame":
    import pandas as pd

    table = pd.read_csv(io.BytesIO(content), encoding="utf-8-sig", keep_default_na=False,
                        na_values=[""], dtype=dict.fromkeys(TEXT_COLUMNS, str), low_memory=False)
    for name in table.columns.intersection(TEXT_COLUMNS):
        # The apostrophe before a formula is there only for spreadsheets.
        table[name] = table[name].fillna("").str.replace(r"^'(\s*[-=+@])", r"\1", regex=True)
    return table


class Results:
    """Documents in topics. Every array and table has them in the input's order."""

    def __init__(self, handle: Handle, index: Any = None) -> None:
        self._handle, self._index = handle, index

    def _array(self, name: str, kind: type, *sizes: str) -> NDArray[Any]:
        shape = Shape()
        lib.topicle_model_shape(self._handle.pointer, ctypes.byref(shape))
        array: NDArray[Any] = np.zeros([getattr(shape, size) for size in sizes], kind)
        arrays = Arrays(shape, **{name: array.ctypes.data})
        Job().run(lib.topicle_job_arrays, self._handle.pointer, ctypes.byref(arrays))
        return array

    def _csv(self, name: str) -> bytes:
        job = Job()
        job.run(lib.topicle_job_table, self._handle.pointer, name.encode())
        return b"".join(job.output)

    @cached_property
    def _documents_csv(self) -> bytes:
        return self._csv("documents")

    @cached_property
    def labels(self) -> NDArray[np.intc]:
        """Each document's topic, from 1; 0 if it was left out."""
        return self._array("labels", np.intc, "documents")

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """Documents × topics, in the order of `topic_numbers`. A row sums to 1, or to 0."""
        return self._array("shares", np.float64, "documents", "topics")

    @cached_property
    def topic_numbers(self) -> list[int]:
        """From 1. Edits may leave gaps."""
        numbers: list[int] = []
        info = TopicInfo()
        while lib.topicle_model_topic(self._handle.pointer, len(numbers), ctypes.byref(info)):
            numbers.append(info.number)
        return numbers

    @cached_property
    def documents(self) -> "pd.DataFrame":
        """The columns of documents.csv, with the input's index."""
        table = read_csv(self._documents_csv)
        return table if self._index is None else table.set_axis(self._index)


class Assignment(Results):
    """New documents in a model's topics, from `Model.assign`."""

    def __getstate__(self) -> dict[str, Any]:
        names = "_index", "_documents_csv", "labels", "shares", "topic_numbers"
        return {name: getattr(self, name) for name in names}
