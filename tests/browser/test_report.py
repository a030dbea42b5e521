"""report.html, as a reader uses it. All the documents here are invented."""

import base64
import random
import re
import shlex
import subprocess

import pytest
from selenium.webdriver import ActionChains, Keys

SUBJECTS = {
    "reef": "coral reef bleaching algae lagoon plankton tide polyp seawater atoll".split(),
    "star": "planet orbit telescope comet nebula galaxy flare eclipse asteroid quasar".split(),
    "loaf": "bread yeast flour dough oven crust barley gluten bakery loaf".split(),
}
VIEWS = ["overview", "map", "trends", "fields", "documents", "steering", "topic/1", "document/1"]


def prose(chance, words, length=14):
    return " and ".join(chance.choices(words, k=length)) + "."


def abstracts():
    """Thirty a year from 2011 to 2016. Reefs rise from 2 to 17, stars fall, and loaves keep 10."""
    chance, records = random.Random(1), []
    for step in range(6):
        for subject, count in [("reef", 2 + 3 * step), ("star", 18 - 3 * step), ("loaf", 10)]:
            for _ in range(count):
                number = str(len(records) + 1)
                records.append({
                    "id": f"{subject}-{number}", "pmid": number, "doi": f"10.1000/a#{number}",
                    "title": f"{prose(chance, SUBJECTS[subject], 2)} No{number}",
                    "text": prose(chance, SUBJECTS[subject]), "year": 2011 + step,
                    "journal": "Sky Letters" if subject == "star" else "Earth Notes"})
    records[0].update(title="Café corals of Curaçao", publication_type="Retracted Publication")
    return records + [dict(records[5]), {"id": "empty", "text": ""}]


@pytest.fixture(scope="module")
def run(cluster):
    return cluster(abstracts(), "-k", "3", "--keep-duplicates", "--keep-boilerplate")


def test_the_overview_gives_the_topics_the_counts_and_the_command(page, run):
    page.open(run)
    summary = run.summary()
    assert page.text("h1") == "3 topics in 180 documents"
    assert page.texts(".topics .topic-link > :last-child") == [t["name"] for t in summary["topics"]]
    assert page.texts(".flow p") == [
        "Records read182", "Left out2", "repeated PMID1", "no text1", "Documents in a topic180",
        "retracted1"]
    assert page.text(".command") == summary["command"]
    areas = [tile.rect["width"] * tile.rect["height"]
             for tile in page.driver.find_elements("css selector", ".tile")]
    assert [area / sum(areas) for area in areas] == pytest.approx(
        [63 / 180, 60 / 180, 57 / 180], abs=0.004)


def test_clicking_through_topics_and_back(page, run):
    page.open(run)
    page.click(".tile")
    for topic in run.summary()["topics"]:
        assert page.text("h1") == f"{topic['topic']} {topic['name']}"
        assert page.texts(".term") == [keyword["term"] for keyword in topic["keywords"]]
        assert page.text("#list h2") == f"{topic['size']} documents"
        assert page.text(".entries .title") == topic["most_typical"]["title"]
        assert set(page.texts(".entries mark")) & set(page.texts(".term"))
        page.click("[rel=next]")
    for heading in ["3 ", "2 ", "1 ", "3 topics"]:
        page.driver.back()
        page.wait(lambda: page.text("h1").startswith(heading))


def test_a_keyword_lists_the_documents_that_hold_it(page, run):
    page.open(run, "topic/1")
    word = page.text(".term")
    page.click(".term a")
    expected = {r["id"] for r in run.records if word in r.get("title", "") + r["text"]}
    rows = page.download_rows("#download-list", "selected-documents.csv")
    assert {row["id"] for row in rows} == expected
    assert len(page.texts(".entries li")) == 25
    page.click(".more")
    assert len(page.texts(".entries li")) == len(expected)


