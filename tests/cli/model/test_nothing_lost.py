"""A folder of results holds the old results or the new, whatever happens to a run."""

import itertools
import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import BINARY

from subjects import column, contents, corpus, save, table

RECORDS = corpus([14, 12, 10, 8])
OLD = ["-k", 3, "--factors", "--split", 30]
RUNS = [["cluster", "in.jsonl", "-k", "4", "-o", "out"], ["edit", "out", "merge", "1", "2"],
        ["update", "out", "in.jsonl", "-o", "out"]]


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    library = tmp_path_factory.mktemp("faults") / "faults.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-D_GNU_SOURCE",
                    Path(__file__).parents[1] / "faults.c",
                    "-o", library], check=True)
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}


def results(folder):
    return {name: data for name, data in contents(folder).items() if "unfinished" not in name}


@pytest.mark.parametrize("arguments", RUNS, ids=lambda words: words[0])
@pytest.mark.parametrize("fault", [{}, {"FAULT_DISK": "full"}], ids=["kill", "full disk"])
def test_a_fault_at_any_step_leaves_the_old_or_the_new(cluster, topicle, tmp_path, faults, fault,
                                                       arguments):
    out = cluster(RECORDS, *OLD).folder
    old = contents(shutil.copytree(out, tmp_path / "old"))
    topicle(*arguments)
    new, seen = contents(out), []
    for step in itertools.count(1):
        shutil.rmtree(out)
        shutil.copytree(tmp_path / "old", out)
        done = subprocess.run([BINARY, *arguments, "--threads", "1"], cwd=tmp_path, text=True,
                              env=os.environ | faults | fault | {"FAULT_STEP": str(step)},
                              capture_output=True)
        if done.returncode == 0:
            break
        if fault:
            assert done.returncode == 1 and "No space left on device" in done.stderr
            assert results(out) == contents(out)
        is_whole = (out / "summary.json").exists()
        if not is_whole:
            assert "made anew" in topicle("show", "out").stderr
        seen.append(([old, new].index(results(out)), is_whole))
    assert {(0, True), (0, False), (1, False)} <= set(seen)
    assert contents(out) == new


def test_a_killed_assign_leaves_no_mix_and_the_next_run_tidies(cluster, topicle, tmp_path, faults):
    cluster(RECORDS, *OLD)
    save(tmp_path / "few.jsonl", RECORDS[:9])
    arguments, new = ["assign", "out", "few.jsonl", "-o", "new"], tmp_path / "new"
    topicle(*arguments)
    after = contents(new)
    for step in itertools.count(1):
        assert "kept" not in topicle("assign", "out", "in.jsonl", "-o", "new").stderr
        before = contents(new)
        assert before.keys() == after.keys()
        done = subprocess.run([BINARY, *arguments, "--threads", "1"], cwd=tmp_path,
                              env=os.environ | faults | {"FAULT_STEP": str(step)})
        left = {item for item in contents(new).items() if not item[0].startswith(".")}
        assert left <= set(before.items()) or left <= set(after.items())
        assert len(left) == 3 or not (new / "summary.json").exists()
        if done.returncode == 0:
            break
    assert step > 10


def test_show_clears_what_a_killed_run_left(cluster, topicle, tmp_path, faults):
    out = cluster(RECORDS, *OLD).folder
    before = contents(out)
    subprocess.run([BINARY, *RUNS[0], "--threads", "1"], cwd=tmp_path,
                   env=os.environ | faults | {"FAULT_STEP": "3"})
    assert contents(out) != before
    topicle("show", "out")
    assert contents(out) == before


def test_a_limit_on_file_size_names_the_file_and_changes_nothing(cluster, topicle):
    out = cluster(RECORDS, *OLD).folder
    old = contents(out)
    for arguments in RUNS:
        done = topicle(*arguments, status=1, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (20000, 20000)))
        assert "File too large" in done.stderr and "out/" in done.stderr
        assert contents(out) == old


def test_edits_at_once_all_take_effect(cluster, topicle, tmp_path):
    out = cluster(RECORDS, "-k", 4).folder
    commands = [*(["edit", "out", "rename", str(n), f"name {n}"] for n in range(1, 5)),
                *[["show", "out", "--topic", "1"]] * 4]
    runs = [subprocess.Popen([BINARY, *words], cwd=tmp_path, stdout=subprocess.DEVNULL)
            for words in commands]
    assert [run.wait() for run in runs] == [0] * len(runs)
    names = [f"name {n}" for n in range(1, 5)]
    assert column(table(out / "topics.csv"), "name") == names
    assert column(json.loads(topicle("show", "out", "--json").stdout)["topics"], "name") == names


def test_an_edited_model_is_replaced_only_by_force(cluster, topicle):
    out = cluster(RECORDS, "-k", 4).folder
    fresh = contents(out)
    topicle("edit", "out", "rename", 1, "Mine")
    edited = contents(out)
    assert "--force" in topicle(*RUNS[0], status=1).stderr
    assert contents(out) == edited
    topicle(*RUNS[0], "--force")
    assert contents(out) == fresh


def test_outdated_files_go_and_all_others_stay(cluster, tmp_path):
    out = cluster(RECORDS, *OLD).folder
    mine = {"notes.txt": b"mine", "H.csv": (out / "H.csv").read_bytes() + b"my remark\n"}
    for name, data in mine.items():
        (out / name).write_bytes(data)
    assert "H.csv is from an earlier run" in cluster(RECORDS, "-k", 4).stderr
    assert contents(out) == contents(cluster(RECORDS, "-k", 4, out="fresh").folder) | mine
    (out / "passages.csv").write_text("mine too")
    cluster(RECORDS, "-k", 4)
    assert (out / "passages.csv").read_text() == "mine too"


def test_other_commands_spare_a_models_folder_and_input(cluster, topicle):
    out = cluster(RECORDS, "-k", 4).folder
    before = contents(out)
    for arguments in [["assign", "out", "in.jsonl", "-o", "out"],
                      ["show", "out", "--topic", 1, "--export", "out/../out/documents.csv"],
                      ["show", "out", "--topic", 1, "--export", "./in.jsonl"]]:
        assert "choose another" in topicle(*arguments, status=1).stderr
    assert contents(out) == before


def test_a_stranger_named_model_db_is_not_replaced(topicle, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/model.db").write_text("mine")
    save(tmp_path / "in.jsonl", RECORDS)
    assert "--force" in topicle(*RUNS[0], status=1).stderr
    assert contents(tmp_path / "out") == {"model.db": b"mine"}


def test_results_beside_the_input_are_not_read_as_input(topicle, tmp_path):
    save(tmp_path / "in.jsonl", RECORDS)
    first = topicle("cluster", ".", *OLD, "-o", ".").stdout
    assert topicle("cluster", ".", *OLD, "-o", ".").stdout == first
