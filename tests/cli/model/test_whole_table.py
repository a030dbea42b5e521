"""Exporting everything, moving many documents, and discarding a topic."""

import json

import pytest

import subjects
from subjects import column, table


@pytest.fixture
def records(cluster):
    own = [{**record, "Screener": f"s{n % 3}", "theme": "mine", "pmid": str(100 + n)}
           for n, record in enumerate(subjects.corpus([20, 15, 10]))]
    own[2]["publication_type"] = "Retracted Publication"
    own.append({"id": "bare", "text": "It is what it is."})
    cluster([*own, own[0]], "-k", 3)
    return own


@pytest.fixture
def export(topicle, tmp_path):
    def run(*options):
        topicle("show", "out", "--export", "list.csv", *options)
        return table(tmp_path / "list.csv")

    return run


def placed(tmp_path, folder="out"):
    rows = table(tmp_path / folder / "documents.csv")
    return {row["id"]: row for row in rows if not row["reason"].startswith("repeated")}


def members(rows, topic):
    return sorted(key for key, row in rows.items() if row["topic"] == str(topic))


def test_everything_is_saved_once_with_its_columns_levels_and_shares(records, export, tmp_path):
    rows, documents = export("--shares"), placed(tmp_path)
    assert sorted(column(rows, "id")) == sorted(column(records, "id"))
    by_id = {record["id"]: record for record in records}
    for row in rows:
        assert row["Screener"] == by_id[row["id"]].get("Screener", "")
        for name in ("topic", "subtopic", "reason"):
            assert row[name] == documents[row["id"]][name]
        shares = [row[f"share_{topic}"] for topic in (1, 2, 3)]
        if row["id"] == "bare":
            assert shares == ["", "", ""] and row["reason"] == "no known terms"
            continue
        assert row["input_theme"] == "mine" and row["theme"] == documents[row["id"]]["theme"]
        assert sum(map(float, shares)) == pytest.approx(1, abs=0.003)
        assert shares[int(row["topic"]) - 1] == row["share"]


def test_topics_a_search_and_marks_narrow_one_list(records, export, tmp_path):
    documents = placed(tmp_path)
    screened = {record["id"] for record in records if record.get("Screener") == "s2"}
    rows = export("--topic", 1, "--topic", 3, "--search", "screener:s2")
    assert set(column(rows, "id")) == screened - set(members(documents, 2))
    assert column(export("--search", "screener:s2", "--mark", "retracted"), "id") == ["d2"]
    assert column(export("--topic", 0), "id") == ["bare"]


def test_many_documents_move_in_one_edit(records, topicle, tmp_path):
    before = placed(tmp_path)
    chosen = members(before, 1)[:3] + members(before, 2)[:2]
    done = topicle("edit", "out", "move", *chosen, members(before, 3)[0], "bare", 3)
    assert "moved 5 documents to topic 3" in done.stdout and "cannot be moved" in done.stderr
    assert members(placed(tmp_path), 3) == sorted(chosen + members(before, 3))
    topicle("edit", "out", "undo")
    assert placed(tmp_path) == before
    topicle("edit", "out", "move", "--search", "subject:2", 1)
    assert members(placed(tmp_path), 1) == sorted(members(before, 1) + members(before, 3))
    assert "no document matches" in topicle("edit", "out", "move", "--search", "zzz", 1,
                                            status=1).stderr
    topicle("edit", "out", "move", 1, status=2)


def test_a_discarded_topic_stays_out_until_it_is_undone(records, topicle, export, tmp_path):
    before = placed(tmp_path)
    junk = members(before, 2)
    assert "with 15 documents" in topicle("edit", "out", "discard", 2).stdout
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert [topic["topic"] for topic in summary["topics"]] == [1, 3]
    assert summary["counts"]["left_out"]["discarded"] == 15
    topicle("assign", "out", "in.jsonl", "-o", "again")
    exported = {row["id"]: row for row in export("--shares")}
    for rows in (placed(tmp_path), placed(tmp_path, "again"), exported):
        assert sorted(key for key, row in rows.items() if row["reason"] == "discarded") == junk
        assert members(rows, 0) == sorted([*junk, "bare"])
        assert members(rows, 1) == members(before, 1)
    for key in members(before, 1):
        shares = float(exported[key]["share_1"]) + float(exported[key]["share_3"])
        assert shares == pytest.approx(1, abs=0.002)
    assert "left in a topic" in topicle("edit", "out", "discard", 1, 3, status=1).stderr
    topicle("edit", "out", "move", junk[0], 3)
    assert junk[0] in members(placed(tmp_path), 3)
    topicle("edit", "out", "undo")
    topicle("edit", "out", "undo")
    assert placed(tmp_path) == before


def test_a_split_document_loses_only_its_discarded_passages(cluster, topicle, tmp_path):
    parts = subjects.corpus([24, 12], length=60)
    large, small = ([r["text"] for r in parts if r["subject"] == subject] for subject in (0, 1))
    cluster([{"id": f"d{n}", "text": "\n\n".join([*large[2 * n:2 * n + 2], small[n]])}
             for n in range(12)], "-k", 2, "--split", "paragraph")
    assert "with 24 passages" in topicle("edit", "out", "discard", 1).stdout
    assert {(row["topic"], row["share"]) for row in placed(tmp_path).values()} == {("2", "1")}
