"""The report's lists and documents, checked against the input and the run's tables."""

import json
import random
import re

import pytest

from corpora import AS_IT_IS, SUBJECTS, filler, prose
from runs import read_csv


def found(page):
    return int(page.text("#list .found").split()[0].replace(",", ""))


def listed(page, name="selected-documents.csv"):
    return page.download_rows("#download-list", name)


def ids(rows):
    return sorted(row["id"] for row in rows)


def test_the_overview_gives_the_topics_and_the_command(page, papers):
    page.open(papers, "overview?order=size")
    summary = papers.summary()
    assert page.text("h1") == "6 topics in 1,202 documents"
    assert page.texts(".topics .topic-link [dir]") == [t["name"] for t in summary["topics"]]
    assert page.text(".command") == summary["command"]


def test_every_count_of_what_was_read_opens_its_list(page, papers):
    rows = papers.table("documents.csv")
    expected = {"Records read": rows, "Left out": [row for row in rows if row["topic"] == "0"],
                "Documents in a topic": [row for row in rows if row["topic"] != "0"]}
    for row in rows:
        for name in filter(None, [row["reason"], *row["marks"].split("; ")]):
            expected.setdefault(name, []).append(row)
    assert ids(expected["retracted"]) == sorted(papers.records[i]["id"] for i in [0, 700])
    assert len(expected["suspected duplicate"]) == 1 and ids(expected["no text"]) == ["blank"]
    page.open(papers)
    assert set(page.texts(".flow a")) == set(expected)
    for name, members in expected.items():
        assert f"{name}{len(members):,}" in page.texts(".flow p")
        page.click_text(".flow a", name)
        assert found(page) == len(members) and ids(listed(page)) == ids(members)
        page.back()


def test_a_suspected_duplicate_is_marked_and_leads_to_its_original(page, papers):
    page.open(papers, "documents?mark=suspected+duplicate")
    assert page.texts(".entries .flag") == ["suspected duplicate"]
    page.click(".entries .title")
    titles = {page.text("h1")}
    page.click(".notice a")
    assert titles | {page.text("h1")} == {"Once more", papers.records[300]["title"]}


def test_each_topic_lists_its_documents_with_all_their_text(page, papers):
    texts = {record["id"]: record["text"] for record in papers.records}
    rows = papers.table("documents.csv")
    page.open(papers, "topic/1")
    for topic in papers.summary()["topics"]:
        assert page.text("h1") == f"{topic['topic']} {topic['name']}"
        assert page.texts(".term") == [keyword["term"] for keyword in topic["keywords"]]
        assert page.text(".entries .title") == topic["most_typical"]["title"]
        assert set(page.texts(".entries mark")) & set(page.texts(".term"))
        own = listed(page)
        assert ids(own) == ids(row for row in rows if row["topic"] == str(topic["topic"]))
        assert all(row["text"] == texts[row["id"]] for row in own)
        page.click("[rel=next]")


def test_a_keyword_and_a_heading_list_the_documents_that_have_them(page, papers):
    number = papers.topic_of("loaf-1201")
    members = [record for record in papers.records if record["id"].startswith("loaf")]
    page.open(papers, f"topic/{number}")
    page.click_text(".term a", "yeast")
    assert ids(listed(page)) == ids(r for r in members if "yeast" in r["title"] + r["text"])
    page.click_text("#headings a", "Flour")
    assert ids(listed(page)) == ids(r for r in members if "Flour" in r["mesh"])
    assert f"Flour{found(page)}" in page.texts("#headings li")


def test_a_document_is_shown_whole_with_its_links_but_not_its_private_columns(page, papers):
    page.open(papers, "document/1")
    assert page.text(".passage") == papers.records[0]["text"]
    assert page.texts(".heading .flag") == ["retracted"]
    assert page.attributes(".outside", "href") == [
        "https://pubmed.ncbi.nlm.nih.gov/1/", "https://doi.org/10.1000/a%231"]
    assert "Sea Notes" in page.texts(".fields dd") and "example.org" not in page.text("main")


