"""Times each view of a report in headless Chromium: report.py DIR/report.html [WORD]

Prints the milliseconds from a change of address until the view is painted.
"""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "browser"))

from bidi import chromium  # noqa: E402
from page import Page  # noqa: E402

TIME = """
const start = performance.now();
location.hash = arguments[0];
await new Promise((done) => (onhashchange = done));
while (document.querySelector("[aria-busy]")) await new Promise((done) => setTimeout(done));
await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
return performance.now() - start;"""


def main(path, word="model"):
    print(f"{Path(path).stat().st_size / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with chromium(Path(folder)) as session:
            page = Page(session, Path(folder) / "downloads")
            page.visit(f"{Path(path).resolve().as_uri()}#steering")
            print(f"{page.script('return performance.now()'):6.0f} ms  loading")
            for view in ["topic/1", "topic/2", "topic/3", "map", "overview", "map", "theme/1",
                         "trends", "fields", "documents", "documents?order=newest", "document/1",
                         f"documents?q={word}", f"documents?q={word}s", f"map?q={word}"]:
                print(f"{page.script(TIME, view):6.0f} ms  {view}")


if __name__ == "__main__":
    main(*sys.argv[1:])
