"""The files that topicle factor reads. All matrices are invented."""

import resource

import pytest

from matrices import factor, product, read_rows, write_table

V = [[1.5, 0, 2], [0, 6, 1200]]
COORDINATE = "%%MatrixMarket matrix coordinate real general\n"
NAMED = "id,Fe,Mg,Ca\na,1.5,0,2\nb,3,6,7\nc,1,1,4\n"


def read_back(topicle, folder, text, *options):
    """The matrix as topicle read it: at a high rank, WH is V."""
    factor(topicle, folder, text, "-k", 3, "--solver", "bpp", "--weights", "relative", *options)
    return [pytest.approx(row, abs=0.02) for row in product(folder / "out")]


@pytest.mark.parametrize("text", [
    "1.5,0,2\n0,6,1200",
    "1.5\t0\t2\r\n0\t6\t1.2e3\r\n",
    "1.5  0 2\n0    6 1200\n",
    "\ufeffFe;Mg;Ca\n1,5;0;2\n\n0;6;1.200,0\n",
    'Table 1,,,\n,,,\nid,Fe,Mg,Ca\n7,1.5,0,2\n9,0,6,"1,200"\nTotal,1.5,6,1202\n',
    "Fe,Mg,Ca,Total\n1.5,0,2,3.5\n0,6,1200,1206\n",
    '"Fe" "Mg" "Ca"\n"a" 1.5 0 2\n"b" 0 6 1200\n',
    ",0,1,2\n0,1.5,0,2\n1,0,6,1200\n",
    "site,1990,2000,2010\nnorth,1.5,0,2\nsouth,0,6,1200\n",
    COORDINATE + "% a comment\n2 3 5\n2 3 1000\n1 1 1.5\n1 3 2\n2 2 6\n2 3 200\n",
    "%%MatrixMarket matrix array real general\n2 3\n1.5\n0\n0\n6\n2\n1200\n",
])
def test_forms_of_one_matrix(topicle, tmp_path, text):
    assert read_back(topicle, tmp_path, text) == V


@pytest.mark.parametrize("text, expected", [
    ("coordinate integer symmetric\n2 2 2\n1 1 3\n2 1 5\n", [[3, 5], [5, 0]]),
    ("array real symmetric\n2 2\n3\n5\n1\n", [[3, 5], [5, 1]]),
    ("coordinate pattern general\n2 2 2\n1 2\n2 1\n", [[0, 1], [1, 0]]),
])
def test_kinds_of_matrix_market(topicle, tmp_path, text, expected):
    assert read_back(topicle, tmp_path, "%%MatrixMarket matrix " + text) == expected


def test_names_and_text_are_carried(topicle, tmp_path):
    text = "sherd,Fe,kiln,Mg,cluster\n=S1,9,4,0,old\nS2,0,5,2,new\n"
    factor(topicle, tmp_path, text, "-k", 2, "--text-column", "KILN")
    assert read_rows(tmp_path / "out/rows.csv") == [
        ["name", "cluster", "kiln", "input_cluster"],
        ["'=S1", "1", "4", "old"],
        ["S2", "2", "5", "new"],
    ]
    assert read_rows(tmp_path / "out/H.csv")[0] == ["component", "Fe", "Mg"]


def test_the_header_can_be_declared(topicle, tmp_path):
    assert read_back(topicle, tmp_path, "5,3,9\n1.5,0,2\n0,6,1200\n", "--header", "yes") == V


@pytest.mark.parametrize("text, words", [
    ("1,2\n3,-4\n", "row 2, column 2 is negative"),
    ("a,b\n1,NaN\n3,4\n", "row 1, column 2 (b) is NaN"),
    ("1,2\ninf,4\n", "row 2, column 1 is infinite"),
    ("a,b\n1,<0.1\n3,4\n", '"<0.1" at row 1, column 2 (b) is not a number'),
    ("a;b\n1,234;2\n3;4\n", "can be read in two ways"),
    ("a;b\n1,5;2\n1.500;4\n", '"1.500" at row 2, column 1 (a) can be read in two ways'),
    ("1,2,3\n4,5\n6,7,8\n", "this row has 2 cells"),
    ("a,b\n", "has no rows of numbers"),
    (COORDINATE + "2 2 1\n2 1 -1\n", "row 2, column 1 is negative"),
    (COORDINATE + "2 2 1\n3 1 1\n", "outside the declared size"),
    (COORDINATE + "2 2 1\n1 1 1\n2 2 1\n", "more entries than"),
    (COORDINATE + "2 2 900000000000\n1 1 1\n", "is cut off"),
    (COORDINATE + "2000000000 2 1\n1 1 1\n", "more than 20000000 rows"),
    ("%%MatrixMarket matrix array real general\n9000000 9000000\n1\n", "is cut off"),
])
def test_bad_matrices(topicle, tmp_path, text, words):
    (tmp_path / "v.txt").write_text(text)
    assert words in topicle("factor", "v.txt", "-k", 1, "-o", "out", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_factors_too_large_for_memory_are_refused(topicle, tmp_path):
    (tmp_path / "v.mtx").write_text(COORDINATE + "20000000 20000000 1\n1 1 1\n")
    done = topicle("factor", "v.mtx", "-k", 1000, status=1,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (10, 10)))
    assert "GiB of memory" in done.stderr


@pytest.mark.parametrize("text", [
    "1\n4\n0.5\n",
    "column,weight\nCa,0.5\nmg,4\n",
    "weight,column\n0.5,Ca\n4,Mg\n1,Fe\n",
    "Ca;Fe;Mg\n0,5;1;4\n",
    "1,0,0\n0,4,0\n0,0,0.5\n",
    COORDINATE + "3 3 3\n1 1 1\n2 2 4\n3 3 0.5\n",
])
def test_forms_of_column_weights(topicle, tmp_path, text):
    write_table(tmp_path / "plain.csv", [[1, 4, 0.5]])
    (tmp_path / "m.txt").write_text(text)
    plain, other = (factor(topicle, tmp_path, NAMED, "-k", 1, "--weights", name)["loss"]
                    for name in ("plain.csv", "m.txt"))
    assert plain == other != factor(topicle, tmp_path, NAMED, "-k", 1)["loss"]


@pytest.mark.parametrize("option, text, words", [
    ("--weights", "1\n2\n", "has 2 weights, but the matrix has 3 columns"),
    ("--weights", "column,weight\nZn,2\n", '"Zn" is not one of'),
    ("--weights", "column,weight\nFe,2\nfe,3\n", "has two weights"),
    ("--weights", "0,0,0\n", "has weight 0"),
    ("--cell-weights", "1,1,1\n1,1,1\n", "has 2 rows of numbers, but --cell-weights needs 3"),
    ("--cell-weights", "Mg,Fe,Ca\n1,1,1\n1,1,1\n1,1,1\n", "give both the same order"),
])
def test_bad_weights(topicle, tmp_path, option, text, words):
    (tmp_path / "v.csv").write_text(NAMED)
    (tmp_path / "m.csv").write_text(text)
    assert words in topicle("factor", "v.csv", "-k", 1, option, "m.csv", status=1).stderr


def test_results_can_start_another_run(topicle, tmp_path):
    first = factor(topicle, tmp_path, NAMED, "-k", 2)
    (tmp_path / "out").rename(tmp_path / "old")
    again = factor(topicle, tmp_path, NAMED, "--w0", "old/W.csv", "--h0", "old/H.csv",
                   "--max-iter", 1)
    assert again["loss"] == pytest.approx(first["loss"], rel=1e-4)
