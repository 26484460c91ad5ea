"""A form from a JSON Schema gives the same file on both servers, in a chat and in its page."""

import json

import pytest

from tests.support.chat import APPS, Chat, view_of
from tests.support.endpoint import answer_in, call_request, replies_to
from tests.support.hosts import needs_hosts
from tests.support.mcp_client import mcp_agent
from tests.support.servers import recording_server
from tests.support.sites import block, build_site, manifest_of

SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "required": ["name"],
    "properties": {
        "name": {"type": "string", "pattern": "^[a-z]+$"},
        "cache-dir": {"type": ["string", "null"]},
        "heat": {"type": "integer"},
        "password": {"type": "string"},
        "glaze": {"type": "object"},
    },
}
FILES = {
    "s.json": json.dumps(SCHEMA),
    "h.js": "export default ({settings}) => settings;",
}
GIVEN = {"name": "a", "cache-dir": None, "glaze": {"coats": [2, None]}}
CALLS = [GIVEN, {"name": "A", "cache_dir": "x", "heat": None}]


@pytest.fixture(scope="module")
def server():
    with recording_server() as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory, server):
    own = "schema: s.json\nautosubmit: true\n"
    pages = {
        "index.md": block("schema: s.json\nshare: true"),
        "own.md": block(f"{own}handler: h.js\neffect: read-only", "handle")
        + block(f"{own}action: {server.url}/\nmethod: post\nfetch: {{body: settings}}", "send"),
    }
    plugins = [{"webmcp": {"mcp_url": "https://example.com/mcp"}}]
    folder = tmp_path_factory.mktemp("config")
    return build_site(folder, pages | FILES, plugins=plugins, site_url="https://example.com/")


@pytest.fixture(scope="module")
def agent(site):
    with mcp_agent(site, **APPS) as running:
        yield running


def file_in(text):
    return json.loads(text.split("```")[1].removeprefix("json"))


def test_both_servers_judge_the_whole_file_and_keep_its_nulls(site, agent):
    answers = [agent.call("t", arguments) for arguments in CALLS]
    assert answers == list(map(answer_in, replies_to(site, [call_request("t", one) for one in CALLS])))
    assert file_in(answers[0][1]) == GIVEN
    for part in ("name (This does not", "heat (Use a value of type integer", 'Did you mean "cache-dir"'):
        assert part in answers[1][1]


def test_mcp_lists_what_the_manifest_does(site, agent):
    (tool,) = (tool for tool in manifest_of(site)["tools"] if tool["name"] == "t")
    assert agent.tools()["t"]["inputSchema"] == tool["inputSchema"]


def test_the_cited_link_has_only_what_is_set_and_no_secret(site, agent, visit):
    _, (_, source) = agent.texts("t", GIVEN | {"password": "hunter2"})
    fragment = source[source.index("#") :]
    assert not {"heat", "password", "more_properties"} & {pair.split("=")[0] for pair in fragment.split("&")}
    result = visit(site).go(fragment).result().locator("pre").filter(has_text="coats")
    assert json.loads(result.text_content()) == GIVEN


@needs_hosts
def test_a_secret_that_the_person_types_in_a_chat_is_not_in_the_models_file(agent, browser, node_modules):
    with browser.new_context() as context:
        chat = Chat(context.new_page(), view_of(agent, "t"), GIVEN)
        chat.shows("coats")
        chat.view.locator("input[name=password]").fill("hunter2")
        chat.shows("hunter2")
        heard = json.dumps(chat.heard("context", "[private]"))
    assert "hunter2" not in heard
    assert chat.troubles == []


def test_a_handler_and_a_request_get_the_whole_file(site, server, visit):
    visitor = visit(site).go("own/")
    assert visitor.call_json(GIVEN, "handle") == GIVEN
    visitor.call(GIVEN, "send")
    assert json.loads(server.requests[-1].body) == GIVEN
