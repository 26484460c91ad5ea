"""A block without `operation`: a file's operations, folded under their tags."""

import json

import markdown
import pytest

from mkdocs_webmcp.forms.fence.extension import WebMCPExtension
from tests.support.openapi import fence
from tests.support.sites import build_site, command, convert, form_of, manifest_of, spec_of, write

API = """openapi: 3.2.0
info: {title: Studio, description: The *whole* studio.}
servers: [{url: "https://api.example/v1"}]
security: [{token: []}]
components: {securitySchemes: {token: {type: http, scheme: bearer}}}
tags:
  - {name: glazes, x-displayName: Glazes & <inks>, description: What coats a pot.}
  - {name: kilns, description: What fires a pot.}
  - {name: logs, summary: Firing logs, parent: kilns}
  - {name: unused}
paths:
  /kilns:
    get:
      operationId: listKilns
      tags: [kilns]
      summary: Get All
      description: The oldest first.
      parameters: [{name: limit, in: query, schema: {type: integer}}]
      responses: {"200": {description: The kilns.}}
    post:
      operationId: addKiln
      tags: [kilns, glazes]
      summary: Add a <kiln> & [TOC]
      requestBody:
        content:
          application/json: {schema: {properties: {name: {type: string}}}}
          application/xml: {schema: {properties: {name: {type: string}}}}
  /logs/{id}:
    delete: {operationId: dropLog, tags: [logs], summary: Drop a log, deprecated: true}
  /glazes:
    get: {operationId: listGlazes, tags: [glazes], summary: get all}
  /clay:
    get: {operationId: ping, tags: [clay]}
  /ping:
    get: {operationId: ping}
"""
NAMES = ["ping-2", "listGlazes", "listKilns", "addKiln", "dropLog", "ping"]
UNSENDABLE = """
  /echo:
    trace: {summary: Echo, responses: {"200": {description: The request.}}}
    post:
      description: Needs a *session*.
      parameters: [{name: session, in: cookie, required: true, description: Yours., schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema: {properties: {id: {readOnly: true}, tags: {type: array, items: {type: string}}}}
"""


def whole(beside="", source=""):
    """Its first key beside `openapi` is on line 3."""
    return f"```webmcp-form\nopenapi: {{file: api.yaml, {source}}}\n{beside}\n```\n"


@pytest.fixture
def outcome(tmp_path):
    def outcome(text, api=API):
        soup, problems = convert(text, ["toc", "attr_list"], docs_dir=write(tmp_path, {"api.yaml": api}))
        return soup, [problem.replace(f"{tmp_path.as_posix()}/", "") for problem in problems]

    return outcome


@pytest.fixture
def page(outcome):
    def page(text, api=API):
        soup, problems = outcome(text, api)
        assert problems == []
        return soup

    return page


def forms_in(soup):
    return {form["data-webmcp-name"]: form for form in soup.select("form[data-webmcp-name]")}


def description_of(form):
    return form.get("tooldescription") or form["data-webmcp-description"]


def outline_of(soup):
    return [f"{one.name} {one.text}" for one in soup.select(".webmcp-api :is(h2, h3, h4, h5, h6)")]


def having(soup, field):
    return [name for name, form in forms_in(soup).items() if form.select(f"[name={field}]")]


def test_each_operation_stands_once_under_its_first_tag(page):
    soup = page(whole())
    assert outline_of(soup) == [
        "h2 GET /ping",
        "h2 Glazes & <inks>",
        "h3 get all GET /glazes",
        "h2 kilns",
        "h3 Get All GET /kilns",
        "h3 Add a <kiln> & [TOC] POST /kilns",
        "h3 Firing logs",
        "h4 Drop a log DELETE /logs/{id}",
        "h2 clay",
        "h3 GET /clay",
    ]
    assert list(forms_in(soup)) == NAMES
    texts = [one.text.strip() for one in soup.select(".webmcp-api > .webmcp-about")]
    assert texts == ["The whole studio.", "What coats a pot.", "What fires a pot."]
    assert (
        soup.select_one("#dropLog + details:not([open]) > summary").text
        == "DELETE /logs/{id} Drop a log Deprecated"
    )
    assert len(soup.select(".webmcp-access")) == 1


