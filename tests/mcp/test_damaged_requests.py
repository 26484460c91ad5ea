"""Whatever `server.mjs` is sent or reads, it answers or clearly refuses. FUZZ_CASES=9000 tries more."""

import json
import re
from functools import partial

import pytest

from tests.support import nested
from tests.support import seed_forms as seeds
from tests.support.endpoint import answer_in, call_request, replies_to
from tests.support.fuzzing import damaged_json, outcomes_in_batches, spliced
from tests.support.sites import block, build_site

TEAM = {
    "size": "large",
    "workers": 4,
    "ports": [80, 443],
    "users": [{"login": "ada", "role": "admin", "key": "k"}, {"login": "bo"}],
    "db": {"host": "h", "port": 5432},
    "tls": True,
    "extra": {"a": [1, {"b": None}]},
}
FORMS = {
    "server": (nested.SERVER.replace("plans.yml", "sizes.yml"), TEAM),
    "widget": (seeds.WIDGET, {"os": "linux", "plan": "large", "extras": ["gpu"], "seats": 3, "who": "you"}),
    "lookup": (seeds.LOOKUP, {"name": "c", "price": 20, "since": "2030-01-02", "tags": ["C"]}),
    "filters": (seeds.LIST_FILTERS, {"name": ["ash", "birch"], "stocked": True}),
    "link": (seeds.LINK, {"q": "x", "level": 2}),
}
SOUND = {name: arguments for name, (_, arguments) in FORMS.items()} | {
    "search_docs": {"query": "brakes"},
    "read_page": {"url": "./"},
}
META = "io.modelcontextprotocol/"
LATEST = "2026-07-28"
APPS = {"extensions": {f"{META}ui": {"mimeTypes": ["text/html;profile=mcp-app"]}}}
MESSAGES = [
    ("initialize", {"protocolVersion": "2025-11-25", "capabilities": APPS, "clientInfo": {"name": "c"}}),
    ("server/discover", {}),
    ("ping", {}),
    ("tools/list", {"cursor": "a"}),
    ("resources/list", {}),
    ("resources/read", {"uri": "ui://form/widget/1.html"}),
    *(("tools/call", {"name": name, "arguments": SOUND[name]}) for name in ("server", "link", "read_page")),
]
JSON_PIECES = '{ } [ ] , : " \\ null true 1e999 -0 \\ud800 \\u0000 é \ufeff "__proto__":'.split()
HEADERS = "Content-Type MCP-Protocol-Version Mcp-Method Mcp-Name Origin".split()
HEADER_PIECES = [*"; , = ? : / % é null =?base64?/w==?= =?base64?=?= 2025-11-25".split(), " ", "x" * 5000]
# What JavaScript says of a fault in the code, and what the endpoint says when it catches one.
CRASH = re.compile(
    r"Cannot (read|convert|use)|is not (a function|iterable)|call stack|Internal error|spec is damaged"
)

pytestmark = pytest.mark.usefixtures("node_modules")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    page = "# Home\n\nBrakes wear out.\n\n" + "".join(block(body, name) for name, (body, _) in FORMS.items())
    docs = seeds.FILES | {"index.md": page, "sizes.yml": nested.PLANS}
    plugins = ["search", {"webmcp": {"site_tools": True, "mcp_url": "https://example.com/mcp"}}]
    return build_site(tmp_path_factory.mktemp("site"), docs, site_url="https://example.com/", plugins=plugins)


