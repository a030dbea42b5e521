"""Invented papers and speech, written in each format that topicle reads.

The tests, the readers' benchmark and the fuzzer's seeds share these."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tarfile
import zipfile
from functools import cache
from textwrap import wrap
from xml.sax.saxutils import escape

PAPERS = [
    {"pmid": "101", "doi": "10.5555/moss.1", "year": "2019", "title": "Moss on north walls",
     "text": "Moss covered 12% of the walls, and more where they were damp (p < 0.05). Shade, "
             "lime & age each helped; \"bare\" walls faced south. Aβ42 was not measured."},
    {"pmid": "102", "doi": "10.5555/tide.2", "year": "2021", "title": "Tides, crabs and cafés",
     "text": "Crabs fed at low tide near the harbour wall and hid when the ferry came in."},
    {"pmid": "103", "doi": "10.5555/owl.3", "year": "1998", "title": "A letter on owls",
     "text": ""},
]
PARAGRAPHS = [PAPERS[0]["text"], PAPERS[1]["text"]]


def each(template, papers, quote=str):
    return "".join(template.format(n=n, **{key: quote(value) for key, value in paper.items()})
                   for n, paper in enumerate(papers, 1))


def folded(indent):
    return cache(lambda value: ("\n" + indent).join(wrap(value, 70, break_on_hyphens=False)))


def pubmed_xml(papers):
    return '<?xml version="1.0"?>\n<PubmedArticleSet>\n' + each(
        '<PubmedArticle><MedlineCitation><PMID Version="1">{pmid}</PMID><Article><Journal>'
        "<JournalIssue><PubDate><Year>{year}</Year></PubDate></JournalIssue></Journal>"
        '<ArticleTitle>{title}</ArticleTitle><ELocationID EIdType="doi">{doi}</ELocationID>'
        "<Abstract><AbstractText>{text}</AbstractText></Abstract></Article></MedlineCitation>"
        "</PubmedArticle>\n", papers, escape) + "</PubmedArticleSet>\n"


def jats(papers):
    return "<pmc-articleset>\n" + each(
        '<article><front><article-meta><article-id pub-id-type="pmid">{pmid}</article-id>'
        '<article-id pub-id-type="doi">{doi}</article-id><title-group><article-title>{title}'
        "</article-title></title-group><pub-date><year>{year}</year></pub-date><abstract>"
        "<title>Abstract</title><p>{text}</p></abstract></article-meta></front><back><ref-list>"
        "<article-title>Cited</article-title></ref-list></back></article>\n", papers,
        escape) + "</pmc-articleset>\n"


def endnote_xml(papers):
    return "<xml><records>" + each(
        "<record><rec-number>{n}</rec-number><titles><title><style>{title}</style></title></titles>"
        "<dates><year>{year}</year></dates><accession-num>{pmid}</accession-num><abstract><style>"
        "{text}</style></abstract><electronic-resource-num>{doi}</electronic-resource-num>"
        "<remote-database-provider>NLM</remote-database-provider></record>", papers,
        escape) + "</records></xml>"


def medline(papers):
    return each("PMID- {pmid}\nDP  - {year} Mar\nTI  - {title}\nLID - {doi} [doi]\n"
                "AB  - {text}\nFAU - Lark, Ann\n\n", papers, folded(" " * 6))


def pubmed_text(papers):
    return each("{n}. J Invented. {year} Mar;3(2):10-4. doi: {doi}.\n\n{title}\n\nLark A(1).\n\n"
                "Author information:\n(1)Nowhere.\n\n{text}\n\nDOI: {doi}\nPMID: {pmid}\n\n\n",
                papers, folded(""))


def ris(papers):
    return each("TY  - JOUR\nTI  - {title}\nAB  - {text}\nPY  - {year}//\nDB  - PubMed\n"
                "DO  - https://doi.org/{doi}\nAN  - {pmid}\nER  - \n\n", papers, folded(""))


def wos(papers):
    return "FN Invented\nVR 1.0\n" + each(
        "PT J\nTI {title}\nAB {text}\nPY {year}\nDI {doi}\nPM {pmid}\nER\n\n", papers,
        folded("   ")) + "EF\n"


def wos_tab(papers):
    return "PT\tTI\tAB\tPY\tDI\tPM\n" + each("J\t{title}\t{text}\t{year}\t{doi}\t{pmid}\t\n",
                                             papers)


def bibtex(papers):
    return each("@article{{{pmid},\n  Title = {{{{{title}}}}},\n  abstract = {{{text}}},\n"
                '  year = {year},\n  doi = "{doi}",\n  pmid = {{{pmid}}}\n}}\n\n', papers,
                lambda value: value.replace("&", "\\&").replace("é", "{\\'e}"))


def rows_of(papers):
    keys = ["pmid", "title", "text", "year", "doi"]
    return [["PMID", "Title", "Abstract", "Year", "DOI"]] + [[p[k] for k in keys] for p in papers]


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(rows)
    return out.getvalue()


def embase_by_row(papers):
    return table((row for p in papers for row in (
        ["TITLE", p["title"]], ["AUTHOR NAMES", "Lark A.", "Wren B."],
        ["PUBLICATION YEAR", p["year"]], ["ABSTRACT", p["text"]],
        ["MEDLINE PMID", p["pmid"], "https://example.org/"], ["DOI", p["doi"]], [],
    )), quoting=csv.QUOTE_ALL)


def openalex(papers):
    def index(text):
        places = {}
        for place, word in enumerate(text.split()):
            places.setdefault(word, []).append(place)
        return dict(sorted(places.items())) or None

    return "".join(json.dumps({"meta": {"count": 3}, "results": [
        {"doi": "https://doi.org/" + p["doi"], "title": p["title"], "ids": {"pmid": p["pmid"]},
         "publication_year": int(p["year"]), "abstract_inverted_index": index(p["text"])}
        for p in papers[start:start + 25]]}) + "\n" for start in range(0, len(papers), 25))


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(members):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return out.getvalue()


def workbook(sheets, strings="", styles="", hidden=()):
    """`sheets` maps each name to the XML of its rows."""
    parts = {
        "xl/workbook.xml": '<workbook xmlns:r="r"><sheets>' + "".join(
            f'<sheet name="{name}" r:id="{name}" '
            f'state="{"hidden" if name in hidden else "visible"}"/>'
            for name in sheets) + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>" + "".join(
            f'<Relationship Id="{name}" Type="/worksheet" Target="{name}.xml"/>' for name in sheets)
        + '<Relationship Id="0" Type="/sharedStrings" Target="strings.xml"/></Relationships>',
        "xl/strings.xml": f"<sst>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
    }
    return zipped(parts | {f"xl/{name}.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
                           for name, rows in sheets.items()})


def inline_rows(rows):
    return "".join("<row>" + "".join(f'<c t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
                                     for cell in row) + "</row>" for row in rows)


def word_document(body):
    return zipped({"word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body>'
                                        "</w:document>"})


def joined(template, paragraphs, quote=str):
    return "".join(template.format(quote(text), n=n) for n, text in enumerate(paragraphs, 1))


def pdf(line):
    content = f"BT /F 12 Tf 20 100 Td ({line}) Tj ET"
    return joined("{n} 0 obj\n{0}\nendobj\n", [
        "<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 200]/Contents 4 0 R/Resources<</Font<</F"
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
    ]).join(["%PDF-1.4\n", "trailer\n<</Root 1 0 R>>\n%%EOF\n"])


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


# Each takes a list of papers.
EXPORTS = {
    "pubmed.xml": pubmed_xml,
    "medline.nbib": medline,
    "pubmed-abstracts.txt": pubmed_text,
    "jats.nxml": jats,
    "endnote.xml": endnote_xml,
    "endnote.enw": lambda papers: each(
        "%0 Journal Article\n%T {title}\n%X {text}\n%D {year}\n%R {doi}\n\n", papers),
    "ovid.txt": lambda papers: "Search Strategy:\n1 moss (3)\n\n" + each(
        "<{n}>\nDB  - Ovid MEDLINE(R)\nUI  - {pmid}\nTI  - {title}\nAB  - {text}\n"
        "SO  - J Invented. 3(2):1001-4, {year} Mar.\nDO  - {doi}\n\n", papers),
    "refworks.txt": lambda papers: each(
        "RT Journal Article\nT1 {title}\nAB {text}\nYR {year}\nDO {doi}\n\n", papers),
    "eric.nbib": lambda papers: each(
        "OWN - ERIC\nTI  - {title}\nAB  - {text}\nDP  - {year}\nAID - {doi} [doi]\n\n", papers),
    "export.ris": ris,
    "wos.txt": wos,
    "wos-tab.txt": wos_tab,
    "export.bib": bibtex,
    "table.csv": lambda papers: table(rows_of(papers)),
    "table.tsv": lambda papers: table(rows_of(papers), delimiter="\t"),
    "embase-by-row.csv": embase_by_row,
    "records.jsonl": lambda papers: "".join(json.dumps(paper) + "\n" for paper in papers),
    "array.json": lambda papers: json.dumps(papers, indent=1),
    "openalex.json": openalex,
    "table.xlsx": lambda papers: workbook({"Papers": inline_rows(rows_of(papers))}),
}
# Each takes the paragraphs of one document.
DOCUMENTS = {
    "plain.txt": "\n\n".join,
    "notes.md": lambda paragraphs: joined("> *{0}*\n\n", paragraphs),
    "page.html": lambda paragraphs: "<!DOCTYPE html><body>" + joined("<p>{0}", paragraphs, escape),
    "captions.vtt": lambda paragraphs: "WEBVTT\n\n" + joined(
        "00:01.000 --> 00:02.000\n{0}\n\n", paragraphs, escape),
    "captions.srt": lambda paragraphs: joined(
        "{n}\n00:00:01,000 --> 00:00:02,000\n{0}\n\n", paragraphs),
    "whisper.json": lambda paragraphs: json.dumps({"text": " ".join(paragraphs), "segments": [
        {"start": n, "end": n + 1, "text": " " + text} for n, text in enumerate(paragraphs)]}),
    "whisper-list.json": lambda paragraphs: json.dumps([
        {"text": text, "start": n, "duration": 1} for n, text in enumerate(paragraphs)]),
    "letter.docx": lambda paragraphs: word_document(
        joined("<w:p><w:r><w:t>{0}</w:t></w:r></w:p>", paragraphs, escape)),
    "letter.odt": lambda paragraphs: zipped({
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": "<document-content><body><text>" + joined("<p>{0}</p>", paragraphs, escape)
                       + "</text></body></document-content>"}),
}
# Each takes bytes.
WRAPPINGS = {
    "gz": gzip.compress,
    "xz": lzma.compress,
    "bz2": bz2.compress,
    # One frame that holds one block, stored as it is.
    "zst": lambda data: b"\x28\xb5\x2f\xfd\x00\x38" + (len(data) << 3 | 1).to_bytes(3, "little")
                        + data,
    "zip": lambda data: zipped({"inner": data}),
    "tar": lambda data: tarred({"inner": data}),
}
# A name, a file of one record, and some of what that record holds.
TRAPS = [
    ("a.nbib", "PMID- 1\nBTI - A book\nAB  - METHODS: One \n      TI  - two.\nOAB - Other.\n"
               "MH  - *Moss/growth\n",
     {"title": "A book", "text": "One TI - two.", "mesh": "Moss"}),
    ("a.nbib", "PMID- 1\nTI\u00a0\u00a0-\u00a0Pasted\nAB  – From a page.\n",
     {"title": "Pasted", "text": "From a page."}),
    ("a.txt", "1. J Moss. 2020;3(2):1-4.\n\nMoss.\n\n[Article in French]\n\nLark A(1), Wren B.\n\n"
              "Counted in\n2019. It grew.\n\nPublisher: Mousse.\nDOI: 10.5555/a \nPMID: 5\n\n"
              "Conflict of interest statement: None.\n",
     {"id": "5", "text": "Counted in 2019. It grew.", "authors": "Lark A; Wren B", "pages": "1-4"}),
    ("a.ris", "Provider: none\n\nTY  - JOUR\nT1  - Moss\nN2  - It grew. © 2020 Nobody.\nSP  - 3\n"
              "EP  - 9\nKW  - one\ntwo\nER  -",
     {"title": "Moss", "text": "It grew.", "pages": "3-9", "keywords": "one; two"}),
    ("a.bib", '% note\n@string{j = "Wall"}@comment{x = {y}}\n@Article(k, journal = j # " News",\n'
              ' author = {M{\\"u}ller, A. and {Moss and Co}}, title = {\\emph{In} $\\alpha$},\n'
              " abstract = {Mail a@b.org about 5% {[}sic]}, pages = {1--2})",
     {"id": "k", "journal": "Wall News", "authors": "Müller, A.; Moss and Co", "title": "In α",
      "text": "Mail a@b.org about 5% [sic]", "pages": "1-2"}),
    ("a.bib", "@article{k,\nabstract={One { stray brace},\nyear={2001},\n}\n",
     {"text": "One stray brace", "year": "2001"}),
    ("a.xml", '<article><front><article-meta><abstract abstract-type="toc">Short.</abstract>'
              "<abstract><sec><title>Aim</title><p>Mo<italic>ss</italic>.</p></sec></abstract>"
              "</article-meta></front><body><p>Grew<xref>1</xref></p><fig>Figure</fig></body>"
              "</article>", {"text": "Moss.\n\nGrew"}),
    ("a.html", "<html><head><title>Moss</title><style>p{}</style></head><nav>Menu</nav><p>A&amp;B"
               "<br>caf&eacute;<script>x<y</script><li>Next<footer>End</footer>",
     {"title": "Moss", "text": "A&B café\n\nNext"}),
    ("a.html", b'<html><meta charset="ISO-8859-1"><p>Side<main>It\x92s caf\xe9</main>',
     {"text": "It’s café"}),
    ("a.md", "---\ndate: 3 May 2020\nspeaker: Ann\n---\n# Moss\n\nSee [walls](http://x.org) and "
             "**snake_case**.\n```\ncode\n```\n- item\n",
     {"title": "Moss", "year": "2020", "speaker": "Ann",
      "text": "See walls and snake_case.\n\nitem"}),
    ("a.docx", word_document(
        '<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>Moss</w:t></w:r></w:p><w:p><w:r>'
        "<w:t>Wa</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:r><w:t>lls</w:t>"
        "<w:tab/><w:instrText>PAGE</w:instrText><w:t>stand</w:t></w:r></w:p>"),
     {"title": "Moss", "text": "Walls stand"}),
    ("a.nbib", "PMID-7\nTI  - No space\n", {"id": "7"}),
    ("a.txt", "1: J Moss. 2020;3:1.\n\nRETRACTED ARTICLE\n\nMoss.\n\nLark A.\n\nIt grew.\n\n"
              "PMID: 5\n", {"title": "Moss.", "text": "It grew."}),
    ("a.ris", "TY  - JOUR\nUR  - https://x.org/1 https://pubmed.ncbi.nlm.nih.gov/77/\nER\n",
     {"pmid": "77"}),
    ("a.xml", "<xml><records><record><titles><title><style a='>'>Mo</style>ss\vgrew</title>"
              "</titles></record></records></xml>", {"title": "Moss grew"}),
    ("a.xml", '<MedlineCitation a=">"><PMID>1</PMID><DescriptorName a="/>" b=\'"\'>Moss'
              '</DescriptorName><DescriptorName a="b"/><Day/></MedlineCitation>', {"mesh": "Moss"}),
    ("a.csv", 'Title,ISSN,Abstract\nMoss,="0012","It grew. [ABSTRACT FROM AUTHOR] Copyright of '
              f'Walls is the property of Nobody{" and so on" * 50}. '
              '(Copyright applies to all Abstracts.)"\n',
     {"text": "It grew.", "ISSN": "0012"}),
    ("a.csv", '"AU","TI","ID","AB","PY","UT"\nLark,Moss,WALLS,It grew.,"2,019",WOS:1\n',
     {"id": "WOS:1", "keywords": "WALLS", "year": "2019"}),
    ("a.csv", "Title,Abstract,PMID\nMoss,NA,3.09E+07\n", {"text": "", "pmid": None}),
    ("a.json", '{"abstract": "It grew", "abstract_inverted_index": {"It": [0], "grew": [1]}, '
               '"abstract_inverted_index_v3": {"It": [0]}}',
     {"text": "It grew", "abstract_inverted_index_v3.It": None}),
    ("a.srt", "Made\nby\nsome\nfans\n\n1\n0:01,0 --> 0:02,0\n{\\an8}It {\\i1}grew{\\i0}\n",
     {"text": "It grew"}),
    ("a.txt", "\x1b[1;32mGreen\x1b[0m moss\x07", {"text": "Green moss"}),
    ("a.csv", "title,abstract,doi,authors\nMoss,[No abstract available],,Lark|Wren\n",
     {"text": "", "authors": "Lark; Wren"}),
    ("a.json", '{"id": "W1", "title": "Moss", "mesh": [{"descriptor_name": "A"}, '
               '{"descriptor_name": "A"}, {"descriptor_name": "B"}], "abstract_inverted_index": '
               '{"results": [999999999999], "Good": [0]}}',
     {"text": "Good results", "mesh": "A; B"}),
]


def all_samples():
    files = {name: write(PAPERS) for name, write in EXPORTS.items()}
    files |= {name: write(PARAGRAPHS) for name, write in DOCUMENTS.items()}
    files |= {"export.ris." + name: pack(ris(PAPERS).encode()) for name, pack in WRAPPINGS.items()}
    return {name: as_bytes(content) for name, content in files.items()}
