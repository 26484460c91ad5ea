"""The site's own endpoint answers as `mcp` and Chromium do, and stands up to being public."""

import json
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import seed_forms as seeds
from tests.support.endpoint import call, call_request, get, post, running_endpoint
from tests.support.mcp_client import connected, mcp_agent
from tests.support.sites import block, build_site, command

CALLS = int(os.environ.get("ENDURANCE_CALLS", "150"))
URL = "https://example.com/docs/"
INDEX = "assets/webmcp/mcp/index.json"
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
AUTO = "autosubmit: true\n"
FORMS = {
    "widget": seeds.WIDGET,
    "lookup": seeds.LOOKUP,
    "link": seeds.LINK,
    "a.b": f"{AUTO}fields: [{{name: 'n[]', type: number, default: 1}}]\noutput: '{{{{ 2 / n__ }}}}'",
    "large": f"{AUTO}fields: [{{name: q}}]\nlookup: large.csv",
    "runaway": f"{AUTO}output: '{{% for a in range(9999) %}}{{{{ range(9999) | sum }}}}{{% endfor %}}'",
    "waits": "output: x",
}
DOCS = seeds.FILES | {
    "index.md": "# Home\n\nBrakes wear out.\n\n" + "".join(block(body, name) for name, body in FORMS.items()),
    "large.csv": "q\n" + "".join(f"row {number}\n" for number in range(999)),
}
PLUGINS = ["search", {"webmcp": {"site_tools": True, "mcp_url": "https://mcp.example.com/mcp"}}]

pytestmark = pytest.mark.usefixtures("node_modules")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("site"), DOCS, site_url=URL, plugins=PLUGINS)


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site")


@pytest.fixture
def url(site):
    with running_endpoint(site) as url:
        yield url


def reads(url):
    return get(url.replace("/mcp", "/reads")).json()


def random_arguments(pick, schema):
    def value(parameter):
        if "items" in parameter:
            return pick.sample(parameter["items"]["enum"], 1)
        usual = {"boolean": [True, False], "string": ["c", "a&é b", "row 9"]}.get(
            parameter["type"], [0, 2, 20, 2.5]
        )
        return pick.choice(parameter.get("enum", usual))

    return {name: value(one) for name, one in schema["properties"].items() if pick.random() < 0.5}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_its_list_and_answers_are_those_of_mcp(site, url, mode):
    with connected(url, mode=mode) as endpoint, mcp_agent(site) as local:
        assert endpoint.client.protocol_version == {"auto": "2026-07-28", "legacy": "2025-11-25"}[mode]
        assert endpoint.client.instructions == local.client.instructions
        tools = local.tools()
        assert endpoint.tools() == tools
        pick, failures = random.Random(mode), []
        names = [name for name in tools if name != "runaway"]
        calls = [
            (name, random_arguments(pick, tools[name]["inputSchema"]))
            for name in pick.choices(names, k=CALLS)
        ]
        calls += [("waits", {}), ("none", {}), ("a.b", {"n[]": None, "x": 1}), ("read_page", {"url": "./"})]
        for name, arguments in calls:
            failures.append((answer := endpoint.texts(name, arguments))[0])
            assert answer == local.texts(name, arguments), (name, arguments)
        assert CALLS / 10 < sum(failures) < CALLS * 0.8


