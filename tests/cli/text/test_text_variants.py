"""One thing is one term, two things are two, and no piece of a thing is a term or a keyword."""

import json
import random

import pytest

from texts import HARBOUR, ORCHARD, around, prose, save


@pytest.mark.parametrize("forms", [
    "tumour/tumors", "oesophageal/esophageal", "healthcare/health-care", "TNFα/TNF-alpha/TNF-α",
    "IL-6/IL6/IL 6", "e-mail/email", "β-catenin/beta-catenin/catenin-β", "followup/follow-up",
    "interferon-γ/gamma-interferon", "in vitro/in-vitro",
])
def test_each_spelling_counts_as_the_same_terms(count, forms):
    rows = count([f"It is the {form}, too." for form in forms.split("/")], "--keep-duplicates").rows
    assert rows[0] and all(row == rows[0] for row in rows)


@pytest.mark.parametrize("definition, forms", [
    ("amyloid-β (Aβ)", "Abeta/Aβ/amyloid beta"),
    ("beta-amyloid (Abeta)", "Aβ/β-amyloid"),
    ("alpha-synuclein (α-syn)", "α-syn/alpha-syn/α-synuclein"),
    ("transforming growth factor-β (TGF-β)", "TGF-beta/TGFβ/transforming growth factor beta"),
    ("State Department, or Department of State", "State Department/Department of State"),
])
def test_forms_that_the_text_teaches_count_as_the_same_terms(count, definition, forms):
    texts = [f"It is the {form}." for form in forms.split("/")]
    rows = count(texts + around(f"It is {definition}."), "--keep-duplicates").rows[:len(texts)]
    assert rows[0] and all(row == rows[0] for row in rows)


def test_plain_words_in_another_order_are_another_phrase(count):
    assert {"horse race", "race horse"} <= count(around("A horse race, and a race horse.")).terms


def test_a_guide_word_does_not_stand_for_others_of_its_root(count, tmp_path):
    (tmp_path / "weights.csv").write_text("immunization,5\nhouse,3")
    found = count(["The immune cells, immunisations, the House and housing."],
                  "--weights", "weights.csv")
    assert found.weights == {"immune": 1, "cells": 1, "immunisations": 5, "House": 3, "housing": 1}


@pytest.mark.parametrize("wholes, piece", [
    ("all-cause mortality", "cause mortality"),
    ("progression-free survival/relapse-free survival/event-free survival", "free survival"),
    ("low density lipoprotein/high density lipoprotein", "density lipoprotein"),
    ("follow-up", "follow"),
    ("severe acute respiratory syndrome coronavirus", "acute respiratory syndrome coronavirus"),
])
def test_a_phrase_is_not_chopped(count, wholes, piece):
    found = count(around(" ".join(f"It is {whole}." for whole in wholes.split("/"))),
                  "--keep-boilerplate")
    assert set(wholes.split("/")) <= found.terms and piece not in found.terms


def test_labels_and_units_are_no_terms(count):
    text = ("OBJECT: The ML of an object. DESIGN: 5 mL, 20 microg, 10mg and 3 µg of it for 48 hrs "
            "at 120 mm Hg, on the 4th.")
    assert count([text]).rows == [{"ML": 1, "object": 1}]


def test_the_ending_of_a_german_number_is_no_word(count):
    assert count(["Es ist die 1.000-fache und die 12fache Gefahr."], "--language", "de").terms == {
        "Gefahr"}


def test_a_countrys_code_does_not_stand_for_a_man(count):
    found = count(around("It is Gerd Meyer (GER).") + ["They are from GER."])
    assert found.rows[-1] == {"GER": 1}


def keywords(topicle, tmp_path, texts):
    topicle("cluster", save(tmp_path, texts), "-k", 2, "-o", "out", "--keep-duplicates",
            "--keep-boilerplate")
    topics = json.loads((tmp_path / "out/summary.json").read_text())["topics"]
    return {keyword["term"] for topic in topics for keyword in topic["keywords"]}


def test_unlisted_units_and_halves_of_words_are_no_keywords(topicle, tmp_path):
    texts = [f"{prose(ORCHARD[:6], 30, i)} The {i + 90} firkins are double-barrelled and 5-layered."
             for i in range(12)] + [prose(HARBOUR, 30, i) for i in range(12)]
    found = keywords(topicle, tmp_path, texts)
    assert "double-barrelled" in found and not found & {"firkins", "double", "barrelled"}


def test_a_chinese_word_may_be_one_character(count):
    assert count(["我们的党和税，都是他的癌。"]).terms == {"党", "税", "癌"}


def test_a_lone_kanji_is_a_word_unless_it_is_the_stem_of_a_verb(count):
    assert count(["これは税の問題ですが、党は金を使って、書いています。"]).terms == {"税", "問題", "党", "金"}


def korean(seed, words):
    nouns = "경제 교육 수출 무역 시장 학교 학생 농업 공장 바다 기술 문화".split()
    chance = random.Random(seed)
    return " ".join(noun + chance.choice(["에서", "에,"]) for noun in chance.choices(nouns, k=words))


def test_korean_names_keep_endings_that_look_like_particles(count):
    """The filler makes enough text for a word that never takes a particle to pass for a verb."""
    names = "코로나, " * 9 + "코를, 김정은, 김정은의, 천안에, 천안함, 천안함, 천안함의, 만들기를, 만들고, 만들면"
    row = count([names, korean(0, 50000)], "--split", "none", "--no-phrases").rows[0]
    assert row == {"코로나": 9, "김정은": 2, "천안": 1, "천안함": 3}


def test_the_source_at_the_foot_of_korean_pages_is_not_counted(count):
    texts = [f"{korean(i, 60)} 바람을. {korean(-i, 60)}\n한빛일보" for i in range(1, 13)]
    found = count(texts, "--keep-duplicates")
    assert "바람" in found.terms and "한빛일보" not in found.terms
    assert "한빛일보" in count(texts, "--keep-duplicates", "--keep-boilerplate").terms
