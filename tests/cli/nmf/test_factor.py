"""topicle factor: known answers, weights, starts, stops and results. All matrices are invented."""

import json
import math
import random

import pytest

from conftest import ROOT
from matrices import SMALL, factor, product, read_factor, read_rows, write_table
from subjects import column, table

ABSTRACTS = ROOT / "corpora/abstracts.jsonl"
FROBENIUS = [("frobenius", solver) for solver in ("hals", "mu", "pg", "active-set", "bpp")]
KL = [("kl", solver) for solver in ("momentum", "mu", "newton")]
EVERY = FROBENIUS + KL + [("frobenius", "als")]
TIGHT = ("--restarts", 10, "--tol", 1e-10, "--max-iter", 5000)


def noisy(rows, columns, density=1.0):
    rng = random.Random(rows)
    return [[round(rng.expovariate(1), 3) * (rng.random() < density) for _ in range(columns)]
            for _ in range(rows)]


def sherds():
    """Three clays that differ in trace elements, under a major one that only adds noise."""
    rng = random.Random(1)
    clays = [(0.09, 0.01, 0.01), (0.01, 0.08, 0.02), (0.02, 0.01, 0.07)]
    return [[rng.uniform(40, 70), rng.uniform(10, 20)]
            + [trace * rng.uniform(0.8, 1.2) for trace in clays[row % 3]] for row in range(30)]


def clusters(folder):
    return [int(row["cluster"]) for row in table(folder / "rows.csv")]


def weighted_loss(loss, v, fitted, weight):
    def cell(x, y):
        return (x - y) ** 2 if loss == "frobenius" else (x * math.log(x / y) if x else 0) - x + y
    return sum(weight(i, j) * cell(x, fitted[i][j])
               for i, row in enumerate(v) for j, x in enumerate(row) if weight(i, j))


@pytest.mark.parametrize("loss, solver", FROBENIUS + KL)
def test_known_minimum(topicle, tmp_path, loss, solver):
    summary = factor(topicle, tmp_path, SMALL, "-k", 2, "--loss", loss, "--solver", solver, *TIGHT)
    assert summary["solver"] == solver
    assert summary["loss"] == pytest.approx(0.337677 if loss == "kl" else 1.794234, abs=2e-6)
    if loss == "frobenius":
        assert summary["rms_residual"] == pytest.approx(0.386677, abs=1e-6)


def test_projected_gradient_from_a_given_start(topicle, tmp_path):
    v = [[22, 28], [49, 64]]
    write_table(tmp_path / "w0.csv", [[1, 1, 3], [4, 5, 6]])
    write_table(tmp_path / "h0.csv", [[1, 1], [3, 4], [5, 6]])
    summary = factor(topicle, tmp_path, v, "--solver", "pg", "--w0", "w0.csv", "--h0", "h0.csv",
                     "--tol", 0.001, "--time-limit", 10, "--max-iter", 10)
    assert (summary["k"], summary["init"]) == (3, "given")
    assert product(tmp_path / "out") == [pytest.approx(row, rel=0.01) for row in v]


@pytest.mark.parametrize("loss, solver", EVERY)
@pytest.mark.parametrize("density", [1, 0.1])
def test_the_loss_is_that_of_the_saved_factors(topicle, tmp_path, loss, solver, density):
    v, weights = noisy(30, 20, density), [column % 4 * 2.5 for column in range(20)]
    write_table(tmp_path / "m.csv", [weights])
    summary = factor(topicle, tmp_path, v, "-k", 3, "--loss", loss, "--solver", solver,
                     "--weights", "m.csv", "--max-iter", 30)
    expected = weighted_loss(loss, v, product(tmp_path / "out"), lambda i, j: weights[j])
    assert summary["loss"] == summary["trace"][-1]["loss"] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("loss, solver", [("frobenius", "hals"), ("frobenius", "mu"), ("kl", "mu")])
