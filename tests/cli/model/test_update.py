"""topicle update, on generated records whose subjects are known."""

import json
import random
import shutil
from pathlib import Path

import pytest

import subjects
from subjects import Result, column, contents, corpus, prose, save, table, vocabulary

OLD = corpus([70, 60, 50])


def later(sizes, seed=2):
    return [{**record, "id": f"s{seed}-{record['id']}"} for record in corpus(sizes, seed=seed)]


@pytest.fixture
def update(topicle, tmp_path):
    """Saves the records or text, updates a folder with them, and reads the result."""

    def run(records, *options, source="out", out="next", name="new.jsonl"):
        if isinstance(records, str):
            (tmp_path / name).write_text(records, encoding="utf-8")
        else:
            save(tmp_path / name, records)
        result = Result(topicle("update", source, name, "-o", out, *options), tmp_path / out)
        result.update = result.summary["updates"][-1]
        result.new_topics = [str(own["topic"]) for own in result.update["topics"] if own["is_new"]]
        return result

    return run


@pytest.fixture
def edit(topicle, tmp_path):
    return lambda folder, *words: Result(topicle("edit", folder, *words), tmp_path / folder)


def places(result, level="topic"):
    return {row["id"]: row[level] for row in result.documents}


def names(result):
    return {topic["topic"]: topic["name"] for topic in result.topics}


def topics_of(result, records, subject):
    return {result.by_id[own["id"]]["topic"] for own in records if own["subject"] == subject}


def test_a_new_subject_gets_a_topic_and_all_else_stays(cluster, edit, update):
    first = cluster(OLD, "-k", 3)
    edit("out", "rename", 1, "Mine")
    edit("out", "split", 2)
    before = edit("out", "move", "d0", 3 if first.by_id["d0"]["topic"] != "3" else 1)
    new = later([10, 10, 10, 40])
    after = update(OLD + new)
    assert column(after.documents, "id") == column(OLD + new, "id")
    assert places(before).items() <= places(after).items()
    assert places(before, "subtopic").items() <= places(after, "subtopic").items()
    assert names(before).items() <= names(after).items()
    assert after.new_topics == ["5"] and topics_of(after, new, 3) == {"5"}
    assert topics_of(after, new, 0) == {"1"}
    assert set(after.keywords[-1][:5]) <= set(vocabulary(3))
    marked = [row["id"] for row in after.documents if "new" in row["marks"].split("; ")]
    assert marked == column(new, "id")
    assert [after.update[key] for key in ("read", "added", "known")] == [250, 70, 180]
    assert after.update["topics"][-1] == {"topic": 5, "before": 0, "added": 40, "is_new": True}
    assert "read 250 records: 70 added, 180 known already" in after.stdout
    assert "New topics:" in after.stdout and "Topics that grew:" in after.stdout


@pytest.mark.parametrize("sizes", [[20, 20, 20], [150, 0, 0], [0, 0, 0, 3]])
def test_more_of_the_same_or_a_handful_makes_no_topic(cluster, update, sizes):
    cluster(OLD, "-k", 3)
    after = update(later(sizes))
    assert len(after.topics) == 3 and "No new topics" in after.stdout


@pytest.mark.parametrize("k", [2, 3, 5])
def test_a_subject_that_fits_a_topic_on_something_else_gets_its_own(cluster, update, k):
    rng = random.Random(k)
    mixed = [{"id": f"m{n}", "text": prose(rng, {0: 80, 5: 50}), "subject": 5} for n in range(85)]
    cluster(corpus([90, 60, 50, 40, 40]) + mixed[:5], "-k", k)
    after = update(mixed[5:])
    assert after.new_topics == [str(k + 1)] and after.labels[-80:].count(str(k + 1)) >= 72


