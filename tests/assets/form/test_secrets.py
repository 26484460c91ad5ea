"""What a person types in a secret field goes only to the request, the handler and their own screen."""

import json
import random
import re
from base64 import b64encode
from itertools import count, product
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp.forms.spec.fields.secrets import is_secret_name
from tests.support.api import api_server
from tests.support.openapi import api, fence, with_body
from tests.support.sites import block, build_site

IN_BLOCKS = [
    {"type": "password"},
    *({"attributes": {"autocomplete": hint}} for hint in ("cc-number", "one-time-code", "new-password")),
]
SECRET_NAMES = ["client_secret", "new_password", "X-Api-Key", "accessToken", "password_confirmation", "otp"]
OTHER_NAMES = ["page_token", "nextPageToken", "max_tokens", "key", "secretary", "token_type", "footprint"]
DEPTHS = [ways for depth in range(3) for ways in product(("object", "list"), repeat=depth)]
HANDLER = "export default (values) => { window.runs = (window.runs ?? 0) + 1; return values; };"
EVERYWHERE = "JSON.stringify([{...sessionStorage}, {...localStorage}, location.href, window.copied ?? ''])"


class Marks:
    """Values that no filter's change of case, or cut, makes unrecognizable."""

    def __init__(self, seed):
        self.random, self.given, self._numbers = random.Random(seed), [], count()

    def new(self):
        self.given.append(f"zq{self.random.randrange(10**8, 10**9)}{self.random.choice(['', ' /+', '&é'])}x")
        return self.given[-1]

    def name(self):
        return f"f{next(self._numbers)}"

    def found_in(self, text):
        return [one for one in self.given if one[2:11] in text or b64encode(one.encode()).decode() in text]


def nest(marks, ways, leaf, wrap):
    """The field or the schema around a leaf, the path of the leaf's control, and the lists on the way."""
    name, inner = leaf
    path, lists = name, []
    for way in reversed(ways):
        outer = marks.name()
        inner, name = wrap(way, name, inner), outer
        path = f"{outer}{'[0]' * (way == 'list')}.{path}"
        lists = [outer] * (way == "list") + lists
    return name, inner, path, lists


def in_block(way, name, field):
    return {"type": way, "fields": [{"name": name, **field}, {"name": "plain"}]}


def in_schema(way, name, schema):
    holder = {"type": "object", "properties": {name: schema}}
    return holder if way == "object" else {"type": "array", "items": holder}


def type_into(tab, marks, nests):
    for _, _, path, lists in nests:
        for name in lists:
            tab.form().get_by_role("button", name=re.compile(rf"Add a row to .*\b{name}\b", re.I)).click()
        tab.form().locator(f'[name="{path}"]').fill(marks.new())


def what_has_left(tab):
    tab.page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }")
    tab.form().get_by_role("button", name="Copy link").click()
    tab.page.wait_for_function("window.copied")
    left = tab.page.evaluate(EVERYWHERE)
    assert left.count("seen") >= 2, "the draft and the link have what is no secret"
    return left


