"""An option that is given twice takes both values, or is refused."""

import json

import pytest

from subjects import column, corpus, table


@pytest.mark.parametrize("arguments, name", [
    (["cluster", "in", "-k", 3, "-k", 4], "--topics"),
    (["cluster", "in", "-k3", "--topics=4"], "--topics"),
    (["cluster", "in", "-o", "a", "--output", "b"], "--output"),
    (["cluster", "in", "--years", "1990..1999", "--years", "2010..2019"], "--years"),
    (["read", "in", "--lines", "--lines=false"], "--lines"),
    (["show", "out", "--search", "bees", "--search", "comets"], "--search"),
    (["assign", "out", "in", "--metadata", "a.csv", "--metadata", "b.csv"], "--metadata"),
], ids=str)
def test_an_option_of_one_value_is_refused_twice(topicle, tmp_path, arguments, name):
    assert f"{name} can be given only once" in topicle(*arguments, status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_several_topics_give_each_of_their_documents_once(topicle, cluster, tmp_path):
    result = cluster(corpus([12, 10, 8]), "-k", 3)
    wanted = sorted(row["id"] for row in result.documents if row["topic"] in "13")
    chosen = ["show", "out", "--topic", 3, "--topic", 1, "--topic", 3]
    topicle(*chosen, "--export", "both.csv")
    assert sorted(column(table(tmp_path / "both.csv"), "id")) == wanted
    answer = json.loads(topicle(*chosen, "--json").stdout)
    assert column(answer["topics"], "document_count") == [8, 12]
    assert sorted(column(answer["documents"], "id")) == wanted
    assert "no topic 9" in topicle(*chosen, "--topic", 9, status=1).stderr
    assert "repeat it" in topicle("show", "out", "--topic", "1,3", status=2).stderr
