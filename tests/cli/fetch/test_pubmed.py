"""topicle pubmed, always against a server on the loopback interface."""

import datetime
import gzip
import json
import os
import re
import signal
import sqlite3
import subprocess
import threading
import time
import xml.etree.ElementTree as ElementTree
from contextlib import closing

import pytest
from conftest import BINARY
from eutils_server import DOCTYPE, KEY, Server, search_result

SPOOL = "out.xml.topicle-partial"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    monkeypatch.delenv("NCBI_EMAIL", raising=False)
    with Server() as running:
        yield running
        running.shutdown()


@pytest.fixture
def pubmed(topicle, server):
    def run(*arguments, output="out.xml", **options):
        return topicle("pubmed", "--base-url", server.url, "-o", output, *arguments, **options)

    return run


def pmids_in(path):
    return [int(pmid.text) for pmid in ElementTree.parse(path).iterfind("*/*/PMID")]


def answer(text, status=200, *headers):
    return lambda handler, right: handler.reply(text, status, headers)


def test_saves_a_search_as_pubmed_xml(pubmed, server, tmp_path):
    pmids = server.fill(501)
    assert pubmed("psoas", "abscess").stdout == "Saved 501 records in out.xml\n"
    assert sorted(os.listdir(tmp_path)) == [".topicle-files", "out.xml"]
    assert pmids_in(tmp_path / "out.xml") == server.fetched() == pmids
    text = (tmp_path / "out.xml").read_text()
    assert "<i>study</i> 1001 of \u03b2-cells &amp; caf\u00e9s" in text and DOCTYPE in text
    assert server.requests[0]["term"] == "psoas abscess"
    assert all(r["tool"] == "topicle" and "email" not in r for r in server.requests)


def test_compresses_by_name(pubmed, server, tmp_path):
    server.fill(1400)
    pubmed("q")
    pubmed("q", output="new/out.xml.gz")
    packed = (tmp_path / "new/out.xml.gz").read_bytes()
    assert gzip.decompress(packed) == (tmp_path / "out.xml").read_bytes()


def test_records_the_query_and_its_date(pubmed, server, tmp_path):
    server.fill(2)
    query = '"a&b"[tiab] OR <c>?>\nNOT d+\u00e9 %41'
    pubmed(query)
    assert server.requests[0]["term"] == query
    found = re.search(r"<\?topicle (.*?)\?>\n<Pubmed", (tmp_path / "out.xml").read_text())
    recorded = ElementTree.fromstring(f"<x {found[1]}/>").attrib
    assert recorded == {"query": query, "date": str(datetime.date.today())}


@pytest.mark.parametrize("query", ['"a&b" <c>?>\nd', '"word" OR ' * 9000 + "end"], ids=len)
def test_reading_the_file_tells_of_the_search(pubmed, server, topicle, query):
    server.fill(2)
    server.withheld = {1001}
    pubmed(query, "--allow-missing", output="out.xml.gz")
    done = topicle("read", "out.xml.gz")
    assert json.loads(done.stdout)["id"] == "1002"
    shown = query.replace("\n", " ")
    assert done.stderr == (
        f'topicle: out.xml.gz holds the PubMed search "{shown}" of {datetime.date.today()}, '
        "less 1 that PubMed did not send\n"
    )


def test_keeps_books(pubmed, server, tmp_path):
    pmids = server.fill(2)
    server.records[1001] = (
        "<PubmedBookArticle><BookDocument><PMID>1001</PMID></BookDocument></PubmedBookArticle>"
    )
    pubmed("q")
    assert pmids_in(tmp_path / "out.xml") == pmids


def test_slices_by_date_to_pass_the_cap(pubmed, server, tmp_path):
    pmids = server.fill(10001, days_apart=8)
    pubmed("q")
    assert pmids_in(tmp_path / "out.xml") == server.fetched() == pmids


def test_slices_a_crowded_day_by_pmid(pubmed, server, tmp_path):
    server.entered = {pmid: "2020/02/29" for pmid in (50000001, 50000000, 1)}
    server.most_listed = 2
    pubmed("a OR b")
    assert sorted(pmids_in(tmp_path / "out.xml")) == [1, 50000000, 50000001]


def test_gives_up_slicing_if_the_server_ignores_it(pubmed, server):
    server.fill(1)
    server.faults["esearch"] = [answer(search_result(5, [1001]))] * 99
    assert "counted 5 records but sent 1" in pubmed("q", status=1).stderr
    assert len(server.requests) == 4


@pytest.mark.parametrize("key, rate", [("", 3), (KEY, 10)])
def test_keeps_to_the_rate(pubmed, server, monkeypatch, key, rate):
    monkeypatch.setenv("NCBI_API_KEY", key)
    server.fill(500 * rate)
    start = time.monotonic()
    pubmed("q")
    assert len(server.requests) == rate + 1
    assert server.requests[-1]["time"] - start >= 1
    assert {request.get("api_key", "") for request in server.requests} == {key}


