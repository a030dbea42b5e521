"""Merging the exports of several databases. Every citation here is invented."""

import json
import random

import pytest
from subjects import Result, column, save, table

ABSTRACT = ("Colonies were weighed each week through three dry summers. Those near water kept "
            "their brood cool, and stored more honey than those that had none within a mile.")
PAPER = {"id": "paper", "title": "Hive cooling and β-carotene in the colour of dry summers' honey",
         "authors": "Müller, Ann; de Reed, Bo; Ash, Cy", "year": "2015",
         "journal": "Journal of National Field Notes", "volume": "12", "issue": "3",
         "pages": "1297-1306", "abstract": ABSTRACT}
WORDS = ["barge canal lock sluice towpath timber", "dough rye oven crust loaf flour"]
OTHERS = [{"id": f"o{i}", "title": f"Note {i}",
           "abstract": " ".join(random.Random(i).choices(WORDS[i % 2].split(), k=12))
           + " hive cooling honey colonies"[: 28 * (i < 4)]} for i in range(12)]
UNPLACED = {"volume": "", "issue": "", "pages": ""}


def other(**changes):
    """Another database's record, which has no abstract."""
    return {**PAPER, "id": "other", "abstract": "", **changes}


def pairs(result):
    path = result.folder / "duplicates.csv"
    return table(path) if path.exists() else []


@pytest.mark.parametrize("changes", [
    {"title": "[Hive cooling and beta-carotene in the colour of dry summers' honey]. [German]"},
    {"title": "HIVE COOLING AND BETA CAROTENE IN THE COLOUR OF DRY SUMMERS HONEY."
              " [Review] [45 refs]"},
    {"title": "<i>Hive</i> cooling and β-carotene in the color of dry summers’ honey"},
    {"title": "Kühlung des Bienenstocks in trockenen Sommern"},
    {"authors": "Mueller A.Reed B. D.Ash C.", "pages": ""},
    {"authors": "Ann Muller and others", "pages": ""},
    {"journal": "J Natl Field Notes (Lond)", **UNPLACED},
    {"pages": "1297-306", "title": "Hive cooling"},
    {"pages": "06-Dec"},
    {"year": "2014", "abstract": ABSTRACT, **UNPLACED},
], ids=lambda changes: str(changes)[:50])
def test_a_copy_is_known_however_its_database_writes_it(cluster, changes):
    result = cluster([other(**changes), PAPER, *OTHERS], "-k", 2)
    row = result.by_id["other"]
    assert (row["topic"], row["reason"], row["duplicate_of"]) == ("0", "repeated citation", "paper")
    assert [(pair["id"], pair["status"]) for pair in pairs(result)] == [("other", "certain")]


@pytest.mark.parametrize("first, second", [
    ({}, {"issue": "Suppl 1", "pages": "S41"}),
    ({}, {"issue": "Suppl 1", "pages": ""}),
    ({}, {"journal": "Bee Congress", "year": "2014", **UNPLACED}),
    ({}, {"title": "Erratum: " + PAPER["title"], "pages": ""}),
    ({}, {"title": PAPER["title"] + ": authors' reply", "pages": "1297"}),
    ({"title": PAPER["title"] + ". Part I", "pages": "1-9"},
     {"title": PAPER["title"] + ". Part II", "pages": "1-9"}),
    ({"title": "Bee stings and hypertension in keepers", "pages": "S4"},
     {"title": "Bee stings and hypotension in keepers", "pages": "S4"}),
    ({"doi": "10.5555/r.pub2", "pages": "CD0042"},
     {"doi": "10.5555/r.pub3", "pages": "CD0042", "year": "2016", "volume": ""}),
    ({"doi": "10.5555/suppl", "pages": "S4"},
     {"doi": "10.5555/suppl", "pages": "S4", "title": "Leaks in the gates of canal locks"}),
    ({"title": "Editorial", "pages": "1"}, {"title": "Editorial", "pages": "1", "issue": "4"}),
    ({"title": "Hive cooling", "pages": "77"},
     {"title": "Hive cooling", "pages": "77", "authors": "Vale, Di"}),
    ({"pmid": "90000001"}, {"pmid": "90000002"}),
    ({"journal": "", **UNPLACED}, {"journal": "", **UNPLACED}),
], ids=["meeting", "meeting without pages", "congress", "erratum", "reply", "parts", "opposites",
        "update", "supplement's DOI", "editorials", "letters", "PMIDs", "posts"])
def test_works_that_only_look_alike_both_stay(cluster, first, second):
    result = cluster([{**PAPER, **first}, other(**second), *OTHERS], "-k", 2)
    assert not any(column(result.documents, "duplicate_of"))
    assert "certain" not in column(pairs(result), "status")


