import json
import random

import pytest

from mkdocs_webmcp.engine import Engine, SiteFiles, for_builds
from tests.support.sites import block, build_site, command, manifest_of, write
from tests.support.visitor import as_registered

ROOT = "https://example.com/docs/"
PLUGINS = ["search", {"webmcp": {"site_tools": True}}]
HEADINGS = ("Key", "Log", "Policy", "Cache", "Class", "Status", "Alias", "Setting", "String", "Configuration")
DOCS = {
    "index.md": "# Home\n\nWelcome. Brakes are mentioned here, among other things.",
    "guide.md": "# Guide\n\n## Brakes\n\nCheck the brake fluid for `List<T>` every year.",
    "ja.md": "# 整備\n\n## 空気圧\n\nタイヤの空気圧は毎月点検してください。\n\n"
    "## オイル\n\nオイルを交換します。",
    "words.md": "# Words\n\n" + "".join(f"## {heading}\n\nText.\n\n" for heading in HEADINGS),
    "code.md": """# Code
## Plain
Written in C over HTTP, 2 times. What does it mean? What does that mean? What does this mean?
## Plus
Written in C++, and built with a compiler of your choice.
## Sharp
Written in C#, and built with a compiler of your choice.
## Two
It speaks HTTP/2 to servers that offer it in their first answer.
## Parsing
Call `parseHeaderValue` or `max_idle_time`. It may raise `PoolTimeout` in a café.
## Kiln
Show the kiln. A kiln is on show, and we show a kiln.
## Commands
To print the state of everything, run `kiln show` in a terminal.
## Valves
A valve leaks.
## Everything
"""
    + "A valve is one of many parts, and one of them leaks at times. Others hum and rattle all day long. "
    * 20,
    "linux.md": "# Linux\n\n## Server\n\n### Install\n\nRun it.\n\n## Desktop\n\n### Install\n\nRun it.",
    "windows.md": "# Windows\n\n## Server\n\n### Install\n\nRun it.",
    "changelog.md": "# Changelog\n\n## 1.2\n\nGaskets, gaskets.",
    "seals.md": "# Seals\n\nOur gaskets are made of cork.",
    "forms.md": "# Sizer\n\n" + block("autosubmit: true\noutput: x", "size") + block("action: /send", "send"),
}


def ask(site, tool, language="", **arguments):
    def read(path):
        return (site / path).read_bytes() if (site / path).exists() else None

    return Engine().site_tool(tool, arguments, SiteFiles(ROOT, read, language))


def results(site, query, **more):
    return json.loads(ask(site, "search_docs", query=query, **more).text)["results"]


def urls(site, query, **more):
    return [result["url"].removeprefix(ROOT) for result in results(site, query, **more)]


def injected(folder, items, languages=None):
    """A site as Zensical indexes it."""
    pages = {
        item["location"]
        + "index.html": f"<html lang={(languages or {}).get(item['location'], 'en')}><head></head>"
        for item in items
    }
    write(folder, pages | {"search.json": json.dumps({"items": items})})
    assert command("inject", "--site-tools", folder).exit_code == 0
    return folder


@pytest.fixture(scope="module", params=["material", "mkdocs", "readthedocs"])
def site(request, tmp_path_factory):
    return build_site(
        tmp_path_factory.mktemp("site"), DOCS, theme=request.param, plugins=PLUGINS, site_url=ROOT
    )


