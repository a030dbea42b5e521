import csv
import html
import inspect
import logging
import os
import pickle
import re
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from conftest import ABSTRACTS

import topicle


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "topicle", *map(str, arguments)], check=True,
                          capture_output=True, text=True).stdout


def test_paths_and_tables_give_the_command_lines_topics(papers, tmp_path):
    command("cluster", ABSTRACTS, "-k", 7, "--min-df", 2, "-o", tmp_path)
    with (tmp_path / "documents.csv").open(encoding="utf-8-sig") as table:
        rows = list(csv.DictReader(table))
    for documents in ABSTRACTS, str(ABSTRACTS), [str(ABSTRACTS)], papers:
        model = topicle.cluster(documents, 7, min_df=2)
        assert list(model.labels) == [int(row["topic"]) for row in rows]
        assert list(model.documents.topic_name) == [row["topic_name"] for row in rows]


def test_tables_keep_the_inputs_order_and_index(papers):
    papers.loc["row 500", "title"] = "-10 degrees, and the reef"
    model = topicle.cluster(papers, 6)
    assert model.documents.index.equals(papers.index)
    assert list(model.documents.id) == list(papers.id)
    assert list(model.documents.title) == list(papers.title)
    assert list(model.topics.documents) == [20] * 6
    assert list(model.topics.index) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, ""])
@pytest.mark.parametrize("form", [list, pd.Series, lambda texts: pd.DataFrame({"text": texts})])
def test_a_missing_text_keeps_its_row(texts, gap, form):
    whole = topicle.cluster(texts, 6)
    model = topicle.cluster(form([gap, *texts, gap]), 6)
    assert list(model.labels) == [0, *whole.labels, 0]
    assert model.shares.sum(axis=1) == pytest.approx([0, *[1] * 120, 0], abs=1e-5)
    assert list(model.W[1:-1].argmax(axis=1) + 1) == list(whole.labels)
    assert model.H.shape == (6, len(model.vocabulary))


def test_a_nul_or_a_lone_surrogate_loses_no_text(texts):
    model = topicle.cluster([f"\ud800\0{text}" for text in texts], 6)
    assert list(model.topics.documents) == [20] * 6


def test_lists_of_words_come_from_python(texts):
    model = topicle.cluster(texts, 6, weights={"coral": 0}, stop_words=["soil"],
                            guide={"Rest": ["sleep"]}, synonyms={"reef": ["bleaching"]})
    assert not {"coral", "soil", "bleaching"} & set(model.vocabulary)
    assert "Rest" in list(model.topics.name)


def test_search_gives_rows_of_the_input(papers):
    model = topicle.cluster(papers, 6)
    holds = (papers.title + " " + papers.text).str.contains(r"(?i)\bcorals?\b")
    assert sorted(model.search("coral").index) == sorted(papers.index[holds])
    alike = model.like(papers.id[holds].iloc[0], top=5)
    assert set(alike.topic) == set(model.documents.topic[holds][:1])


def test_edits_reach_every_view_and_are_saved(papers, tmp_path):
    model = topicle.cluster(papers, 6)
    before = model.labels
    model.rename(1, "Mine").merge(1, 2)
    assert list(model.labels) == [1 if label == 2 else label for label in before]
    assert model.topics.name[1] == "Mine" and model.shares.shape == (120, 5)
    model.save(tmp_path / "out")
    assert "Mine" in command("show", tmp_path / "out")
    opened = topicle.open(tmp_path / "out").undo()
    assert list(opened.labels) == list(before)
    assert list(opened.move(papers.id[:3], 4).labels[:3]) == [4, 4, 4]
    assert len(opened.split(3).topics) == 7
    assert len(opened.discard(5).topics) == 6


def test_assign_and_update(papers):
    is_reef = (papers.title + papers.text).str.contains("(?i)coral|reef")
    model = topicle.cluster(papers[~is_reef], 5).rename(1, "Mine")
    assigned = model.assign(papers[~is_reef])
    assert list(assigned.labels) == list(model.labels)
    assert assigned.documents.index.equals(model.documents.index)
    updated = model.update(papers)
    assert updated.topics.name[1] == "Mine"
    assert list(updated.labels[:len(model.labels)]) == list(model.labels)
    assert updated.documents.marks.str.contains("new").sum() == is_reef.sum()


