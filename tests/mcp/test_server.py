import json
import queue
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack

import anyio
import pytest
from mcp import MCPError, types

from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.built.site import Site
from tests.support.mcp_client import connected, mcp_agent, mcp_over_http
from tests.support.servers import recording_server
from tests.support.sites import ROOT, block, build_site, command, manifest_of, write

URL = "https://example.com/docs/"
AUTO = "autosubmit: true\n"
FORMS = (
    block(AUTO + "fields: [{name: n, type: number, max: 1e7}]\noutput: 'Error: {{ 2 / n }}'", "half")
    + block(AUTO + "fields: [{name: q}]\nlookup: {data: t.csv, columns: [{name: q, link: page}]}", "find")
    + block(AUTO + "fields: [{name: q}]\nlink: /index.md?q={{ q }}", "go")
    + block(AUTO + "fields: [{name: q, pattern: 'a+'}]\noutput: x", "runaway")
    + block("output: x", "waits")
    + block(AUTO + "effect: reversible\naction: /api\nfetch: true", "sends")
)
DOCS = {
    "index.md": "# Home\n\nBrakes wear out.",
    "guide/forms.md": f"# Forms\n\n{FORMS}",
    "guide/t.csv": "q,page\n" + "".join(f"row {number},../index.md\n" for number in range(999)),
}
CALLS = [
    ("half", {"n": 12345.67}, False),
    ("half", {"n": "0.5"}, False),
    ("half", {"n": 0}, True),
    ("half", {"n": 1e8}, True),
    ("half", {"x": 1}, True),
    ("find", {"q": "row 99"}, False),
    ("go", {"q": "a&é"}, False),
    ("search_docs", {"query": "brake"}, False),
    ("list_pages", {}, False),
    ("read_page", {"url": "./"}, False),
    ("read_page", {"url": "../private/"}, True),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    return build_site(tmp_path_factory.mktemp("site"), DOCS, theme="material", site_url=URL, plugins=plugins)


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site")


def change_entry(site, name, change):
    listed = json.loads((site / catalog.PATH).read_bytes())
    change(next(entry for entry in listed["tools"] if entry["tool"]["name"] == name))
    (site / catalog.PATH).write_text(json.dumps(listed))


def change_spec(site, name, **changes):
    change_entry(site, name, lambda entry: entry.update(spec=json.dumps(json.loads(entry["spec"]) | changes)))


@pytest.mark.parametrize(("where", "mode"), [("folder", "auto"), ("url", "legacy")])
def test_its_tools_and_answers_are_chromiums(visit, site, where, mode):
    tab = visit(site).go("guide/forms/")
    with mcp_agent(site if where == "folder" else tab.root.rstrip("/"), mode=mode) as agent:
        tools = agent.tools()
        assert set(tools) == {"half", "find", "go", "runaway", "search_docs", "read_page", "list_pages"}
        for tool in manifest_of(site)["tools"]:
            if listed := tools.get(tool["name"]):
                assert listed["description"].startswith(tool["description"])
                own = [*tool["inputSchema"]["properties"], *(["limit"] if tool["name"] == "find" else [])]
                assert list(listed["inputSchema"]["properties"]) == own
        for name, arguments, fails in CALLS:
            in_browser = tab.call(arguments, name).replace(tab.root, URL if where == "folder" else tab.root)
            failed, text = agent.call(name, arguments)
            if name == "search_docs":  # Over MCP, a result also has its section's text.
                text, in_browser = json.loads(text), json.loads(in_browser)
                assert text["results"][0].pop("text") == DOCS["index.md"]
            assert (failed, text) == (fails, in_browser)


def test_a_client_that_is_not_python(site, node_modules):
    inspector = node_modules / "@modelcontextprotocol/inspector-cli/build"
    with serve(Site(site, url=URL)) as root:
        for location in (site, root):
            line = ["node", "index.js", sys.executable, "-m", "mkdocs_webmcp", "mcp", location, "--method"]
            call = ["tools/call", "--tool-name", "half", "--tool-arg", "n=4"]
            done = subprocess.run([*line, *call], capture_output=True, cwd=inspector, timeout=120)
            assert json.loads(done.stdout)["content"][0] == {"type": "text", "text": "Error: 0.5"}, (
                done.stderr
            )


def test_a_table_too_large_for_the_engine_is_not_called_damaged(site):
    write(site, {"large.json": json.dumps([[]] * 3_000_000)})
    change_entry(site, "find", lambda entry: entry.update(rows="large.json"))
    with mcp_agent(site) as agent:
        assert "only in a browser, since it needs more than the 128 MB" in agent.call("find")[1]
        assert agent.call("half", {"n": 1}) == (False, "Error: 2")


def test_whatever_is_wrong_with_a_site_is_an_error_and_the_server_lives_on(site, built, tmp_path):
    write(tmp_path, {"secret.json": '[["secret"]]'})
    (site / "link.json").symlink_to(tmp_path / "secret.json")
    harms = [
        (lambda: change_spec(site, "half", version=99), "half", "upgrade mkdocs-webmcp"),
        (lambda: change_entry(site, "half", lambda entry: entry.update(spec="[" * 10**5)), "half", "damaged"),
        (lambda: change_spec(site, "half", fields=5), "half", "spec is damaged"),
        (lambda: change_spec(site, "half", output={"template": ["constructor"]}), "half", "spec is damaged"),
        (lambda: change_spec(site, "half", behavior="constructor"), "half", "spec is damaged"),
        (lambda: change_spec(site, "half", behavior="fetch"), "half", "spec is damaged"),
        (lambda: change_entry(site, "half", lambda entry: entry.update(spec="{")), "half", "spec is damaged"),
        (
            lambda: change_entry(site, "find", lambda entry: entry.update(rows="../secret.json")),
            "find",
            "leaves",
        ),
        (
            lambda: change_entry(site, "find", lambda entry: entry.update(rows="%2e%2e/secret.json")),
            "find",
            "leaves",
        ),
        (lambda: change_entry(site, "find", lambda entry: entry.update(rows="link.json")), "find", "leaves"),
        (lambda: change_entry(site, "find", lambda entry: entry.update(rows="gone.json")), "find", "missing"),
        (lambda: write(site, {catalog.PATH: '{"version": 2}'}), "half", "upgrade mkdocs-webmcp"),
        (lambda: write(site, {catalog.PATH: "[" * 100_000}), "half", "is damaged"),
        (lambda: write(site, {catalog.PATH: " " * 2_000_000}), "half", "is larger than"),
        ((site / catalog.PATH).unlink, "half", "has no assets/webmcp/specs.json"),
    ]
    with mcp_agent(site, impatient=True, cwd=site) as agent:
        for harm, name, message in harms:
            harm()
            failed, text = agent.call(name, {"n": 1} if name == "half" else {})
            assert (failed, message in text) == (True, True), text
            shutil.copy(built / catalog.PATH, site / catalog.PATH)
        assert "was stopped" in agent.call("runaway", {"q": "a"})[1]
        assert agent.call("half", {"n": 1}) == (False, "Error: 2")


def test_a_server_that_misbehaves_is_an_error(built):
    done = threading.Event()

    def redirect(location):
        def respond(request):
            request.send_response(302)
            request.send_header("Location", location)
            request.end_headers()

        return respond

    with (
        recording_server() as server,
        recording_server() as other,
        mcp_agent(f"{server.url}/docs/", impatient=True) as agent,
    ):
        for server.respond, message in [
            (redirect(f"{other.url}/docs/x"), "which is outside"),
            (redirect("/docs-private/x"), "which is outside"),
            (redirect("/docs/%2e%2e/x"), "leaves the site"),
            (redirect("/docs/again"), "more than 5 times"),
            (lambda request: done.wait(30), "within 2 s"),
            (lambda request: request.reply(200, " " * 2_000_000), "is larger than"),
            (lambda request: request.reply(503), "HTTP 503"),
            (lambda request: request.reply(200, "<h1>Home</h1>", "text/html"), "has no assets"),
        ]:
            with pytest.raises(MCPError, match=message):
                agent.tools()
        done.set()
        server.respond = lambda request: request.reply(200, (built / catalog.PATH).read_text())
        assert agent.call("half", {"n": 2}) == (False, "Error: 1")
        assert other.requests == []
        assert {request.command for request in server.requests} == {"GET"}
        assert not any(re.search("private|%2e", request.path) for request in server.requests)


def test_it_notices_a_redeploy(tmp_path):
    def deploy(word, name):
        plugins = ["search", {"webmcp": {"site_tools": True}}]
        return build_site(
            tmp_path, {"index.md": f"# {word}\n\n" + block(f"{AUTO}output: {word}", name)}, plugins=plugins
        )

    with mcp_agent(deploy("apple", "t")) as agent:
        assert agent.call("t") == (False, "apple")
        assert '"total":0' in agent.call("search_docs", {"query": "pear"})[1]
        deploy("pear", "u")
        assert agent.call("u") == (False, "pear")
        assert '"total":0' not in agent.call("search_docs", {"query": "pear"})[1]
        assert "t" not in agent.tools()


def rename_half(site):
    change_entry(site, "half", lambda entry: entry["tool"].update(name="halve"))


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_a_subscriber_hears_that_the_list_changed(site, transport):
    async def hear(client):
        await client.list_tools()
        with anyio.fail_after(60):
            async with client.listen(tools_list_changed=True) as changes:
                rename_half(site)
                await client.call_tool("go", {"q": "x"})
                return type(await anext(changes)).__name__

    with ExitStack() as stack:
        if transport == "http":
            agent = stack.enter_context(connected(stack.enter_context(mcp_over_http(site)).url))
        else:
            agent = stack.enter_context(mcp_agent(site))
        assert agent.portal.call(hear, agent.client) == "ToolsListChanged"
        assert "halve" in agent.tools()


def test_a_client_of_2025_hears_that_the_list_changed(site):
    heard = queue.Queue()

    async def note(message):
        heard.put(message)

    with mcp_agent(site, mode="legacy", message_handler=note) as agent:
        agent.tools()
        rename_half(site)
        agent.call("go", {"q": "x"})
        assert isinstance(heard.get(timeout=60), types.ToolListChangedNotification)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_client_connects_before_a_slow_site_answers(built, mode):
    has_connected = threading.Event()

    def respond(request):
        has_connected.wait(60)
        request.reply(200, (built / catalog.PATH).read_text())

    # The client gives up before the server's own limit for a file would end the wait.
    with (
        recording_server(respond) as server,
        mcp_agent(server.url, mode=mode, read_timeout_seconds=19) as agent,
    ):
        has_connected.set()
        assert agent.client.server_info.name == f"{server.url}/"
        assert agent.call("half", {"n": 2}) == (False, "Error: 1")


def test_the_manifest_of_an_earlier_release_names_the_site_and_the_tools_that_need_a_page():
    with mcp_agent(ROOT / "tests/releases/spec-1/site", mode="legacy") as agent:
        assert agent.client.server_info.name == "Test"
        assert "Test (https://example.com/manual/)" in agent.client.instructions
        assert agent.call("api")[1].endswith("send the reader to https://example.com/manual/")


def test_languages_and_namesakes_are_told_apart(tmp_path):
    site = build_site(
        tmp_path, {f"{name}.md": block(f"{AUTO}output: {name}") for name in ("index", "v2", "fr")}
    )
    page = site / "fr/index.html"
    page.write_text(page.read_text("utf-8").replace('lang="en"', 'lang="fr-CA"'), "utf-8")
    command("inject", site)
    with mcp_agent(site) as agent:
        assert {name: agent.call(name)[1] for name in agent.tools()} == {"t": "index", "t-2": "v2"}
    with mcp_agent(site, "--lang", "fr") as agent:
        assert {name: agent.call(name)[1] for name in agent.tools()} == {"t": "fr"}


def test_a_schema_that_the_protocol_cannot_carry_is_damage(site):
    with mcp_agent(site) as agent:
        for value in ("\ud800", json.loads("[" * 300 + "]" * 300)):
            change_entry(site, "half", lambda entry, x=value: entry["tool"]["inputSchema"].update(x=x))
            with pytest.raises(MCPError, match="is damaged"):
                agent.tools()


def test_the_worker_imports_nothing_from_the_working_folder(site):
    write(site, {"dukpy.py": "raise SystemExit"})
    with mcp_agent(site, cwd=site) as agent:
        assert agent.call("half", {"n": 2}) == (False, "Error: 1")


def test_what_is_no_site_exits_2(tmp_path):
    result = command("mcp", tmp_path / "missing")
    assert (result.exit_code, result.stdout, "neither a folder nor" in result.stderr) == (2, "", True)
