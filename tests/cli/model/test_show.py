"""`topicle show`, and the files that it exports. All texts are invented."""

import json
import math
import random
from collections import Counter

import pytest
from conftest import ROOT

from subjects import column, corpus, crossed, prose, table, vocabulary

FOUR = corpus([60, 50, 40, 30])
RNG = random.Random(3)
MIXED = {"id": "mixed", "text": prose(RNG, {0: 30, 2: 20})}
PAPER = {"id": "101", "pmid": "101", "title": "이끼와 “moss”", "journal": "J Invented Res",
         "year": "2001", "volume": "7", "issue": "2", "pages": "1234-9", "doi": "10.1000/x.1",
         "authors": "Ash, A B; Müller, C", "text": prose(RNG, {3: 20}) + "\nER  - \nTY  - BOOK"}


@pytest.fixture
def show(topicle):
    return lambda *options: json.loads(topicle("show", "out", "--json", *options).stdout)


def words_of(record):
    return Counter(record["text"].lower().rstrip(".").split())


def ids(answer, key="documents"):
    return column(answer[key], "id")


def test_without_its_input_it_says_what_cluster_said(cluster, topicle, show, tmp_path):
    result = cluster(FOUR, "-k", 4, "--tree")
    (tmp_path / "in.jsonl").unlink()
    assert result.stdout == "\n".join(topicle("show", *words).stdout
                                      for words in [["out/model.db"], ["out", "--tree"]])
    assert show() == result.summary


def test_a_topic_lists_all_its_documents_most_typical_first(cluster, show, topicle):
    result = cluster(FOUR + [MIXED], "-k", 4)
    answer = show("--topic", 3)
    assert set(ids(answer)) == {record["id"] for record in FOUR if record["subject"] == 2}
    assert column(answer["keywords"], "term") == result.keywords[2]
    merits = [float(result.by_id[name]["fit"]) * float(result.by_id[name]["share"])
              for name in ids(answer)]
    assert all(a > b - 0.002 for a, b in zip(merits, merits[1:])) and merits[0] > merits[-1] + 0.1
    lines = topicle("show", "out", "--topic", 3).stdout.splitlines()
    assert [line.split()[0] for line in lines[-40:]] == ids(answer)
    assert ids(show("--topic", 3, "--min-share", 0.25)) == ids(answer) + ["mixed"]
    assert ids(show("--topic", 3, "--min-share", 0.6)) == ids(answer)


def test_samples_repeat_and_reach_every_document(cluster, show):
    cluster(corpus([8, 6]), "-k", 2)
    everyone = ids(show("--topic", 1))
    samples = [ids(show("--topic", 1, "--sample", 4, "--seed", seed)) for seed in range(12)]
    assert {len(set(sample)) for sample in samples} == {4}
    assert set().union(*samples) == set(everyone)
    assert ids(show("--topic", 1, "--sample", 4)) == samples[0]
    assert ids(show("--topic", 1, "--sample", 99)) == everyone


def test_a_document_gives_its_mix_words_and_neighbours(cluster, show):
    records = FOUR + [MIXED]
    result = cluster(records, "-k", 4, "--weighting", "count", "--no-phrases", "--min-df", 1)
    answer = show("--document", "mixed", "--top", 5)
    assert column(answer["mix"], "topic")[:2] == [1, 3]
    assert answer["mix"][0]["share"] == pytest.approx(float(result.by_id["mixed"]["share"]), 1e-2)
    for part, subject in zip(answer["mix"], [0, 2]):
        assert set(column(part["words"], "term")) <= set(vocabulary(subject)) & set(words_of(MIXED))

    def unit(record):
        counts = {word: count for word, count in words_of(record).items() if len(word) == 6}
        length = math.hypot(*counts.values())
        return Counter({word: count / length for word, count in counts.items()})

    cosines = {record["id"]: sum(value * unit(MIXED)[word] for word, value in unit(record).items())
               for record in FOUR}
    assert {one["id"]: one["cosine"] for one in answer["neighbours"]} == pytest.approx(
        dict(Counter(cosines).most_common(5)), 1e-3)