@pytest.mark.parametrize("behavior", ["output", "link", "handler", "fetch"])
def test_no_secret_of_a_block_leaves(open_page, behavior):
    marks = Marks(behavior)
    kinds = marks.random.sample(IN_BLOCKS, len(IN_BLOCKS))
    # Between them, the four behaviors have each kind at each depth.
    turn = ["output", "link", "handler", "fetch"].index(behavior)
    placed = [(ways, IN_BLOCKS[(at + turn) % 4]) for at, ways in enumerate(DEPTHS)] + [
        ((), one) for one in kinds
    ]
    nests = [nest(marks, ways, (marks.name(), kind), in_block) for ways, kind in placed]
    top = nests[0][0]
    everything = f"[{', '.join(name for name, *_ in nests)}, copy, shout] | tojson | upper"
    with api_server() as server:
        server.respond = lambda request: request.reply(200, json.dumps([request.body.decode()]))
        keys = {
            "autosubmit": True,
            "share": True,
            "let": {"loud": f"{top} | default('') | upper"},
            "fields": [
                *({"name": name, **field} for name, field, *_ in nests),
                {"name": "copy", "type": "hidden", "default_from": f"{top} | b64encode"},
                {"name": "shout", "default_from": "loud"},
                {"name": "note"},
                {"name": "mode"},
            ],
            "checks": [
                {"if": "mode == 'refuse'", "field": "mode", "message": f"No {{{{ {everything} }}}}"},
                {"if": "mode == 'fail' and loud + 1", "field": "mode", "message": "Never"},
            ],
            "notes": [f"Of {{{{ {top} | b64encode }}}}"],
            **{
                "output": {"output": f"{{{{ {everything} }}}}"},
                "link": {"link": f"https://example.com/?q={{{{ {everything} }}}}"},
                "handler": {"handler": "h.js"},
                "fetch": {
                    "action": server.url,
                    "fetch": {"encoding": "json", "answer": "{{ reply | upper }}"},
                },
            }[behavior],
        }
        tab = open_page(
            block("\n".join(f"{key}: {json.dumps(one)}" for key, one in keys.items())), {"h.js": HANDLER}
        )
        type_into(tab, marks, nests)
        tab.page.fill("[name=note]", "seen")
        tab.page.fill("[name=mode]", "refuse")
        tab.press()
        expect(tab.form()).to_contain_text(marks.given[0].upper())
        assert marks.found_in(what_has_left(tab)) == []

        for mode, start in (("refuse", "Validation failed"), ("fail", "Error"), ("go", "")):
            for (_, _, path, _), mark in zip(nests, marks.given, strict=True):
                tab.form().locator(f'[name="{path}"]').fill(f"{mark}-")  # A call takes only fresh edits.
                tab.form().locator(f'[name="{path}"]').fill(mark)
            tab.leave_field()
            answer = tab.call({"mode": mode})
            assert answer.startswith(start)
            assert marks.found_in(answer + tab.page.evaluate(EVERYWHERE)) == []
            assert mode == "fail" or answer.upper().count("PRIVATE") >= len(nests)
        if behavior == "fetch":
            assert [marks.found_in(one.body.decode()) for one in server.requests] == [marks.given]
        else:
            assert marks.found_in(tab.result().inner_html()) == marks.given
            assert tab.page.evaluate("window.runs") == (1 if behavior == "handler" else None)


@pytest.mark.parametrize("is_whole", [False, True])
def test_no_secret_of_an_api_leaves(open_page, is_whole):
    marks = Marks(1)
    text, password = {"type": "string"}, {"type": "string", "format": "password"}
    leaves = [(name, text) for name in SECRET_NAMES if "-" not in name] + [("word", password)] * 2
    marks.random.shuffle(leaves)
    leaves.sort(key=lambda leaf: leaf[0] == "word")  # At the top, that would be a private field.
    nests = [nest(marks, ways, leaf, in_schema) for ways, leaf in zip(DEPTHS, leaves, strict=True)]
    properties = {name: schema for name, schema, *_ in nests} | {"page_token": text, "any": {}}
    schema = {"type": "object", "properties": properties, "additionalProperties": True}
    operation = {
        "parameters": [{"name": "X-Api-Key", "in": "header", "schema": text}],
        "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}},
    }
    with api_server() as server:
        server.respond = lambda one: one.reply(200, json.dumps([one.headers["X-Api-Key"], quote(one.body)]))
        source = {"openapi": "3.1.0", "servers": [{"url": server.url}]}
        source["paths"] = {"/k": {"post": {"operationId": "t", **operation}}}
        named = {"file": "api.json", "operation": "t", "whole_body": is_whole}
        page = f"```webmcp-form\nopenapi: {json.dumps(named)}\nshare: true\nautosubmit: true\n```"
        tab = open_page(page, {"api.json": json.dumps(source)})
        marks.given.append("zq123456789")
        tab.add_fields()
        tab.page.fill("[name=X-Api-Key]", marks.given[0])
        free = {"deep": [{name: marks.new() for name in [*SECRET_NAMES, "word"]}]}
        free |= dict.fromkeys(OTHER_NAMES[1:], "open")
        if is_whole:
            tab.page.fill("[name=body]", json.dumps(free)[:-20])
            assert marks.found_in(tab.page.evaluate("roundTrip().then(() => " + EVERYWHERE + ")")) == []
            tab.page.fill("[name=body]", json.dumps(free | {"page_token": "seen"}))
        else:
            type_into(tab, marks, nests)
            tab.form().locator("details:has([name=more_properties]) > summary").click()
            tab.page.fill("[name=more_properties]", json.dumps(free))
            tab.page.fill("[name=any]", json.dumps({"secret": {"of": [marks.new()]}}))
            tab.page.fill("[name=page_token]", "seen")
        command = tab.form().get_by_text("curl -X POST")
        expect(command).to_contain_text("seen")
        assert command.text_content().count("open") == len(OTHER_NAMES[1:])
        assert "$X_API_KEY" in command.text_content()
        assert marks.found_in(command.text_content() + what_has_left(tab)) == []
        answer = tab.call()
        assert ("seen" in answer, "[private]" in answer, marks.found_in(answer)) == (True, True, [])
        (request,) = server.requests
        assert marks.found_in(request.body.decode() + request.headers["X-Api-Key"]) == marks.given


