"""The tables, the report and --where agree on what is retracted. All the papers are invented."""

import json

import pytest

from subjects import Result, column, corpus, table

RETRACTED = [
    {"title": "RETRACTED: Moss on walls"}, {"title": "[Retracted] Moss on walls"},
    {"title": "Moss on walls [retracted]."}, {"title": "RETRACTED ARTICLE: Moss on walls"},
    {"title": "Moss on walls (Retracted article. See vol. 3, pg. 4, 2020)"},
    {"title": "Moss on walls [retracted in: Moss Lett. 2020;3:4]"},
    {"title": "Retraction of moss from walls (Retracted)"},
    {"title": "Moss on walls", "publication_type": "Journal Article; Retracted Publication"},
]
SOUND = [
    {"title": "Retracted leaves of moss"}, {"title": "Retracted articles on moss: a survey"},
    {"title": "Why moss papers are retracted."}, {"title": "RETRACTED LEAVES OF MOSS"},
    {"title": "Retraction notice to \"[Retracted] Moss on walls\""},
    {"title": "Retracted: Moss on walls", "publication_type": "Retraction of Publication"},
    {"title": "[Retracted] Moss on walls", "publication_type": "Retraction Notice"},
]


def marked(rows):
    return {row["id"] for row in rows if "retracted" in row["marks"].split("; ")}


def left_out(result):
    return {row["id"] for row in result.documents if row["reason"] == "not selected"}


def test_titles_and_types_mark_a_paper_but_not_its_notice(cluster, topicle, tmp_path):
    records = corpus([30])
    for record, fields in zip(records, RETRACTED + SOUND):
        record.update(fields)
    wanted = set(column(records[:len(RETRACTED)], "id"))
    assert marked(cluster(records, "-k", 1).documents) == wanted
    topicle("show", "out", "--topic", 1, "--export", "all.csv")
    assert marked(table(tmp_path / "all.csv")) == wanted
    assert marked(json.loads(
        topicle("show", "out", "--topic", 1, "--json").stdout)["documents"]) == wanted
    for condition in ["type!=Retracted Publication", "publication_type!=retracted*"]:
        result = cluster(records, "-k", 1, "--where", condition)
        assert left_out(result) == marked(result.documents) == wanted


def xml(pmid, text, link):
    links = "".join(f'<CommentsCorrections RefType="{kind}"><RefSource>Moss Lett. 2020;3:4'
                    '</RefSource><PMID Version="1">99</PMID></CommentsCorrections>'
                    for kind in ["Cites", ["RetractionIn", "RetractionOf", "CommentIn"][link]])
    return (f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Moss"
            f"</ArticleTitle><Abstract><AbstractText>{text}</AbstractText></Abstract></Article>"
            f"<CommentsCorrectionsList>{links}</CommentsCorrectionsList></MedlineCitation>"
            "</PubmedArticle>\n")


def abstract_text(pmid, text, link):
    return (f"{pmid}. Moss Lett. 2019;1:2.\n\nMoss.\n\nRoe BA.\n\n"
            f"{['Retraction in', 'Retraction of', 'Comment in'][link]}\n"
            f"    Moss Lett. 2020;3:4.\n\n{text}\n\nPMID: {pmid}\n\n\n")


def medline(pmid, text, link):
    return (f"PMID- {pmid}\nTI  - Moss.\nAB  - {text}\nPT  - Journal Article\n"
            + f"{['RIN', 'ROF', 'CIN'][link]} - Moss Lett. 2020;3:4. PMID: 99\n" * 2 + "\n")


@pytest.mark.parametrize("write, frame", [
    (xml, "<PubmedArticleSet>{}</PubmedArticleSet>"), (abstract_text, "{}"), (medline, "{}"),
], ids=["xml", "abstracts", "medline"])
def test_a_link_to_a_notice_marks_a_paper(topicle, tmp_path, write, frame):
    (tmp_path / "search.txt").write_text(frame.format("".join(
        write(n + 1, record["text"], min(n, 2)) for n, record in enumerate(corpus([12])))))
    result = Result(topicle("cluster", "search.txt", "-k", 1, "-o", "out",
                            "--where", "type!=Retracted Publication"), tmp_path / "out")
    assert column(result.documents, "id") == [str(n) for n in range(1, 13)]
    assert left_out(result) == marked(result.documents) == {"1"}