def test_a_term_gives_its_weights_and_lines_in_any_form(topicle, show, tmp_path):
    (tmp_path / "w.csv").write_text("reef,3\n")
    corpus_path = ROOT / "corpora/abstracts.jsonl"
    topicle("cluster", corpus_path, "-k", 6, "--weights", "w.csv", "--no-auto-weights", "-o", "out")
    answer = show("--term", "REEFS")
    holders = [line for line in corpus_path.read_text().lower().splitlines() if "reef" in line]
    assert (answer["weight"], answer["user_weight"], answer["found_in"]) == (3, 3, len(holders))
    assert "reef" in answer["topics"][0]["name"]
    assert sum(column(answer["topics"], "found_in")) == len(holders)
    assert len(answer["contexts"]) == 10
    assert all("reef" in line.get("excerpt", line["title"]).lower()[:32]
               for line in answer["contexts"])


def test_search_prefers_more_and_rarer_words_and_finds_those_that_are_no_terms(cluster, show):
    common, rare = vocabulary(0)[0], vocabulary(1)[40]
    extra = {"both": f"{common} {rare}", "rare": rare, "common": common,
             "once": "Xenon-133", "within": "xenon-1337"}
    cluster(FOUR + [{"id": name, "text": f"{prose(RNG, {3: 20})} {words}"}
                    for name, words in extra.items()], "-k", 4)
    answer = show("--search", f"{common} OR {rare}", "--top", 999)
    assert [name for name in ids(answer) if name in extra] == ["both", "rare", "common"]
    assert answer["matches"] == 3 + sum(bool({common, rare} & set(words_of(one))) for one in FOUR)
    assert ids(show("--search", "xenon-133")) == ["once"]
    assert show("--search", "absent") == {"matches": 0, "documents": []}


def test_by_gives_each_speaker_their_topics_and_words(cluster, show):
    def talk(name, *turns):
        return {"id": name, "text": "\n\n".join(
            f"{speaker}: {prose(RNG, {subject: 20})}" for speaker, subject in turns)}

    result = cluster([talk("long", *[("ANN", 0), ("BO", 1)] * 30),
                      talk("short", *[("ANN", 2), ("CY", 1)] * 8)], "-k", 3, "--split", "turn")
    topic_of = {subject: number + 1 for subject in range(3) for number, words
                in enumerate(result.keywords) if words[0] in vocabulary(subject)}
    ann, bo, _ = show("--by", "speaker")["values"]
    assert (ann["value"].upper(), ann["documents"], ann["passages"]) == ("ANN", 2, 38)
    assert {one["topic"]: one["share"] for one in ann["topics"]} == {
        topic_of[0]: 0.5, topic_of[2]: 0.5}
    assert [(one["topic"], one["share"]) for one in bo["topics"]] == [(topic_of[1], 1)]
    assert set(column(bo["words"], "term")[:5]) <= set(vocabulary(1))


def test_against_matches_topics_and_names_what_moved(cluster, show, topicle):
    cluster(FOUR, "-k", 4)
    cluster(FOUR[::-1], "-k", 4, "--seed", 1, out="other")
    moved = next(record["id"] for record in FOUR if record["subject"] == 0)
    topicle("edit", "other", "move", moved, 2)
    topicle("edit", "other", "merge", 4, 3)
    answer = show("--against", "other")
    assert (answer["common"], answer["kept"], answer["settings"]) == (180, 149, {"seed": [0, 1]})
    assert [(pair["second"] and pair["second"]["topic"], pair["kept"], pair["lost_to"])
            for pair in answer["topics"]] == [
        (1, 59, [{"topic": 2, "documents": 1}]), (2, 50, []), (4, 40, []),
        (None, 0, [{"topic": 4, "documents": 30}])]
    assert {one["id"]: one["to"] for one in answer["moved"]} == {moved: 2} | {
        record["id"]: 4 for record in FOUR if record["subject"] == 3}
    assert "149 (82.8%) stayed" in topicle("show", "out", "--against", "other").stdout


def test_against_goes_by_keywords_without_common_documents(cluster, show):
    cluster(FOUR, "-k", 4)
    cluster([record | {"id": f"e{n}"} for n, record in enumerate(corpus([30, 40, 50, 60], seed=9))],
            "-k", 4, out="other")
    answer = show("--against", "other")
    assert answer["common"] == 0
    assert [pair["second"]["topic"] for pair in answer["topics"]] == [4, 3, 2, 1]