def test_cell_weights(topicle, tmp_path, loss, solver):
    v, weights = noisy(12, 9), [[i * j % 5 + (i == j) for j in range(9)] for i in range(12)]
    write_table(tmp_path / "m.csv", weights)
    summary = factor(topicle, tmp_path, v, "-k", 2, "--loss", loss, "--solver", solver,
                     "--cell-weights", "m.csv")
    expected = weighted_loss(loss, v, product(tmp_path / "out"), lambda i, j: weights[i][j])
    assert summary["loss"] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("loss", ["frobenius", "kl"])
def test_missing_cells_are_predicted(topicle, tmp_path, loss):
    v = [[1, 2, 3], [2, "", 6], [3, 6, "NA"], [4, 8, 12]]
    summary = factor(topicle, tmp_path, v, "-k", 1, "--loss", loss)
    fitted = product(tmp_path / "out")
    assert summary["missing"] == 2
    assert (fitted[1][1], fitted[2][2]) == pytest.approx((4, 9), rel=1e-3)


def test_relative_weights_find_groups_in_small_columns(topicle, tmp_path):
    factor(topicle, tmp_path, sherds(), "-k", 3, "--weights", "relative")
    found = clusters(tmp_path / "out")
    assert sorted(found[:3]) == [1, 2, 3] and found == found[:3] * 10


def test_survey_keeps_the_stable_rank(topicle, tmp_path):
    v = [[cell + 9 * (i % 3 == j % 3) for j, cell in enumerate(row)]
         for i, row in enumerate(noisy(30, 24))]
    summary = factor(topicle, tmp_path, v, "-k", "2..5")
    losses = [line["loss"] for line in summary["survey"]]
    assert [line["k"] for line in summary["survey"]] == [2, 3, 4, 5]
    assert losses == sorted(losses, reverse=True)
    assert (summary["k"], summary["runs"], summary["cophenetic_correlation"]) == (3, 10, 1)


@pytest.mark.parametrize("init", ["nndsvd", "nndsvda", "nndsvdar", "random", "random-vcol"])
def test_every_start_reaches_the_minimum(topicle, tmp_path, init):
    summary = factor(topicle, tmp_path, SMALL, "-k", 2, "--init", init, *TIGHT)
    assert (summary["init"], summary["loss"]) == (init, pytest.approx(1.794234, abs=2e-6))


def test_normalised_w(topicle, tmp_path):
    factor(topicle, tmp_path, SMALL, "-k", 2, "--solver", "mu", "--loss", "kl", "--normalize-w")
    w = read_factor(tmp_path / "out/W.csv")
    assert [sum(column) for column in zip(*w)] == pytest.approx([1, 1])
    assert sum(map(sum, product(tmp_path / "out"))) == pytest.approx(31, rel=1e-4)


@pytest.mark.parametrize("option, fitted", [
    (("--l2", 36), 64),    # (100 - t)² + 2·36·t is least at t = 64
    (("--l1", 576), 64),   # (100 - s²)² + 2·576·s is least, near the start, at s = 8
])
def test_penalties(topicle, tmp_path, option, fitted):
    factor(topicle, tmp_path, [[100]], "-k", 1, "--tol", 0, *option)
    assert product(tmp_path / "out") == [[pytest.approx(fitted, rel=1e-3)]]


@pytest.mark.parametrize("options, reason", [
    ((), "tolerance"), (("--max-iter", 2), "max-iter"), (("--time-limit", 1e-9), "time-limit"),
])
def test_the_summary_says_what_stopped_it(topicle, tmp_path, options, reason):
    assert factor(topicle, tmp_path, noisy(20, 10), "-k", 3, *options)["stopped_by"] == reason


@pytest.mark.parametrize("loss, solver", EVERY)
def test_zero_lines_and_a_rank_past_the_size(topicle, tmp_path, loss, solver):
    v = [[1, 0, 2], [0, 0, 0], [4, 0, 1]]
    factor(topicle, tmp_path, v, "-k", 5, "--loss", loss, "--solver", solver)
    assert product(tmp_path / "out") == [pytest.approx(row, abs=0.02) for row in v]
    assert clusters(tmp_path / "out")[1] == 0
    summary = factor(topicle, tmp_path, [[0, 0]] * 2, "-k", 2, "--loss", loss, "--solver", solver)
    assert summary["loss"] == 0


