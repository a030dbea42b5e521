"""`topicle compare`."""

import itertools
import math
from collections import Counter

import pytest

from subjects import METHODS, column, contents, corpus, purity, save, table, vocabulary

FOUR = corpus([60, 50, 40, 30])
BLURRED = corpus([70, 60, 50, 40], length=3, common=30)


@pytest.fixture
def compare(topicle, tmp_path):
    def run(records, *options, status=0):
        return topicle("compare", save(tmp_path / "in.jsonl", records), "-o", "c", *options,
                       status=status)

    return run


def nmi(first, second):
    def entropy(values):
        return -sum(n / len(first) * math.log(n / len(first)) for n in Counter(values).values())

    return 2 - 2 * entropy(zip(first, second)) / (entropy(first) + entropy(second))


def ari(first, second):
    pairs = Counter((a == b, c == d) for (a, c), (b, d)
                    in itertools.combinations(zip(first, second), 2))
    both, neither, left, right = pairs[1, 1], pairs[0, 0], pairs[1, 0], pairs[0, 1]
    return 2 * (both * neither - left * right) / (
        (both + left) * (left + neither) + (both + right) * (right + neither))


def test_every_method_finds_plain_subjects(compare, tmp_path):
    printed = compare(FOUR, "-k", 4, "--labels", "subject").stdout
    scores = table(tmp_path / "c/compare.csv")
    assert list(scores[0]) == ["method", "seconds", "npmi", "diversity", "nmi", "ari", "purity"]
    assert column(scores, "method") == METHODS
    for row in scores:
        assert [row[name] for name in ("diversity", "nmi", "ari", "purity")] == ["1"] * 4
        assert float(row["seconds"]) > 0
    assert printed.count("100%") == 10
    for row in table(tmp_path / "c/compare-topics.csv"):
        assert row["shared"] == row["size"]
        assert row["keywords"].split("; ")[0] in vocabulary(int(row["match"]) - 1)


def test_scores_are_those_of_each_methods_own_run(compare, cluster, tmp_path):
    compare(BLURRED, "-k", 5, "--labels", "subject")
    documents = table(tmp_path / "c/compare-documents.csv")
    truth = column(BLURRED, "subject")
    for row in table(tmp_path / "c/compare.csv"):
        alone = cluster(BLURRED, "-k", 5, "--method", row["method"], "--top", 10)
        assert column(documents, row.pop("method")) == alone.labels
        del row["seconds"]
        assert {name: float(value) for name, value in row.items()} == pytest.approx({
            "npmi": sum(column(alone.topics, "coherence")) / 5,
            "diversity": len(set(sum(alone.keywords, []))) / len(sum(alone.keywords, [])),
            "nmi": nmi(truth, alone.labels), "ari": ari(truth, alone.labels),
            "purity": purity(truth, alone.labels)}, abs=1e-3)


def test_topics_are_matched_in_the_best_way(compare, tmp_path):
    compare(BLURRED, "-k", 5)
    assert list(table(tmp_path / "c/compare.csv")[0]) == ["method", "seconds", "npmi", "diversity"]
    documents = table(tmp_path / "c/compare-documents.csv")
    pairs = table(tmp_path / "c/compare-agreement.csv")
    assert [(row["method"], row["other"]) for row in pairs] == list(
        itertools.combinations(METHODS, 2))
    for row in pairs:
        first, second = column(documents, row["method"]), column(documents, row["other"])
        overlaps = Counter(zip(first, second))
        best = max(sum(overlaps[pair] for pair in zip("12345", order))
                   for order in itertools.permutations("12345"))
        assert float(row["matched"]) == pytest.approx(best / len(first), abs=1e-3)
        assert float(row["nmi"]) == pytest.approx(nmi(first, second), abs=1e-3)


def test_only_topics_that_overlap_are_matched_and_the_page_counts_the_methods(compare, tmp_path):
    compare(BLURRED, "-k", 12)
    documents, lines = table(tmp_path / "c/compare-documents.csv"), {}
    rows = table(tmp_path / "c/compare-topics.csv")
    for row in rows:
        members = {own["id"] for own in documents if own[row["method"]] == row["topic"]}
        lines.setdefault(row["match"], []).append(members)
        leader = lines[row["match"]][0]
        assert int(row["shared"]) == len(members & leader) >= len(members | leader) / 4
    assert len({(row["method"], row["topic"]) for row in rows}) == len(rows) == 12 * len(METHODS)
    assert 12 < len(lines) < len(rows)
    page = (tmp_path / "c/compare.html").read_text(encoding="utf-8")
    for methods, topics in Counter(map(len, lines.values())).items():
        assert f"Found by {methods} of 5 methods: {topics} topic" in page


def test_documents_without_a_label_or_a_text_are_not_scored(compare, tmp_path):
    names = ["Owls", "moss", "crabs", "tides"]
    records = [{**record, "Kind": "" if n < 7 else names[record["subject"]].upper() if n % 2
                else names[record["subject"]]} for n, record in enumerate(FOUR)]
    done = compare(records + [{"text": "", "Kind": "Owls"}], "-k", 4, "--labels", "kind")
    assert '7 documents have no "kind"' in done.stderr
    assert column(table(tmp_path / "c/compare.csv"), "nmi") == ["1"] * 5


@pytest.mark.parametrize("field, cause", [("kind", "they have subject"), ("subject", "differs")])
def test_labels_need_a_field_that_varies(compare, field, cause):
    assert cause in compare(corpus([30]), "-k", 2, "--labels", field, status=1).stderr


def test_some_methods_in_a_chosen_order(compare, tmp_path):
    compare(FOUR, "--methods", "LSI, nmf,lsi")
    assert column(table(tmp_path / "c/compare.csv"), "method") == ["lsi", "nmf"]
    assert "Agreement" not in compare(FOUR, "-k", 1, "--methods", "lda").stdout


def test_only_weighted_nmf_takes_a_guides_names(compare, tmp_path):
    (tmp_path / "guide.txt").write_text(f"Mine: {vocabulary(2)[0]}\n")
    assert "only weighted-nmf" in compare(FOUR, "-k", 4, "--guide", "guide.txt").stderr
    assert [row["method"] for row in table(tmp_path / "c/compare-topics.csv")
            if row["name"] == "Mine"] == ["weighted-nmf"]


def test_the_page_shows_users_text_as_text(compare, tmp_path):
    word = vocabulary(0)[0]
    records = [{"text": record["text"].replace(word, "<i>x&y"), "<b>": record["subject"]}
               for record in FOUR]
    compare(records, "-k", 4, "--labels", "<b>", "--token-pattern", r"[^\s.]+")
    page = (tmp_path / "c/compare.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;x&amp;y" in page and "<i>" not in page and "“&lt;b&gt;”" in page
    assert all(f">{method}" in page for method in METHODS)


def test_a_model_in_the_same_folder_is_left_alone(compare, cluster):
    folder = cluster(FOUR, "-k", 3, out="c").folder
    before = contents(folder)
    compare(FOUR, "-k", 4)
    del before[".topicle-files"]
    assert before.items() < contents(folder).items()
