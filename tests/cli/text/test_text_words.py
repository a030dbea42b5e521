"""What counts as a word, and how it is shown."""

import json
import random

import pytest

from texts import HARBOUR, ORCHARD, prose, save


@pytest.mark.parametrize("word", [
    "IL-6", "p53", "Aβ42", "COVID-19", "H1N1", "PD-L1", "SARS-CoV-2", "HbA1c", "mRNA", "BRCA1",
    "non-invasive", "U.S.", "R&D", "C++",
])
def test_technical_words_stay_whole(count, word):
    assert count([f"It was about {word} again, and ({word}) too."]).rows == [{word: 2}]


@pytest.mark.parametrize("forms", [
    "IL-6 IL6 il-6", "Aβ42 Abeta42", "cell cells Cells", "MSC MSCs", "Alzheimer Alzheimer's",
    "Parkinson Parkinson’s", "fibre ﬁbre", "naïve nai\u0308ve", "hyphen hy\u00adphen",
])
def test_forms_of_a_word_are_one_term(count, forms):
    [row] = count([" and ".join(forms.split())]).rows
    assert list(row.values()) == [len(forms.split())]


def test_acronyms_differ_from_the_words_that_they_spell(count):
    text = "We aid people with AIDS, as aid does. All who have ALL tell us what WHO and the US say."
    assert count([text]).rows == [{"aid": 2, "people": 1, "AIDS": 1, "ALL": 1, "WHO": 1, "US": 1}]


def test_a_title_in_capitals_is_no_row_of_acronyms(count):
    record = {"title": "ALL WHO TREAT AIDS IN OLD CATS", "text": "The cats had AIDS."}
    assert count([record]).rows == [{"treat": 1, "AIDS": 2, "old": 1, "cats": 2}]


def test_terms_show_in_their_commonest_spelling(count):
    text = "Therapies help. Therapies help. Some therapies, a therapy, more therapies, and MRI."
    assert count([text]).terms == {"therapies", "help", "MRI"}


def test_stop_words_labels_numbers_and_addresses_are_no_terms(count):
    text = ("BACKGROUND: The quince is at https://example.org/pear or plum@example.org &amp; "
            "weighs 1,250.5 (95% CI 3-4) at 10:30 a.m. CONCLUSIONS: doi 10.1000/fig")
    assert count([text]).terms == {"quince", "weighs"}


def test_the_built_in_stop_words_can_be_turned_off(count):
    assert count(["the quince"], "--no-default-stop-words").terms == {"the", "quince"}


def test_no_stem_keeps_forms_apart(count):
    assert count(["cell and cells, Cells"], "--no-stem").rows == [{"cell": 1, "cells": 2}]


def test_keep_exempts_words_from_stemming_and_stopping(count):
    found = count(["the will of the universe and a university"], "--keep", "Will, university")
    assert found.rows == [{"will": 1, "universe": 1, "university": 1}]


def test_a_token_of_over_120_bytes_is_passed_over(count):
    longest = "x" * 120
    assert count([f"{longest} {'z' * 121} {'q' * 1000000} quince"]).terms == {longest, "quince"}


def test_a_token_pattern_replaces_the_usual_words(count):
    assert count(["#plum pear #fig_tree"], "--token-pattern", r"#\w+").terms == {
        "#plum", "#fig_tree"}


def test_a_faulty_token_pattern_is_a_wrong_call(topicle, tmp_path):
    done = topicle("cluster", save(tmp_path, ["plum"]), "--token-pattern", "(", status=2)
    assert "--token-pattern" in done.stderr


def test_words_are_found_between_any_punctuation(count):
    chance = random.Random(1)
    gaps = [" ", ", ", ". ", "; ", ": ", "-", "/", " (", ") ", "\n", "\r\n", ' "', "? ", " – "]
    drawn = [chance.choices(ORCHARD + HARBOUR, k=40) for _ in range(50)]
    texts = ["".join(word + chance.choice(gaps) for word in words) for words in drawn]
    assert count(texts, "--no-phrases").rows == [
        {word: words.count(word) for word in words} for words in drawn]


def test_frequency_limits_choose_the_terms(count):
    texts = ["plum, pear, fig, olive", "plum, pear, fig, hull", "plum, pear, mast", "plum, keel"]
    assert count(texts, "--min-df", 2).terms == {"plum", "pear", "fig"}
    assert count(texts, "--min-df", 0.75).terms == {"plum", "pear"}
    assert count(texts, "--min-df", 2, "--max-df", 0.8).terms == {"pear", "fig"}
    assert count(texts, "--max-terms", 2).terms == {"plum", "pear"}


def test_the_summary_lists_terms_that_are_too_common(topicle, tmp_path):
    texts = [f"Island. {prose([ORCHARD, HARBOUR][i % 2], 20, i)}" for i in range(20)]
    topicle("cluster", save(tmp_path, texts), "-k", 2, "-o", "out")
    assert json.loads((tmp_path / "out/summary.json").read_text())["too_common"] == ["Island"]