def test_search_ignores_case_and_accents_and_marks_a_retraction(page, run):
    page.open(run)
    page.search("CURACAO cafe")
    assert page.texts(".entries .title") == ["Café corals of Curaçao"]
    assert "retracted" in page.texts(".flag")
    links = page.driver.find_elements("class name", "outside")
    assert [link.get_attribute("href") for link in links] == [
        "https://pubmed.ncbi.nlm.nih.gov/1/", "https://doi.org/10.1000/a%231"]
    page.search("coral quasar (")
    assert page.text("#list h2") == "0 documents"
    page.driver.back()
    page.wait(lambda: page.text("h1") == "3 topics in 180 documents")
    assert page.one("#search").get_attribute("value") == ""


def test_a_suspected_duplicate_is_marked_in_lists_and_on_its_page(page, cluster):
    chance = random.Random(8)
    records = [{"id": f"{subject}-{i}", "title": f"Paper {subject}{i}",
                "text": prose(chance, [word + end for word in words for end in "123456"], 30)}
               for subject, words in SUBJECTS.items() for i in range(8)]
    own = cluster(records + [dict(records[0], id="copy")], "-k", "3", "--min-df", "2")
    marked = [row for row in own.table("documents.csv") if "duplicate" in row["marks"]]
    page.open(own, "documents?q=reef0")
    assert len(marked) == page.texts(".entries .flag").count("suspected duplicate") == 1
    page.click(".entry:has(.flag) .title")
    assert page.texts(".heading .flag") == ["suspected duplicate"]


def test_trends_name_the_rising_and_the_falling(page, run):
    page.open(run, "trends")
    assert page.texts(".movers .badge") == [run.topic_of("reef-2"), run.topic_of("star-3")]
    assert page.texts(".movers td.number") == ["17%", "47%", "50%", "20%"]
    rows = page.download_rows("#download-trends", "shares-over-time.csv")
    for own, saved in zip(rows, run.table("trends.csv"), strict=True):
        for column in ["count", "total", "share", "low", "high"]:
            assert float(own[column]) == pytest.approx(float(saved[column]), abs=0.001)
    page.click(".multiples .period")
    assert page.text("#list h2") == "18 documents"


def test_a_cell_of_the_heat_map_lists_its_documents(page, run):
    page.open(run, "fields?by=journal&order=name")
    assert page.texts(".heat tbody th") == ["Earth Notes", "Sky Letters"]
    assert sorted(page.texts(".heat td a")) == ["100", "49", "51"]
    assert len(page.download_rows("#download-fields", "topics-by-field.csv")) == 2
    page.click(".heat tr:last-child td a")
    assert page.text("#list h2") == "63 documents"


def test_on_the_map_near_means_similar(page, run):
    page.open(run, "map")
    page.wait_for_map()
    points = page.driver.execute_script(
        "return layout().points.map(({doc}, i) => [doc.id, ...layout().xy.slice(2*i, 2*i + 2)])")
    assert len(points) == 180
    for name, x, y in points:
        nearest = min(((x - u) ** 2 + (y - v) ** 2, own) for own, u, v in points if own != name)
        assert nearest[1][:4] == name[:4]
    assert sorted(page.texts(".labels .badge")) == ["1", "2", "3"]
    name, x, y = min(points, key=lambda point: point[2])
    canvas = page.one("canvas")
    ActionChains(page.driver, duration=0).move_to_element_with_offset(
        canvas, round(0.94 * (x - 0.5) * canvas.rect["width"]),
        round(0.94 * (y - 0.5) * canvas.rect["height"])).click().perform()
    page.wait(lambda: f"id {name[:4]}" in page.text(".heading"))


def test_the_map_zooms_by_keyboard(page, run):
    page.open(run, "map")
    page.wait_for_map()
    before = page.one("canvas").screenshot_as_png
    page.one(".map").send_keys("+", Keys.ARROW_LEFT)
    page.wait(lambda: page.one("canvas").screenshot_as_png != before)


