"""Names and clarity, on invented records."""

import random

import pytest

from subjects import column, corpus, prose


def records_about(*subjects, count=60):
    """Each subject is a function from a record's number to its further text and fields."""
    rng = random.Random(1)
    records = []
    for place, subject in enumerate(subjects):
        for n in range(count - place):
            own = subject(n)
            text = f"{prose(rng, {place: 14})} {own.pop('text', '')}"
            records.append({"id": f"{place}-{n}", "text": text, **own})
    return records


def other(n):
    return {}


def first_name(cluster, subject):
    return cluster(records_about(subject, other, other), "-k", 3).topics[0]["name"]


def about(word):
    return {"title": f"On {word}", "text": f"It is about {word}. So {word} it is."}


def test_a_name_covers_the_topic(cluster):
    assert first_name(cluster, lambda n: about(["malaria", "dengue"][n % 3 == 0])) == (
        "malaria and dengue")


def test_the_subject_beats_what_is_only_mentioned(cluster):
    def subject(n):
        own = about("glaucoma") if n % 5 else {"title": "A note", "text": ""}
        return {**own, "text": own["text"] + " We looked in the Lakeside Register of Papers."}

    name = first_name(cluster, subject)
    assert name.startswith("glaucoma") and "Lakeside" not in name


def test_an_adjective_is_no_name(cluster):
    assert first_name(cluster, lambda n: {
        "title": "Hepatic, and of the liver" if n % 8 else "Hepatic",
        "text": "It is hepatic. Hepatic it is." + " The liver is a liver." * (n % 8 > 0),
    }) == "liver"


def test_a_heading_is_put_in_its_natural_order(cluster):
    records = records_about(lambda n: {"mesh": "Humans; Tuberculosis, Spinal"},
                            lambda n: {"mesh": "Humans; Asthma"})
    assert column(cluster(records, "-k", 2).topics, "name") == ["spinal tuberculosis", "asthma"]


def test_a_long_term_goes_by_its_abbreviation(cluster):
    assert first_name(cluster, lambda n: {
        "title": "On SARS-CoV-2",
        "text": "It is severe acute respiratory syndrome coronavirus 2 (SARS-CoV-2). "
                "The SARS-CoV-2 is here, and SARS-CoV-2 is there."}) == "SARS-CoV-2"


def test_clarity_is_how_well_the_keywords_pick_out_the_topic(cluster):
    records = corpus([80, 60, 40], length=3, common=3)
    result = cluster(records, "-k", 3)
    words = [set(record["text"].lower().rstrip(".").split()) for record in records]
    for topic, keywords in zip(result.topics, result.keywords):
        inside = [label == str(topic["topic"]) for label in result.labels]
        keywords = [keyword.lower() for keyword in keywords]
        scores = []
        for first in range(1, 11):
            for least in (1, 2, 3):
                picked = [len(own & set(keywords[:first])) >= least for own in words]
                right = sum(a and b for a, b in zip(picked, inside))
                scores.append(2 * right / (sum(picked) + sum(inside)))
        assert topic["clarity"] == pytest.approx(max(scores), abs=1e-3)
        assert topic["clarity"] > 0.7
