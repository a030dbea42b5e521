"""References as databases really write them. Every sample is invented."""

import pytest

FIELDS = "TI  - Moss {n}\nAB  - It grew {n} feet.\nDO  - 10.5555/{n}\n"
RIS_SHAPES = {
    "stray-cr": "\rTY  - JOUR\n" + FIELDS + "ER  - \r\n",
    "cr-between-records": "TY  - JOUR\n" + FIELDS + "ER  - \r",
    "cr-between-fields": "TY  - JOUR\n" + FIELDS.replace("\n", "\r") + "ER  - \n",
    "indented": " TY  - JOUR\n" + FIELDS + " ER  - \n",
    "late-type": "DB  - Shelf\n" + FIELDS + "TY  - JOUR\nER  - \n",
    "no-type": "C1  - {n}\n" + FIELDS + "ER  - \n\n",
    "tags-after-the-end": "TY  - JOUR\n" + FIELDS + "ER  - \nDO  - 10.5555/none\n\n",
}


def ris(lines):
    return f"TY  - JOUR\n{lines}\nER  - \n"


def jats(meta):
    return f"<article><front><article-meta>{meta}</article-meta></front></article>"


@pytest.mark.parametrize("count", [1, 3, 30000])
@pytest.mark.parametrize("shape", RIS_SHAPES)
def test_no_ris_record_is_lost(read, shape, count):
    records = read("a.txt", "".join(RIS_SHAPES[shape].format(n=n) for n in range(count)))
    assert [(r["title"], r["text"], r["doi"]) for r in records] == [
        (f"Moss {n}", f"It grew {n} feet.", f"10.5555/{n}") for n in range(count)]


@pytest.mark.parametrize("line, doi", [
    ("L3  - 10.5555/a", "10.5555/a"),
    ("M3  - doi: 10.5555/a", "10.5555/a"),
    ("N1  - DOI 10.5555/a", "10.5555/a"),
    ("UR  - https://example.org/1 https://dx.doi.org/10.5555/a", "10.5555/a"),
    ("L3  - 10.5555/b\nDO  - 10.5555/a", "10.5555/a"),
    ("N1  - Erratum for 10.5555/other", None),
    ("UR  - https://example.org/10.5555/a/full", None),
])
def test_a_records_own_doi_is_found_under_any_tag(read, line, doi):
    assert read("a.ris", ris("TI  - Moss\n" + line))[0].get("doi") == doi


@pytest.mark.parametrize("template", [
    "SrcDatabase-来源库: 期刊\nTitle-题名: 苔藓{n}\nAuthor-作者: 林一;王二;\nSource-文献来源: 墙报\n"
    "Keyword-关键词: 苔;;墙\nSummary-摘要: 苔藓生长。\nPubTime-发表时间: 2021-05-10\n\n",
    "DataType: 1\nTitle-题名：苔藓{n}\nAuthor-作者：林一；王二\nSource-刊名：墙报\nYear-年：2021\n"
    "Keyword-关键词：苔;墙\nSummary-摘要：苔藓生长。\nSrcDatabase-来源库：期刊\n",
    "{{Reference Type}}: Journal Article\n{{Author}}: 林一\n{{Author}}: 王二\n{{Title}}: 苔藓{n}\n"
    "{{Author Address}}: 某大学\n{{Journal}}: 墙报\n{{Year}}: 2021\n{{Keywords}}: 苔;墙\n"
    "{{Abstract}}: 苔藓生长。\n\n",
], ids=["cnki", "older-cnki", "noteexpress"])
def test_chinese_databases(read, template):
    assert read("a.txt", "".join(template.format(n=n) for n in (1, 2))) == [
        {"id": str(n), "title": f"苔藓{n}", "text": "苔藓生长。", "year": "2021", "journal": "墙报",
         "authors": "林一; 王二", "keywords": "苔; 墙"}
        | ({"publication_type": "Journal Article"} if "Reference" in template else {})
        for n in (1, 2)]


