"""trends.csv, fields.csv, the hint about --across, and show --markdown."""

import random

import pytest

from subjects import save, table

SEA = "coral reef bleaching algae lagoon plankton tide polyp seawater atoll".split()
SKY = "planet orbit telescope comet nebula galaxy flare eclipse asteroid quasar".split()


@pytest.fixture
def cluster(topicle, tmp_path):
    def run(records, *options, status=0):
        return topicle("cluster", save(tmp_path / "in.jsonl", records), "-k", 2, "-o", "out",
                       "--keep-duplicates", "--keep-boilerplate", *options, status=status)

    return run


@pytest.fixture
def sea_rows(tmp_path):
    """The rows of a table that are about the sea's topic."""

    def read(name):
        rows = table(tmp_path / "out" / name)
        return [row for row in rows if any(w in row["topic_name"] for w in SEA)]

    return read


def documents(*groups):
    """Each group is a count, the words of each paragraph, and fields."""
    chance = random.Random(1)
    return [{"text": "\n\n".join(" and ".join(chance.sample(words, 8) * 4) for words in paragraphs),
             **fields} for count, paragraphs, fields in groups for _ in range(count)]


def two_years():
    return documents((2, [SEA], {"year": 2001}), (18, [SKY], {"year": 2001}),
                     (15, [SEA], {"year": 2002}), (5, [SKY], {"year": 2002}), (3, [SEA], {}))


def numbers(row, *columns):
    return [float(row[column]) for column in columns]


def test_shares_have_wilson_intervals_and_a_trend(cluster, sea_rows):
    cluster(two_years())
    early, late = sea_rows("trends.csv")
    columns = "year", "count", "total", "share", "low", "high"
    assert numbers(early, *columns) == [2001, 2, 20, 0.1, 0.0279, 0.301]
    assert numbers(late, *columns) == [2002, 15, 20, 0.75, 0.5313, 0.8881]
    assert late["trend"] == "rising"


def test_a_thin_year_makes_no_trend(cluster, sea_rows):
    cluster(documents((10, [SEA], {"year": 2001}), (10, [SKY], {"year": 2001}),
                      (2, [SEA], {"year": 2002})))
    assert [(row["share"], row["trend"]) for row in sea_rows("trends.csv")] == [
        ("0.5", ""), ("1", "")]


def test_a_long_speech_counts_once(cluster, sea_rows):
    cluster(documents((1, [SEA] * 30, {"year": 1900}), (1, [SKY] * 2, {"year": 1900}),
                      (1, [SEA, SKY, SKY, SKY], {"year": 1901})),
            "--split", "paragraph", "--no-phrases")
    assert [numbers(row, "count", "total") for row in sea_rows("trends.csv")] == [[1, 2], [0.25, 1]]


def test_speeches_that_agree_give_a_narrower_interval(cluster, sea_rows):
    cluster(documents((8, [SEA, SKY, SKY, SKY], {"year": 1900}),
                      (8, [SEA, SEA, SEA, SKY], {"year": 1900})),
            "--split", "paragraph", "--no-phrases")
    # The shares' variance is 1/15 where whole documents' would be 1/4, so 16 tell as much as 60.
    assert numbers(sea_rows("trends.csv")[0], "share", "low", "high") == [0.5, 0.3774, 0.6226]


def test_fields_fold_case_split_lists_and_stay_text(cluster, sea_rows):
    cluster(documents((3, [SEA], {"tags": "Wet; =cold"}), (3, [SEA], {"tags": "Wet ;=cold"}),
                      (4, [SEA], {"Tags": " wet"}),
                      (10, [SKY], {"tags": "=cold"})))
    assert [(row["value"], row["count"], row["total"]) for row in sea_rows("fields.csv")] == [
        ("'=cold", "6", "16"), ("Wet", "10", "10")]


def test_by_takes_a_field_that_would_be_passed_over(cluster, sea_rows):
    records = [dict(own, serial=f"s{i}") for i, own in enumerate(two_years())]
    cluster(records)
    assert sea_rows("fields.csv") == []
    cluster(records, "--by", "Serial")
    assert len(sea_rows("fields.csv")) == 43


def test_by_names_the_fields_when_it_finds_none(cluster):
    error = cluster(two_years(), "--by", "party", status=1).stderr
    assert '"party"' in error and "year" in error


@pytest.mark.parametrize("field, mixed, hinted", [
    ("speaker", False, True), ("speaker", True, False), ("subject", False, False)])
def test_across_is_suggested_when_topics_follow_the_speaker(cluster, field, mixed, hinted):
    records = documents((20, [SEA], {}), (20, [SKY], {}))
    for i, record in enumerate(records):
        record[field] = "AB"[i % 2 if mixed else i // 20]
    assert (f"--across {field}" in cluster(records).stderr) == hinted


def test_the_report_is_the_same_at_any_thread_count(cluster, tmp_path):
    pages = set()
    for threads in 1, 3:
        cluster(two_years(), "--threads", threads)
        pages.add((tmp_path / "out/report.html").read_bytes())
    assert len(pages) == 1


def test_markdown_gives_the_report_and_keeps_text_as_text(cluster, topicle):
    title = "1. <svg> | [x](javascript:y) *z*"
    cluster([dict(own, title=title, site="AB"[i % 2]) for i, own in enumerate(two_years())])
    text = topicle("show", "out", "--markdown").stdout
    assert text.startswith("# 2 topics in 43 documents\n")
    assert "| rising | 10.0% | 75.0% |" in text and "| falling | 90.0% | 25.0% |" in text
    assert "## Topics by site" in text and "| A | 22 |" in text and "| Read | 43 |" in text
    assert text.count(r"- 1\. &lt;svg&gt; \| \[x\](javascript:y) \*z\* (") == 6
    assert "\n    topicle cluster in.jsonl -k 2" in text
