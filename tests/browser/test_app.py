"""Real work in the app, checked against the invented records and the files that it saves."""

import csv
import json
import shutil
import sys
import threading
from collections import Counter

import pytest

from page import ENTER, ESCAPE, SETTLE
from runs import BINARY, ROOT, read_csv

sys.path.append(str(ROOT / "tests/cli"))
import eutils_server  # noqa: E402
from app_server import App  # noqa: E402

MARKUP = '<img src=x onerror="console.log(1)">'


@pytest.fixture
def pubmed():
    server = eutils_server.Server()
    yield server
    server.shutdown()


@pytest.fixture
def empty(page, pubmed, tmp_path):
    """The start screen of an app whose folder is `out`."""
    with App(BINARY, tmp_path, "out", eutils=pubmed.url) as own:
        page.visit(own.url)
        yield own


@pytest.fixture
def app(page, papers, tmp_path):
    """The overview of a copy of the papers' results."""
    shutil.copytree(papers.out, tmp_path / "out")
    with App(BINARY, tmp_path, "out") as own:
        page.visit(own.url)
        yield own


def finish(page):
    page.script(SETTLE, ".changing, dialog.progress, main[aria-busy]")


def do(page, *selectors):
    for selector in selectors:
        page.click(selector)
    finish(page)


def give(page, path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    page.pick_files("#files", path)
    page.wait(lambda: page.texts("#preview h2"))
    finish(page)


def find_topics(page, count):
    page.type("#topics", str(count))
    do(page, "#find-topics")


def saved(app, folder):
    """Each id's topic, once the app has stopped."""
    app.stop()
    rows = sorted(read_csv(folder / "documents.csv"), key=lambda row: row["topic"])
    return {row["id"]: row["topic"] for row in rows}  # Of an id's two rows, the one in a topic.


def subjects_by_topic(topics):
    return Counter((topic, name.split("-")[0]) for name, topic in topics.items() if "-" in name)


def test_a_file_becomes_topics_that_count_its_records(page, empty, papers, tmp_path):
    give(page, tmp_path / "papers.jsonl", [dict(papers.records[0], title=MARKUP)]
         + papers.records[1:])
    assert page.text("#preview h2") == "Read 1,204 records"
    assert page.text(".sample td") == MARKUP
    find_topics(page, 6)
    sizes = [int(text.split()[0]) for text in page.texts(".topics tr:not(.theme-row) .size")]
    assert len(sizes) == 6 and sum(sizes) == empty.summary()["counts"]["documents"] >= 1201
    page.visit(*page.each("#open", "element.href"))
    assert page.texts(".earlier a") == ["out"]
    found = subjects_by_topic(saved(empty, tmp_path / "out"))
    assert sorted(found.values()) == [200] * 5 + [201]


def test_a_dropped_survey_asks_which_column_is_the_text(page, empty, papers, tmp_path):
    with open(tmp_path / "survey.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [["Liked", "Disliked"]] + [[first["text"], second["text"]] for first, second
                                       in zip(papers.records[:60], papers.records[60:120])])
    page.script("""
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[0]], "survey.csv"));
        document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer }));
        """, (tmp_path / "survey.csv").read_text())
    page.wait(lambda: page.texts(".columns"))
    assert page.texts(".columns label") == ["Liked", "Disliked"] and not page.texts("#find-topics")
    finish(page)
    do(page, ".columns [value=Disliked]")
    assert page.text("#preview h2") == "Read 60 records"
    assert page.text(".sample td")[:100] == papers.records[60]["text"][:100]


def test_a_pubmed_search_can_be_cancelled_and_made_again(page, empty, pubmed):
    pubmed.fill(1100)
    released = threading.Event()
    pubmed.faults["efetch"] = [lambda handler, reply: released.wait(60)]
    page.type("#pubmed", "bees" + ENTER)
    page.wait(lambda: not pubmed.faults["efetch"])
    do(page, "dialog .cancel")
    released.set()
    assert "Cancelled" in page.text(".message") and not page.texts("#preview h2")
    page.type("#pubmed", "bees" + ENTER)
    assert page.wait(lambda: page.texts("#preview h2")) == ["Read 1,100 records"]


