"""Runs topicle on invented documents."""

import csv
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("TOPICLE", str(ROOT / "build/topicle"))


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Run:
    """A folder with an input, and cluster's results for it."""

    def __init__(self, folder, records, *options):
        self.folder, self.records, self.out = folder, records, folder / "out"
        (folder / "in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        self.topicle("cluster", "in.jsonl", "-o", "out", *options)

    def topicle(self, *arguments):
        done = subprocess.run([BINARY, *arguments], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def summary(self, folder="out"):
        return json.loads((self.folder / folder / "summary.json").read_text())

    def table(self, name):
        return read_csv(self.out / name)

    def topic_of(self, document):
        return next(row["topic"] for row in self.table("documents.csv") if row["id"] == document)