def rerun(page, run, name):
    page.go("steering")
    page.download("#download-weights", name).rename(run.folder / name)
    command = shlex.split(page.text(".command"))
    run.topicle(*command[1:])
    summary = run.summary(command[-1])
    return command[-1], {keyword["term"]: keyword.get("user_weight")
                         for topic in summary["topics"] for keyword in topic["keywords"]}


def test_steering_gives_a_file_and_a_command_that_work_round_after_round(page, run):
    page.open(run, "topic/1")
    struck, raised = page.texts(".term")[:2]
    page.click(".strike")
    page.one("tr:nth-child(2) input").send_keys(Keys.BACKSPACE, "2.5", Keys.TAB)
    page.driver.refresh()
    folder, weights = rerun(page, run, "weights.csv")
    assert struck not in weights and weights[raised] == 2.5

    page.open(run, "steering", folder)
    page.one("#new-keyword").send_keys(raised, Keys.ENTER)
    second = page.text(".choices tr:last-child .chip:last-child")
    page.click(".choices tr:last-child .chip:last-child")
    _, weights = rerun(page, run, "weights-2.csv")
    assert struck not in weights and second not in weights and weights[raised] == 3


def test_the_keyboard_alone_is_enough(page, run):
    def press(*keys):
        ActionChains(page.driver, duration=0).send_keys(*keys).perform()
        page.settle()

    page.open(run)
    for _ in range(15):
        press(Keys.TAB)
        if "topic-link" in page.driver.switch_to.active_element.get_attribute("class"):
            break
    press(Keys.ENTER)
    assert page.driver.switch_to.active_element.tag_name == "h1"
    press("]")
    assert page.text("h1").startswith("2 ")
    press("/", "yeast")
    page.wait(lambda: page.text("h1") == "Search for “yeast”")


def test_a_narrow_window_needs_no_sideways_scrolling(page, run):
    page.resize(360)
    page.open(run)
    for view in VIEWS + ["documents?q=coral"]:
        page.go(view)
        assert page.driver.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"), view


