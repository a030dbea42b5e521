"""Exports of news databases. Every article is invented, and laid out as the databases do."""

import textwrap
from html import escape

import pytest
from samples import joined, word_document

ARTICLES = [
    {"title": "Kilns of 1990 are fired again", "journal": "The Valley Courier", "year": "2019",
     "authors": "Ida Lark", "paragraphs": ["The potters lit the kiln at dawn, and it held.",
                                           "IN THE evening, the glaze had set on every jug."]},
    {"title": "Ferry fares, tolls and fees rise", "journal": "Estuary Times", "year": "2020",
     "authors": "Tom Wren", "paragraphs": ["AN OLD ferry will cost more from the spring.",
                                           "Language: that is what the pilots complain of."]},
    {"title": "Owls return to the mill", "journal": "Estuary Times", "year": "2021",
     "authors": "Ida Lark", "paragraphs": ["Two owls nest in the loft.", "Nobody minds."]},
]
COVER = ["Date and Time: Monday, 3 May 2021 10:00:00", "Job Number: 1234", "Documents (3)",
         "1. Kilns of 1990 are fired again", "Client/Matter: -None-", "Search Terms: kiln",
         "News", "Timeline: 2019 to 2021"]

# Each gives an article's paragraphs.
LAYOUTS = {
    "nexis": lambda n, title, journal, year, authors, paragraphs: [
        title, journal, f"May 4, {year} Tuesday", "Edition 1",
        "Copyright 2022 Nobody All Rights Reserved", "Section:\u00a0NEWS; Pg. 2",
        "Length:\u00a0120 words", f"Byline:\u00a0{authors}", "Body", *paragraphs, "Graphic",
        "A photograph.", "Classification", "Language: ENGLISH", "Subject: POTS (90%)",
        "Load-Date: June 1, 2022", "End of Document"],
    "old-nexis": lambda n, title, journal, year, authors, paragraphs: [
        f"    {n} of 3 DOCUMENTS", f"    {journal}", f"    May 4, {year} Tuesday\n    Late Edition",
        title, f"BYLINE: By {authors}", "SECTION: NEWS; Pg. 2", "LENGTH: 120 words",
        "DATELINE: Here", *paragraphs, "LOAD-DATE: June 1, 2022", "LANGUAGE: ENGLISH",
        "    Copyright 2022 Nobody"],
    "factiva": lambda n, title, journal, year, authors, paragraphs: [
        "News", title, authors, "1,120 words", f"4 May {year}", "09:30", journal, "ESTU", "2",
        "English", "© 2022 Nobody", *paragraphs, f"Document ESTU0000{year}0504e00{n}"],
    "coded-factiva": lambda n, title, journal, year, authors, paragraphs: [
        "SE\tNews", f"HD\t{title}", f"BY\tBy {authors}", "WC\t120 words", f"PD\t4 May {year}",
        f"SN\t{journal}", "LA\tEnglish", "CY\t© 2022 Nobody", "LP", paragraphs[0],
        f"TD\t{paragraphs[1]}", "NS\tgcat : General News", "RE\tuk : United Kingdom",
        "PUB\tNobody Ltd", f"AN\tDocument ESTU0000{year}0504e00{n}"],
}
FILES = {
    "a.txt": "\n\n".join,
    "windows.TXT": lambda lines: "\n\n".join(lines).replace("\n", "\r\n").encode("utf-8-sig"),
    "a.docx": lambda lines: word_document(joined("<w:p><w:r><w:t>{0}</w:t></w:r></w:p>", lines,
                                                 escape)),
    "a.html": lambda lines: "<html><title>Results</title>" + joined("<div>{0}</div>", lines,
                                                                    escape),
}
KEYS = ("title", "journal", "year", "authors")


def export(layout, articles=ARTICLES):
    return [line for n, article in enumerate(articles, 1) for line in LAYOUTS[layout](n, **article)]


def check(records, articles=ARTICLES):
    assert [[record.get(key) for key in KEYS] + [record["text"].split()] for record in records] == [
        [article[key] for key in KEYS] + [" ".join(article["paragraphs"]).split()]
        for article in articles]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_article_is_a_document(read, layout, name):
    check(read(name, FILES[name](export(layout))))
    check(read(name, FILES[name](export(layout, ARTICLES[:1]))), ARTICLES[:1])


@pytest.mark.parametrize("layout", ["nexis", "factiva", "coded-factiva"])
def test_paragraphs_need_no_blank_lines(read, layout):
    check(read("a.txt", "\n".join(export(layout))))


def test_wrapped_lines(read):
    lines = [textwrap.fill(line, 28) if line[0].isalpha() else line for line in export("old-nexis")]
    check(read("a.txt", "\n\n".join(lines)))


def test_cover_and_back_pages_are_no_articles(read):
    check(read("a.docx", FILES["a.docx"](COVER + export("nexis"))))
    check(read("a.txt", "\n".join(export("factiva") + ["Search Summary", "Text kiln"])))


def test_factivas_table_of_fields(read):
    rows = [line.replace("\t", "</b>&nbsp;</td><td>") for line in export("coded-factiva")]
    records = read("a.htm", "<table>" + joined("<tr><td><b>{0}</td></tr>", rows) + "</table>")
    check(records)
    assert records[0]["id"] == "ESTU000020190504e001"


def test_an_export_that_is_cut_off_gets_a_note(topicle):
    whole = "\n\n".join(export("nexis"))
    assert not topicle("read", "-", stdin=whole.encode()).stderr
    done = topicle("read", "-", stdin=whole[:whole.index("Nobody minds")].encode())
    assert "cut off" in done.stderr and "Two owls" in done.stdout.splitlines()[2]


def test_a_text_or_a_table_that_quotes_an_article_is_left_whole(read):
    article = "\n\n".join(export("nexis", ARTICLES[:1]))
    [essay] = read("a.txt", "Kilns matter. " * 200 + "\n\n" + article)
    assert essay["text"].startswith("Kilns matter.") and "potters" in essay["text"]
    rows = read("a.csv", f'id,text\nx,"{article}\n"\ny,"{article}\n"\n')
    assert [row["id"] for row in rows] == ["x", "y"]
