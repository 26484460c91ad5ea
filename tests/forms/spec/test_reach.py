"""Of a data file, a form publishes only what it can read, and answers as it would from the whole file."""

import json
import random

import pytest

from mkdocs_webmcp.engine import Tool, for_builds
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.data.nested import read_nested
from mkdocs_webmcp.forms.spec.data.reach import Inlined, pruned, reached
from mkdocs_webmcp.forms.spec.data.variables import prune_extras
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.variables import literal
from tests.support.sites import form_of, spec_of, write

PLANS = """
plans:
  small: {price: P1, cost: C1, tags: [T1], sold: true}
  large: {price: P2, cost: C2, tags: [T2], sold: false}
  note: N1
rows: [{value: V1, label: L1, cost: C3}, {value: V2, label: L2, cost: C4}]
internal: I1
"""
MARKS = ("P1", "P2", "C1", "C2", "C3", "C4", "T1", "T2", "N1", "V1", "V2", "L1", "L2", "I1", "internal")
SIZE = "fields: [{name: size, options: [small, large], default: small}]\n"


@pytest.mark.parametrize(
    ("body", "published"),
    [
        (SIZE + "output: '{{ d.plans[size].price }}'", "P1 P2"),
        ("output: '{{ d.plans.small.price }} {{ d.rows[-1].label }}'", "P1 L2"),
        ("output: '{{ d.plans.small | tojson }}'", "P1 C1 T1"),
        (SIZE + "let: {a: 'd.plans[size]', b: a.tags}\noutput: '{{ b | join }}'", "T1 T2"),
        ("let: {unused: d.internal}\noutput: '{{ d.rows | length }}'", ""),
        ("output: '{% set p = d.rows[0] %}{{ p.value }}{% set p = d.rows[1] %}{{ p.label }}'", "V1 L2"),
        ("output: '{% for k, p in d.plans.items() if p.sold %}{{ k }}{{ p.price }}{% endfor %}'", "P1 P2"),
        ("output: \"{{ d.rows | selectattr('label') | map(attribute='value') | join }}\"", "V1 V2 L1 L2"),
        ("output: \"{{ (d.rows | sort(attribute='value') | first).value }}\"", "V1 V2"),
        ("output: \"{{ 'x' if d and d.plans and 'small' in d.plans }}\"", ""),
        ("fields: [{name: r, options_from: d.rows}]\noutput: x", "V1 V2 L1 L2"),
        ("fields: [{name: r, options_from: d.plans}]\noutput: x", "N1"),
        ("fields: [{name: r, show_if: d.plans.small.price}]\noutput: x", "P1"),
        (
            SIZE
            + "checks: [{if: size == d.rows.0.value, field: size, message: '{{d.rows.1.label}}'}]\noutput: x",
            "V1 L2",
        ),
        (SIZE + "notes: [{text: '{{ d.plans[size].price | markdown }}'}]\noutput: x", "P1 P2"),
        ("fields: [{name: k, options: [price, tags]}]\noutput: '{{ d.plans.small[k] }}'", "P1 T1"),
        ("output: \"{% for c in ['price', 'tags'] %}{{ d.plans.small[c] }}{% endfor %}\"", "P1 T1"),
        (SIZE + "output: \"{{ d.plans.small['price' if size == 'small' else 'tags'] }}\"", "P1 T1"),
        (
            "output: \"{% for k, p in d.plans.items() | sort(attribute='1.price') %}{{ k }}{% endfor %}\"",
            "P1 P2",
        ),
        ("output: \"{{ d.plans.items() | sort(attribute='1.price') | map('first') | join }}\"", "P1 P2"),
        ("action: /x\nfetch: {body: d.rows.0}", "V1 L1 C3"),
    ],
)
def test_only_what_the_form_can_read_is_published(tmp_path, body, published):
    form = form_of(f"data: {{d: d.yml}}\n{body}", docs_dir=write(tmp_path, {"d.yml": PLANS}))
    data = json.dumps(spec_of(form)["data"])
    assert {mark for mark in MARKS if mark in data} == set(published.split())


