"""Long texts: passages, speakers, dates, and the choice of documents."""

import pytest

from subjects import table
from texts import HARBOUR, ORCHARD, prose, save


@pytest.fixture
def split(topicle, tmp_path):
    """Gives the passages, the documents and the notes of a run with two topics."""

    def run(documents, *options):
        passages = tmp_path / "out/passages.csv"
        done = topicle("cluster", save(tmp_path, documents), "-k", 2, "-o", "out", *options)
        return (table(passages) if passages.exists() else None,
                table(tmp_path / "out/documents.csv"), done.stderr)

    return run


def paragraphs(seed, length=20):
    """Three on one subject, then one on the other."""
    subjects = [ORCHARD, HARBOUR][::1 if seed % 2 else -1]
    return [prose(subjects[i // 3], length, 4 * seed + i) for i in range(4)]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \n", "\n"])
def test_paragraphs_are_clustered_and_add_up_to_their_document(split, gap):
    speeches = [paragraphs(seed, 30) for seed in range(6)]
    passages, documents, _ = split([gap.join(own) for own in speeches], "--split", "paragraph")
    assert [(row["id"], row["place"], row["text"]) for row in passages] == [
        (f"d{d}", str(p + 1), text) for d, own in enumerate(speeches) for p, text in enumerate(own)]
    assert len(documents) == 6
    for d, document in enumerate(documents):
        topics = [row["topic"] for row in passages[4 * d:4 * d + 4]]
        assert topics == [document["topic"]] * 3 + [document["runner_up"]]
        assert float(document["share"]) == pytest.approx(0.75, abs=0.05)


def test_passages_of_about_n_words_end_at_sentences_and_lose_nothing(split):
    texts = [" ".join(paragraphs(seed, 130)) for seed in range(4)]
    passages, _, _ = split(texts, "--split", 50)
    for d, text in enumerate(texts):
        own = [row["text"] for row in passages if row["id"] == f"d{d}"]
        assert " ".join(own) == text
        assert all(part.endswith(".") and 25 <= len(part.split()) <= 75 for part in own)


def test_chinese_passages_end_at_its_full_stops(split):
    texts = ["政府发展经济和市场。" * 6 + "学校教育学生和老师。" * (5 + i) for i in range(3)]
    passages, _, _ = split(texts, "--split", 10)
    assert len(passages) > 12 and all(row["text"].endswith("。") for row in passages)


def test_very_long_documents_are_split_unless_told_otherwise(split):
    texts = [prose([ORCHARD, HARBOUR][i % 2] + [f"isle{i}{c}" for c in "abcdef"], 3000, i)
             for i in range(4)]
    passages, documents, notes = split(texts)
    assert "--split none" in notes and len(passages) > 50 and len(documents) == 4
    passages, _, notes = split(texts, "--split", "none")
    assert passages is None and "split" not in notes


@pytest.mark.parametrize("unit", ["paragraph", "turn"])
def test_a_text_without_the_unit_falls_back_to_words(split, unit):
    passages, _, notes = split([" ".join(paragraphs(i, 180)) for i in range(2)], "--split", unit)
    assert "2 long documents have no" in notes and len(passages) == 8


def test_an_unknown_unit_is_a_wrong_call(topicle):
    assert "--split takes" in topicle("cluster", "-", "--split", "page", status=2).stderr


def test_each_turn_is_a_passage_and_labels_are_no_terms(count):
    text = ("Ann Lee: The plum.\nAnd the pear.\nBO DAHL: A hull.\n[00:01:02] Ann Lee: A fig.\n"
            "BO DAHL: The mast.")
    assert count([text], "--split", "turn").rows == [
        {"plum": 1, "pear": 1}, {"hull": 1}, {"fig": 1}, {"mast": 1}]


def test_directions_stamps_and_fillers_are_no_terms(count):
    text = "Um, the plum [Applause] is, you know, uh (Laughter and cheers.) 00:12:45 a pear (fig)."
    assert count([text]).terms == {"plum", "pear", "fig"}


def test_a_direction_is_a_term_outside_brackets(count):
    assert count(["Laughter is music."]).terms == {"Laughter", "music"}


RECORDS = [
    {"speaker": "Ann Lee", "date": "1961-01-20", "type": "Address", "text": "plum"},
    {"speaker": "Bo Dahl", "date": "3 May 1975", "type": "Address; Retracted", "text": "pear"},
    {"speaker": "Ann Lee", "year": 1990, "type": "Letter", "text": "fig"},
]


@pytest.mark.parametrize("options, terms", [
    (["--where", "speaker=ann lee"], "plum fig"),
    (["--where", "Speaker=*Dahl"], "pear"),
    (["--where", "type!=Retracted"], "plum fig"),
    (["--where", "speaker=Ann Lee", "--where", "type=Address"], "plum"),
    (["--years", "1961..1975"], "plum pear"),
    (["--years", "1975.."], "pear fig"),
    (["--years", "..1974"], "plum"),
])
def test_documents_are_selected_by_field_and_year(count, options, terms):
    assert count(RECORDS, *options).terms == set(terms.split())


@pytest.mark.parametrize("options, status, cause", [
    (["--where", "party=Green"], 1, "party"),
    (["--where", "speaker=Cy"], 1, "Ann Lee"),
    (["--where", "speaker"], 2, "--where"),
    (["--years", "1990..1960"], 2, "--years"),
])
def test_a_selection_that_cannot_work_names_the_cause(topicle, tmp_path, options, status, cause):
    assert cause in topicle("cluster", save(tmp_path, RECORDS), *options, status=status).stderr


@pytest.fixture
def chosen(topicle, tmp_path):
    """Gives the ids and years of the files that a selection keeps."""

    def run(names, *options):
        for i, name in enumerate(names):
            (tmp_path / "talks" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "talks" / name).write_text(prose(ORCHARD, 10, i))
        topicle("cluster", "talks", "-k", 1, "--max-df", 1, "-o", "out", *options)
        rows = table(tmp_path / "out/documents.csv")
        assert {row["reason"] for row in rows} == {"", "not selected"}
        return [row["year"] for row in rows if row["topic"] != "0"]

    return run


@pytest.mark.parametrize("names", [
    ["1961-Lee.txt", "1975-Dahl.txt"], ["Lee_1961.txt", "Dahl_1975.txt"],
    ["Lee/1961-01-20.txt", "Dahl/1975-05-03.txt"], ["1961/Lee.txt", "1975/Dahl.txt"],
])
def test_file_names_give_speaker_and_year(chosen, names):
    assert chosen(names, "--where", "speaker=Lee") == ["1961"]


@pytest.mark.parametrize("content", [
    "file,speaker,date\na.txt,Lee,1961-01-20\nb.txt,Dahl,1975-05-03\n",
    "Talks\r\n\r\nSpeaker;Date;File name\r\nLee;20.01.1961;A\r\n;;\r\nDahl;03.05.1975;talks\\b.txt",
])
def test_a_table_gives_speaker_and_year(chosen, tmp_path, content):
    (tmp_path / "table.csv").write_text(content)
    assert chosen(["a.txt", "b.txt"], "--metadata", "table.csv", "--where", "speaker=Lee") == [
        "1961"]


def test_a_table_that_names_no_document_is_refused(topicle, tmp_path):
    (tmp_path / "table.csv").write_text("id,party\nx1,Green\n")
    done = topicle("cluster", save(tmp_path, RECORDS), "--metadata", "table.csv", status=1)
    assert "table.csv" in done.stderr and "x1" in done.stderr
