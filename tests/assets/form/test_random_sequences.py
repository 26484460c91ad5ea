"""Random keys, clicks, calls, replies and navigation keep the five rules of a form.

RANDOM_SEQUENCES=400 runs more, and RANDOM_SEQUENCE_SEED=123 runs that one alone.
"""

import os
import random
from contextlib import ExitStack
from itertools import product

import pytest

from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support.sequences.forms import FORMS, docs_for
from tests.support.sequences.server import slow_server
from tests.support.sequences.steps import Sequence
from tests.support.sequences.tab import Tab
from tests.support.sites import build_site

PATHS = ("declarative", "imperative")
SETUPS = list(product(("uncached", "cached"), PATHS, FORMS))
SEEDS = range(int(os.environ.get("RANDOM_SEQUENCES", len(SETUPS))))
if "RANDOM_SEQUENCE_SEED" in os.environ:
    SEEDS = [int(os.environ["RANDOM_SEQUENCE_SEED"])]
STEPS = 14


@pytest.fixture(scope="module")
def server():
    with slow_server() as server:
        yield server


@pytest.fixture(scope="module")
def roots(server, tmp_path_factory):
    with ExitStack() as stack:
        roots = {}
        for path in PATHS:
            plugins = [{"webmcp": {"registration": path} if path == "imperative" else {}}]
            site = build_site(tmp_path_factory.mktemp(path), docs_for(server[0]), plugins=plugins)
            roots[path] = stack.enter_context(serve(Site(site)))
        yield roots


@pytest.fixture(scope="module")
def browsers(browser, caching_browser):
    return {"uncached": browser, "cached": caching_browser}


@pytest.fixture
def start(browsers, roots, server):
    _, replies = server
    with ExitStack() as stack:
        stack.callback(replies.release_all)

        def start(cache, path, form, seed=0):
            context = stack.enter_context(browsers[cache].new_context())
            return Sequence(
                random.Random(seed), form, Tab(context.new_page(), roots[path], form.name), replies
            )

        yield start


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("cache", ["uncached", "cached"])
def test_back_uses_the_cache_only_where_it_is_on(start, cache, path):
    tab = start(cache, path, FORMS[1]).tab
    tab.leave()
    tab.back()
    assert tab.look().is_from_cache == (cache == "cached")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_sequence_keeps_the_five_rules(start, seed):
    cache, path, form = SETUPS[seed % len(SETUPS)]
    sequence = start(cache, path, form, seed)
    try:
        for _ in range(STEPS):
            sequence.step()
        sequence.look_back()
        assert sequence.tab.errors == []
    except Exception as error:
        lines = [f"RANDOM_SEQUENCE_SEED={seed}: the {form.name} form, {path}, {cache}", *sequence.log]
        raise AssertionError("\n  ".join(lines) + f"\n{error}") from error
