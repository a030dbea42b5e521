"""Every test that takes a `page` runs in Chromium and in Firefox."""

import pytest

import corpora
from bidi import BROWSERS
from page import Page
from runs import Run


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request, tmp_path_factory):
    with BROWSERS[request.param](tmp_path_factory.mktemp(request.param)) as session:
        session.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        yield session


@pytest.fixture
def page(browser, tmp_path):
    """After each test, the console is empty and nothing but the page was asked for."""
    own = Page(browser, tmp_path / "downloads")
    yield own
    own.call("browsingContext.close")
    assert own.console() == []
    assert [url for url in own.requests() if not url.startswith((*own.allowed, "about:"))] == []


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    return lambda records, *options: Run(tmp_path_factory.mktemp("run"), records, *options)


@pytest.fixture(scope="session")
def papers(cluster):
    return cluster(corpora.papers(), "-k", "6", "--keep-boilerplate")


@pytest.fixture(scope="session")
def speeches(cluster):
    return cluster(corpora.speeches(), "-k", "2", "--split", "paragraph", *corpora.AS_IT_IS)
