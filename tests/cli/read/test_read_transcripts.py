"""Transcripts as recorders lay them out. The meeting is invented."""

from html import escape

import pytest
from samples import joined, word_document

TURNS = [("Ida Lark", "The kiln cracked after 5 minutes."), ("Tom Wren", "Yes."),
         ("Ida Lark", "We need new bricks."), ("Tom Wren", "I can order some"),
         ("Ida Lark", "Thanks.")]
OPENINGS = [
    "{name}   0:0{n}", "{name}\n0:0{n}", "{name}\n{n} minutes 1 second", "00:00:0{n}\n{name}",
    "0:0:{n}.0 --> 0:0:{n}.490\n{name}", "00:00:0{n}.000 --> 00:00:0{n}.490\n{name}",
    "{name}\n1 hour {n} minutes1:0{n}:00\n{name} 1 hour {n} minutes", "[{name}] 10:00:0{n}",
]
TEAMS = ("Kiln-20240301_100000-Meeting Recording\nMarch 1, 2024, 10:00AM\n1h 2m 4s\n\n"
         "Ida Lark started transcription\n\n{}\n\nIda Lark stopped transcription\n")
OTTER = ("Kiln\nFri, Mar 01, 2024 10:00AM • 12:04\nSUMMARY KEYWORDS\nkiln, bricks\nSPEAKERS\n"
         "Ida Lark, Tom Wren\n\n{}\n\nTranscribed by https://otter.ai\n")


def transcript(opening, turns=TURNS):
    return "\n\n".join(opening.format(name=name, n=n) + "\n" + speech
                       for n, (name, speech) in enumerate(turns))


def turns_of(record):
    return list(zip(record["turns"].split("; "), record["text"].split("\n\n")))


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("frame", ["{}", TEAMS, OTTER], ids=["bare", "teams", "otter"])
def test_only_the_speech_is_text(read, opening, frame):
    text = frame.format(transcript(opening))
    as_word = word_document(joined("<w:p><w:t>{0}</w:t></w:p>", text.split("\n"), escape))
    for [record] in read("a.txt", text), read("a.docx", as_word):
        assert turns_of(record) == TURNS
        if frame != "{}":
            assert record["title"].startswith("Kiln") and record["year"] == "2024"


def test_a_recorders_mark_is_enough_for_a_short_transcript(read):
    [record] = read("a.txt", TEAMS.format(transcript(OPENINGS[0], TURNS[:2])))
    assert turns_of(record) == TURNS[:2]
    [record] = read("a.txt", "0:01\nIt cracked.\n0:09\nIt held.\nTranscribed by https://otter.ai")
    assert record["text"] == "It cracked. It held."


def test_a_persons_preface_is_kept(read):
    [record] = read("a.txt", "Kiln talk\nWe met in the yard.\n\n" + transcript(OPENINGS[0]))
    assert turns_of(record) == [("?", "Kiln talk We met in the yard.")] + TURNS


def test_a_recipe_is_no_transcript(read):
    recipe = "Knead\n10 minutes\nRest\n1 hour\nShape\n5 minutes\nBake\n40 minutes"
    assert read("a.txt", recipe)[0]["text"] == recipe
