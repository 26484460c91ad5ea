"""What lets an assistant find its answer in two calls."""

import json
import random
import re
import subprocess

import pytest

from tests.support.sites import ROOT as PROJECT
from tests.support.sites import block, build_site, command, write

ROOT = "https://example.com/docs/"
PADDING = "Other matters follow here.\n\n"
CODE = "\n".join(f"rule-{number} {{ color: red }}" for number in range(57))
OPERATORS = ["|>", "??", "?.", "=>", "::", "!==", "**opts", "*args", "$ref", "{%", "<<-", "...rest", "@"]
VEILED = """# Veiled

## Plain <span hidden>aardvark</span>

The walrus <span style="display: none">walrus badger</span> swims.<span class="d-none">The</span>

<div hidden><h2 id="draft">Cheetah</h2><p>Dingo <b>emu</b></p><script>let x</script><p>ferret</p></div>

## Further

<template><p>gazelle</p></template><noscript>hyena</noscript>

<div hidden="until-found">Ibex</div>

<table><tr><td><img alt="" src="data:,"> <span hidden>jackal</span> </td></tr></table>
"""
LINK = "Use [the `very long` label](https://other.example/page) and "
FORM = "autosubmit: true\noutput: x"


def redirect(target):
    return f'<!doctype html><html><head><meta http-equiv="refresh" content="0; url={target}"></head></html>'


DOCS = {
    "index.md": "# Home\n\nWelcome. The opts and args rest on a ref.",
    "guide.md": "# Guide\n\nFirst.\n\n## Brakes\n\nSee [home](index.md)."
    "\n\n```sh\n# no heading\nbleed --all\n```\n\n### Pads\n\nThin.\n\n## Tyres\n\nRound.",
    "long.md": f"# Long\n\n## {'Wide ' * 30}\n\n```css\n{CODE}\n```\n\n## Deep\n\n{PADDING * 600}"
    f"The gasket is made of:\n\n- cork\n\n{PADDING * 200}### Below\n\nLast.",
    "huge.md": "# Huge\n\n" + "".join(f'## Entry {n}\n\n### Use {n}\n\nA "kiln" 𠮷.\n\n' for n in range(300)),
    "signs.md": "# Signs\n\n"
    + "".join(f"## Sign {at}\n\nWrite `{sign}` there.\n\n" for at, sign in enumerate(OPERATORS)),
    "styled.md": "# Styled\n\n<style>.zebra { top: 0 }</style>\n\n## Live\n\nBefore.\n\n"
    "<script>\nokapi(1 < 2)\n</script>\n\nAfter.",
    "veiled.md": VEILED,
    "linked.md": f"# Linked\n\n## Chain\n\n{LINK * 60}quokka.\n\n"
    + "".join(f"### Step {n}\n\n{LINK}\n\n" for n in range(9))
    + f"## Herd\n\n{LINK * 8}bison.\n\n"
    + "".join(f"### Calf {n}\n\n#### Hoof {n}\n\n{LINK * 2}\n\n" for n in range(9)),
    "nested.md": "# Nested\n\n## Outer\n\nTapirs.\n\n> Note\n>\n> ## Inner\n>\n> Aside.\n\nBack.\n\n## Next",
    "cited.md": "# Cited\n\n## Claim\n\nLemurs leap.[^far]\n\n## Rest\n\nSloths stay.[^near]\n\n"
    "[^far]: Ten metres.\n\n    At most.\n\n[^near]: Asleep.",
    "forms.md": f"# Forms\n\n## Sizer\n\n{block(FORM, 'size')}\n\n## Sender\n\n"
    + block("action: /send", "send")
    + "\n\n## Crowd\n\n"
    + "".join(f'<form toolname="tool-{n}" tooldescription="Do"></form>\n\n' for n in range(243)),
    "old/index.html": redirect("../guide/"),
    "older.html": redirect("/docs/old/#tyres"),
    "oldest/index.html": redirect(ROOT + "older.html"),
    "away.html": redirect("https://other.example/"),
    "loop.html": redirect("loop.html"),
}


def answers(site, calls, over_mcp=True, root=ROOT):
    job = json.dumps({"folder": str(site), "root": root, "overMcp": over_mcp, "calls": calls})
    line = ["node", PROJECT / "tests/support/site_tools.js"]
    return json.loads(subprocess.check_output(line, input=job.encode()))


def read(site, *urls, over_mcp=True):
    return [one["text"] for one in answers(site, [("read_page", {"url": url}) for url in urls], over_mcp)]


def found(site, *queries, over_mcp=True):
    calls = [("search_docs", {"query": query}) for query in queries]
    return [json.loads(one["text"])["results"] for one in answers(site, calls, over_mcp)]


