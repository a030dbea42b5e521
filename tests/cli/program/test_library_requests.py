"""An open model that is asked, edited and saved through the library. All texts are invented."""

import csv
import io
import json
import math
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from ctypes import (CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_double, c_int, c_size_t,
                    c_void_p, string_at)

import pytest
from conftest import ROOT
from subjects import column, corpus, table, vocabulary
from test_library import OK, Progress, each, lib, new_job, pytestmark, result  # noqa: F401

CALL, INPUT, NOT_FOUND, OVERWRITE, CONFLICT, DAMAGED, SYSTEM, MEMORY, CANCELLED = range(1, 10)
QUICK, FILE, FORCE = 1, 2, 4
FOUR = corpus([60, 50, 40, 30])
Output = CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class Term(Structure):
    _fields_ = [("term", c_char_p), ("weight", c_double)]


class Arrays(Structure):
    _fields_ = [(name, c_size_t) for name in ["documents", "topics", "rows", "rank", "terms"]] + [
        ("labels", POINTER(c_int)), *((name, POINTER(c_double)) for name in ["shares", "w", "h"]),
        ("row_documents", POINTER(c_size_t))]


class Failure(Exception):
    pass


class Model:
    """Each call has a job of its own, so threads may share one of these."""

    def __init__(self, library, handle):
        self.lib, self.handle = library, handle

    def check(self, job, status):
        kind = self.lib.topicle_job_error_kind(job)
        assert status == {0: 0, CALL: 2, CANCELLED: 3}.get(kind, 1)
        if status:
            raise Failure(kind)

    def send(self, text, progress=None):
        job, answer, self.output = new_job(self.lib, "show"), c_char_p(), bytearray()
        keep = Output(lambda _, at, length: self.output.extend(string_at(at, length)) or 0)
        self.lib.topicle_job_on_output(job, keep, None)
        self.lib.topicle_job_on_progress(job, progress, None)
        self.check(job, self.lib.topicle_job_request(job, self.handle, text, byref(answer)))
        return json.loads(answer.value)

    def ask(self, **request):
        return self.send(json.dumps(request).encode())

    def edit(self, *words, **options):
        return self.ask(edit=words, **options)

    def save(self, path, flags=0):
        job = new_job(self.lib, "show")
        self.check(job, self.lib.topicle_job_save(job, self.handle, bytes(path), flags))

    def arrays(self, **wrong):
        job, own = new_job(self.lib, "show"), Arrays()
        self.lib.topicle_model_shape(self.handle, byref(own))
        shapes = {"labels": (c_int, 1, own.documents), "row_documents": (c_size_t, 1, own.rows),
                  "shares": (c_double, own.documents, own.topics),
                  "w": (c_double, own.rows, own.rank), "h": (c_double, own.rank, own.terms)}
        for name, (kind, rows, width) in shapes.items():
            setattr(own, name, (kind * (rows * width))())
        for name, value in wrong.items():
            setattr(own, name, value)
        self.check(job, self.lib.topicle_job_arrays(job, self.handle, byref(own)))
        return {name: [getattr(own, name)[row * width:(row + 1) * width] for row in range(rows)]
                for name, (_, rows, width) in shapes.items()}

    def labels(self):
        return self.arrays()["labels"][0]

    def terms(self):
        return {one.term.decode(): one.weight
                for one in each(self.lib.topicle_model_term, self.handle, Term)}


def failure(call, *arguments, **options):
    with pytest.raises(Failure) as caught:
        call(*arguments, **options)
    return caught.value.args[0]


