"""Folders, archives, bad input and the limits of `topicle read`. Every sample is invented."""

import gzip
import json
import os
import resource
import subprocess

import pytest
import samples
from conftest import BINARY
from samples import EXPORTS, PAPERS, WRAPPINGS, as_bytes, tarred, workbook, zipped

RIS = samples.ris(PAPERS).encode()
MIB = 1 << 20


def ids(done):
    return [json.loads(line)["id"] for line in done.stdout.splitlines()]


@pytest.fixture
def refusal(topicle, tmp_path):
    def run(name, content, **options):
        (tmp_path / name).write_bytes(as_bytes(content))
        message = topicle("read", name, "--threads", 2, status=1, **options).stderr
        assert message.startswith(f"topicle: {name}") and message.count("\n") == 1
        return message

    return run


@pytest.mark.parametrize("name", WRAPPINGS)
def test_packed_input_from_a_file_or_a_pipe(topicle, read, name):
    packed = WRAPPINGS[name](RIS)
    assert read("packed", packed) == read("a.ris", RIS)
    assert ids(topicle("read", "-", stdin=gzip.compress(packed))) == ["101", "102", "103"]


def test_gzip_files_can_be_joined(read):
    assert read("a.gz", gzip.compress(RIS[:99]) + gzip.compress(RIS[99:])) == read("a.ris", RIS)


FILES = {"b/two.txt": "Two.", "a.ris": RIS, ".hidden.txt": "No.", "photo.png": b"\x89PNG\0\0"}


def test_a_folder_and_its_archive_skip_and_name_the_same_files(topicle, tmp_path):
    (tmp_path / "in/b").mkdir(parents=True)
    for name, content in FILES.items():
        (tmp_path / "in" / name).write_bytes(as_bytes(content))
    (tmp_path / "in/b/loop").symlink_to("..")
    (tmp_path / "in.zip").write_bytes(zipped(dict(sorted(FILES.items()))))
    for given in "in", "in.zip":
        done = topicle("read", given)
        assert ids(done) == ["101", "102", "103", "b/two.txt"]
        assert f"skipped 1 hidden file: {given}/.hidden.txt" in done.stderr
        assert f"skipped 1 file of no known format: {given}/photo.png" in done.stderr


def test_many_files_keep_their_order_at_any_thread_count(topicle, tmp_path):
    for n in range(1, 100):
        papers = [PAPERS[0] | {"pmid": str(n * 1000 + i)} for i in range(n * 7 % 50)]
        packed = gzip.compress(samples.pubmed_xml(papers).encode())
        (tmp_path / f"{n:02}.xml.gz").write_bytes(packed)
    expected = [str(n * 1000 + i) for n in range(1, 100) for i in range(n * 7 % 50)]
    for threads in 1, 2, 7:
        assert ids(topicle("read", ".", "--threads", threads)) == expected


def test_an_export_without_abstracts_gets_advice(topicle):
    done = topicle("read", "-", stdin=b"PMID,Title,Authors\n1,Moss,Lark A\n2,Owls,Wren B\n")
    assert ids(done) == ["1", "2"] and "no abstracts" in done.stderr


def test_another_encoding_must_be_named(refusal, read):
    content = "title,text\nMoss,one\nCafé,two\n".encode("cp1252")
    assert "a.csv:3: not valid UTF-8; name the file's encoding" in refusal("a.csv", content)
    assert read("a.csv", content, "--encoding", "windows-1252")[1]["title"] == "Café"


@pytest.mark.parametrize("name", ["pubmed.xml", "jats.nxml", "endnote.xml", "export.ris", "wos.txt",
                                  "export.bib", "array.json", "records.jsonl", "table.xlsx",
                                  "pubmed-abstracts.txt", "table.csv"])
def test_a_cut_off_export(refusal, name):
    content = as_bytes(EXPORTS[name](PAPERS[::-1]))
    place = content.find(b"were damp")
    assert "cut off" in refusal(name, content[:place if place > 0 else -30])


@pytest.mark.parametrize("name", WRAPPINGS)
def test_cut_off_packing(refusal, name):
    packed = WRAPPINGS[name](RIS)
    assert "cut off" in refusal("a", packed[:min(len(packed) - 30, 700)])


def with_wrong_checksum(content):
    packed = gzip.compress(content)
    return packed[:-8] + bytes([packed[-8] ^ 1]) + packed[-7:]


@pytest.mark.parametrize("name, content, cause", [
    ("a.xml", samples.pubmed_xml(PAPERS).replace("</PubmedArticleSet>", ""), "cut off"),
    ("a.xml", samples.pubmed_xml(PAPERS).replace("crabs", "<i>"), ":4: the XML is damaged"),
    ("a.xml", "<?xml version='1.0'?><recipe/>", "XML, but not from PubMed"),
    ("a.gz", with_wrong_checksum(RIS), "wrong checksum"),
    ("a.tgz", with_wrong_checksum(tarred({"a": RIS})), "wrong checksum"),
    ("a.jsonl", '{"text": "a"}\n{"text": b}\n', ":2: not valid JSON"),
    ("a.json", "Moss", "not a format"),
    ("a.csv", "abstract,text\nmoss grew,owls flew\n", "choose with --text-field"),
    ("a.csv", "x,y\n1,2\n", 'name one with --text-field; it has "x", "y"'),
    ("a.txt", "1: Lark A. Moss. J Moss. 2020;3:1. PMID:\n5.\n\n2: Wren B.", 'format "PubMed"'),
    ("a.csv", "text,b\n" + "moss,1\n" * 2 + "moss" * 200 + ",1\n\0\n", ":5: a zero byte"),
    ("a.bin", bytes(range(256)), "a binary file"),
    ("a.xls", b"\xd0\xcf\x11\xe0\0\0", "save it as .docx or .xlsx"),
], ids=lambda value: value if len(value) < 20 else "")
def test_bad_input_names_its_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)


