"""`topicle cluster`: what it writes, and what must not change it."""

import itertools
import math
import random
from collections import Counter

import pytest

from subjects import METHODS, column, contents, corpus, purity, save, table, vocabulary

FOUR = corpus([60, 50, 40, 30])
BLURRED = corpus([150] * 8, length=5, common=30)


@pytest.mark.parametrize("options", [
    [], ["--no-refine"], ["--loss", "kl"], ["--no-refine", "--loss", "kl"], ["--effort", 3],
    ["--weighting", "tfidf"], ["--weighting", "count"], ["--weighting", "binary"],
    ["--no-auto-weights"], ["--solver", "mu"], ["--init", "random"], ["--sample", 100],
    *(["--method", method] for method in METHODS[1:]),
], ids=str)
def test_finds_the_subjects_largest_first(cluster, options):
    result = cluster(FOUR, "-k", 4, *options)
    assert result.labels == [str(record["subject"] + 1) for record in FOUR]
    assert column(result.topics, "size") == [60, 50, 40, 30]
    for subject, keywords in enumerate(result.keywords):
        assert len(keywords) == 20
        assert set(keywords[:10]) <= set(vocabulary(subject))


def test_the_files_and_the_terminal_agree(cluster):
    result = cluster(BLURRED, "-k", 8)
    sizes = Counter(result.labels)
    rows = table(result.folder / "topics.csv")
    for row, topic, keywords in zip(rows, result.topics, result.keywords, strict=True):
        assert int(row["size"]) == topic["size"] == sizes[row["topic"]]
        assert row["keywords"].split("; ") == keywords
        assert row["name"] == topic["name"] and topic["name"] in result.stdout
        assert ", ".join(keywords[:10]) in " ".join(result.stdout.split())
        assert result.by_id[topic["most_typical"]["id"]]["topic"] == row["topic"]
        scores = column(topic["keywords"], "score")
        assert scores == sorted(scores, reverse=True)
    assert len(set(column(rows, "name"))) == 8
    for row in result.documents:
        assert row["runner_up"] != row["topic"]
        assert float(row["runner_up_share"] or 0) <= float(row["share"]) <= 1


def test_coherence_and_shares_are_those_of_the_texts(cluster):
    result = cluster(FOUR, "-k", 4, "--no-phrases")
    texts = [set(record["text"].lower().rstrip(".").split()) for record in FOUR]

    def share(*words):
        return sum(text >= set(words) for text in texts) / len(texts)

    for topic, keywords in zip(result.topics, result.keywords):
        pairs = [math.log(share(a, b) / share(a) / share(b)) / -math.log(share(a, b))
                 for a, b in itertools.combinations(keywords[:10], 2)]
        assert topic["coherence"] == pytest.approx(sum(pairs) / 45, abs=1e-3)
        first = topic["keywords"][0]
        assert first["overall"] == pytest.approx(share(first["term"]), abs=1e-3)
        assert first["inside"] == pytest.approx(first["overall"] * 180 / topic["size"], abs=1e-3)


def test_without_a_folder_it_only_prints(topicle, tmp_path):
    name = save(tmp_path / "in.jsonl", FOUR)
    assert topicle("cluster", name, "-r", 4).stdout.startswith("4 topics in 180 documents\n")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_every_record_has_its_row(cluster):
    odd = [{"id": "empty", "text": ""}, {"id": "stopped", "text": "It is as it was."},
           {"id": "title", "title": " and ".join(vocabulary(1)[:4]), "text": ""},
           {"id": "=1+1", "title": 'A "title",\nin two lines', "text": FOUR[0]["text"]}]
    result = cluster(FOUR[:90] + odd + FOUR[90:], "-k", 4)
    assert column(result.documents, "id") == (
        column(FOUR[:90], "id") + ["empty", "stopped", "title", "'=1+1"] + column(FOUR[90:], "id"))
    left_out = {row["id"]: row["reason"] for row in result.documents if row["topic"] == "0"}
    assert left_out == {"empty": "no text", "stopped": "no known terms"}
    assert sum(bool(row["reason"]) for row in result.documents) == 2
    assert result.by_id["title"]["topic"] == "2"
    assert result.summary["counts"]["left_out"] == {"no text": 1, "no known terms": 1}