@pytest.mark.parametrize("abstract", [
    "It grew. (English) [ABSTRACT FROM AUTHOR]\nAB  - " + "Elle pousse. " * 99
    + "(French) [ABSTRACT FROM AUTHOR]\nAB  - Copyright of Walls is the property of Nobody.",
    "Elle pousse. (French) [ABSTRACT FROM AUTHOR] It grew. (English) [ABSTRACT FROM AUTHOR]",
    "It grew. (PsycInfo Database Record (c) 2020 APA)\nAB  - " + "Elle pousse. " * 99,
    "It grew. Alternate abstract: Elle pousse.",
    "It grew. [Copyright &y& Elsevier]",
    "It grew. (Contains 2 tables.)",
    "It grew. Published by Elsevier Ltd.",
], ids=range(7))
def test_notices_and_translations_are_left_out(read, abstract):
    assert read("a.ris", ris("AB  - " + abstract))[0]["text"] == "It grew."


@pytest.mark.parametrize("content, expected", [
    ("PMID- 1\nTI  - [Not Available].\nTT  - Mousse.\n", {"title": "Mousse."}),
    ("PMID- 1\nTI  - [Not Available].\nAB  - It grew.\n", {"title": ""}),
    ("<MedlineCitation><Article><ArticleTitle>[Not Available].</ArticleTitle><VernacularTitle>"
     "Mousse.</VernacularTitle></Article></MedlineCitation>", {"title": "Mousse."}),
    (ris("TI  - [Not available]\nOP  - Mousse"), {"title": "Mousse"}),
    (ris("TI  - Not available in shops"), {"title": "Not available in shops"}),
    (ris("TI  - Moss\nC6  - MAR 2023\nAN  - WOS:1"), {"year": "2023"}),
    ("PT J\nTI Moss\nEA MAR 2023\nER\n", {"year": "2023"}),
    ("@article{k, EarlyAccessDate = {MAR 2023}}", {"year": "2023"}),
    ("@article{k, EarlyAccessDate = {DEC 2023}, Year = {2024}}", {"year": "2024"}),
    (r"@article{k, title = {{\textgamma}-rays, $\upmu$m, $\varphi$, $\upsilon$, $\Updelta$}}",
     {"title": "γ-rays, μm, φ, υ, Δ"}),
    (r"@article{k, title = {CO$_2${\hspace{1em}}$\geq$ 5{\textdegree}\cite[p. 2]{x} in\slash out}}",
     {"title": "CO2 ≥ 5° in/out"}),
    (jats('<abstract abstract-type="teaser">A longer teaser.</abstract>'
          '<abstract abstract-type="structured">Main.</abstract>'), {"text": "Main."}),
    (jats('<abstract abstract-type="toc">Short.</abstract>'
          '<abstract abstract-type="summary">The longer one.</abstract>'),
     {"text": "The longer one."}),
    (jats('<pub-date date-type="corrected"><year>2022</year></pub-date>'
          '<pub-date date-type="pub"><year>2018</year></pub-date>'), {"year": "2018"}),
    (jats("<contrib-group><contrib><name-alternatives><name><surname>Lin</surname><given-names>Yi"
          "</given-names></name><string-name>林一</string-name></name-alternatives></contrib>"
          "<contrib><collab>Moss Group<contrib-group><contrib><name><surname>Member</surname>"
          "</name></contrib></contrib-group></collab></contrib><contrib><string-name>Tom Wren"
          "</string-name></contrib></contrib-group>"),
     {"authors": "Lin, Yi; Moss Group; Tom Wren"}),
    ("<html><div><p>One<script>w('</p></div></body></html>')</script><style>a{content:'</div>'}"
     "</style><p>Two</div></html>", {"text": "One\n\nTwo"}),
], ids=lambda value: "")
def test_the_right_value_is_chosen(read, content, expected):
    [record] = read("a.txt", content)
    assert {key: record.get(key) for key in expected} == expected


@pytest.mark.parametrize("record, kept", [
    ("PMID- 1\nTI  - Moss\nAB  - It grew tall.\nSO  - J Moss.\n\n", "It gr"),
    ("PMID- 1\nTI  - Moss\nAB  - It grew tall.\nSO  - J Moss.\n\n", "tall.\n"),
    ("%0 Book\n%T Moss\n%X It grew tall.\n\n", "It gr"),
    ("RT Book\nT1 Moss\nAB It grew tall.\n\n", "It gr"),
    ("@book{k,\ntitle = {Moss},\nabstract = {It grew}\n}\n", "@bo"),
], ids=range(5))
def test_a_cut_where_no_mark_closes_a_record_gets_a_note(topicle, record, kept):
    assert not topicle("read", "-", stdin=(record * 2).encode()).stderr
    cut = record * 2 + record[:record.index(kept) + len(kept)]
    assert "cut off" in topicle("read", "-", stdin=cut.encode()).stderr
