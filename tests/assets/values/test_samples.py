"""Plain cases of what the seeded tests beside this file try at random."""

import json

import pytest

from mkdocs_webmcp.built.served.runnable import runnables
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.engine import for_builds
from tests.support.api import api_server
from tests.support.endpoint import answer_in, call_request, replies_to
from tests.support.mcp_client import mcp_agent
from tests.support.random_values import page_of
from tests.support.sites import block, build_site

API = """
openapi: 3.2.0
paths:
  /kilns:
    get:
      operationId: find
      parameters:
        - {name: q, in: query, required: true, allowEmptyValue: true, schema: {type: string, minLength: 1}}
        - {name: limit, in: query, schema: {type: [integer, string], maximum: 100}}
    put:
      operationId: put
      requestBody:
        content:
          application/json:
            schema:
              required: [name]
              additionalProperties: {type: integer}
              properties:
                name: {type: string, maxLength: 2}
                suffix: {type: string, default: kiln}
                sql: {type: string}
                count: {type: [integer, string], maximum: 100}
                lit: {type: boolean}
                tags: {type: array, items: {type: string}}
    patch:
      operationId: patch
      requestBody:
        content:
          application/json:
            schema:
              properties: {due: {type: [string, "null"], format: date}, cone: {type: [integer, "null"]}}
  /pots:
    post:
      operationId: pot
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pot"}}}}
  /orders:
    post:
      operationId: order
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              oneOf:
                - {type: object, properties: {bag: {enum: [small, medium]}}}
                - {type: object, properties: {bag: {enum: [medium, large]}}}
components:
  schemas:
    Pot:
      type: object
      properties: {shape: {type: string}}
      discriminator: {propertyName: shape, mapping: {jug: "#/components/schemas/Jug"}}
    Jug:
      allOf: [{$ref: "#/components/schemas/Pot"}, {properties: {litres: {type: number}}}]
"""
SENT_AS_JSON = [
    ("put", {"name": "a", "sql": "DELETE FROM t -- old rows\nWHERE age > 90"}),
    ("put", {"name": "a", "suffix": ""}),
    ("put", {"name": ""}),
    ("put", {"name": "𠮷田"}),
    ("put", {"name": "a", "shelves": 3}),
    ("put", {"name": "a", "count": 100}),
    ("patch", {"due": None, "cone": None}),
    ("pot", {"shape": "jug", "litres": 1.5}),
]
SENT_OTHERWISE = [
    ("find", {"q": ""}, "/kilns?q=", ""),
    ("order", {"bag": "small"}, "/orders", "bag=small"),
    ("order", {"bag": "large"}, "/orders", "bag=large"),
    (
        "put",
        {"name": "7", "lit": "true", "tags": '["gpu"]'},
        "/kilns",
        '{"name":"7","lit":true,"tags":["gpu"]}',
    ),
]
REFUSED = [
    ("patch", {"due": ""}, "due"),
    ("patch", {"cone": ""}, "cone"),
    ("find", {"q": "a", "limit": 5000}, "limit"),
    ("find", {"q": "a", "limit": [1]}, "limit"),
    ("put", {"name": "a", "count": 5000}, "count"),
    ("put", {"name": "a", "count": [1]}, "count"),
    ("put", {"name": "𠮷田中"}, "name"),
    ("put", {"name": "a", "shelves": "three"}, "shelves"),
    ("pot", {"shape": "jug", "litres": "much"}, "litres"),
    ("order", {"bag": "huge"}, "bag"),
]
ECHO = """
autosubmit: true
fields:
  - {name: line}
  - {name: extra, type: json, default: 1}
  - {name: lit, type: checkbox}
  - {name: tags, type: checkboxes, options: [gpu, cpu]}
  - {name: heats, type: list, of: range}
  - {name: tints, type: list, of: color}
output: "{{ {'line': line, 'extra': extra, 'lit': lit, 'tags': tags} | tojson }}"
"""
ECHOED = [
    ({"extra": None}, '{"extra":null,"lit":false,"tags":[]}'),
    ({"lit": "true", "tags": '["gpu"]'}, '{"extra":1,"lit":true,"tags":["gpu"]}'),
    ({"line": "true", "extra": "true"}, '{"line":"true","extra":"true","lit":false,"tags":[]}'),
]


@pytest.fixture(scope="module")
def server():
    with api_server() as server:
        yield server


@pytest.fixture(scope="module")
def site(server, tmp_path_factory):
    page = page_of(
        {
            "openapi": {"file": "api.yaml", "operation": name, "server": server.url},
            "effect": "reversible",
            "autosubmit": True,
        }
        for name in ("find", "put", "patch", "pot", "order")
    )
    docs = {"index.md": page + block(ECHO), "api.yaml": API}
    plugins = [{"webmcp": {"mcp_url": "https://example.com/mcp"}}]
    return build_site(
        tmp_path_factory.mktemp("samples"), docs, site_url="https://example.com/", plugins=plugins
    )


def check_echoes(call):
    assert [(arguments, call(arguments)) for arguments, _ in ECHOED] == ECHOED
    refusal = call({"line": "DELETE FROM t -- old rows\nWHERE age > 90"})
    assert refusal.startswith("Validation failed: line (")
    assert "line" in refusal.partition("(")[2]
    for name in ("heats", "tints"):
        assert call({name: [None]}).startswith(f"Validation failed: {name}[0] (")


def test_in_chromium(visit, site, server):
    tab = visit(site).go()

    def sent(name, arguments):
        answer = tab.call(arguments, name)
        assert len(server.requests) == 1, (arguments, answer)
        return server.requests.pop()

    for name, arguments in SENT_AS_JSON:
        assert json.loads(sent(name, arguments).body) == arguments
    for name, arguments, path, body in SENT_OTHERWISE:
        request = sent(name, arguments)
        assert (request.path, request.body.decode()) == (path, body)
    for name, arguments, field in REFUSED:
        assert tab.call(arguments, name).startswith(f"Validation failed: {field} ("), arguments
    assert server.requests == []
    assert tab.form("find").locator("[name=limit]").get_attribute("type") == "number"
    check_echoes(tab.call)


@pytest.mark.slow
def test_over_mcp(site):
    with mcp_agent(site) as agent:
        check_echoes(lambda arguments: agent.call("t", arguments)[1])


@pytest.mark.slow
def test_at_the_endpoint(site):
    check_echoes(lambda arguments: answer_in(replies_to(site, [call_request("t", arguments)])[0])[1])


def test_the_sample_sites_slider_refuses_what_it_cannot_hold(sample_site):
    form = next(one for one in runnables(Site(sample_site)) if one.form.name == "estimate-payment")
    answers = for_builds().answers(
        form.tool(), [{"price": 30000, "months": months} for months in (84, 30, 36)]
    )
    assert [[problem["field"] for problem in one.problems] for one in answers] == [["months"], ["months"], []]
