"""Seeded templates and values, and real jinja2 with only the documented differences."""

import base64
import json
import random
import re
import shlex
from decimal import Decimal

from jinja2 import Environment, Undefined, UndefinedError, nodes
from jinja2.visitor import NodeTransformer

VALUES = {
    "n": [0, 1, 2, -3, 7, 2.5, 0.125, -1.5, 1000, 2.675, None],
    "m": [1, 2, 3, 0.1, 10],
    "s": ["a", "B b", " x ", "it's", "1,2,3", "42", "3.7", "é/&?", "😀a", "constructor", "１２", "1_0", None],
    "b": [True, False],
    "l": [[], ["a"], ["b", "A", "c"], ["1", "x y"]],
}


def printed(value):
    if isinstance(value, Undefined):
        return ""
    return value if isinstance(value, str) else as_json(value)


def as_json(value):
    if isinstance(value, list | tuple):
        return f"[{','.join(map(as_json, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(key)}:{as_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, float):
        return as_javascript_prints(value)
    return json.dumps(None if isinstance(value, Undefined) else value, ensure_ascii=False)


def as_javascript_prints(number):
    digits = Decimal(repr(number + 0.0)).normalize()
    return format(digits, "f" if not digits or -6 <= digits.adjusted() < 21 else "e")


class PrintOperands(NodeTransformer):
    """Where jinja2 would make text with Python's `str`, it prints as JavaScript does."""

    def visit_Concat(self, node):  # noqa: N802
        node = self.generic_visit(node)
        return nodes.Concat([nodes.Filter(part, "printed", [], [], None, None) for part in node.nodes])


def render_with_jinja(source, values):
    """The text, or the kinds of error of ours that would mean the same."""
    environment = Environment(finalize=printed, optimized=False)
    environment.filters |= {
        "printed": printed,
        "tojson": as_json,
        # Adding zero takes the sign off a negative zero.
        "format": lambda text, *values: (
            text % tuple(one + 0 if isinstance(one, float) else one for one in values)
        ),
        "b64encode": lambda value: base64.b64encode(printed(value).encode()).decode(),
        "fromjson": json.loads,
        "join": lambda items, d="": d.join(map(printed, items)),
        "split": lambda text, sep=None: printed(text).split(sep),
        "shell_quote": lambda value: shlex.join(map(printed, value if isinstance(value, list) else [value])),
    }
    tree = PrintOperands().visit(environment.parse(source)).set_environment(environment)
    try:
        return environment.from_string(tree).render(values)
    except ZeroDivisionError:
        return {"division by zero", "undefined"}  # We notice an empty operand before the next one's error.
    except (TypeError, UndefinedError):
        return {"undefined", "wrong type"}


def kind_of_error(message):
    """An error that the evaluator did not raise on purpose stays as it is, and agrees with nothing."""
    message = re.sub(r" in \{[{%].*", "", message)
    if re.search("^Validation failed|^a value is undefined", message):
        return "undefined"
    return "wrong type" if re.search("is not (a number|a list|text)$", message) else message


class TemplateWriter:
    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def values(self):
        return {name: value for name, choices in VALUES.items() if (value := self.pick(choices)) is not None}

    def template(self):
        return self.fill("«body»«body»", 4)

    def fill(self, text, depth):
        while "«" in text:
            before, _, rest = text.partition("«")
            kind, _, after = rest.partition("»")
            leaves, branches = GRAMMAR[kind]
            text = (
                before + self.fill(self.pick(branches + leaves[:2] if depth else leaves), depth - 1) + after
            )
        return text


def choices(text):
    return [choice.strip() for choice in text.split("¦")]


