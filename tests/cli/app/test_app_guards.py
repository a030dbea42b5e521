"""What the app's server refuses. Every request here goes to the test's own server."""

import json
import os
import socket
from pathlib import Path

import pytest

import subjects
from app_server import eventually

RECORDS = subjects.corpus([30, 30, 30])
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.fixture
def app(cluster, serve):
    cluster(RECORDS, "-k", "3")
    return serve("out")


def test_it_listens_on_loopback_alone(app):
    tables = [Path("/proc/net", name) for name in ["tcp", "tcp6"]]
    rows = [line.split() for path in tables if path.exists()
            for line in path.read_text().splitlines()[1:]]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{app.port:04X}")]
    assert listening == [f"0100007F:{app.port:04X}"]


def test_every_address_needs_the_secret_which_is_new_each_time(app, serve):
    secret = app.path.strip("/")
    assert len(secret) == 32 and serve("out").path != app.path
    wrong = secret[:-1] + ("0" if secret[-1] != "0" else "1")
    for path in ["/", "/app.js", f"/{wrong}/", f"/{secret[:-1]}/", f"/{secret}0/", f"/?{secret}/"]:
        for method, body in [("GET", None), ("POST", "{}"), ("PUT", "x")]:
            reply = app.send(method, path, body)
            assert reply.status == 403 and secret.encode() not in reply.body
    assert app.send("POST", f"/{wrong}/list", "{}").status == 403
    assert app.send("GET", app.path, Origin=None).status == 200


def test_it_answers_only_to_its_own_host(app):
    for host in ["example.org", f"example.org:{app.port}", "127.0.0.1", "",
                 f"127.0.0.1:{app.port}.example.org", f"127a0b0c1:{app.port}"]:
        assert app.send("GET", app.path, Host=host, Origin=None).status == 403
        assert app.send("POST", app.path + "list", "{}", Host=host,
                        Origin=f"http://{host}").status == 403
    own = f"localhost:{app.port}"
    assert app.send("POST", app.path + "list", "{}", Host=own, Origin=f"http://{own}").status == 200


def test_it_answers_only_its_own_page(app):
    body = json.dumps({"results": "", "request": {"edit": ["rename", 1, "Theirs"]}})
    for origin in [None, "null", "http://example.org", f"http://127.0.0.1:{app.port + 1}",
                   app.origin + ".example.org", app.origin.replace("http", "https")]:
        reply = app.send("POST", app.path + "edit", body, Origin=origin)
        assert reply.status == 403 and not reply.getheader("Access-Control-Allow-Origin")
    assert app.send("GET", app.path, Origin="http://example.org").status == 403
    assert app.summary()["edits"] == []


def test_the_page_may_run_no_other_script_and_be_in_no_frame(app):
    reply = app.send("GET", app.path)
    policy = reply.getheader("Content-Security-Policy").split("; ")
    assert {"default-src 'none'", "script-src 'self'", "connect-src 'self'",
            "frame-ancestors 'none'"} <= set(policy)
    assert reply.getheader("Referrer-Policy") == "same-origin"


def test_users_text_is_never_sent_as_a_page(app):
    markup = "<script>alert(1)</script>"
    app.edit("rename", 1, markup)
    for request, status in [({"page": "facts"}, 200), ({"html": True}, 200),
                            ({"page": markup}, 400)]:
        reply = app.send("POST", app.path + "ask", json.dumps({"request": request}))
        assert reply.status == status and reply.getheader("X-Content-Type-Options") == "nosniff"
        kind = reply.getheader("Content-Type")
        assert kind in ["application/octet-stream", "text/plain; charset=utf-8"]
    assert app.summary()["topics"][0]["name"] == markup


def test_it_serves_no_file(app):
    for name in ["model.db", "summary.json", "../in.jsonl", "..%2Fin.jsonl", "/app.js"]:
        assert app.send("GET", app.path + name).status == 404


