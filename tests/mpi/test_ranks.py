"""topicle-mpi on ranks of this machine, against the ordinary binary. All text is invented."""

import gzip
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS / "cli"), str(TESTS / "bench")]

from samples import pubmed_xml  # noqa: E402
from subjects import column, contents, corpus, save, table  # noqa: E402
from tools.ranks import mpirun  # noqa: E402

BINARY = os.environ.get("TOPICLE", str(TESTS.parent / "build/topicle"))
# The padding makes the file several pieces long.
RECORDS = [record | {"year": 2000 + n // 300, "url": "x" * 900}
           for n, record in enumerate(corpus([1500, 1000, 500]))]


def execute(folder, command, stdin=b""):
    done = subprocess.run(list(map(str, command)), cwd=folder, input=stdin, capture_output=True,
                          timeout=300)
    said = [line for line in done.stderr.decode().splitlines() if line.startswith("topicle")]
    return done.returncode, done.stdout.decode(), said


@pytest.fixture
def alike(tmp_path):
    """Checks that so many ranks do what the ordinary binary does, and returns what that is."""

    def check(ranks, *arguments, stdin=b""):
        call = ["cluster", *arguments, "--threads", 2, "-o"]
        alone = execute(tmp_path, [BINARY, *call, "alone"], stdin)
        assert execute(tmp_path, [*mpirun(ranks), BINARY + "-mpi", *call, "shared"], stdin) == alone
        if alone[0]:
            assert not (tmp_path / "shared").exists()
        else:  # a model lists its words in the order in which they were met
            assert (contents(tmp_path / "shared") | {"model.db": None} ==
                    contents(tmp_path / "alone") | {"model.db": None})
        return alone

    return check


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_one_large_file(alike, tmp_path, ranks):
    copies = [record | {"id": "copy of " + record["id"]} for record in RECORDS[:9]]
    assert alike(ranks, save(tmp_path / "in.jsonl", RECORDS + copies), "-k3", "--sample", 500,
                 "--memory", "1M")[0] == 0
    rows = table(tmp_path / "shared/documents.csv")
    assert sum("duplicate" in marks for marks in column(rows, "marks")) == 9


@pytest.mark.parametrize("ranks", [2, 3])
def test_update_files_revise_and_delete_across_ranks(alike, tmp_path, ranks):
    papers = [{"pmid": str(n + 1), "doi": f"10.5555/{n}", "year": "2020", "title": "A study",
               "text": record["text"]} for n, record in enumerate(RECORDS[:600])]
    files = [pubmed_xml(papers[first:first + 100]) for first in range(0, 600, 100)]
    files.append(pubmed_xml(papers[:1]).replace(
        "</PubmedArticleSet>",
        '<DeleteCitation><PMID Version="1">2</PMID></DeleteCitation></PubmedArticleSet>'))
    (tmp_path / "in").mkdir()
    for number, content in enumerate(files):
        (tmp_path / f"in/{number}.xml.gz").write_bytes(gzip.compress(content.encode()))
    (tmp_path / "in/photo.jpg").write_bytes(b"\xff\xd8\xff\0\0")
    assert "photo.jpg" in alike(ranks, "in")[2][0]
    reasons = column(table(tmp_path / "shared/documents.csv"), "reason")
    assert reasons == ["repeated PMID", "deleted citation"] + [""] * 599


def test_records_without_ids_are_numbered_through_the_file(alike, tmp_path):
    unnamed = [{"text": record["text"], "url": record["url"]} for record in RECORDS]
    alike(3, save(tmp_path / "in.jsonl", unnamed), "-k3", "--no-refine")
    assert len(set(column(table(tmp_path / "shared/documents.csv"), "id"))) == len(RECORDS)


@pytest.mark.parametrize("options", [
    ["-k2..4"],
    ["-k3", "--where", "year=2004", "--metadata", "more.csv", "--by", "kind"],
    ["-k3", "--no-text"],
    ["-k3", "--across", "year", "--split", "20", "--factors"],
    ["-k3", "--loss", "kl", "--sample", "300", "--max-iter", "5"],
    ["-k3", "--method", "kmeans"],
    ["-k3", "--method", "lsi"],
    ["-k3", "--method", "lda", "--sample", "300"],
])
def test_options(alike, tmp_path, options):
    (tmp_path / "more.csv").write_text("id,kind\nd1300,late\nd1301,later\n")
    assert alike(2, save(tmp_path / "in.jsonl", RECORDS[:1500]), *options)[0] == 0


def test_standard_input_with_fewer_pieces_than_ranks(alike):
    lines = "".join(json.dumps({"text": record["text"]}) + "\n" for record in RECORDS[:40])
    assert alike(3, "-", "-k3", stdin=lines.encode())[0] == 0


def test_the_first_fault_ends_all_with_its_line(alike, tmp_path):
    lines = [json.dumps(record) for record in RECORDS]
    lines[1400] = lines[2100] = '{"text": oops}'
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    status, _, said = alike(3, "in.jsonl", "-k3")
    assert status == 1 and len(said) == 1 and "in.jsonl:1401" in said[0]


def test_a_fault_in_the_last_file(alike, tmp_path):
    save(tmp_path / "a.jsonl", RECORDS[:200])
    whole = (tmp_path / save(tmp_path / "b.jsonl", RECORDS[200:400])).read_bytes()
    (tmp_path / "b.jsonl").write_bytes(whole[:-50])
    status, _, said = alike(2, "a.jsonl", "b.jsonl")
    assert status == 1 and "b.jsonl:200" in said[0]


def test_a_fault_of_one_machine_names_its_rank(tmp_path):
    call = [BINARY + "-mpi", "cluster", save(tmp_path / "in.jsonl", RECORDS), "--memory", "100K"]
    status, printed, said = execute(
        tmp_path, [*mpirun(1), *call, ":", "-n", 1, "env", f"TMPDIR={tmp_path}/missing", *call])
    assert (status, printed, len(said)) == (1, "", 1)
    assert "rank 1: " in said[0] and "missing" in said[0]


def test_ranks_that_see_different_files_stop(tmp_path):
    first, second = ([BINARY + "-mpi", "cluster", save(tmp_path / f"{n}.jsonl", RECORDS[:n])]
                     for n in (50, 60))
    status, _, said = execute(tmp_path, [*mpirun(1), *first, ":", "-n", 1, *second])
    assert status == 1 and "the same program, options, files" in said[0]


def test_a_failed_write_releases_the_waiting_ranks(tmp_path):
    name = save(tmp_path / "in.jsonl", RECORDS[:50])
    status, _, said = execute(tmp_path, [*mpirun(2), BINARY + "-mpi", "cluster", name, "-o", name])
    assert status == 1 and "cannot write results there" in said[-1]


def test_an_interrupt_leaves_no_unfinished_files(tmp_path):
    call = ["cluster", save(tmp_path / "in.jsonl", RECORDS), "-k60", "--effort", "50", "-o", "out"]
    with subprocess.Popen([*mpirun(2), "--mca", "odls_base_sigkill_timeout", "3", BINARY + "-mpi",
                           *call], cwd=tmp_path, stdin=subprocess.DEVNULL) as process:
        while process.poll() is None and not list(tmp_path.glob("out/.topicle-unfinished-*")):
            time.sleep(0.02)
        assert process.poll() is None
        process.terminate()
        assert process.wait(60) != 0
    assert os.listdir(tmp_path) == ["in.jsonl"]


def test_other_commands_run_once(tmp_path):
    name = save(tmp_path / "in.jsonl", RECORDS[:5])
    assert (execute(tmp_path, [*mpirun(2), BINARY + "-mpi", "read", name]) ==
            execute(tmp_path, [BINARY, "read", name]))


def test_copies_on_different_ranks_are_merged(alike, tmp_path):
    papers = [{"id": f"a{n}", "title": f"Notes from the field in week {n}", "authors": "Vale, Ann",
               "journal": "Field Notes", "volume": "3", "pages": str(n + 2), "text": record["text"]}
              for n, record in enumerate(RECORDS[::10])]
    bare = [paper | {"id": f"b{n}", "pmid": str(n + 1), "text": ""}
            for n, paper in enumerate(papers)]
    alike(2, save(tmp_path / "a.jsonl", papers), save(tmp_path / "b.jsonl", bare), "-k", 3)
    rows = table(tmp_path / "shared/documents.csv")
    assert column(rows, "duplicate_of") == column(bare, "id") + [""] * 300
    assert "0" not in column(rows[300:], "topic")