@pytest.fixture
def fit(lib):  # noqa: F811
    def run(records, **options):
        job = new_job(lib, "cluster")
        for record in records:
            fields = [part and str(part).encode() for pair in record.get("fields", {}).items()
                      for part in pair]
            lib.topicle_job_add_document(
                job, record["id"].encode(), None, record["text"] and record["text"].encode(),
                (c_char_p * len(fields))(*fields), c_size_t(len(fields) // 2))
        assert lib.topicle_job_set_json(job, json.dumps({"topics": 4} | options).encode()) == OK
        return Model(lib, result(lib, lib.topicle_job_cluster, job))
    return run


@pytest.fixture
def reopen(lib, tmp_path):  # noqa: F811
    def run(name="out"):
        job, model = new_job(lib, "show"), Model(lib, c_void_p())
        model.check(job, lib.topicle_job_open(job, bytes(tmp_path / name), byref(model.handle)))
        return model
    return run


@pytest.fixture
def model(cluster, reopen):
    cluster(FOUR, "-k", 4, "--factors")
    return reopen()


def planted(*topics):
    """Topics are numbered by size, so subject s starts as topic s + 1."""
    return [topics[record["subject"]] for record in FOUR]


def test_the_command_line_prints_the_same_answers(model, topicle):
    word = vocabulary(1)[0]
    for request in [{}, {"topic": 2}, {"search": word}, {"term": word}, {"by": "subject"},
                    {"document": FOUR[0]["id"], "top": 3}, {"topic": 1, "offset": 58}]:
        words = [part for key, value in request.items() for part in [f"--{key}", value]]
        assert model.ask(**request) == json.loads(topicle("show", "out", "--json", *words).stdout)
    assert model.edit("merge", 3, 4) == json.loads(
        topicle("edit", "out", "merge", 3, 4, "--json").stdout)


def test_pages_make_up_the_whole_list(model):
    word = vocabulary(0)[3]
    holders = sum(word in record["text"].lower() for record in FOUR)
    for request, key, total in [({"topic": [2, 4]}, "documents", 80),
                                ({"by": "subject"}, "values", 4),
                                ({"search": word}, "documents", holders),
                                ({"term": word}, "contexts", holders)]:
        pages = [model.ask(**request, offset=start, top=3) for start in range(0, total + 6, 3)]
        assert set(column(pages, "total")) == {total}
        assert sum(column(pages, key), []) == model.ask(**request, top=999, tree=False)[key]


def test_files_come_as_bytes(model, tmp_path):
    assert model.ask(html=True) == {}
    assert model.output == (tmp_path / "out/report.html").read_bytes()
    assert model.ask(topic=4, format="csv")["exported"] == 30
    rows = csv.DictReader(io.StringIO(model.output.decode("utf-8-sig")))
    assert {row["id"]: row["text"] for row in rows} == {
        record["id"]: record["text"] for record in FOUR if record["subject"] == 3}


def test_edits_stay_in_memory_and_are_undone_exactly(model, reopen):
    before, moved = model.ask(), next(i for i, one in enumerate(FOUR) if one["subject"] == 0)
    assert model.edit("rename", 2, "Two words")["topics"][0]["name"] == "Two words"
    assert model.edit("merge", 3, 4)["topics"][0]["size"] == 70
    assert model.labels() == planted(1, 2, 3, 3)
    assert column(model.edit("split", 3, topics=2)["topics"], "size") == [40, 30]
    model.edit("move", FOUR[moved]["id"], 5)
    assert model.labels() == [5 if i == moved else one for i, one in enumerate(planted(1, 2, 3, 5))]
    assert reopen().ask() == before
    assert [model.ask(edit="undo")["undone"].split()[0] for _ in range(4)] == [
        "moved", "split", "merged", "renamed"]
    assert model.ask() == before


@pytest.mark.parametrize("words", [["merge", 1, 2], ["split", 1], ["undo"], ["rename", 3, ""]],
                         ids=str)
def test_an_edit_cancelled_at_any_stage_changes_nothing(model, words):
    model.edit("rename", 3, "Kept")
    before, request = (model.ask(), model.arrays()), json.dumps({"edit": words}).encode()
    for patience in range(1000):
        calls = []
        try:
            model.send(request, Progress(lambda *_: calls.append(1) or len(calls) > patience))
            break
        except Failure as stop:
            assert stop.args == (CANCELLED,) and (model.ask(), model.arrays()) == before
    assert patience and model.ask() != before[0]


def test_errors_say_their_kind(model, reopen, tmp_path):
    (tmp_path / "mine.csv").write_text("mine")
    (tmp_path / "junk.db").write_text("junk")
    before = model.ask()
    for request, kind in [
            ({"topic": 9}, NOT_FOUND), ({"document": "nobody"}, NOT_FOUND), ({"top": 0}, CALL),
            ({"term": "absent"}, NOT_FOUND), ({"by": "colour"}, NOT_FOUND), ({"tpoic": 1}, CALL),
            ({"edit": []}, CALL), ({"edit": [None]}, CALL), ({"edit": ["join", 1, 2]}, CALL),
            ({"edit": "undo", "topic": 1}, CALL), ({"edit": "undo"}, INPUT),
            ({"edit": ["merge", 1, 9]}, NOT_FOUND), ({"topic": 1, "format": "xlsx"}, CALL),
            ({"topic": 1, "export": str(tmp_path / "mine.csv")}, OVERWRITE)]:
        assert failure(model.ask, **request) == kind, request
    assert {failure(model.send, text) for text in [None, b"", b"[]", b"{", b"{} x"]} == {CALL}
    assert (failure(reopen, "junk.db"), failure(reopen, "absent")) == (DAMAGED, NOT_FOUND)
    assert failure(model.save, tmp_path / "mine.csv/inside") == SYSTEM
    assert failure(model.arrays, topics=3) == CALL
    assert model.ask() == before


def test_threads_ask_and_edit_one_model(model):
    def work(turn):
        model.edit("merge", 3, 4) if turn == 7 else model.edit("rename", 1, f"name {turn}")
        return tuple(column(model.ask()["topics"], "size"))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(16))) <= {(60, 50, 40, 30), (60, 50, 70)}
    assert len(model.ask()["edits"]) == 16


