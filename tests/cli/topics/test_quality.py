"""The default method on invented corpora that are hard to cluster.

Each bar lies between what the method reaches and what it reaches without the step that is named,
as a mean over three corpora.
"""

import itertools
import random
from statistics import mean

import pytest

from mixtures import kept, mixture, nmi
from subjects import column, corpus

HARD = {
    "overlapping": dict(sizes=[80] * 12, length=40, own=0.16, parts=2, words=10, style=0.15),
    "unequal": dict(sizes=[300, 200, 100, 50, 50, 30, 30, 30], length=40, own=0.3, parts=3,
                    words=20, style=0.15),
    "dominant": dict(sizes=[700, 80, 50, 40, 30], length=50, own=0.5, words=120, style=0.1),
    "short": dict(sizes=[150] * 10, length=10, own=0.25, words=4, style=0.3),
    "faint": dict(sizes=[100] * 8, length=100, own=0.06, words=8, style=0.05),
}


@pytest.mark.parametrize("kind, bar", [
    ("overlapping", 0.9),  # many votes
    ("unequal", 0.83),  # ranks above k, the merges' discount, refining each vote
    ("dominant", 0.94),  # clusters counting alike in a term's information
    ("short", 0.74),  # the prior, terms' information
    ("faint", 0.855),  # terms' information
])
def test_finds_the_subjects(cluster, kind, bar):
    def score(seed):
        records = mixture(seed=seed, **HARD[kind])
        labels = cluster(records, "-k", len(HARD[kind]["sizes"])).labels
        return nmi(column(records, "subject"), labels)

    assert mean(map(score, range(3))) > bar


@pytest.mark.parametrize("options", [["-k", 12], []], ids=str)
def test_the_map_holds_when_a_few_records_are_missing(cluster, options):
    records = mixture(seed=0, **{**HARD["overlapping"], "own": 0.13})
    runs = [cluster(random.Random(n).sample(records, len(records) - 5), *options, "--seed", n)
            for n in range(3)]
    assert mean(kept(a.by_id, b.by_id) for a, b in itertools.combinations(runs, 2)) > 0.9
    counts = [len(run.topics) for run in runs]
    assert max(counts) <= 1.25 * min(counts)


def test_many_clean_subjects_each_get_a_topic(cluster):
    records = corpus([40] * 14)
    assert cluster(records).finds(records) == 1


def test_a_handful_of_documents_is_a_topic_only_if_asked_for(cluster):
    records = corpus([100] * 4 + [5])
    assert len(cluster(records).topics) == 4
    assert column(cluster(records, "-k", 5).topics, "size") == [100] * 4 + [5]