@pytest.mark.parametrize("options", [
    [], ["-k", 8, "--factors"], ["-k", 8, "--sample", 500], ["-k", 8, "--across", "subject"],
    ["-k", "7..9"], *(["-k", 8, "--method", method] for method in METHODS[1:]),
], ids=str)
def test_the_same_bytes_at_any_thread_count(topicle, tmp_path, options):
    name = save(tmp_path / "in.jsonl", BLURRED)
    printed = {topicle("cluster", name, "--threads", n, "-o", n, *options).stdout
               for n in (1, 2, 7)}
    assert len(printed) == 1
    assert contents(tmp_path / "1") == contents(tmp_path / "2") == contents(tmp_path / "7")


@pytest.mark.parametrize("options", [
    [], ["-k", 8, "--sample", 500], ["-k", 8, "--across", "subject"],
    *(["-k", 8, "--method", method] for method in METHODS),
], ids=str)
def test_the_same_topics_when_shuffled(cluster, options):
    first = cluster(BLURRED, *options)
    second = cluster(random.Random(2).sample(BLURRED, len(BLURRED)), *options)
    assert first.by_id == second.by_id
    assert first.topics == second.topics


def test_the_seed_matters_and_is_recorded(cluster):
    first, second = (cluster(corpus([300]), "-k", 13, "--seed", seed) for seed in (1, 2))
    assert first.labels != second.labels
    assert second.summary["command"] == "topicle cluster in.jsonl -k 13 --seed 2"


def test_effort_makes_the_topics_depend_less_on_the_seed(cluster):
    records = corpus([450] * 8, length=3, common=10)

    def sameness(effort):
        runs = [cluster(records, "-k", 5, "--effort", effort, "--seed", n).labels for n in range(4)]
        return sum(purity(a, b) for a, b in itertools.combinations(runs, 2))

    assert sameness(6) > sameness(1)


def test_steadiness_tells_real_topics_from_chance(cluster):
    real, chance = cluster(FOUR, "-k", 4), cluster(corpus([180]), "-k", 4)
    assert min(column(real.topics, "steadiness")) > 0.9
    assert sum(column(chance.topics, "steadiness")) / 4 < 0.7
    assert column(cluster(FOUR, "-k", 4, "--no-refine").topics, "steadiness") == [None] * 4


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("k", [1, 2, 10])
def test_ten_documents(cluster, method, k):
    records = corpus([5, 5], length=40)
    result = cluster(records, "-k", k, "--method", method)
    assert sorted(set(result.labels)) == sorted(str(n + 1) for n in range(k))
    assert k == 1 or purity(column(records, "subject"), result.labels) == 1
    assert all(result.keywords)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("options", [[], ["--keep-duplicates"]], ids=str)
def test_says_when_there_are_fewer_topics_than_k(cluster, method, options):
    texts = column(corpus([1, 1, 1]), "text")
    records = [{"id": n, "text": texts[n % 3], "subject": n % 3} for n in range(18)]
    result = cluster(records, "-k", 6, "--method", method, *options)
    assert "only 3 distinct topics, not 6" in result.stderr
    assert column(result.topics, "size") == [6, 6, 6]
    assert result.finds(records) == 1


@pytest.mark.parametrize("method", METHODS)
def test_identical_texts_get_the_same_topic(cluster, method):
    copies = [{**record, "id": f"copy-{record['id']}"} for record in BLURRED[:300]]
    result = cluster(BLURRED + copies, "-k", 11, "--method", method, "--keep-duplicates")
    assert result.labels[:300] == result.labels[-300:]