def limit_memory(mebibytes=1000):
    os.environ.update(OMP_NUM_THREADS="1", MALLOC_ARENA_MAX="1")  # as the docs advise
    resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.fixture(scope="module")
def limits():
    """AddressSanitizer reserves terabytes, so a build with it runs without them."""
    done = subprocess.run([BINARY, "--version"], preexec_fn=limit_memory, capture_output=True)
    return {} if b"Sanitizer" in done.stderr else {"preexec_fn": limit_memory}


def endless(start, filler):
    return gzip.compress(start) + gzip.compress(filler * (4 * MIB // len(filler))) * 2000


def nested(pack, times):
    return pack(nested(pack, times - 1)) if times else RIS


CITATION = "<PubmedArticleSet><MedlineCitation>"
PAST_A_LIMIT = {
    "record.gz": lambda: endless(b'{"text": "', b"moss "),
    "document.gz": lambda: endless(b"", b"moss "),
    "expansion.gz": lambda: endless(CITATION.encode(), b"</MedlineCitation><MedlineCitation>".rjust(
        MIB)),
    "values.json": lambda: '{"text": "a", "b": [' + "{}," * 1500000 + "{}]}",
    "index.json": lambda: json.dumps({"abstract_inverted_index": {"moss" * 9000: [0] * 90000}}),
    "nesting.json": lambda: '{"a":' * 2000 + "1" + "}" * 2000,
    "nesting.xml": lambda: CITATION + "<a>" * 2000 + "</a>" * 2000 + "</MedlineCitation>",
    "nesting.html": lambda: "<html>" + "<div>" * 2000,
    "attributes.html": lambda: "<html><p " + " ".join(f"a{n}=1" for n in range(50000)) + ">",
    "columns.csv": lambda: "text" + ",c" * 30000 + "\nmoss\n",
    "nesting.zip": lambda: nested(WRAPPINGS["zip"], 9),
    "nesting.gz": lambda: nested(gzip.compress, 9),
    "strings.xlsx": lambda: workbook({"A": "<row>" + '<c t="s"><v>0</v></c>' * 9000 + "</row>"},
                                     strings=f"<si><t>{'moss ' * 200000}</t></si>"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_in_little_memory(refusal, limits, name):
    assert "limit" in refusal(name, PAST_A_LIMIT[name](), **limits)


@pytest.mark.parametrize("mebibytes", [280, 320, 360])
@pytest.mark.parametrize("name, content", [
    ("a.json", lambda: '{"text": "a", "b": [' + '{"c": 1},' * 700000 + "1]}"),
    ("a.html", lambda: gzip.compress(b"<html>") + gzip.compress(b"<p>moss " * MIB, 1) * 10),
], ids=["json", "html"])
def test_a_lack_of_memory_is_a_message(topicle, tmp_path, limits, name, content, mebibytes):
    if not limits:
        pytest.skip("needs a build without sanitizers")
    (tmp_path / name).write_bytes(as_bytes(content()))
    done = topicle("read", name, status=1, preexec_fn=lambda: limit_memory(mebibytes))
    assert done.stderr == "topicle: out of memory\n"


@pytest.mark.parametrize("name, start, filler", [
    ("a.xml", "<PubmedArticleSet>", "<!DOCTYPE ["), ("a.bib", "@a{k,", "a={x}y"),
    ("a.bib", "@a{k,", '} @a{t={{},\n'), ("a.csv", "text\n", '"a"b,'), ("a.md", "# ", "]("),
    ("a.json", "{", '"abstract_inverted_index":{"'), ("a.vtt", "WEBVTT\n0:0 --> 0:1\n", "{\\"),
])
def test_what_never_closes_takes_no_quadratic_time(tmp_path, limits, name, start, filler):
    (tmp_path / name).write_text(start + filler * 400000)
    done = subprocess.run([BINARY, "read", tmp_path / name], capture_output=True, **limits)
    assert done.returncode in (0, 1)


def test_entities_read_no_file_and_do_not_multiply(topicle, tmp_path, limits):
    os.mkfifo(tmp_path / "pipe")  # opening it would never return
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    doctype = ('<!DOCTYPE a SYSTEM "pipe" [<!ENTITY file SYSTEM "pipe"><!ENTITY e0 "laugh">'
               f'{laughs}<!ENTITY % outer SYSTEM "pipe">%outer;]>')
    text = "Moss &file; &e12;"
    for content in (
        doctype + CITATION + f"<Abstract><AbstractText>{text}</AbstractText></Abstract>"
                             "</MedlineCitation></PubmedArticleSet>",
        zipped({"word/document.xml": f"{doctype}<a><t>{text}</t></a>"}),
        zipped({"xl/workbook.xml": f"{doctype}<a><si><t>{text}</t></si></a>"}),
        f'<!DOCTYPE html SYSTEM "pipe"><p>{text}',
    ):
        done = subprocess.run([BINARY, "read", "-"], input=as_bytes(content), cwd=tmp_path,
                              capture_output=True, timeout=60, **limits)
        assert done.returncode in (0, 1) and b"laugh" not in done.stdout


def test_members_of_an_archive_are_never_written(topicle, tmp_path):
    members = {"../out.txt": "One.", f"{tmp_path}/in.txt": "Two.",
               "a.zip": zipped({"b.txt": "Three."})}
    done = topicle("read", "-", stdin=tarred(members),
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert len(ids(done)) == 3
    assert not os.listdir(tmp_path) and not (tmp_path.parent / "out.txt").exists()