def test_search_docs_in_the_browser(visit, site):
    tab = visit(site).go("guide/")
    site_tools = [tool for tool in manifest_of(site)["tools"] if tool["behavior"] == "site-tool"]
    assert as_registered(tab.tools()) == as_registered(site_tools)
    assert not [url for url in tab.requests if "/webmcp/" in url and "search" in url]

    best, other = tab.call_json({"query": "checking BRAKES"}, "search_docs")["results"]
    assert (best["title"], best["url"], other["title"]) == ("Brakes", tab.root + "guide/#brakes", "Home")
    assert best["excerpt"].startswith("Check the brake fluid for List<T> every year.")
    assert tab.call_json({"query": "空気圧の点検"}, "search_docs")["results"][0]["title"] == "空気圧"
    assert tab.call_json({"query": "zebra (*"}, "search_docs") == {"total": 0, "results": []}
    assert tab.call({}, "search_docs").startswith("Validation failed: query (")
    assert tab.call({}, "list_pages").replace(tab.root, ROOT) == ask(site, "list_pages").text


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("What does PoolTimeout mean?", "Parsing"),
        ("valve leaks", "Valves"),
        ("keys", "Key"),
        ("logging", "Log"),
        ("policies", "Policy"),
        ("caching", "Cache"),
        ("classes", "Class"),
        ("statuses", "Status"),
        ("aliases", "Alias"),
        ("settings", "Setting"),
        ("strings", "String"),
        ("configured", "Configuration"),
        ("config", "Configuration"),
        ("header value", "Parsing"),
        ("parseheadervalue", "Parsing"),
        ("idle time", "Parsing"),
        ("CAFE", "Parsing"),
        ("C", "Plain"),
        ("c++", "Plus"),
        ("C#", "Sharp"),
        ("HTTP/2", "Two"),
        ("http2", "Two"),
        ("kiln show", "Commands"),
        ("gaskets", "Seals"),
        ("gaskets in 1.2", "1.2"),
        ("what does", "Plain"),
        ("空気圧の点検", "空気圧"),
        ("圧", "空気圧"),
        ("ｵｲﾙ", "オイル"),
    ],
)
def test_the_right_section_is_first(site, query, title):
    assert results(site, query)[0]["title"] == title


@pytest.mark.parametrize(
    "forms",
    [
        "cookie cookies",
        "use uses used using",
        "note notes noted noting",
        "embed embeds embedded embedding",
        "verify verified verifier verification",
        "compatible compatibility",
        "serialize serialiser serialization",
        "write writing wrote written",
        "index indexes indices",
    ],
)
def test_the_forms_of_a_word_are_one_term(forms):
    assert len({term for (term,) in for_builds().call("indexTerms", forms.split())}) == 1


@pytest.mark.parametrize("pair", ["note not", "file fill", "pipe pip", "core cors", "https http", "news new"])
def test_words_that_look_alike_stay_apart(pair):
    one, other = for_builds().call("indexTerms", pair.split())
    assert one != other


def test_ascii_text_is_cut_like_any_other():
    chance = random.Random(1)
    texts = ["".join(chance.choices("aabsABC12_/+# .", k=chance.randint(1, 10))) for _ in range(1000)]
    with_other = [text + "\N{NO-BREAK SPACE}" for text in texts]
    assert for_builds().call("indexTerms", texts) == for_builds().call("indexTerms", with_other)


def test_a_section_is_found_by_what_is_above_it(site):
    found = {query: results(site, query)[0] for query in ("install linux desktop", "windows install")}
    assert [one["page"] for one in found.values()] == ["Linux > Desktop", "Windows > Server"]


def test_words_that_objects_have_are_only_words(site):
    assert results(site, "constructor __proto__") == []


def test_every_form_tool_of_a_page_is_named_once(site):
    best = results(site, "sizer")[0]
    assert (best["tools"], best["needsPage"]) == (["size"], ["send"])
    pages = json.loads(ask(site, "list_pages").text)["pages"]
    assert [page for page in pages if "tools" in page] == [
        {"title": "Sizer", "url": ROOT + "forms/", "tools": ["size"], "needsPage": ["send"]}
    ]
    lines = (site / "forms/index.md").read_text("utf-8").splitlines()
    assert ["needs this page" in line for line in lines if line.startswith("[A form")] == [False, True]


def test_tags_and_boost_count(tmp_path):
    docs = {
        "a.md": "# A\n\nPumps. Plumbing.",
        "b.md": "---\nsearch: {boost: 2}\n---\n# B\n\n## Below\n\nPumps, and more.",
        "c.md": "---\ntags: [plumbing]\n---\n# C\n\nText.",
    }
    site = build_site(tmp_path, docs, theme="material", plugins=PLUGINS)
    assert (urls(site, "pumps"), urls(site, "plumbing")) == (["b/#below", "a/"], ["c/", "a/"])


def test_a_word_counts_for_more_in_a_sections_opening(tmp_path):
    padding = "Other matters. " * 50
    texts = {"late/": f"{padding} Pumps.", "early/": f"Pumps. {padding}"}
    items = [{"location": url, "title": "Parts", "text": text} for url, text in texts.items()]
    assert urls(injected(tmp_path, items), "pumps") == ["early/", "late/"]


