import json
import random
import re
from pathlib import Path
from string import ascii_lowercase

import pytest

from mkdocs_webmcp.engine import Engine, SiteFiles
from tests.assets.test_search import ROOT, ask, injected, urls
from tests.releases.test_built_sites import places_in

CONTENTS = "assets/webmcp/search/pages.json"
CHANCE = random.Random(1)
WORDS = ["".join(CHANCE.choices(ascii_lowercase, k=5)) + "x" for _ in range(4000)]


def page(text, url="a/"):
    return {"location": url, "title": "Page", "text": text}


def index_files(site):
    return {file.relative_to(site).as_posix() for file in (site / "assets/webmcp/search").rglob("*.json")}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    pages = [page(" ".join(WORDS[start::200] * 15), f"{start}/") for start in range(200)]
    others = [page("ﬃ 𠮷 \ufa0e ß", "letters/"), page("authentication", "auth/")]
    return injected(tmp_path_factory.mktemp("site"), pages + others)


def test_a_search_reads_only_its_terms_and_the_texts_that_it_shows(large):
    paths = []

    def read(path):
        paths.append(path)
        return (large / path).read_bytes()

    engine, files = Engine(), SiteFiles(ROOT, read)
    for _ in range(2):
        assert engine.site_tool("search_docs", {"query": WORDS[0]}, files).status == "ok"
    kinds = [re.findall(r"search/([a-z]+)", path)[0] for path in paths]
    assert kinds == ["pages", "sections", "terms", "texts"]
    assert len(index_files(large)) > 30


def test_a_term_is_found_in_whichever_file_it_is(large):
    for at in range(0, len(WORDS), 333):
        assert urls(large, WORDS[at]) == [f"{at % 200}/"]
    assert [urls(large, word) for word in ("𠮷", "\ufa0e", "auth")] == [["letters/"], ["letters/"], ["auth/"]]


def test_two_deployments_share_only_the_table_of_contents(tmp_path):
    first, second, again = (index_files(injected(tmp_path, [page(text)])) for text in ("Fig", "Pear", "Fig"))
    assert first & second == {CONTENTS}
    assert first == again


def test_a_page_that_is_older_than_the_site_recovers(visit, tmp_path):
    tab = visit(injected(tmp_path, [page("Fig")])).expect_error("/search/").go("a/")
    assert tab.call_json({"query": "pear"}, "search_docs")["total"] == 0
    injected(tmp_path, [page("Fig", "b/"), page("Pear")])
    assert tab.call_json({"query": "fig"}, "search_docs")["results"][0]["url"] == tab.root + "b/"


@pytest.mark.parametrize("tool", ["search_docs", "list_pages"])
def test_a_newer_index_is_said_to_be_newer(tmp_path, tool):
    (injected(tmp_path, [page("Fig")]) / CONTENTS).write_text(json.dumps({"version": 4}))
    assert "is newer than this release" in ask(tmp_path, tool, query="fig").text


def test_a_missing_file_is_an_error(tmp_path):
    next(injected(tmp_path, [page("Fig")]).rglob("texts-0.*")).unlink()
    assert ask(tmp_path, "search_docs", query="fig").text == "Error: the search index could not be loaded"


def test_a_site_without_words_finds_nothing(tmp_path):
    assert urls(injected(tmp_path, [{"location": "", "title": ""}]), "fig") == []


def test_version_1_gives_the_answers_of_its_release():
    folder = Path(__file__).parents[1] / "releases/spec-1"
    files = SiteFiles("https://example.com/manual/", lambda path: (folder / "site" / path).read_bytes())
    recorded = json.loads((folder / "answers.json").read_text("utf-8"))
    calls = [call for call in recorded if call[0] in ("search_docs", "list_pages")]
    assert len(calls) == 2
    for tool, arguments, _, text in calls:
        assert places_in(Engine().site_tool(tool, arguments, files).text) == places_in(text)
