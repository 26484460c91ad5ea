"""A copy as a file: its name, its encoding, its links, and the pointers to `llms.txt`."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from mkdocs_webmcp.built.text.files import ANCHORS
from tests.support.sites import command, write

URL = "https://example.com/m/"
PAGE = (
    "<head><meta charset=utf-8></head><body class=a><h1 id=top>Citroën</h1><span id=old hidden>x</span>"
    "<p><a href='#top'>a</a> <a href='../b/?c'>b</a> <a href=/d>d</a> <img src=e.png alt=e>"
)


def injected(folder, *flags, files=()):
    pages = {"index.html": PAGE, "guide/index.html": PAGE, **dict(files)}
    command("inject", write(folder, pages), "--site-tools", *flags)
    return (folder / "guide/index.md").read_text("utf-8-sig").splitlines()


def test_links_are_absolute_where_the_sites_url_is_known(tmp_path):
    pointer, _, _, _, links, *_ = injected(tmp_path, "--site-url", URL)
    assert pointer.startswith("> ")
    assert f"({URL}llms.txt)" in pointer
    assert links == f"[a]({URL}guide/#top) [b]({URL}b/?c) [d](https://example.com/d) ![e]({URL}guide/e.png)"
    assert "llms.txt" not in (tmp_path / "llms-full.txt").read_text("utf-8")


def test_anchors_count_the_pointers_lines_and_outlast_hidden_text(tmp_path):
    lines = injected(tmp_path)
    assert "(../llms.txt)" in lines[0]
    anchors = json.loads(lines[-1].removeprefix(ANCHORS).removesuffix("-->"))
    assert (lines[anchors["top"]], lines[anchors["old"]][:3]) == ("# Citroën", "[a]")


@pytest.mark.parametrize(
    ("page", "href"), [("index.html", "./llms.txt"), ("guide/index.html", "../llms.txt")]
)
def test_a_page_points_to_the_index_once_and_shows_nothing(tmp_path, page, href):
    injected(tmp_path)
    command("inject", tmp_path, "--site-tools")
    document = LexborHTMLParser((tmp_path / page).read_text("utf-8"))
    assert [link.attrs["href"] for link in document.css("head [rel=describedby]")] == [
        href.removeprefix("./")
    ]
    assert [link.attributes["href"] for link in document.css("body > a[hidden]")] == [href]


def test_a_copy_under_its_earlier_name_goes_unless_it_is_the_authors(tmp_path):
    injected(tmp_path, files={"index.html.md": "Mine", "guide/index.html.md": f"Old\n\n{ANCHORS}{{}} -->\n"})
    assert [file.read_text() for file in tmp_path.rglob("*.html.md")] == ["Mine"]


def test_a_browser_reads_a_copy_rightly_from_a_host_that_names_no_charset(visit, tmp_path):
    injected(tmp_path)
    tab = visit(tmp_path)
    copy = (tmp_path / "index.md").read_bytes()
    tab.page.route("**/index.md", lambda route: route.fulfill(body=copy, content_type="text/markdown"))
    tab.page.goto(f"{tab.root}index.md")
    assert "# Citroën" in tab.page.inner_text("body")