def damaged_request(rng):
    method, params = rng.choice(MESSAGES)
    headers = {"Content-Type": "application/json"}
    if rng.random() < 0.5:
        meta = {f"{META}protocolVersion": LATEST, f"{META}clientCapabilities": rng.choice([{}, APPS])}
        name = params.get("name", params.get("uri", ""))
        headers |= {"MCP-Protocol-Version": LATEST, "Mcp-Method": method, "Mcp-Name": name}
        params = params | {"_meta": meta}
    message = {"jsonrpc": "2.0", "id": rng.randrange(10**6), "method": method, "params": params}
    part = rng.choice(["values", "values", "values", "text", "header", "address"])
    request = {"body": json.dumps(damaged_json(rng, message) if part == "values" else message)}
    if part == "text":
        request["body"] = spliced(rng, request["body"], JSON_PIECES)
    elif part == "header":
        name = rng.choice(HEADERS)
        headers[name] = spliced(rng, headers.get(name, ""), HEADER_PIECES)
    elif part == "address":
        request["method"] = rng.choice(["POST", "POST", "POST", "GET", "PUT", "DELETE", "OPTIONS"])
        request["query"] = "?" + spliced(rng, "lang=en-GB", HEADER_PIECES)
    return request | {"headers": headers}


def test_the_undamaged_calls_are_sound(site):
    answers = [answer_in(reply) for reply in replies_to(site, [call_request(*one) for one in SOUND.items()])]
    assert [text for failed, text in answers if failed] == []


def test_a_damaged_request_gets_a_reply_of_the_protocol(site):
    def judge(request, reply):
        status, text = reply["status"], reply["text"]
        assert status in {200, 202, 204, 400, 403, 404, 405, 415}, (request, reply)
        assert not CRASH.search(text), (request, reply)
        if status in {202, 204, 405}:
            assert (status == 202) == (request.get("method", "POST") == "POST"), (request, reply)
            return "no message"
        message = json.loads(text)
        (outcome,) = message.keys() - {"jsonrpc", "id"}
        if outcome == "result" or message["id"] is not None:
            sent = json.loads(request["body"].removeprefix("\ufeff"), parse_int=float)
            assert json.loads(text, parse_int=float)["id"] == sent["id"], (request, reply)
        assert status == 200 if outcome == "result" else message["error"]["message"], (request, reply)
        return outcome

    outcomes = outcomes_in_batches(damaged_request, partial(replies_to, site), judge, 1000)
    assert outcomes == {"result", "error", "no message"}


def breaks_no_limit(server):
    """Of the values that the form `server` has accepted."""
    users = server["users"]
    return (
        all(port == int(port) >= 1 for port in server["ports"])
        and len(users) <= 3
        and all(re.fullmatch("[a-z]+", user["login"]) for user in users)
        and all(user.get("role") in ("reader", "admin", "") for user in users)
        and (not server["db"] or server["db"]["host"])
        and server["tls"] in (True, False, "unset")
    )


def test_damaged_arguments_are_refused_or_fit_the_form(site):
    def draw(rng):
        name = rng.choice([*SOUND, *["server"] * len(SOUND)])
        arguments = damaged_json(rng, SOUND[name])
        return name, arguments if isinstance(arguments, dict) else {rng.choice(list(SOUND[name])): arguments}

    def judge(call, reply):
        failed, text = answer_in(reply)
        assert not CRASH.search(text), (call, text)
        assert failed == text.startswith(("Error: ", "Validation failed: ")), (call, text)
        assert failed or call[0] != "server" or breaks_no_limit(json.loads(text)), (call, text)
        return "refused" if failed else "answered"

    def run(calls):
        return replies_to(site, [call_request(*call) for call in calls])

    assert outcomes_in_batches(draw, run, judge, 1000) == {"refused", "answered"}


def test_a_damaged_spec_gives_an_answer_or_an_error(site):
    paths = json.loads((site / "assets/webmcp/mcp/index.json").read_text("utf-8"))["offers"][0]["forms"]
    files = {name: json.loads((site / paths[name]).read_text("utf-8")) for name in FORMS}

    def draw(rng):
        name = rng.choice(list(FORMS))
        spec = json.dumps(damaged_json(rng, json.loads(files[name]["spec"])))
        file = json.dumps(files[name] | {"spec": spec})
        return call_request(name, SOUND[name]) | {"files": {paths[name]: file}}

    def judge(request, reply):
        failed, text = answer_in(reply)
        assert not failed or text.startswith(("Error: ", "Validation failed: ")), (request, text)
        return "error" if failed else "answer"

    assert outcomes_in_batches(draw, partial(replies_to, site), judge, 200) == {"answer", "error"}