PASSING_FAULTS = {
    "429": answer(json.dumps({"error": "API rate limit exceeded", "count": "11"}), 429),
    "502": answer("<html><body>Bad Gateway</body></html>", 502),
    "error in a 200": answer("<eSearchResult><ERROR>Backend failed</ERROR></eSearchResult>"),
    "html in a 200": answer("<html><pre>Pubmed-entry ::= {}</pre></html>"),
    "no closing tag": lambda handler, right: handler.reply(right[:-9]),
    "hang-up": lambda handler, right: handler.reply(right, unsent=40),
    "empty": answer(""),
}


@pytest.mark.parametrize("fault", PASSING_FAULTS)
def test_retries(pubmed, server, tmp_path, fault):
    pmids = server.fill(3)
    server.faults = {page: [PASSING_FAULTS[fault]] for page in server.faults}
    pubmed("q")
    assert pmids_in(tmp_path / "out.xml") == pmids
    assert len(server.requests) == 4


def error(words, status):
    return answer(f"<eFetchResult><ERROR>{words}</ERROR></eFetchResult>", status)


@pytest.mark.parametrize("fault", [
    error("Search Backend failed: the query timed out", 200),
    error("External viewer error: Empty Response", 400),
    answer("Error occurred: proxy_stream()", 400),
    error("Words that nobody has seen before", 200),
], ids=["backend", "viewer", "proxy", "unknown"])
def test_a_passing_fault_under_200_or_400_gets_every_retry(pubmed, server, tmp_path, fault):
    pmids = server.fill(1)
    server.faults["esearch"] = [fault] * 4
    pubmed("q", "--retries=3", status=1)
    assert len(server.requests) == 4
    server.faults["efetch"] = [fault] * 3
    pubmed("q", "--retries=3")
    assert pmids_in(tmp_path / "out.xml") == pmids


def failing_if(server, is_bad):
    def reply(handler, right):
        if is_bad(server.requests[-1]["id"].split(",")):
            return error("External viewer error: Empty Response", 400)(handler, right)
        return handler.reply(right)

    server.faults["efetch"] = [reply] * 999


def test_halves_a_batch_that_keeps_failing(pubmed, server, tmp_path):
    pmids = server.fill(40)
    failing_if(server, lambda ids: len(ids) > 10)
    pubmed("q")
    assert pmids_in(tmp_path / "out.xml") == pmids
    sizes = [request["id"].count(",") + 1 for request in server.requests[1:]]
    assert sizes == [40, 40, 40, 20, 10, 10, 20, 10, 10]


@pytest.mark.parametrize("source", [["q"], ["--ids", "-"]], ids=["search", "list"])
def test_a_record_that_always_fails_is_named_and_costs_no_other(pubmed, server, tmp_path, source):
    pmids = server.fill(4)
    failing_if(server, lambda ids: "1003" in ids)
    listed = " ".join(map(str, pmids)).encode()
    done = pubmed(*source, "--retries=1", stdin=listed, status=1)
    assert "PMID 1003\n" in done.stderr and "Empty Response" in done.stderr
    server.requests.clear()
    pubmed(*source, "--retries=1", "--allow-missing", stdin=listed)
    assert set(server.fetched()) == {1003}
    assert pmids_in(tmp_path / "out.xml") == [1004, 1002, 1001]


def test_an_outage_does_not_try_every_record(pubmed, server):
    server.fill(64)
    failing_if(server, lambda ids: True)
    assert "Empty Response" in pubmed("q", "--retries=1", status=1).stderr
    assert len({r["id"] for r in server.requests[1:] if "," not in r["id"]}) == 4


def test_a_busy_server_is_not_sent_more_and_smaller_requests(pubmed, server):
    server.fill(4)
    server.faults["efetch"] = [answer("", 429)] * 9
    pubmed("q", "--retries=1", status=1)
    assert len(server.requests) == 3


def test_a_resumed_file_has_the_date_of_its_search(pubmed, server, tmp_path):
    server.fill(2)
    server.faults["efetch"] = [answer("", 500)]
    pubmed("q", "--retries=0", status=1)
    with closing(sqlite3.connect(tmp_path / SPOOL)) as spool, spool:
        spool.execute("UPDATE records SET record = '2020-02-03' WHERE key = 'date'")
    pubmed("q")
    assert 'date="2020-02-03"' in (tmp_path / "out.xml").read_text()


@pytest.mark.parametrize("query, fault", [("other", [answer("", 500)]), ("q", [])],
                         ids=["another query", "a withdrawn record"])
