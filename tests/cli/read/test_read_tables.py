"""Tables and JSON as people and survey tools save them. Every sample is invented."""

import csv
import json

import pytest
from samples import as_bytes, inline_rows, table, workbook

ANSWERS = ["The ferry is late whenever the tide turns.", "Lamps on the pier are dark since May.",
           "More benches would help the older walkers.", "The market should stay open after six."]


def column(records, key):
    return [record.get(key) for record in records]


@pytest.fixture
def notes(topicle, tmp_path):
    def run(name, content):
        (tmp_path / name).write_bytes(as_bytes(content))
        return topicle("read", name).stderr

    return run


@pytest.mark.parametrize("prose", [
    "Owls hunt by sight, speech, and luck, or so the children think.\n",
    "Each entry has a title, abstract, year, authors, and a shelf mark.",
    "We kept the sound, text, and pictures\nof the fair, the mill, and the weir\n",
    "On style\n\nThe editors weigh form; content; and the length of each piece.\n\nSo it goes.\n",
    "The forms were copied out by hand, with their\ntitle, abstract, year, authors, and\nso on.\n",
    "1.\tThe first rule\n2.\tThe second rule\n3.\tThe third rule\n4.\tThe last rule\n",
])
def test_prose_with_separators_is_one_document(read, prose):
    assert [text.split() for text in column(read("a.txt", prose), "text")] == [prose.split()]


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_table_named_like_prose(read, separator):
    content = "".join(f"{a}{separator}{b}\n" for a, b in [("id", "text"), *zip("abcd", ANSWERS)])
    assert column(read("a.txt", content), "text") == ANSWERS


@pytest.mark.parametrize("name, row", [
    ("a.csv", "{}"), ("a.csv", "r{n},{}"), ("a.csv", "review,{}"), ("a.csv", "{},{n}.5"),
    ("a.tsv", "2021-03-0{n}\tquay\t{}"), ("a.txt", "{}\t{n}"),
])
def test_a_table_without_a_header_loses_no_row(read, notes, name, row):
    content = "".join(row.format(answer, n=n) + "\n" for n, answer in enumerate(ANSWERS, 1))
    assert column(read(name, content), "text") == ANSWERS
    assert "found no header" in notes(name, content)


@pytest.mark.parametrize("header", [
    ["Age", "Feedback"], ["How old are you", "Tell us about the harbour in your own words"],
    ["", "If you could change one thing about the harbour and the streets near it, what is it?"],
])
def test_a_header_of_unusual_names(read, header):
    content = table([header] + [[30 + n, answer] for n, answer in enumerate(ANSWERS)])
    assert column(read("a.csv", content), "text") == ANSWERS


def test_a_doubtful_header_is_named(notes):
    assert "took the first row of a.csv" in notes("a.csv", "\n".join(["Too noisy"] + ANSWERS))


GAPS = ["", ANSWERS[0], ANSWERS[1], "", "", ANSWERS[2]]


@pytest.mark.parametrize("name, content, options", [
    ("a.csv", "\n".join(["answer"] + GAPS) + "\n\n\n", []),
    ("a.csv", table([["age", "answer"]] + [[text and 40, text] for text in GAPS]), []),
    ("a.xlsx", workbook({"A": inline_rows([["answer"]] + [[text] for text in GAPS])}), []),
    ("a.json", json.dumps([text or None for text in GAPS]), []),
    ("a.txt", "\n".join(GAPS) + "\n\n", ["--lines"]),
], ids=range(5))
def test_blank_answers_keep_their_rows(read, name, content, options):
    records = read(name, content, *options)
    assert (column(records, "id"), column(records, "text")) == (list("123456"), GAPS)


def test_blank_answers_keep_their_rows_across_pieces(read):
    records = read("a.csv", "answer\n" + f"{ANSWERS[0]}\n{ANSWERS[1]}\n\n\n\n" * 20000)
    assert (len(records), records[-1]["id"]) == (99997, "99997")


def test_double_spacing_adds_no_rows(read):
    assert column(read("a.csv", "\n\n".join(["answer"] + ANSWERS)), "text") == ANSWERS


QUALTRICS = [["StartDate", "Status", "ResponseId", "Q1", "Q2"],
             ["Start Date", "Response Type", "Response ID", "The town is clean", "Your thoughts"]]
