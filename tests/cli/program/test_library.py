"""The library's models, and the examples in docs/reference/library.md. All texts are invented."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from ctypes import (CDLL, CFUNCTYPE, Structure, byref, c_char_p, c_double, c_int, c_size_t,
                    c_void_p)
from pathlib import Path

import pytest
from conftest import BINARY, ROOT
from subjects import table
from test_install import make, pytestmark  # noqa: F401

BUILD = Path(BINARY).parent
CORPUS = ROOT / "corpora/abstracts.jsonl"
OK, FAILED, WRONG_CALL, CANCELLED = range(4)
Progress = CFUNCTYPE(c_int, c_void_p, c_char_p, c_double)


class Topic(Structure):
    _fields_ = [("number", c_int), ("name", c_char_p), ("documents", c_size_t),
                ("coherence", c_double)]


class Document(Structure):
    _fields_ = [("id", c_char_p), ("topic", c_int), ("fits_poorly", c_int), ("share", c_double),
                ("reason", c_char_p)]


@pytest.fixture(scope="module")
def lib():
    make("all")
    library = CDLL(str(BUILD / "libtopicle.so"))
    library.topicle_job_new.restype = c_void_p
    library.topicle_job_error.restype = c_char_p
    return library


def new_job(lib, command, *inputs, texts=(), **options):
    job = c_void_p(lib.topicle_job_new(command.encode()))
    for path in inputs:
        lib.topicle_job_add_argument(job, bytes(path))
    for text in texts:
        lib.topicle_job_add_text(job, *text)
    for name, value in options.items():
        assert lib.topicle_job_set(job, name.encode(), str(value).encode()) == OK
    return job


def result(lib, call, job, *arguments, status=OK):
    model = c_void_p(1)
    assert call(job, *arguments, byref(model)) == status, lib.topicle_job_error(job)
    assert bool(model) == (status == OK)
    return model if model else lib.topicle_job_error(job).decode()


def each(call, model, kind):
    items = []
    while call(model, c_size_t(len(items)), byref(item := kind())):
        items.append(item)
    return items


def example(language):
    page = (ROOT / "docs/reference/library.md").read_text()
    return re.search(f"```{language}\n(.*?)```", page, re.S)[1]


def output_of(*command, folder):
    return subprocess.run(command, cwd=folder, env=os.environ | {"LD_LIBRARY_PATH": str(BUILD)},
                          check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def test_the_c_example(lib, tmp_path):
    (tmp_path / "example.c").write_text(example("c"))
    output_of("cc", "-Wall", "-Wextra", "-Werror", "example.c", f"-I{ROOT}/src", f"-L{BUILD}",
              "-ltopicle", "-o", "example", folder=tmp_path)
    *topics, last = output_of("./example", CORPUS, "topics", folder=tmp_path)
    reefs, = [line.split()[0] for line in topics if "coral" in line]
    assert len(topics) == 6 and last == f"new-1 is in topic {reefs}"
    assert (tmp_path / "topics/model.db").exists()


def test_an_opened_model_agrees_with_the_command_line(lib, topicle, tmp_path):
    topicle("cluster", CORPUS, "-k", 6, "-o", "out")
    topicle("edit", "out", "merge", 1, 2)
    rows = table(tmp_path / "out/documents.csv")
    expected = [(row["id"].encode(), int(row["topic"])) for row in rows]
    model = result(lib, lib.topicle_job_open, new_job(lib, "show"), bytes(tmp_path / "out"))
    topicle("edit", "out", "undo")

    def assign(_):
        assigned = result(lib, lib.topicle_job_assign, new_job(lib, "assign", CORPUS), model)
        return [(one.id, one.topic) for one in each(lib.topicle_model_document, assigned, Document)]

    topics = each(lib.topicle_model_topic, model, Topic)
    assert [topic.number for topic in topics] == [1, 3, 4, 5, 6]
    assert topics[0].documents == sum(topic == 1 for _, topic in expected)
    assert [(one.id, one.topic)
            for one in each(lib.topicle_model_document, model, Document)] == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(assign, range(8))) == [expected] * 8


def test_every_text_comes_back_in_order_and_outlives_its_model(lib):
    model = result(lib, lib.topicle_job_cluster, new_job(lib, "cluster", CORPUS, topics=6))
    texts = [(None, None, None), (b'a "b"\n', b"Coral reef", b"bleaching \xff"),
             (None, None, b"zzz qqq"), (b"", b"", b"")]
    assigned = result(lib, lib.topicle_job_assign, new_job(lib, "assign", texts=texts), model)
    lib.topicle_model_free(model)
    documents = each(lib.topicle_model_document, assigned, Document)
    assert [(one.id.strip(), one.topic > 0, one.reason) for one in documents] == [
        (b"1", False, b"no text"), (b'a "b"', True, b""), (b"3", False, b"no known terms"),
        (b"4", False, b"no text")]
    found, = [one for one in each(lib.topicle_model_topic, assigned, Topic) if one.documents]
    assert found.number == documents[1].topic and re.search(b"coral|reef", found.name)
    lib.topicle_model_free(assigned)


def test_cancelling_at_any_stage_leaves_no_folder(lib, tmp_path):
    def cluster(stop_at, status):
        stages = []
        callback = Progress(lambda _, stage, done: stages.append(stage) or stage == stop_at)
        job = new_job(lib, "cluster", CORPUS, topics=6, output=tmp_path / "out")
        lib.topicle_job_on_progress(job, callback, None)
        result(lib, lib.topicle_job_cluster, job, status=status)
        return set(stages)

    stages = cluster(None, OK)
    assert {b"Reading", b"Writing results"} < stages
    (tmp_path / "out").rename(tmp_path / "whole")
    for stage in stages:
        cluster(stage, CANCELLED)
        assert not (tmp_path / "out").exists()


def test_wrong_calls_say_what_is_wrong(lib, tmp_path):
    for job, words in [(new_job(lib, "read", CORPUS), 'made for "cluster"'),
                       (new_job(lib, "cluster"), "no input"),
                       (new_job(lib, "cluster", CORPUS, topics="2..4"), "not a range"),
                       (new_job(lib, "cluster", CORPUS, texts=[(b"a",) * 3]), "no arguments")]:
        assert words in result(lib, lib.topicle_job_cluster, job, status=WRONG_CALL)
    assert "no model.db" in result(lib, lib.topicle_job_open, new_job(lib, "show"),
                                   bytes(tmp_path), status=FAILED)
