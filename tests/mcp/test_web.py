"""`mcp --http`, which may be public."""

import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from mkdocs_webmcp.built.served import catalog
from tests.support.mcp_client import connected, mcp_agent, mcp_over_http
from tests.support.sites import block, build_site, command
from tests.support.threads import in_thread

AUTO = "autosubmit: true\n"
DOCS = {
    "index.md": "# Home\n\nBrakes wear out.",
    "forms.md": block(AUTO + "fields: [{name: n, type: number}]\noutput: '{{ n }}'", "echo")
    + block(AUTO + "fields: [{name: q, pattern: 'a+'}]\noutput: x", "runaway")
    + block(AUTO + "link: /index.md", "go")
    + block("output: x", "waits"),
}
CALLS = [
    ("echo", {"n": 2}),
    ("go", {}),
    ("waits", {}),
    ("search_docs", {"query": "brake"}),
    ("list_pages", {}),
    ("read_page", {"url": "forms/"}),
    ("read_page", {"url": "x" * 300}),
    ("read_page", {"url": "../../"}),
]
REVISIONS = ["2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]
PLUGINS = ["search", {"webmcp": {"site_tools": True}}]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("site"), DOCS, plugins=PLUGINS, site_url="")


@pytest.fixture(scope="module")
def url(site):
    with mcp_over_http(site, impatient=True) as server:
        yield server.url


def message(revision, method, **params):
    """The body and the headers."""
    headers = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    headers |= {"MCP-Protocol-Version": revision, "Mcp-Method": method, "Mcp-Name": params.get("name", "-")}
    if revision >= "2026":
        meta = {"protocolVersion": revision, "clientCapabilities": {}}
        params["_meta"] = {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), headers


def post(url, body, headers):
    return httpx2.post(url, content=body, headers=headers, timeout=60, trust_env=False)


def call(url, name, arguments, revision=REVISIONS[-1], **more_headers):
    body, headers = message(revision, "tools/call", name=name, arguments=arguments)
    return post(url, body, headers | more_headers)


def text_of(reply):
    return "\n".join(item["text"] for item in reply.json()["result"]["content"])


def test_the_official_client_gets_what_stdio_gives_without_this_machines_paths(site, url):
    with mcp_agent(site) as local:
        tools, answers = local.tools(), json.dumps([local.texts(*one) for one in CALLS[:-2]])
    assert site.as_uri() in answers
    for mode in ("auto", "legacy"):
        with connected(url, mode=mode) as agent:
            assert (agent.client.server_info.name, agent.tools()) == ("Test", tools)
            given = [agent.texts(*one) for one in CALLS]
            assert json.dumps(given[:-2]) == answers.replace(site.as_uri(), url.removesuffix("/mcp"))
            assert site.parent.name not in json.dumps(given)


@pytest.mark.parametrize("revision", REVISIONS)
def test_behind_a_proxy_each_caller_gets_links_to_its_own_host(url, revision):
    for host in ("a.example", "b.example:8443"):
        for name, arguments in CALLS[:5]:
            reply = call(url, name, arguments, revision, Host=host, **{"X-Forwarded-Proto": "https"})
            assert f"https://{host}/" in text_of(reply)


@pytest.mark.parametrize("revision", REVISIONS[-2:])
def test_a_bad_request_gets_an_error(url, revision):
    body, headers = message(revision, "tools/call", name="echo", arguments={"n": "HERE"})
    for bad, status in [
        (body.replace("HERE", "x" * 1_000_000), 413),
        (iter([b" " * 600_000] * 2), 413),
        (body.replace('"HERE"', "[" * 100_000 + "]" * 100_000), 400),
        (body.replace('"HERE"', "9" * 100_000), 400),
        (body.replace("HERE", "\\ud800"), 400),
        (body[:-1], 400),
        (f"[{body}]", 400),
        (b"\xff", 400),
        ("", 400),
    ]:
        assert post(url, bad, headers).status_code == status
    for value in ("[" * 190 + "]" * 190, "NaN", "1e999"):
        reply = post(url, body.replace('"HERE"', value), headers)
        assert "damaged" not in reply.text
        assert reply.status_code == 400 or reply.json()["result"]["isError"], reply.text
    assert text_of(call(url, "echo", {"n": 3}, revision)).startswith("3\n")


def test_only_the_sites_own_pages_may_call(tmp_path):
    site = build_site(tmp_path, DOCS, site_url="https://example.com/docs/")
    trusted = ["https://example.com", "http://localhost:6274", "vscode-file://vscode-app"]
    foreign = [
        "https://example.com.evil.test",
        "http://example.com",
        "http://localhost.evil.test",
        "null",
        "",
    ]
    with mcp_over_http(site) as server:
        for revision in REVISIONS[-2:]:
            for origin in trusted + foreign:
                reply = call(server.url, "echo", {}, revision, Origin=origin, Host="evil.test")
                assert reply.status_code == (200 if origin in trusted else 403)
                assert ("Access-Control-Allow-Origin" in reply.headers) == (origin in trusted)
        (site / catalog.PATH).unlink()
        assert text_of(call(server.url, "echo", {"n": 1})).startswith("Error: the folder has no assets/")


def test_a_runaway_call_is_stopped_and_others_are_answered(url):
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(call, url, "runaway", {"q": "a"})
        while not runaway.done():
            assert text_of(call(url, "echo", {"n": 1})).startswith("1\n")
    assert "was stopped" in text_of(runaway.result())


def test_ctrl_c_ends_it_amid_a_subscription_and_half_a_request(site):
    body, headers = message(REVISIONS[-1], "subscriptions/listen", notifications={"toolsListChanged": True})
    with (
        mcp_over_http(site) as server,
        socket.create_connection(("127.0.0.1", httpx2.URL(server.url).port)) as stalled,
        httpx2.stream(
            "POST", server.url, content=body, headers=headers, timeout=60, trust_env=False
        ) as stream,
    ):
        stalled.sendall(b"POST /mcp HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        call(server.url, "echo", {})
        os.killpg(server.pid, signal.SIGINT)
        assert b'"result"' in stream.read()
        server.wait(60)


@pytest.mark.parametrize(
    "address", ["8000", ":8000", "localhost", "localhost:65536", "http://localhost:1", "::1:1"]
)
def test_a_bad_address_is_named(site, address):
    result = in_thread(command, "mcp", site, "--http", address)
    assert (result.exit_code, "is not HOST:PORT" in result.stderr) == (2, True)


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        result = in_thread(command, "mcp", site, "--http", address)
    assert (result.exit_code, f"cannot listen on {address} (Address already in use)" in result.stderr) == (
        2,
        True,
    )
