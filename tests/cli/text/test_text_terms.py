"""Phrases, abbreviations, repeated text, and the files with which users amend the terms."""

import pytest

from subjects import table
from texts import HARBOUR, ORCHARD, around, prose, save


def phrases(found):
    return {term for term in found.terms if " " in term}


@pytest.mark.parametrize("phrase", [
    "mild cognitive impairment", "quality of life", "type 2 diabetes", "vitamin D",
])
def test_a_recurring_phrase_is_one_term_without_its_fragments(count, phrase):
    assert phrases(count(around(f"It is {phrase}."))) == {phrase}


def test_a_phrase_counts_beside_its_words(count):
    row = count(around("It is amyloid plaque, or amyloid-plaques.")).rows[0]
    assert sorted(n for term, n in row.items() if "amyloid" in term or "plaque" in term) == [2] * 3


def test_no_phrases_finds_none(count):
    assert not phrases(count(around("It is amyloid plaque."), "--no-phrases"))


@pytest.mark.parametrize("passage", [
    "It is amyloid. Plaque is.", "It is amyloid, plaque.", "It is amyloid 250 plaque.",
    "It is amyloid 25 plaque.", "It is amyloid\n   Plaque is.", "\nIt is amyloid\nplaque is.",
])
def test_no_phrase_crosses_punctuation_numbers_or_the_cells_of_a_table(count, passage):
    assert not phrases(count(around(passage)))


def test_a_phrase_runs_on_over_a_wrapped_line(count):
    passage = "\nIt is so, and it has always been so with this amyloid\nplaque of ours."
    assert phrases(count(around(passage))) == {"amyloid plaque"}


def test_an_abbreviation_counts_as_what_it_stands_for(count):
    found = count(around("It is mild cognitive impairment (MCI).") + ["They have MCI."])
    assert "MCI" not in found.terms
    assert found.rows[-1]["mild cognitive impairment"] == 1


def test_a_long_form_may_start_with_a_stop_word(count):
    found = count(around("It is in vitro fertilisation (IVF).") + ["They had IVF."])
    assert found.rows[-1]["in vitro fertilisation"] == 1


def test_an_abbreviation_leaves_a_commoner_plain_word_alone(count):
    found = count(around("It is fat, and fat again.")[:4] + ["It is fast axonal transport (FAT).",
                                                             "They have fat."], "--keep-duplicates")
    assert found.rows[-1] == {"fat": 1}


def test_an_abbreviation_with_two_meanings_stays_itself(count):
    found = count(around("It is multiple sclerosis (MS).", 6)
                  + around("It is mass spectrometry (MS), no?", 12)[6:] + ["They have MS."],
                  "--keep-duplicates")
    assert found.rows[-1] == {"MS": 1}


NOTICE = "This article is lent by the guild under a charter that forbids resale of it in any form."


def test_a_notice_that_many_documents_repeat_is_not_counted(count):
    texts = around(NOTICE, 15) + ["The guild met."]
    found = count(texts, "--keep-duplicates")
    assert "resale" not in found.terms
    assert [row.get("guild", 0) for row in found.rows] == [0] * 15 + [1]
    assert "resale" in count(texts, "--keep-boilerplate", "--keep-duplicates").terms


def test_short_texts_under_a_long_notice_are_no_duplicates(count):
    notice = " ".join(f"The zo{a}{b}x is in a {a}{b}zzo." for a in "bcdfghklmn" for b in "aeiouy")
    texts = [f"{prose(ORCHARD + HARBOUR, 10, i)} {notice}" for i in range(30)]
    assert count(texts, "--min-df", 2).terms == set(ORCHARD + HARBOUR)


def test_near_duplicates_count_once_but_share_a_topic(topicle, count, tmp_path):
    words = [f"zo{a}{b}x" for a in "bcdfg" for b in "aeiouy"]
    copies = [", ".join(words + [ORCHARD[i]]) for i in range(3)]
    texts = [prose([ORCHARD, HARBOUR][i % 2], 10, i) for i in range(12)] + copies
    assert words[0] not in count(texts, "--min-df", 2).terms
    assert words[0] in count(texts, "--min-df", 2, "--keep-duplicates").terms
    topicle("cluster", save(tmp_path, texts), "-k", 3, "--min-df", 1, "-o", "out")
    topics = {row["topic"] for row in table(tmp_path / "out/documents.csv")[12:]}
    assert len(topics) == 1 and "0" not in topics