def test_a_flood_on_a_small_topic_or_on_part_of_a_merged_one_makes_no_topic(cluster, edit, update):
    cluster(corpus([70, 60, 50, 20]), "-k", 4)
    flood = later([0, 0, 0, 150])
    assert topics_of(update(flood), flood, 3) == {"4"}
    edit("out", "merge", 1, 4)
    assert topics_of(update(flood, out="merged"), flood, 3) == {"1"}


def test_the_same_file_again_changes_nothing(cluster, update):
    before = cluster(OLD, "-k", 3)
    after = update(OLD[::-1])
    assert after.documents == before.documents and after.keywords == before.keywords
    assert (after.update["known"], after.update["added"]) == (180, 0)


def test_the_result_can_be_edited_assigned_to_and_updated_again(cluster, edit, update, topicle):
    cluster(OLD, "-k", 3)
    edit("out", "merge", 2, 3)
    new = later([0, 0, 0, 40])
    once = update(new)
    assert once.new_topics == ["4"]
    assert topics_of(edit("next", "merge", 1, 4), new, 3) == {"1"}
    assert edit("next", "undo").documents == once.documents
    unmerged = edit("next", "undo")
    assert list(names(unmerged)) == [1, 2, 3, 4] and topics_of(unmerged, new, 3) == {"4"}
    assert "no edit to undo" in topicle("edit", "next", "undo", status=1).stderr
    newer = later([0, 0, 0, 15, 40], seed=3)
    twice = update(newer, source="next", out="next")
    assert places(unmerged).items() <= places(twice).items()
    assert topics_of(twice, newer, 3) == {"4"} and topics_of(twice, newer, 4) == {"5"}
    assert sum("new" in row["marks"] for row in twice.documents) == 55
    topicle("assign", "next", "new.jsonl", "-o", "assigned")
    assigned = table(twice.folder.parent / "assigned/documents.csv")
    assert column(assigned, "topic") == twice.labels[-55:]


def test_a_document_of_only_new_words_joins_a_new_topic(cluster, update, edit):
    cluster(OLD, "-k", 3)
    new = [{**own, "id": "x" + own["id"]} for own in corpus([0, 0, 0, 40], common=0)]
    assert topics_of(update(new), new, 3) == {"4"}
    assert topics_of(edit("next", "merge", 1, 2), new, 3) == {"4"}


def citation(pmid, text, year=2018, kind="Journal Article"):
    return (f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><Journal><JournalIssue>"
            f"<PubDate><Year>{year}</Year></PubDate></JournalIssue></Journal>"
            f"<ArticleTitle>{text[:70]}</ArticleTitle><Abstract><AbstractText>{text}</AbstractText>"
            f"</Abstract><PublicationTypeList><PublicationType>{kind}</PublicationType>"
            "</PublicationTypeList></Article></MedlineCitation></PubmedArticle>")


def pubmed(citations, deleted=()):
    gone = "".join(f"<DeleteCitation><PMID>{pmid}</PMID></DeleteCitation>" for pmid in deleted)
    return f"<PubmedArticleSet>{''.join(citations)}{gone}</PubmedArticleSet>"


PAPERS = [citation(1000 + n, own["text"], 2010 + n % 12) for n, own in enumerate(OLD)]


@pytest.fixture
def papers(topicle, tmp_path):
    def run(*options):
        (tmp_path / "old.xml").write_text(pubmed(PAPERS))
        done = topicle("cluster", "old.xml", "-k", 3, "-o", "out", *options)
        return Result(done, tmp_path / "out")

    return run


