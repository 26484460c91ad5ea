"""Damaged input gives a form or a located message, never an exception. FUZZ_CASES=50000 runs more."""

import os
import random
import re

import pytest

from tests.support.sites import ROOT, block, convert

CASES = int(os.environ.get("FUZZ_CASES", "300"))
SAMPLE = ROOT / "sample_site"
BLOCKS = [path.read_text("utf-8") for path in sorted(SAMPLE.glob("forms/*.md"))]
EXTENSIONS = ["admonition", "attr_list", "def_list", "footnotes", "md_in_html", "pymdownx.superfences", "toc"]

YAML = [
    *"{ } [ ] , : - ? ! & * | > ' \" # % @ ` \\ ~ --- ... << !!str &a *a null 0 -1 1e999 0.1 é 𝄞".split(),
    *(
        "\n",
        "\n  ",
        "\n    ",
        "\n  - ",
        ": ",
        "\t",
        "\r",
        "\0",
        "\x02",
        "\x85",
        "\xa0",
        "\u2028",
        '"\\ud800"',
    ),
]
KEYS = """name description title autosubmit effect fields checks submit action method output link lookup fetch
    handler live attributes audit_ignore type label options group required default min max step minlength
    maxlength pattern multiple placeholder data columns limit where column match if field message""".split()
VALUES = [
    *"""true false 0 -1 1.5 1e999 any '' [] {} [[]] [a,a] [{}] ~ a.md ../x // http://[ ( [ 2030-02-30 24:00
    2030-W54 range date time week color hidden select radio checkboxes checkbox integer
    at-most make""".split(),
    *("{a: b}", "{a: }", "[{value: }]", "{make: {match: at-least}}", "'{{ x }}'", "/data/cars.csv"),
]
LINES = [
    *(
        "```",
        "````",
        "~~~",
        "```webmcp-form",
        "~~~webmcp-form",
        "````webmcp-form",
        "``` {.webmcp-form}",
        "```js",
    ),
    *(
        "<!--",
        "-->",
        "<div markdown>",
        "<div>",
        "</div>",
        "<pre>",
        "</pre>",
        "!!! note",
        "# Title",
        "[^1]: x",
    ),
    *("", "", "```js", "text", "name: t", "description: d", "`", block("")[:-1], block("fields: 1")[:-1]),
]
PREFIXES = ["", "", "", "", "    ", "  ", "\t", "> ", "- ", "1. ", ": "]
JINJA = [
    *"""{{ }} {% %} {# #} {%- -%} ( ) [ ] { } , . : | ~ + - * / // % ** == < = if elif else endif for endfor
    in not and or is defined set raw endraw macro loop loop.index q n c page page.title config.extra 0 1.5
    1e999 'a' '%d' '%' "\\ud800" true none default join round format replace min int""".split(),
    *("\n", "{{ q }}", "{% if q %}", "{% endif %}", "{% for x in c %}", "{% endfor %}"),
]
OPERANDS = "q n c page.title 0 1.5 'a' '%d' '%%' '%s%.2f' none [] [q,n] {} {q:n} loop (q,) 1e999".split()
SHAPES = """_+_; _%_; _<_<_; _ in _; _ and _; not _; -_; _[_]; _.a; _[_:_]; _(_); _ if _; _ if _ else _
    (_); _~_; _ is defined; _ is odd; _|format; _|format(_); _|format(_,_); _|format(value1=_); _|format(*_)
    _|min; [_,_]|max; _|round(_,_); _|round(method=_); _|replace(_); _|default(boolean=_); _|int(_)
    _|urlencode"""
FIELDS = "fields: [{name: q}, {name: n, options: [1, 2]}, {name: c, type: checkboxes, options: [a, b]}]\n"


def damaged_text(rng):
    opener, body = rng.choice(BLOCKS).removesuffix("```\n").split("\n", 1)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(body))
        body = body[:at] + rng.choice(["", *YAML]) + body[at + rng.choice([0, 0, 1, 5, 20]) :] + "\n"
    return f"{opener}\n{body}```\n"


def misplaced_keys(rng):
    opener, *lines, closer = rng.choice(BLOCKS).splitlines()
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(lines))
        indent, key = re.match(r"([ -]*)(\w*)", lines[at]).groups()
        if rng.random() < 0.5:
            lines[at] = f"{indent}{key}: {rng.choice(VALUES)}"
        else:
            lines.insert(at + 1, f"{' ' * len(indent)}{rng.choice(KEYS)}: {rng.choice(VALUES)}")
    return "\n".join([opener, *lines, closer])


def expression(rng, depth=3):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(OPERANDS)
    shape = rng.choice(re.split(r"[;\n] +", SHAPES))
    return re.sub("_", lambda _: expression(rng, depth - 1), shape)


def damaged_template(rng):
    soup = " ".join(rng.choices(JINJA, k=rng.randint(1, 8)))
    source = rng.choice([soup, expression(rng), expression(rng)]).replace("\n", "\n      ")
    use = rng.choice(
        [
            "output: |\n      SOURCE",
            "output: |\n      {{ SOURCE }}",
            "output: |\n      {% for q in SOURCE %}{% set n = SOURCE %}{% endfor %}",
            "link: |\n      https://example.com/{{ SOURCE }}",
            "link: |\n      {{ SOURCE }}",
            "checks:\n  - field: q\n    message: m\n    if: |\n      SOURCE",
        ]
    )
    return block(FIELDS + use.replace("SOURCE", source))


def problems_in(text, **options):
    soup, problems = convert(text, docs_dir=SAMPLE / "docs", extra={"link_version": "1"}, **options)
    for problem in problems:
        located = re.fullmatch(r"(\S+\.csv:)?(\d+): .+; .+", problem)
        assert located, (text, problem)
        assert located[1] or 1 <= int(located[2]) <= len(re.split(r"\r\n?|\n", text)), (text, problem)
    return soup, problems


@pytest.mark.parametrize("damage", [damaged_text, misplaced_keys, damaged_template])
def test_a_damaged_block_gives_a_form_or_its_problems(damage):
    outcomes = set()
    for seed in range(CASES):
        text = damage(random.Random(seed))
        soup, problems = problems_in(text)
        assert bool(soup.form) != bool(problems), text
        outcomes.add(bool(problems))
    assert outcomes == {True, False}


def test_a_jumble_of_fences_leaves_no_token_in_a_page_that_builds():
    forms = 0
    for seed in range(CASES):
        rng = random.Random(seed)
        parts = [(rng.choice(PREFIXES), rng.choice(LINES)) for _ in range(rng.randint(1, 10))]
        text = "\n".join(prefix + line for prefix, part in parts for line in part.split("\n"))
        soup, problems = problems_in(text, extensions=rng.sample(EXTENSIONS, 3))
        assert problems or "qzwebmcp" not in str(soup), text
        forms += len(soup("form"))
    assert forms