def test_an_assignment_outlives_edits_to_its_model(lib, model, tmp_path):  # noqa: F811
    model.edit("merge", 1, 2)
    assigned = Model(lib, result(lib, lib.topicle_job_assign,
                                 new_job(lib, "assign", tmp_path / "in.jsonl"), model.handle))
    model.edit("undo")
    lib.topicle_model_free(model.handle)
    assert assigned.labels() == planted(1, 1, 3, 4)
    assert failure(assigned.ask) == failure(assigned.save, tmp_path / "new") == CALL
    lib.topicle_model_free(assigned.handle)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


@pytest.mark.parametrize("flags", [0, QUICK])
def test_saved_edits_end_as_the_command_line_would_leave_them(model, reopen, topicle, tmp_path,
                                                              flags):
    out, before = tmp_path / "out", files_in(tmp_path / "out")
    shutil.copytree(out, tmp_path / "twin")
    for words in [["merge", 3, 4], ["rename", 1, "One"], ["undo"], ["split", 3]]:
        topicle("edit", "twin", *words)
        model.edit(*words)
        model.save(out, flags)
        assert reopen().ask() == reopen("out/model.db").ask() == model.ask()
    assert (before.items() <= files_in(out).items()) == bool(flags)
    assert "2 edits" in topicle("cluster", "in.jsonl", "-o", "out", status=1).stderr
    assert not topicle("show", "out").stderr
    assert files_in(out) == files_in(tmp_path / "twin")
    model.edit("undo")
    model.save(out, flags)
    assert reopen().labels() == planted(1, 2, 3, 3)


@pytest.mark.parametrize("flags", [0, QUICK])
def test_no_save_loses_anothers_edit(model, reopen, topicle, tmp_path, flags):
    out, second = tmp_path / "out", reopen()
    model.edit("rename", 1, "First")
    second.edit("rename", 2, "Second")
    model.save(out, flags)
    assert failure(second.save, out, flags) == CONFLICT
    topicle("edit", "out", "rename", 3, "Third")
    assert failure(model.save, out, flags) == CONFLICT
    assert column(reopen().ask()["topics"], "name")[0:3:2] == ["First", "Third"]
    second.save(out, flags | FORCE)
    assert reopen().ask() == second.ask()


def test_a_model_of_format_1_is_saved_whole_at_first(reopen, tmp_path):
    out = shutil.copytree(ROOT / "tests/cli/format-1", tmp_path / "out")
    old = reopen()
    for name in ["First", "Second"]:
        old.edit("rename", 1, name)
        old.save(out, QUICK)
        assert (out / "model.db-edits").exists() == (name == "Second")
        assert reopen().ask() == old.ask()
    assert reopen().labels() == [
        int(row["topic"]) for row in table(ROOT / "tests/cli/format-1/documents.csv")]


def test_edits_left_from_another_model_are_ignored(model, reopen, topicle, tmp_path):
    model.edit("merge", 1, 2)
    model.save(tmp_path / "out", QUICK)
    left = (tmp_path / "out/model.db-edits").read_bytes()
    topicle("cluster", "in.jsonl", "-k", 4, "--seed", 1, "-o", "out", "--force")
    assert not (tmp_path / "out/model.db-edits").exists()
    (tmp_path / "out/model.db-edits").write_bytes(left)
    assert reopen().labels() == planted(1, 2, 3, 4)


