"""Helpers for the tests of the text stage."""

import random
from dataclasses import dataclass

import subjects

ORCHARD = "apple pear plum cherry peach quince apricot walnut hazel almond fig olive".split()
HARBOUR = "anchor hull mast rudder keel wharf cargo tide beacon trawler ferry buoy".split()


def save(folder, documents):
    """Each document is a text or a whole record."""
    records = [{"text": own} if isinstance(own, str) else own for own in documents]
    return subjects.save(folder / "in.jsonl", [{"id": f"d{i}", **r} for i, r in enumerate(records)])


def prose(words, length, seed):
    """Sentences of five of the words, with stop words between so that no phrases form."""
    chance = random.Random(seed)
    return " ".join(
        "The {} and {} with {} for {} on {}.".format(*chance.sample(words, 5))
        for _ in range(length // 10)
    )


def around(passage, documents=12):
    return [f"{prose(ORCHARD, 30, i)} {passage} {prose(HARBOUR, 30, i)}" for i in range(documents)]


@dataclass
class Counted:
    rows: list  # for each row of the matrix: term to count
    weights: dict
    notes: str

    @property
    def terms(self):
        return set(self.weights)


def read_counts(folder, notes):
    terms = subjects.table(folder / "terms.csv")
    size, *cells = (folder / "matrix.mtx").read_text().splitlines()[1:]
    rows = [{} for _ in range(int(size.split()[0]))]
    for row, column, value in map(str.split, cells):
        rows[int(row) - 1][terms[int(column) - 1]["term"]] = float(value)
    return Counted(rows, {term["term"]: float(term["weight"]) for term in terms}, notes)