def test_against_knows_documents_that_were_read_another_way(cluster, show):
    records = [record | {"mesh": "Moss"} for record in crossed(40, 20, 0)]
    cluster(records, "-k", 2)
    cluster(records, "-k", 2, "--mesh", out="other")
    assert show("--against", "other")["kept"] == 40


def test_ris_is_whole_and_reads_back(cluster, topicle, tmp_path):
    cluster(FOUR + [PAPER], "-k", 4)
    topicle("show", "out", "--topic", 4, "--export", "four.RIS")
    records = [json.loads(line) for line in topicle("read", "four.RIS").stdout.splitlines()]
    paper, = [record for record in records if record["id"] == "101"]
    assert len(records) == 31 and paper["pages"] == "1234-1239"
    assert paper["text"].split() == PAPER["text"].split()
    for field in set(PAPER) - {"pages", "text"}:
        assert paper[field] == PAPER[field]
    done = topicle("show", "out", "--topic", 4, "--export", "four.txt")
    assert (tmp_path / "four.txt").read_text() == "101\n" and "left out 30" in done.stderr
    assert "PMID" in topicle("show", "out", "--topic", 1, "--export", "one.txt", status=1).stderr
    assert not (tmp_path / "one.txt").exists()


def test_tables_keep_text_as_text(cluster, topicle, show, tmp_path):
    titles = ["=1+1", "+A1", "-2+3", "@SUM(A1)", '한국어, "인용"; 제목']
    records = [record | {"id": f"={n}", "title": titles[n % 5], "topic": "mine", "=x": "@y"}
               for n, record in enumerate(FOUR)]
    records[0]["text"] += " the" * 9000
    out = cluster(records, "-k", 1, "--split", "none").folder
    assert "cut 1" in topicle("show", "out", "--topic", 1, "--export", "all.csv").stderr
    for path in [out / "documents.csv", tmp_path / "all.csv"]:
        rows = table(path)
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        assert set(column(rows, "title")) == {"'" + title for title in titles[:4]} | {titles[4]}
        assert not [cell for row in rows for cell in [*row, *row.values()]
                    if cell.startswith(tuple("=+-@")) or len(cell) > 32767]
    assert (rows[0]["topic"], rows[0]["input_topic"], rows[0]["'=x"]) == ("1", "mine", "'@y")
    assert show("--topic", 1, "--export", "all.jsonl")["exported"] == len(records)
    lines = map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())
    assert {line["id"]: (line["title"], line["text"]) for line in lines} == {
        record["id"]: (record["title"], record["text"]) for record in records}


def test_control_characters_never_reach_the_terminal(cluster, topicle):
    trap = "\x1b[2J\x9b\u202e"
    cluster([record | {"id": trap + record["id"], "title": trap, trap: trap, "speaker": trap,
                       "year": trap, "text": trap + record["text"]} for record in FOUR], "-k", 4)
    name = json.loads(topicle("show", "out", "--topic", 1, "--json").stdout)["documents"][0]["id"]
    word = vocabulary(0)[0]
    for words in [["edit", "out", "rename", 1, trap], ["edit", "out", "move", name, 2],
                  ["assign", "out", "in.jsonl"],
                  *(["show", "out", *question] for question in [
                      [], ["--topic", 1], ["--document", name], ["--term", word],
                      ["--search", word], ["--by", "speaker"], ["--against", "out"]])]:
        assert not set(topicle(*words).stdout) & set("\x1b\x9b\u202e")


@pytest.mark.parametrize("words, status, message", [
    (["--topic", 5], 1, "1 to 4"), (["--document", "nobody"], 1, "no document"),
    (["--term", "the"], 1, "stop word"), (["--term", "absent"], 1, "--search"),
    (["--search", ""], 2, "a word is missing"), (["--by", "colour"], 1, "subject"),
    (["--against", "."], 1, "no model.db"), (["--topic", 1, "--term", "a"], 2, "not both"),
    (["--shares"], 2, "--export"), (["--topic", 1, "--export", "a.xlsx"], 2, ".ris"),
    (["--min-share", 0.2], 2, "--topic"), (["--search", "two", "words"], 2, "quotes"),
], ids=str)
def test_wrong_questions_get_a_clear_answer(cluster, topicle, words, status, message):
    cluster(FOUR, "-k", 4)
    done = topicle("show", "out", *words, status=status)
    assert message in done.stderr and not done.stdout
