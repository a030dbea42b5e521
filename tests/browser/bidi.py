"""Starts headless Chromium or Firefox, and speaks WebDriver BiDi to it."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
import urllib.request

import websocket

PATIENCE = 120  # seconds

CHROMIUM_FLAGS = [
    "--headless=new", "--disable-gpu", "--disable-dev-shm-usage", "--disable-quic",
    "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]

# Remote control already turns off updates and telemetry. With no name lookups, nothing is left.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False, "browser.download.alwaysOpenPanel": False,
    "browser.download.viewableInternally.enabledTypes": ""}


class Session:
    """`events` collects those that were subscribed to."""

    def __init__(self, address):
        self.socket = websocket.WebSocket()
        self.socket.connect(address, timeout=PATIENCE, suppress_origin=True, http_no_proxy=["*"])
        self.events, self.sent = [], 0

    def call(self, method, **parameters):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv())).get("id") != self.sent:
            if "method" in message:
                self.events.append(message)
        assert message["type"] == "success", f"{method}: {message['message']}"
        return message["result"]


@contextlib.contextmanager
def announced_port(command, pattern, folder):
    """Runs the command, and gives the port that it prints."""
    log = folder / "log"
    with open(log, "w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, start_new_session=True,
                                   env=dict(os.environ, HOME=str(folder)))
    try:
        deadline = time.monotonic() + PATIENCE
        while not (match := re.search(pattern, log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield int(match[1])
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextlib.contextmanager
def chromium(folder, dark=False):
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={folder / 'profile'}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)  # Chromium has none for root.
    flags += ["--blink-settings=preferredColorScheme=0"] * dark
    wanted = {"webSocketUrl": True,
              "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
    command = ["chromedriver", "--port=0"]
    with announced_port(command, r"successfully on port (\d+)", folder) as port:
        request = json.dumps({"capabilities": {"alwaysMatch": wanted}}).encode()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/session", request, PATIENCE) as answer:
            yield Session(json.load(answer)["value"]["capabilities"]["webSocketUrl"])


@contextlib.contextmanager
def firefox(folder, dark=False):
    preferences = dict(FIREFOX_PREFERENCES, **{"ui.systemUsesDarkTheme": int(dark)})
    (folder / "profile").mkdir()
    (folder / "profile/user.js").write_text("".join(
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
        for name, value in preferences.items()))
    command = [shutil.which("firefox-esr") or "firefox", "--headless", "--no-remote",
               "--profile", folder / "profile", "--remote-debugging-port", "0", "about:blank"]
    with announced_port(command, r"BiDi listening on ws://127\.0\.0\.1:(\d+)", folder) as port:
        session = Session(f"ws://127.0.0.1:{port}/session")
        session.call("session.new", capabilities={})
        yield session


BROWSERS = {"chromium": chromium, "firefox": firefox}
