"""topicle as a process: signals, pipes, limits and terminals."""

import fcntl
import os
import pty
import re
import resource
import select
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest
from conftest import BINARY
from eutils_server import Server

FACTOR = ["factor", "m.csv", "-k2", "-o", "out"]
RECORD = b'{"text": "words that fill the pipe"}\n'


@pytest.fixture
def start(tmp_path):
    (tmp_path / "m.csv").write_text("1,0,2\n0,3,1\n4,1,0\n" * 200)
    (tmp_path / "many.jsonl").write_bytes(RECORD * 50000)

    def popen(*arguments, **options):
        defaults = {
            "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE,
            "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        }
        return subprocess.Popen([BINARY, *arguments], cwd=tmp_path, **defaults | options)

    return popen


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def outcome(process):
    errors = process.communicate(timeout=120)[1].decode()
    return process.returncode, errors


@pytest.mark.parametrize("call", [["help"], ["read", "many.jsonl"]])
def test_a_closed_pipe_is_quiet_and_a_full_disk_is_not(start, closed_pipe, call):
    assert outcome(start(*call, stdout=closed_pipe)) == (0, "")
    with open("/dev/full", "wb") as full:
        assert outcome(start(*call, stdout=full)) == (
            1, "topicle: standard output: No space left on device\n")


def test_a_closed_pipe_stops_an_endless_read(start, closed_pipe):
    process = start("read", "-", stdin=subprocess.PIPE, stdout=closed_pipe, bufsize=0)
    with pytest.raises(BrokenPipeError):
        for _ in range(500):
            process.stdin.write(RECORD * 30000)
    assert outcome(process) == (0, "")


def test_files_are_written_though_nobody_listens(start, closed_pipe, tmp_path):
    assert start(*FACTOR, stdout=closed_pipe, stderr=closed_pipe).wait() == 0
    assert (tmp_path / "out/summary.json").exists()


def test_the_limit_on_file_size_is_an_error(start, tmp_path):
    status, errors = outcome(start(
        *FACTOR, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))))
    assert status == 1 and "File too large" in errors
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_dies_by_a_signal_while_printing(start, number):
    with start("read", "many.jsonl", stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.send_signal(number)
        assert process.wait(60) == -number
        assert process.stderr.read() == b""


def test_dies_by_a_signal_while_waiting_to_write(start, tmp_path):
    (tmp_path / "out").mkdir()
    folder = os.open(tmp_path / "out", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    process = start(*FACTOR)
    while process.poll() is None and not any(
        os.path.realpath(link).endswith("/out") for link in open_files(process)
    ):
        time.sleep(0.01)
    process.terminate()
    assert outcome(process)[0] == -signal.SIGTERM
    os.close(folder)
    assert not os.listdir(tmp_path / "out")


def open_files(process):
    return list(Path(f"/proc/{process.pid}/fd").iterdir())


def test_a_terminal_shows_a_bar_until_the_message(start, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NCBI_API_KEY", raising=False)
    screen, terminal = pty.openpty()
    with Server() as server:
        server.fill(501)
        shown = threading.Event()
        server.faults["efetch"] = [None, lambda to, right: shown.wait(60) and to.reply(right)]
        process = start("pubmed", "q", "-o", "x", "--base-url", server.url, stdout=terminal,
                        stderr=terminal)
        seen = b""
        while b"Saved" not in seen and select.select([screen], [], [], 60)[0]:
            seen += os.read(screen, 4096)
            if b"left" in seen:
                shown.set()
        assert process.wait() == 0
        server.shutdown()
    os.close(screen)
    os.close(terminal)
    assert re.search(rb"\rDownloading \[#{19}-\] 99%, \d+ s left", seen)
    assert b"\r\x1b[KSaved 501 records" in seen