def test_searches_anew_if_the_kept_list_cannot_serve(pubmed, server, tmp_path, query, fault):
    server.fill(3)
    server.withheld, server.faults["efetch"] = {1003}, list(fault)
    pubmed("q", "--retries=0", status=1)
    pmids = server.fill(2)
    pubmed(query)
    assert pmids_in(tmp_path / "out.xml") == pmids


def test_explains_a_redirection_to_the_page_on_misuse(pubmed, server):
    page = server.url + "/misuse/error/abuse.shtml"
    server.faults["esearch"] = [answer("", 302, ("Location", page))]
    done = pubmed("q", status=1)
    assert "has blocked this network address" in done.stderr and page in done.stderr
    assert len(server.requests) == 1


def test_replaces_only_its_own_unchanged_download(pubmed, server, tmp_path):
    out = tmp_path / "out.xml"
    out.write_text("mine")
    assert "--force" in pubmed("q", status=1).stderr
    assert not server.requests and os.listdir(tmp_path) == ["out.xml"]
    server.fill(1)
    pubmed("q", "--force")
    server.fill(2)
    assert "kept" not in pubmed("q").stderr
    out.write_text(changed := out.read_text().replace("Invented", "Reviewed"))
    assert "out.kept-1.xml" in pubmed("q").stderr
    assert (tmp_path / "out.kept-1.xml").read_text() == changed


def test_refuses_an_address_that_is_not_http(topicle):
    done = topicle("pubmed", "q", "-o", "x", "--base-url", "ftp://127.0.0.1/", status=2)
    assert "takes an http" in done.stderr


def test_waits_as_long_as_the_server_asks(pubmed, server):
    server.fill(1)
    server.faults["esearch"] = [answer("", 429, ("Retry-After", 1))]
    pubmed("q")
    assert server.requests[1]["time"] - server.requests[0]["time"] >= 1
    server.faults["esearch"] = [answer("", 503, ("Retry-After", 3600))]
    assert "try again in 60 minutes" in pubmed("q", status=1).stderr


def test_a_lasting_error_is_quoted_and_spares_the_old_file(pubmed, server, tmp_path):
    (tmp_path / "out.xml").write_text("old")
    complaint = "<eSearchResult><ERROR>Bad\nquery</ERROR></eSearchResult>"
    server.faults["esearch"] = [answer(complaint)] * 9
    done = pubmed("q", "--force", status=1)
    assert done.stderr == "topicle: 127.0.0.1: the server reports an error: Bad query\n"
    assert len(server.requests) == 3
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.xml": "old"}


def test_follows_no_redirection(pubmed, server):
    server.faults["esearch"] = [answer("", 307, ("Location", server.url + "/other"))]
    assert "HTTP status 307" in pubmed("q", "--retries=0", status=1).stderr
    assert len(server.requests) == 1


def test_an_empty_result_names_the_phrase(pubmed, tmp_path):
    done = pubmed("nosuchword", status=1)
    assert "did not find: nosuchword" in done.stderr and "no records" in done.stderr
    assert not os.listdir(tmp_path)


def test_asks_again_for_what_a_reply_left_out(pubmed, server, tmp_path):
    pmids = server.fill(3)
    server.faults["efetch"] = [lambda handler, right: handler.reply(server.efetch(
        {"retmode": "xml", "id": "1002"}))]
    pubmed("q")
    assert pmids_in(tmp_path / "out.xml") == pmids
    assert server.requests[-1]["id"] == "1003,1001"