def test_a_model_made_in_memory_is_saved_alone_or_as_a_folder(fit, reopen, tmp_path):
    made = fit(FOUR)
    made.edit("merge", 2, 1)
    made.save(tmp_path / "alone.db", FILE)
    alone = reopen("alone.db")
    made.edit("rename", 3, "Later")
    made.save(tmp_path / "alone.db", FILE)
    assert failure(alone.save, tmp_path / "alone.db", FILE) == CONFLICT
    (tmp_path / "alone.db").unlink()
    assert (alone.ask(topic=2), alone.arrays()) == (made.ask(topic=2), made.arrays())
    alone.save(tmp_path / "new", QUICK)
    rows = table(tmp_path / "new/documents.csv")
    assert [int(row["topic"]) for row in rows] == planted(2, 2, 3, 4)
    assert failure(made.save, tmp_path / "new") == OVERWRITE
    assert failure(made.save, tmp_path / "new/model.db", FILE | FORCE) == OVERWRITE


def test_documents_bring_their_fields_and_keep_their_rows(fit):
    records = [record | {"fields": {"party": "AB"[record["subject"] % 2], "absent": None,
                                    "id": "theirs"}} for record in FOUR]
    made = fit([{"id": "none", "text": None, "fields": {"abstract": "Unused words"}},
                {"id": "empty", "text": ""}] + records)
    assert made.labels() == [0, 0] + planted(1, 2, 3, 4)
    assert [(one["value"], one["documents"]) for one in made.ask(by="party")["values"]] == [
        ("A", 100), ("B", 80)]
    assert made.ask(document="none")["reason"] == "no text"
    assert made.ask(document=FOUR[0]["id"])["fields"].keys() == {"party", "input_id"}


def test_lists_of_words_come_from_memory(fit):
    heavy, gone, stop, lead, twin = vocabulary(0)[:5]
    made = fit(FOUR, weights={heavy: 2.5, gone: 0}, synonyms=[[lead, twin]],
               guide={"Last, but small": vocabulary(3)[:4]},
               **{"no-auto-weights": True, "stop-words": [[stop]]})
    terms = made.terms()
    assert terms[heavy] == 2.5 and lead in terms and not {gone, stop, twin} & set(terms)
    assert made.ask(term=twin)["found_in"] == sum(
        lead in one["text"].lower() or twin in one["text"].lower() for one in FOUR)
    assert {one["name"]: one["size"] for one in made.ask()["topics"]}["Last, but small"] == 30


def test_w_and_h_are_a_least_squares_fit_to_the_counts(fit):
    made = fit([{"id": "empty", "text": ""}] + FOUR, weighting="count",
               **{"no-auto-weights": True, "no-phrases": True})
    arrays, terms = made.arrays(), list(made.terms())
    assert arrays["row_documents"] == [list(range(1, 181))] and arrays["shares"][0] == [0] * 4
    for record, w, shares in zip(FOUR, arrays["w"], arrays["shares"][1:]):
        assert shares == pytest.approx([part / sum(w) for part in w], abs=1e-5)
        counts = Counter(record["text"].lower().rstrip(".").split())
        row = [counts[term] for term in terms]
        fitted = [sum(a * b for a, b in zip(w, cells)) for cells in zip(*arrays["h"])]
        products = [[sum(a * b for a, b in zip(one, h)) for one in (row, fitted)]
                    for h, part in zip(arrays["h"], w) if part]
        scale = products[0][1] / products[0][0]
        assert scale in (pytest.approx(1, 0.01), pytest.approx(1 / math.hypot(*row), 0.01))
        assert [b for _, b in products] == pytest.approx([a * scale for a, _ in products], 0.01)


def test_an_update_gives_a_model_of_its_own(lib, fit, tmp_path):  # noqa: F811
    model = fit(FOUR)
    model.save(tmp_path / "out")
    job = new_job(lib, "update")
    for own in corpus([0, 0, 0, 0, 40], seed=2):
        lib.topicle_job_add_text(job, b"new-" + own["id"].encode(), None, own["text"].encode())
    updated = Model(lib, result(lib, lib.topicle_job_update, job, model.handle))
    assert updated.labels() == model.labels() + [5] * 40
    updated.save(tmp_path / "out")
    assert len(table(tmp_path / "out/documents.csv")) == 220
    assert failure(model.save, tmp_path / "out") == CONFLICT