def test_a_heading_beats_a_few_mentions(tmp_path):
    items = [
        {"location": "repeats/", "title": "Parts", "text": "Pumps. " * 3},
        {"location": "heading/", "title": "Choosing and fitting pumps", "text": "Some other matters."},
    ]
    assert urls(injected(tmp_path, items), "pumps") == ["heading/", "repeats/"]


def test_filler_does_not_weaken_a_heading(tmp_path):
    titles = {"more/": "Spare pumps", "filler/": "About the pumps"}
    items = [{"location": url, "title": title} for url, title in titles.items()]
    assert urls(injected(tmp_path, items), "pumps") == ["filler/", "more/"]


def test_headings_that_have_the_whole_query_beat_a_mention(tmp_path):
    items = [
        {"location": "a/", "title": "Notes"},
        {"location": "a/#mentions", "title": "Seals", "text": "Pumps wear them."},
        {"location": "b/", "title": "Pumps"},
        {"location": "b/#headed", "title": "Seals", "text": "Some other matters."},
    ]
    assert urls(injected(tmp_path, items), "seals of pumps")[:2] == ["b/#headed", "a/#mentions"]


def test_a_heading_gains_nothing_by_repeating_its_pages_title(tmp_path):
    titles = {"a/": "Parts", "a/#own": "Pumps", "b/": "Pumps", "b/#repeated": "Pumps"}
    items = [{"location": url, "title": title} for url, title in titles.items()]
    assert urls(injected(tmp_path, items), "pumps") == ["a/#own", "b/", "b/#repeated"]


def test_a_section_with_an_example_comes_before_its_equal(tmp_path):
    docs = {"a.md": "# Tell\n\nPumps.\n\nprime now", "b.md": "# Show\n\nPumps.\n\n    prime now"}
    assert urls(build_site(tmp_path, docs, theme="material", plugins=PLUGINS), "pumps") == ["b/", "a/"]


def test_translations_do_not_push_out_the_readers_language(tmp_path):
    others = {f"{code}/kiln/": code for code in ("de", "es", "fr", "ja", "pt-BR")}
    items = [{"location": url, "title": "Kiln", "text": f"{code[:2]}word"} for url, code in others.items()]
    items += [
        {"location": "kiln/", "title": "Ovens", "text": "A kiln."},
        {"location": "new/", "title": "Kiln"},
    ]
    site = injected(tmp_path, items, others)
    assert urls(site, "kiln", language="en-GB") == urls(site, "kiln") == ["new/", "kiln/"]
    assert sorted(urls(site, "kiln", language="pt")) == ["new/", "pt-BR/kiln/"]
    assert urls(site, "frword", language="en") == ["fr/kiln/"]


@pytest.mark.parametrize(("tool", "key"), [("search_docs", "results"), ("list_pages", "pages")])
def test_long_answers_come_in_parts(tmp_path, tool, key):
    items = [{"location": f"{'p' * 60}{n}/", "title": "Kiln", "text": 'a "kiln" ' * 50} for n in range(40)]
    site = injected(tmp_path, items)
    count = json.loads(ask(site, tool, query="kiln").text)["parts"]
    parts = [ask(site, tool, query="kiln", part=part + 1).text for part in range(count)]
    assert max(map(len, parts)) <= 1500
    assert [one["url"] for part in parts for one in json.loads(part)[key]] == [
        ROOT + item["location"] for item in items
    ]
    assert ask(site, tool, query="kiln", part=99).text.startswith("Error: there is no part 99")


@pytest.mark.parametrize("index", ["{", "[]", '{"docs": [1]}', '{"items": [{"location": 1}]}'])
def test_a_file_that_is_no_index_fails_the_search_and_not_the_build(tmp_path, index):
    site = write(injected(tmp_path, [{"location": "", "title": "Kiln"}]), {"search.json": index})
    assert command("inject", "--site-tools", site).exit_code == 0
    assert ask(site, "search_docs", query="kiln").text == "Error: the search index could not be loaded"


def test_two_keywords_find_the_word_that_joins_them(tmp_path):
    assert urls(injected(tmp_path, [{"location": "a/", "title": "Websocket"}]), "web socket") == ["a/"]
