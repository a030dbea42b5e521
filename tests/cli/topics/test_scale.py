"""Corpora larger than the sample, the memory and the table of spellings."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BINARY
from subjects import Result, column, contents, corpus, save, table, vocabulary

RECORDS = corpus([2400, 1800, 1200, 600], length=12)


@pytest.fixture
def fit(topicle, tmp_path):
    def run(records, *options, folder="out", **more):
        done = topicle("cluster", save(tmp_path / "in.jsonl", records), "-k4", "-o", folder,
                       *options, **more)
        return Result(done, tmp_path / folder)

    return run


def test_every_document_is_placed_from_a_small_sample(fit):
    result = fit(RECORDS, "--sample", 200)
    assert "a sample of 200 of the 6000" in result.stderr
    assert column(result.documents, "id") == column(RECORDS, "id")
    assert result.finds(RECORDS) > 0.99


def test_refinement_learns_words_that_the_sample_lacks(fit, topicle, tmp_path):
    """Each tag is in four documents of one subject; the sample has about one tag in eight."""
    records = [dict(record) for record in RECORDS]
    probes = []
    for subject in range(4):
        own = [record for record in records if record["subject"] == subject]
        for n in range(50):
            tag = f"tag{subject}x{n}"
            for record in own[4 * n:4 * n + 4]:
                record["text"] += f" The {tag}."
            probes.append({"id": tag, "text": tag, "subject": subject})
    result = fit(records, "--sample", 200)
    topicle("assign", "out", save(tmp_path / "probes.jsonl", probes), "-o", "new")
    topic_of = dict(zip(column(records, "subject"), result.labels))
    assert (column(table(tmp_path / "new/documents.csv"), "topic") ==
            [topic_of[probe["subject"]] for probe in probes])


def test_a_sample_in_which_most_terms_are_rare(fit):
    records = [record | {"text": f"{record['text']} The code{n // 3}."}
               for n, record in enumerate(RECORDS)]
    assert fit(records, "--sample", 200).finds(records) > 0.99


def test_streaming_depends_on_neither_threads_nor_order(fit):
    first = fit(RECORDS, "--sample", 300, "--threads", 1)
    second = fit(RECORDS, "--sample", 300, "--threads", 3, folder="second")
    assert contents(first.folder) == contents(second.folder)
    shuffled = random.Random(2).sample(RECORDS, len(RECORDS))
    assert fit(shuffled, "--sample", 300, folder="third").by_id == first.by_id


def test_the_seed_draws_the_sample(fit):
    fits = [column(fit(RECORDS, "--sample", 200, "--no-refine", "--seed", seed).documents, "fit")
            for seed in (0, 1)]
    assert sum(abs(float(a) - float(b)) > 0.01 for a, b in zip(*fits)) > len(RECORDS) / 10


@pytest.mark.parametrize("options", [[], ["--no-refine"], ["--method", "kmeans"]])
def test_little_memory_needs_no_other_option(fit, tmp_path, options):
    (tmp_path / "spill").mkdir()
    records = corpus([3000] * 4, length=8, common=2)
    result = fit(records, "--memory", "100K", *options,
                 env=os.environ | {"TMPDIR": str(tmp_path / "spill")})
    assert "as many as --memory allows" in result.stderr
    assert result.finds(records) > 0.95
    assert not os.listdir(tmp_path / "spill")


def test_a_guide_survives_streaming(fit, tmp_path):
    (tmp_path / "guide.txt").write_text("Rare: " + ", ".join(vocabulary(3)[:3]))
    result = fit(RECORDS, "--sample", 400, "--guide", "guide.txt")
    named = [record["subject"] for record, row in zip(RECORDS, result.documents)
             if row["topic_name"] == "Rare"]
    assert named.count(3) > 580 and len(named) < 620


def test_an_unusable_temporary_folder_is_named(topicle, tmp_path):
    done = topicle("cluster", save(tmp_path / "in.jsonl", RECORDS), "--memory", "100K", status=1,
                   env=os.environ | {"TMPDIR": str(tmp_path / "missing")})
    assert "missing: No such file" in done.stderr and "TMPDIR" in done.stderr


def test_an_interrupt_leaves_nothing_of_what_was_spilled(tmp_path):
    content = (tmp_path / save(tmp_path / "in.jsonl", RECORDS)).read_bytes()
    with subprocess.Popen(
        [BINARY, "cluster", "-", "--memory", "100K", "-o", "out"], cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)}, stdin=subprocess.PIPE, bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any("/topicle-" in os.path.realpath(link).removeprefix(str(tmp_path))
                      for link in Path(f"/proc/{process.pid}/fd").iterdir()):
            process.stdin.write(content)
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    assert os.listdir(tmp_path) == ["in.jsonl"]