RESPONSES = [["2023-05-01 09:00:00", "IP Address", f"R_{n}", "Neither agree nor disagree", answer]
             for n, answer in enumerate(ANSWERS)]


@pytest.mark.parametrize("top", [
    QUALTRICS, QUALTRICS + [[json.dumps({"ImportId": name}) for name in QUALTRICS[0]]],
    [["Start Date", "Collector", "Respondent ID", "Is the town clean?", "Any thoughts?"],
     ["", "", "", "Response", "Open-Ended Response"]],
], ids=["two rows", "three rows", "SurveyMonkey"])
def test_a_survey_tools_export(read, notes, top):
    content = table(top + RESPONSES)
    assert [(row["id"], row["year"], row["text"]) for row in read("a.csv", content)] == [
        (f"R_{n}", "2023", answer) for n, answer in enumerate(ANSWERS)]
    assert f"passed over {len(top) - 1} row" in notes("a.csv", content)


@pytest.mark.parametrize("extra", [
    "d\tstring\tc\nclass\tmeta\t\n", "north south\tstring\tcontinuous\n\t\t\n",
    "discrete\tstring\tcontinuous\n\tinclude=True\tignore\n",
    "\t\tminutes\n", "-\t(text)\t[km/h]\n",
])
def test_rows_of_types_and_units_are_no_documents(read, extra):
    rows = "".join(f"north\t{answer}\t{n}\n" for n, answer in enumerate(ANSWERS))
    assert column(read("a.tab", "side\ttext\twait\n" + extra + rows), "text") == ANSWERS


def test_a_first_record_with_words_for_numbers_stays(read):
    rows = zip(["unsure", 31, 45, 52], ["Why is it late?"] + ANSWERS[1:])
    assert len(read("a.csv", table([["age", "text"], *rows]))) == 4


@pytest.mark.parametrize("header", [
    "TÍTULO,Resumo,Ano,Periódico", "Titre,Résumé,Année,Revue", "Название,Аннотация,Год,Журнал",
    "Title-题名,Summary-摘要,Year-年,Source-文献来源", "제목,초록,발행연도,학술지명",
    "Title,Abstract,Year,Source", "Title,Abstract,Year of Publication,Publication",
])
def test_references_under_other_headings(read, header):
    record, = read("a.csv", f"{header}\nFerries,{ANSWERS[0]},2018,Tide Tables\n")
    assert [record[key] for key in ("title", "text", "year", "journal")] == [
        "Ferries", ANSWERS[0], "2018", "Tide Tables"]


@pytest.mark.parametrize("content", ["title,text,source\nA,b c,wire\n",
                                     "title,abstract,source,source title\nA,b c,wire,\n"])
def test_a_source_is_not_always_a_journal(read, content):
    record, = read("a.csv", content)
    assert (record["source"], record.get("journal")) == ("wire", None)


@pytest.mark.parametrize("date", ["43538.75", '"43538,75"', "1552557600.0"])
def test_a_date_as_a_count_with_a_fraction(read, date):
    assert read("a.csv", f"text,date\nmoss,{date}\n")[0]["year"] == "2019"


def test_long_numbers_are_kept_as_written(read):
    ids = [10 ** 23 + 1, 10 ** 23 + 2, -10 ** 19, 2 ** 64, 7]
    text = f'a "quote": {10 ** 30}'
    records = read("a.json", json.dumps([{"id": n, "text": text} for n in ids]))
    assert (column(records, "id"), column(records, "text")) == ([*map(str, ids)], [text] * 5)


LONG = "What would you change about the harbour, the market and the streets that lie between them"


@pytest.mark.parametrize("name, content", [
    ("a.csv", table([["Q1", LONG, "text"], ["one", "two", "x"], ["three", "", "x"]])),
    ("a.json", json.dumps([{"Q1": "one", LONG: "two", "text": "x"}, {"Q1": "three"}])),
], ids=["csv", "json"])
def test_text_fields_join_in_the_order_given(read, name, content):
    records = read(name, content, "--text-field", LONG, "--text-field", "q1")
    assert column(records, "text") == ["two\n\none", "three"]


