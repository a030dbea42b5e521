"""Parsing, help, the manual page and completion."""

import json
import os
import re
import shutil
import subprocess

import pytest


@pytest.fixture
def commands(topicle):
    return re.findall(r"^  (\w+)  ", topicle().stdout.split("Commands:")[1], re.M)


def texts(done):
    return [json.loads(line)["text"] for line in done.stdout.splitlines()]


@pytest.mark.parametrize("call", [
    "read a.jsonl --text-field b", "read --text-field=b a.jsonl", "--text-field b read a.jsonl",
    "read --text-field b -- -a.jsonl", "read - --text-field b",
])
def test_options_stand_anywhere(topicle, tmp_path, monkeypatch, call):
    monkeypatch.setenv("POSIXLY_CORRECT", "1")
    record = b'{"a": "first", "b": "second"}\n'
    (tmp_path / "a.jsonl").write_bytes(record)
    (tmp_path / "-a.jsonl").write_bytes(record)
    assert texts(topicle(*call.split(), stdin=record)) == ["second"]


@pytest.mark.parametrize("options", ["-k2 -oout", "-k 2 -o out", "-k=2 -o=out"])
def test_letters_take_values(topicle, tmp_path, options):
    (tmp_path / "m.csv").write_text("1,0,2\n0,3,1\n4,1,0\n")
    topicle("factor", "m.csv", *options.split())
    assert len((tmp_path / "out/H.csv").read_text().splitlines()) == 3


@pytest.mark.parametrize("call, advice", [
    ("raed x", "did you mean read?"),
    ("help PUBMED", "did you mean pubmed?"),
    ("--verison", "did you mean --version?"),
    ("zzzz", "see: topicle help"),
    ("papers.xml", "run: topicle cluster papers.xml"),
    ("it's.xml", "run: topicle cluster 'it'\\''s.xml'"),
    ("read x --thraeds 2", "did you mean --threads?"),
    ("read x --thr=2", "no option --thr; did you mean --threads?"),
    ("read x --text_field a", "did you mean --text-field?"),
    ("read x -threads 2", "did you mean --threads?"),
    ("factor x -k2 -output y", "did you mean --output?"),
    ("read x -Z", "see: topicle help read"),
    ("read x --threads", "--threads needs a value"),
    ("read x --text-field --lines", "--text-field needs a value"),
    ("read x --threads 0", 'not "0"'),
    ("read", "as in: topicle read"),
])
def test_a_wrong_call_gets_one_line_of_advice(topicle, call, advice):
    done = topicle(*call.split(), status=2)
    assert advice in done.stderr and done.stderr.count("\n") == 1 and not done.stdout


def test_messages_cannot_steer_the_terminal(topicle):
    done = topicle("read", "a\x1b[2J\x9b\u202e\n\x7f\u00e9" + os.fsdecode(b"\xff"), status=1)
    assert "a\\u001b[2J\\u009b\\u202e \\u007f\u00e9\ufffd" in done.stderr
    assert done.stderr.count("\n") == 1


def test_every_way_to_ask_for_help(topicle):
    assert len({topicle(*call).stdout for call in ([], ["help"], ["--help"], ["-h"])}) == 1
    calls = ("help read", "read --help", "read x --wrong -h", "--help read")
    assert len({topicle(*call.split()).stdout for call in calls}) == 1
    assert re.fullmatch(r"topicle \d+\.\d+\.\d+\n", topicle("--version").stdout)


def test_help_opens_with_an_example_and_the_main_options(topicle, commands):
    for command in commands:
        assert topicle("help", command).stdout.startswith(f"Example:\n  topicle {command} ")
    text = topicle("help", "pubmed").stdout
    assert re.search(r"Main options:\n  -o, --output FILE .*Connection:.*default: 8", text, re.S)


@pytest.mark.parametrize("width", [56, 80])
def test_help_is_wrapped(topicle, monkeypatch, width):
    unwrapped = topicle("help", "pubmed").stdout.split()
    monkeypatch.setenv("COLUMNS", str(width))
    text = topicle("help", "pubmed").stdout
    assert width - 10 < max(map(len, text.splitlines())) <= width
    assert text.split() == unwrapped


def test_no_two_options_share_a_name(topicle, commands):
    for command in commands:
        labels = re.findall(r"^  ((?:-\w, )*--[\w-]+)", topicle("help", command).stdout, re.M)
        names = [name for label in labels for name in label.split(", ")] + ["-h", "--help"]
        assert len(names) == len(set(names)), command


@pytest.mark.skipif(not shutil.which("groff"), reason="needs groff")
def test_the_manual_page_has_every_option(topicle, commands):
    page = subprocess.run(["groff", "-k", "-man", "-Tutf8", "-ww", "-P-cbou"], text=True,
                          input=topicle("help", "--man").stdout, capture_output=True, check=True)
    assert not page.stderr
    for command in commands:
        for option in re.findall(r"--[\w-]+", topicle("help", command).stdout):
            assert option in page.stdout


@pytest.mark.parametrize("line, offered", [
    ("pub", ["pubmed"]), ("help rea", ["read"]), ("read x --thre", ["--threads"]), ("read x", []),
    ("factor --loss k", ["kl"]), ("factor --loss = k", ["kl"]),
])
def test_completion(topicle, line, offered):
    words = ["topicle", *line.split()]
    script = topicle("help", "--completion").stdout + (
        f"COMP_WORDS=({' '.join(words)}) COMP_CWORD={len(words) - 1}\n"
        f'_topicle topicle {words[-1]} {words[-2]}; echo "${{COMPREPLY[@]}}"'
    )
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == offered