def test_revisions_retractions_and_deletions_are_applied(papers, update, topicle):
    before = papers()
    rewritten = prose(random.Random(5), {(OLD[0]["subject"] + 1) % 3: 20})
    retracted = citation(1001, OLD[1]["text"], 2011, "Retracted Publication")
    after = update(pubmed([citation(1000, rewritten), retracted], [1002]), name="new.xml")
    assert [after.update[key] for key in ("revised", "retracted", "deleted")] == [2, 1, 1]
    assert places(after) == {**places(before), "1002": "0"}
    assert after.by_id["1002"]["reason"] == "deleted citation"
    assert "Retracted" in after.by_id["1001"]["publication_type"]
    shown = topicle("show", "next", "--topic", after.by_id["1000"]["topic"], "--format", "jsonl")
    assert rewritten in shown.stdout
    stale = update(pubmed(PAPERS[1:3]), source="next", out="stale", name="stale.xml")
    assert stale.documents == after.documents


def test_where_and_the_first_year_carry_over_but_not_the_last(papers, update):
    before = papers("--years", "2012..2019", "--where", "type!=Retracted Publication")
    retracted = citation(1002, OLD[2]["text"], 2012, "Retracted Publication")
    after = update(pubmed([*PAPERS, retracted]), name="new.xml")
    assert "years ended with 2019" in after.stderr and len(after.documents) == 180
    for row, old in zip(after.documents, before.documents, strict=True):
        assert ("new" in row["marks"]) == (int(row["year"]) > 2019)
        if int(row["year"]) < 2012 or row["id"] == "1002":
            assert row["reason"] == "not selected"
        elif int(row["year"]) <= 2019:
            assert row["topic"] == old["topic"]
    assert (after.update["added"], after.update["known"], after.update["revised"]) == (30, 150, 1)


def test_another_databases_copy_is_a_duplicate_of_the_saved_record(cluster, update):
    cited = [{**own, "title": own["text"][:80], "doi": f"10.1000/{own['id']}"} for own in OLD]
    before = cluster(cited, "-k", 3)
    after = update([{**cited[0], "id": "other", "pmid": "77", "journal": "Invented Letters"}])
    assert places(after) == {**places(before), "other": "0"}
    assert after.by_id["other"]["duplicate_of"] == "d0" and after.update["duplicates"] == 1


def test_records_without_ids_are_told_apart_by_their_text(cluster, update):
    cluster([{"text": own["text"]} for own in OLD], "-k", 3)
    after = update([{"text": own["text"]} for own in later([2, 2, 2]) + OLD[:4]])
    assert column(after.documents, "id") == [str(n) for n in range(1, 187)]


def test_weights_synonyms_and_stop_words_outlive_their_files(cluster, update, tmp_path):
    head, alias, heavy, stopped, struck = vocabulary(0)[:5]
    lists = {"synonyms": f"{head}, {alias}", "weights": f"{heavy},4\n{struck},0",
             "stop-words": stopped}
    for name, text in lists.items():
        (tmp_path / name).write_text(text + "\n")
    cluster(OLD, "-k", 3, *(f"--{name}={name}" for name in lists))
    for name in lists:
        (tmp_path / name).unlink()
    after = update(later([200, 0, 0]))
    keywords = {own["term"]: own for topic in after.topics for own in topic["keywords"]}
    assert head in keywords and keywords[heavy]["user_weight"] == 4
    assert not {alias, stopped, struck} & set(" ".join(keywords).split())
    assert "--synonyms names it again" in after.stderr


def test_a_model_without_text_stays_without(cluster, update):
    before = cluster(OLD, "-k", 3, "--no-text")
    new = later([5, 5, 5, 40])
    after = update(OLD + new)
    assert places(before).items() <= places(after).items() and after.update["known"] == 180
    assert topics_of(after, new, 3) == {"4"}
    saved = b"".join(contents(after.folder).values())
    assert not any(own["text"][:60].encode() in saved for own in OLD + new)


def test_a_model_without_text_needs_its_stop_words(cluster, topicle, tmp_path):
    (tmp_path / "stop.txt").write_text(vocabulary(0)[0])
    cluster(OLD, "-k", 3, "--no-text", "--stop-words", "stop.txt")
    (tmp_path / "stop.txt").rename(tmp_path / "moved.txt")
    assert "again with --stop-words" in topicle("update", "out", "in.jsonl", status=1).stderr
    topicle("update", "out", "in.jsonl", "--stop-words", "moved.txt")