def test_joined_text_fields_carry_over_to_assign(topicle, tmp_path):
    pairs = ["ferry tide pier", "bench market lamp"] * 6
    (tmp_path / "a.csv").write_text(table([["Q1", "Q2"]] + [
        [text, ""] if n % 4 < 2 else ["", text] for n, text in enumerate(pairs)]))
    topicle("cluster", "a.csv", "-k", 2, "--text-field", "Q1", "--text-field", "Q2", "-o", "out")
    topicle("assign", "out", "a.csv", "-o", "new")
    rows = csv.DictReader((tmp_path / "new/documents.csv").read_text("utf-8-sig").splitlines())
    assert column(rows, "topic") in (["1", "2"] * 6, ["2", "1"] * 6)


@pytest.mark.parametrize("name, content", [("a.csv", "id,text\n"), ("a.json", "[]")])
def test_a_file_without_records_is_named(notes, name, content):
    assert f"found no records in {name}" in notes(name, content)


def test_a_cut_off_table_gets_a_note(notes):
    whole = table([["id", "text"], *enumerate(ANSWERS)])
    assert notes("a.csv", whole.rstrip()) == ""
    assert "cut off" in notes("a.csv", whole[:-12])
    assert "cut off" in notes("a.csv", "id,text,year\n1,Moss,2020\n2,Ow")


def test_every_sheet_is_read_or_named(topicle, tmp_path):
    rows = inline_rows([["text"], [ANSWERS[0]]])
    (tmp_path / "a.xlsx").write_bytes(workbook(
        {"Notes": inline_rows([["Made in May"]]), "Old": rows, "New": rows, "Spare": ""},
        hidden=["Old"]))
    done = topicle("read", "a.xlsx")
    assert len(done.stdout.splitlines()) == 1
    assert all(f"a.xlsx/{name}" in done.stderr for name in ("Notes", "Old", "Spare"))


@pytest.fixture
def steer(topicle, tmp_path):
    def run(option, content, status=0):
        texts = ["ferry tide pier", "bench market lamp"] * 6
        (tmp_path / "a.csv").write_text("\n".join(["text"] + texts))
        (tmp_path / "words").write_bytes(as_bytes(content))
        return topicle("cluster", "a.csv", "-k", 3, option, "words", "-o", "out", status=status)

    return run


@pytest.mark.parametrize("guide", [
    'topic,keywords\n"Boats, old and new",ferry\nTheme 2: Town,market\n',
    '"Boats, old and new","ferry, tide"\nTheme 2: Town,"market, lamp"\n',
    "Boats, old and new\tferry, tide\nTheme 2: Town\tmarket, lamp\n",
    "Boats, old and new;ferry;tide\nTheme 2: Town;market;lamp\n",
    workbook({"A": inline_rows([["Theme 2: Town", "market"], ["Boats, old and new", "ferry"]])}),
    "Boats, old and new: ferry, tide\nTheme 2: Town: market, lamp\n",
], ids=range(6))
def test_a_guides_names_are_kept_whole(steer, tmp_path, guide):
    assert "match nothing" not in steer("--guide", guide).stderr
    topics = json.loads((tmp_path / "out/summary.json").read_text())["topics"]
    assert {"Boats, old and new", "Theme 2: Town"} <= set(column(topics, "name"))


def test_a_point_among_decimal_commas_is_refused(steer):
    assert "words:1: among decimal commas, 1.500" in steer(
        "--weights", "ferry;1.500\ntide;2,5\n", status=1).stderr
    steer("--weights", "ferry;1.500\ntide;2.5\n")


MATRIX = [["site", "salt", "silt"], ["a", "1", "2"], ["b", "3", "4"], ["c", "5", "7"]]


@pytest.mark.parametrize("content, note", [
    (table(MATRIX[:1] + [["", "%", "mg/l"]] + MATRIX[1:]).encode(), "row of units"),
    (table(MATRIX[:1] + [["Unit", "g", ""]] + MATRIX[1:]).encode(), "row of units"),
    (workbook({"Blank": "", "About": inline_rows([["Survey"], ["Year", "2020"]]),
               "Data": inline_rows(MATRIX)}), 'read the sheet "Data", and not "About"'),
], ids=range(3))
def test_a_matrix_below_units_or_on_a_later_sheet(topicle, tmp_path, content, note):
    (tmp_path / "clean").write_text(table(MATRIX))
    (tmp_path / "saved").write_bytes(content)
    topicle("factor", "clean", "-k", 1, "-o", "a")
    assert note in topicle("factor", "saved", "-k", 1, "-o", "b").stderr
    for name in "W.csv", "H.csv":
        assert (tmp_path / "a" / name).read_text() == (tmp_path / "b" / name).read_text()
