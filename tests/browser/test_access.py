"""The report by keyboard, on a phone, on paper, in Korean, and with odd input."""

import random
import re

import pytest

from corpora import AS_IT_IS, SUBJECTS, prose
from page import ENTER, TAB

VIEWS = ["overview", "map", "trends", "fields", "documents", "steering", "theme/1", "topic/1",
         "document/1"]


def tab_to(page, selector, most):
    for _ in range(most):
        page.press(TAB)
        if page.focused(f"matches({selector!r})"):
            return
    pytest.fail(f"{selector} is more than {most} Tabs away")


def test_the_first_paper_is_a_few_tabs_away_and_back_returns_to_it(page, papers):
    page.open(papers)
    page.script("document.querySelector('h1').focus()")
    tab_to(page, ".treemap a", 4)
    page.script("document.querySelector('.tile').focus()")
    page.press(ENTER)
    assert page.focused("tagName") == "H1"
    page.press("]")
    tab_to(page, ".entries .title", 7)
    title = page.focused()
    page.press(ENTER)
    assert page.text("h1") == title
    page.back()
    page.press(TAB)
    assert page.focused() == page.texts(".entries .title")[1]
    page.press("/yeast" + ENTER)
    assert page.text("h1") == "Search for “yeast”"


def test_on_a_phone_the_papers_are_on_the_first_screen_and_nothing_sticks_out(page, papers):
    page.resize(360, 700)
    page.open(papers, "topic/1")
    assert page.boxes(".entries .title")[0]["bottom"] < 600
    for view in VIEWS + ["documents?q=coral", "fields?by=journal&a=Sea+Notes&b=Table+Talk"]:
        page.go(view)
        assert page.script("return document.documentElement.scrollWidth <= innerWidth"), view


def test_print_has_whole_names_no_controls_and_says_where_a_list_stops(page, cluster):
    chance = random.Random(7)
    run = cluster([{"text": prose(chance, [f"{word}{n}" for word in SUBJECTS["reef"]]),
                    "site": f"Site {i % 3}"} for n in range(10, 40) for i in range(30)],
                  "-k", "30", *AS_IT_IS)
    run.topicle("edit", "out", "rename", "1", "A name that is far too long for a column's head")
    names = [topic["name"].replace(" ", "") for topic in run.summary()["topics"]]
    page.open(run)
    for view in ["overview", "fields"]:
        page.go(view)
        page.wait_for_map()
        text = page.printed()
        assert [name for name in names if name not in text] == []
        assert "Steering" not in text and "Largestfirst" not in text and "PNG" not in text
    page.go("topic/1")
    assert "Thefirst25of30documents" in page.printed()


def test_korean_is_found_and_marked_as_korean(page, cluster):
    chance = random.Random(4)
    subjects = ["경제 수출 산업 무역 공장 기술".split(), "평화 통일 민족 대화 협력 안보".split()]
    run = cluster([{"title": f"연설 {i}", "text": " ".join(
        word + chance.choice(["의", "에", "도", ""])
        for word in chance.choices(subjects[i % 2], k=9))} for i in range(30)],
        "-k", "2", *AS_IT_IS)
    page.open(run, "documents?q=통일")
    assert len(page.texts(".entries li")) == sum("통일" in r["text"] for r in run.records)
    assert {mark[:2] for mark in page.texts(".entries mark")} == {"통일"}
    for view in VIEWS:
        page.go(view)
        page.wait_for_map()
        other = page.each("main :not(:lang(ko))", "[...element.childNodes].map((own) => own.data)")
        assert not re.search("[가-힣]", str(other)), view
    assert page.each("nav, h2", "element.matches(':lang(en)')").count(False) == 0


def test_an_address_that_leads_nowhere_shows_something(page, papers):
    page.open(papers)
    for address in ["topic/99", "document/x", "%", "fields?by=no&a=b", "?order=toString", "theme/0",
                    "documents?order=constructor&topic=x&from=y", "map?field=journal&colour=x",
                    "documents?mark=x&heading=y&keyword=z&reason=w&subtopic=v"]:
        page.go(address)
        assert page.text("h1")


def test_markup_in_documents_stays_text(page, cluster):
    title = "</script><!--<script><img src=x onerror=alert(1)> \\ \"q\" \u2028 &amp;"
    value, keyword = "</style><svg onload=alert(2)>", "</script><b>"
    chance = random.Random(2)
    run = cluster(
        [{"id": f"=1+{i}", "title": title, "year": 2000 + i % 5, "<i>": f"{value}{i % 2}",
          "url": "javascript:alert(3)", "doi": f"javascript:alert({i})",
          "text": prose(chance, SUBJECTS["reef"] if i % 2 else SUBJECTS["star"] + [keyword])}
         for i in range(40)],
        "-k", "2", "--token-pattern", r"[^\s.]+", "--by", "<i>", "--keep-duplicates")
    run.topicle("edit", "out", "rename", "1", value)
    page.open(run)
    assert "<svg onload" not in page.download("#treemap-svg", "treemap.svg").read_text()
    seen = ""
    for view in VIEWS + ["topic/2"]:
        page.go(view)
        assert page.texts("main :is(img, script, i, [onload], [href^=javascript], .outside)") == []
        seen += page.text("main")
    assert value + "1" in seen and keyword in seen and "<!--<script><img src=x" in seen
    rows = page.download_rows("#download-list", "selected-documents.csv")
    assert all(row["id"].startswith("'=1+") for row in rows)
    assert rows[0]["title"] == run.table("documents.csv")[0]["title"]


@pytest.mark.parametrize("options", [["-k", "1"], ["-k", "3", "--method", "lsi", "--no-text"]])
def test_a_bare_corpus_has_every_view_that_it_can(page, cluster, options):
    chance = random.Random(5)
    page.open(cluster([{"text": prose(chance, words)} for words in SUBJECTS.values()], *options))
    assert page.texts("nav a") == ["Overview", "Map", "Documents", "Steering"]
    for view in VIEWS:
        page.go(view)
        page.wait_for_map()
        assert "NaN" not in page.text("main") and "undefined" not in page.text("main")
    assert ("--no-text" in page.text(".prose")) == ("--no-text" in options)


def test_no_column_of_a_comparison_is_cut_off(page, papers):
    papers.topicle("compare", "in.jsonl", "-k", "8", "--labels", "journal", "-o", "comparison")
    page.visit((papers.folder / "comparison/compare.html").as_uri())
    for width in [1400, 1280, 1100, 800, 420]:
        page.resize(width)
        assert not any(page.each("html, .scroll", "element.scrollWidth > element.clientWidth"))
