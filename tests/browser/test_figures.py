"""The report's treemap, map, trends and heat map, on the screen and as saved."""

import collections
import itertools
import math
import random
import re
import struct
import zlib
from xml.etree import ElementTree

import pytest

from corpora import AS_IT_IS, SUBJECTS, prose
from page import DOWN, ENTER, LEFT, RIGHT, pointer

SVG = "{http://www.w3.org/2000/svg}"


def saved_svg(page, name):
    return ElementTree.parse(page.download(f"#{name}-svg", f"{name}.svg")).getroot()


def words_of(drawing):
    return " ".join(" ".join(text.itertext()) for text in drawing.iter(SVG + "text"))


def dots_of(page):
    return [(float(dot.get("cx")), float(dot.get("cy")), dot.get("fill"))
            for dot in saved_svg(page, "map").iter(SVG + "circle")]


def zoom_of(page):
    return float(page.attributes(".map", "data-zoom")[0])


def colours_on_canvas(page):
    """The number of strong hues, in twelfths of the wheel."""
    return page.script("""
        const canvas = document.querySelector("canvas"), hues = new Set();
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        for (let i = 0; i < data.length; i += 4) {
          const [x, y] = [2 * data[i] - data[i + 1] - data[i + 2], data[i + 1] - data[i + 2]];
          if (data[i + 3] > 200 && Math.hypot(x, y) > 50)
            hues.add(Math.round(2 * Math.atan2(y, x)));
        }
        return hues.size;""")


def test_every_figure_is_saved_with_its_labels_and_its_legend(page, papers):
    topics = papers.summary()["topics"]
    names = [topic["name"] for topic in topics]
    sized = [f"{topic['name']} ({topic['size']})" for topic in topics]
    page.open(papers)
    for address, name, words in [
            ("overview", "treemap", sized), ("map", "map", sized),
            ("trends", "trends", names + ["2015", "Share of documents", "95% interval"]),
            ("trends", "years", ["2015", "Documents"]),
            ("fields?by=journal", "heat-map", names + ["Sky Letters", "400"]),
            ("fields?by=journal&a=Sea+Notes&b=Table+Talk", "comparison", ["Table Talk (n = 400)"]),
            ("topic/1", "trend-1", [names[0], "Year"]),
            ("topic/1", "keywords-1", [keyword["term"] for keyword in topics[0]["keywords"]])]:
        page.go(address)
        page.wait_for_map()
        drawing = saved_svg(page, name)
        assert [word for word in words if word not in words_of(drawing)] == []
        assert not re.search(r"NaN|var\(|href", ElementTree.tostring(drawing, "unicode"))


def test_a_png_is_as_wide_as_a_page_at_600_dots_an_inch(page, papers):
    page.open(papers, "topic/1")
    png, chunks, at = page.download("#keywords-1-png", "keywords-1.png").read_bytes(), {}, 8
    while at < len(png):
        end = at + 8 + int.from_bytes(png[at:at + 4], "big")
        assert zlib.crc32(png[at + 4:end]).to_bytes(4, "big") == png[end:end + 4]
        chunks[png[at + 4:at + 8]], at = png[at + 8:end], end + 4
    dots_a_metre = struct.unpack(">I", chunks[b"pHYs"][:4])[0]
    assert dots_a_metre * 0.0254 == pytest.approx(600, abs=0.1)
    dots_across = struct.unpack(">I", chunks[b"IHDR"][:4])[0]
    assert dots_across / dots_a_metre == pytest.approx(0.18, abs=0.005)
    assert len(png) > 100000


def test_tiles_are_as_large_as_their_topics_and_open_them(page, papers):
    page.open(papers)
    sizes = {f"#topic/{t['topic']}": t["size"] / 1202 for t in papers.summary()["topics"]}
    areas = [box["width"] * box["height"] for box in page.boxes(".tile rect")]
    links = page.attributes(".tile", "href")
    assert [area / sum(areas) for area in areas] == pytest.approx(
        [sizes[link] for link in links], abs=0.01)
    page.click(".tile text")
    assert page.script("return location.hash") == links[0]


def test_forty_topics_have_colours_that_can_be_told_apart(page, cluster):
    chance = random.Random(7)
    run = cluster([{"text": prose(chance, [f"{word}{n}" for word in SUBJECTS["reef"]])}
                   for n in range(10, 50) for _ in range(8)], "-k", "40", *AS_IT_IS)
    page.open(run)
    colours = [tuple(bytes.fromhex(fill[1:])) for fill in page.attributes(".tile rect", "fill")]
    assert len(colours) == 40
    assert min(math.dist(a, b) for a, b in itertools.combinations(colours, 2)) > 12
    assert sum(blue > 1.3 * red and blue > green for red, green, blue in colours) < 40 / 2
    for background in [(255, 255, 255), (29, 33, 37)]:
        assert min(math.dist(colour, background) for colour in colours) > 80


