"""A number keeps its digits where it is passed on, and is never silently rounded or repeated."""

import json
import random
import re

import pytest

from tests.support.sites import ask, problems_of, texts, write

ID = "1234567890123456789"
FIELDS = "fields: [{name: id, type: integer}, {name: x, type: number}, {name: s}]\n"


def answer(template, arguments=None, **options):
    (text,) = texts(f"{FIELDS}output: |\n  {template}", arguments or {}, **options)
    return text.split(" in {{")[0]


@pytest.mark.parametrize(
    ("template", "arguments", "text"),
    [
        ("{{ id }} {{ id | int }} {{ '%d' | format(id) }} {{ id | round }}", {"id": ID}, " ".join([ID] * 4)),
        ("{{ {'a': [id, 0], 'b': '0'} | tojson }}", {"id": f"-{ID}"}, f'{{"a":[-{ID},0],"b":"0"}}'),
        ("{{ {'id': id} | urlencode }} {{ id | shell_quote }}", {"id": ID}, f"id={ID} {ID}"),
        (f"{{{{ [id == {ID}, id == {ID[:-1]}8, id > {ID[:-1]}8] }}}}", {"id": ID}, "[true,false,true]"),
        ("{{ id }}", {"id": "1" + "0" * 22}, "1" + "0" * 22),
        ("{{ s | int }}", {"s": ID}, ID),
        (
            "{{ x }} {{ x * 2 }}",
            {"x": "0.1234567890123456789"},
            "0.1234567890123456789 0.2469135780246913578",
        ),
        ("{{ x }} {{ x * 2 }}", {"x": 6.022e23}, "6.022e+23 1.2044e+24"),
        ("{{ id }} {{ x }}", {"id": "007", "x": "1.50"}, "7 1.5"),
        ("{{ 2 ** 64 - 1 }} {{ (id ** 2 / 1e15) | round(1) }}", {"id": 299792458}, f"{2**64 - 1} 89.9"),
    ],
)
def test_digits_are_kept(template, arguments, text):
    assert answer(template, arguments) == text


def test_a_long_whole_number_is_calculated_with_exactly():
    number = int(ID)
    template = "{{ [id + 1, -id, id % 10, [id] | sum, id | round(-1), id * 2 / 2, range(id, id + 2)] }}"
    expected = [number + 1, -number, 9, number, number + 1, number, [number, number + 1]]
    assert json.loads(answer(template, {"id": ID})) == expected


def test_fractions_are_decimal():
    cases = {
        "1.1 * 100": "110",
        "(1.1 * 100) | round(0, 'ceil')": "110",
        "1.1 | round(2, 'ceil')": "1.1",
        "(4.35 * 100) | int": "435",
        "[0.1, 0.2] | sum == 0.3": "true",
        "[1 / 3 * 3, 1 - 1 / 3 * 3, 2 / 3]": "[1,0,0.666666666666667]",
        "[0.3 // 0.1, 0.3 % 0.1, 2 // (2 / 3), -7.5 % 2]": "[3,0,3,0.5]",
        "[1.1 ** 2, (2 ** 0.5) ** 2 == 2, 1000 ** (1 / 3) // 1, 1000 ** (1 / 3) % 1]": "[1.21,true,10,0]",
        "(1 + 0.05 / 365) ** 10950": "4.48122868852452",
        "100 / 1024 ** 3": "9.31322574615479e-8",
        "[2.675 | round(2), 2.5 | round, 1250 | round(-2)]": "[2.68,2,1200]",
        "'%.2f %d' | format(2.675, 0.29 * 100)": "2.68 29",
        "123456789012345.6 + 0.01": "123456789012345.61",
        "[1e16 + 1, 6.022e23 / 7, [1e21, 1e21] | sum]": "[10000000000000001,8.60285714285714e+22,2e+21]",
        "0.1234567890123456789 * 10": "1.234567890123456789",
        "[1 / 2, 0.5, 2.50, 5 / 2] | unique": "[0.5,2.5]",
        "{2.50: 'a'}[2.5] ~ {0.5: 'b'}[1 / 2] ~ 'abc'[6 / 3]": "abc",
        "range(1, 2000) | map('float') | sum / 7": "285571.428571429",
    }
    assert answer("¦".join(f"{{{{ {case} }}}}" for case in cases)).split("¦") == list(cases.values())


@pytest.mark.parametrize(
    "expression", ["10 ** 400", "1e307 * 100", "(-8) ** 0.5", "'1e999' | int", "9 ** (9 ** 9)"]
)
def test_a_number_out_of_range_is_an_error(expression):
    assert answer(f"{{{{ {expression} }}}}") == "Error: a number is out of range"


@pytest.mark.parametrize("arguments", [{"id": int(ID)}, {"id": 10**19 + 1}, {"x": -int(ID)}])
def test_a_number_that_json_may_have_rounded_is_refused(arguments):
    assert "pass it as a string" in answer("x", arguments)


def test_limits_hold_to_the_last_digit():
    body = f"fields: [{{name: id, type: integer, max: {2**63 - 1}}}]\noutput: '{{{{ id }}}}'"
    answers = ask(body, *({"id": str(one)} for one in (2**63 - 1, 2**63, f"{ID}.5")))
    assert [[problem["code"] for problem in one.problems] for one in answers] == [[], ["max"], ["step"]]


