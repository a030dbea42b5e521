"""Fixtures for the tests of the binary. All sample text in these tests is invented."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

import pytest

import subjects
from app_server import App
from texts import read_counts, save

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("TOPICLE", str(ROOT / "build/topicle"))


@pytest.fixture
def topicle(tmp_path):
    """Runs topicle in the test's own folder, and checks its exit status."""

    def run(*arguments, status=0, stdin=b"", **options):
        done = subprocess.run(
            [BINARY, *map(str, arguments)],
            cwd=tmp_path, input=stdin, capture_output=True, timeout=300, **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def read(topicle, tmp_path):
    """Saves text or bytes under a name, and gives the records that topicle finds there."""

    def run(name, content, *options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        lines = topicle("read", *options, "--", name).stdout.splitlines()
        return [json.loads(line) for line in lines]

    return run


@pytest.fixture
def cluster(topicle, tmp_path):
    """Saves the records, clusters them into a folder, and reads the result."""

    def run(records, *options, out="out"):
        name = subjects.save(tmp_path / "in.jsonl", records)
        return subjects.Result(topicle("cluster", name, "-o", out, *options), tmp_path / out)

    return run


@pytest.fixture
def count(topicle, tmp_path):
    """Gives the terms that topicle counts in the documents, however rare or common."""

    def run(documents, *options):
        limits = [f"{limit}=1" for limit in ("--min-df", "--max-df") if limit not in options]
        done = topicle("matrix", save(tmp_path, documents), "-o", "matrix", "--weighting", "count",
                       "--no-auto-weights", *limits, *options)
        return read_counts(tmp_path / "matrix", done.stderr)

    return run


@pytest.fixture
def serve(tmp_path):
    """Starts the app in the test's own folder, and stops it after the test."""
    with contextlib.ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(
            App(BINARY, tmp_path, *arguments, **options))
