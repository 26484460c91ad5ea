"""`search_docs` finds an API's operation by its route, its summary and its names."""

import json

import pytest

from tests.assets.test_search import ask, results
from tests.support.sites import build_site

API = """
openapi: 3.1.0
servers: [{url: 'https://api.example'}]
paths:
  /a/plans/rules:
    post: {operationId: addRule, summary: Create One, description: POST a plans rule to /a/plans.}
  /a/plans:
    get:
      operationId: listPlans
      summary: Get All
      parameters: [{name: perPage, in: query, schema: {type: integer}}]
    post:
      operationId: addPlan
      summary: Create One
      requestBody:
        content: {application/json: {schema: {properties: {dish: {properties: {ovenHeat: {type: integer}}}}}}}
  /a/plans/{id}:
    get: {operationId: getPlan, summary: Fetch a supper}
  /a/cookie:
    get: {operationId: withCookie, parameters: [{name: jar, in: cookie, required: true}]}
"""
BY_HAND = """
## Unnamed

```webmcp-form
name: ping
description: Checks.
action: https://api.example/z/{{ id }}
method: put
fetch: {curl: true}
fields: [{name: id, required: true}]
```
"""


@pytest.fixture(scope="module", params=["material", "mkdocs"])
def site(tmp_path_factory, request):
    docs = {
        "index.md": f"# Guide\n\n## POST a plans\n\nPOST /a/plans, or GET /a/cookie.\n{BY_HAND}",
        "api.md": "# API\n\n```webmcp-form\nopenapi: {file: api.yaml}\n```",
        "api.yaml": API,
    }
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    return build_site(tmp_path_factory.mktemp("site"), docs, theme=request.param, plugins=plugins)


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("POST /a/plans", "addPlan"),
        ("get  /a/plans/", "listPlans"),
        ("GET /a/plans?perPage=3", "listPlans"),
        ("POST /a/plans/rules", "addRule"),
        ("GET /a/plans/{planId}", "getPlan"),
        ("What does `POST /a/plans` take?", "addPlan"),
        ("I need POST /a/plans.", "addPlan"),
        ("PUT /z/{id}", "unnamed"),
        ("GET /a/cookie", "withCookie"),
        ("fetch a supper", "getPlan"),
        ("perPage", "listPlans"),
        ("ovenHeat", "addPlan"),
        ("addRule", "addRule"),
    ],
)
def test_an_operation_comes_first_and_only_once(site, query, anchor):
    anchors = [result["url"].partition("#")[2] for result in results(site, query)]
    assert anchors[0] == anchor
    assert anchors.count(anchor) == 1


def test_a_route_that_is_found_is_not_approximate(site):
    assert "approximate" not in ask(site, "search_docs", query="please PUT /z/{other}").text


def test_the_themes_search_has_the_names(site):
    entries = json.loads((site / "search/search_index.json").read_text("utf-8"))["docs"]
    [entry] = [one for one in entries if one["location"] == "api/#listPlans"]
    assert " perPage" in entry["text"]
