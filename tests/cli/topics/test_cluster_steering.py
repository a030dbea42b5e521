"""How users steer `topicle cluster`, and what it keeps out of the topics by itself."""

import random
import re

import pytest

from subjects import COMMON, column, corpus, crossed, prose, save, table, vocabulary

FOUR = corpus([60, 50, 40, 30])


@pytest.mark.parametrize("options", [[], ["--no-refine"], ["--loss", "kl"],
                                     ["--no-refine", "--no-auto-weights"]], ids=str)
@pytest.mark.parametrize("field, weighted, lengths", [("first", (0, 1), (12, 24)),
                                                      ("second", (2, 3), (24, 12))])
def test_weights_choose_between_two_splits(cluster, tmp_path, options, field, weighted, lengths):
    records = crossed(240, *lengths)
    (tmp_path / "weights.csv").write_text(
        "".join(f"{word},10\n" for subject in weighted for word in vocabulary(subject)[:30]))
    assert cluster(records, "-k", 2, *options).finds(records, field) < 0.8
    result = cluster(records, "-k", 2, "--weights", "weights.csv", *options)
    assert result.finds(records, field) > 0.97
    assert result.topics[0]["keywords"][0]["user_weight"] == 10


@pytest.mark.parametrize("text", [
    "{gone},0\n{heavy},2.5\nunheard,3\n",
    "\ufeffKeyword;Weight\r\n{gone};0\r\n{heavy};2,5\r\nunheard;3\r\n;\r\n",
    "# mine\n\n{gone}\t0\n{heavy}\t2.5\nunheard\t3",
    '"{gone}", 0\n {heavy} , 2.5\nunheard, 3\n',
])
def test_weights_as_people_write_them(cluster, tmp_path, text):
    gone, heavy = vocabulary(0)[:2]
    (tmp_path / "w.csv").write_bytes(text.format(gone=gone.upper(), heavy=heavy).encode())
    result = cluster(FOUR, "-k", 4, "--weights", "w.csv", "--no-auto-weights")
    weights = {keyword["term"]: keyword["weight"] for keyword in result.topics[0]["keywords"]}
    assert gone not in weights and weights.pop(heavy) == 2.5 and set(weights.values()) == {1}
    assert "unheard" in result.stderr


def guide(tmp_path, **topics):
    (tmp_path / "guide.txt").write_text(
        "".join(f"{name}: {', '.join(words)}\n" for name, words in topics.items()))
    return "--guide", "guide.txt"


def test_guided_topics_keep_their_names_and_the_others_are_found(cluster, tmp_path):
    result = cluster(FOUR, "-k", 4, *guide(tmp_path, Small=vocabulary(3)[:2] + ["unheard"],
                                           Large=vocabulary(0)[10:11]))
    assert result.finds(FOUR) == 1
    assert column(result.topics, "name")[::3] == ["Large", "Small"]
    assert "unheard" in result.stderr


def test_a_guide_phrase_that_is_no_term_counts_as_its_words(cluster, tmp_path):
    phrase = " of the ".join(vocabulary(3)[:2]).upper()
    result = cluster(FOUR, "-k", 4, *guide(tmp_path, Small=[phrase]))
    assert (result.topics[3]["name"], result.topics[3]["size"]) == ("Small", 30)


def test_a_guide_finds_a_topic_that_would_be_merged_away(cluster, tmp_path):
    records = corpus([80, 80, 80, 15])
    result = cluster(records, "-k", 3, *guide(tmp_path, Rare=vocabulary(3)[:3]))
    assert [row["topic_name"] == "Rare" for row in result.documents] == [
        record["subject"] == 3 for record in records]


def test_a_guided_topic_does_not_drift_to_a_subject_that_lacks_one(cluster, tmp_path):
    rng = random.Random(5)
    records = corpus([100] * 5, length=8, common=20)
    for record in records[:16]:
        record["text"] += " " + prose(rng, {9: 8}, common=0)
    result = cluster(records, "-k", 4, *guide(tmp_path, Rare=vocabulary(9)[:6]))
    rare = [n for n, row in enumerate(result.documents) if row["topic_name"] == "Rare"]
    # The sixteen are as much about another subject, so some may go there.
    assert len(rare) < 24 and sum(n < 16 for n in rare) >= 12


