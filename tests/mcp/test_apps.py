"""Every client gets a form's view, from each server."""

from contextlib import ExitStack

import pytest
from mcp import MCPError

from tests.support.chat import APPS, view_of
from tests.support.endpoint import get, running_endpoint
from tests.support.mcp_client import connected, mcp_agent, mcp_over_http
from tests.support.sites import ROOT, block, build_site

PAGE = (
    block("autosubmit: true\noutput: Hello", "say.hello")
    + block("autosubmit: true\nlink: https://example.com/", "go")
    + block("output: Hello", "reviewed")
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    plugins = [{"webmcp": {"mcp_url": "https://example.com/mcp"}}]
    return build_site(
        tmp_path_factory.mktemp("apps"), {"index.md": PAGE}, plugins=plugins, site_url="https://example.com/"
    )


@pytest.fixture(scope="module")
def urls(site):
    with ExitStack() as stack:
        yield {
            "endpoint": stack.enter_context(running_endpoint(site)),
            "http": stack.enter_context(mcp_over_http(site)).url,
        }


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("server", ["endpoint", "http"])
def test_a_client_hears_of_views_whether_or_not_it_declares_apps(urls, server, mode):
    with connected(urls[server], mode=mode, **APPS) as chat, connected(urls[server], mode=mode) as plain:
        tools = plain.tools()
        assert (tools == chat.tools(), "_meta" in tools["go"]) == (True, False)
        assert "Hello" in view_of(plain, "say_hello")
        uri = tools["say_hello"]["_meta"]["ui"]["resourceUri"]
        assert [one.uri for one in plain.portal.call(plain.client.list_resources).resources] == [uri]
        assert plain.client.server_capabilities.resources is not None
        assert plain.client.server_capabilities.extensions == {"io.modelcontextprotocol/ui": {}}
        with pytest.raises(MCPError, match="Resource not found"):
            chat.portal.call(chat.client.read_resource, "ui://form/go/0.html")
        assert plain.portal.call(plain.client.read_resource, "ui://form/say_hello/0ld.html").contents


def test_all_servers_give_the_same_view(site, urls):
    with mcp_agent(site, mode="legacy", **APPS) as stdio, connected(urls["endpoint"], **APPS) as endpoint:
        assert stdio.tools() == endpoint.tools()
        assert view_of(stdio, "say_hello") == view_of(endpoint, "say_hello")


def test_a_call_reads_nothing_of_the_view(site):
    with running_endpoint(site) as url, connected(url, **APPS) as chat:
        chat.tools()
        assert chat.call("say_hello") == (False, "Hello")
        paths = get(url.replace("/mcp", "/reads")).json()
    assert max((site / path).stat().st_size for path in paths) < 20_000
    assert not [path for path in paths if "/views/" in path]


def test_a_site_of_an_earlier_release_has_no_view():
    with mcp_agent(ROOT / "tests/releases/spec-1/site", **APPS) as chat:
        assert {"_meta" in tool for tool in chat.tools().values()} == {False}