@pytest.mark.parametrize(("template", "is_seen"), [("{{ d[k].n }}", False), ("{{ d | join }}", True)])
def test_the_order_of_keys_is_published_only_where_it_can_be_seen(tmp_path, template, is_seen):
    body = f"data: {{d: d.yml}}\nfields: [{{name: k}}]\noutput: '{template}'"
    first, second = (
        form_of(body, docs_dir=write(tmp_path, {"d.yml": text}))
        for text in ("a: {n: 1}\nb: {n: 2}", "b: {n: 2}\na: {n: 1}")
    )
    assert (spec_of(first)["data"] != spec_of(second)["data"]) == is_seen
    assert json.loads(second["data-webmcp-files"]) == {"d.yml": not is_seen}


KEYS = ("a", "b", "c", "0", "1")
PATHS = (*KEYS, "a.b", "b.0", "01")


def any_data(rng, depth=4):
    kind = rng.random() * (0.7 if depth > 2 else 1)
    if depth and kind < 0.45:
        return {key: any_data(rng, depth - 1) for key in rng.sample(KEYS, rng.choice((0, 3, 4, 5, 5)))}
    if depth and kind < 0.7:
        return [any_data(rng, depth - 1) for _ in range(rng.choice((0, 2, 2, 3)))]
    return rng.choice([0, 1, 2.5, 7, "", "a", "b", "text", "no", True, False, None])


def any_expression(rng, names, depth):
    if not depth:
        name = rng.choice(names)
        return f"d.{rng.choice('abc')}" if name == "d" and rng.random() < 0.8 else name
    shapes = (
        *("{x}['{key}']", "{x}.a", "{x}.b", "{x}[k]") * 4,
        *("{x}['a' if {y} else 'b']", "{x}[{y} or 'c']", "['a', 'b']", "'c'"),
        *("{x} | map('first')", "{x} | map('last')", "{x}.items() | map('first')"),
        *("{x}[0]", "{x}[1]", "{x}[-1]", "{x}[n]", "{x}[{y}]", "{x}.values()", "{x}.keys()", "{x}.items()"),
        *("{x} or {y}", "{x} and {y}", "{x} if {y} else {z}", "{x} if k == 'a'", "not {x}", "{x} is defined"),
        *("[{x}, {y}]", "{{'a': {x}}}", "{x} + {y}", "{x} == {y}", "{x} == none", "k in {x}", "{x} in {y}"),
        *(f"{{x}} | {name}" for name in ("first", "last", "list", "length", "join", "sort", "unique", "max")),
        *("{x} | default({y})", "{x} | default({y}, true)", "{x} | map('length')", "{x} | map(attribute=k)"),
        *("{x} | map(attribute='{path}')", "{x} | map(attribute='{path}', default={y})"),
        *("{x} | selectattr('{path}')", "{x} | rejectattr('{path}', 'defined')"),
        *("{x} | selectattr('{path}', 'eq', {y})", "{x} | selectattr('{path}', 'none')"),
        *(f"{{x}} | {name}(attribute='{{path}}')" for name in ("sort", "unique", "sum")),
    )
    x, y, z = (any_expression(rng, names, one) for one in (depth - 1, rng.randrange(depth), depth - 1))
    return "(" + rng.choice(shapes).format(x=x, y=y, z=z, key=rng.choice(KEYS), path=rng.choice(PATHS)) + ")"