def test_the_table_of_contents_has_each_summary_as_text_and_adds_the_route_to_a_repeat(tmp_path):
    md = markdown.Markdown(
        extensions=["toc", WebMCPExtension(docs_dir=str(write(tmp_path, {"api.yaml": API})))]
    )
    md.convert(whole(source="tag: kilns"))
    assert '<a href="#listKilns">Get All (GET /kilns)</a>' in md.toc
    assert '<a href="#addKiln">Add a &lt;kiln&gt; &amp; [TOC]</a>' in md.toc


def test_a_tag_has_its_operations_and_those_of_the_tags_under_it(page):
    soup = page(whole(source="tag: kilns"))
    assert list(forms_in(soup)) == ["listKilns", "addKiln", "dropLog"]
    assert [one[:2] for one in outline_of(soup)] == ["h2", "h2", "h2", "h3"]
    assert soup.select_one(".webmcp-api > .webmcp-about").text.strip() == "What fires a pot."
    assert description_of(forms_in(soup)["listKilns"]) == "Get All (GET /kilns). The oldest first."
    assert list(forms_in(page(whole(source="tag: glazes")))) == ["addKiln", "listGlazes"]


def test_headings_follow_the_authors_last_and_take_no_id_of_the_page(page):
    clay = whole(source="tag: clay")
    soup = page(f'## Ping\n\n<p id="ping-2">B</p>\n\n{clay}\n{clay}\n###### C\n\n{whole(source="tag: logs")}')
    headings = [(one.name, one["id"]) for one in soup.select(".webmcp-operation > [id]")]
    assert headings == [("h3", "ping-3"), ("h3", "ping-3-2"), ("h6", "dropLog")]


def test_a_name_of_a_site_tool_or_of_an_earlier_operation_gets_a_free_number(page):
    methods = {"get": "list_pages", "put": "a", "post": "a", "delete": "a-2"}
    paths = {"/a": {method: {"operationId": name} for method, name in methods.items()}}
    soup = page(whole(), json.dumps({"openapi": "3.1.0", "paths": paths}))
    assert list(forms_in(soup)) == ["list_pages-2", "a", "a-3", "a-2"]


def test_so_does_the_name_of_a_form_from_an_earlier_block(page):
    clay = whole(source="tag: clay")
    blocks = [whole(source="operation: addKiln"), whole(source="tag: glazes"), clay, clay, whole()]
    names = [form["data-webmcp-name"] for form in page("\n".join(blocks)).select("form[data-webmcp-name]")]
    assert names[:3] == ["addKiln", "addKiln-2", "listGlazes"]
    assert len(set(names)) == len(names) == 5 + len(NAMES)


def test_keys_are_checked_even_if_no_operation_can_be_sent(outcome):
    _, [problem] = outcome(whole("shear: true"), "openapi: 3.1.0\npaths:" + UNSENDABLE)
    assert problem.startswith("3: 'shear' is not a key here")


def test_the_request_comes_before_the_replies_and_the_line_is_not_repeated(page):
    form = forms_in(page(whole()))["listKilns"]
    assert form["data-webmcp-route"] == "GET /kilns"
    assert form.select_one(".webmcp-about").text.strip() == "The oldest first."
    assert "The kilns." in form.select_one(".webmcp-result ~ .webmcp-replies").text


@pytest.mark.parametrize(
    ("action", "route"),
    [("https://a.example/v1/k/{{ id }}?x=1", "PUT /v1/k/{id}"), ("/k/{{ id | lower }}", "PUT /k/{id}")],
)
def test_a_block_written_by_hand_has_a_route_if_it_shows_a_command(action, route):
    keys = f"method: put\naction: '{action}'\nfields: [{{name: id, required: true}}]\nfetch: "
    assert form_of(keys + "{curl: true}")["data-webmcp-route"] == route
    assert not form_of(keys + "true").has_attr("data-webmcp-route")


