"""The ceilings on a page's scripts, with an agent's first call."""

import pytest

from benchmarks.scripts import FILES
from benchmarks.weights import ScriptLog, Weight, call_as_agent
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support.sites import block, build_site

FIELD = "fields: [{name: q}]\n"
WIDGET = """share: true
data: {t: t.csv}
fields:
  - {name: q, type: buttons, options_from: "t | map(attribute='q') | list", default_from: visitor.os}
  - {name: n, type: range, show_if: q}
checks: [{if: n > 99, field: n, message: Too large.}]
notes: [A note.]
examples: [{label: A preset}]
"""
# One form for each script, and a selector that needs three of them. Each has "yes" in its answer.
FORMS = {
    "runtime": FIELD + "output: '{{ q }}'",
    "calculations": FIELD + "output: '{{ q }} {{ (q | length / 2) | round }}'",
    "conditions": "fields: [{name: q}, {name: r, show_if: q}]\noutput: '{{ q }}'",
    "sequences": FIELD + "output: '{{ [q] | sort | first }}'",
    "sharing": FIELD + "share: true\noutput: '{{ q }}'",
    "selector": WIDGET + 'output: [{file: a.sh, language: sh, template: "{{ q | shell_quote }} {{ n }}"}]',
    "handler": FIELD + "handler: handler.js",
    "documents": FIELD + "output: '{{ [q] | toyaml }}'",
    "split": FIELD + "layout: split\noutput: '{{ q }}'",
    "lists": "fields: [{name: q}, {name: tags, type: list, of: text}]\noutput: '{{ q }}'",
    "lookups": FIELD + "lookup: {table: next}",
    "requests": """fields: [{name: q}, {name: token, type: password, private: true}]
action: /reply.json
method: get
fetch: {headers: {X-Token: "{{ token }}"}}""",
    "schemas": "openapi: {file: api.json, operation: find, server: /}",
    "reference": "schema: plain.yml",
    "editors": "schema: nested.yml",
}
CEILINGS = {
    "hand-written": 21,
    "runtime": 47,
    "calculations": 50,
    "conditions": 51,
    "sequences": 49,
    "sharing": 49,
    "selector": 54,
    "handler": 48,
    "documents": 49,
    "split": 49,
    "lists": 54,
    "lookups": 51,
    "requests": 62,
    "schemas": 72,
    "reference": 62,
    "editors": 71,
}
HAND_WRITTEN = """<form toolname="t" tooldescription="d" toolautosubmit
onsubmit="event.preventDefault(); event.respondWith(this.q.value)"><input name="q"></form>"""
DOCS = {
    "no-tools.md": "Text",
    "hand-written.md": HAND_WRITTEN,
    **{
        f"{name}.md": block(f"autosubmit: true\n{body}") + "\n| q |\n|---|\n| yes |"
        for name, body in FORMS.items()
    },
    "api.json": FILES["api.json"],
    "plain.yml": "properties: {q: {type: string}}\nadditionalProperties: false",
    "nested.yml": "properties: {q: {type: string}, tags: {type: array}}",
    "handler.js": "export default ({ q }) => q",
    "reply.json": '{"q": "yes"}',
    "t.csv": "q\nyes",
}


@pytest.fixture(scope="module")
def weigh(browser, tmp_path_factory):
    site = build_site(tmp_path_factory.mktemp("weights"), DOCS)

    def weigh(name, call=True):
        with browser.new_context() as context:
            tab, url = context.new_page(), f"{root}{name}/"
            log = ScriptLog(tab, site, url)
            tab.goto(url)
            if call:
                assert "yes" in call_as_agent(tab, {"q": "yes"})
            return log.weight()

    with serve(Site(site)) as root:
        yield weigh


def test_a_page_without_tools_loads_nothing(weigh):
    assert weigh("no-tools", call=False) == Weight(kilobytes=0, rounds=0)


@pytest.mark.parametrize(("name", "ceiling"), CEILINGS.items())
def test_a_form_keeps_under_its_ceiling_in_one_round(weigh, name, ceiling):
    weight = weigh(name)
    assert 0 < weight.kilobytes <= ceiling
    assert weight.rounds == 1