def speeches(prefix, count, kinds):
    rng = random.Random(prefix)
    return [{"id": f"{prefix}{n}", "text": "\n\n".join(prose(rng, {kind: 30}) for kind in kinds)}
            for n in range(count)]


def test_split_documents_give_their_passages_to_new_topics(cluster, update):
    before = cluster(speeches("a", 40, [0, 1, 2]), "-k", 3, "--split", "paragraph")
    after = update(speeches("b", 20, [0, 3, 3]))
    old = table(before.folder / "passages.csv")
    passages = table(after.folder / "passages.csv")
    assert column(passages[:120], "topic") == column(old, "topic")
    assert column(passages[120:], "topic") == [old[0]["topic"], "4", "4"] * 20
    assert after.labels == before.labels + ["4"] * 20


def test_a_model_of_format_1_can_be_updated(update, tmp_path):
    saved = Path(subjects.__file__).parent / "format-1"
    (tmp_path / "out").mkdir()
    shutil.copy(saved / "model.db", tmp_path / "out")
    records = [json.loads(line) for line in (saved / "input.jsonl").read_text().splitlines()]
    text = records[0]["text"].split("\n\n")[0]
    after = update([*records, {"id": "later", "text": text}])
    assert after.labels[:-1] == column(table(saved / "documents.csv"), "topic")
    assert after.labels[-1] != "0" and after.update["added"] == 1


def test_results_do_not_depend_on_threads_or_the_order_of_new_records(cluster, update):
    cluster(OLD, "-k", 3)
    new = later([10, 10, 10, 40, 30])
    one = update(new, "--threads", 1, out="one")
    assert contents(update(new, "--threads", 3, out="three").folder) == contents(one.folder)
    assert places(update(new[::-1])) == places(one)


def test_nothing_of_the_users_is_replaced(cluster, edit, topicle, tmp_path):
    cluster(OLD, "-k", 3, out="other")
    edit("other", "rename", 1, "Mine")
    cluster(OLD, "-k", 3)
    saved = {name: contents(tmp_path / name) for name in ("out", "other")}
    assert "has been edited" in topicle("update", "out", "in.jsonl", "-o", "other", status=1).stderr
    topicle("update", "out", "missing.jsonl", "-o", "out", status=1)
    assert "nothing was saved" in topicle("update", "out", "in.jsonl").stderr
    assert {name: contents(tmp_path / name) for name in saved} == saved


def test_methods_tell_what_was_done(papers, edit, update, topicle):
    papers("--years", "2012..", "--seed", 7)
    plain = topicle("show", "out", "--methods").stdout
    for words in ("180 records from old.xml", "years 2012..", "left out 30 (not selected)",
                  "150 documents", "found 3 topics by weighted non-negative", "seed was 7",
                  "not edited by hand", "Nature 401"):
        assert words in plain
    edit("out", "merge", 1, 2)
    new = [{**own, "year": 2022} for own in later([0, 0, 0, 40])]
    copy = {"id": "copy", "pmid": "1002", "year": 2012, "title": OLD[2]["text"][:70]}
    update([*new, copy])
    text = json.loads(topicle("show", "next", "--methods", "--json").stdout)["methods"]
    for words in ("old.xml (180 records, 0 duplicates) and new.jsonl (41 records, 1 duplicate)",
                  "190 documents", "Update 1 read 41 records", "40 added", "found 1 new one",
                  "1 edit by hand: merged topics 1 and 2", "final map has 3 topics"):
        assert words in text


def test_methods_cite_only_the_method_that_was_used(cluster, topicle):
    cluster(OLD, "-k", 3, "--method", "lda")
    text = topicle("show", "out", "--methods").stdout
    assert "Blei DM" in text and "factorisation" not in text and "tf-idf" not in text
