"""The real `zensical build` and `zensical serve`, which run the Markdown extension and no plugin."""

import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.ecosystem.test_neighbours import AUTO, DOCS, SUB_PATH, assert_answers, run
from tests.support.serving import eventually_shows
from tests.support.sites import block, command, write, write_project
from tests.support.visitor import Visitor

BROKEN = "---\ntitle: A\n---\n" + block("titel: x")
ERROR = "docs/index.md:7: 'titel' is not a key here"
HAND_WRITTEN = '<form toolname="own" tooldescription="Does a thing."><button>Go</button></form>'


def project(folder, docs, **config):
    config = {"theme": "material", "plugins": ["search"], **config}
    write_project(folder, docs, markdown_extensions=["mkdocs_webmcp"], **config)


def build(folder):
    return run("zensical", "build", "--strict", cwd=folder)


@contextmanager
def serve(folder):
    """Yields the server's URL. Its output goes to `serve.log`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    line = [sys.executable, "-m", "zensical", "serve", "--dev-addr", address]
    with (
        (folder / "serve.log").open("w") as log,
        subprocess.Popen(line, cwd=folder, stdout=log, stderr=log) as server,
    ):
        try:
            yield f"http://{address}/"
        finally:
            server.terminate()
    assert "Traceback" not in (folder / "serve.log").read_text("utf-8")


@pytest.fixture
def open_served(browser):
    """Opens a page once the server has `text` in it. Live reload is off, as it could interrupt a call."""
    with ExitStack() as contexts:

        def open_served(root, path, text):
            assert eventually_shows(root + path, text)
            # With an empty cache: Zensical answers 304 for a page that it rebuilt within the same second.
            context = contexts.enter_context(browser.new_context())
            context.route_web_socket(lambda url: True, lambda socket: None)
            return Visitor(context.new_page(), root).go(path)

        yield open_served


@pytest.mark.parametrize("end", ["/", ".html"])
def test_build_and_inject(visit, tmp_path, end):
    project(tmp_path, DOCS, site_url=SUB_PATH, use_directory_urls=end == "/")
    built = build(tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr
    assert command("inject", tmp_path / "site", "--site-url", SUB_PATH, "--site-tools").exit_code == 0
    tab = visit(tmp_path / "site").go(f"guide/forms{end}")
    assert tab.call_json({"query": "next"}, "search_docs")["results"][0]["url"] == f"{tab.root}next{end}"
    assert tab.call_json({"query": "zebra"}, "search_docs")["total"] == 0
    assert tab.call({"url": f"next{end}"}, "read_page") == "# Next"
    assert_answers(tab, next_url=f"next{end}")


def test_a_build_fails_with_every_pages_errors_and_no_traceback(tmp_path):
    project(tmp_path, {"index.md": BROKEN, "other.md": block("lookup: gone.csv")})
    built = build(tmp_path)
    assert built.returncode == 1
    assert f"Error: {ERROR}" in built.stderr
    assert "Error: docs/other.md:4: " in built.stderr
    assert "Traceback" not in built.stdout + built.stderr


def test_any_other_crash_keeps_its_traceback():
    script = """from mkdocs_webmcp.standalone.errors import fail_build
try:
    fail_build(["docs/index.md:7: wrong"])
finally:
    raise RuntimeError("Python error: KeyError: 'other'") from None"""
    assert (
        "Traceback" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    )


def test_a_second_build_reads_a_changed_table(tmp_path):
    project(tmp_path, {"index.md": block(AUTO + "lookup: t.csv")})
    for row in ("aardvark", "bison"):
        write(tmp_path, {"docs/t.csv": f"q\n{row}\n"})
        assert build(tmp_path).returncode == 0
        assert row in (tmp_path / "site/index.html").read_text("utf-8")


@pytest.mark.parametrize(("end", "mount"), [("/", "docs/"), (".html", "")])
def test_forms_answer_under_serve_after_a_build(open_served, tmp_path, end, mount):
    settings = {"site_url": SUB_PATH} if mount else {}
    project(tmp_path, DOCS | {"caf\u00e9 2.md": HAND_WRITTEN}, use_directory_urls=end == "/", **settings)
    assert build(tmp_path).returncode == 0
    sources = sorted((tmp_path / "docs").rglob("*"))
    with serve(tmp_path) as url:
        assert eventually_shows(f"{url}{mount}next{end}", "</html>")
        assert eventually_shows(f"{url}{mount}h.js", "export default")
        tab = open_served(url + mount, f"caf%C3%A9%202{end}", "hand-written.js")
        expect(tab.page.get_by_text("Try as an agent")).to_have_count(1, timeout=60_000)
        tab = open_served(url + mount, f"guide/forms{end}", "runtime.js")
        expect(tab.page.get_by_text("Try as an agent")).to_have_count(5, timeout=60_000)
        assert_answers(tab, next_url=f"next{end}")
    assert sorted((tmp_path / "docs").rglob("*")) == sources
    assert "Warning" not in (tmp_path / "serve.log").read_text("utf-8")


def test_serve_shows_an_error_and_follows_edits(open_served, tmp_path):
    project(tmp_path, {"index.md": BROKEN})
    with serve(tmp_path) as url:
        expect(open_served(url, "", "webmcp-faults").page.locator(".webmcp-faults")).to_contain_text(ERROR)
        for row in ("aardvark", "bison"):
            write(tmp_path, {"docs/t.csv": f"q\n{row}\n", "saved": block(AUTO + "lookup: t.csv")})
            (tmp_path / "saved").replace(tmp_path / "docs/index.md")  # In one step, for a single rebuild.
            assert open_served(url, "", row).call_json()["rows"] == [{"q": row}]
    assert f"Error: {ERROR}" in (tmp_path / "serve.log").read_text("utf-8")


def test_a_build_takes_nothing_from_an_earlier_serve(tmp_path):
    project(tmp_path, {"index.md": BROKEN, "form.md": block("output: a")})
    with serve(tmp_path) as url:
        assert eventually_shows(url, "webmcp-faults")
        assert eventually_shows(url + "form/", "runtime.js")
    assert ERROR in build(tmp_path).stderr
    write(tmp_path, {"docs/index.md": "Mended"})
    assert build(tmp_path).returncode == 0
    assert "runtime.js" not in (tmp_path / "site/form/index.html").read_text("utf-8")
    assert not (tmp_path / "site/assets/webmcp").exists()