def test_copies_do_not_make_a_topic(cluster):
    copies = [{**FOUR[0], "id": f"copy{n}", "text": f"{FOUR[0]['text']} {vocabulary(9)[n % 2]}"}
              for n in range(200)]
    result = cluster(FOUR + copies, "-k", 4)
    assert result.finds(FOUR + copies) == 1
    assert result.summary["counts"]["suspected_duplicates"] == 200


def test_marks(cluster):
    strange = " and ".join(vocabulary(0)[-1:] + [word for n in (1, 2, 3)
                                                 for word in vocabulary(n)[-4:]])
    result = cluster(FOUR + [{"id": "short", "text": vocabulary(2)[0]},
                             {"id": "strange", "text": strange},
                             {"id": "copy", "text": FOUR[0]["text"]}], "-k", 4)
    marks = {row["id"]: row["marks"] for row in result.documents if row["marks"]}
    assert "little text" in marks.pop("short") and result.by_id["short"]["topic"] == "3"
    assert marks.pop("strange") == "poor fit" and result.by_id["strange"]["topic"] != "0"
    assert marks in ({"copy": "suspected duplicate"}, {"d0": "suspected duplicate"})


def test_top_sets_the_number_of_keywords(cluster):
    usual, few = cluster(FOUR, "-k", 4), cluster(FOUR, "-k", 4, "--top", 3)
    assert few.keywords == [keywords[:3] for keywords in usual.keywords]
    assert column(few.topics, "coherence") == column(usual.topics, "coherence")
    assert usual.keywords[0][3] not in few.stdout


@pytest.mark.parametrize("subjects", [3, 6, 12])
def test_chooses_the_number_of_topics(cluster, subjects):
    records = corpus([600 // subjects] * subjects)
    result = cluster(records)
    assert subjects / 1.5 <= len(result.topics) <= subjects * 1.5
    assert "chose the number of topics" in result.stderr


def test_forms_of_one_word_are_not_both_keywords(cluster):
    records = [{"text": record["text"] + " microglia. microglial." * (record["subject"] == 0)}
               for record in FOUR]
    assert len({"microglia", "microglial"} & set(cluster(records, "-k", 4).keywords[0])) == 1


def test_a_range_gives_a_table(topicle, cluster, tmp_path):
    four = cluster(FOUR, "-k", 4)
    before = contents(four.folder)
    printed = topicle("cluster", "in.jsonl", "-k", "2..7", "-o", "out").stdout.splitlines()
    rows = {int(row["k"]): {name: float(value) for name, value in row.items()}
            for row in table(tmp_path / "out/k.csv")}
    assert printed[0].split()[:3] == ["k", "fit", "coherence"]
    assert [int(line.split()[0]) for line in printed[1:7]] == list(rows) == [2, 3, 4, 5, 6, 7]
    fits = [float(fit) for fit in column(four.documents, "fit")]
    assert rows[4] == pytest.approx({
        "k": 4, "found": 4, "smallest": 30, "largest": 60, "stability": 1, "diversity": 1,
        "fit": sum(fits) / 180, "coherence": sum(column(four.topics, "coherence")) / 4}, abs=1e-3)
    assert rows[4]["fit"] - rows[3]["fit"] > 2 * (rows[5]["fit"] - rows[4]["fit"])
    assert rows[7]["stability"] < 1
    del before[".topicle-files"]
    assert before.items() <= contents(four.folder).items()


def test_a_wide_range_is_taken_in_steps_as_far_as_the_documents_go(topicle, tmp_path):
    name = save(tmp_path / "in.jsonl", FOUR[:70])
    assert "no more than 70" in topicle(
        "cluster", name, "-k", "2..900", "--method", "kmeans", "-o", "out").stderr
    tried = [int(k) for k in column(table(tmp_path / "out/k.csv"), "k")]
    assert tried == sorted(set(tried))
    assert (tried[0], tried[-1], len(tried)) == (2, 70, 40)