def test_its_answers_are_chromiums(visit, site, url):
    tab, pick = visit(site).go(), random.Random(1)
    schemas = {tool["name"]: tool["inputSchema"] for tool in tab.tools()}
    for name in pick.choices(["widget", "lookup", "link", "a.b", "large"], k=40):
        arguments = random_arguments(pick, schemas[name])
        # Chromium fills in this form itself, and moves its slider to the nearest step.
        level = (
            {"level": min(int(arguments["level"] + 0.5), 5)}
            if name == "link" and "level" in arguments
            else {}
        )
        assert call(url, name, arguments | level) == tab.call(arguments, name).replace(tab.root, URL), (
            name,
            arguments,
        )


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{"a":"' + "x" * 2_000_000 + '"}', 413, "larger than 1 MB"),
        ("{", 400, "not valid JSON"),
        ("[" * 200_000 + "]" * 200_000, 400, "nested more than 64 deep"),
        ("[]", 400, "1 to 10 messages"),
        ("null", 400, "one JSON-RPC"),
        ('{"jsonrpc":"2.0","id":{},"method":"ping"}', 400, "one JSON-RPC"),
        ('{"jsonrpc":"2.0","id":1,"method":"constructor"}', 200, "Method not found"),
        (
            '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":[]}}',
            200,
            "an object",
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_request_gets_a_clear_error(url, body, status, message):
    reply = post(url, body)
    assert (reply.status_code, message in reply.json()["error"]["message"]) == (status, True)


def test_only_the_sites_own_pages_may_call_it(url):
    origins = [
        "https://example.com",
        "https://mcp.example.com",
        "https://example.com.test",
        "https://example",
        "null",
    ]
    assert [post(url, PING, Origin=origin).status_code for origin in origins] == [200, 200, 403, 403, 403]
    assert post(url, {"jsonrpc": "2.0", "method": "notifications/initialized"}).status_code == 202
    assert get(url).status_code == 405


def test_an_origin_is_compared_as_a_browser_writes_it_and_no_site_url_admits_none(tmp_path):
    site = build_site(tmp_path, {"index.md": "# Home"})
    assert command("inject", site, "--mcp-url", "https://MCP.example.com:443?lang=en").exit_code == 0
    with running_endpoint(site) as url:
        replies = [post(url, PING, Origin=origin) for origin in ("https://mcp.example.com", "null")]
    assert [reply.status_code for reply in replies] == [200, 403]


def test_an_unknown_revision_is_named_as_the_cause(url):
    reply = post(url, PING, **{"MCP-Protocol-Version": "2025-01-01"})
    assert (reply.status_code, reply.json()["error"]["message"]) == (400, "Unsupported protocol version")


def test_a_runaway_template_ends_and_no_path_leaves_the_site(url):
    assert "the answer is too long" in call(url, "runaway")
    reads(url)
    for page in (
        "../secret/",
        "%2e%2e/a/",
        "a/%252e%252e/%252e%252e/b/",
        "//other.test/",
        "a%5c..%5c..%5cb/",
    ):
        assert call(url, "read_page", {"url": page}).startswith("Error: ")
    assert set(reads(url)) == {INDEX}
    assert post(url, call_request("constructor", {})["body"]).json()["error"]["code"] == -32602


def test_a_file_past_the_limit_is_refused(site, url):
    (site / INDEX).write_bytes(b" " * 50_000_001)
    assert "is larger than 50 MB" in call(url, "a.b")


def test_a_cold_call_reads_only_its_own_form_and_a_warm_one_only_the_index(site, url):
    call(url, "a.b")
    cold = [(site / path).read_text() for path in reads(url)]
    assert (len(cold), sum('"spec"' in text for text in cold)) == (3, 1)
    call(url, "a.b")
    assert reads(url) == [INDEX]


def test_overlapping_calls_never_see_each_others_values(url):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda n: json.loads(call(url, "large", {"q": f"row {n}"})), range(100, 160))
    assert [answer["rows"] for answer in answers] == [[{"q": f"row {n}"}] for n in range(100, 160)]


def test_it_notices_a_redeploy_and_a_site_that_is_newer_than_it(tmp_path):
    def deploy(word):
        docs = {"index.md": f"# {word}\n\n" + block(f"{AUTO}output: {word}")}
        return build_site(tmp_path, docs, site_url=URL, plugins=PLUGINS)

    with running_endpoint(deploy("apple")) as url:
        assert (call(url, "t"), '"total":0' in call(url, "search_docs", {"query": "pear"})) == ("apple", True)
        index = deploy("pear") / INDEX
        assert (call(url, "t"), '"total":0' in call(url, "search_docs", {"query": "pear"})) == ("pear", False)
        index.write_text(json.dumps(json.loads(index.read_text()) | {"version": 99}))
        assert "the site is newer than this server; deploy" in call(url, "t")
        index.unlink()
        assert "build it with mcp_url" in call(url, "t")


def test_a_query_chooses_the_language(tmp_path):
    site = build_site(tmp_path, {f"{name}.md": block(f"{AUTO}output: {name}") for name in ("index", "fr")})
    page = site / "fr/index.html"
    page.write_text(page.read_text("utf-8").replace('lang="en"', 'lang="fr-CA"'), "utf-8")
    assert command("inject", site, "--mcp-url", "https://example.com/mcp").exit_code == 0
    with running_endpoint(site) as url:
        assert [call(url + query, "t") for query in ("", "?lang=fr")] == ["index", "fr"]
        assert "one of: en, fr-CA" in call(f"{url}?lang=de", "t")


def test_the_setting_names_the_url_and_without_it_there_is_no_endpoint(site):
    assert "https://mcp.example.com/mcp" in (site / "llms.txt").read_text()
    assert command("inject", site, "--mcp-url", "example.com/mcp").exit_code == 2
    command("inject", site)
    assert not [path for path in site.rglob("*") if path.name.startswith("server.") or path.name == "mcp"]
