"""The endpoint under the protocol's official conformance suite, and its official TypeScript client."""

import json
import subprocess

import pytest

from tests.support.endpoint import running_endpoint
from tests.support.hosts import HOSTS, NODE, PROGRAMS, needs_hosts
from tests.support.mcp_client import connected
from tests.support.sites import block, build_site

AUTO = "autosubmit: true\n"
# The suite calls tools of these names, without arguments.
ANSWERING = ["simple_text", "logging_tool", "streaming_elicitation", "input_required_result_elicitation"]
PAGE = (
    "# Brakes\n\n"
    + "".join(block(f"{AUTO}output: Hello", f"test_{name}") for name in ANSWERING)
    + block(f"{AUTO}fields: [{{name: q, required: true}}]\noutput: '{{{{ q }}}}'", "test_error_handling")
)
CALLS = [
    ("test_error_handling", {"q": "né 日本"}),
    ("test_error_handling", {}),
    ("search_docs", {"query": "brakes"}),
    ("no such tool: é", {}),
]

pytestmark = needs_hosts


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    plugins = ["search", {"webmcp": {"site_tools": True, "mcp_url": "https://example.com/mcp"}}]
    site = build_site(tmp_path_factory.mktemp("site"), {"index.md": PAGE}, plugins=plugins)
    with running_endpoint(site) as url:
        yield url


@pytest.mark.parametrize("revision", ["2026-07-28", "2025-11-25", "2025-06-18"])
def test_the_conformance_suite(url, revision, tmp_path):
    line = [NODE, PROGRAMS / "conformance", "server", "--url", url, "--suite=all", "--spec-version", revision]
    options = ["--expected-failures", HOSTS / "not-offered.yml", "--timeout=300000"]
    result = subprocess.run([*line, *options], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "✓ tools-call-simple-text" in result.stdout


@pytest.mark.parametrize("revision", ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26"])
def test_the_typescript_client_gets_what_the_python_client_gets(url, revision):
    got = json.loads(subprocess.check_output([NODE, HOSTS / "client.js", url, revision, json.dumps(CALLS)]))
    with connected(url) as agent:
        tools, answers = list(agent.tools().values()), [list(agent.texts(*call)) for call in CALLS]
    assert got == {"revision": revision, "tools": tools, "answers": answers, "errors": []}
    assert [has_failed for has_failed, _ in answers] == [False, True, False, True]