@pytest.fixture(scope="module", params=["material", "mkdocs"])
def site(request, tmp_path_factory):
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    settings = {"theme": request.param, "site_url": ROOT, "markdown_extensions": ["footnotes"]}
    return build_site(tmp_path_factory.mktemp("site"), DOCS, plugins=plugins, **settings)


def test_a_fragment_gives_its_section_with_the_subsections(site):
    brakes, pads, unknown, whole = read(site, "guide/#brakes", "guide/#pads", "guide/#nowhere", "guide/")
    assert brakes.startswith(f"## Brakes\n\nSee [home]({ROOT}")
    assert brakes.endswith("bleed --all\n```\n\n### Pads\n\nThin.")
    assert pads == "### Pads\n\nThin."
    assert whole.startswith("# Guide\n")
    assert unknown == f"[The page has no such anchor, so this is the whole page.]\n\n{whole}"


def test_every_spelling_of_a_url_gives_the_page(site):
    endings = ["/", "", "/index.md", ".md", "/index.html", "/index.html.md", ".html", ".html.md", "/?q=1"]
    assert set(read(site, *(f"guide{ending}#tyres" for ending in endings))) == {"## Tyres\n\nRound."}


def test_the_index_that_each_page_points_to_can_be_read(site):
    (index,) = read(site, f"{ROOT}llms.txt")
    assert f"- [Guide]({ROOT}guide/index.md)" in index


def test_redirects_are_followed(site):
    assert read(site, "old/", "old/#pads", "old/index.md") == read(site, "guide/", "guide/#pads", "guide/")
    assert set(read(site, "older.html", "oldest/#pads")) == {"## Tyres\n\nRound."}
    away, loop = read(site, "away.html", "loop.html")
    assert away.startswith("Error: the page has moved to https://other.example/")
    assert loop.endswith("never reach a page")


def test_a_page_that_does_not_fit_begins_with_its_outline(site):
    long, huge, deep = read(site, "long/", "huge/", "long/#below")
    assert re.match(
        r"\[Outline.*\n- Long \(#long, \d+\)\n.*\n  - Deep \(#deep, 22\d\d\d\)\n    - Below", long
    )
    assert deep == "### Below\n\nLast."
    assert "Outline" not in huge
    (huge,) = read(site, "huge/", over_mcp=False)
    assert re.search(r"  - Entry 1 \(#entry-1, \d+\)\n.*\[\d+ more headings]\n\n# Huge", huge, re.DOTALL)


def test_a_code_block_that_fits_in_a_part_is_whole(site):
    parts = answers(site, [("read_page", {"url": "long/", "part": part}) for part in range(1, 5)], False)
    assert sum(CODE in part["text"] for part in parts) == 1


def test_a_result_has_its_sections_markdown_only_over_mcp(site):
    (bleed, *_), (gasket, *_) = found(site, "bleed", "gasket")
    assert [bleed["text"]] == read(site, "guide/#brakes")
    assert "The gasket is made of:\n\n- cork" in gasket["text"]
    assert 4000 < len(gasket["text"]) <= 8000
    ((in_browser,),) = found(site, "gasket", over_mcp=False)
    assert "text" not in in_browser
    assert in_browser["excerpt"].startswith("…The gasket is made of: cork")


@pytest.mark.parametrize("over_mcp", [False, True])
def test_max_chars_bounds_every_answer(site, over_mcp):
    chance = random.Random(1)
    asked = [
        ("search_docs", {"query": query}) for query in ("kiln", "gasket", "wide crowd", "red " + "z" * 99)
    ]
    asked += [("read_page", {"url": url}) for url in ("long/", "huge/", "huge/#no", "forms/", "x" * 150)]
    calls = [
        (
            tool,
            given | {"max_chars": int(200 * 250 ** chance.random() ** 2), "part": chance.choice([1, 1, 2])},
        )
        for tool, given in [*asked, ("list_pages", {})] * 12
    ]
    for (tool, given), answer in zip(calls, answers(site, calls, over_mcp), strict=True):
        assert len(answer["text"]) <= given["max_chars"], (tool, given)
        if re.match("Error|Validation", answer["text"]):
            # The URL of the section "Wide Wide…" has 180 characters.
            is_too_small = "URL does not fit" in answer["text"] and given["max_chars"] < 400
            assert is_too_small or re.match("Error: there is no (part 2|page)", answer["text"])


def test_max_chars_has_limits(site):
    calls = [("read_page", {"url": "long/", "max_chars": given}) for given in (None, 10**6, 199, "many")]
    usual, most, *refused = (answer["text"] for answer in answers(site, calls))
    assert 19_000 < len(usual) <= 20_000 < len(most)
    assert set(refused) == {"Validation failed: max_chars (Give a whole number from 200 to 50000.)"}


