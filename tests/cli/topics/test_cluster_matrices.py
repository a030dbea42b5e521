"""The numbers behind the topics: `topicle matrix`, and `cluster --factors`."""

import math

import pytest

from subjects import METHODS, column, corpus, save, table

FOUR = corpus([30, 25, 20, 15])
TINY = [{"id": "a", "text": "Owls and an owl eat moss."}, {"id": "none", "text": ""},
        {"id": "b", "text": "The moss and the crab."}, {"id": "c", "text": "Crab, crab, crab."}]
COUNTS = {"a": {"owl": 2, "eat": 1, "moss": 1}, "b": {"moss": 1, "crab": 1}, "c": {"crab": 3}}


@pytest.fixture
def matrix(topicle, tmp_path):
    """Gives V as a dictionary of rows, and M."""

    def run(records, *options):
        topicle("matrix", save(tmp_path / "in.jsonl", records), "-o", "m", *options)
        ids, terms = column(table(tmp_path / "m/rows.csv"), "id"), table(tmp_path / "m/terms.csv")
        banner, size, *cells = (tmp_path / "m/matrix.mtx").read_text().splitlines()
        assert banner == "%%MatrixMarket matrix coordinate real general"
        assert size == f"{len(ids)} {len(terms)} {len(cells)}"
        v = {name: {} for name in ids}
        for row, term, value in map(str.split, cells):
            v[ids[int(row) - 1]][terms[int(term) - 1]["term"].lower()] = float(value)
        return v, {term["term"].lower(): float(term["weight"]) for term in terms}

    return run


def test_counts(matrix):
    assert matrix(TINY, "--weighting", "count")[0] == COUNTS
    assert matrix(TINY, "--weighting", "binary")[0] == {
        name: dict.fromkeys(row, 1) for name, row in COUNTS.items()}


def test_tfidf(matrix):
    rare, usual = 1 + math.log(4 / 2), 1 + math.log(4 / 3)
    length = math.hypot(2 * rare, rare, usual)
    v, _ = matrix(TINY, "--weighting", "tfidf")
    assert v["a"] == pytest.approx(
        {"owl": 2 * rare / length, "eat": rare / length, "moss": usual / length}, rel=1e-5)
    assert v["b"] == pytest.approx({"moss": 0.5**0.5, "crab": 0.5**0.5}, rel=1e-5)


def test_m_holds_the_users_weights(matrix, tmp_path):
    (tmp_path / "w.csv").write_text("owls,4\neat,0\n")
    assert matrix(TINY, "--weights", "w.csv", "--no-auto-weights")[1] == {
        "owl": 4, "moss": 1, "crab": 1}


def test_common_terms_weigh_less_by_default(matrix):
    v, m = matrix(FOUR)
    assert all(math.hypot(*row.values()) == pytest.approx(1, rel=1e-5) for row in v.values())
    by_sum = sorted(m, key=lambda term: sum(row.get(term, 0) for row in v.values()))
    assert all(m[a] >= m[b] * 0.9999 for a, b in zip(by_sum, by_sum[1:]))
    assert m[by_sum[0]] > 1.5 * m[by_sum[-1]]


def test_limits_on_terms(matrix):
    assert set(matrix(TINY, "--min-df", 2)[1]) == {"moss", "crab"}
    assert set(matrix(TINY, "--max-df", 0.5)[1]) == {"owl", "eat"}
    assert set(matrix(TINY, "--max-terms", 2)[1]) == {"moss", "crab"}
    assert {"owl", "owls"} < set(matrix(TINY, "--no-stem")[1])


def factors(result):
    w = {row.pop("id"): [float(value) for value in row.values()]
         for row in table(result.folder / "W.csv")}
    h = [{term.lower(): float(value) for term, value in row.items() if term != "topic"}
         for row in table(result.folder / "H.csv")]
    return w, h


@pytest.mark.parametrize("method", METHODS)
def test_a_documents_topic_and_share_follow_from_w(cluster, method):
    result = cluster(FOUR, "-k", 5, "--factors", "--method", method)
    w, h = factors(result)
    assert len(h) == 5 and len(h[0]) == result.summary["counts"]["terms"]
    for row in result.documents:
        own = w[row["id"]]
        assert min(own) >= 0 and own.index(max(own)) + 1 == int(row["topic"])
        assert float(row["share"]) == pytest.approx(max(own) / sum(own), abs=1e-3)


def test_w_is_the_weighted_least_squares_fit(cluster, matrix, tmp_path):
    heavy = FOUR[0]["text"].rstrip(".").split()[-1]
    (tmp_path / "w.csv").write_text(f"{heavy},9\n")
    options = ["--weights", "w.csv", "--no-auto-weights", "--weighting", "tfidf"]
    v, m = matrix(FOUR, *options)
    w, h = factors(cluster(FOUR, "-k", 4, "--factors", "--no-refine", *options))
    assert m[heavy] == 9
    for name, row in v.items():
        error = {term: sum(amount * topic[term] for amount, topic in zip(w[name], h))
                 - row.get(term, 0) for term in m}
        for amount, topic in zip(w[name], h):
            slope = sum(m[term] * error[term] * topic[term] for term in m)
            assert slope > -1e-3 and (amount == 0 or slope < 1e-3)


def test_ldas_factors_are_tokens_and_chances(cluster, matrix):
    v, _ = matrix(FOUR, "--weighting", "count")
    w, h = factors(cluster(FOUR, "-k", 4, "--factors", "--method", "lda"))
    assert [sum(topic.values()) for topic in h] == pytest.approx([1] * 4, rel=1e-4)
    for name, row in v.items():
        assert sum(w[name]) == pytest.approx(sum(row.values()), rel=1e-3)
