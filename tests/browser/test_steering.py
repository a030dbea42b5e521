"""Steering from the report: the file and the command that it gives are run."""

import shlex

from page import ENTER, TAB


def run_again(page, run, name):
    page.go("steering")
    page.download("#download-weights", name).rename(run.folder / name)
    command = shlex.split(page.text(".command"))
    run.topicle(*command[1:])
    run.topicle("edit", command[-1], "rename", "1", "The model is saved and opened again")
    page.open(run, "steering", command[-1])
    topics = run.summary(command[-1])["topics"]
    return len(topics), {keyword["term"]: keyword.get("user_weight")
                         for topic in topics for keyword in topic["keywords"]}


def test_weights_and_the_number_of_topics_carry_over_and_a_struck_word_comes_back(
        page, papers, cluster):
    run = cluster(papers.records[:360], "--keep-boilerplate")
    count = len(run.summary()["topics"])
    page.open(run, "topic/1")
    struck, raised = page.texts(".term")[:2]
    page.click(".strike")
    page.type(".keyword-bars tr:nth-child(2) input", "2.5" + TAB)
    page.reload()
    topics, weights = run_again(page, run, "weights.csv")
    assert topics == count and f"-k {count} " in page.text(".command")
    assert struck not in weights and weights[raised] == 2.5
    assert dict(zip(page.texts(".changes .term"), page.texts(".changes td.number"))) == {
        raised: "2.5", struck: "0"}

    page.click(".changes .struck .strike")
    page.type("#new-keyword", "grape" + ENTER)
    second = page.text(".choices tr:last-child .chip:nth-child(5)")
    page.click(".choices tr:last-child .chip:nth-child(5)")
    topics, weights = run_again(page, run, "weights-2.csv")
    assert topics == count and second not in weights
    assert (weights[struck], weights[raised], weights["grape"]) == (None, 2.5, 3)
