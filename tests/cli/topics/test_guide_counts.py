"""A guide with as many topics as -k, or more."""

import pytest

from subjects import column, corpus, save, vocabulary

FOUR = corpus([30, 25, 20, 15])


def guide(tmp_path, count):
    (tmp_path / "guide.txt").write_text(
        "".join(f"T{n}: {vocabulary(n % 4)[n // 4]}\n" for n in range(count)))
    return "--guide", "guide.txt"


@pytest.mark.parametrize("options", [[], ["--loss", "kl"], ["--sample", 50]], ids=str)
@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_a_guide_may_name_every_topic(cluster, tmp_path, count, options):
    result = cluster(FOUR, "-k", count, *guide(tmp_path, count), *options)
    assert sorted(column(result.topics, "name")) == [f"T{n}" for n in range(count)]
    assert "0" not in result.labels
    for subject in range(count if count < 4 else 0):
        assert {row["topic_name"] for row, record in zip(result.documents, FOUR)
                if record["subject"] == subject} == {f"T{subject}"}


def test_a_range_and_a_comparison_may_start_at_the_guides_count(topicle, tmp_path):
    arguments = save(tmp_path / "in.jsonl", FOUR), *guide(tmp_path, 2)
    topicle("cluster", *arguments, "-k", "2..4", "-o", "range")
    assert len((tmp_path / "range/k.csv").read_text().splitlines()) == 4
    assert "weighted-nmf" in topicle("compare", *arguments, "-k", 2).stdout
    for command, count in [("cluster", 1), ("cluster", "1..3"), ("compare", 1)]:
        assert "2 topics are more than the 1" in topicle(
            command, *arguments, "-k", count, status=1).stderr
