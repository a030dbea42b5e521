"""What the app's calls do to the folder, also beside other programs."""

import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import eutils_server
import subjects
from app_server import eventually

RECORDS = subjects.corpus([50, 40, 30])
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.fixture
def app(cluster, serve):
    cluster(RECORDS, "-k", "3")
    return serve("out")


@pytest.fixture
def saved(topicle):
    return lambda folder="out": json.loads(topicle("show", folder, "--json").stdout)


def labels(folder):
    return subjects.column(subjects.table(folder / "documents.csv"), "topic")


def test_it_takes_the_port_that_it_is_given_and_says_if_that_is_taken(serve, topicle):
    first = serve()
    taken = topicle("app", "--no-browser", "--port", first.port, status=1)
    assert f"port {first.port}: Address already in use" in taken.stderr
    first.stop()
    assert serve("--port", first.port).port == first.port


def test_the_first_results_go_in_the_named_folder_and_later_ones_below_it(serve, cluster, tmp_path):
    app = serve("new")
    assert not (tmp_path / "new").exists()
    names = [app.call("cluster", batch=app.upload({"in.jsonl": LINES}), name="bees")["results"]
             for _ in range(3)]
    assert names == ["", "bees", "bees-2"]
    assert labels(tmp_path / "new") == labels(tmp_path / "new/bees") == cluster(RECORDS).labels


def test_without_a_folder_it_keeps_only_the_files_that_it_used(serve, tmp_path):
    app = serve()
    used, _ = [app.upload({"talks/a b.jsonl": LINES}) for _ in range(2)]
    read = app.call("read", batch=used)
    assert read["records"] == 120
    assert json.loads(read["sample"].split("\n")[0])["text"] == RECORDS[0]["text"]
    assert app.call("cluster", batch=used, name="talks")["results"] == "talks"
    app.stop()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["talks", "topicle-inputs"]
    assert [path.read_text() for path in tmp_path.rglob("*.jsonl")] == [LINES]


def test_a_download_can_be_watched_and_cancelled(serve, tmp_path):
    pubmed, released = eutils_server.Server(), threading.Event()
    pubmed.fill(30)
    pubmed.faults["efetch"] = [lambda handler, reply: released.wait(60)]
    app = serve(eutils=pubmed.url)
    request = {"batch": app.call("batch")["batch"], "name": "bees.xml.gz", "query": "bees"}
    waiting = threading.Thread(target=lambda: app.post("pubmed", 410, task="t", **request))
    waiting.start()
    eventually(lambda: not pubmed.faults["efetch"])
    assert "stage" in app.call("watch", watched="t", cancel=True)
    waiting.join()
    released.set()
    assert not list(tmp_path.rglob("bees*"))
    app.call("pubmed", **request)
    assert app.call("read", batch=request["batch"])["records"] == 30
    pubmed.shutdown()


def test_edits_leave_the_files_that_edit_would(app, cluster, topicle, tmp_path):
    cluster(RECORDS, "-k", "3", out="by-hand")
    for words in [["rename", 2, "Mine"], ["split", 1], ["merge", 3, 4], ["move", "d7", 1]]:
        app.edit(*words)
        topicle("edit", "by-hand", *words)
    eventually(lambda: not (tmp_path / "out/model.db-edits").exists())
    for name in ["documents.csv", "topics.csv", "summary.json", "report.html"]:
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "by-hand" / name).read_bytes()


def test_stopping_brings_the_tables_up_to_date(app, tmp_path):
    app.edit("rename", 1, "Last words")
    app.stop()
    assert "Last words" in (tmp_path / "out/topics.csv").read_text()


def test_a_killed_server_loses_no_edit(app, saved):
    app.edit("merge", 1, 2)
    app.edit("rename", 1, "Both")
    app.process.kill()
    app.stop()
    assert [(own["name"], own["size"]) for own in saved()["topics"]][0] == ("Both", 90)


def test_a_second_tab_cannot_undo_what_it_has_not_seen(app, saved):
    app.edit("rename", 1, "First")
    seen = app.state()
    app.edit("rename", 2, "Second")
    app.edit("undo", state=seen, status=409)
    app.post("ask", 409, request={"page": "entries", "state": seen})
    app.post("rerun", 409, state=seen, dropEdits=True)
    assert len(saved()["edits"]) == 2


def test_edits_from_the_app_another_app_and_the_terminal_add_up(app, serve, topicle, saved):
    app.edit("rename", 1, "App")
    seen = app.state()
    topicle("show", "out")
    assert app.state() == seen
    topicle("edit", "out", "rename", 2, "Terminal")
    app.edit("rename", 2, "Stale", state=seen, status=409)
    serve("out").edit("rename", 3, "Other")
    app.edit("move", "d1", 1 if RECORDS[1]["subject"] else 2)
    app.stop()
    assert subjects.column(saved()["topics"], "name") == ["App", "Terminal", "Other"]
    assert len(saved()["edits"]) == 4


