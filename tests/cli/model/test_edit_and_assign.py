"""`topicle edit` and `topicle assign`."""

import json
import random

import pytest

from subjects import METHODS, Result, column, contents, corpus, prose, save, table, vocabulary

FOUR = corpus([60, 50, 40, 30])
BLURRED = corpus([40] * 6, length=6, common=25)
RNG = random.Random(2)
SPEECHES = [{"id": f"d{n}", "text": "\n\n".join(prose(RNG, {RNG.randrange(6): 12})
                                                for _ in range(1 + n % 7))} for n in range(60)]


@pytest.fixture
def edit(topicle, tmp_path):
    return lambda *words: Result(topicle("edit", "out", *words), tmp_path / "out")


@pytest.fixture
def assign(topicle, tmp_path):
    def run(records, *options):
        topicle("assign", "out", save(tmp_path / "new.jsonl", records), "-o", "new", *options)
        return table(tmp_path / "new/documents.csv")

    return run


def members(result):
    return {topic["topic"]: (topic["name"], {row["id"] for row in result.documents
                                             if row["topic"] == str(topic["topic"])})
            for topic in result.topics}


def test_rename_reaches_every_file_and_can_be_lifted(cluster, edit):
    before = cluster(FOUR, "-k", 4)
    after = edit("rename", 2, "=수면 <b>", "study")
    assert after.topics[1]["name"] == "=수면 <b> study"
    assert table(after.folder / "topics.csv")[1]["name"] == "'=수면 <b> study"
    assert {row["topic_name"] for row in after.documents
            if row["topic"] == "2"} == {"'=수면 <b> study"}
    assert "수면" in (after.folder / "report.html").read_text()
    assert edit("rename", 2, "").topics == before.topics


def test_merge_joins_documents_keywords_and_branches(cluster, edit):
    before = members(cluster(FOUR, "-k", 4))
    result = edit("merge", 3, 2)
    after = members(result)
    assert after[3][1] == before[2][1] | before[3][1]
    assert list(after) == [1, 3, 4] and (after[1], after[4]) == (before[1], before[4])
    assert set(result.keywords[1]) & set(vocabulary(1))
    assert set(result.keywords[1]) & set(vocabulary(2))
    assert len(result.summary["hierarchy"]) == 2


def test_split_finds_what_was_merged_under_new_numbers(cluster, edit):
    before = members(cluster(FOUR, "-k", 4))
    edit("merge", 2, 3, 4)
    after = members(edit("split", 2, "-k", 3))
    assert after == {1: before[1], 2: before[2], 5: before[3], 6: before[4]}


def test_move_takes_one_document_and_its_copies(cluster, edit, assign):
    record = next(record for record in FOUR if record["subject"] == 0)
    cluster(FOUR, "-k", 4)
    result = edit("move", record["id"], 4)
    assert column(result.topics, "size") == [59, 50, 40, 31]
    assert result.by_id[record["id"]]["marks"] == "moved by hand"
    other = next(other for other in FOUR if other["subject"] == 1)
    assert column(assign([record, other | {"id": record["id"]}]), "topic") == ["4", "2"]


def test_a_shared_id_is_told_apart_by_its_order(cluster, edit, topicle):
    records = [record | {"id": "twin"} for record in FOUR[:2]] + FOUR[2:]
    before = cluster(records, "-k", 4).labels
    target = int(before[1]) % 4 + 1
    assert "twin@2" in topicle("edit", "out", "move", "twin", target, status=1).stderr
    assert edit("move", "twin@2", target).labels == [before[0], str(target), *before[2:]]


@pytest.mark.parametrize("records, options", [
    (BLURRED, []), (BLURRED, ["--loss", "kl", "--factors", "--no-text"]),
    (SPEECHES, ["--split", "paragraph"]), *((BLURRED, ["--method", name]) for name in METHODS[1:]),
], ids=lambda value: str(value) if len(value) < 9 else "")
def test_any_edits_spare_other_topics_hold_for_assign_and_undo_exactly(
        cluster, edit, assign, tmp_path, records, options):
    result, rng, history = cluster(records, "-k", 5, *options), random.Random(len(options)), []
    (tmp_path / "in.jsonl").unlink()
    for action in ["split", "move", "merge", "rename", "merge", "split"]:
        history.append(contents(result.folder))
        before = members(result)
        first = max(before, key=lambda number: len(before[number][1]))
        second = rng.choice([number for number in before if number != first])
        result = edit(action, *{"split": [first], "merge": [second, first], "rename": [first, "A"],
                                "move": [min(before[first][1]), second]}[action])
        after = members(result)
        for number in set(before) - {first, second if action in ("merge", "move") else 0}:
            assert after[number] == before[number]
    rng.shuffle(shuffled := list(records))
    assert {row["id"]: (row["topic"], row["share"]) for row in assign(shuffled)} == {
        row["id"]: (row["topic"], row["share"]) for row in result.documents}
    for files in reversed(history):
        assert contents(edit("undo").folder) == files


