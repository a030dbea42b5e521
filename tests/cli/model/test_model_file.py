"""model.db itself: old models stay readable, and damaged or newer ones get a clear error.

format-1/ holds a model of invented text, which every later version must open. This made it:

    /usr/bin/python3 -B tests/cli/test_model_file.py
"""

import contextlib
import json
import random
import shutil
import sqlite3
import struct
import subprocess
import tempfile
from pathlib import Path

import pytest
from conftest import BINARY, ROOT

from subjects import column, contents, corpus, table
from texts import save

FIXTURE = Path(__file__).parents[1] / "format-1"
EDITS = [["rename", "1", "Homes, 주택"], ["merge", "3", "4"], ["split", "2"],
         ["move", "invented-speech-02", "5"]]
QUESTIONS = [[], ["--topic", 1], ["--document", "invented-speech-01"], ["--term", "flood"],
             ["--search", "river cellars"], ["--by", "speaker"], ["--against", "old"]]


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    return Path(shutil.copy(FIXTURE / "model.db", tmp_path / "old"))


def sql(path, statement, *values):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def test_format_1_can_be_read_and_used(topicle, old, tmp_path):
    expected = table(FIXTURE / "documents.csv")
    summary = json.loads(topicle("show", "old", "--json").stdout)
    assert summary["topics"][0]["name"] == "Homes, 주택"
    assert column(summary["topics"], "topic") == [1, 2, 3, 5, 6]
    assert len(summary["edits"]) == len(EDITS)
    for question in QUESTIONS:
        assert topicle("show", "old", *question).stdout
    topicle("assign", "old", FIXTURE / "input.jsonl", "-o", "new")
    assert column(table(tmp_path / "new/documents.csv"), "topic") == column(expected, "topic")
    assert list(contents(old.parent)) == ["model.db"]
    for _ in EDITS:
        topicle("edit", "old", "undo")
    assert column(table(tmp_path / "old/topics.csv"), "topic") == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize("edited", [False, True])
def test_format_1_goes_on_reading_words_by_its_own_stems(topicle, old, tmp_path, edited):
    """Its stem for "affordable" and "afford" is one, where a new model has two terms."""
    if edited:  # which saves it in the present format
        topicle("edit", "old", "rename", "1", "Homes")
    answers = [topicle("show", "old", "--term", word, "--json").stdout
               for word in ["affordable", "afford", "affordability"]]
    assert len({json.dumps(json.loads(answer)["topics"]) for answer in answers}) == 1
    topicle("assign", "old", save(tmp_path, ["Affordability.", "Housing."]), "-o", "new")
    assert column(table(tmp_path / "new/documents.csv"), "topic") == ["1", "1"]


def test_the_tables_for_people_agree_with_the_files(cluster):
    result = cluster(corpus([30, 20]) + [{"id": "blank", "text": ""}], "-k", 2)
    model = result.folder / "model.db"
    assert sql(model, "PRAGMA integrity_check") == [("ok",)]
    assert sql(model, "PRAGMA user_version") == [(2,)]
    assert sql(model, "SELECT id, topic, reason FROM documents ORDER BY record") == [
        (row["id"], int(row["topic"]), row["reason"] or None) for row in result.documents]
    assert sql(model, "SELECT term FROM keywords WHERE topic = 2 ORDER BY rank") == [
        (term,) for term in result.keywords[1]]


def test_the_format_page_names_every_table_and_part(old):
    page = (ROOT / "docs/reference/model-format.md").read_text()
    names = {".".join("N" if word.isdigit() else word for word in name.split("."))
             for name, in sql(old, "SELECT name FROM parts")}
    names |= {name for name, in sql(old, "SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert [name for name in names
            if f"`{name}`" not in page and f"`{name.removeprefix('edit.N.')}`" not in page] == []


@pytest.mark.parametrize("command", [["show"], ["edit", "undo"], ["assign", "-"]], ids=str)
def test_a_newer_model_is_refused_and_kept(topicle, old, command):
    sql(old, "PRAGMA user_version = 3")
    before = contents(old.parent)
    assert "newer version" in topicle(command[0], "old", *command[1:], status=1).stderr
    assert "--force" in topicle("cluster", FIXTURE / "input.jsonl", "-o", "old", status=1).stderr
    assert contents(old.parent) == before


@pytest.mark.parametrize("damage", [
    lambda data: b"", lambda data: b"id,topic\n", lambda data: data[:100],
    lambda data: data[:len(data) // 2], lambda data: data[:1024] + bytes(len(data) - 1024),
    lambda data: data.replace(b"river", b"rivet"),
])
def test_a_damaged_model_is_refused(topicle, old, damage):
    old.write_bytes(damage(old.read_bytes()))
    message = topicle("show", "old", status=1).stderr
    assert "old/model.db" in message and "damaged" in message and message.count("\n") == 1


def test_a_changed_byte_is_noticed_or_does_no_harm(topicle, old):
    whole, rng = old.read_bytes(), random.Random(5)
    right = topicle("show", "old", "--document", "invented-speech-01").stdout
    noticed = 0
    for place in rng.sample(range(len(whole)), 40):
        old.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1:])
        done = subprocess.run([BINARY, "show", old, "--document", "invented-speech-01"],
                              capture_output=True, text=True)
        assert (done.returncode, done.stdout) in [(0, right), (1, "")]
        noticed += done.returncode
    assert noticed > 5


@pytest.mark.parametrize("part, place, value", [
    ("passages", 16, 1000), ("lengths", 16, 10**6), ("counts.0", 0, 2**25 - 1),
    ("document_places", 16, 4), ("topic.1.keywords", 16, 10**6), ("branches", 16, 99),
    ("edit.2.topics", 16, 77), ("edit_count", 16, 2**32 - 1), ("documents", 0, 2**31),
])
def test_parts_that_do_not_add_up_are_refused(topicle, old, part, place, value):
    (data,), = sql(old, "SELECT bytes FROM parts WHERE name = ?", part)
    sql(old, "UPDATE parts SET checksum = NULL, bytes = ? WHERE name = ?",
        data[:place] + struct.pack("<I", value) + data[place + 4:], part)
    assert "damaged" in topicle("show", "old", "--search", "river", status=1).stderr


def test_a_view_in_place_of_the_parts_is_not_run(topicle, old):
    sql(old, "DROP TABLE parts")
    sql(old, "CREATE VIEW parts AS WITH RECURSIVE n(name, piece, checksum, bytes) AS "
             "(SELECT 1, 1, 1, 1 UNION ALL SELECT * FROM n) SELECT * FROM n")
    assert "damaged" in topicle("show", "old", status=1).stderr


def make_fixture():
    with tempfile.TemporaryDirectory() as folder:
        first = ["cluster", "input.jsonl", "-k", "5", "--split", "paragraph", "-o", folder]
        for arguments in [first, *(["edit", folder, *edit] for edit in EDITS)]:
            subprocess.run([BINARY, *arguments], cwd=FIXTURE, check=True)
        for name in ["model.db", "documents.csv"]:
            shutil.copy(Path(folder, name), FIXTURE)


if __name__ == "__main__":
    make_fixture()