def test_topics_are_renamed_merged_split_and_discarded(page, app, papers, tmp_path):
    reef, fish, star = (papers.topic_of(name) for name in ["reef-2", "fish-3", "star-23"])
    page.go(f"topic/{reef}")
    page.click(".renamable")
    page.press("Never" + ESCAPE)
    page.click("#rename")
    page.press(MARKUP + ENTER)
    finish(page)
    assert page.text(".renamable") == MARKUP and app.summary()["edits"][1:] == []
    do(page, "#merge", f"dialog [value='{fish}']", "dialog .primary")
    assert page.text(".found").startswith("40")
    do(page, "#split", "dialog .primary")
    assert page.text(".found").startswith("20")
    do(page, "#undo-this")
    page.go(f"topic/{star}")
    do(page, "#discard")
    assert page.text("h1").startswith("4 topics in 1,00")
    app.process.kill()
    with App(BINARY, tmp_path, "out") as again:
        page.visit(f"{again.url}#topic/{reef}")
        assert page.text(".renamable") == MARKUP
        found = subjects_by_topic(saved(again, tmp_path / "out"))
    assert [found[reef, "reef"], found[reef, "fish"], found["0", "star"]] == [200] * 3


def test_found_documents_are_exported_moved_and_matched(page, app, papers, tmp_path):
    wanted = {record["id"] for record in papers.records[:1201]
              if "tannin" in f"{record['title']} {record['text']}" and record["year"] == 2015}
    page.search("tannin year:2015")
    assert page.text(".found") == f"{len(wanted)} documents" and len(wanted) > 10
    do(page, "#tick-all", "#export-chosen")
    rows = page.download_rows("dialog [value=csv]", "documents.csv")
    assert {row["id"] for row in rows} == wanted and all("@" in row["email"] for row in rows)
    do(page, "#like-chosen")
    assert set(page.texts(".entries .badge")[:10]) == {papers.topic_of("wine-120")}
    star = papers.topic_of("star-23")
    do(page, "#move-chosen", f"dialog [value='{star}']", "dialog .primary")
    assert not page.texts("#untick")
    topics = saved(app, tmp_path / "out")
    assert {name for name in topics if topics[name] == star and "star" not in name} == wanted


def test_a_rerun_shows_what_moved_and_asks_before_it_drops_an_edit(page, app, tmp_path):
    do(page, "#coarser")
    assert page.text("h1") == "What moved: now 4 topics" and len(page.texts(".pairings .flag")) == 2
    do(page, "#undo")
    assert page.text("h1").startswith("6 topics")
    do(page, "[aria-label='Rename topic 1']")
    page.press("Mine" + ENTER)
    finish(page)
    page.go("topic/1")
    struck = page.text(".term")
    page.click(".strike")
    do(page, "#apply-weights", "dialog .cancel")
    assert app.summary()["topics"][0]["name"] == "Mine"
    page.go("steering")
    page.type("#guide", "Cellar: barrel, cork")
    do(page, "#rerun", "dialog [value=keep]")
    assert f"Out: {struck}" in page.text(".pairings") and "Was: Mine" in page.text(".pairings")
    old, new = app.summary()["topics"], app.summary("topics-again")["topics"]
    assert old[0]["name"] == "Mine" and "Cellar" in [topic["name"] for topic in new]
    assert struck not in [keyword["term"] for topic in new for keyword in topic["keywords"]]


def test_an_edit_from_a_stale_view_is_refused(page, app):
    page.go("topic/1")
    app.edit("merge", 1, 2)
    do(page, "#discard")
    assert "changed elsewhere" in page.text(".message") and page.text(".found").startswith("40")
    assert len(app.summary()["edits"]) == 1


def test_new_records_join_the_edited_topics(page, cluster, papers, tmp_path):
    run = cluster(papers.records[:600], "-k", "6", "--keep-boilerplate")
    run.topicle("edit", "out", "rename", "1", "Mine")
    with App(BINARY, run.folder, "out") as app:
        page.visit(app.url)
        page.click("#add")
        give(page, tmp_path / "later.jsonl", papers.records[500:1200])
        do(page, "#add-records")
        assert page.text("h1") == "6 topics in 1,200 documents"
        assert "600 added, 100 already here" in page.text("#update")
        assert "1 Mine" in page.texts(".topics .topic-link")


def test_a_doubtful_pair_is_settled_and_the_export_follows(page, cluster, papers):
    cited = {"title": "Tides and the polyps of a made-up lagoon", "authors": "Ash, B; Cedar, D",
             "journal": "Sea Notes", "year": 2015, "volume": "7"}
    pair = [cited | {"id": f"twin-{n}", "text": papers.records[n]["text"], "pages": pages}
            for n, pages in enumerate(["11-19", "211-219"])]
    run = cluster(papers.records[2:240] + pair, "-k", "6", "--keep-boilerplate")
    with App(BINARY, run.folder, "out") as app:
        page.visit(app.url)
        page.click("nav [href='#duplicates']")
        assert sorted(page.texts(".differs td")[1:3]) == ["11-19", "211-219"]
        do(page, "#same-1")
        assert "the same work" in page.text("#pair-1 h2")
        page.go("export")
        rows = page.download_rows("#export-csv", "documents.csv")
        assert len([row for row in rows if row["topic"] != "0"]) == 239
