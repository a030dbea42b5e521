"""A model: making, opening, asking, editing and saving one."""

import ctypes
import html
import json
import os
import tempfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._inputs import add_documents
from ._job import Job, ProgressCallback, encode_path, to_json
from ._library import SAVE_FILE, SAVE_FORCE, TermInfo, lib
from ._options import checked, takes_options
from ._results import Assignment, Handle, Results, read_csv

if TYPE_CHECKING:
    import pandas as pd

Progress = bool | ProgressCallback | None
EVERY = 10**9


def _listed(items: Any) -> list[Any]:
    is_several = isinstance(items, Iterable) and not isinstance(items, str)
    return list(items) if is_several else [items]


class Model(Results):
    """Topics, and the documents in them. `topicle.cluster` and `topicle.open` give one.

    Edits change it in memory and return it, and `save` writes it. Jupyter shows its report.
    """

    # Questions

    def _request(self, job: Job, request: dict[str, Any]) -> dict[str, Any]:
        answer = ctypes.c_char_p()
        job.run(lib.topicle_job_request, self._handle.pointer, to_json(request),
                ctypes.byref(answer))
        parsed: dict[str, Any] = json.loads(answer.value or b"{}")
        return parsed

    @takes_options("show")
    def show(self, **options: Any) -> Any:
        """Answers any question of `topicle show`, as a dict, or as text if it asks for a file.

        Parameters
        ----------
        {options}
        """
        job = Job()
        answer = self._request(job, checked("show", options))
        return b"".join(job.output).decode() if job.output else answer

    def _hits(self, top: int | None, **question: Any) -> "pd.DataFrame":
        hits = self.show(top=EVERY if top is None else top, **question)["documents"]
        rows = self.documents.iloc[[hit["record"] - 1 for hit in hits]]
        return rows.assign(score=[hit.get("score") for hit in hits])

    def search(self, query: str, top: int | None = None) -> "pd.DataFrame":
        """The rows of `documents` that match a query in PubMed's language, the best first."""
        return self._hits(top, search=query)

    def like(self, ids: str | Iterable[str], top: int | None = 20) -> "pd.DataFrame":
        """The rows of `documents` that are most like those with these ids."""
        return self._hits(top, like=",".join(map(str, _listed(ids))))

    def export(self, path: "str | os.PathLike[str]", **options: Any) -> None:
        """Saves documents as .csv, .jsonl, .ris or .txt. The options of `show` choose them."""
        self.show(export=os.fsdecode(encode_path(path)), **options)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What summary.json holds."""
        return self._request(Job(), {"top": EVERY})

    @cached_property
    def topics(self) -> "pd.DataFrame":
        """A row for each topic, indexed by its number, with its keywords as a list."""
        import pandas as pd

        rows = [{**topic, "keywords": [keyword["term"] for keyword in topic["keywords"]]}
                for topic in self.summary["topics"]]
        return pd.DataFrame(rows).set_index("topic")

    @cached_property
    def passages(self) -> "pd.DataFrame":
        """The columns of passages.csv, if documents were split."""
        return read_csv(self._csv("passages"))

    @cached_property
    def W(self) -> NDArray[np.float64]:
        """Documents × rank; or, if documents were split, passages × rank. Edits leave it alone."""
        w = self._array("w", np.float64, "rows", "rank")
        owners = self._array("row_documents", np.uintp, "rows")
        if np.any(owners[1:] == owners[:-1]):
            return w
        whole = np.zeros((len(self.labels), w.shape[1]))
        whole[owners] = w
        return whole

    @cached_property
    def H(self) -> NDArray[np.float64]:
        """Rank × terms, in the order of `vocabulary`. Edits leave it alone."""
        return self._array("h", np.float64, "rank", "terms")

    @cached_property
    def vocabulary(self) -> list[str]:
        """The terms, each in its commonest spelling."""
        terms: list[str] = []
        info = TermInfo()
        while lib.topicle_model_term(self._handle.pointer, len(terms), ctypes.byref(info)):
            terms.append(info.term.decode())
        return terms

    # Edits

    @takes_options("edit")
    def edit(self, *words: object, **options: Any) -> "Model":
        """Makes any edit of `topicle edit`, as in ``edit("merge", 3, 7)``.

        Parameters
        ----------
        {options}
        """
        try:
            self._request(Job(), {"edit": [str(word) for word in words], **options})
        finally:
            # Even after Ctrl-C the edit may just have been made.
            self.__dict__ = {"_handle": self._handle, "_index": self._index}
        return self

    def rename(self, topic: int, name: str) -> "Model":
        """Names a topic. An empty name brings back the automatic one."""
        return self.edit("rename", topic, name)

    def merge(self, *topics: int | Iterable[int]) -> "Model":
        """The first topic takes in the others."""
        return self.edit("merge", *(topic for some in topics for topic in _listed(some)))

    def split(self, topic: int, k: int = 2) -> "Model":
        """Clusters a topic's documents into k topics."""
        return self.edit("split", topic, topics=k)

    def move(self, ids: str | Iterable[str], topic: int) -> "Model":
        """Puts the documents with these ids in the topic."""
        return self.edit("move", *_listed(ids), topic)

    def discard(self, topic: int) -> "Model":
        """Sets a topic aside, with its documents."""
        return self.edit("discard", topic)

    def raise_subtopic(self, subtopic: str) -> "Model":
        """Makes a topic of a subtopic, such as "3.2"."""
        return self.edit("raise", subtopic)

    def undo(self) -> "Model":
        """Takes back the last edit."""
        return self.edit("undo")

    # New documents

    @takes_options("assign")
    def assign(self, documents: Any, *, progress: Progress = None, **options: Any) -> Assignment:
        """Puts new documents in the model's topics. The model does not change.

        Parameters
        ----------
        documents, progress
            As in `topicle.cluster`.
        {options}
        """
        job = Job("assign", checked("assign", options), progress)
        return self._assign(job, add_documents(job, documents))

    def _assign(self, job: Job, index: Any) -> Assignment:
        return Assignment(Handle(job, lib.topicle_job_assign, self._handle.pointer), index)

    @takes_options("update")
    def update(self, documents: Any, *, progress: Progress = None, **options: Any) -> "Model":
        """Gives a model with the new records too, which keeps these topics, names and edits.

        Parameters
        ----------
        documents, progress
            As in `topicle.cluster`.
        {options}
        """
        job = Job("update", checked("update", options), progress)
        add_documents(job, documents)
        return Model(Handle(job, lib.topicle_job_update, self._handle.pointer))

    # Saving and showing

    def _save(self, path: "str | os.PathLike[str]", flags: int) -> None:
        Job().run(lib.topicle_job_save, self._handle.pointer, encode_path(path), flags)

    def save(self, folder: "str | os.PathLike[str]", *, force: bool = False) -> None:
        """Writes the model, the report and the tables, as `topicle cluster -o` does."""
        self._save(folder, SAVE_FORCE if force else 0)

    def __getstate__(self) -> tuple[bytes, Any]:
        with tempfile.TemporaryDirectory() as folder:
            self._save(path := Path(folder, "model.db"), SAVE_FILE)
            return path.read_bytes(), self._index

    def __setstate__(self, state: tuple[bytes, Any]) -> None:
        content, self._index = state
        # The engine keeps the file open, so its name may go.
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "model.db")).write_bytes(content)
            self._handle = open(path)._handle

    def __repr__(self) -> str:
        return f"<topicle.Model: {len(self.topic_numbers)} topics, {len(self.labels)} documents>"

    def _repr_html_(self) -> str:
        # The frame keeps the report's scripts and styles apart from the notebook's.
        return (f'<iframe title="topicle report" srcdoc="{html.escape(self.show(html=True))}" '
                'sandbox="allow-scripts allow-downloads allow-popups" '
                'style="width: 100%; height: 720px; border: 0"></iframe>')


