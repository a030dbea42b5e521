"""Times the installed Python package beside scikit-learn, as whole calls: python.py CORPUS.jsonl"""

import json
import logging
import sys
import time
import warnings
from statistics import median

from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

import topicle


def timed(call, runs):
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        result = call()
        seconds.append(time.perf_counter() - start)
    return median(seconds), result


def main(path):
    warnings.simplefilter("ignore")
    logging.disable()
    with open(path, encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    texts = [f"{record.get('title') or ''}\n{record['text']}" for record in records]
    k = len({record.get("label") for record in records} - {None}) or 20
    vectorizer = TfidfVectorizer(stop_words="english", min_df=2, max_df=0.95)
    counting, X = timed(lambda: vectorizer.fit_transform(texts), 1)
    theirs, ours, fits = NMF(k, random_state=0), topicle.NMF(k, random_state=0), []
    for threads in 1, None:
        with threadpool_limits(threads):
            fits.append(timed(lambda: theirs.fit_transform(X), 1)[0])
    fitting = timed(lambda: ours.fit_transform(X), 3)[0]
    whole = timed(lambda: topicle.cluster(texts, k).labels, 3)[0]
    print(f"texts to labels: {whole:.2f} s against {counting + min(fits):.2f} s, "
          f"{(counting + min(fits)) / whole:.1f}x")
    print(f"NMF.fit_transform: {fitting:.2f} s against {min(fits):.2f} s, "
          f"{min(fits) / fitting:.1f}x; "
          f"error {ours.reconstruction_err_:.4f} against {theirs.reconstruction_err_:.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