def test_a_result_names_only_a_few_tools_of_its_own_section(site):
    sizer, sender, crowd = (results[0] for results in found(site, "sizer", "sender", "crowd"))
    assert [(one.get("tools"), one.get("needsPage")) for one in (sizer, sender)] == [
        (["size"], None),
        (None, ["send"]),
    ]
    *named, more = crowd["needsPage"]
    assert (named[0], more) == ("tool-0", f"… {243 - len(named)} more")
    assert len(answers(site, [("list_pages", {})])[0]["text"]) < 1000


def test_operators_are_found(site):
    for wording in ("{}", "What does {} mean?"):
        for at, results in enumerate(found(site, *map(wording.format, OPERATORS))):
            assert results[0]["url"] == f"{ROOT}signs/#sign-{at}", OPERATORS[at]
    assert found(site, "what is |>?", "tyres??") == found(site, "|>", "tyres")


def test_styles_and_scripts_are_not_found(site):
    zebra, okapi, (live,) = found(site, "zebra", "okapi", "live")
    assert (zebra, okapi, live["excerpt"]) == ([], [], "Live: Before. After.")


def test_hidden_text_is_neither_found_nor_shown(site):
    hidden = ["aardvark", "badger", "cheetah", "dingo", "emu", "ferret", "gazelle", "hyena"]
    assert found(site, *hidden) == [[]] * len(hidden)
    (walrus,), (ibex,), (jackal,) = found(site, "walrus", "ibex", "jackal")
    assert (walrus["title"], walrus["excerpt"]) == ("Plain", "The walrus swims.")
    assert ibex["excerpt"] == jackal["excerpt"] == "Ibex jackal"


def test_a_section_brings_the_footnotes_that_it_cites(site):
    claim, rest, whole = read(site, "cited/#claim", "cited/#rest", "cited/")
    assert claim == "## Claim\n\nLemurs leap.[^far]\n\n[^far]: Ten metres.\n\n    At most."
    assert rest.count("Asleep") == whole.count("Asleep") == whole.count("Ten metres") == 1
    assert [results[0]["text"] for results in found(site, "lemurs", "sloths")] == [claim, rest]


def test_a_heading_within_a_note_does_not_end_a_results_text(site):
    ((tapirs,),) = found(site, "tapirs")
    assert tapirs["text"].endswith("> Aside.\n\nBack.")
    assert [tapirs["text"]] == read(site, "nested/#outer")


def test_a_cut_text_begins_outside_links_and_ends_on_no_heading(site):
    sizes = range(700, 2600, 37)
    calls = [("search_docs", {"query": word, "max_chars": n}) for word in ("quokka", "bison") for n in sizes]
    for (_, given), answer in zip(calls, answers(site, calls), strict=True):
        text = json.loads(answer["text"])["results"][0]["text"]
        assert given["query"] in text
        assert re.match(r"## |\[…]\n\n(Use |and |\[the )", text), text
        assert not text.partition("\n\n[… read_page")[0].split("\n")[-1].startswith("#"), text


def test_in_a_preview_a_results_links_lead_to_the_preview(site):
    preview = "https://preview.example/7/"
    (answer,) = answers(site, [("search_docs", {"query": "bleed"})], root=preview)
    assert f"See [home]({preview})" in json.loads(answer["text"])["results"][0]["text"]


def test_an_authors_own_file_has_sections(tmp_path):
    sections = {
        "set-up-kiln": "## Set up `kiln`!\n\n```sh\n# Use\n```",
        "use": "## Use\n\nOne.",
        "use_1": "## Use\n\nTwo.",
        "mine": "## Named {#mine}\n\nThree.",
        "cafe": "## Café\n\nFour.",
    }
    write(tmp_path, {"own.md": "\n\n".join(["# Own", *sections.values()])})
    assert read(tmp_path, *(f"own/#{anchor}" for anchor in sections)) == list(sections.values())
    assert read(tmp_path, "own/index.md#café") == [sections["cafe"]]


def test_a_search_of_very_large_pages_stays_within_its_budget(tmp_path):
    text = "A kiln is hot. " * 30_000
    page = f"<html><head></head><body><h1 id=top>Kiln</h1><p>{text}</p></body></html>"
    items = [{"location": f"{n}/", "title": "Kiln", "text": text} for n in range(5)]
    write(
        tmp_path, {f"{n}/index.html": page for n in range(5)} | {"search.json": json.dumps({"items": items})}
    )
    assert command("inject", "--site-tools", tmp_path).exit_code == 0
    (answer,) = answers(tmp_path, [("search_docs", {"query": "kiln"})])
    assert all("is hot" in result["text"] for result in json.loads(answer["text"])["results"])
    assert sum(answer["sizes"]) < 550_000
    assert len(answer["sizes"]) == 8
