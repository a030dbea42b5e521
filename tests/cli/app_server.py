"""Runs `topicle app` on loopback, and calls it as its page does."""

import http.client
import json
import socket
import subprocess
import time
from urllib.parse import urlencode, urlsplit


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return result


class App:
    """`eutils` is where its PubMed downloads go; the default refuses every connection."""

    def __init__(self, binary, folder, *arguments, eutils=None, browser=False, **options):
        self.closed = socket.socket()  # Bound, so that no one else has it, but not listening.
        self.closed.bind(("127.0.0.1", 0))
        eutils = eutils or f"http://127.0.0.1:{self.closed.getsockname()[1]}/"
        self.process = subprocess.Popen(
            [binary, "app", *map(str, arguments), "--base-url", eutils, "--retries", "0",
             *["--no-browser"] * (not browser)],
            cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.stderr.read()
        parts = urlsplit(self.url)
        self.port, self.path, self.origin = parts.port, parts.path, f"http://{parts.netloc}"

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.stop()

    def stop(self):
        """Gives what it said."""
        self.closed.close()
        if self.process.poll() is None:
            self.process.terminate()
        said = "" if self.process.stderr.closed else self.process.communicate(timeout=60)[1]
        assert "Sanitizer" not in said and "CRITICAL" not in said, said
        return said

    def send(self, method, path, body=None, **headers):
        """A header that is None is left out. The reply has its bytes as `body`."""
        headers = {"Origin": self.origin} | {
            name.replace("_", "-"): value for name, value in headers.items()}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, path, body,
                           {name: value for name, value in headers.items() if value is not None})
        reply = connection.getresponse()
        reply.body = reply.read()
        connection.close()
        return reply

    def post(self, call, /, status=200, **body):
        reply = self.send("POST", self.path + call, json.dumps(body))
        assert reply.status == status, reply.body
        return reply.body

    def call(self, call, /, **body):
        return json.loads(self.post(call, **body))

    def put(self, batch, name, content):
        query = urlencode({"batch": batch, "name": name})
        return self.send("PUT", f"{self.path}file?{query}", content).status

    def upload(self, files):
        batch = self.call("batch")["batch"]
        for name, content in files.items():
            assert self.put(batch, name, content) == 200
        return batch

    def state(self, results=""):
        return self.call("state", results=results)["state"]

    def ask(self, results="", **request):
        return self.post("ask", results=results, request=request)

    def summary(self, results=""):
        return json.loads(self.ask(results, page="facts"))["summary"]

    def edit(self, *words, results="", status=200, **options):
        request = {"edit": words, "state": self.state(results)} | options
        return self.post("edit", status, results=results, request=request)