def test_search_reads_all_the_text_and_matches_whole_words(page, papers):
    page.open(papers)
    page.search("CURACAO cafe")
    assert page.texts(".entries .title") == ["Café corals of Curaçao"]
    page.search("roe tide")
    words = {r["id"]: set(re.findall(r"\w+", f"{r.get('title')} {r['text']}"))
             for r in papers.records}
    assert ids(listed(page)) == sorted(key for key, own in words.items() if {"roe", "tide"} <= own)
    assert set(page.texts(".entries mark")) == {"roe", "tide"}
    page.search("ast")
    assert found(page) == 0 and "Nothing matches" in page.text("#list")


def test_back_returns_to_the_same_row(page, papers):
    page.open(papers, "topic/1")
    page.click("#more")
    row = ".entries li:nth-child(70) .title"
    title, place = page.text(row), page.middle_of(row)
    page.click(row)
    assert page.text("h1") == title and page.script("return scrollY") == 0
    page.back()
    box = page.boxes(row)[0]
    assert box["top"] < place[1] < box["bottom"] and page.focused() == title


def test_speeches_have_a_list_of_their_own_and_can_be_read_whole(page, speeches):
    page.open(speeches, "documents")
    assert page.texts(".title") == [f"{r['speaker']}, {r['year']}" for r in speeches.records]
    assert page.text("#list h2") == "12 documents with 120 passages"
    assert [row["text"] for row in listed(page)] == [r["text"] for r in speeches.records]
    page.click(".entries li:nth-child(3) .title")
    assert page.texts(".passage > [dir]") == speeches.records[2]["text"].split("\n\n")
    assert page.texts("#shares .number") == ["70%", "30%"]
    page.search("yeast")
    holding = [sum("yeast" in part for part in r["text"].split("\n\n")) for r in speeches.records]
    documents = sum(map(bool, holding))
    assert page.text("#list h2") == f"{sum(holding)} passages in {documents} documents"
    page.click(".entries .title")
    assert "yeast" in page.texts(".passage[aria-current] mark")


def test_a_dialogue_gives_each_speaker_their_own_passages(page, cluster):
    chance = random.Random(3)
    turns = [("Host", "star"), ("Guest", "loaf")] * 4
    run = cluster([{"id": f"talk{i}", "text": "\n\n".join(
        f"{name}: {prose(chance, SUBJECTS[subject], 30)}" for name, subject in turns)}
        for i in range(5)], "-k", "2", "--split", "turn", *AS_IT_IS)
    page.open(run, "fields?by=speaker&order=name")
    assert page.texts(".heat td a") == ["100", "100"]
    page.click(".heat tbody th a")
    assert found(page) == 20
    assert set(" ".join(page.texts(".entries .text")).split()) & set(SUBJECTS["star"]) == set()


def test_records_that_were_not_selected_are_only_named(page, cluster):
    chance = random.Random(4)
    run = cluster([{"id": f"r{i}", "title": f"Secret{i}", "consent": "no" if i < 3 else "yes",
                    "text": prose(chance, SUBJECTS["reef" if i % 2 else "star"])}
                   for i in range(20)], "-k", "2", "--where", "consent=yes", *AS_IT_IS)
    page.open(run, "documents?reason=any")
    assert [(row["id"], row["title"], row["text"]) for row in listed(page)] == [
        (f"r{i}", "", "") for i in range(3)]


@pytest.fixture(scope="module")
def large(cluster):
    """Some 45 MB of text that does not compress well."""
    chance = random.Random(6)
    fillers = [filler(chance, 50) for _ in range(2000)]
    return cluster([{"title": f"{prose(chance, words, 3)} No{i}", "text": " ".join(
        [prose(chance, words), *chance.choices(fillers, k=11)])}
        for i in range(1500) for words in SUBJECTS.values()],
        "-k", "6", "--max-df", "0.5", "--min-df", "200", "--no-phrases", *AS_IT_IS)


