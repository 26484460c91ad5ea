"""`send`, the server field and `basic` give the request that OpenAPI describes."""

import json
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.support.api import API, api_server, parts_of
from tests.support.sites import block

SHAPES = {
    "text": ("type: text", "blue"),
    "list": ("type: list, of: text", ["blue", "a,b c"]),
    "object": ("type: object, fields: [{name: R, type: integer}, {name: G}]", {"R": 100, "G": "x=y"}),
}
# What is written for the text, the list and the object.
STYLES = {
    ("path", "matrix", False): [";c=blue", ";c=blue,a%2Cb%20c", ";c=R,100,G,x%3Dy"],
    ("path", "matrix", True): [";c=blue", ";c=blue;c=a%2Cb%20c", ";R=100;G=x%3Dy"],
    ("path", "label", False): [".blue", ".blue,a%2Cb%20c", ".R,100,G,x%3Dy"],
    ("path", "label", True): [".blue", ".blue.a%2Cb%20c", ".R=100.G=x%3Dy"],
    ("path", "simple", False): ["blue", "blue,a%2Cb%20c", "R,100,G,x%3Dy"],
    ("path", "simple", True): ["blue", "blue,a%2Cb%20c", "R=100,G=x%3Dy"],
    ("header", "simple", False): ["blue", "blue,a,b c", "R,100,G,x=y"],
    ("header", "simple", True): ["blue", "blue,a,b c", "R=100,G=x=y"],
    ("query", "form", False): ["c=blue", "c=blue,a%2Cb%20c", "c=R,100,G,x%3Dy"],
    ("query", "form", True): ["c=blue", "c=blue&c=a%2Cb%20c", "R=100&G=x%3Dy"],
    ("query", "spaceDelimited", False): ["c=blue", "c=blue%20a%2Cb%20c", "c=R%20100%20G%20x%3Dy"],
    ("query", "pipeDelimited", False): ["c=blue", "c=blue%7Ca%2Cb%20c", "c=R%7C100%7CG%7Cx%3Dy"],
    ("query", "deepObject", True): [
        "c=blue",
        "c%5B0%5D=blue&c%5B1%5D=a%2Cb%20c",
        "c%5BR%5D=100&c%5BG%5D=x%3Dy",
    ],
    ("header", "json", False): ['"blue"', '["blue","a,b c"]', '{"R":100,"G":"x=y"}'],
}


@pytest.fixture
def server():
    with api_server() as server:
        yield server


@pytest.fixture
def api(open_page, server):
    return lambda *forms: open_page(
        "\n".join(block(API.format(url=server.url, **form), f"t{at or ''}") for at, form in enumerate(forms))
    )


def form(fields, method="post", fetch="true", path="/m"):
    return {"fields": fields, "method": method, "fetch": fetch, "path": path}


def test_every_style(api, server):
    cases = [
        (
            place,
            f"[{{name: v, {keys}, send: {{in: {place}, as: c, style: {style}, explode: {explode}}}}}]",
            value,
            text,
        )
        for (place, style, explode), texts in STYLES.items()
        for (keys, value), text in zip(SHAPES.values(), texts, strict=True)
    ]
    tab = api(
        *(form(fields, "get", path="/{{ v }}" if place == "path" else "/") for place, fields, *_ in cases)
    )
    for at, (place, _, value, text) in enumerate(cases):
        assert tab.call({"v": value}, f"t{at or ''}") == "Sent."
        sent = server.requests[-1]
        assert {"path": sent.path[1:], "query": sent.path[2:], "header": sent.headers["c"]}[place] == text


def test_digits_reserved_characters_and_empty_values(api, server):
    fields = """[{name: id, type: list, of: integer, send: {in: path}},
      {name: n, type: number, send: {in: query}},
      {name: r, send: {in: query, allow_reserved: true}}, {name: e, send: {in: query, if_empty: omit}},
      {name: l, type: list, of: text, send: {in: query, explode: false}},
      {name: h, type: hidden, default: x, send: {in: header, as: X-H}}]"""
    tab = api(form(fields, path="/{{ id }}"))
    tab.call({"id": ["1234567890123456789", 2], "n": 1e-7, "r": "a/b?c&d#%2F%", "e": "", "l": []})
    sent = server.requests[-1]
    assert sent.path == "/1234567890123456789,2?n=0.0000001&r=a/b?c%26d%23%2F%25&e="
    assert (sent.body, sent.headers["Content-Type"], sent.headers["X-H"]) == (b"", None, "x")
    assert tab.call({"id": []}).startswith("Validation failed: id (")


def test_what_is_not_set_is_left_out_or_null_at_any_depth(api, server):
    members = """{name: tags, type: list, of: text, send: {if_empty: omit}},
      {name: kind, send: {as: "@type"}},
      {name: flag, type: checkbox, send: {if_empty: omit}}, {name: owner, send: {if_empty: "null"}}"""
    fields = f"""[{members}, {{name: o, type: object, fields: [{members}]}},
      {{name: rows, type: list, fields: [{members}]}}]"""
    tab = api(form(fields, fetch="{encoding: json}"))
    given = {"tags": [], "flag": False}
    for arguments, body in [
        ({}, {"owner": None, "rows": []}),
        (
            {**given, "o": given, "rows": [{"kind": "k"}, given]},
            {**given, "owner": None, "o": {**given, "owner": None}}
            | {"rows": [{"@type": "k", "owner": None}, {**given, "owner": None}]},
        ),
    ]:
        assert tab.call(arguments) == "Sent."
        assert json.loads(server.requests[-1].body) == body


