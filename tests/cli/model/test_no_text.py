"""Words planted in the text must be in no file and no answer. All the text is invented."""

import json
import random
import sqlite3
import struct

import pytest

from subjects import Result, column, contents, corpus, prose, save, table, vocabulary

SECRET = "Zorvath quietly plinthed the morbix ledger"
NOTICE = "This wexford copy is for the quillon use of a brindle reader and not for any other"


def planted():
    records = corpus([30, 30, 30])
    for n, record in enumerate(records):
        record["text"] += f"\n\n{record['text']} So be it, as it was. {NOTICE}."
        record.update(party=f"Moss and Fern League {n % 2}", year=2000 + n % 9, authors="Roe, Beth",
                      journal="The journal of moss on old walls", title=f"Paper {n}", q7="plimsoll")
    records[0]["text"] = f"{SECRET}. Zorvath, Zorvath and Zorvath at QZXV. {records[0]['text']}"
    records[0]["title"] = SECRET[:30] + "…"
    records[1].update(q7=SECRET, html=f"<p>{SECRET}</p>", tokens=SECRET.split() * 3,
                      memo="佐瓦特悄悄地改写了整本账目然后离开了办公室")
    records[2]["journal"] = f"{SECRET}, and " * 6
    return records


def leaks(files, words=("zorvath", "morbix", "qzxv", "plimsoll", "佐瓦特", "so be it", "quillon")):
    return [(name, word) for name, data in files.items() for word in words
            if word.encode() in data.lower()]


def part(folder, name):
    with sqlite3.connect(folder / "model.db") as model:
        return b"".join(piece for piece, in model.execute(
            "SELECT bytes FROM parts WHERE name = ? ORDER BY piece", [name]))


@pytest.mark.parametrize("split", ["none", "paragraph"])
def test_no_file_or_answer_holds_the_text(cluster, topicle, tmp_path, split):
    options = ["-k", 3, "--split", split, "--factors", "--where", "q7!=none"]
    whole = cluster(planted(), *options, out="whole")
    bare = cluster(planted(), *options, "--no-text")
    assert len(leaks({"model": contents(whole.folder)["model.db"]})) == 7
    assert bare.labels == whole.labels and bare.keywords == whole.keywords
    assert '"q7"' in bare.stderr and "party" not in bare.stderr
    assert leaks(contents(bare.folder)) == []

    assigned = topicle("assign", "out", "in.jsonl", "-o", "new")
    assert column(table(tmp_path / "new/documents.csv"), "topic") == bare.labels
    assert leaks(contents(tmp_path / "new") | {"printed": assigned.stdout.encode()}) == []
    topicle("edit", "out", "split", 1)
    topicle("edit", "out", "move", "d0", 2 + (bare.labels[0] == "2"))
    assert leaks(contents(bare.folder)) == []
    printed = {str(words): topicle(*words).stdout.encode() for words in [
        ["assign", "out", "in.jsonl"], *(["show", "out", *question] for question in [
            ["--markdown"], ["--document", "d0"], ["--document", "d1", "--json"], ["--topic", 2],
            ["--term", vocabulary(0)[0]], ["--by", "party"]])]}
    for name in ["e.csv", "e.jsonl", "e.ris"]:
        topicle("show", "out", "--topic", 2, "--export", name)
        printed[name] = (tmp_path / name).read_bytes()
    assert leaks(printed) == []
    for label in [b"Moss and Fern League", b"Roe, Beth", b"moss on old walls", b"Paper "]:
        assert label in printed["e.jsonl"]


def test_the_model_is_the_same_whatever_the_order_of_the_words(cluster):
    records = corpus([12, 12])
    records[0]["text"] += " ZQ zq ZQ. KVX kvx KVX."
    turned = [record | {"text": " ".join(record["text"].split()[::-1])} for record in records]
    options = ["-k", 2, "--no-text", "--min-df", 1, "--no-phrases"]
    first, second = cluster(records, *options).folder, cluster(turned, *options, out="b").folder
    for name in ["keys", "patterns", "entries", "yields", "spelling_facts", "counts.0"]:
        assert part(first, name) == part(second, name) != b""
    assert part(first, "labels").lower() == part(second, "labels").lower()
    length, = struct.unpack_from("<I", part(first, "lengths"), 16)
    terms = [cell & 0xffffff for cell in struct.unpack_from(f"<{length}I", part(first, "counts.0"))]
    assert terms == sorted(terms)


def test_assign_still_passes_over_a_notice(cluster, topicle, tmp_path):
    records = corpus([30, 30])
    notice = " ".join(f"{word} of the" for word in vocabulary(1)[:12])
    for record in records[:20]:
        record["text"] += " " + notice
    result = cluster(records, "-k", 2, "--no-text")
    assert part(result.folder, "notices") and b" " not in part(result.folder, "notices")
    topicle("assign", "out", "in.jsonl", "-o", "new")
    assert column(table(tmp_path / "new/documents.csv"), "share") == column(
        result.documents, "share")


def test_a_field_that_is_asked_for_stays(cluster, topicle):
    answers = ["Neither agree nor disagree", "Agree"]
    cluster([record | {"mood": answers[n % 2]} for n, record in enumerate(corpus([20, 20]))],
            "-k", 2, "--no-text", "--by", "Mood")
    assert answers[0] in topicle("show", "out", "--by", "mood").stdout


def test_each_passage_keeps_its_speaker(cluster, topicle):
    rng = random.Random(1)
    records = [{"text": "\n\n".join(f"{['Ann', 'Bob'][n % 2]}: {prose(rng, {n % 2: 30})}"
                                    for n in range(8))} for _ in range(8)]
    whole = cluster(records, "-k", 2, "--split", "turn", out="whole")
    bare = cluster(records, "-k", 2, "--split", "turn", "--no-text")
    assert contents(bare.folder)["fields.csv"] == contents(whole.folder)["fields.csv"]
    assert topicle("show", "out", "--by", "speaker").stdout.count("100%") == 2


def test_a_heading_stays_but_not_a_title_cut_from_the_text(cluster):
    records = corpus([20])
    titles = [records[0]["text"], records[1]["text"][:60], "How the moss came to the old wall"]
    records[2]["text"] = f"{titles[2]}\n\n{records[2]['text']}"
    for record, title in zip(records, titles):
        record["title"] = title
    result = cluster(records, "-k", 1, "--no-text")
    assert column(result.documents[:3], "title") == ["", "", titles[2]]


@pytest.mark.parametrize("choice", [["--where", "id!=d0"], ["--years", "2000.."]], ids=str)
def test_a_record_that_is_left_out_leaves_no_text(topicle, tmp_path, choice):
    records = [record | {"year": 2001, "remark": "this one may well stay"}
               for record in corpus([20, 20])]
    records[0].update(year=1990, title="Left out", text=f"{SECRET} at QZXV. " * 9, remark=SECRET)
    result = Result(topicle("cluster", save(tmp_path / "in.jsonl", records), "-k", 2, "--min-df", 1,
                            "-o", "out", *choice), tmp_path / "out")
    assert leaks(contents(result.folder)) == []
    assert [result.documents[0][name] for name in ["title", "year", "reason"]] == [
        "Left out", "1990", "not selected"]
    topicle("show", "out", "--topic", result.labels[1], "--export", "e.jsonl")
    kept = {line["id"]: line for line in map(json.loads, (tmp_path / "e.jsonl").open())}
    assert (kept["d1"]["text"], kept["d1"]["remark"]) == (records[1]["text"], records[1]["remark"])