@pytest.fixture
def amend(count, tmp_path):
    def run(option, content, text="Tumours, a lump, a neoplasm, MRI and the amyloid plaque."):
        (tmp_path / "list.csv").write_bytes(content.encode())
        return count([text], option, "list.csv")

    return run


@pytest.mark.parametrize("content", [
    "tumour, lump, neoplasm", "term;synonym\r\ntumour;LUMPS;neoplasms\r\n",
    "synonym 1,synonym 2,term,notes\nlump,neoplasm,tumour,MRI",
    "# spellings\ntumour: lump, neoplasm", "tumour,lump\ntumour,neoplasm",
])
def test_synonyms_count_as_the_first(amend, content):
    assert amend("--synonyms", content).rows == [{"tumour": 3, "MRI": 1, "amyloid": 1, "plaque": 1}]


def test_a_synonym_may_be_a_phrase(amend):
    [row] = amend("--synonyms", "deposit, amyloid plaque").rows
    assert row["deposit"] == 1 and "amyloid" not in row


@pytest.mark.parametrize("content", [
    "tumour\nmri\namyloid plaques\n", "\ufeffTumour, MRI, amyloid plaque", "tumour;MRI\r\n\r\n"
    '"amyloid plaque"', "tumour mri amyloid plaque unicorn dragon",
])
def test_users_stop_words_match_as_the_text_does(amend, content):
    assert amend("--stop-words", content).terms == {"lump", "neoplasm"}


@pytest.mark.parametrize("content", [
    "neoplasm,2.5\nMRI,4\nlump,0",
    "\ufeffKeyword;Weight\r\nNeoplasms;2,5\r\n;\r\nmri;4\r\nLUMP;0\r\n",
    "My weights\n\nterm\tweight\nneoplasm\t2.5\nMRI\t4\nlump\t0\n",
    "notes,weight,keyword\nnew,２.５,neoplasm\n,4,MRI\nold,0,lump\n,6.5,Total",
    "2.5,neoplasm\n4,MRI\n0,lump",
    "# typed\nneoplasm 2.5\nMRI: 4\nlump = 0",
    '"neoplasm","2.5"\n"MRI", 4\n"lump",0.0',
])
def test_weights_are_read_as_people_save_them(amend, content):
    assert amend("--weights", content).weights == {
        "neoplasm": 2.5, "MRI": 4, "Tumours": 1, "amyloid": 1, "plaque": 1}


def test_a_weighted_phrase_becomes_a_term(amend):
    assert amend("--weights", "amyloid plaque,3").weights["amyloid plaque"] == 3


def test_a_weighted_word_passes_the_frequency_limits(count, tmp_path):
    (tmp_path / "weights.csv").write_text("fig,2")
    found = count(["plum, fig", "plum, pear, olive"], "--min-df", 2, "--weights", "weights.csv")
    assert found.terms == {"plum", "fig"}


def test_keywords_that_match_nothing_are_named(amend):
    notes = amend("--weights", "MRI,2\nunicorn,3").notes
    assert '"unicorn"' in notes and "MRI" not in notes


@pytest.mark.parametrize("content, cause", [
    ("MRI,2\nlump,-1", "list.csv:2: the weight of \"lump\" is negative"),
    ("MRI,2\nlump,much", "list.csv:2: expected a keyword and a number"),
    ("MRI,2\nlump,nan", "list.csv:2: the weight of \"lump\" must be"),
    ("keyword,weight\nlump,n/a\nMRI,2", "list.csv:2: expected a keyword and a number"),
    ("lump,2,5", "can be read in two ways"),
    ("lump,2\nlumps,3", "list.csv:2: \"lumps\" is the term \"lump\""),
    ("lump\nMRI", "found no line"),
])
def test_a_faulty_weights_file_is_refused(topicle, tmp_path, content, cause):
    (tmp_path / "list.csv").write_text(content)
    done = topicle("cluster", save(tmp_path, ["lump and MRI"]), "--weights", "list.csv", status=1)
    assert cause in done.stderr
