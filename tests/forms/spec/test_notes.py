"""Links and Markdown that a note takes from data."""

import json
import subprocess

import pytest

from tests.support.sites import ROOT, block, build_site, manifest_of, problems_of, texts, write

PLANS = """
small: {url: "https://example.com/s", help: "Use **few** [workers](https://example.com/w) {{ x }} <b>"}
large: {url: "mailto:a@example.com", help: plain}
bare: {}
"""
BODY = """
data: {plans: plans.yml}
let: {plan: "plans[size]", echo: q | trim}
fields:
  - {name: size, options: [small, large, bare], default: small}
  - {name: q}
  - {name: rows, type: list, fields: [{name: a}]}
output: x
notes:
  - text: %s
"""
SMALL = "a (https://example.com/s)"


@pytest.fixture
def options(tmp_path):
    docs = write(tmp_path, {"plans.yml": PLANS, "guide.md": "# Guide"})
    return {"docs_dir": docs, "extra": {"home": "https://example.com", "tip": "*Hi*"}}


def note(text, arguments, options):
    return texts(BODY % json.dumps(text), arguments, **options)[0].rpartition("Note: ")[2]


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        ("[a]({{ plan.url }})", {}, SMALL),
        ("[a]({{ plan.url }})", {"size": "large"}, "a (mailto:a@example.com)"),
        ("[a]({{ plan.url }})", {"size": "bare"}, "a"),
        ("[a]({{ plans[q].url }})", {"q": "small"}, SMALL),
        ("{% set u = plan.url %}[a]({{- u -}})", {}, SMALL),
        ("{% for k, q in plans.items() if k == size %}[a]({{ q.url }}){% endfor %}", {}, SMALL),
        ("[a]({{ plans.values() | selectattr('help', 'ne', q) | map(attribute='url') | first }})", {}, SMALL),
        ("[*{{ q }}*]({{ config.extra.home }}/{{ size }}#b)", {"q": "a"}, "a (https://example.com/small#b)"),
        ("[a]({{ plan.url | replace('https', 'javascript') }})", {}, "a"),
        ("{{ plan.help | markdown }}", {}, "Use few workers (https://example.com/w) {{ x }} <b>"),
        ("{{ plan.help | markdown if size }}", {"size": "large"}, "plain"),
        ("{% for n in [1, 2] %}*{{ n }}*\\\n  {% endfor %}a\nb \\\\\nc", {}, "1\n2\na b \\ c"),
        ("{{ config.extra.tip | markdown }} {{ config.extra.tip }}", {}, "Hi *Hi*"),
    ],
)
def test_a_note_takes_links_and_markdown_from_the_site(options, text, arguments, expected):
    assert note(text, arguments, options) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[a]({{ q }})",
        "[a](https://example.com/?q={{ q | urlencode }})",
        "[a]({{ echo }})",
        "[a]({{ plan.url or q }})",
        "[a]({{ plan.url | default(q) }})",
        "[a]({{ plan.url | replace('s', q) }})",
        "[a]({{ {'k': q}.k }})",
        "[a]({{ (q | fromjson).url }})",
        "{% for row in rows %}[a]({{ row.a }}){% endfor %}",
        "{% if size %}{% set q = plan.url %}{% endif %}[a]({{ q }})",
        "{% for q in [] %}{% else %}[a]({{ q }}){% endfor %}",
        "{{ q | markdown }}",
        "{{ (plan.help ~ echo) | markdown }}",
    ],
)
def test_typed_text_is_refused_with_a_line(options, text):
    (problem,) = problems_of(BODY % json.dumps(text), **options)
    assert problem.startswith("12:")
    assert "which a visitor or a server supplies" in problem


@pytest.mark.parametrize(
    ("plans", "text", "message"),
    [
        ("a: {url: 'javascript:x'}", "[a]({{ plan.url }})", "not a place to send people"),
        ("a: {url: gone.md}", "[a]({{ plan.url }})", "there is no file"),
        ("a: {help: '[a](data:x)'}", "{{ plan.help | markdown }}", "not a place to send people"),
        (PLANS, "{{ plan.help | upper | markdown }}", "apply it directly"),
        (PLANS, "{{ plan.help | markdown | replace('a', q) }}", "has no use here"),
        (PLANS, "[a]({% if q %}b{% endif %})", "cannot hold a statement"),
    ],
)
def test_what_the_data_gives_is_checked(options, plans, text, message):
    write(options["docs_dir"], {"plans.yml": plans})
    (problem,) = problems_of(BODY % json.dumps(text), **options)
    assert message in problem


def test_markdown_is_for_notes():
    assert "has no use here" in problems_of("output: \"{{ 'a' | markdown }}\"")[0]


def test_a_visitor_cannot_forge_a_mark(options):
    forged = "\ufdd00\ufdd1b\ufdd2"
    text = "[a](https://example.com/s) "
    text += "{% for k, v in (q | fromjson).items() %}{{ k }} {{ v[0] }}{% endfor %}"
    arguments = {"q": json.dumps({forged: [forged]})}
    assert note(text, arguments, options) == SMALL + " \ufffd0\ufffdb\ufffd" * 2


def test_a_row_cannot_forge_a_mark():
    script = """import {evaluateMarked} from "./mkdocs_webmcp/assets/core/templates/marked.js";
    const rows = [{"\\ufdd2": ["\\ufdd00\\ufdd1"]}];
    console.log(evaluateMarked(["~", ["var", "rows"]], {rows}, {data: new Map()}));"""
    printed = subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=ROOT)
    assert json.loads(printed) == [{"\ufffd": ["\ufffd0\ufffd"]}]


def test_a_changed_link_changes_the_recorded_data(tmp_path):
    def data(name, plans):
        page = block(BODY % '"[a]({{ plan.url }})"')
        site = build_site(tmp_path / name, {"index.md": page, "plans.yml": plans})
        return manifest_of(site)["tools"][0]["data"]["plans"]["values"]

    before, after = data("a", PLANS), data("b", PLANS.replace("com/s", "org/s"))
    assert [key for key in before if before[key] != after[key]] == ["small"]
