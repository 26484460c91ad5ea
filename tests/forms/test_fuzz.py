"""Damaged input gives a form or a located message, never an exception. FUZZ_CASES=50000 runs more."""

import json
import re

import pytest
import yaml

from tests.support import seed_forms as seeds
from tests.support.fuzzing import damaged_json, outcomes_of, spliced
from tests.support.sites import ROOT, block, convert, write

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
    maxlength pattern multiple placeholder data columns limit where column match if field message
    show_if options_from default_from private notes level text examples args contains equals invalid share
    template file language table sort headers body success_if answer timeout encoding value
    let layout of width submits min_from max_from sets reset_on""".split()
VALUES = [
    *"""true false 0 -1 1.5 1e999 any '' [] {} [[]] [a,a] [{}] ~ a.md ../x // http://[ ( [ 2030-02-30 24:00
    2030-W54 range date time week color hidden select radio checkboxes checkbox integer
    at-most make buttons password next has delete plans plan visitor.os range(3) t.csv
    list object boolean json file split half users chosen""".split(),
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
NAMES = (
    "plans plan plans[plan] os seats extras size visitor.os token id reply status users db.tls chosen".split()
)
CELLS = [
    *"""- n/a 0 -0 1e999 1e-999 1,234 1.234,5 1.2.3 10² ٣ ５ $ ($5) 5% € NaN inf 0000-00-00 2030-02-30
    01/02/2030 31/12/2030 9999-12-31T23:59:59-23:59 24:00 25:61 x ✗ Total Source: * , ; ' " \\ <td>
    </table> <!-- [a]( ../../x.md gone.md //[ javascript:x name __proto__""".split(),
    *("", " ", "\n", "13:00 PM", "31 Feb 2030", "9" * 400, "9" * 5000, "1." + "1" * 5000, "\u2028", "\u202e"),
]
BYTES = [b"\xff", b"\xff\xfe", b"\xef\xbb\xbf", b"\xc3", b"\xed\xa0\x80", b"\0", b"\r", b"\x1a", b"\xc2\x85"]
MARKS = [*YAML, *CELLS, "sep=;\n", 'sep="\n', "|", "\n\n", "\\u0000", "[" * 30]


def damaged_text(rng, blocks=BLOCKS):
    opener, body = rng.choice(blocks).removesuffix("```\n").split("\n", 1)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(body))
        body = body[:at] + rng.choice(["", *YAML]) + body[at + rng.choice([0, 0, 1, 5, 20]) :] + "\n"
    return f"{opener}\n{body}```\n"


def misplaced_keys(rng, blocks=BLOCKS):
    opener, *lines, closer = rng.choice(blocks).splitlines()
    for _ in range(rng.choice([1, 1, 2, 4])):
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


def misplaced_expression(rng, blocks):
    """Puts an expression over the block's own names where another stood."""
    text = rng.choice([one for one in blocks if "{{" in one])
    places = r"(?:(?<=if: )|(?<=_from: )|(?<=body: )).+|(?<={{ ).+?(?= }})"
    place = rng.choice(list(re.finditer(places, text)))
    source = re.sub(r"\b[qnc]\b", lambda _: rng.choice(NAMES), expression(rng, 2))
    return (
        text[: place.start()]
        + (source if text[place.end()] == " " else json.dumps(source))
        + text[place.end() :]
    )


def misplaced_values(rng, blocks):
    body = yaml.load(rng.choice(blocks).removeprefix("```webmcp-form").removesuffix("```\n"), yaml.BaseLoader)
    return f"```webmcp-form\n{yaml.safe_dump(damaged_json(rng, body), sort_keys=False)}```\n"


def damaged_table(rng, suffix):
    rows = [list(row) for row in (seeds.HEADER, *seeds.ROWS)]
    if rng.random() < 0.4:
        return spliced(rng, seeds.as_text(rows, suffix), MARKS)
    if suffix in ("json", "yml") and rng.random() < 0.4:
        return json.dumps(damaged_json(rng, seeds.RECORDS), indent=1)
    column = rng.randrange(len(seeds.HEADER))
    for row in rng.sample(rows[rng.random() < 0.8 :], rng.choice([1, 1, 2, 4])):
        row[column] = "".join(rng.choices(CELLS, k=rng.choice([1, 1, 2])))
    return seeds.as_text(rows[: rng.choice([1, 2, 5, 5, 5, 5])], suffix)


