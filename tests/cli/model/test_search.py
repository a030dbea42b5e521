"""show --search and --like."""

import json
import re
import shutil
from pathlib import Path

import pytest

import search_queries
import subjects


@pytest.fixture
def find(topicle):
    def run(*options, folder="out"):
        answer = json.loads(topicle("show", folder, "--json", "--top", 9999, *options).stdout)
        return [item["id"] for item in answer["documents"]]

    return run


def test_each_query_of_the_table_finds_its_records(cluster, find):
    cluster(search_queries.RECORDS, *search_queries.OPTIONS)
    found = {query: sorted(find("--search", query)) for query in search_queries.FOUND}
    assert found == {query: sorted(ids.split()) for query, ids in search_queries.FOUND.items()}


def test_a_query_that_cannot_be_understood_is_refused_with_the_place(cluster, topicle):
    cluster(search_queries.RECORDS, *search_queries.OPTIONS)
    for query, (place, words) in search_queries.REFUSED.items():
        message = topicle("show", "out", "--search", query, status=2).stderr
        assert f"at {place}" in message and words in message, query


@pytest.mark.parametrize("language, query, same, other", [
    ("german", "Haus", "den Häusern", "der Haushalt"),
    ("french", "cheval", "les chevaux", "le chevalier"),
    ("spanish", "nación", "las naciones", "lo nacional"),
    ("russian", "война", "после ВОЙНЫ", "войско"),
    ("korean", "북한을", "남북한의 대화", "북쪽"),
    ("polish", "szkoła", "w szkołach", "szkolenie"),
])
def test_other_languages_have_their_own_forms(cluster, find, language, query, same, other):
    records = subjects.corpus([10, 10])
    records[0]["text"] += f" {same}"
    records[1]["text"] += f" {other}"
    cluster(records, "-k", 2, "--language", language)
    assert find("--search", query) == ["d0"]


def test_a_column_of_the_users_own_can_be_searched(cluster, find):
    records = [{**record, "Study arm": "female" if n % 2 else "male", "age": 20 + n, "topic": n}
               for n, record in enumerate(subjects.corpus([10, 10]))]
    cluster(records, "-k", 2)
    assert find("--search", "study_arm:male age:25..30") == ["d6", "d8", "d10"]
    assert find("--search", "input_topic:7") == ["d7"]


def test_without_text_the_terms_are_searched(cluster, find, topicle):
    records = subjects.corpus([20, 20])
    first, second = subjects.vocabulary(0)[:2]
    cluster(records, "-k", 2, "--no-text")
    expected = [r["id"] for r in records
                if first in r["text"].lower() and second not in r["text"].lower()]
    assert expected and sorted(find("--search", f"{first} NOT {second}")) == sorted(expected)
    assert "--no-text" in topicle("show", "out", "--search", first).stderr


def test_a_split_document_matches_as_a_whole(cluster, find):
    records = subjects.corpus([10, 10], length=60)
    records[3]["text"] = f"Zebras first. {records[3]['text']}\n\n{records[4]['text']} Then yaks."
    cluster(records, "-k", 2, "--split", "paragraph")
    assert find("--search", "zebra yak") == ["d3"]


def test_a_model_of_format_1_is_searched(tmp_path, find, topicle):
    shutil.copytree(Path(__file__).parents[1] / "format-1", tmp_path / "old")
    lines = topicle("show", "old", "--format", "jsonl").stdout.splitlines()
    words = {row["id"]: re.findall("[a-z]+", f"{row['title']} {row['text']}".lower())
             for row in map(json.loads, lines)}
    word = max(next(iter(words.values())), key=len)
    holding = [key for key, own in words.items() if word in own]
    assert sorted(find("--search", f'"{word}"', folder="old")) == sorted(holding)


def test_like_ranks_the_rest_by_likeness_to_all_the_known(cluster, find, topicle):
    records = subjects.corpus([15, 15, 15])
    cluster(records, "-k", 3)
    of = [[r["id"] for r in records if r["subject"] == subject] for subject in range(3)]
    assert set(find("--like", ",".join(of[0][:3]))[:12]) == set(of[0][3:])
    ranked = find("--like", f"{of[0][0]}, {of[1][0]}")
    assert set(ranked[:20]) <= set(of[0][1:] + of[1][1:]) and of[0][0] not in ranked
    assert find("--like", "@1") == find("--like", "d0")
    assert find("--like", of[0][0], "--search", "subject:1") == [
        key for key in find("--like", of[0][0]) if key in of[1]]
    assert "nobody" in topicle("show", "out", "--like", "d0,nobody", status=1).stderr