def test_results_pickle(papers):
    model = topicle.cluster(papers, 6).merge(1, 2)
    copy = pickle.loads(pickle.dumps(model))
    assert copy.documents.equals(model.documents)
    assert len(copy.undo().topics) == 6 and len(model.topics) == 5
    assigned = pickle.loads(pickle.dumps(model.assign(papers)))
    assert list(assigned.documents.topic) == list(assigned.labels) == list(model.labels)


def test_a_notebook_gets_the_report_in_a_frame(texts):
    model = topicle.cluster(texts, 6)
    source = re.fullmatch(r'<iframe [^<>]*srcdoc="([^"<>]*)"[^<>]*></iframe>', model._repr_html_())
    assert html.unescape(source[1]) == model.show(html=True)


@pytest.mark.parametrize("call, error, words", [
    (lambda texts, model: topicle.cluster(texts, 0), ValueError, "-k"),
    (lambda texts, model: topicle.cluster(texts, "2..4"), ValueError, "range"),
    (lambda texts, model: topicle.cluster(texts, 500), ValueError, "500 topics"),
    (lambda texts, model: topicle.cluster(texts, colour=1), TypeError, "colour"),
    (lambda texts, model: topicle.cluster(texts, seed=object()), TypeError, "object"),
    (lambda texts, model: topicle.cluster(texts, weights={"coral": -1}), ValueError, "-1"),
    (lambda texts, model: topicle.cluster(texts, seed=[[{}]]), ValueError, "seed"),
    (lambda texts, model: topicle.cluster([]), ValueError, "no input"),
    (lambda texts, model: topicle.cluster(None), TypeError, "NoneType"),
    (lambda texts, model: topicle.cluster(["a text", 7]), TypeError, "document 1"),
    (lambda texts, model: topicle.cluster("absent.ris"), FileNotFoundError, "absent.ris"),
    (lambda texts, model: topicle.open("absent"), FileNotFoundError, "absent"),
    (lambda texts, model: model.rename(99, "x"), LookupError, "99"),
    (lambda texts, model: model.undo(), ValueError, "undo"),
    (lambda texts, model: model.edit(), ValueError, "edit"),
    (lambda texts, model: model.save(None), TypeError, "NoneType"),
])
def test_wrong_calls_raise_fitting_errors(texts, call, error, words):
    with pytest.raises(error, match=words):
        call(texts, topicle.cluster(texts, 3))


def test_saving_spares_the_users_files(texts, tmp_path):
    (tmp_path / "topics.csv").write_text("mine")
    with pytest.raises(FileExistsError):
        topicle.cluster(texts, 6).save(tmp_path)
    assert (tmp_path / "topics.csv").read_text() == "mine"


def test_notes_are_logged(texts, caplog):
    with caplog.at_level(logging.INFO, "topicle"):
        topicle.cluster(texts, 6, weights={"zeppelin": 3})
    assert "zeppelin" in caplog.text


def test_progress_is_told_and_ctrl_c_stops_the_work(texts, tmp_path):
    stages = []

    def interrupt(stage, done):
        stages.append(stage)
        os.kill(os.getpid(), signal.SIGINT)

    # A process started in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threads = threading.active_count()
    many = [f"{texts[n % 120]} {texts[n // 120]}" for n in range(120 * 120)]
    with pytest.raises(KeyboardInterrupt):
        topicle.cluster(many, 300, output=tmp_path / "out", progress=interrupt)
    assert len(stages) == 1 and not list(tmp_path.glob("out/*"))
    assert threading.active_count() == threads


def test_signatures_follow_the_commands_help():
    options = set(re.findall(r"^  (?:-\w, )*--([\w-]+)", command("help", "cluster"), re.M))
    names = {option.replace("-", "_") for option in options} - {"topics"}
    assert len(names) > 30
    for function in topicle.cluster, topicle.Topicle:
        assert names <= set(inspect.signature(function).parameters)
        assert all(f"\n{name} : " in function.__doc__ for name in names)


def test_numpy_is_the_only_need():
    subprocess.run([sys.executable, "-c", f"""
import sys
sys.modules.update(pandas=None, sklearn=None, scipy=None)
import topicle
assert topicle.cluster({str(ABSTRACTS)!r}, 6).shares.shape == (120, 6)"""], check=True)