def cluster_job(k: int | str | None, options: dict[str, Any], progress: Progress) -> Job:
    return Job("cluster", {"topics": k, **checked("cluster", options)}, progress)


@takes_options("cluster")
def cluster(documents: Any, k: int | str | None = None, *, progress: Progress = None,
            **options: Any) -> Model:
    """Finds the topics in documents.

    Parameters
    ----------
    documents : path, list of paths, iterable of str, or pandas.DataFrame
        A DataFrame is read as a table in a file is, and its other columns become fields. A text
        that is None or NaN keeps its row, in topic 0.
    k : int, optional
        The number of topics. By default it is chosen from the documents.
    progress : bool or callable, optional
        By default, long work shows a line in a terminal or notebook. A callable gets the stage's
        name, and how far it has got from 0 to 1, or None.
    {options}

    Returns
    -------
    Model

    Notes
    -----
    In place of a file, `weights` takes ``{"amyloid": 5}``, `guide` ``{"Sleep": ["insomnia"]}``,
    `synonyms` ``{"tumour": ["neoplasm"]}``, and `stop_words` a list of words.
    """
    job = cluster_job(k, options, progress)
    index = add_documents(job, documents)
    return Model(Handle(job, lib.topicle_job_cluster), index)


def open(path: "str | os.PathLike[str]") -> Model:
    """Opens a folder of results, or its model.db."""
    return Model(Handle(Job(), lib.topicle_job_open, encode_path(path)))
