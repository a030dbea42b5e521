"""Names and clarity, on invented records."""

import random
import re

import pytest

from subjects import COMMON, Result, column, corpus, prose, vocabulary


def records_about(*subjects, count=60):
    """Each subject is a function from a record's number to its further text and fields."""
    rng = random.Random(1)
    records = []
    for place, subject in enumerate(subjects):
        for n in range(count - place):
            own = subject(n)
            # A sentence that many records share would be left out as boilerplate.
            further = re.sub(r"\.", lambda _: f" by {rng.choice(COMMON)}.", own.pop("text", ""))
            text = f"{prose(rng, {place: 14})} {further}"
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
                "SARS-CoV-2 came. SARS-CoV-2 stays."}) == "SARS-CoV-2"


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


def test_a_word_that_only_heads_the_texts_is_no_name(cluster):
    name = first_name(cluster, lambda n: {"title": "Keynote"})
    assert set(name.replace(" and ", ", ").split(", ")) <= set(vocabulary(0))


def test_an_abstract_noun_does_not_fill_out_a_name(cluster):
    name = first_name(cluster, lambda n: about("malaria" if n % 2 else "performance"))
    assert name.startswith("malaria") and "performance" not in name


def test_a_theme_that_no_words_cover_takes_its_largest_topics_names(cluster, topicle):
    rng = random.Random(1)
    records = [{"id": f"{topic}-{n}", "text": prose(rng, {topic: 6, 20 + topic // 4: n % 2})}
               for topic in range(12) for n in range(90 - 2 * topic)]
    result = cluster(records, "-k", 12)
    theme = result.summary["themes"][0]
    first, second = (result.topics[number - 1] for number in theme["topics"][:2])
    assert theme["name"].split("; ")[:2] == [first["name"], second["name"]]
    edited = Result(topicle("edit", "out", "rename", first["topic"], "Tides"), result.folder)
    assert edited.summary["themes"][0]["name"].split("; ")[:2] == ["Tides", second["name"]]