@pytest.mark.parametrize("words, status, message", [
    (["merge", 1], 2, "merge N M"), (["merge", 1, 1], 2, "twice"), (["merge", 1, 9], 1, "1 to 4"),
    (["rename", "one", "x"], 2, "number"), (["rename", 1, "x" * 201], 2, "200"),
    (["split", 4, "-k", 31], 1, "too few"), (["move", "nobody", 1], 1, "no document"),
    (["move", "blank", 1], 1, "no text"), (["undo"], 1, "no edit"), (["join", 1, 2], 2, "merge"),
    (["merge", 1, 2, "-k", 3], 2, "merge N M"),
], ids=str)
def test_a_refused_edit_changes_nothing(cluster, topicle, words, status, message):
    folder = cluster(FOUR + [{"id": "blank", "text": ""}], "-k", 4).folder
    before = contents(folder)
    assert message in topicle("edit", "out", *words, status=status).stderr
    assert contents(folder) == before


def test_new_documents_find_their_topics_or_say_why_not(cluster, assign, tmp_path):
    cluster(FOUR, "-k", 4)
    fresh = corpus([5] * 4, seed=7)
    stray = prose(random.Random(1), {}, common=40)
    *rows, unknown, poor = assign(fresh + [{"text": "Wholly unknown words"}, {"text": stray}])
    assert column(rows, "topic") == [str(record["subject"] + 1) for record in fresh]
    assert (unknown["topic"], unknown["reason"]) == ("0", "no known terms")
    assert poor["marks"] == "poor fit"
    summary = json.loads((tmp_path / "new/summary.json").read_text())
    assert sum(column(summary["topics"], "documents")) == 21


def test_assign_reads_as_the_model_did_but_selects_afresh(cluster, assign, topicle, tmp_path):
    records = [{"id": record["id"], "text": "nothing", "year": 2000 + n % 2,
                "note": record["text"] + f" code{record['subject']}+"}
               for n, record in enumerate(FOUR)]
    (tmp_path / "same.txt").write_text(f"{vocabulary(3)[0]}, novelty\n")
    result = cluster(records, "-k", 4, "--text-field", "note", "--years", "..2000", "--synonyms",
                     "same.txt", "--token-pattern", r"[\w+]+")
    (tmp_path / "same.txt").unlink()
    topic_of = {record["subject"]: label for record, label in zip(FOUR[::2], result.labels[::2])}
    assert column(assign(records), "topic") == [topic_of[record["subject"]] for record in FOUR]
    assert column(assign([{"note": "novelty"}, {"note": "code1+"}]), "topic") == [
        topic_of[3], topic_of[1]]
    assert column(assign(records, "--years", "..2000"), "topic") == result.labels
    printed = topicle("assign", "out", "in.jsonl")
    assert "made with --years" in printed.stderr
    assert printed.stdout.splitlines()[1].split()[:2] == ["d0", result.labels[0]]


def test_no_text_keeps_the_text_out_of_every_file(cluster, topicle):
    records = [record | {"text": record["text"] + " So be it, as it was."} for record in SPEECHES]
    options = ["-k", 4, "--split", "paragraph"]
    whole, bare = cluster(records, *options, out="whole"), cluster(records, *options, "--no-text")
    assert bare.labels == whole.labels and bare.keywords == whole.keywords
    assert b"So be it" in contents(whole.folder)["model.db"]
    assert [name for name, data in contents(bare.folder).items() if b"So be it" in data] == []
    found = json.loads(topicle("show", "out", "--search", vocabulary(0)[0], "--json").stdout)
    assert found["matches"] == sum(vocabulary(0)[0] in record["text"] for record in records)


def test_a_topic_may_be_emptied_and_all_merged_into_one(cluster, edit, topicle):
    result = cluster(corpus([9, 7, 3]), "-k", 3)
    for name in members(result)[3][1]:
        result = edit("move", name, 1)
    assert column(result.topics, "size") == [12, 7, 0]
    for question in [["--topic", 3], ["--by", "subject"], ["--against", "out"], ["--markdown"]]:
        assert "nan" not in topicle("show", "out", *question).stdout.split()
    assert "too few" in topicle("edit", "out", "split", 3, status=1).stderr
    assert set(edit("merge", 3, 1, 2).labels) == {"3"}
    assert column(edit("split", 3, "-k", 3).topics, "size") == [9, 7, 3]
