"""Invented documents, whose subjects, years and fields are known."""

import random

SUBJECTS = {
    "reef": "coral reef bleaching algae lagoon plankton tide polyp seawater atoll".split(),
    "fish": "salmon trout herring gill spawning estuary trawler hatchery roe fin".split(),
    "star": "planet orbit telescope comet nebula galaxy flare eclipse asteroid quasar".split(),
    "ship": "rocket capsule launch booster thruster payload docking hatch fuel module".split(),
    "loaf": "bread yeast flour dough oven crust barley gluten bakery loaf".split(),
    "wine": "grape vineyard barrel cellar tannin cork vintage harvest bottle must".split(),
}
JOURNALS = {"reef": "Sea Notes", "fish": "Sea Notes", "star": "Sky Letters", "ship": "Sky Letters",
            "loaf": "Table Talk", "wine": "Table Talk"}
SYLLABLES = [first + second for first in "bdgklmnprtvz" for second in "aiou"]

# A corpus this small would otherwise be taken for copies and boilerplate.
AS_IT_IS = ["--keep-duplicates", "--keep-boilerplate"]


def prose(chance, words, length=14):
    return " and ".join(chance.choices(words, k=length)) + "."


def filler(chance, length):
    """Words that hardly ever recur, and so compress badly."""
    return " ".join("".join(chance.choices(SYLLABLES, k=4)) for _ in range(length))


def paper(chance, number, subject, year):
    words = SUBJECTS[subject]
    related = [word for other in SUBJECTS if JOURNALS[other] == JOURNALS[subject]
               for word in SUBJECTS[other]]
    return {
        "id": f"{subject}-{number}", "pmid": str(number), "doi": f"10.1000/a#{number}",
        "title": f"{prose(chance, words, 2)} No{number}", "year": year,
        "text": f"{prose(chance, words)} {filler(chance, 25)}. {prose(chance, related, 2)} "
                f"The conclusion of paper {number}.",
        "journal": JOURNALS[subject], "mesh": "; ".join(chance.sample(words[:4], 2)).title(),
        "age": chance.randrange(20, 80), "email": f"person{number}@example.org"}


def papers():
    """120 a year from 2011 to 2020. Reefs rise from 2 to 38, stars fall, and the rest keep 20.
    Then come a stray year, a journal with one paper, a copy, a repeated PMID and a blank."""
    chance, records = random.Random(1), []
    for step in range(10):
        counts = dict.fromkeys(SUBJECTS, 20) | {"reef": 2 + 4 * step, "star": 38 - 4 * step}
        for subject, count in counts.items():
            for _ in range(count):
                records.append(paper(chance, len(records) + 1, subject, 2011 + step))
    records[0].update(title="Café corals of Curaçao", publication_type="Retracted Publication")
    records[700]["title"] = "RETRACTED: " + records[700]["title"]
    stray = dict(paper(chance, 1201, "loaf", 1811), journal="Lone Journal")
    copy = {"id": "copy", "title": "Once more", "text": records[300]["text"]}
    return records + [stray, copy, dict(records[5]), {"id": "blank", "text": ""}]


def speeches():
    """Twelve of 10 paragraphs. Speech n has n % 5 + 1 on bread, and then the rest on stars."""
    chance = random.Random(2)
    return [{"id": f"speech-{n}", "speaker": ["Ash", "Birch", "Cedar"][n % 3], "year": 1900 + n,
             "text": "\n\n".join(prose(chance, SUBJECTS["loaf" if place <= n % 5 else "star"], 30)
                                 for place in range(10))} for n in range(12)]
