"""The ceilings on a page's scripts, with an agent's first call."""

import pytest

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
# Each has "yes" in its answer. The plain form refuses the call, since it would otherwise leave the page.
FORMS = {
    "plain": FIELD + "checks: [{if: q | trim == 'yes', field: q, message: Not yes.}]",
    "output": FIELD + "output: '{{ q | shell_quote }}'",
    "link": FIELD + "link: https://example.com/?q={{ q | trim }}",
    "handler": FIELD + "handler: handler.js",
    "live-handler": FIELD + "handler: handler.js\nlive: true\neffect: read-only",
    "fetch": FIELD + "action: /reply.json\nmethod: get\nfetch: true",
    "lookup": FIELD + "lookup: t.csv",
    "page-table": FIELD + "lookup: {table: next}",
    "widget-output": WIDGET
    + 'output: [{file: a.sh, language: sh, template: "{{ q | shell_quote }} {{ n | default(0) | round }}"}]',
    "api": """fields: [{name: q}, {name: token, type: password, private: true}]
action: /reply.json
method: get
fetch: {headers: {X-Token: "{{ token }}"}}""",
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
    "handler.js": "export default ({ q }) => q",
    "reply.json": '{"q": "yes"}',
    "t.csv": "q\nyes",
}


@pytest.fixture(scope="module", params=["auto", "imperative"])
def weigh(request, browser, tmp_path_factory):
    plugins = [{"webmcp": {"registration": request.param}}]
    site = build_site(tmp_path_factory.mktemp("weights"), DOCS, plugins=plugins)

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


@pytest.mark.parametrize(("name", "ceiling"), [("hand-written", 20), *((name, 73) for name in FORMS)])
def test_a_form_keeps_under_its_ceiling_in_one_round(weigh, name, ceiling):
    weight = weigh(name)
    assert 0 < weight.kilobytes <= ceiling
    assert weight.rounds == 1
