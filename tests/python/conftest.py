"""Fixtures for the tests of the installed package. All sample text is invented."""

import json
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
ABSTRACTS = ROOT / "corpora/abstracts.jsonl"


@pytest.fixture
def papers():
    """120 abstracts on six subjects, under an index that is not 0, 1, 2…"""
    rows = [json.loads(line) for line in ABSTRACTS.read_text().splitlines()]
    return pd.DataFrame(rows, index=[f"row {500 - n}" for n in range(len(rows))])


@pytest.fixture
def texts(papers):
    return list(papers.title + ". " + papers.text)