def test_of_edits_that_race_each_is_either_saved_or_refused(app, topicle, saved):
    def from_a_tab(name):
        request = {"edit": ["rename", 1, name], "state": app.state()}
        status = app.send("POST", app.path + "edit", json.dumps({"request": request})).status
        assert status in (200, 409) and app.summary()["counts"]["documents"] == 120
        return name if status == 200 else None

    def from_the_terminal(name):
        topicle("edit", "out", "rename", 2, name)
        return name

    with ThreadPoolExecutor(4) as pool:
        runs = [pool.submit(from_a_tab if n % 4 else from_the_terminal, f"n{n}") for n in range(40)]
    done = {run.result() for run in runs} - {None}
    app.stop()
    assert {account.split('"')[1] for account in saved()["edits"]} == done


def test_a_model_of_the_first_format_can_be_edited_and_rerun(serve, saved, tmp_path):
    (tmp_path / "out").mkdir()
    shutil.copy(Path(__file__).parents[1] / "format-1/model.db", tmp_path / "out")
    app = serve("out")
    app.edit("rename", 1, "Mine")
    name = app.call("rerun", state=app.state(), name="again")["results"]
    assert saved()["topics"][0]["name"] == "Mine"
    assert saved(f"out/{name}")["counts"]["records"] == saved()["counts"]["records"]


def test_a_rerun_needs_no_input_file_and_gives_what_cluster_would(cluster, serve, tmp_path):
    options = ["--no-stem", "--seed", "5", "--where", "id!=d3"]
    weights = {subjects.vocabulary(0)[0]: 0, subjects.vocabulary(1)[1]: 4}
    expected = cluster(RECORDS, *options, "-k", "5", "--weights", json.dumps(weights), out="five")
    cluster(RECORDS, *options, "-k", "3")
    (tmp_path / "in.jsonl").unlink()
    app = serve("out")
    answer = app.call("rerun", state=app.state(), options={"topics": 5, "weights": weights})
    assert labels(tmp_path / "out") == expected.labels
    assert app.summary()["command"].replace(" ", "") == expected.summary["command"].replace(" ", "")
    assert answer["contrast"]["common"] == 119


def test_a_rerun_can_drop_the_last_weight_and_guide(app):
    word = subjects.vocabulary(0)[0]
    before = app.summary()["topics"]
    app.call("rerun", state=app.state(), options={"weights": {word: 0}, "guide": {
        "Mine": subjects.vocabulary(1)[:3]}})
    assert "Mine" in subjects.column(app.summary()["topics"], "name")
    app.call("rerun", state=app.state(), options={"weights": {}, "guide": {}})
    assert app.summary()["topics"] == before


def test_a_rerun_drops_edits_only_if_told_to_and_can_be_taken_back(app, saved):
    app.edit("rename", 1, "Mine")
    finer = {"state": app.state(), "options": {"topics": 4}}
    assert b"has been edited" in app.post("rerun", 422, **finer)
    assert app.call("rerun", name="again", **finer)["results"] == "again"
    assert (len(saved("out/again")["topics"]), saved()["topics"][0]["name"]) == (4, "Mine")
    app.call("rerun", dropEdits=True, **finer)
    assert (len(saved()["topics"]), saved()["edits"]) == (4, [])
    app.edit("rename", 2, "Later")
    app.post("revert", 422, state=app.state())
    app.edit("undo")
    app.call("revert", state=app.state())
    assert (len(saved()["topics"]), saved()["topics"][0]["name"]) == (3, "Mine")


def test_added_records_keep_the_edits_and_count_in_a_rerun(cluster, serve, saved):
    cluster([dict(own, year=2000) for own in RECORDS[:80]], "-k", "3", "--years", "..2000")
    app = serve("out")
    app.edit("rename", 1, "Mine")
    later = "".join(json.dumps(dict(own, year=2001)) + "\n" for own in RECORDS[80:])
    app.call("update", state=app.state(), batch=app.upload({"later.jsonl": later}))
    assert (saved()["counts"]["documents"], saved()["topics"][0]["name"]) == (120, "Mine")
    app.call("rerun", state=app.state(), dropEdits=True)
    assert subjects.column(saved()["topics"], "size") == [50, 40, 30]
    assert "in.jsonl out/topicle-inputs/1/later.jsonl" in saved()["command"]


def test_a_rerun_brings_back_no_record_whose_text_was_never_kept(cluster, serve, saved):
    records = [dict(own, title=own["text"][:60], year=2000 + (n >= 80))
               for n, own in enumerate(RECORDS)]
    cluster(records[:100], "-k", "3", "--years", "..2000")
    app = serve("out")
    later = "".join(json.dumps(own) + "\n" for own in records[100:])
    app.call("update", state=app.state(), batch=app.upload({"later.jsonl": later}))
    app.call("rerun", state=app.state(), dropEdits=True)
    assert saved()["counts"]["documents"] == 100


def test_a_model_without_text_cannot_be_rerun(cluster, serve):
    cluster(RECORDS, "-k", "3", "--no-text")
    app = serve("out")
    assert b"without its text" in app.post("rerun", 422, state=app.state())