@pytest.mark.parametrize("loss", ["frobenius", "kl"])
@pytest.mark.parametrize("options", [(), ("--textbook",)])
def test_separate_blocks_of_unlike_size_are_all_found(topicle, tmp_path, loss, options):
    """Large and sparse enough for the warm-up, which looks at the heavy columns first."""
    rng = random.Random(2)
    w = [rng.uniform(1, 2) * (1 if row % 8 else 0.05) for row in range(240)]
    h = [rng.uniform(1, 2) for _ in range(320)]
    v = [[w[i] * h[j] * (i % 8 == j % 8) for j in range(320)] for i in range(240)]
    assert factor(topicle, tmp_path, v, "-k", 8, "--loss", loss, *options)["rms_residual"] < 1e-3
    found = clusters(tmp_path / "out")
    assert sorted(found[:8]) == list(range(1, 9)) and found == found[:8] * 30


@pytest.mark.parametrize("scale", [1e-25, 1e25])
@pytest.mark.parametrize("loss, least, power", [("frobenius", 1.794234, 2), ("kl", 0.337677, 1)])
def test_units_do_not_matter(topicle, tmp_path, scale, loss, least, power):
    v = [[cell * scale for cell in row] for row in SMALL]
    summary = factor(topicle, tmp_path, v, "-k", 2, "--loss", loss, *TIGHT)
    assert summary["loss"] / scale ** power == pytest.approx(least, rel=1e-5)


@pytest.mark.parametrize("loss, solver", EVERY)
@pytest.mark.parametrize("density", [1, 0.1])
def test_same_bytes_at_any_thread_count(topicle, tmp_path, loss, solver, density):
    write_table(tmp_path / "v.csv", noisy(1100, 300 if density < 1 else 60, density))
    results = []
    for threads in (1, 3):
        topicle("factor", "v.csv", "-k", 5, "--loss", loss, "--solver", solver, "--max-iter", 6,
                "--threads", threads, "-o", "out")
        results.append([(tmp_path / "out" / name).read_bytes() for name in ("W.csv", "H.csv")])
    assert results[0] == results[1]


@pytest.mark.parametrize("options, words", [
    (("-k", 2, "--solver", "bpp", "--loss", "kl"), "these can: momentum, mu, newton"),
    (("-k", 2, "--solver", "newton"), "cannot minimise --loss frobenius"),
    (("-k", 2, "--solver", "pg", "--cell-weights", "v.csv"), "these can: hals, mu"),
    (("-k", 1001), "from 1 to 1000"),
    (("-k", "5..2"), "a range such as 2..10"),
    (("--w0", "v.csv"), "go together"),
    ((), "needs -k"),
])
def test_wrong_calls(topicle, tmp_path, options, words):
    write_table(tmp_path / "v.csv", SMALL)
    assert words in topicle("factor", "v.csv", *options, status=2).stderr


def test_the_matrix_command_feeds_factor(topicle, tmp_path):
    topicle("matrix", ABSTRACTS, "-o", "m")
    arguments = ("factor", "m/matrix.mtx", "--weights", "m/terms.csv", "-k", 4, "-o")
    topicle(*arguments, "out")
    terms = column(table(tmp_path / "m/terms.csv"), "term")
    assert read_rows(tmp_path / "out/H.csv")[0][1:] == terms
    assert min(json.loads((tmp_path / "out/summary.json").read_text())["cluster_sizes"]) > 0
    assert "another command's result" in topicle(*arguments, "m", status=1).stderr


def test_cluster_reaches_the_solvers(topicle, tmp_path):
    arguments = ("cluster", ABSTRACTS, "-k", 4)
    listings = {topicle(*arguments, "--no-refine", "--init", "random", "--max-iter", 2,
                        "--loss", loss, "--solver", solver).stdout
                for loss, solver in [("frobenius", "hals"), ("frobenius", "mu"), ("kl", "newton")]}
    assert len(listings) == 3
    assert "these can" in topicle(*arguments, "--loss", "kl", "--solver", "als", status=2).stderr
