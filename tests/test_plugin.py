import json
import logging
import re
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup
from mkdocs.exceptions import Abort

from tests.support.serving import eventually_shows, mkdocs_serve
from tests.support.sites import ECHO, block, build_site, command, manifest_of, write, write_project

HAND_WRITTEN = '<form toolname="hand" tooldescription="By hand"><input name="q"></form>'


@pytest.fixture
def failed_build(tmp_path, monkeypatch, caplog):
    def errors(docs, **config):
        monkeypatch.chdir(tmp_path)
        with pytest.raises(Abort):
            build_site(tmp_path, docs, **config)
        return [record.message for record in caplog.records if record.levelno == logging.ERROR]

    return errors


def test_problems_of_every_page_come_with_their_true_lines(failed_build):
    shown_then_real = f"---\ntitle: A\n---\n\n````\n{block('titel: x')}````\n\n{block('titel: x')}"
    docs = {"index.md": shown_then_real.replace("\n", "\r\n"), "sub/b.md": "\ufeff" + block("handler: x.js")}
    assert failed_build(docs) == [
        "webmcp: docs/index.md:16: 'titel' is not a key here; did you mean 'title'?",
        "webmcp: docs/sub/b.md:4: there is no file 'sub/x.js' in the docs folder; write the path from this "
        "page's folder, or from the docs folder with a leading /",
        "webmcp: 2 errors in the site's forms",
    ]


def test_a_problem_in_a_snippet_names_the_snippet_once(failed_build, tmp_path):
    write(tmp_path, {"form.md": "Text\n\n" + block("titel: x"), "fields.yml": "fields:\n  - nmae: q\n"})
    docs = {"a.md": '--8<-- "form.md"', "b.md": '--8<-- "form.md"', "c.md": block('--8<-- "fields.yml"')}
    errors = failed_build(docs, markdown_extensions=["pymdownx.snippets"])
    assert [error.split(": ")[1] for error in errors[:-1]] == ["form.md:6", "fields.yml:2"]


def test_an_excluded_handler_is_a_problem(failed_build):
    errors = failed_build({"index.md": block("handler: x.js"), "x.js": ECHO}, exclude_docs="x.js")
    assert "'x.js' is excluded from the site" in errors[0]


@pytest.mark.parametrize("directory_urls", [True, False])
def test_paths_in_a_block_are_markdown_links(tmp_path, directory_urls):
    page = block("action: ../thanks.md#top", "a") + block("handler: /js/my echo.js", "b")
    docs = {"guide/form.md": page, "thanks.md": "# Top", "js/my echo.js": ECHO}
    site = build_site(tmp_path, docs, use_directory_urls=directory_urls, strict=True)
    thanks = "thanks/#top" if directory_urls else "thanks.html#top"
    assert [tool["target"] for tool in manifest_of(site)["tools"]] == [thanks, "js/my%20echo.js"]


def test_only_pages_with_a_tool_are_changed(tmp_path):
    docs = {"index.md": "The word toolname.", "hand.md": HAND_WRITTEN, "made.md": block(), "raw.html": "<p>é"}
    site = build_site(tmp_path / "with", docs, theme="material")
    bare = build_site(tmp_path / "without", docs, theme="material", plugins=[])
    for path in ("index.html", "raw.html", "404.html"):
        assert (site / path).read_bytes() == (bare / path).read_bytes()

    def linked(path):
        soup = BeautifulSoup((site / path).read_bytes(), "html.parser")
        urls = [tag.get("src") or tag["href"] for tag in soup.select("article :is(script[src], link)")]
        assert all(((site / path).parent / url).is_file() for url in urls)
        return sorted(re.sub(r"/\w{16}\.js|-\w{8}(?=\.js)", "", url).rpartition("/")[2] for url in urls)

    assert linked("hand/index.html") == ["hand-written.js", "phrases", "webmcp.css"]
    assert linked("made/index.html") == ["old-browser.js", "phrases", "runtime.js", "shared.js", "webmcp.css"]


def test_the_command_prints_the_builds_manifest(tmp_path):
    site = build_site(
        tmp_path, {"index.md": HAND_WRITTEN, "b.md": block()}, site_url="https://example.com/d/"
    )
    printed = command("manifest", site).stdout_bytes
    assert printed == (site / "webmcp.json").read_bytes()
    assert json.loads(printed)["site"] == {"name": "Test", "url": "https://example.com/d/"}
    assert [tool["name"] for tool in json.loads(printed)["tools"]] == ["hand", "t"]