def test_print_holds_the_topics_and_no_controls(page, cluster):
    chance = random.Random(7)
    run = cluster([{"text": prose(chance, [f"{word}{size}" for word in SUBJECTS["reef"]])}
                   for size in range(2, 20) for _ in range(size * size // 2)],
                  "-k", "18", "--keep-duplicates", "--keep-boilerplate", "--min-df", "2")
    page.open(run)
    page.wait_for_map()
    pdf = base64.b64decode(page.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    assert all(topic["name"] in text for topic in run.summary()["topics"])
    assert "Steering" not in text and "Largest first" not in text


def test_an_address_that_leads_nowhere_shows_something(page, run):
    page.open(run)
    for address in ["topic/99", "document/x", "%", "fields?by=no", "?order=toString",
                    "documents?order=constructor&topic=x&from=y", "map?field=journal"]:
        page.go(address)
        assert page.text("h1")


def test_markup_in_documents_stays_text(page, cluster):
    title = "</script><!--<script><img src=x onerror=alert(1)> \\ \"q\" \u2028 &amp;"
    value, keyword = "</style><svg onload=alert(2)>", "</script><b>"
    chance = random.Random(2)
    records = [{"id": f"=1+{i}", "title": title, "year": 2000 + i % 5, "<i>": f"{value}{i % 2}",
                "url": "javascript:alert(3)", "doi": f"javascript:alert({i})",
                "text": prose(chance, SUBJECTS["reef"] if i % 2 else SUBJECTS["star"] + [keyword])}
               for i in range(40)]
    own = cluster(records, "-k", "2", "--token-pattern", r"[^\s.]+", "--by", "<i>",
                  "--keep-duplicates")
    own.topicle("edit", "out", "rename", "1", value)
    page.open(own)
    seen = ""
    for view in VIEWS + ["topic/2"]:
        page.go(view)
        assert page.texts("main :is(img, script, i, [onload], [href^=javascript], .outside)") == []
        seen += page.text("main")
    assert value + "1" in seen and keyword in seen and "<!--<script><img src=x" in seen
    rows = page.download_rows("#download-list", "selected-documents.csv")
    assert all(row["id"].startswith("'=1+") for row in rows)
    assert rows[0]["title"] == own.table("documents.csv")[0]["title"]


def test_a_dialogue_gives_each_speaker_their_own_passages(page, cluster):
    chance = random.Random(3)
    turns = [("Host", "star"), ("Guest", "loaf")] * 4
    own = cluster([{"id": f"talk{i}", "text": "\n\n".join(
        f"{name}: {prose(chance, SUBJECTS[subject], 30)}" for name, subject in turns)}
        for i in range(5)], "-k", "2", "--split", "turn", "--keep-duplicates", "--keep-boilerplate")
    page.open(own, "fields?by=speaker&order=name")
    assert page.texts(".heat td a") == ["100", "100"]
    page.click(".heat tbody th a")
    assert page.text("#list h2") == "20 passages"
    assert set(" ".join(page.texts(".entries .text")).split()) & set(SUBJECTS["star"]) == set()
    page.click(".entries .title")
    assert len(page.texts(".strip a")) == 8 and len(page.texts(".passage[aria-current]")) == 1


def test_a_split_document_shows_the_parts_of_its_text(page, cluster):
    chance = random.Random(3)
    own = cluster([{"speaker": f"Speaker {i % 2}", "text": "\n\n".join(
        " ".join(chance.choices(SUBJECTS[subject], k=words))
        for subject, words in [("star", 15), ("loaf", 70), ("star", 15)])}
        for i in range(6)], "-k", "2", "--split", "paragraph", "--keep-duplicates",
        "--keep-boilerplate", "--max-df", "1")
    page.open(own, "document/1")
    assert re.findall(r"\d+%", page.text(".card:has(.strip)")) == ["70%", "30%"]


def test_korean_is_found_and_marked(page, cluster):
    chance = random.Random(4)
    subjects = ["경제 수출 산업 무역 공장 기술".split(), "평화 통일 민족 대화 협력 안보".split()]
    own = cluster([{"title": f"연설 {i}", "text": " ".join(
        word + chance.choice(["의", "에", "도", ""])
        for word in chance.choices(subjects[i % 2], k=9))} for i in range(30)],
        "-k", "2", "--keep-duplicates", "--keep-boilerplate")
    page.open(own)
    page.search("통일")
    assert len(page.texts(".entries li")) == sum("통일" in r["text"] for r in own.records)
    assert {mark[:2] for mark in page.texts(".entries mark")} == {"통일"}


@pytest.mark.parametrize("options", [["-k", "1"], ["-k", "3", "--method", "lsi"]])
def test_a_bare_corpus_has_every_view_that_it_can(page, cluster, options):
    chance = random.Random(5)
    page.open(cluster([{"text": prose(chance, words)} for words in SUBJECTS.values()], *options))
    assert page.texts("nav a") == ["Overview", "Map", "Documents", "Steering"]
    for view in VIEWS:
        page.go(view)
        page.wait_for_map()
        assert "NaN" not in page.text("main") and "undefined" not in page.text("main")


def test_a_large_report_is_small_and_says_what_it_lacks(page, cluster):
    chance = random.Random(6)
    own = cluster([{"title": prose(chance, words, 50), "text": prose(chance, words, 3)}
                   for i in range(12000) for words in SUBJECTS.values()],
                  "-k", "3", "--keep-duplicates", "--keep-boilerplate", "--no-phrases")
    assert 10e6 < (own.out / "report.html").stat().st_size < 15e6
    page.open(own, "topic/1")
    assert "of the 36,000 documents" in page.text(".notice")
    assert "12,000 documents" in page.text(".heading")
    typical = own.summary()["topics"][0]["most_typical"]["title"]
    assert page.text(".entries .title")[:400] == typical[:400]