def test_on_the_map_near_means_similar_and_a_dot_opens_its_document(page, papers):
    page.open(papers, "map")
    page.wait_for_map()
    dots = dots_of(page)
    assert sorted(collections.Counter(dot[2] for dot in dots).values(), reverse=True) == [
        topic["size"] for topic in papers.summary()["topics"]]
    alike = [min((other for other in dots if other is not dot),
                 key=lambda other: math.dist(dot[:2], other[:2]))[2] == dot[2] for dot in dots[::6]]
    assert sum(alike) > 0.98 * len(alike)
    assert len(page.texts(".labels [data-topic]")) == 6

    page.search("No77")
    page.wait_for_map()
    assert page.text("[role=status]") == "1 document lit"
    (x, y, _), box = dots_of(page)[-1], page.boxes("canvas")[0]
    page.script("document.querySelector('.labels').remove()")
    page.point(box["x"] + x / 680 * box["width"], box["y"] + y / 500 * box["height"], click=True)
    assert page.text("h1") == papers.records[76]["title"]


def test_the_map_says_when_a_search_lights_nothing(page, papers):
    page.open(papers, "map?q=zebra")
    assert "Nothing matches" in page.text("[role=status]")


def test_the_map_zooms_gently_comes_back_and_resets(page, papers):
    page.open(papers, "map")
    page.wait_for_map()
    all_colours, label = colours_on_canvas(page), page.middle_of(".labels a")
    page.point(*label)
    assert colours_on_canvas(page) <= 2 < all_colours
    for _ in range(5):
        page.wheel(*label, -4)  # A trackpad scrolls in many small steps.
    page.point(*page.middle_of("h1"))
    assert 1 < zoom_of(page) < 1.1 and colours_on_canvas(page) == all_colours

    x, y = page.middle_of(".map")
    page.act(pointer("thumb", [(x - 40, y), (x - 60, y), (x - 80, y)]),
             pointer("finger", [(x + 40, y), (x + 60, y), (x + 80, y)]))
    assert zoom_of(page) == pytest.approx(2.1, abs=0.15)
    page.script("document.querySelector('#map').focus()")
    page.press("+" + LEFT)
    view = zoom_of(page), page.boxes(".labels a")
    page.click(".legend .topic-link")
    page.back()
    page.wait_for_map()
    assert (zoom_of(page), page.boxes(".labels a")) == view and view[0] > 3
    page.click("#reset-map")
    assert zoom_of(page) == 1


def test_trends_agree_with_the_table_and_a_stray_year_does_not_flatten_them(page, papers):
    page.open(papers, "trends")
    assert page.texts(".movers .badge") == [papers.topic_of("reef-2"), papers.topic_of("star-30")]
    rows = page.download_rows("#download-trends", "shares-over-time.csv")
    for own, saved in zip(rows, papers.table("trends.csv"), strict=True):
        for column in ["count", "total", "share", "low", "high"]:
            assert float(own[column]) == pytest.approx(float(saved[column]), abs=0.001)
    line, chart = page.boxes("polyline[stroke]")[0], page.boxes(".multiples svg")[0]
    assert line["width"] > 0.6 * chart["width"]
    assert "1811" in page.text("main")


def test_a_chart_is_read_and_opened_by_keyboard(page, papers):
    page.open(papers, f"topic/{papers.topic_of('reef-2')}")
    page.script("document.querySelector('.chart [tabindex=\"0\"]').focus()")
    page.press(RIGHT * 3)
    assert page.text(".tip").startswith("2013\n8.3%: 10 of 120 documents")
    page.press(ENTER)
    assert page.text("#list .found") == "10 documents"


def test_the_heat_map_counts_right_and_does_not_shade_a_row_of_one(page, papers):
    page.open(papers, "fields?by=journal&order=name")
    assert page.texts(".heat tbody th") == [
        "Lone Journal", "Sea Notes", "Sky Letters", "Table Talk"]
    assert page.texts(".heat td a") == ["100"] + ["50"] * 6
    assert page.attributes(".cell:has(a)", "style") == ["--heat:0.00"] + ["--heat:1.00"] * 6
    assert len(page.download_rows("#download-fields", "topics-by-field.csv")) == 4
    page.script("document.querySelector('.heat tbody th a').focus()")
    page.press(DOWN + RIGHT + ENTER)
    assert page.text("#list .found") == "200 documents"


def test_two_rows_of_the_heat_map_are_compared(page, speeches):
    page.open(speeches, "fields?by=speaker")
    page.choose("#menu-compare", "Ash")
    page.choose("#menu-with", "Cedar")
    # Of their 40 paragraphs, Ash has 1 + 4 + 2 + 5 on bread, and Cedar 3 + 1 + 4 + 2.
    assert page.texts(".two-rows td.number") == ["30%", "25%", "5.0", "70%", "75%", "−5.0"]


def test_numbers_are_binned_and_the_heads_stay_in_view(page, papers):
    page.resize(700, 400)
    page.open(papers, "fields?by=age")
    bins = collections.Counter(record["age"] // 5 * 5 for record in papers.records[:1201])
    assert page.texts(".heat tbody th") == [f"{low}–{low + 4}" for low in sorted(bins)]
    assert page.texts(".heat td.number") == [str(bins[low]) for low in sorted(bins)]
    page.middle_of(".heat tr:last-child .cell")
    assert page.script("return document.querySelector('.heat-frame').scrollTop") > 0
    frame, heads = page.boxes(".heat-frame, .heat thead")
    assert heads["top"] == pytest.approx(frame["top"], abs=1)
    page.click(".heat tbody tr:last-child th a")
    assert page.text("#list .found") == f"{bins[75]} documents"
