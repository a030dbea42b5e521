"""Bad input and wrong calls get one line, and earlier results stay whole."""

import gzip

import pytest

import samples
from subjects import contents, corpus, save

RECORDS = corpus([20, 20])
XML = samples.pubmed_xml(samples.PAPERS).encode()
ZIPPED = gzip.compress(XML)


def only_line(done):
    assert done.stdout == "" and done.stderr.count("\n") == 1, done.stderr
    return done.stderr.rstrip()


@pytest.mark.parametrize("command", [["cluster", "-k", 2], ["compare", "-k", 2], ["matrix"]],
                         ids=str)
@pytest.mark.parametrize("name, content, cause", [
    ("cut.xml", XML[:-60], "cut"),
    ("cut.xml.gz", ZIPPED[:-30], "cut"),
    ("sum.xml.gz", ZIPPED[:-8] + b"\0\0\0\0" + ZIPPED[-4:], "checksum"),
    ("picture.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
    ("latin.csv", "id,text\n1,café au lait\n".encode("latin-1"), "--encoding"),
    ("stopped.jsonl", b'{"text": "it is"}\n{"text": "as it was"}\n', "no usable text"),
    ("empty.jsonl", b"", ""),
], ids=lambda value: value if isinstance(value, str) else "")
def test_bad_input(topicle, cluster, tmp_path, command, name, content, cause):
    before = contents(cluster(RECORDS, "-k", 2).folder)
    (tmp_path / name).write_bytes(content)
    line = only_line(topicle(*command, name, "-o", "out", status=1))
    assert name in line and cause in line.replace(name, "")
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize("weight", ["-1", "heavy", "nan", "inf"])
def test_a_bad_weight(topicle, tmp_path, weight):
    (tmp_path / "w.csv").write_text(f"moss,2\nowl,{weight}\n")
    done = topicle("cluster", save(tmp_path / "in.jsonl", RECORDS), "--weights", "w.csv",
                   "-o", "out", status=1)
    assert "w.csv:2" in only_line(done) and not (tmp_path / "out").exists()


@pytest.mark.parametrize("k", ["41", "41..50"])
def test_more_topics_than_documents(topicle, tmp_path, k):
    done = topicle("cluster", save(tmp_path / "in.jsonl", RECORDS), "-k", k, status=1)
    assert "41 topics were asked for, but only 40 documents" in only_line(done)


@pytest.mark.parametrize("call, cause", [
    *((["cluster", "-k", k], "-k takes") for k in ["0", "2.5", "many", "9..3", "3..", "1001", ""]),
    (["cluster", "--factors"], "-o DIR"),
    (["cluster", "-k", "2..4", "--tree"], "not a range"),
    (["cluster", "--guide", "g", "--no-refine"], "--no-refine"),
    (["cluster", "--guide", "g", "--method", "lda"], "weighted-nmf"),
    (["cluster", "--across", "speaker", "--method", "lsi"], "weighted-nmf"),
    (["cluster", "--method", "pca"], "kmeans"),
    (["cluster", "--memory", "4"], "unit"),
    (["compare", "-k", "2..4"], "one number"),
    (["compare", "--methods", "nmf,pca"], '"pca"'),
    (["compare", "--methods", ","], "at least one"),
    (["matrix"], "-o DIR"),
], ids=str)
def test_a_wrong_call_is_refused_before_reading(topicle, call, cause):
    assert cause in topicle(*call, "absent.jsonl", status=2).stderr


def test_a_file_in_place_of_the_folder_is_left_alone(topicle, tmp_path):
    name = save(tmp_path / "in.jsonl", RECORDS)
    before = contents(tmp_path)
    assert "cannot write" in only_line(topicle("cluster", name, "-o", name, status=1))
    assert contents(tmp_path) == before