def any_template(rng, names, depth=2):
    def value():
        return any_expression(rng, names, rng.choice((0, 1, 1, 2, 3)))

    def inner(*more):
        return any_template(rng, [*names, *more * 3], depth - 1)

    match rng.randrange(6) if depth else 0:
        case 0:
            return f"{{{{ {value()} }}}}"
        case 1:
            return f"{{% set v = {value()} %}}{inner('v')}"
        case 2:
            start = f"{{% set v = {value()} %}}{{% if {value()} %}}{{% set v = {value()} %}}"
            return f"{start}{{% elif {value()} %}}{inner()}{{% endif %}}{inner('v')}"
        case 3:
            return f"{{% for v in {value()} %}}{inner('v')}{{% else %}}{inner()}{{% endfor %}}{inner()}"
        case 4:
            test = any_expression(rng, ["v"], 1)
            return f"{{% for w, v in d.items() if {test} %}}{{{{ w }}}}{inner('v')}{{% endfor %}}"
    return f"{{% for w, v in {value()} %}}{inner('v', 'w')}{{% endfor %}}"


def test_pruned_data_gives_the_answers_of_the_whole(tmp_path):
    rng, fields = random.Random(1), [Field(name="k"), Field(name="n", type="integer")]
    base = spec_of(form_of("fields: [{name: k}, {name: n, type: integer}]\noutput: x"))
    calls = [{"k": "a", "n": 0}, {"k": "b", "n": -1}, {"k": "1", "n": 2}]
    smaller = answered = 0
    for number in range(1500):
        if number % 20 == 0:
            text = json.dumps({key: any_data(rng) for key in KEYS})
            whole = read_nested(write(tmp_path, {f"{number}.json": text}) / f"{number}.json")
        source, compiler = any_template(rng, ["d"]), Compiler(fields, PageContext())
        compiler.data_names = frozenset({"d"})
        try:
            output = {"template": compiler.compile(source)}
        except InputError:
            continue
        part = pruned(whole, [reached(["d"], output)["d"]])
        if part != whole:
            tools = (Tool(base | {"output": output, "data": [["d", data]]}) for data in (whole, part))
            expected, found = ([one.text for one in for_builds().answers(tool, calls)] for tool in tools)
            assert found == expected, f"{source}\n{text}"
            smaller += 1
            answered += any(one and not one.startswith("Error") for one in expected)
    assert smaller > 500
    assert answered > 250


def test_pruned_extras_and_chosen_members_give_the_answers_of_the_whole():
    rng, fields = random.Random(2), [Field(name="k"), Field(name="n", type="integer")]
    base = spec_of(form_of("fields: [{name: k}, {name: n, type: integer}]\noutput: x"))
    calls, smaller = [{"k": "a", "n": 0}, {"k": "1", "n": -1}, {"n": 2}], 0
    for _ in range(500):
        extra = {key: any_data(rng) for key in KEYS}
        source = "{% set d = config.extra.d %}" + any_template(rng, ["d"])
        try:
            whole = {"template": Compiler(fields, PageContext(extra={"d": extra})).compile(source)}
        except InputError:
            continue
        part, inlined = json.loads(json.dumps(whole)), Inlined(literal(extra, 0))
        reached([], part, {"k": ["a", "1", "", "null"]}, [inlined])
        smaller += bool(prune_extras({("d",): inlined}))
        tools = (Tool(base | {"output": output}) for output in (whole, part))
        expected, found = ([one.text for one in for_builds().answers(tool, calls)] for tool in tools)
        assert found == expected, f"{source}\n{extra}"
    assert smaller > 150


def test_a_template_with_very_many_ways_through_the_data_is_followed_quickly():
    compiler = Compiler([Field(name="k")], PageContext())
    compiler.data_names = frozenset({"d"})
    steps = "{% set v = v.a if k else v.b %}{% set w = [w, w] %}" * 60
    tree = compiler.compile("{% set v = d %}{% set w = d.c %}" + steps + "{{ v }}{{ w }}")
    data = {"keys": ["a", "c", "unread"], "values": [[], 2, 3]}
    assert pruned(data, [reached(["d"], tree)["d"]]) == {"keys": ["a", "c"], "values": [[], 2]}