def test_a_guide_chooses_between_two_splits(cluster, tmp_path):
    records = crossed(240, 18, 22)
    result = cluster(records, "-k", 2, *guide(tmp_path, a0=vocabulary(0)[:5], a1=vocabulary(1)[:5]))
    assert "a larger -k" in result.stderr
    assert sum(row["topic_name"] == record["first"]
               for row, record in zip(result.documents, records)) > 230


def test_a_guide_raises_the_automatic_number(cluster, tmp_path):
    names = {f"T{n}": vocabulary(n % 4)[n // 4:][:1] for n in range(7)}
    result = cluster(FOUR, *guide(tmp_path, **names))
    assert set(names) < set(column(result.topics, "name"))


@pytest.mark.parametrize("words", [vocabulary(1)[:2], vocabulary(1)[30:31]], ids=["common", "rare"])
def test_topics_on_the_same_words_both_keep_their_names(cluster, tmp_path, words):
    result = cluster(FOUR, "-k", 5, *guide(tmp_path, One=words, Two=words))
    for name in ("One", "Two"):
        assert {record["subject"] for row, record in zip(result.documents, FOUR)
                if row["topic_name"] == name} == {1}


@pytest.mark.parametrize("text, cause", [
    ("A: unheard\n", "no word"), ("A: {0}\nA: {1}\n", "two lines"),
    ("A: {0}\nB: {1}\nC: {2}\n", "3 topics are more than the 2"), ("\n", "no topic"),
])
def test_a_bad_guide_is_refused(topicle, tmp_path, text, cause):
    (tmp_path / "guide.txt").write_text(text.format(*vocabulary(0)))
    done = topicle("cluster", save(tmp_path / "in.jsonl", FOUR), "-k", 2, "--guide", "guide.txt",
                   status=1)
    assert re.search(f"guide.txt.*{cause}", done.stderr)


@pytest.mark.parametrize("field", ["speaker", "Speaker"])
def test_across_finds_themes_instead_of_speakers(cluster, field):
    records = [{**record, "speaker": record["second"]} for record in crossed(240, 18, 24)]
    assert cluster(records, "-k", 2).finds(records, "speaker") > 0.97
    assert cluster(records, "-k", 2, "--across", field).finds(records, "first") > 0.97


def test_across_takes_votes_and_follows_a_guide(cluster, tmp_path):
    records = [{**record, "speaker": record["second"]} for record in crossed(240, 18, 24)]
    result = cluster(records, "-k", 2, "--across", "speaker",
                     *guide(tmp_path, a1=vocabulary(1)[:3]))
    assert min(column(result.topics, "steadiness")) > 0.9
    assert sum((row["topic_name"] == "a1") == (record["first"] == "a1")
               for row, record in zip(result.documents, records)) > 230


def test_across_leaves_alone_the_values_that_occur_once(cluster):
    records = corpus([60] * 4, length=5, common=30)
    assert cluster(records, "-k", 4, "--across", "id").labels == cluster(
        records, "-k", 4).labels


def test_across_follows_the_turns_of_a_transcript(topicle, tmp_path):
    turns = crossed(240, 18, 24)
    names = {"b0": "Ada Byrne", "b1": "Omar Reyes"}
    (tmp_path / "debate.txt").write_text(
        "".join(f"{names[turn['second']]}: {turn['text']}\n\n" for turn in turns))
    topicle("cluster", "debate.txt", "-k", 2, "--split", "paragraph", "--across", "speaker",
            "-o", "out")
    pairs = {(row["topic"], any(word in row["text"] for word in vocabulary(0)))
             for row in table(tmp_path / "out/passages.csv")}
    assert len(pairs) == 2


@pytest.mark.parametrize("field, cause", [("party", "they have subject, town"),
                                          ("town", "differs")])
def test_across_needs_a_field_that_varies(topicle, tmp_path, field, cause):
    name = save(tmp_path / "in.jsonl", [{**record, "town": "Ely"} for record in FOUR])
    assert cause in topicle("cluster", name, "-k", 2, "--across", field, status=1).stderr


def test_mesh_is_listed_and_may_be_clustered_on(cluster):
    headings = ["Coral Reefs; Anthozoa; Seawater; Lagoons",
                "Sleep; Melatonin; Insomnia; Wakefulness"]
    records = [{**record, "side": n % 2, "mesh": f"Humans; {headings[n % 2]}"}
               for n, record in enumerate(corpus([200], length=2, common=4))]
    assert cluster(records, "-k", 2).finds(records, "side") < 0.7
    result = cluster(records, "-k", 2, "--mesh")
    assert result.finds(records, "side") == 1
    assert {frozenset(column(topic["headings"], "heading")) for topic in result.topics} == {
        frozenset(line.split("; ")) for line in headings}
    assert not any("human" in keyword.lower() for keyword in sum(result.keywords, []))


def test_the_tree_joins_the_most_alike_first(cluster):
    rng = random.Random(1)
    records = [{"id": f"{subject}-{n}", "text": prose(rng, {subject: 16, 4 + subject % 2: 8})}
               for subject, size in enumerate([60, 50, 40, 30]) for n in range(size)]
    result = cluster(records, "-k", 4, "--tree")
    *twigs, root = result.summary["hierarchy"]
    assert sorted((twig["size"], column(twig["children"], "topic")) for twig in twigs) == [
        (80, [2, 4]), (100, [1, 3])]
    assert root["size"] == 180 and sorted(column(root["children"], "branch")) == [1, 2]
    assert column(result.summary["themes"], "topics") == [[1, 3], [2, 4]]


def test_the_tree_of_one_topic(cluster):
    result = cluster(FOUR, "-k", 1, "--tree")
    assert result.summary["hierarchy"] == []
    assert column(result.topics[0]["subtopics"], "size") == [60, 50, 40, 30]


JUNK = {
    "copyright": "Copyright © {year} Marsh Press Ltd. All rights reserved.",
    "labels": "BACKGROUND: {0}. METHODS: {1}. RESULTS: {2}. CONCLUSIONS: {3}.",
    "statistics": "(OR 1.{year}, 95% CI 1.1-2.{year}; p < 0.05; n = {year}; SD 3.1)",
    "erratum": "[This corrects the article DOI: 10.5555/moss.{year}.].",
    "links": "https://www.example.org/trial/{year} and mail{year}@example.org",
    "notice": "This document was scanned by volunteers at the regional library, and readers who "
              "notice printing mistakes should kindly tell the archive office.",
}


@pytest.mark.parametrize("kind", JUNK)
def test_junk_makes_no_topic_and_no_keyword(cluster, kind):
    rng = random.Random(3)
    records = corpus([100, 100], length=10, common=4)
    for record in records[:80]:
        junk = JUNK[kind].format(*rng.sample(vocabulary(record["subject"]), 4),
                                 year=rng.randrange(1990, 2020))
        record["text"] += " " + junk
    result = cluster(records, "-k", 3)
    words = set(vocabulary(0) + vocabulary(1) + COMMON)
    for keywords in result.keywords:
        assert set(" ".join(keywords[:5]).lower().split()) <= words


def test_study_design_does_not_displace_the_subject(cluster):
    designs = ["randomized placebo double-blind trial allocation crossover multicenter",
               "Embase Cochrane meta-analysis systematic pooled heterogeneity MEDLINE"]
    rng = random.Random(4)
    records = corpus([100, 100], length=8, common=8)
    for n, record in enumerate(records):
        record["design"] = n % 2
        record["text"] += " " + " of the ".join(rng.choices(designs[n % 2].split(), k=14))
    assert cluster(records, "-k", 2).finds(records) > 0.95
    assert cluster(records, "-k", 2, "--keep-methods").finds(records, "design") > 0.95