def test_settings_turn_things_off(tmp_path):
    def built(name, **settings):
        return build_site(tmp_path / name, {"index.md": block()}, plugins=[{"webmcp": settings}])

    assert "stylesheet" not in (built("a", styles=False) / "index.html").read_text()
    assert not list(built("b", manifest=False).glob("*.json"))
    assert (built("c", manifest="api/tools.json") / "api/tools.json").exists()
    assert "<form" not in (built("d", enabled=False) / "index.html").read_text()
    with pytest.raises(Abort):
        built("e", manifest="../out.json")


def test_serve_shows_a_problem_in_the_page_and_recovers(tmp_path):
    with mkdocs_serve(write_project(tmp_path, {"index.md": block("titel: x")})) as url:
        assert eventually_shows(url, "index.md:4: 'titel' is not a key here")
        write(tmp_path, {"docs/index.md": block("title: Mended")})
        assert eventually_shows(url, 'tooltitle="Mended"')
        assert eventually_shows(url + "webmcp.json", "Mended")


def test_serve_rebuilds_when_a_table_is_edited(tmp_path):
    docs = {"index.md": block("lookup: t.csv"), "t.csv": "make\nFord\n"}
    with mkdocs_serve(write_project(tmp_path, docs)) as url:
        assert eventually_shows(url, "Ford")
        write(tmp_path, {"docs/t.csv": "make\nVolvo\n"})
        assert eventually_shows(url, "Volvo")


def test_serve_watches_data_outside_docs_and_serves_no_partly_published_file(tmp_path):
    forms = block("data: {d: ../d.yml}\noutput: '{{ d.make }}'") + block("data: {d: t.csv}\noutput: x", "u")
    config = write_project(tmp_path, {"index.md": forms, "../d.yml": "make: Ford", "t.csv": "a\n1"})
    with mkdocs_serve(config) as url:
        assert eventually_shows(url, "Ford")
        write(tmp_path, {"d.yml": "make: Volvo"})
        assert eventually_shows(url, "Volvo")
        with pytest.raises(OSError, match="404"):
            urlopen(f"{url}t.csv")


def test_serve_rebuilds_when_a_schema_or_a_file_that_it_refers_to_is_edited(tmp_path):
    root = "properties: {make: {$ref: make.yml}}"
    docs = {"index.md": block("schema: ../car.yml"), "../car.yml": root, "../make.yml": "enum: [Ford, Fiat]"}
    with mkdocs_serve(write_project(tmp_path, docs)) as url:
        assert eventually_shows(url, "Ford")
        write(tmp_path, {"make.yml": "enum: [Volvo, Fiat]"})
        assert eventually_shows(url, "Volvo")
        write(tmp_path, {"car.yml": root.replace("make:", "marque:")})
        assert eventually_shows(url, "marque")


def test_serve_rebuilds_when_a_snippet_with_a_block_is_edited(tmp_path):
    snippets = {"pymdownx.snippets": {"base_path": str(write(tmp_path, {"forms/a.md": block("title: Old")}))}}
    config = write_project(tmp_path, {"index.md": '--8<-- "forms/a.md"'}, markdown_extensions=[snippets])
    with mkdocs_serve(config) as url:
        assert eventually_shows(url, 'tooltitle="Old"')
        write(tmp_path, {"forms/a.md": block("title: New")})
        assert eventually_shows(url, 'tooltitle="New"')


def test_serve_shows_a_repeated_tool_and_a_misspelt_waiver_above_their_forms(tmp_path):
    page = block(name="a") + block(name="a") + block("audit_ignore: over-budgit", "b")
    waived = block(name="c") + block("audit_ignore: duplicate-name", "c")
    with mkdocs_serve(write_project(tmp_path, {"index.md": page + waived + HAND_WRITTEN * 2})) as url:
        assert eventually_shows(url, "webmcp-faults")
        with urlopen(url) as response:
            soup = BeautifulSoup(response.read(), "html.parser")
    boxes, forms = soup.select(".webmcp-faults"), soup.select("form[toolname]")
    assert [box.find_next("form") for box in boxes] == [forms[1], forms[2], forms[6]]
    assert "index.md:7: 'a': an earlier form on the page has this name" in boxes[0].text
    assert (
        "index.md:14: 'b': 'over-budgit' is not an audit rule; did you mean 'over-budget'?" in boxes[1].text
    )


def test_serve_shows_a_box_above_a_misnamed_fence(tmp_path):
    page = block().replace("webmcp-form", "webmcp-from")
    with mkdocs_serve(write_project(tmp_path, {"index.md": page})) as url:
        assert eventually_shows(url, "index.md:1: the fence says 'webmcp-from'")


def test_readers_see_no_box_for_a_repeated_tool(tmp_path):
    assert "webmcp-faults" not in (build_site(tmp_path, {"index.md": block() * 2}) / "index.html").read_text()
