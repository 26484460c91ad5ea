"""A form with lists and objects: over both MCP servers, in its Markdown copy, and for `verify` and `call`."""

import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from playwright.sync_api import expect

from tests.support.endpoint import running_endpoint
from tests.support.mcp_client import connected, mcp_agent
from tests.support.nested import DEFAULTS, PLANS, SERVER
from tests.support.sites import block, build_site

ODD = r"""autosubmit: true
output: x
fields:
  - {name: tls, type: boolean, default: false, required: true}
  - name: rows
    type: list
    fields:
      - {name: price, type: number, step: 0.01}
      - {name: size, options: [{value: '', label: None}, s]}
      - {name: day, type: date}
      - {name: word, pattern: '\p{L}+'}
      - {name: count, type: integer, required: true, default: 1}
"""
ARGUMENTS = {"users": [{"login": "ada", "role": "reader"}], "tls": False, "extra": {"a": [1, None]}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    docs = {"index.md": block(SERVER) + block(ODD, "odd") + block(SERVER[17:], "waits"), "plans.yml": PLANS}
    plugins = ["search", {"webmcp": {"site_tools": True, "mcp_url": "https://example.com/mcp"}}]
    return build_site(tmp_path_factory.mktemp("site"), docs, plugins=plugins, site_url="https://example.com/")


@pytest.fixture(scope="module")
def agent(site):
    with mcp_agent(site) as agent:
        yield agent


def test_the_schema_is_lean_at_every_depth(agent):
    server, odd = (agent.tools()[name]["inputSchema"] for name in ("t", "odd"))
    Draft202012Validator(server).validate(ARGUMENTS)
    users = server["properties"]["users"]
    assert (users["maxItems"], users["items"]["required"]) == (3, ["login"])
    assert users["items"]["properties"]["login"]["pattern"] == "^(?:[a-z]+)$"
    types = [one["type"] for one in server["properties"]["extra"]["anyOf"]]
    assert types == ["object", "array", "string", "number", "boolean", "null"]
    row = odd["properties"]["rows"]["items"]
    assert odd["required"] == row["required"] == []
    assert row["properties"]["size"]["enum"] == ["s"]
    assert "pattern" not in row["properties"]["word"]
    assert "YYYY-MM-DD" in row["properties"]["day"]["description"]
    assert [key for key in ("anyOf", "multipleOf", "format") if f'"{key}"' in json.dumps(odd)] == []


def test_both_servers_agree(site, agent, node_modules):
    with running_endpoint(site) as url, connected(url) as endpoint:
        assert endpoint.tools() == agent.tools()
        for arguments in (ARGUMENTS, {"users": [{}]}, {"ports": [0], "db": {"port": None}}, {"users": 1}):
            assert endpoint.texts("t", arguments) == agent.texts("t", arguments)


def test_the_link_to_cite_opens_the_same_values(site, agent, visit):
    _, (answer, cited) = agent.texts("t", ARGUMENTS)
    assert json.loads(answer) == DEFAULTS | ARGUMENTS
    expect(visit(site).go(cited[cited.index("#") :]).result().locator("pre")).to_have_text(answer)


def test_the_markdown_copy_lists_members_under_their_parent(site):
    copy = (site / "index.md").read_text("utf-8")
    assert "\n- `users` (array; most rows 3): Users\n  - `users[].login` (string; required): Login\n" in copy
    assert "\n  - `ports[]` (integer; at least 1)" in copy
    assert "\n- `extra` (any JSON)" in copy
    assert "Add a row" not in copy
    assert copy.count("Login") == 2


def test_verify_and_call(site, chromium_path):
    def run(*arguments):
        return subprocess.check_output([sys.executable, "-m", "mkdocs_webmcp", *arguments], text=True)

    run("verify", site)
    assert json.loads(run("call", site, "t", json.dumps(ARGUMENTS))) == DEFAULTS | ARGUMENTS
    assert '"login":"ada"' in run("call", site, "waits", json.dumps(ARGUMENTS), "--confirm")
