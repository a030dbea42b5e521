"""Python's paths, texts, DataFrames and matrices, as the engine takes them."""

import ctypes
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._job import Job, encode, encode_path
from ._library import Field, Values, lib


def _is_pandas(value: object, kind: str) -> bool:
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))


def _is_missing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return (value is None or (isinstance(value, float | np.floating) and bool(np.isnan(value)))
            or (pandas is not None and (value is pandas.NA or value is pandas.NaT)))


def _cell(value: Any) -> bytes | None:
    if isinstance(value, str):
        return encode(value)
    if _is_missing(value):
        return None
    if isinstance(value, bytes):
        return encode(value.decode())
    if isinstance(value, list | tuple | np.ndarray):
        return b"; ".join(filter(None, map(_cell, value)))
    # A column of years with a gap in it is one of floats.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        value = int(value)
    return encode(str(value))


def _add_rows(job: Job, names: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    keys = [encode(str(name)) for name in names]
    for row in rows:
        fields = (Field * len(keys))(*map(Field, keys, map(_cell, row)))
        lib.topicle_job_add_row(job.handle, fields, len(keys))


def add_texts(job: Job, documents: Any) -> Any:
    """Adds a DataFrame's rows or an iterable's texts. Gives their pandas index, or None."""
    if isinstance(documents, str | bytes | Mapping) or not isinstance(documents, Iterable):
        raise TypeError(f"expected texts or a DataFrame, not {type(documents).__name__}")
    if _is_pandas(documents, "DataFrame"):
        table: Any = documents
        _add_rows(job, table.columns, table.itertuples(index=False, name=None))
        return table.index
    for place, text in enumerate(documents):
        if not (isinstance(text, str | bytes) or _is_missing(text)):
            raise TypeError(f"document {place} is of type {type(text).__name__}, and not a text")
        lib.topicle_job_add_text(job.handle, None, None, _cell(text))
    return getattr(documents, "index", None) if _is_pandas(documents, "Series") else None


def _is_path(item: object) -> bool:
    return isinstance(item, os.PathLike) or (
        isinstance(item, str) and any(mark in item for mark in "./") and os.path.exists(item))


def add_documents(job: Job, documents: Any) -> Any:
    """As add_texts, but also takes a path, or a list in which every item is one."""
    paths = [documents] if isinstance(documents, str | os.PathLike) else None
    if isinstance(documents, list | tuple) and all(map(_is_path, documents)):
        paths = list(documents)
    if paths is None:
        return add_texts(job, documents)
    for path in paths:
        lib.topicle_job_add_argument(job.handle, encode_path(path))
    return None


def _floats(array: Any) -> Any:
    return np.ascontiguousarray(array, np.float32 if array.dtype == np.float32 else np.float64)


class Matrix:
    """Lends an array or a SciPy sparse matrix to the engine, without a copy where it can."""

    def __init__(self, matrix: Any) -> None:
        is_sparse = hasattr(matrix, "tocsr")
        matrix = matrix.tocsr() if is_sparse else np.asarray(matrix)
        if matrix.ndim != 2:
            raise ValueError(f"expected a matrix, but got {matrix.ndim} dimensions")
        rows, columns = matrix.shape
        self._cells = cells = _floats(matrix.data if is_sparse else matrix)
        self.values = Values(rows, columns, 0, cells.ctypes.data, value_size=cells.itemsize)
        if is_sparse:
            kind = np.int32 if matrix.indices.dtype == matrix.indptr.dtype == np.int32 else np.int64
            self._starts = np.ascontiguousarray(matrix.indptr, kind)
            self._indices = np.ascontiguousarray(matrix.indices, kind)
            if self._starts.size != rows + 1:
                raise ValueError("the sparse matrix does not have a start for each row")
            self.values.cells = min(cells.size, self._indices.size)
            self.values.starts = self._starts.ctypes.data
            self.values.indices = self._indices.ctypes.data
            self.values.index_size = self._indices.itemsize


def add_counts(job: Job, counts: Any, terms: Iterable[object]) -> Any:
    """Adds a document for each row of counts. Gives their pandas index, or None."""
    matrix, names = Matrix(counts), [encode(str(term)) for term in terms]
    if len(names) != matrix.values.columns:
        raise ValueError(f"{len(names)} terms cannot name {matrix.values.columns} columns")
    job.run(lib.topicle_job_add_counts, ctypes.byref(matrix.values),
            (ctypes.c_char_p * len(names))(*names))
    return counts.index if _is_pandas(counts, "DataFrame") else None