def test_patch_sends_an_empty_text_within_an_object_only_from_a_call(api, server):
    fields = "[{name: o, type: object, fields: [{name: a}, {name: b}, {name: c, type: checkbox}]}]"
    tab = api(form(fields, "patch", "{encoding: json}"))
    tab.page.get_by_label("A", exact=True).fill("erased")
    tab.page.get_by_label("A", exact=True).fill("")
    tab.page.get_by_label("B", exact=True).fill("x")
    tab.press()
    tab.expect_state("done")
    assert json.loads(server.requests[-1].body) == {"o": {"b": "x"}}
    for changes in ({"a": ""}, {"a": "", "b": "y"}, {"c": False}):
        assert tab.call({"o": changes}) == "Sent."
        assert json.loads(server.requests[-1].body) == {"o": changes}


def test_whole_bodies_and_other_methods(api, server):
    whole = """[{name: q, send: {in: query}}, {name: b, type: object, fields: [{name: a, send: {as: x}},
      {name: m, type: object, fields: [{name: k}], send: {%s}}]}]"""
    tab = api(
        form(whole % "", fetch="{body: b, headers: {Content-Type: a/b+json}}"),
        form(whole % "style: deepObject", fetch="{body: b, encoding: form}"),
        form(whole % "", fetch="{body: b, encoding: multipart}"),
        form("[{name: a, send: {in: body}}, {name: q}]", "delete"),
        form("[{name: q}]", "head"),
        form("[{name: q}]", "options"),
    )

    def sent(arguments, name):
        assert tab.call(arguments, name) == "Sent."
        last = server.requests[-1]
        return last.command, last.path, last.headers["Content-Type"], last.body

    given, pairs = {"q": "1", "b": {"a": "é", "m": {"k": "v"}}}, "application/x-www-form-urlencoded"
    assert sent(given, "t") == ("POST", "/m?q=1", "a/b+json", '{"x":"é","m":{"k":"v"}}'.encode())
    assert sent({}, "t") == ("POST", "/m", None, b"")
    assert sent(given, "t1") == ("POST", "/m?q=1", pairs, b"x=%C3%A9&m%5Bk%5D=v")
    sent(given, "t2")
    assert parts_of(server.requests[-1]) == [
        ("x", None, None, "é".encode()),
        ("m", None, "application/json", b'{"k":"v"}'),
    ]
    assert sent({"a": "1", "q": "2"}, "t3") == ("DELETE", "/m?q=2", pairs, b"a=1")
    assert sent({"q": "2"}, "t4") == ("HEAD", "/m?q=2", None, b"")
    assert sent({"q": "2"}, "t5") == ("OPTIONS", "/m?q=2", None, b"")


def test_no_form_of_a_credential_is_in_the_answer(api, server):
    server.respond = lambda request: request.reply(
        401, json.dumps({name: request.headers[name] for name in ("Authorization", "X-Key")})
    )
    fetch = """{basic: {user: u, password: p}, headers: {X-Key: "Key {{ p | b64encode }}"}}"""
    tab = api(form("[{name: u, private: true}, {name: p, private: true}]", fetch=fetch))
    tab.page.fill("[name=u]", "jo:ão")
    tab.page.fill("[name=p]", "pâss:word")
    assert "cannot have a colon" in tab.call()
    tab.page.fill("[name=u]", "joão")
    tab.leave_field()
    assert '{"Authorization":"Basic [private]","X-Key":"Key [private]"}' in tab.call()
    assert (
        server.requests[-1].headers["Authorization"]
        == f"Basic {b64encode('joão:pâss:word'.encode()).decode()}"
    )
    expect(tab.result()).to_contain_text('HTTP 401Copy{ "Authorization": "Basic [private]"')


SERVER = """autosubmit: true
action: "{{ server }}/k/{{ id }}"
fields: [{name: server, type: url, private: true}, {name: id}]
fetch: true"""


def test_the_person_names_the_server(open_page, server):
    server.respond = lambda request: request.reply(200, json.dumps(server.url))
    tab = open_page(block(SERVER))
    assert "Ask the person" in tab.call({"id": "1"})
    for wrong in ("?a", "#a"):
        tab.page.fill("[name=server]", server.url + wrong)
        assert "without a user" in tab.call({"id": "1"})
    tab.page.fill("[name=server]", f"{server.url}/v1/")
    assert "out of its path" in tab.call({"id": ".."})
    assert tab.call({"id": "@a"}) == json.dumps(server.url)
    assert [one.path for one in server.requests] == ["/v1/k/%40a"]


def test_a_secure_page_says_why_it_cannot_call_an_http_server(open_page):
    tab = open_page(block(SERVER))
    secure = "https://docs.test/"
    tab.page.route("http://api.test/**", lambda route: route.abort())
    tab.page.route(
        f"{secure}**",
        lambda route: route.fulfill(response=route.fetch(url=route.request.url.replace(secure, tab.root))),
    )
    tab.expect_error("Mixed Content").page.goto(secure)
    tab.page.fill("[name=server]", "http://api.test")
    answer = tab.call({"id": "1"})
    assert ("https page call an http server" in answer, "unknown" in answer) == (True, False)