GRAMMAR = {
    "num": (
        choices("n ¦ m ¦ 0 ¦ 2 ¦ 3 ¦ 0.5 ¦ 1.25 ¦ 12 ¦ m"),
        choices(
            """(«num» + «num») ¦ («num» - «num») ¦ («num» * «num») ¦ («num» / «num») ¦ («num» // «num»)
            ¦ («num» % «num») ¦ (m ** 2) ¦ (2 ** -1) ¦ (-«num») ¦ («num» + «bool») ¦ («num» | round)
            ¦ («num» | round(2)) ¦ («num» | round(-1)) ¦ («num» | round(1, "ceil")) ¦ («num» | int)
            ¦ («num» | round(method="floor")) ¦ («text» | int(9)) ¦ («text» | float) ¦ («text» | length)
            ¦ («list» | length) ¦ ([«num», «num»] | min) ¦ ([«num», «num»] | max) ¦ (n | default(«num»))
            ¦ («num» if «bool» else «num») ¦ {"k": «num»}.k ¦ [«num», 5][-2] ¦ («num» or «num»)
            ¦ («num» | abs) ¦ ([«num», 2] | sum) ¦ («rows» | sum("k", 1)) ¦ (range(2, 9, 3) | last)
            ¦ ([«num», m, 1] | sort | first) ¦ ({"a": «num», "b": 1}.values() | sum)"""
        ),
    ),
    "text": (
        choices("""s ¦ "a" ¦ "" ¦ "A b" ¦ "b" ¦ '-,' ¦ s"""),
        choices(
            """(«any» ~ «any») ¦ («text» + «text») ¦ («text» * 2) ¦ («text» | lower) ¦ («text» | upper)
            ¦ («text» | trim) ¦ («text» | trim("a ")) ¦ («text» | replace(«text», «text»)) ¦ «text»[0]
            ¦ («text» | replace(",", "$&", 1))
            ¦ («text» | replace("a", "b", none)) ¦ («list» | join) ¦ («list» | join(", ")) ¦ «list»[1]
            ¦ («text» | urlencode) ¦ («any» | tojson) ¦ («any» | shell_quote) ¦ («list» | min)
            ¦ («list» | max) ¦ ("%s|%3s" | format(«text», «text»)) ¦ ("%02d%%" | format(«num»))
            ¦ ("%.2f %07.1f %.0f" | format(«num», «num», «num»)) ¦ («text» | default("d", true))
            ¦ («text» if «bool») ¦ («text» and «text») ¦ {"a": "x"}[«text»] ¦ s.constructor
            ¦ («text» | capitalize) ¦ («text» | title) ¦ («any» | b64encode) ¦ ((«text» ~ "ß-éA (iT") | title)
            ¦ ("%x %04X %3x" | format(«num» | int, «num» | int, 2 ** 70 + 11)) ¦ ("ßΑΣ" | capitalize)
            ¦ ([«text» ~ ""] | tojson | fromjson | first)
            ¦ («list» | first) ¦ («list» | last) ¦ ((«text» ~ "\\n\\nb\\n") | indent)
            ¦ (("a\\n\\n" ~ «text») | indent(2, «bool», «bool»)) ¦ ("a\\nb" | indent("> ", first=true))"""
        ),
    ),
    "bool": (
        choices("b ¦ (s is defined) ¦ true ¦ false ¦ (n is not defined)"),
        choices(
            """(«any» == «any») ¦ («any» != «any») ¦ («num» < «num» <= «num») ¦ («num» >= «num»)
            ¦ («text» > «text») ¦ («text» < «num») ¦ («list» <= «list») ¦ («text» in «text») ¦ (not «any»)
            ¦ («any» in «list») ¦ («text» not in {"a": 1}) ¦ («bool» and «bool») ¦ («bool» or «bool»)
            ¦ ({"a": «any»} == {"a": «any»})"""
        ),
    ),
    "list": (
        choices("""l ¦ [] ¦ ["a", "b"] ¦ l"""),
        choices(
            """(«list» + «list») ¦ («text» | split) ¦ («text» | split(",")) ¦ («list» * 2) ¦ [«text» ~ ""]
            ¦ («list» | sort) ¦ («list» | sort(«bool», «bool»)) ¦ («list» | unique | list) ¦ («text» | list)
            ¦ ((«list» + ["B", "b"]) | unique(true) | list) ¦ («list» | map("upper") | list)
            ¦ («list» | map("replace", "a", "b") | list) ¦ («rows» | map(attribute="t") | list)
            ¦ («rows» | map(attribute="o.0", default="-") | list) ¦ ({"b": 1, "a": 2}.keys() | list)"""
        ),
    ),
    "rows": (
        ['[{"k": m, "t": "b", "o": ["x"]}, {"k": 2, "t": "B", "o": []}, {"k": 0, "t": "a","o":[],"x":b}]'],
        choices(
            """(«rows» | selectattr("k") | list) ¦ («rows» | rejectattr("x", "defined") | list)
            ¦ («rows» | selectattr("k", ">=", m) | list) ¦ («rows» | selectattr("t", "in", «list») | list)
            ¦ («rows» | rejectattr("t", "equalto", «text») | list)
            ¦ («rows» | selectattr("x", "false") | list)
            ¦ («rows» | sort(attribute="t,k")) ¦ («rows» | sort(true, attribute="t"))
            ¦ («rows» | unique(attribute="t") | list)"""
        ),
    ),
    "any": (choices("n ¦ s ¦ b ¦ l ¦ none"), choices("«num» ¦ «text» ¦ «bool» ¦ «list»")),
    "body": (
        ["x", " y\n.", "{{ m }}", "{% raw %}{{ z }}{% endraw %}", "{# note #}"],
        [
            *["{{ «any» }}"] * 4,
            " {{- «text» -}} ",
            "{% if «any» %}«body»{% elif «bool» %}«body»{% else %}«body»{% endif %}",
            "{% for i in «list» %}{{ i }}{{ loop.index }}{{ loop.first }}{{ loop.last }}«body»{% endfor %}",
            "{% for i in «text» %}{{ i }};{% else %}«body»{% endfor %}",
            "{% set v = «any» %}{% for i in l %}{{ v }}{% set v = i %}{% endfor %}{{ v }}",
            "{{ «rows» }}",
            "{% for i in range(4, -2, -2) if i != «num» %}{{ i }}{{ loop.last }}{% else %}-{% endfor %}",
            "{% for k, v in {'b': «any», 'a': m}.items() if v %}{{ k }}{{ v }}{{ loop.index }}{% endfor %}",
            "{% set w = 1 %}{% if «bool» %}{% set w = «any» %}{% endif %}{{ w }}",
        ],
    ),
}