def test_it_opens_no_results_outside_its_folder(app, cluster, tmp_path):
    cluster(RECORDS, "-k", "2", out="other")
    (tmp_path / "out/linked").symlink_to(tmp_path / "other")
    (tmp_path / "out/holder").mkdir()
    (tmp_path / "out/holder/model.db").symlink_to(tmp_path / "other/model.db")
    assert [own["name"] for own in app.call("list")["results"]] == [""]
    for name in ["../other", str(tmp_path / "other"), "linked", "holder", "..", "."]:
        app.post("state", 404, results=name)
        app.post("ask", 404, results=name, request={"page": "facts"})


def test_it_writes_no_file_outside_its_folder(app, tmp_path):
    batch = app.upload({"in.jsonl": LINES})
    for name in ["../x", "../../../x", str(tmp_path / "x"), "a/../../x", "", "a//x", "a/"]:
        assert app.put(batch, name, "text") == 403
        app.post("pubmed", 403, batch=batch, name=name, query="bees")
    assert app.put(batch + 1, "x", "text") == 404
    assert app.put(batch, "in.jsonl", "other text") == 422
    for name in ["../x", str(tmp_path / "x"), "..", ""]:
        app.post("cluster", 403, batch=batch, name=name)
        app.post("rerun", 403, state=app.state(), name=name)
    assert not list(tmp_path.rglob("x"))


@pytest.mark.parametrize("call", ["ask", "edit"])
def test_a_request_may_name_no_path(app, tmp_path, call):
    for request in [{"topic": 1, "export": "stolen.csv"}, {"against": "out"},
                    {"topic": 1, "format": "csv", "force": True}]:
        assert b"may not set" in app.post(call, 403, request=request)
    assert not (tmp_path / "stolen.csv").exists()


def test_an_option_may_name_no_path_and_no_address(app, tmp_path):
    (tmp_path / "words.txt").write_text("bees\n")
    batch = app.upload({"in.jsonl": LINES})
    for options in [{"output": "x"}, {"o": "x"}, {"metadata": "words.txt"}, {"force": True},
                    {"stop-words": "words.txt"}, {"synonyms": "words.txt"}, {"guide": "words.txt"},
                    {"weights": "words.txt"}, {"weights": ["words.txt"]}, {"base-url": app.origin}]:
        for call in ["read", "cluster", "rerun"]:
            app.post(call, 403, batch=batch, options=options, state=app.state(), name="new")
    assert not (tmp_path / "x").exists()


def test_a_long_request_is_refused_before_it_is_read(app):
    path = f"{app.path}file?batch={app.call('batch')['batch']}&name=large.txt"
    assert app.send("POST", app.path + "list", Content_Length="32000001").status == 413
    assert app.send("PUT", path, Content_Length="4000000001").status == 413
    assert app.send("POST", app.path + "list", Transfer_Encoding="chunked").status == 411
    assert app.send("POST", app.path + "list", " " * 31000000 + "{}").status == 200


def test_a_malformed_call_is_refused_and_the_app_goes_on(app):
    for body in ["", "[]", "{", "null", "\xff", "[" * 5000, '{"request": 3}']:
        assert app.send("POST", app.path + "ask", body).status == 400
    app.post("nothing", 404)
    app.post("ask", 422, request={"page": "records", "documents": [90]})
    app.post("ask", 400, request={"edit": ["rename", 1, "Unsaved"]})
    assert app.summary()["edits"] == []


def test_half_a_file_is_not_kept(app, tmp_path):
    batch = app.call("batch")["batch"]
    path = tmp_path / f"out/topicle-inputs/{batch}/half.txt"
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(
            f"PUT {app.path}file?batch={batch}&name=half.txt HTTP/1.1\r\nContent-Length: 99\r\n"
            f"Host: 127.0.0.1:{app.port}\r\nOrigin: {app.origin}\r\n\r\nhalf".encode())
        eventually(path.exists)
    eventually(lambda: not path.exists())


def test_the_browser_gets_an_address_that_works_once(serve, tmp_path):
    opener = tmp_path / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$1" > given.tmp && mv given.tmp given\n')
    opener.chmod(0o755)
    app = serve(browser=True, env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    eventually((tmp_path / "given").exists)
    path = (tmp_path / "given").read_text().strip().removeprefix(app.origin)
    assert path != app.path
    first, second = [app.send("GET", path, Origin=None) for _ in range(2)]
    assert (first.status, first.getheader("Location"), second.status) == (303, app.url, 403)