def test_whole_numbers_are_calculated_as_in_python():
    pick = random.Random(1).randint
    cases = [
        f"({pick(-(2**52), 2**52)} * {pick(2, 2**40)}) {operator} {pick(1, 2**52) * sign}"
        for operator in ("+", "-", "*", "//", "%")
        for sign in (1, -1) * 10
    ]
    assert answer(" ".join(f"{{{{ {case} }}}}" for case in cases)).split() == [
        str(eval(one)) for one in cases
    ]


def test_data_extra_and_examples_keep_their_digits(tmp_path):
    body = f"""data: {{d: d.json}}
fields: [{{name: id, type: integer}}]
output: "{{{{ d | tojson }}}} {{{{ config.extra.id }}}} {{{{ id }}}}"
examples: [{{args: {{id: {ID}}}, contains: "}} {ID} {ID}"}}]"""
    options = {"docs_dir": write(tmp_path, {"d.json": f'{{"id": {ID}}}'}), "extra": {"id": int(ID)}}
    assert problems_of(body, **options) == []
    assert texts(body, {"id": 1}, **options) == [f'{{"id":{ID}}} {ID} 1']


@pytest.mark.parametrize("text", ["2,50", "2.5", "7", " 1 200 ", "$5", "-3", "8 GB", "５"])
def test_a_numbers_text_is_not_repeated(text):
    for template in ("{{ s * 3 }}", "{{ 3 * s }}"):
        assert "is text, and would be repeated" in answer(template, {"s": text})


def test_text_that_is_written_in_the_template_is_repeated():
    template = (
        "{{ '0' * 3 }} {{ 2 * '0' }} {{ ('#' if s else '-') * 2 }} {% set c = 'a' ~ 'b' %}{{ c * id * 2 }} "
        "{{ {'k': '+'}[s] * config.extra.n }} {% for one in '<>' %}{{ one * 2 }}{% endfor %} {{ bar * 2 }}"
    )
    body = f"""{FIELDS}let: {{dash: "'-'", bar: dash ~ '|'}}\noutput: |\n  {template}"""
    assert texts(body, {"s": "k", "id": 1}, extra={"n": 2}) == ["000 00 ## abab ++ <<>> -|-|"]


@pytest.mark.parametrize(
    "template",
    [
        "{{ s * 3 }}",
        "{{ 3 * (s | lower) }}",
        "{% set c = '-' %}{% set c = s %}{{ c * 3 }}",
        "{% for row in d %}{{ row.price * 3 }}{% endfor %}",
        "{{ d[2].price * 3 }}",
        "{{ d[2].price - 3 }}",
        "{{ d[0].price + d[1].price }}",
        "{{ d | sum('price') }}",
        "{{ config.extra.price * 3 }}",
        "{% set c = config.extra.price %}{{ c * 3 }}",
        "{{ cost * 3 }}",
    ],
)
def test_no_other_text_is_calculated_with(tmp_path, template):
    docs = write(tmp_path, {"p.csv": "price,x\n$5,a\nn/a,b\n,c\n"})
    body = f"{FIELDS}data: {{d: p.csv}}\nlet: {{cost: config.extra.price}}\noutput: |\n  {template}"
    (text,) = texts(body, {"s": "n/a"}, docs_dir=docs, extra={"price": "n/a"})
    assert re.match(r'Error: "(n/a)?" is not a number in', text)


@pytest.mark.parametrize("text", ["1,200", "2,50", "1.200,50 €", "5%", "1k", "10GB", "nan", "0x10"])
def test_a_number_in_another_spelling_is_not_taken_for_zero(text):
    for name in ("int", "float"):
        assert "cannot be read as a number" in answer(f"{{{{ s | {name} }}}}", {"s": text})
        assert answer(f"{{{{ s | {name}(9) }}}}", {"s": text}) == "9"


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{ [{'a': {'b': 1} }, {'a': {} }, {}] | map(attribute='a.b', default='z') }}", '[1,"z","z"]'),
        ("{{ [[1], [2, [3]]] | sum(start=[0]) }}", "[0,1,2,[3]]"),
        ("{{ [{'t': ['a']}, {'t': ['b']}] | sum('t', []) }}", '["a","b"]'),
        ("{{ ['=ls', 'a=b'] | shell_quote }}", "'=ls' a=b"),
    ],
)
def test_filters_mean_what_they_should(template, text):
    assert answer(template) == text


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{{ d[0].p * 2 }} {{ d[0].p + d[1].p }} {{ d[0].p + ' each' }}", "10 17.5 $5 each"),
        ("{{ '$' in d[0].p }} {{ d[0].p | length }} {{ d[0].p[0] }} {{ d[0].p | tojson }}", 'true 2 $ "$5"'),
        ("{{ d | map(attribute='p') | sort | last }}", "free"),
        ("{{ d[0].n | float }}", "Error: 1.200 could be a decimal or have a thousands separator"),
    ],
)
def test_a_cell_is_a_number_or_a_text_as_the_template_needs(tmp_path, template, text):
    docs = write(tmp_path, {"p.csv": "p;x\n$5;a\n$12.50;b\nfree;c\n", "n.csv": "n;x\n1.200;a\n3;b\n"})
    file = "n.csv" if ".n |" in template else "p.csv"
    (given,) = texts(f"data: {{d: {file}}}\noutput: |\n  {template}", {}, docs_dir=docs)
    assert given.startswith(text)