def test_a_short_download_is_saved_only_on_request(pubmed, server, tmp_path):
    server.fill(3)
    server.withheld = {1002}
    done = pubmed("q", status=1)
    assert "PMID 1002" in done.stderr and "counted 3 records but sent 2" in done.stderr
    assert os.listdir(tmp_path) == [SPOOL]
    pubmed("q", "--allow-missing")
    assert pmids_in(tmp_path / "out.xml") == [1003, 1001]
    assert ' missing="1"?>' in (tmp_path / "out.xml").read_text()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resumes_with_the_same_list_if_the_result_has_changed(pubmed, server, tmp_path, number):
    pmids = server.fill(600)
    stalled = threading.Event()
    server.faults["efetch"] = [None, lambda handler, right: stalled.set()]
    with subprocess.Popen(
        [BINARY, "pubmed", "q", "--base-url", server.url, "-o", "out.xml"], cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as first:
        assert stalled.wait(60)
        rival = pubmed("q", status=1)
        first.send_signal(number)
    assert first.returncode == -number
    assert "another download is using it" in rival.stderr
    assert number == signal.SIGKILL or os.listdir(tmp_path) == [SPOOL]
    assert KEY.encode() not in (tmp_path / SPOOL).read_bytes()
    server.fill(601)
    server.requests.clear()
    assert "500 of 600" in pubmed("q").stderr
    assert [request["page"] for request in server.requests] == ["efetch"]
    assert server.fetched() == list(range(1100, 1000, -1))
    assert pmids_in(tmp_path / "out.xml") == pmids
    assert sorted(os.listdir(tmp_path)) == [".topicle-files", "out.xml"]


@pytest.mark.parametrize("change", ["day = date('now', '-8 days')", "source = 1"])
def test_does_not_resume_from_old_or_foreign_records(pubmed, server, tmp_path, change):
    pmids = server.fill(501)
    server.faults["efetch"] = [None, answer("", 500)]
    assert "run the same command" in pubmed("q", "--retries=0", status=1).stderr
    with closing(sqlite3.connect(tmp_path / SPOOL)) as spool, spool:
        spool.execute(f"UPDATE records SET {change}")
    server.requests.clear()
    pubmed("q")
    assert server.fetched() == pmids


def test_never_shows_the_key(pubmed, server, monkeypatch):
    server.faults["esearch"] = [answer(json.dumps({"error": f"no {KEY}"}), 400)]
    assert pubmed("q", "--retries=0", status=1).stderr.endswith("400: no [key]\n")
    monkeypatch.setenv("NCBI_API_KEY", "mistyped")
    done = pubmed("q", "--retries=0", status=1)
    assert "check NCBI_API_KEY" in done.stderr and "mistyped" not in done.stderr


def test_sends_the_users_address(pubmed, server, monkeypatch):
    server.fill(1)
    monkeypatch.setenv("NCBI_EMAIL", "a+b@example.org")
    pubmed("q")
    pubmed("q", "--email", "c@example.org")
    assert [r["email"] for r in server.requests] == ["a+b@example.org"] * 2 + ["c@example.org"] * 2


def test_reads_no_file_that_a_reply_names(pubmed, server, tmp_path):
    (tmp_path / "secret").write_text("hidden words")
    server.fill(1)
    server.faults["efetch"] = [lambda handler, right: handler.reply(right.replace(
        DOCTYPE, f'<!DOCTYPE PubmedArticleSet [<!ENTITY e SYSTEM "{tmp_path}/secret">]>',
    ).replace("Invented", "&e;"))]
    pubmed("q")
    assert "hidden words" not in (tmp_path / "out.xml").read_text()


@pytest.mark.parametrize("content", [
    b"1003\n1001\n\n1003\n",
    b"1003, 1001\n",
    b"1003 1001",
    b"PMID: 1003\nPMID: 1001\n",
    b"My list\nPMID: 1003\nhttps://pubmed.ncbi.nlm.nih.gov/1001/\n",
    b"Review\n\nYear;Pubmed ID\n2020;1003\n2021;\n2021;NA\n2022;1001\n",
    "pmid\r\n1003.0\r\n1001.0\r\n".encode("utf-16"),
])
def test_downloads_a_list(pubmed, server, tmp_path, content):
    server.fill(3)
    (tmp_path / "ids").write_bytes(content)
    pubmed("--ids", "ids")
    assert pmids_in(tmp_path / "out.xml") == [1003, 1001]


@pytest.mark.parametrize("content, message", [
    ("1001\nPMC1002\n", "ids:2: expected one PMID"),
    ("1001,2020\n1002,2021\n", "ids:1: expected one PMID"),
    ("PMID\n30 514 039\n", "ids:2: expected one PMID"),
    ("PMID\n30,514,039\n", "ids:2: expected one PMID"),
    ("PMID\n", "holds no PMIDs"),
])
def test_refuses_an_unclear_list(pubmed, server, tmp_path, content, message):
    (tmp_path / "ids").write_text(content)
    assert message in pubmed("--ids", "ids", status=1).stderr
    assert not server.requests


def test_names_unknown_pmids(pubmed, server, tmp_path):
    server.fill(1)
    empty = answer("<eFetchResult><ERROR>ID list is empty!</ERROR></eFetchResult>", 400)
    server.faults["efetch"] = [None, empty]
    assert "no record for PMID 7\n" in pubmed("--ids", "-", stdin=b"7\n1001\n").stderr
    assert pmids_in(tmp_path / "out.xml") == [1001]


@pytest.mark.parametrize("arguments, output", [
    ([], "x"), ([" "], "x"), (["q", "--ids", "ids"], "x"), (["--ids", "ids"], "./ids"),
    (["q"], "."), (["q"], "-"), (["q"], "new/"),
])
def test_wrong_calls_ask_nothing(pubmed, server, tmp_path, arguments, output):
    (tmp_path / "ids").write_text("1001\n")
    pubmed(*arguments, output=output, status=2)
    assert not server.requests and os.listdir(tmp_path) == ["ids"]
