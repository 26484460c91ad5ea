"""Seeded templates and values, and real jinja2 with only the documented differences."""

import base64
import json
import operator
import random
import re
import shlex
from decimal import Context, Decimal
from fractions import Fraction
from unicodedata import normalize

from jinja2 import Environment, Undefined, UndefinedError, nodes
from jinja2.filters import do_float, do_int, do_round, make_attrgetter, make_multi_attrgetter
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
    if isinstance(value, Fraction):
        return as_javascript_prints(value)
    return json.dumps(None if isinstance(value, Undefined) else value, ensure_ascii=False)


def as_javascript_prints(number):
    context = Context(15 if isinstance(number, Quotient) and number.denominator > 1 else 200)
    digits = context.divide(number.numerator, number.denominator).normalize(context)
    fits = Decimal(repr(float(digits))) == digits and abs(digits) < 2**53
    return format(digits, "e" if fits and digits and digits.adjusted() < -6 else "f")


class Quotient(Fraction):
    """What comes from `/` or `**`. It prints with 15 digits."""


class NotReadError(Exception):
    """Jinja would have made 0 of a text."""


class RepeatedError(Exception):
    """Jinja would have repeated a text that looks like a number."""


def decimal(value):
    """Difference: 0.1 is a tenth."""
    return Fraction(repr(value)) if isinstance(value, float) else value


OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "//": "floordiv", "%": "mod", "**": "pow"}


def calculate(a, sign, b, is_written=True):
    """Python's own operators, on fractions in place of floats."""
    if sign == "*" and isinstance(a, str):
        if re.fullmatch(r"[-,]*\s*\d[\d.,_\s]*[^\W\d_]{0,8}%?\s*", a) and (a != "0" or not is_written):
            raise RepeatedError
        if not is_written:  # Difference: only the template's own text is repeated.
            raise TypeError
    if sign in ("/", "**") and isinstance(a, int):
        a = Fraction(a)
    result = getattr(operator, OPERATORS[sign])(a, b)
    is_quotient = sign in ("/", "**") or Quotient in (type(a), type(b))
    if not isinstance(result, Fraction):
        return result
    return int(result) if result.denominator == 1 else Quotient(result) if is_quotient else result


def is_written(node):
    match node:
        case nodes.Name():
            return False
        case nodes.Mul():
            return is_written(node.left)
    return all(map(is_written, node.iter_child_nodes(exclude=("test", "arg"))))


def strictly(convert):
    """Difference: `int` and `float` fail on other text, unless they have a default."""

    def converted(value, default=None):
        if isinstance(value, Fraction) and convert is do_float:
            return value
        if (number := convert(value, default)) is None:
            raise NotReadError
        return decimal(number)

    return converted


def formatted(text, *values):
    """Difference: `%f` rounds the decimal, not the float that is nearest to it."""
    places = re.findall(r"%\d*(?:\.(\d))?[sdfxX]", text)
    return text % tuple(
        float(round(abs(one), int(digits))) * (-1 if one < 0 else 1) if digits else one
        for one, digits in zip(values, places, strict=True)
    )


def summed(items, attribute=None, start=0):
    for item in map(make_attrgetter(Environment(), attribute), items):
        start = calculate(start, "+", item)
    return start


def without_accents(value):
    """Difference: `sort`, `min` and `max` ignore accents where they ignore case."""
    return (
        re.sub("[\u0300-\u036f]", "", normalize("NFKD", value.casefold()))
        if isinstance(value, str)
        else value
    )


def ordered(items, reverse=False, case_sensitive=False, attribute=None):
    key = make_multi_attrgetter(Environment(), attribute, None if case_sensitive else without_accents)
    return sorted(items, key=key, reverse=reverse)


def filtered(node, name, *arguments):
    return nodes.Filter(node, name, list(arguments), [], None, None)


class Differences(NodeTransformer):
    """Where jinja2 would make text with Python's `str`, it prints as JavaScript does. No float remains."""

    def generic_visit(self, node):
        written = isinstance(node, nodes.Mul) and is_written(node)
        node = super().generic_visit(node)
        match node:
            case nodes.Concat():
                return nodes.Concat([filtered(part, "printed") for part in node.nodes])
            case nodes.Const(value=float()):
                return filtered(node, "decimal")
            case nodes.Neg():
                return filtered(nodes.Const(0), "calculate", nodes.Const("-"), node.node)
            case nodes.BinExpr(operator=sign) if sign in OPERATORS:
                return filtered(node.left, "calculate", nodes.Const(sign), node.right, nodes.Const(written))
        return node


def render_with_jinja(source, values):
    """The text, or the kinds of error of ours that would mean the same."""
    environment = Environment(finalize=printed, optimized=False)
    environment.filters |= {
        "printed": printed,
        "tojson": as_json,
        "decimal": decimal,
        "calculate": calculate,
        "format": formatted,
        "sum": summed,
        "sort": ordered,
        "min": lambda items: min(items, key=without_accents, default=Undefined()),
        "max": lambda items: max(items, key=without_accents, default=Undefined()),
        "abs": lambda number: calculate(0, "-", number) if number < 0 else number,
        "int": strictly(do_int),
        "float": strictly(do_float),
        "round": lambda *given, **named: decimal(do_round(*given, **named)),
        "b64encode": lambda value: base64.b64encode(printed(value).encode()).decode(),
        "fromjson": json.loads,
        "join": lambda items, d="": d.join(map(printed, items)),
        "split": lambda text, sep=None: printed(text).split(sep),
        "shell_quote": lambda value: shlex.join(map(printed, value if isinstance(value, list) else [value])),
    }
    tree = Differences().visit(environment.parse(source)).set_environment(environment)
    try:
        return environment.from_string(tree).render({name: decimal(one) for name, one in values.items()})
    except NotReadError:
        return {"not read", "undefined"}
    except RepeatedError:
        return {"repeated"}
    except ZeroDivisionError:
        return {"division by zero", "undefined"}  # We notice an empty operand before the next one's error.
    except (TypeError, UndefinedError):
        return {"undefined", "wrong type"}


def kind_of_error(message):
    """An error that the evaluator did not raise on purpose stays as it is, and agrees with nothing."""
    message = re.sub(r" in \{[{%].*", "", message)
    if re.search("^Validation failed|^a value is undefined", message):
        return "undefined"
    if "cannot be read as a number" in message:
        return "not read"
    if "would be repeated" in message:
        return "repeated"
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
            ¦ («num» | round(method="floor")) ¦ («text» | int(9)) ¦ («text» | float(0.5))
            ¦ (s | float) ¦ (s | int) ¦ («text» | length)
            ¦ («list» | length) ¦ ([«num», «num»] | min) ¦ ([«num», «num»] | max) ¦ (n | default(«num»))
            ¦ («num» if «bool» else «num») ¦ {"k": «num»}.k ¦ [«num», 5][-2] ¦ («num» or «num»)
            ¦ («num» | abs) ¦ ([«num», 2] | sum) ¦ («rows» | sum("k", 1)) ¦ (range(2, 9, 3) | last)
            ¦ ([«num», m, 1] | sort | first) ¦ ({"a": «num», "b": 1}.values() | sum)"""
        ),
    ),
    "text": (
        choices("""s ¦ "a" ¦ "" ¦ "A b" ¦ "b" ¦ '-,' ¦ s"""),
        choices(
            """(«any» ~ «any») ¦ («text» + «text») ¦ («text» * 2) ¦ ("-=" * 2)
            ¦ («text» | lower) ¦ («text» | upper)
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
