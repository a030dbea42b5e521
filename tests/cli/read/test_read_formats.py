"""What `topicle read` finds in each format. Every sample is invented."""

import json
import shutil

import pytest
import samples
from samples import DOCUMENTS, EXPORTS, PAPERS, PARAGRAPHS, TRAPS, as_bytes, inline_rows, workbook


def parts(records, *keys):
    return [tuple(record.get(key) for key in keys) for record in records]


def text_of(files):
    return [name for name, write in files.items() if isinstance(write([]), str)]


SAVED_AS = {
    "clean": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-32": lambda text: f"\ufeff{text}".encode("utf-32-be"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: f"\n\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_same_papers(read, name):
    keys = ["title", "text", "year", "doi"] + ["pmid"] * (
        name not in ("endnote.enw", "refworks.txt", "eric.nbib"))
    assert parts(read(name, EXPORTS[name](PAPERS)), *keys) == parts(PAPERS, *keys)


@pytest.mark.parametrize("name", text_of(EXPORTS))
def test_an_export_reads_the_same_however_it_was_saved_or_named(read, name):
    text = EXPORTS[name](PAPERS)
    clean = read(name, text)
    for way, save in SAVED_AS.items():
        assert read("misnamed.txt", save(text)) == clean, way


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_of_many_pieces_keeps_its_order(read, name):
    count = 5000 if "xml" in name else 1500
    papers = [PAPERS[0] | {"doi": f"10.5555/{n}", "text": "moss " * 150 + str(n)}
              for n in range(count)]
    found = read(name, EXPORTS[name](papers), "--threads", 3)
    assert parts(found, "doi", "text") == parts(papers, "doi", "text")


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_is_named_after_its_file(read, name):
    gap = " " if name.startswith(("captions", "whisper")) else "\n\n"
    assert parts(read(name, DOCUMENTS[name](PARAGRAPHS)), "id", "title", "text") == [
        (name, name.split(".")[0], gap.join(PARAGRAPHS))]


def test_pubmed_xml_leaves_out_what_is_not_the_record(read):
    assert read("a.xml", """<PubmedArticleSet><PubmedArticle><MedlineCitation>
        <PMID Version="2">7</PMID><DateCompleted><Year>2001</Year></DateCompleted>
        <Article><Journal><JournalIssue><PubDate><MedlineDate>Winter 1998-1999</MedlineDate>
        </PubDate></JournalIssue><Title>Walls</Title></Journal>
        <ArticleTitle/><VernacularTitle>CO<sub>2</sub> et mousse</VernacularTitle><Abstract>
        <AbstractText Label="AIMS">We&nbsp;saw<mml:math><mi>x</mi></mml:math>moss.</AbstractText>
        <AbstractText><b>Results:</b> It grew. (ABSTRACT TRUNCATED AT 250 WORDS)</AbstractText>
        <CopyrightInformation>Nobody.</CopyrightInformation></Abstract><AuthorList>
        <Author><LastName>Lark</LastName><ForeName>Ann</ForeName><Initials>A</Initials></Author>
        <Author><LastName>Wren</LastName><Initials>B</Initials></Author></AuthorList></Article>
        <OtherAbstract><AbstractText>Translated.</AbstractText></OtherAbstract>
        <CommentsCorrectionsList><PMID>8</PMID></CommentsCorrectionsList>
        <MeshHeading><DescriptorName>Moss</DescriptorName><QualifierName>growth</QualifierName>
        </MeshHeading></MedlineCitation></PubmedArticle>
        <DeleteCitation><PMID>9</PMID></DeleteCitation></PubmedArticleSet>""") == [{
            "id": "7", "title": "CO2 et mousse", "text": "We saw moss. It grew.", "year": "1998",
            "pmid": "7", "version": "2", "journal": "Walls", "authors": "Lark, Ann; Wren, B",
            "mesh": "Moss"}]


@pytest.mark.parametrize("name", ["pubmed.xml", "medline.nbib", "export.ris", "wos.txt",
                                  "table.csv", "export.bib", "array.json", "endnote.xml"])
def test_exports_can_be_joined_end_to_end(read, name):
    assert read(name, EXPORTS[name](PAPERS) * 2) == read(name, EXPORTS[name](PAPERS)) * 2


@pytest.mark.parametrize("name, content, expected", TRAPS, ids=[trap[0] for trap in TRAPS])
def test_traps(read, name, content, expected):
    [record] = read(name, content)
    assert {key: record.get(key) for key in expected} == expected


def cues(*texts):
    return "WEBVTT\n\nNOTE not speech\n\n" + samples.joined(
        "{n}\n0:0:3.490 --> 0:0:4.0 align:start\n{0}\n\n", texts)


@pytest.mark.parametrize("name, content", [
    ("zoom.vtt", cues("Ann Lark: Two things: moss", "Ann Lark: and walls.", "Bo:\u00a0Yes.",
                      "Ann Lark: Good.")),
    ("teams.vtt", cues("<v Ann Lark>Two things: moss\nand walls.</v>", "<v Bo>Yes.</v>",
                       "<v.loud Ann Lark>Good.")),
    ("whisper.json", json.dumps({"segments": [
        {"start": 0, "speaker": speaker, "text": text} for speaker, text in [
            ("Ann Lark", " Two things: moss and walls."), ("Bo", " Yes."),
            ("Ann Lark", "Good.")]]})),
    ("a.txt", "Ann Lark  0:03\nTwo things: moss\nand walls.\n\nBo  0:09\nYes.\n\n"
              "Ann Lark  1:00:10\nGood.\n"),
    ("b.txt", "[00:03] Ann Lark: Two things: moss and walls.\n[00:09] Bo: Yes.\n"
              "[00:10] Ann Lark: Good.\n"),
    ("a.docx", DOCUMENTS["letter.docx"](["Ann Lark (00:03): Two things: moss and walls.",
                                         "Bo (00:09):", "Yes.", "Ann Lark (00:10): Good."])),
], ids=lambda value: value if len(value) < 14 else "")
def test_a_turn_is_a_paragraph_with_its_speaker(read, name, content):
    assert parts(read(name, content), "text", "turns") == [
        ("Two things: moss and walls.\n\nYes.\n\nGood.", "Ann Lark; Bo; Ann Lark")]


def test_records_may_follow_a_long_search_history(read):
    history = "1 moss.ti. (12)\n" * 100
    assert len(read("a.txt", history + samples.ris(PAPERS))) == 3
    assert read("a.txt", history + samples.ris(PAPERS[:1]))[0]["id"] == "a.txt"


def test_bibtex_entries_may_share_a_line(read):
    content = "@ARTICLE{1,\n abstract={A { brace},\n year={2001}}" * 300
    assert parts(read("a.bib", content), "text", "year") == [("A brace", "2001")] * 300


def test_a_timetable_is_no_transcript(read):
    text = "Coffee 9:00\nMoss walk 10:30\nLunch 12:00\nOwls 21:00"
    assert read("a.txt", text)[0]["text"] == text


def test_rolling_captions_count_once_and_other_repeats_stay(read):
    rolling = cues(" \none<00:01.0><c> two</c>", "one two\n ", "one two\nthree", "three\nfour")
    assert read("a.vtt", rolling)[0]["text"] == "one two three four"
    assert read("a.srt", DOCUMENTS["captions.srt"](["No.", "No.", "7"]))[0]["text"] == "No. No. 7"


def test_a_document_on_each_line(read):
    assert parts(read("a.txt", "one, two\n\n three \n", "--lines"), "id", "text") == [
        ("1", "one, two"), ("2", "three")]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_pdf(read):
    assert read("--a.pdf", samples.pdf("Moss on walls"))[0]["text"] == "Moss on walls"


def test_pdf_without_pdftotext_says_what_to_install(topicle):
    done = topicle("read", "-", stdin=as_bytes(samples.pdf("Moss")), env={"PATH": "/none"},
                   status=1)
    assert "poppler-utils" in done.stderr


ROWS = samples.rows_of(PAPERS)


@pytest.mark.parametrize("content", [
    samples.table(ROWS, delimiter=";"),
    "sep=|\n" + samples.table(ROWS, delimiter="|"),
    samples.table([["Search of 3 May"], [], ["", ""]] + ROWS[:2] + [[], [""] * 5] + ROWS[2:]),
    samples.table([[f" {name.upper()}\u00a0" for name in ROWS[0]]] + ROWS[1:]),
    samples.table([""] + row + [""] for row in ROWS),
    samples.table(ROWS[:2] + [["Not yet screened"]] + ROWS[2:] + [["Total", "", "", "6038"]]),
    workbook({"By row": inline_rows(
        [name.upper(), value] for row in ROWS[1:] for name, value in
        sorted(zip(ROWS[0], row), key=lambda field: field[0] != "Title"))}),
    "```csv\n" + samples.table(ROWS) + "```\n",
    workbook({"Notes": inline_rows([["Made in May"]]), "Papers": inline_rows([["Title"]] + ROWS)}),
], ids=range(9))
def test_a_table_as_people_save_it(read, content):
    assert read("a.csv", content) == read("a.csv", samples.table(ROWS))


@pytest.mark.parametrize("date", ["2019-03-14", "14.03.2019", "3/14/19", "March 14, 2019", "43538",
                                  "20190314", "14-Mar-19", "2019-03-14T10:00:00Z", "1552557600"])
def test_dates(read, date):
    assert read("a.csv", f'text,date\nmoss,"{date}"\n')[0]["year"] == "2019"


@pytest.mark.parametrize("pmid", ["30922926.0", "30,922,926", "30 922 926", "PMID: 30922926",
                                  "3.0922926E+07", "３０９２２９２６"])
def test_pmids(read, pmid):
    assert read("a.csv", f'title,pmid\nMoss,"{pmid}"\n')[0]["id"] == "30922926"


def test_a_sheet_with_shared_strings_gaps_and_dates(read):
    content = workbook(
        {"A": inline_rows([["title", "note", "text", "date"]]) +
         '<row r="4"><c r="A4" t="s"><v>1</v></c><c r="C4" t="s"><v>0</v></c>'
         '<c r="D4" s="1"><v>43538.5</v></c></row>'},
        strings='<si><r><t>It, "</t></r><r><t>grew"_x000D_</t></r></si>'
                "<si><t>Moss</t><rPh><t>sound</t></rPh></si>",
        styles='<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>')
    assert read("a.xlsx", content) == [
        {"id": "1", "title": "Moss", "text": 'It, "grew"', "year": "2019", "date": "2019-03-14"}]


@pytest.mark.parametrize("content", [
    '["one", "two"]', '{"data": [{"text": "one"}, {"text": "two"}]}',
    '{"a": {"text": "one"}, "b": {"text": "two"}}',
    '{"id": {"0": 1, "1": 2}, "text": {"0": "one", "1": "two"}}',
    '// saved in May\n```json\n{"text": "one"}\n{"text": "two"}\n```\n',
])
def test_shapes_of_json(read, content):
    assert parts(read("a.json", content), "text") == [("one",), ("two",)]


def test_options_name_the_columns(read):
    options = "--text-field", "B", "--title-field", "a", "--id-field", "c"
    assert read("a.csv", "a,b,c,text\n1,2,3,4\n", *options) == [
        {"id": "3", "title": "1", "text": "2", "original_text": "4"}]
