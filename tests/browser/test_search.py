"""The report's search, held to the table of queries that tests `show --search`."""

import json
import re
import runpy

import pytest

from runs import ROOT

TABLE = runpy.run_path(str(ROOT / "tests/cli/search_queries.py"))
IDS = [record["id"] for record in TABLE["RECORDS"]]


@pytest.fixture(scope="module")
def run(cluster):
    return cluster(TABLE["RECORDS"], *TABLE["OPTIONS"])


def test_the_report_gives_the_same_lists_as_show(page, run):
    page.open(run)
    for query, expected in TABLE["FOUND"].items():
        page.search(query)
        found = [IDS[int(re.search(r"document/(\d+)", link)[1]) - 1]
                 for link in page.attributes(".entries .title", "href")]
        shown = json.loads(run.topicle("show", "out", "--json", "--search", query))["documents"]
        assert sorted(found) == sorted(expected.split()), query
        assert found == [item["id"] for item in shown], query


def test_the_report_refuses_the_same_queries(page, run):
    page.open(run)
    for query, (place, words) in TABLE["REFUSED"].items():
        page.search(query)
        assert f"At {place}" in page.text("#list") and words in page.text("#list"), query


def test_words_are_marked_as_they_are_written(page, run):
    page.open(run)
    page.search('(cafe beta-amyloid) OR "alzheimer disease" OR 智能 NOT tea oven')
    assert set(page.texts(".entries mark")) == {
        "CAFÉ", "β-amyloid", "Alzheimer’s disease", "Alzheimer disease", "智能"}
