"""`mcp` and the site's endpoint give the same reply to the same request."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.endpoint import get, post, running_endpoint
from tests.support.mcp_client import mcp_agent, mcp_over_http
from tests.support.servers import recording_server
from tests.support.sites import block, build_site

AUTO = "autosubmit: true\n"
DOCS = {
    "index.md": "# Home\n\nBrakes wear out.\n\n"
    + block(AUTO + "fields: [{name: n, type: number}]\noutput: '{{ 2 / n }}'", "half")
    + block(AUTO + "fields: [{name: word}]\nlookup: t.csv", "find")
    + block(AUTO + "fields: [{name: limit, type: integer}]\nlookup: t.csv", "by-limit")
    + block("output: x", "waits"),
    "t.csv": "word,limit\n" + "".join(f"word number {n},{n % 2}\n" for n in range(500)),
}
META = "io.modelcontextprotocol/"
REVISIONS = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]
NOTIFICATION = {"jsonrpc": "2.0", "method": "notifications/initialized"}

pytestmark = pytest.mark.usefixtures("node_modules")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    plugins = ["search", {"webmcp": {"site_tools": True, "mcp_url": "https://example.com/mcp"}}]
    return build_site(tmp_path_factory.mktemp("site"), DOCS, site_url="https://example.com/", plugins=plugins)


@pytest.fixture(scope="module")
def urls(site):
    with ExitStack() as stack:
        yield [stack.enter_context(running_endpoint(site)), stack.enter_context(mcp_over_http(site)).url]


@pytest.fixture
def ask(urls):
    """Gives the status and the JSON that both servers answer with."""

    def ask(body, **headers):
        replies = [post(url, body, **headers) for url in urls]
        first, second = [(reply.status_code, reply.text and reply.json()) for reply in replies]
        assert first == second
        return first

    return ask


def request(method, number=1, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def call(name, number=1, **arguments):
    return request("tools/call", number, name=name, arguments=arguments)


def text_in(reply):
    return reply["result"]["content"][0]["text"]


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def test_lists_calls_and_views(ask):
    requests = [
        *map(request, ["ping", "tools/list", "resources/list", "resources/templates/list"]),
        request("resources/read", uri="ui://form/half/0.html"),
        request("resources/read", uri="ui://form/find/0.html"),
        *(call("half", n=n) for n in (4, 0, "x", None, "Infinity", nested(60))),
        json.dumps(call("half", n=7)).replace("7", "1e999"),
        call("find", word="number 49"),
        call("search_docs", query="brakes"),
        call("list_pages"),
        *(call("read_page", url=url) for url in ("./", "gone/", "../above/", "a/%252e%252e/%252e%252e/")),
    ]
    assert {ask(one)[0] for one in requests} == {200}


def test_an_unknown_tool_is_an_error_of_the_protocol_but_one_that_needs_its_page_is_not(ask):
    error = ask(call("nope"))[1]["error"]
    assert (error["code"], "use one of: search_docs, " in error["message"]) == (-32602, True)
    assert text_in(ask(call("waits"))[1]).endswith("send the reader to https://example.com/")


def test_a_lookup_takes_a_limit(ask):
    def answer(name, **arguments):
        return json.loads(text_in(ask(call(name, **arguments))[1]))

    most = answer("find", limit=200, offset=100)
    assert ([row["word"] for row in most["rows"]], most["next"]) == (
        [f"word number {n}" for n in range(100, 300)],
        300,
    )
    assert [len(answer("find", limit=limit)["rows"]) for limit in (None, "130", 1)] == [20, 130, 1]
    for limit in (0, 201, 1.5, True, [5], "many"):
        assert "limit (Give a whole number from 1 to 200.)" in text_in(ask(call("find", limit=limit))[1])
    own = answer("by-limit", limit=1, limit_2=30)
    assert (own["total"], len(own["rows"])) == (250, 30)
    schemas = {one["name"]: one["inputSchema"] for one in ask(request("tools/list"))[1]["result"]["tools"]}
    assert schemas["find"]["properties"]["limit"] == schemas["by-limit"]["properties"]["limit_2"]
    assert "limit" not in schemas["half"]["properties"]


def test_the_limits(ask):
    refused = [call("half", n="x" * 10**6), call("half", n=nested(62)), "{", "NaN", "null", {"id": 1}]
    assert [ask(body)[0] for body in refused] == [413, 400, 400, 400, 400, 400]
    assert ask(call("half", n=nested(61)))[0] == ask(call("half", n="é" * 100_000))[0] == 200
    assert ask(request("ping"), **{"Content-Type": "text/plain"})[0] == 415


def test_a_small_batch_under_the_revision_that_has_batches(ask):
    batch = [call("half", 1, n=4), NOTIFICATION, call("nope", "b"), request("ping", 3)]
    for headers in ({}, {"MCP-Protocol-Version": "2025-03-26"}):
        status, replies = ask(batch, **headers)
        assert (status, [reply["id"] for reply in replies], text_in(replies[0])) == (200, [1, "b", 3], "0.5")
    assert ask([NOTIFICATION]) == (202, "")
    assert ask(batch, **{"MCP-Protocol-Version": "2025-06-18"})[0] == 400
    pings = [request("ping", number) for number in range(11)]
    assert [ask(body)[0] for body in (pings[:10], pings, [], [pings], [*batch, 5])] == [200, *[400] * 4]


def test_batches_and_limits_on_stdio(site):
    client = {"name": "test", "version": "1"}
    batch = [call("half", 1, n=4), NOTIFICATION, request("ping", 2)]
    line = [sys.executable, "-m", "mkdocs_webmcp", "mcp", site]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(message):
            print(json.dumps(message), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        assert "Only the revision 2025-03-26" in send(batch)["error"]["message"]
        send(request("initialize", protocolVersion="2025-03-26", capabilities={}, clientInfo=client))
        replies = {reply["id"]: reply for reply in send(batch)}
        assert (text_in(replies[1]), replies[2]["result"]) == ("0.5", {})
        for value, message in ((nested(62), "more than 64 deep"), ("x" * 10**6, "larger than 1 MB")):
            reply = send(call("half", 7, n=value))
            assert (reply["id"], message in reply["error"]["message"]) == (7, True)


def test_every_revision_is_listed_as_supported(ask, urls):
    meta = {f"{META}protocolVersion": REVISIONS[0], f"{META}clientCapabilities": {}}
    headers = {"MCP-Protocol-Version": REVISIONS[0], "Mcp-Method": "server/discover"}
    for url in urls:
        reply = post(url, request("server/discover", _meta=meta), **headers).json()
        assert reply["result"]["supportedVersions"] == REVISIONS
    _, reply = ask(request("ping"), **{"MCP-Protocol-Version": "2025-01-01"})
    assert reply["error"]["data"]["supported"] == REVISIONS


def test_the_pages_of_assistants_may_call(ask):
    origins = [
        "https://claude.ai",
        "https://chatgpt.com",
        "https://claude.ai.example.org",
        "http://claude.ai",
    ]
    assert [ask(request("ping"), Origin=origin)[0] for origin in origins] == [200, 200, 403, 403]


def test_a_final_slash_is_not_redirected(urls):
    for url in urls:
        assert (post(f"{url}/", request("ping")).status_code, get(url).status_code) == (200, 405)


def test_mcp_reads_a_host_that_serves_markdown_as_html_and_a_page_for_what_is_missing(site):
    def respond(asked):
        file = site / asked.path[1:]
        asked.reply(200, (file if file.is_file() else site / "404.html").read_text("utf-8"), "text/html")

    with recording_server(respond) as server, mcp_agent(server.url) as agent:
        failed, text = agent.call("read_page", {"url": "./"})
        assert (failed, "Brakes wear out." in text) == (False, True)
        assert agent.call("read_page", {"url": "gone/"})[0]
