"""topicle replaces only files that it wrote and that are unchanged since."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import BINARY

from subjects import contents, corpus, save

RECORDS = corpus([14, 12, 10, 8])
MATRIX = "a,b,c\n1,2,3\n2,4,7\n9,1,0\n8,2,1\n"
# The words before the input, the options, and a table that the command writes.
COMMANDS = {
    "cluster": (["cluster"], ["-k", 3], "documents.csv"),
    "range": (["cluster"], ["-k", "2..3"], "k.csv"),
    "assign": (["assign", "model"], [], "documents.csv"),
    "matrix": (["matrix"], [], "rows.csv"),
    "factor": (["factor"], ["-k", 2], "W.csv"),
    "compare": (["compare"], ["-k", 3, "--methods", "weighted-nmf"], "compare.csv"),
}


class Job:
    """One of COMMANDS, which reads `source` and writes `table` in the folder `out`."""

    def __init__(self, topicle, folder, name):
        self.topicle, self.out = topicle, folder / "out"
        self.words, self.options, table = COMMANDS[name]
        self.table, self.source = self.out / table, folder / "in.csv"
        rows = "".join(f"d{n},{record['text']}\n" for n, record in enumerate(RECORDS))
        self.source.write_text(MATRIX if name == "factor" else "id,text\n" + rows)
        self.out.mkdir()
        if name == "assign":
            topicle("cluster", self.source, "-k", 3, "-o", "model")

    def arguments(self, source):
        return [*self.words, source, *map(str, self.options), "-o", "out"]

    def run(self, *options, source="in.csv", **checks):
        return self.topicle(*self.arguments(source), *options, **checks)


@pytest.fixture(params=COMMANDS)
def job(request, topicle, tmp_path):
    return Job(topicle, tmp_path, request.param)


def change_one_byte(path):
    data = path.read_bytes()
    changed = data[:-3] + bytes([data[-3] ^ 1]) + data[-2:]
    path.write_bytes(changed)
    return changed


def test_a_users_file_is_refused_before_any_reading_and_replaced_only_by_force(job):
    job.table.write_text("mine")
    refusal = job.run(source="absent.csv", status=1).stderr
    assert f"out/{job.table.name}" in refusal and "--force" in refusal
    assert contents(job.out) == {job.table.name: b"mine"}
    job.run("--force")
    assert job.table.read_text() != "mine"


def test_every_file_that_a_command_writes_is_checked_beforehand(job):
    job.run()
    names = [name for name in contents(job.out) if not name.startswith(".")]
    assert job.table.name in names
    for name in names:
        shutil.rmtree(job.out)
        job.out.mkdir()
        (job.out / name).write_text("mine")
        assert "choose another" in job.run(source="absent.csv", status=1).stderr


def test_an_input_is_never_replaced_under_any_name(job, tmp_path):
    shutil.copy(job.source, job.table)
    os.link(job.table, tmp_path / "hard.csv")
    (tmp_path / "links").mkdir()
    (tmp_path / "links/soft.csv").symlink_to(job.table)
    for source in [job.table, "hard.csv", "links/soft.csv", "links", "out"]:
        assert "is an input" in job.run("--force", source=source, status=1).stderr
    with job.table.open() as table:
        done = subprocess.run([BINARY, *job.arguments("-"), "--force"], cwd=tmp_path, stdin=table,
                              capture_output=True, text=True)
    assert done.returncode == 1 and "is an input" in done.stderr
    assert contents(job.out) == {job.table.name: job.source.read_bytes()}


def test_unchanged_results_are_replaced_and_changed_ones_kept(job):
    job.run()
    names = contents(job.out).keys()
    assert "kept" not in job.run().stderr and contents(job.out).keys() == names
    for number, options in [(1, []), (2, ["--force"])]:
        changed, kept = change_one_byte(job.table), f"{job.table.stem}.kept-{number}.csv"
        assert kept in job.run(*options).stderr
        assert (job.out / kept).read_bytes() == changed != job.table.read_bytes()
    assert len(contents(job.out)) == len(names) + 2


@pytest.mark.parametrize("name, option", [
    *(("cluster", option) for option in ["guide", "weights", "metadata", "synonyms", "stop-words"]),
    *(("factor", option) for option in ["weights", "cell-weights"]),
    ("assign", "metadata"), ("matrix", "synonyms"), ("compare", "guide"), ("range", "weights"),
])
def test_a_file_named_by_an_option_is_an_input(topicle, tmp_path, name, option):
    job = Job(topicle, tmp_path, name)
    job.run()
    before = contents(job.out)
    assert "is an input" in job.run(f"--{option}", job.table, "--force", status=1).stderr
    assert contents(job.out) == before


def test_start_factors_are_inputs(topicle, tmp_path):
    job = Job(topicle, tmp_path, "factor")
    job.run()
    assert "is an input" in job.run("--w0", "out/W.csv", "--h0", "out/H.csv", status=1).stderr


def test_an_outdated_result_stays_if_it_is_the_input(cluster, topicle):
    out = cluster(RECORDS, "-k", 3, "--split", 30).folder
    passages = (out / "passages.csv").read_bytes()
    topicle("cluster", "out/passages.csv", "-k", 2, "-o", "out")
    assert (out / "passages.csv").read_bytes() == passages


@pytest.mark.parametrize("name, options", [("passages.csv", ["--split", 30]),
                                           ("H.csv", ["--factors"])])
def test_a_file_that_only_some_runs_write(cluster, topicle, name, options):
    out = cluster(RECORDS, "-k", 3).folder
    (out / name).write_text("mine")
    before = contents(out)
    assert name in topicle("cluster", "in.jsonl", "-k", 3, "-o", "out", *options, status=1).stderr
    assert contents(out) == before


def test_an_edit_keeps_a_column_that_the_user_added(cluster, topicle):
    out = cluster(RECORDS, "-k", 3).folder
    mine = (out / "documents.csv").read_text().replace("\n", ",include\n")
    (out / "documents.csv").write_text(mine)
    assert "out/documents.kept-1.csv" in topicle("edit", "out", "rename", 1, "One").stderr
    assert "kept" not in topicle("edit", "out", "rename", 2, "Two").stderr
    assert (out / "documents.kept-1.csv").read_text() == mine


def test_a_model_that_was_put_over_another_is_kept(cluster):
    other = (cluster(RECORDS, "-k", 2, out="other").folder / "model.db").read_bytes()
    out = cluster(RECORDS, "-k", 3).folder
    (out / "model.db").write_bytes(other)
    cluster(RECORDS, "-k", 4)
    assert (out / "model.kept-1.db").read_bytes() == other


@pytest.mark.parametrize("is_listed", [True, False], ids=["listed by size", "unlisted"])
@pytest.mark.parametrize("arguments", [["edit", "out", "rename", 1, "One"],
                                       ["cluster", "out/input.jsonl", "-k", 2, "-o", "out"]])
def test_a_folder_of_the_first_release_is_replaced_without_loss(topicle, tmp_path, arguments,
                                                                is_listed):
    out = shutil.copytree(Path(__file__).parents[1] / "format-1", tmp_path / "out")
    changed = change_one_byte(out / "documents.csv")
    if is_listed:
        (out / ".topicle-files").write_text(f"{len(changed)} documents.csv\n")
    force = ["--force"] if arguments[0] == "cluster" else []  # the model has edits
    assert "out/documents.kept-1.csv" in topicle(*arguments, *force).stderr
    assert (out / "documents.kept-1.csv").read_bytes() == changed
    assert "kept" not in topicle(*arguments).stderr


@pytest.mark.parametrize("name", ["matrix", "compare"])
def test_unlisted_results_are_known_by_their_names_and_kept(topicle, tmp_path, name):
    job = Job(topicle, tmp_path, name)
    job.run()
    (job.out / ".topicle-files").unlink()
    changed = change_one_byte(job.table)
    job.run()
    assert (job.out / f"{job.table.stem}.kept-1.csv").read_bytes() == changed


def test_commands_share_a_folder_and_do_not_read_its_results(topicle, tmp_path):
    save(tmp_path / "in.jsonl", RECORDS)
    first = topicle("cluster", ".", "-k", 3, "-o", ".").stdout
    topicle("cluster", ".", "-k", "2..3", "-o", ".")
    topicle("matrix", ".", "-o", ".")
    change_one_byte(tmp_path / "documents.csv")
    for _ in range(2):
        assert topicle("cluster", ".", "-k", 3, "-o", ".").stdout == first
    assert {"k.csv", "matrix.mtx", "documents.kept-1.csv"} <= contents(tmp_path).keys()


@pytest.mark.parametrize("name", ["e.csv", "my list\n100%.ris"])
def test_an_export_replaces_only_an_unchanged_export(cluster, topicle, tmp_path, name):
    cluster(RECORDS, "-k", 3)
    export, target = ["show", "out", "--export", name, "--topic"], tmp_path / name
    target.write_text("mine")
    assert "--force" in topicle(*export, 1, status=1).stderr
    assert target.read_text() == "mine"
    topicle(*export, 1, "--force")
    topicle("show", "out", "--export", "other.csv", "--topic", 1)
    assert topicle(*export, 2).stderr == ""
    changed = change_one_byte(target)
    topicle(*export, 3)
    assert [path.read_bytes() for path in tmp_path.glob("*.kept-*")] == [changed]


def test_an_export_spares_the_models_inputs_from_any_folder(cluster, tmp_path):
    (tmp_path / "stop.csv").write_text("word\n")
    out = cluster(RECORDS, "-k", 3, "--stop-words", "stop.csv").folder
    for target in ["../in.jsonl", "../stop.csv", "documents.csv"]:
        before = (out / target).read_bytes()
        done = subprocess.run([BINARY, "show", ".", "--topic", "1", "--export", target, "--force"],
                              cwd=out, capture_output=True)
        assert done.returncode == 1 and (out / target).read_bytes() == before


def test_an_export_may_share_the_inputs_name_but_not_be_an_input(cluster, topicle, tmp_path):
    cluster(RECORDS, "-k", 2)
    for topic in [2, 1]:
        topicle("show", "out", "--topic", topic, "--export", "part/in.jsonl")
    topicle("cluster", "part/in.jsonl", "-k", 2, "-o", "closer")
    refusal = topicle("show", "closer", "--topic", 1, "--export", "part/in.jsonl", status=1)
    assert "is an input" in refusal.stderr


def test_no_text_names_the_kept_files_that_may_hold_text(cluster):
    change_one_byte(cluster(RECORDS, "-k", 3).folder / "report.html")
    assert "may hold text: report.kept-1.html" in cluster(RECORDS, "-k", 3, "--no-text").stderr