def test_what_a_page_cannot_send_is_described_and_is_no_tool(page):
    soup = page(whole(), API + UNSENDABLE)
    trace, cookie = soup.select(".webmcp-unsendable")
    assert list(forms_in(soup)) == NAMES
    assert trace.p.text == "This page cannot send it: a browser cannot send TRACE."
    assert "The request." in trace.select_one(".webmcp-replies").text
    assert (cookie.em.text, "the cookie 'session'" in cookie.select_one(".webmcp-reason").text) == (
        "session",
        True,
    )
    assert [one.text for one in cookie.select("li")] == [
        "session (string; cookie; required): Yours.",
        "tags (array of string; body)",
    ]


def test_a_webhook_is_described_under_its_tag_with_what_the_api_sends(page):
    schema = "{properties: {id: {type: integer, readOnly: true}, pin: {writeOnly: true}}}"
    body = f"requestBody: {{content: {{application/json: {{schema: {schema}}}}}}}"
    soup = page(whole(), f"{API}webhooks:\n  /kilns: {{post: {{summary: Fired, tags: [glazes], {body}}}}}")
    assert list(forms_in(soup)) == NAMES
    assert outline_of(soup)[2:4] == ["h3 get all GET /glazes", "h3 Fired POST /kilns (webhook)"]
    assert [one.text for one in soup.select(".webmcp-unsendable :is(p, li)")] == [
        "This page cannot send it: it is a webhook, which the API sends to your server.",
        "id (integer; body)",
    ]


def test_keys_beside_it_apply_to_every_operation(page):
    fields = "[{name: limit, default: 5}, {name: tenant, send: {in: header}}]"
    keys = f"about: Ours.\nshare: true\nfields: {fields}"
    soup = page(whole(keys, "server: 'https://test.example', media_type: application/xml"))
    forms = forms_in(soup)
    assert soup.select_one(".webmcp-about").text.strip() == "Ours."
    assert (having(soup, "tenant"), having(soup, "limit")) == (NAMES, ["listKilns"])
    assert forms["listKilns"].select_one("[name=limit]")["value"] == "5"
    assert "application/xml" in json.dumps(spec_of(forms["addKiln"]))
    for form in forms.values():
        assert form.select("[data-webmcp-do=share]")
        assert "https://test.example/" in form.select_one(".webmcp-result").text


@pytest.mark.parametrize(
    ("beside", "source", "expected"),
    [
        ("name: a", "", "3: 'name' describes one operation; add 'operation' under 'openapi', or remove it"),
        ("fetch:\n  body: a", "", "4: 'fetch.body' describes one operation"),
        ("fetch: no", "", "3: 'fetch: false' describes one operation"),
        ("attributes: {id: a}", "", "3: 'attributes.id' describes one operation"),
        ("effect: Read-Only\nautosubmit: true", "", "3: 'read-only' does not describe DELETE /logs/{id}"),
        ("schema: a.json", "", "3: a form comes from 'openapi' or from 'schema'"),
        ("shear: true", "", "3: 'shear' is not a key here; did you mean 'share'?"),
        ("about: [a]", "", "3: 'about' must be text"),
        ("fields: [{name: limt}]", "", "3: no operation has a field 'limt'; did you mean 'limit'?"),
        ("fields:\n- {name: name}\n- {name: limit, mx: 1}", "", "5: GET /kilns: 'mx' is not a key here"),
        ("", "tag: kiln", "2: no operation has the tag 'kiln'; did you mean 'kilns'?"),
        ("", "tag: kilns, operation: addKiln", "2: 'tag' chooses several operations"),
        ("", "operation: ", "2: 'operation' has no value"),
        ("", "tag: ", "2: 'tag' has no value"),
        ("", "media_type: text/csv", "2: 'media_type' fits the body of no operation"),
        ("", "tag: clay, whole_body: true", "2: 'whole_body' fits the body of no operation"),
    ],
)
def test_a_mistake_in_the_block_is_reported_once_at_its_line(outcome, beside, source, expected):
    _, [problem] = outcome(whole(beside, source))
    assert problem.startswith(expected)


