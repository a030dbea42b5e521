"""The manual's commands on the sample corpora, and its links."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from conftest import BINARY, ROOT
from subjects import column, table


@pytest.fixture
def follow(tmp_path):
    """Runs a page's shell examples, apart from those that build, and gives what they print."""

    def run(page):
        (tmp_path / "corpora").symlink_to(ROOT / "corpora")
        blocks = re.findall("```sh\n(.*?)```", (ROOT / "docs/guide" / page).read_text(), re.S)
        script = "".join(block for block in blocks if not block.startswith("make"))
        path = f"{Path(BINARY).parent}:{os.environ['PATH']}"
        return subprocess.run(["sh", "-ec", script], cwd=tmp_path, env={**os.environ, "PATH": path},
                              check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


def test_the_first_run(follow, tmp_path):
    assert follow("first-run.md").startswith("6 topics in 120 documents")
    assert column(table(tmp_path / "topics/topics.csv"), "size") == ["20"] * 6


def test_steering(follow, tmp_path):
    assert "Energy storage" in follow("steering.md")
    assert "sleep" not in table(tmp_path / "textbook/H.csv")[0]


def test_models(follow, tmp_path):
    follow("models.md")
    assert column(table(tmp_path / "check.csv"), "topic_name") == ["My topic"] * 5


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))],
                         ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)