def test_a_large_report_stays_small_and_says_where_text_is_missing(page, large):
    assert 18e6 < (large.out / "report.html").stat().st_size < 20.5e6
    page.open(large, "topic/1")
    assert found(page) == large.summary()["topics"][0]["size"]
    assert len(page.texts(".entries .text")) == 25 and page.texts(".notice") == []
    page.choose("#menu-order", "least")
    assert "Its text is not in this report" in page.text(".entries")
    page.click(".entry:has(.hint) .title")
    assert "topicle app" in page.text(".prose .notice")
    page.search("coral")
    assert re.search(r"text of only [\d,]+ documents.*topicle app", page.text("#list .notice"))


def test_a_theme_lists_its_topics_and_its_documents(page, papers):
    rows, themes = papers.table("documents.csv"), papers.summary()["themes"]
    page.open(papers)
    assert page.texts(".theme-row .theme-link") == [theme["name"] for theme in themes]
    assert 1 < len(themes) < 6
    for theme in themes:
        page.click(f".theme-row [href='#theme/{theme['theme']}']")
        assert sorted(map(int, page.texts(".topics .badge"))) == sorted(theme["topics"])
        assert ids(listed(page)) == ids(row for row in rows if row["theme"] == str(theme["theme"]))
        page.back()


def test_a_subtopic_opens_from_the_treemap_and_is_named_on_the_zoomed_map(page, papers, cluster):
    run = cluster(papers.records, "-k", "3", "--keep-boilerplate")
    rows = run.table("documents.csv")
    subtopics = [own for topic in run.summary()["topics"] for own in topic["subtopics"]]
    assert len(subtopics) >= 4
    page.open(run)
    for own in subtopics:
        page.click(f".treemap [href$='subtopic={own['subtopic']}']")
        assert page.text(".chip[aria-current]") == f"{own['name']} {own['size']}"
        assert ids(listed(page)) == ids(row for row in rows if row["subtopic"] == own["subtopic"])
        page.back()
    page.go("map")
    page.wait_for_map()
    assert page.texts(".labels [href*=subtopic]") == []
    label = page.middle_of(".labels a")
    for _ in range(4):
        page.wheel(*label, -100)
    assert page.texts(".labels [href*=subtopic]")


def test_each_file_has_its_counts_and_a_removed_copy_leads_to_the_one_kept(page, papers, cluster):
    run = cluster(papers.records[:200], "-k", "3", "--keep-boilerplate")
    second = [dict(record, id=f"again-{record['id']}") for record in papers.records[150:260]]
    (run.folder / "second.jsonl").write_text("".join(json.dumps(own) + "\n" for own in second))
    run.topicle("cluster", "in.jsonl", "second.jsonl", "-k", "3", "-o", "both")
    page.open(run, folder="both")
    first, other = [row[1:] for row in page.each(
        ".sources tbody tr", "[...element.cells].map((cell) => Number(cell.textContent))")]
    assert (first[0], other[0], first[1] + other[1], first[3] + other[3]) == (200, 110, 50, 260)
    page.click_text(".flow a", "Left out")
    page.click(".entries .title")
    assert page.text(".notice a") == page.text("h1")


def test_the_overview_says_what_an_update_brought(page, papers, cluster):
    known = [record for record in papers.records[:600] if not record["id"].startswith("wine")]
    run = cluster(known, "-k", "5", "--keep-boilerplate")
    run.topicle("update", "out", str(papers.folder / "in.jsonl"), "-o", "later")
    new = [row for row in read_csv(run.folder / "later/documents.csv")
           if "new" in row["marks"].split("; ")]
    page.open(run, folder="later")
    assert f"{len(new)} added" in page.text("#update .hint") and len(new) > 690
    page.click("#update .number a")
    assert ids(listed(page)) == ids(row for row in new if row["id"].startswith("wine"))