def test_a_vague_record_does_not_join_two_works(cluster):
    later = other(id="later", volume="13", pages="20-29")
    result = cluster([PAPER, later, other(**UNPLACED), *OTHERS], "-k", 2)
    assert [row["id"] for row in result.documents if row["duplicate_of"]] == ["other"]


def test_copies_are_merged_before_they_are_selected(topicle, cluster):
    pubmed = other(id="90000001", pmid="90000001", mesh="Bees", year="", keywords="hives")
    embase = {**PAPER, "doi": "10.5555/1", "keywords": "Hives; heat"}
    dated = [{**record, "year": "2015"} for record in OTHERS]
    result = cluster([embase, pubmed, *dated], "-k", 2, "--years", "2015")
    assert result.by_id["paper"]["duplicate_of"] == "90000001"
    assert "without a year" not in result.stderr
    topic = result.by_id["90000001"]["topic"]
    saved = topicle("show", "out", "--topic", topic, "--format", "jsonl")
    [kept] = [own for own in map(json.loads, saved.stdout.splitlines()) if own["id"] == "90000001"]
    assert [kept[key] for key in ("text", "doi", "mesh", "keywords")] == [
        ABSTRACT, "10.5555/1", "Bees", "hives; heat"]


def test_a_copy_s_retraction_counts_and_its_text_goes_with_the_record(cluster):
    copy = other(title="RETRACTED: " + PAPER["title"], abstract="Zeppelins.")
    result = cluster([PAPER, copy, *OTHERS], "-k", 2, "--where", "type!=retracted")
    assert column(result.documents, "reason")[:2] == ["not selected", "repeated citation"]
    assert b"Zeppelins" not in (result.folder / "model.db").read_bytes()


def test_files_in_any_order_give_the_counts_and_the_topics_of_the_papers_alone(topicle, tmp_path):
    save(tmp_path / "a.jsonl", [PAPER, *OTHERS])
    save(tmp_path / "b.jsonl", [other(id=f"c{i}", abstract="BARGE Barges.") for i in range(50)])
    topicle("cluster", "a.jsonl", "-k", 2, "-o", "alone")
    for out, files in ("ab", ["a.jsonl", "b.jsonl"]), ("ba", ["b.jsonl", "a.jsonl"]):
        result = Result(topicle("cluster", *files, "-k", 2, "-o", out), tmp_path / out)
        assert table(result.folder / "topics.csv") == table(tmp_path / "alone/topics.csv")
        assert {own["source"]: (own["records"], own["duplicates"], own["documents"])
                for own in result.summary["sources"]} == {
            "a.jsonl": (13, 0, 13), "b.jsonl": (50, 50, 0)}
        assert ["all", "63", "50", "0", "13"] in map(str.split, result.stdout.splitlines())
    topicle("assign", "alone", "b.jsonl", "a.jsonl", "-o", "new")
    rows = table(tmp_path / "new/documents.csv")
    assert column(rows, "duplicate_of") == ["paper"] * 50 + [""] * 13


def test_keep_duplicates_removes_only_by_identifier(cluster):
    result = cluster([PAPER, other(), *OTHERS], "-k", 2, "--keep-duplicates")
    assert column(pairs(result), "status") == ["doubtful"] and result.by_id["other"]["topic"] != "0"


def test_a_doubtful_pair_is_kept_shown_and_settled_either_way(topicle, cluster):
    result = cluster([PAPER, other(pages="88"), *OTHERS], "-k", 2)

    def state():
        row = table(result.folder / "documents.csv")[1]
        return (row["topic"] != "0", "duplicate" in row["marks"], row["duplicate_of"],
                pairs(result)[0]["status"])

    [shown] = json.loads(topicle("show", "out", "--duplicates", "--json").stdout)["pairs"]
    assert (shown["different"], shown["kept"]["pages"], shown["copy"]["pages"]) == (
        "pages", "1297-1306", "88")
    assert state() == (True, True, "", "doubtful")
    topicle("edit", "out", "same", 1)
    assert state() == (False, False, "paper", "same")
    assert "in 13 documents (left out: 1 repeated citation)" in topicle("show", "out").stdout
    assert "settled already" in topicle("edit", "out", "different", 1, status=1).stderr
    topicle("assign", "out", "in.jsonl")
    topicle("edit", "out", "undo")
    assert state() == (True, True, "", "doubtful")
    topicle("edit", "out", "different", 1)
    assert state() == (True, False, "", "different")
    assert "no doubtful pair 2" in topicle("edit", "out", "same", 2, status=1).stderr
