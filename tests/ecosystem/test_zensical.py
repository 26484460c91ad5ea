"""The real `zensical build` and `zensical serve`, which run the Markdown extension and no plugin."""

import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.ecosystem.test_neighbours import AUTO, DOCS, SUB_PATH, assert_answers, run
from tests.support import endpoint
from tests.support.servers import recording_server
from tests.support.serving import eventually_shows
from tests.support.sites import block, command, manifest_of, write, write_project
from tests.support.visitor import Visitor

BROKEN = "---\ntitle: A\n---\n" + block("titel: x")
ERROR = "docs/index.md:7: 'titel' is not a key here"
HAND_WRITTEN = '<form toolname="own" tooldescription="Does a thing."><button>Go</button></form>'

API = """openapi: 3.1.0
info: {title: Kilns, version: "1"}
paths:
  /kilns/{id}:
    get:
      operationId: getKiln
      description: Reads **one** kiln.
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses: {"200": {description: The kiln.}}
"""
ROWS = block(
    """
    about: Lists **every** zebra.
    autosubmit: true
    fields: [{name: users, label: ":material-lock: Users", type: list, fields: [{name: login}]}]
    output: "{% for user in users %}<{{ user.login }}>{% endfor %}"
    """,
    "rows",
)
SCHEMA = "properties: {jobs: {type: integer, description: How *many*.}, env: {type: object}}"
TOML = f"""[project]
site_name = "Kilns"
site_url = "{SUB_PATH}"
theme.font = false

[project.markdown_extensions]
mkdocs_webmcp = {{}}
pymdownx.emoji.emoji_index = "zensical.extensions.emoji.twemoji"
pymdownx.emoji.emoji_generator = "zensical.extensions.emoji.to_svg"
"""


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


def test_a_whole_api_reaches_the_table_of_contents_and_the_manifest(tmp_path):
    api = API.replace("description: Reads **one** kiln.", "summary: Get a kiln")
    project(tmp_path, {"index.md": "# API\n\n```webmcp-form\nopenapi: {file: api.yml}\n```", "api.yml": api})
    built = build(tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr
    assert command("inject", tmp_path / "site").exit_code == 0
    page = BeautifulSoup((tmp_path / "site/index.html").read_text("utf-8"), "html.parser")
    assert page.select_one(".md-nav a[href='#getKiln']").text.strip() == "Get a kiln"
    assert page.select_one("#getKiln + details form")["data-webmcp-name"] == "getKiln"
    assert [tool["name"] for tool in manifest_of(tmp_path / "site")["tools"]] == ["getKiln"]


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


@pytest.fixture
def kilns(tmp_path):
    """A project with a `zensical.toml`, an API, a list and a schema. The API's server repeats the path."""
    with recording_server(lambda request: request.reply(200, request.path, "text/plain")) as server:
        operation = block(f"openapi: {{file: api.yml, operation: getKiln, server: '{server.url}'}}", "kiln")
        forms = operation + ROWS + block("schema: {file: ../../kiln.yml, writes: kiln.toml}", "config")
        docs = {"docs/index.md": "# Home", "docs/api/forms.md": forms, "docs/api/api.yml": API}
        yield write(tmp_path, {"zensical.toml": TOML, "kiln.yml": SCHEMA, **docs})


def assert_kiln_forms_answer(tab):
    assert "/kilns/7" in tab.call({"id": 7}, "kiln")
    assert tab.call({"users": [{"login": "a"}, {"login": "b"}]}, "rows") == "<a><b>"
    assert "jobs = 2" in tab.call({"jobs": 2, "env": {"CC": "cc"}}, "config")
    expect(tab.form("config").locator(".webmcp-reference em")).to_have_text("many")
    expect(tab.form("kiln").locator("strong", has_text="one")).to_be_visible()
    expect(tab.form("rows").locator("strong", has_text="every")).to_be_visible()
    expect(tab.form("rows").locator(".twemoji svg")).to_be_visible()


def test_openapi_lists_about_and_icons_with_every_setting_as_a_flag(visit, kilns):
    built = build(kilns)
    assert built.returncode == 0, built.stdout + built.stderr
    flags = ["--site-url", SUB_PATH, "--site-tools", "--page-menu", "--mcp-url", "https://example.com/mcp"]
    assert command("inject", kilns / "site", *flags).exit_code == 0
    tab = visit(kilns / "site").go("api/forms/")
    assert_kiln_forms_answer(tab)
    assert tab.call_json({"query": "zebra"}, "search_docs")["results"][0]["url"] == f"{tab.root}api/forms/"
    tab.page.locator(".webmcp-menu-toggle").click()
    expect(tab.page.get_by_role("button", name="Copy MCP server URL")).to_be_visible()
    with endpoint.running_endpoint(kilns / "site") as url:
        assert endpoint.call(url, "rows", {"users": [{"login": "c"}]}) == "<c>"


def test_openapi_lists_about_and_icons_under_serve(open_served, kilns):
    with serve(kilns) as url:
        assert_kiln_forms_answer(open_served(url + "docs/", "api/forms/", "runtime.js"))
        page = (kilns / "docs/api/forms.md").read_text("utf-8")
        write(kilns, {"docs/api/api.yml": API.replace("**one**", "a single"), "saved": page + "\nSaved"})
        (kilns / "saved").replace(kilns / "docs/api/forms.md")
        assert eventually_shows(url + "docs/api/forms/", "Reads a single kiln.")


def test_one_mkdocs_yml_gives_inject_the_plugins_settings(tmp_path):
    settings = {"site_tools": True, "page_menu": True, "mcp_url": "https://example.com/mcp"}
    project(tmp_path, DOCS, site_url=SUB_PATH, plugins=["search", {"webmcp": settings}])
    built = build(tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr
    site = tmp_path / "site"
    assert command("inject", site, "--config-file", tmp_path / "mkdocs.yml").exit_code == 0
    assert manifest_of(site)["site"]["url"] == SUB_PATH
    assert "data-webmcp-page-menu" in (site / "next/index.html").read_text("utf-8")
    assert (site / "assets/webmcp/server.mjs").is_file()
    assert (site / "llms.txt").is_file()


def test_files_outside_docs_partial_files_and_macros(tmp_path):
    price = block("data: {d: ../d.yml}\noutput: '{% if d.price %}costs {{ d.price }}{% endif %}'", "price")
    docs = {
        "index.md": "{{ 'macros' | upper }}\n\n" + price,
        "guide/staff.md": block("lookup: {data: staff.csv, columns: [name]}"),
        "guide/staff.csv": "name,salary\nAda,SECRET",
        "../d.yml": "price: 5\ncost: SECRET",
    }
    project(tmp_path, docs, plugins=["search", "macros"])
    build(tmp_path)
    site = tmp_path / "site"
    assert "guide/staff.csv is left out of the site" in command("inject", site, "--site-tools").stderr
    page = (site / "index.html").read_text("utf-8")
    assert ("MACROS" in page, "costs 5" in page) == (True, True)
    assert [file for file in site.rglob("*") if file.is_file() and b"SECRET" in file.read_bytes()] == []
