"""Times the app's answers as its page asks for them. Keep the machine idle.

    python3 tests/bench/app.py build/topicle arxiv.jsonl -k 30

The aims are 0.1 s for a view or a search, and 0.3 s for an edit, saved. CPU time is the server's.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Callable

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from app_server import App  # noqa: E402

RUNS = 5
Work = Callable[[], object]


def cpu_seconds(app: App) -> float:
    fields = Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def show(app: App, name: str, work: Work, before: Work = list, after: Work = list) -> None:
    runs = []
    for _ in range(RUNS):
        before()
        wall, cpu = time.perf_counter(), cpu_seconds(app)
        work()
        runs.append((time.perf_counter() - wall, cpu_seconds(app) - cpu))
        after()
    wall, cpu = (median(column) for column in zip(*runs))
    print(f"{name:32} {wall:6.3f} s wall {cpu:5.2f} s CPU", flush=True)


def time_views(app: App) -> None:
    summary, state = app.summary(), app.state()
    first, second, *_ = (keyword["term"] for keyword in summary["topics"][0]["keywords"])
    records = summary["counts"]["records"]
    views = {
        "overview": {"page": "facts"},
        "every document's place": {"page": "entries"},
        "a list's 25 documents": {"page": "records",
                                  "documents": [n * records // 25 for n in range(25)]},
        "search for a word": {"page": "hits", "search": first.split()[0]},
        "search for two keywords": {"page": "hits", "search": f"{first} {second}"},
        "search for a phrase": {"page": "hits", "search": '"we show that"'},
        "search for no term": {"page": "hits", "search": "zyzzyva"},
        "more like these": {"page": "hits", "documents": [1, 2, 3]},
    }
    for name, request in views.items():
        show(app, name, lambda: app.ask(state=state, **request))


def time_edits(app: App) -> None:
    def undo() -> None:
        app.edit("undo")

    edits = [["rename", 1, "Mine"], ["merge", 1, 2], ["split", 1], ["discard", 3],
             ["move", *(f"@{row}" for row in range(1, 101)), 1]]
    for words in edits:
        show(app, f"edit: {words[0]}", lambda: app.edit(*words), after=undo)
    show(app, "edit: undo", undo, before=lambda: app.edit("merge", 1, 2))
    show(app, "overview after an edit", app.summary, lambda: app.edit("merge", 1, 2), undo)


def main(binary: str, corpus: str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([binary, "cluster", corpus, *options, "-o", folder], check=True,
                       capture_output=True)
        with App(os.path.abspath(binary), folder, ".") as app:
            time_views(app)
            time_edits(app)


if __name__ == "__main__":
    main(*sys.argv[1:])
