"""A document's share in a topic: one definition, exact in every topic, through any edits."""

import json
import random
import re
import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from subjects import column, corpus, prose, save, table

SUBJECTS = 7
FORMAT_1 = Path(__file__).parents[1] / "format-1"


def speeches(count=14):
    """Paragraphs of very different lengths, each mostly on one subject. The last speech has one."""
    rng = random.Random(3)

    def paragraph():
        main, other = rng.sample(range(SUBJECTS), 2)
        length = rng.choice([15, 40, 150])
        return prose(rng, {main: length, other: length // 5}, common=3)

    return [{"id": f"s{n}", "speaker": f"Speaker {n}", "year": 1900 + n,
             "text": "\n\n".join(paragraph() for _ in range(14 if n + 1 < count else 1))}
            for n in range(count)]


def blends():
    """Plain documents, and then some that hold every subject."""
    rng = random.Random(4)
    return corpus([25] * SUBJECTS) + [
        {"id": f"b{n}", "text": prose(rng, {s: rng.randint(8, 30) for s in range(SUBJECTS)})}
        for n in range(12)]


def text_shares(folder):
    words = defaultdict(Counter)
    for passage in table(folder / "passages.csv"):
        words[passage["id"]][int(passage["topic"])] += len(passage["text"].split())
    return {name: {topic: count / own.total() for topic, count in own.items()}
            for name, own in words.items()}


@pytest.fixture
def ask(topicle):
    return lambda *options: json.loads(topicle("show", "out", "--json", *options).stdout)


@pytest.fixture
def exact(ask):
    """Each document's share in the topic, however small."""
    return lambda topic: {row["id"]: row["share"]
                          for row in ask("--topic", topic, "--min-share", 1e-9)["documents"]}


def move_elsewhere(topicle, folder, name):
    own = next(row["topic"] for row in table(folder / "documents.csv") if row["id"] == name)
    topicle("edit", folder, "move", name, 5 if own == "6" else 6)


@pytest.mark.parametrize("edited", [False, True])
def test_a_split_documents_share_is_the_part_of_its_text(topicle, cluster, ask, exact, tmp_path,
                                                         edited):
    out = cluster(speeches(), "-k", SUBJECTS, "--split", "paragraph").folder
    if edited:
        topicle("edit", "out", "merge", 1, 2)
        topicle("edit", "out", "split", 3)
        move_elsewhere(topicle, out, "s1")
    right = text_shares(out)
    assert max(map(len, right.values())) > 4

    def shares(rows):
        return pytest.approx({int(row["topic"]): float(row["share"])
                              for row in rows if float(row["share"])}, abs=0.001)

    topicle("assign", "out", "in.jsonl", "-o", "new")
    assert table(tmp_path / "new/documents.csv") == table(out / "documents.csv")
    portraits = {row["value"]: row["topics"] for row in ask("--by", "speaker")["values"]}
    for n, row in enumerate(table(out / "documents.csv")):
        own = right[row["id"]]
        assert float(row["share"]) == pytest.approx(own[int(row["topic"])], abs=0.001)
        assert edited or own[int(row["topic"])] == max(own.values())
        assert own == shares(r for r in table(out / "trends.csv") if r["year"] == row["year"])
        assert own == shares(r for r in table(out / "fields.csv") if r["value"] == f"Speaker {n}")
        assert own == shares(portraits[f"Speaker {n}"])
        assert {t: s for t, s in own.items() if s >= 0.01} == shares(
            ask("--document", row["id"])["mix"])
    assert exact(4) == pytest.approx({name: own[4] for name, own in right.items() if 4 in own},
                                     abs=0.001)


def test_a_whole_document_has_all_its_shares(cluster, ask, exact):
    result = cluster(blends(), "-k", SUBJECTS, "--method", "nmf")
    found = {topic: exact(topic) for topic in range(1, SUBJECTS + 1)}
    for name in result.by_id:
        assert sum(own.get(name, 0) for own in found.values()) == pytest.approx(1, abs=0.001)
    assert all(f"b{n}" in own for n in range(12) for own in found.values())
    assert len(ask("--document", "b0")["mix"]) == SUBJECTS
    assert set(column(ask("--topic", 2, "--min-share", 0.1)["documents"], "id")) == {
        name for name, share in found[2].items() if share >= 0.1}


def test_edits_move_whole_shares_however_small(topicle, cluster, exact):
    out = cluster(blends(), "-k", SUBJECTS).folder

    def total(*topics):
        return pytest.approx(dict(sum((Counter(exact(t)) for t in topics), Counter())), abs=0.001)

    merged, whole = total(1, 2, 3), total(4)
    topicle("edit", "out", "merge", 1, 2, 3)
    topicle("edit", "out", "split", 4)
    assert exact(1) == merged
    assert whole == dict(Counter(exact(4)) + Counter(exact(8)))
    found = {topic: exact(topic) for topic in [1, 4, 5, 6, 7, 8]}
    for row in table(out / "documents.csv"):
        assert float(row["share"]) == pytest.approx(found[int(row["topic"])][row["id"]], abs=0.001)
    topicle("edit", "out", "move", "b0", 8)
    assert "b0" not in exact(1)
    assert exact(8)["b0"] == pytest.approx(found[1]["b0"] + found[8].get("b0", 0), abs=0.001)


def test_format_1_keeps_its_topics_and_gets_one_kind_of_share(topicle, ask, tmp_path):
    (tmp_path / "out").mkdir()
    shutil.copy(FORMAT_1 / "model.db", tmp_path / "out")
    before = table(FORMAT_1 / "documents.csv")
    mixes = [ask("--document", row["id"])["mix"] for row in before]
    topicle("edit", "out", "merge", 5, 6)
    topicle("edit", "out", "undo")
    assert (tmp_path / "out/model.db").read_bytes()[60:64] == b"\0\0\0\2"
    after, right = table(tmp_path / "out/documents.csv"), text_shares(tmp_path / "out")
    assert column(after, "topic") == column(before, "topic")
    for row, mix in zip(after, mixes, strict=True):
        assert ask("--document", row["id"])["mix"] == mix
        assert float(row["share"]) == pytest.approx(mix[0]["share"], abs=0.001)
        assert {part["topic"]: part["share"] for part in mix} == pytest.approx(
            right[row["id"]], abs=0.1)


def test_a_split_model_exports_and_samples_passages(topicle, cluster, ask, tmp_path):
    records = [record | {"place": "Town hall"} for record in speeches()]
    out = cluster(records, "-k", SUBJECTS, "--split", "paragraph").folder

    def facts(rows):
        return sorted((row["id"], int(row["place"]), int(row["topic"]), float(row["share"]),
                       row["text"]) for row in rows)

    right = facts(row for row in table(out / "passages.csv") if row["topic"] in "25")
    chosen = ["--topic", 2, "--topic", 5]
    assert f"Saved {len(right)} passages" in topicle(
        "show", "out", *chosen, "--export", "e.csv").stdout
    assert facts(table(tmp_path / "e.csv")) == right
    assert set(column(table(tmp_path / "e.csv"), "input_place")) == {"Town hall"}
    ask(*chosen, "--export", "e.jsonl")
    assert facts(map(json.loads, (tmp_path / "e.jsonl").read_text().splitlines())) == right
    drawn = {(row["id"], row["place"]) for row in ask(*chosen, "--sample", 20)["documents"]}
    assert len(drawn) == 20 and drawn <= {row[:2] for row in right}
    ask("--topic", 2, "--min-share", 0.05, "--export", "whole.csv")
    assert sorted(column(table(tmp_path / "whole.csv"), "id")) == sorted(
        name for name, own in text_shares(out).items() if own.get(2, 0) >= 0.05)


def test_an_exported_turn_has_its_own_speaker(cluster, ask, tmp_path):
    rng = random.Random(5)
    records = [{"text": "\n".join(f"{name}: {prose(rng, {subject: 20})}" for subject, name
                                  in 4 * [(0, "Ann Lee"), (1, "Bo Marsh")])} for _ in range(4)]
    cluster(records, "-k", 2, "--split", "turn")
    ask("--topic", 1, "--topic", 2, "--export", "e.csv")
    rows = table(tmp_path / "e.csv")
    assert len(rows) == 32
    assert column(rows, "speaker") == [row["text"].partition(":")[0] for row in rows]


def test_against_counts_passages(cluster, topicle, ask):
    records = speeches()
    first = table(cluster(records, "-k", SUBJECTS, "--split", "paragraph").folder / "passages.csv")
    other = cluster(records, "-k", SUBJECTS, "--split", "paragraph", out="other").folder
    move_elsewhere(topicle, other, "s0")
    moved = sorted((a["id"], int(a["place"]), int(b["topic"])) for a, b in
                   zip(first, table(other / "passages.csv")) if a["topic"] != b["topic"])
    answer = ask("--against", "other")
    assert moved and (answer["common"], answer["kept"]) == (len(first), len(first) - len(moved))
    assert sorted((row["id"], row["place"], row["to"]) for row in answer["moved"]) == moved
    assert f"Of the {len(first)} passages" in topicle("show", "out", "--against", "other").stdout


def test_against_follows_passages_that_were_cut_otherwise(cluster, topicle, ask, tmp_path):
    rng = random.Random(1)
    records = [{"text": "\n\n".join(" ".join(prose(rng, {subject: 15}, 1) for _ in range(count))
                                    for subject, count in [(n % 2, 4), (1 - n % 2, 2)])}
               for n in range(10)]
    cluster(records, "-k", 2, "--split", 10)
    cluster(records, "-k", 2, "--split", "paragraph", out="paragraphs")
    cluster(records, "-k", 2, "--split", "none", out="whole")
    answers = [ask("--against", other) for other in ["paragraphs", "whole"]]
    assert [(answer["common"], answer["kept"]) for answer in answers] == [(60, 60), (60, 40)]


def likeness(folder):
    """The report's cosine for each pair of topics, in thousandths."""
    facts = json.loads(re.search('id="facts">(.*?)</script>', (folder / "report.html").read_text(),
                                 re.S)[1])
    topics = column(facts["summary"]["topics"], "topic")
    return {frozenset([own, topics[place]]): round(1000 * cosine)
            for own, item in zip(topics, facts["topics"], strict=True)
            for place, cosine in zip(item["nearest"], item["cosines"], strict=True)}


def test_related_topics_follow_edits(topicle, tmp_path):
    """Kinds a and b share a subject. Only b shares another with c."""
    rng = random.Random(2)
    kinds = {"a": {0: 30, 1: 12}, "b": {0: 30, 2: 12}, "c": {3: 30, 2: 8}, "d": {4: 30}}
    save(tmp_path / "in.jsonl", [{"id": f"{kind}{n}", "text": prose(rng, lengths, 0)}
                                 for kind, lengths in kinds.items() for n in range(30)])
    out = tmp_path / "out"
    topicle("cluster", "in.jsonl", "-k", 3, "-o", "out")
    topicle("edit", "out", "split", 1)
    a, b, c, d = (int(row["topic"]) for row in table(out / "documents.csv")[::30])
    pairs = likeness(out)
    assert pairs[frozenset([a, b])] > pairs[frozenset([b, c])] > 30 + pairs[frozenset([a, c])]
    topicle("edit", "out", "merge", d, b)
    assert likeness(out) == {frozenset([a, d]): pairs[frozenset([a, b])],
                             frozenset([c, d]): pairs[frozenset([b, c])],
                             frozenset([a, c]): pairs[frozenset([a, c])]}
