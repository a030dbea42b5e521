"""Invented corpora that are hard to cluster, and scores for their clusterings."""

import math
import random
from collections import Counter
from itertools import accumulate

from subjects import WORDS

VOCABULARY = WORDS[:3000]


def zipf(words):
    return words, list(accumulate(1 / (5 + n) for n in range(len(words))))


def draw(rng, source, count):
    return rng.choices(source[0], cum_weights=source[1], k=count)


def mixture(sizes, length, own, words, style, seed, parts=1):
    """Records on overlapping subjects; sizes[s] of them are on subject s.

    A share `own` of a text comes from its subject's `words`, which other subjects use too, and half
    of that from one of the subject's `parts`. A share `style` comes from one of many unrelated
    habits, a little from a second subject, and the rest from all words. Subject words recur.
    """
    rng = random.Random(seed)
    technical = VOCABULARY[200:200 + 90 * len(sizes)]
    subjects = [[zipf(rng.sample(technical, words)) for _ in range(parts + 1)] for _ in sizes]
    habits = [zipf(rng.sample(VOCABULARY, 40)) for _ in range(100)]
    everything = zipf(VOCABULARY)
    records = []
    for subject, size in enumerate(sizes):
        for _ in range(size):
            count = max(4, round(rng.lognormvariate(math.log(length), 0.5)))
            shared, *narrow = subjects[subject]
            sources = [shared, rng.choice(narrow), rng.choice(subjects)[0], rng.choice(habits),
                       everything]
            shares = [own / 2, own / 2, 0.06, style, 0.94 - own - style]
            picks = Counter(rng.choices(range(5), shares, k=count))
            text = [word for n in sorted(picks) for word in draw(rng, sources[n], picks[n])]
            text += rng.choices(text[:picks[0] + picks[1]] or text, k=count // 8)
            rng.shuffle(text)
            records.append({"id": f"d{len(records)}", "subject": subject,
                            "text": " of ".join(text)})
    return records


def nmi(classes, clusters):
    """Mutual information over the mean of the two entropies."""
    def entropy(values):
        return -sum(n / len(classes) * math.log(n / len(classes)) for n in Counter(values).values())

    apart = entropy(classes) + entropy(clusters)
    return 2 * (apart - entropy(zip(classes, clusters, strict=True))) / apart


def kept(first, second):
    """The share of the common records that keep their topic, with topics paired one to one."""
    pairs = Counter((first[id]["topic"], second[id]["topic"]) for id in first if id in second)
    left, right, same = set(), set(), 0
    for (a, b), count in pairs.most_common():
        if a not in left and b not in right:
            left.add(a)
            right.add(b)
            same += count
    return same / pairs.total()