def test_the_build_reads_names_as_the_core_does():
    assert [name for name in SECRET_NAMES + OTHER_NAMES if is_secret_name(name)] == SECRET_NAMES


def test_an_agent_keeps_its_own_secret_and_is_not_told_what_only_the_persons_would_give(open_page):
    pin = "autosubmit: true\nfields: [{name: pin, type: password}, "
    derived = "{name: loud, type: hidden, default_from: pin | upper}]\noutput: '{{ pin }} {{ loud }}'"
    table = "{name: other}]\nlookup: t.csv"
    page = block(pin + derived) + block(pin + table, "rows")
    tab = open_page(page, {"t.csv": "pin,other\nabcd,found\nefgh,lost\n"})
    assert tab.call({"pin": "mine"}) == "mine MINE"
    tab.form("rows").locator("[name=pin]").fill("abcd")
    tab.leave_field()
    assert tab.call({}, "rows").startswith("This depends on a secret")
    expect(tab.result("rows")).to_contain_text("found")


def test_a_secret_number_stays_a_number_in_the_command(open_page):
    tab = open_page(fence(), {"api.yaml": with_body("{type: object, properties: {otp: {type: integer}}}")})
    tab.page.fill("[name=otp]", "123456")
    expect(tab.form().get_by_text("curl -X POST")).to_contain_text("""'{"otp":'"$(printf %s "$OTP\"""")


def test_a_reply_is_masked_only_where_it_has_the_secret(open_page):
    reply = ["administrator", "is_admin", "Demo O'Neil", "demo", "a%2Fb%C3%A9", "a%2fb%c3%a9", "A%2FB%C3%A9"]
    fields = ", ".join(f"{{name: {name}, private: true}}" for name in ("user", "word", "key"))
    with api_server() as server:
        server.respond = lambda request: request.reply(200, json.dumps(reply))
        keys = f"autosubmit: true\naction: {server.url}\nfetch: {{basic: {{user: user, password: word}}}}"
        tab = open_page(block(f"{keys}\nfields: [{fields}]"))
        for name, value in {"user": "admin", "word": "demo", "key": "a/bé"}.items():
            tab.page.fill(f"[name={name}]", value)
        assert tab.call_json() == [*reply[:3], *["[private]"] * 3, reply[-1]]


def test_two_apis_share_no_server_and_no_credential(visit, tmp_path):
    text = api(
        "security: [{token: []}]", "components: {securitySchemes: {token: {type: http, scheme: bearer}}}"
    )
    forms = {"t": "a.yaml", "same": "a.yaml", "other": "b.yaml"}
    page = "\n".join(fence(f"name: {name}\nautosubmit: true", file=file) for name, file in forms.items())
    tab = visit(build_site(tmp_path, {"index.md": page, "a.yaml": text, "b.yaml": text})).go()

    def held(name):
        return [tab.form(name).locator(f"[name={one}]").input_value() for one in ("server", "token")]

    with api_server() as server:
        tab.form().locator("[name=server]").fill(server.url)
        tab.form().locator("[name=token]").fill("first")
        tab.form().get_by_label("Remember in this tab").check()
        assert (held("same"), held("other")) == ([server.url, "first"], ["", ""])
        tab.form("other").locator("[name=server]").fill(server.url)
        tab.page.reload()
        expect(tab.form("same").locator("[name=token]")).to_have_value("first")
        assert held("other") == [server.url, ""]
