"""A browser's tab, used as a reader would use it."""

import base64
import json
import subprocess
import time

from bidi import PATIENCE
from runs import read_csv

TAB, ENTER, BACKSPACE, ESCAPE = "\ue004", "\ue007", "\ue003", "\ue00c"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"

# A view is drawn after its address changes, its figures a frame later, and then the focus is set.
SETTLE = """
const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
await frame();
while (document.querySelector(arguments[0])) await frame();
await frame();"""


class Page:
    def __init__(self, session, downloads):
        self.session, self.downloads = session, downloads
        self.allowed = {"data:", "blob:"}  # How the addresses that it may ask for start.
        self.context = session.call("browsingContext.create", type="tab")["context"]
        self.resize(1280)
        downloads.mkdir(exist_ok=True)
        session.call("browser.setDownloadBehavior",
                     downloadBehavior={"type": "allowed", "destinationFolder": str(downloads)})
        session.events.clear()

    def call(self, method, **parameters):
        return self.session.call(method, context=self.context, **parameters)

    def script(self, body, *arguments):
        """Runs the body of an async function. Its arguments and its result cross as JSON."""
        call = f"(async function () {{{body}}})(...{json.dumps(arguments)})"
        done = self.session.call(
            "script.evaluate", expression=f"{call}.then((value) => JSON.stringify(value ?? null))",
            target={"context": self.context}, awaitPromise=True)
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE / 2
        while not (result := condition()):
            assert time.monotonic() < deadline, "it did not happen"
            time.sleep(0.03)
        return result

    def settle(self):
        self.script(SETTLE, "main[aria-busy]")

    def wait_for_map(self):
        self.script(SETTLE, "[aria-busy]")

    # Going places

    def navigate(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete")

    def visit(self, url):
        self.allowed.add(url.split("#")[0])
        self.navigate("about:blank")
        self.navigate(url)
        self.wait(lambda: self.texts("h1"))
        self.settle()

    def open(self, run, address="", folder="out"):
        self.visit(f"{(run.folder / folder / 'report.html').as_uri()}#{address}")

    def go(self, address):
        self.script("location.hash = arguments[0]", address)
        self.settle()

    def back(self):
        self.script("history.back(); await new Promise((done) => (onhashchange = done))")
        self.settle()

    def reload(self):
        self.call("browsingContext.reload", wait="complete")
        self.settle()

    def resize(self, width, height=900):
        self.call("browsingContext.setViewport", viewport={"width": width, "height": height})

    # Looking

    def each(self, selector, expression):
        """The JavaScript expression's value for each `element` that matches."""
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           f".map((element) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "element.textContent")

    def text(self, selector):
        return self.texts(selector)[0]

    def attributes(self, selector, name):
        return self.each(selector, f"element.getAttribute({json.dumps(name)})")

    def boxes(self, selector):
        return self.each(selector, "element.getBoundingClientRect()")

    def focused(self, expression="textContent"):
        return self.script(f"return document.activeElement.{expression}")

    def screenshot(self, whole=False):
        origin = "document" if whole else "viewport"
        return base64.b64decode(
            self.call("browsingContext.captureScreenshot", origin=origin)["data"])

    def printed(self):
        """The text on paper, without its white space."""
        pdf = base64.b64decode(self.call("browsingContext.print")["data"])
        text = subprocess.run(["pdftotext", "-raw", "-", "-"],
                              input=pdf, capture_output=True).stdout
        return "".join(text.decode().split())

    def console(self):
        return [event["params"]["text"] for event in self.session.events
                if event["method"] == "log.entryAdded"]

    def requests(self):
        return {event["params"]["request"]["url"] for event in self.session.events
                if event["method"] == "network.beforeRequestSent"}

    # Acting

    def act(self, *sources):
        self.call("input.performActions", actions=list(sources))
        self.settle()

    def middle_of(self, selector):
        """Scrolls to the first element that matches."""
        return self.script("""
            const element = document.querySelector(arguments[0]);
            element.scrollIntoView({ block: "center", inline: "center" });
            const { x, y, width, height } = element.getClientRects()[0];
            return [x + width / 2, y + height / 2];""", selector)

    def point(self, x, y, click=False):
        self.act(pointer("mouse", [(x, y)], click))

    def click(self, selector):
        self.point(*self.middle_of(selector), click=True)

    def click_text(self, selector, text):
        href = self.attributes(selector, "href")[self.texts(selector).index(text)]
        self.click(f"{selector}[href={json.dumps(href)}]")

    def wheel(self, x, y, pixels):
        scroll = {"type": "scroll", "x": round(x), "y": round(y), "deltaX": 0, "deltaY": pixels}
        self.act({"type": "wheel", "id": "wheel", "actions": [scroll]})

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ["keyDown", "keyUp"]]
        self.act({"type": "key", "id": "keyboard", "actions": strokes})

    def type(self, selector, keys):
        """In place of what the field holds."""
        self.script("const field = document.querySelector(arguments[0]);"
                    "field.focus(); field.select()", selector)
        self.press(keys)

    def choose(self, selector, value):
        self.script("const menu = document.querySelector(arguments[0]); menu.value = arguments[1];"
                    "menu.dispatchEvent(new Event('change'))", selector, value)
        self.settle()

    def pick_files(self, selector, *paths):
        found = self.call("browsingContext.locateNodes", locator={"type": "css", "value": selector})
        self.call("input.setFiles", element={"sharedId": found["nodes"][0]["sharedId"]},
                  files=list(map(str, paths)))

    def search(self, words):
        self.type("#search", words + ENTER)

    def download(self, selector, name):
        path = self.downloads / name
        path.unlink(missing_ok=True)
        self.click(selector)
        self.wait(lambda: path.exists() and path.stat().st_size)
        return path

    def download_rows(self, selector, name):
        return read_csv(self.download(selector, name))


def pointer(name, path, is_down=True):
    """A mouse, or else a finger, that follows the path; after its first point it is pressed."""
    first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in path]
    down, up = [[{"type": kind, "button": 0}] * is_down for kind in ["pointerDown", "pointerUp"]]
    return {"type": "pointer", "id": name, "actions": [first, *down, *rest, *up],
            "parameters": {"pointerType": "mouse" if name == "mouse" else "touch"}}