def test_every_fault_of_the_file_is_reported_with_its_place(outcome):
    broken = "  /a: {$ref: '#/gone'}\n  /b: {get: {parameters: [{in: query}]}}\n"
    _, problems = outcome(whole(), API + broken)
    line = API.count("\n") + 1
    assert [problem.split(" (")[0] for problem in problems] == [
        f"2: api.yaml:{line}",
        f"2: api.yaml:{line + 1}",
    ]
    assert outcome(whole(), "openapi: 3.1.0")[1] == ["2: api.yaml has no operations; add them under 'paths'"]


def test_its_tools_are_those_of_single_blocks_and_follow_the_file(tmp_path):
    api = API.replace("get all", "List glazes").replace("ping, tags", "clay, tags")
    singles = "\n".join(fence(operation=name) for name in ["ping", *NAMES[1:-1], "clay"])
    more = api + "  /new: {post: {operationId: addNew}}\n"
    before, after, later = (
        build_site(tmp_path / name, {"index.md": text, "api.yaml": file})
        for name, text, file in [("a", singles, api), ("b", whole(), api), ("c", whole(), more)]
    )

    def tools_of(site):
        tools = manifest_of(site)["tools"]
        for tool in tools:
            tool.setdefault("prose", {}).pop("api", None)  # Single blocks have no text around them.
        return {tool["name"]: tool | {"logic": None} for tool in tools}

    assert tools_of(after) == tools_of(before)
    assert command("diff", before / "webmcp.json", after / "webmcp.json").exit_code == 0
    assert "addNew" in command("diff", after / "webmcp.json", later / "webmcp.json").stdout


def test_a_new_host_in_the_text_around_the_forms_needs_review(tmp_path):
    def manifest(name, old="", new="", beside=""):
        files = {"index.md": whole(beside), "api.yaml": (API + UNSENDABLE).replace(old, new)}
        return build_site(tmp_path / name, files) / "webmcp.json"

    approved = manifest("approved")
    assert command("diff", approved, manifest("reworded", "coats", "covers")).exit_code == 0
    for word in ("studio.", "coats", "*session*", "Yours."):
        changed = command("diff", approved, manifest(word.strip("*."), word, "https://other.example/x"))
        assert changed.exit_code == 1
        assert "other.example" in changed.stdout
    hidden = command("diff", approved, manifest("hidden", beside='about: "Ou\\u200brs."'))
    assert (hidden.exit_code, "people cannot see" in hidden.stdout) == (1, True)


def test_the_text_around_the_forms_stays_approved_when_another_operation_comes_first(tmp_path):
    api = API.replace("studio.", "studio. See https://help.example/.")
    first, second = "  /one: {post: {operationId: one}}\n", "  /two: {post: {operationId: two}}\n"
    approved, reordered, added = (
        build_site(tmp_path / name, {"index.md": whole(), "api.yaml": api.replace("paths:\n", paths)})
        / "webmcp.json"
        for name, paths in [
            ("approved", f"paths:\n{first}{second}"),
            ("reordered", f"paths:\n{second}{first}"),
            ("added", f"paths:\n  /new: {{post: {{operationId: addNew}}}}\n{first}{second}"),
        ]
    )
    for manifest, tools in [(reordered, []), (added, ["addNew"])]:
        result = command("diff", approved, manifest, "--format", "json")
        assert result.exit_code == 0
        assert [change["tool"] for change in json.loads(result.stdout)["changes"]] == tools


def test_an_api_that_only_searches_by_post_may_say_that_it_is_read_only(page):
    soup = page(whole("effect: read-only"), API.replace("delete:", "post:"))
    assert {form["data-webmcp-effect"] for form in forms_in(soup).values()} == {"read-only"}