def damaged_data(rng, suffix):
    if suffix in ("csv", "tsv"):
        return damaged_table(rng, suffix)
    dump = json.dumps if suffix == "json" else yaml.safe_dump
    return rng.choice([spliced(rng, dump(seeds.PLANS), MARKS), dump(damaged_json(rng, seeds.PLANS))])


def as_bytes(rng, text):
    data = text.encode(errors="surrogatepass")
    return spliced(rng, data, BYTES) if rng.random() < 0.15 else data


@pytest.fixture
def docs(tmp_path):
    return write(tmp_path, seeds.FILES)


def problems_in(text, docs_dir=SAMPLE / "docs", **options):
    soup, problems = convert(text, docs_dir=docs_dir, extra={"link_version": "1"}, **options)
    for problem in problems:
        located = re.fullmatch(r"(\S+\.(?:csv|tsv|json|yml):)?(\d+): .+; .+", problem)
        assert located, (problem, text)
        assert located[1] or 1 <= int(located[2]) <= len(re.split(r"\r\n?|\n", text)), (problem, text)
    return soup, problems


def outcome_of(text, **options):
    soup, problems = problems_in(text, **options)
    assert bool(soup.form) != bool(problems), text
    soup.encode("utf-8", errors="strict")
    return "problems" if problems else "form"


def outcome_among(docs, text):
    return outcome_of(text, docs_dir=docs, extensions=["tables"])


TABLE = "\n" + seeds.as_text([seeds.HEADER, *seeds.ROWS], "md")


def test_a_name_with_a_line_break_leaves_each_message_on_one_line():
    body = 'fields: [{name: "a\\nb"}]\nchecks: [{if: "true", field: other, message: m}]'
    _, problems = problems_in(block(body))
    assert "5: 'other' is not a field; use one of: a b" in problems


def test_the_undamaged_blocks_are_sound(docs):
    assert [problems_in(text + TABLE, docs, extensions=["tables"])[1] for text in seeds.BLOCKS] == [[]] * len(
        seeds.BLOCKS
    )


@pytest.mark.parametrize("damage", [damaged_text, misplaced_keys, damaged_template])
def test_a_damaged_block_gives_a_form_or_its_problems(damage):
    assert outcomes_of(lambda rng: outcome_of(damage(rng)), 300) == {"form", "problems"}


@pytest.mark.parametrize("damage", [damaged_text, misplaced_keys, misplaced_values, misplaced_expression])
def test_a_damaged_widget_request_or_lookup_gives_a_form_or_its_problems(docs, damage):
    outcomes = outcomes_of(lambda rng: outcome_among(docs, damage(rng, seeds.BLOCKS) + TABLE), 80)
    assert outcomes == {"form", "problems"}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "yml", "md"])
def test_a_damaged_table_gives_a_form_or_its_problems(docs, suffix):
    def case(rng):
        table = damaged_table(rng, suffix)
        if suffix == "md":
            return outcome_among(docs, block(seeds.FILTERS.replace("SOURCE", "table: next")) + "\n" + table)
        write(docs, {f"d.{suffix}": as_bytes(rng, table)})
        return outcome_among(docs, block(seeds.FILTERS.replace("SOURCE", f"data: d.{suffix}")))

    assert outcomes_of(case, 60) == {"form", "problems"}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "yml"])
def test_a_damaged_data_file_gives_a_form_or_its_problems(docs, suffix):
    any_shape = (
        "data: {plans: plans.yml}\nfields: [{name: a, options_from: plans}]\noutput: '{{ plans | tojson }}'"
    )

    def case(rng):
        write(docs, {f"d.{suffix}": as_bytes(rng, damaged_data(rng, suffix))})
        body = rng.choice(
            [seeds.WIDGET, any_shape, "data: {d: plans.yml}\noutput: '{{ d | tojson }} {{ d }}'"]
        )
        return outcome_among(docs, block(body.replace("plans.yml", f"d.{suffix}")))

    assert outcomes_of(case, 40) == {"form", "problems"}


def test_a_jumble_of_fences_leaves_no_token_in_a_page_that_builds():
    def case(rng):
        parts = [(rng.choice(PREFIXES), rng.choice(LINES)) for _ in range(rng.randint(1, 10))]
        text = "\n".join(prefix + line for prefix, part in parts for line in part.split("\n"))
        soup, problems = problems_in(text, extensions=rng.sample(EXTENSIONS, 3))
        assert problems or "qzwebmcp" not in str(soup), text
        return bool(soup.form)

    assert outcomes_of(case, 300) == {True, False}
