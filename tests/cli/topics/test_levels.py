"""Themes and subtopics, on generated corpora in which they were planted."""

import json
import random
import shutil
from pathlib import Path

import pytest

from subjects import Result, column, contents, corpus, prose, purity, save, table


def planted(seed=1):
    """Three themes of two topics. Topic 0 has three subtopics, topic 3 two, and the others none."""
    rng = random.Random(seed)
    records = []
    for topic, sizes in enumerate([[70, 50, 30], [120], [110], [60, 40], [90], [80]]):
        for part, size in enumerate(sizes):
            words = {20 + topic // 2: 10, topic: 30}
            if len(sizes) > 1:
                words[30 + 3 * topic + part] = 16
            records += [{"text": prose(rng, words), "planted": (topic // 2, topic, part)}
                        for _ in range(size)]
    rng.shuffle(records)
    return [{"id": f"d{n}", **record} for n, record in enumerate(records)]


PLANTED = planted()


def agreement(records, depth, labels):
    classes = [record["planted"][:depth] for record in records]
    return min(purity(classes, labels), purity(labels, classes))


def finest(documents):
    return [row["subtopic"] or row["topic"] for row in documents]


def members(result, subtopic):
    return {row["id"] for row in result.documents if row["subtopic"] == subtopic}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_planted_levels_are_found(cluster, seed):
    records = planted(seed)
    result = cluster(records, "-k", 6)
    assert [(theme["size"], theme["topics"]) for theme in result.summary["themes"]] == [
        (270, [1, 2]), (210, [3, 4]), (170, [5, 6])]
    assert column(result.topics, "theme") == [1, 1, 2, 2, 3, 3]
    assert [len(topic["subtopics"]) for topic in result.topics] == [3, 0, 0, 2, 0, 0]
    assert agreement(records, 1, column(result.documents, "theme")) == 1
    assert agreement(records, 3, finest(result.documents)) > 0.99
    for subtopic in result.topics[0]["subtopics"]:
        assert subtopic["size"] == len(members(result, subtopic["subtopic"]))


@pytest.mark.parametrize("length", [5, 20, 100])
def test_a_homogeneous_topic_has_no_subtopics(cluster, length):
    result = cluster(corpus([1200, 300, 100, 50, 25], length, common=length // 2), "-k", 5)
    assert column(result.topics, "subtopics") == [[]] * 5
    assert set(column(result.documents, "subtopic")) == {""}


def test_the_tree_has_three_levels(cluster):
    result = cluster(PLANTED, "-k", 6, "--tree")
    theme, first, second = result.summary["themes"][0], *result.topics[:2]
    lines = [f"Theme 1: {theme['name']} (270)", f"├─ 1. {first['name']} (150)",
             *(f"│  {twig} {own['subtopic']} {own['name']} ({own['size']})"
               for twig, own in zip(["├─", "├─", "└─"], first["subtopics"])),
             f"└─ 2. {second['name']} (120)"]
    assert "\n".join(lines) in result.stdout


def test_levels_do_not_depend_on_the_order_or_the_threads(cluster):
    one = cluster(PLANTED, "-k", 6, "--threads", 1)
    other = cluster(PLANTED[::-1], "-k", 6, "--threads", 3, out="other")
    assert one.topics == other.topics and one.summary["themes"] == other.summary["themes"]


def test_new_documents_get_their_levels(cluster, topicle, tmp_path):
    cluster(PLANTED, "-k", 6)
    records = planted(seed=7)
    topicle("assign", "out", save(tmp_path / "new.jsonl", records), "-o", "new")
    documents = table(tmp_path / "new/documents.csv")
    assert agreement(records, 1, column(documents, "theme")) == 1
    assert agreement(records, 3, finest(documents)) > 0.99


def test_a_subtopic_is_shown_and_exported(cluster, topicle, tmp_path):
    result = cluster(PLANTED, "-k", 6)
    answer = json.loads(topicle("show", "out", "--topic", "1.2", "--json").stdout)
    assert answer["name"] == result.topics[0]["subtopics"][1]["name"]
    assert set(column(answer["documents"], "id")) == members(result, "1.2")
    topicle("show", "out", "--topic", "1.2", "--topic", "4.1", "--export", "some.csv")
    assert set(column(table(tmp_path / "some.csv"), "id")) == (
        members(result, "1.2") | members(result, "4.1"))
    for label, message in [("1.4", "has 1.1 to 1.3"), ("2.1", "topic 2 has no subtopics")]:
        assert message in topicle("show", "out", "--topic", label, status=1).stderr


def test_a_subtopic_is_raised_and_put_back(cluster, topicle, tmp_path):
    before = cluster(PLANTED, "-k", 6)
    files = contents(before.folder)
    after = Result(topicle("edit", "out", "raise", "1.1"), before.folder)
    assert {row["id"] for row in after.documents if row["topic"] == "7"} == members(before, "1.1")
    assert [len(topic["subtopics"]) for topic in after.topics] == [2, 0, 0, 2, 0, 0, 0]
    assert after.topics[6]["theme"] == after.topics[0]["theme"]
    topicle("assign", "out", "in.jsonl", "-o", "again")
    assert finest(table(tmp_path / "again/documents.csv")) == finest(after.documents)
    topicle("edit", "out", "undo")
    assert contents(before.folder) == files


def test_merged_topics_become_subtopics(cluster, topicle):
    before = cluster(PLANTED, "-k", 6)
    after = Result(topicle("edit", "out", "merge", 5, 6), before.folder)
    assert column(after.topics[4]["subtopics"], "size") == [90, 80]
    assert after.topics[0]["subtopics"] == before.topics[0]["subtopics"]


def test_a_model_of_format_1_gets_levels_and_keeps_the_rest(topicle, tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / "format-1", tmp_path / "out")
    saved = table(out / "documents.csv")
    opened = json.loads(topicle("show", "out", "--json").stdout)
    assert sorted(sum(column(opened["themes"], "topics"), [])) == column(opened["topics"], "topic")
    assert {(row["topic"], row["topic_name"]) for row in saved if row["topic"] != "0"} <= {
        (str(topic["topic"]), topic["name"]) for topic in opened["topics"]}
    first = opened["topics"][0]
    edited = Result(topicle("edit", "out", "rename", first["topic"], first["name"]), out)
    assert edited.labels == column(saved, "topic")
    assert column(edited.topics, "name") == column(opened["topics"], "name")
    assert all((row["theme"] == "0") == (row["topic"] == "0") for row in edited.documents)


def test_a_merge_in_a_model_of_format_1_is_named_anew(topicle, tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / "format-1", tmp_path / "out")
    before = json.loads(topicle("show", "out", "--json").stdout)["topics"]
    merged = Result(topicle("edit", "out", "merge", 5, 6), out)
    assert merged.topics[-1]["name"] not in column(before, "name")
    assert column(Result(topicle("edit", "out", "undo"), out).topics, "name") == (
        column(before, "name"))
