"""What a parameter's description says of its conditions, and of the columns that it searches."""

import json
import random
from itertools import product

import pytest

from mkdocs_webmcp import engine
from mkdocs_webmcp.audit.parameter_notes import without_note
from mkdocs_webmcp.audit.text import hidden_characters
from mkdocs_webmcp.forms.spec.conditions.phrases import clauses_for
from tests.support.sites import block, build_site, form_of, manifest_of, texts, write

DATA = """off: [macos, bsd]
limit: 8
most: {linux: 4, macos: 2, windows: 1, bsd: 1, solaris: 1}
archs: {linux: [x86, arm], macos: [arm], windows: [x86], bsd: [x86], solaris: [sparc]}
"""
MANY = ", ".join(f"o{number}" for number in range(20))
FIELDS = f"""data: {{d: d.yml}}
output: x
fields:
  - {{name: os, options: [linux, macos, windows, bsd, solaris], default: linux}}
  - {{name: arch, options_from: "d.archs[os]", default: x86}}
  - {{name: shell, options: [bash, zsh, fish, "a, b", ksh]}}
  - {{name: gpu, type: checkbox}}
  - {{name: extras, type: checkboxes, options: [docs, tests, lint]}}
  - {{name: many, type: checkboxes, options: [{MANY}]}}
  - {{name: n, type: integer}}
  - {{name: m, type: integer}}
  - {{name: q}}
  - {{name: large, options: [a, b, c], default: a, show_if: n > 4}}
  - {{name: cap, type: hidden, default_from: "d.most[os]"}}
  - {{name: copy, type: hidden, default_from: n}}
"""


@pytest.fixture
def docs(tmp_path):
    return write(tmp_path, {"d.yml": DATA.replace("off:", '"off":')})


def description(body, name="z", **options):
    control = form_of(body, **options).select_one(f"[name={name}]")
    return (control.find_parent("fieldset") or control).get("toolparamdescription")


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("os in d.off", "os is macos or bsd"),
        ("os not in d.off", "os is not macos or bsd"),
        ("os == 'windows' or os == 'linux'", "os is linux or windows"),
        ("d.most[os] < 4", "os is not linux"),
        ("arch == 'arm' and os == 'linux'", "os is linux and arch is arm"),
        ("arch == 'sparc' and os == 'solaris'", "os is solaris"),
        ("os in d.off and gpu or shell == 'zsh'", "shell is zsh, or os is macos or bsd and gpu is true"),
        ("not gpu", "gpu is false"),
        ("shell", "shell is not empty"),
        ("not shell", "shell is empty"),
        ("shell != 'zsh'", "shell is not zsh"),
        ("shell and shell != 'zsh'", "shell is given and is not zsh"),
        ("not shell or shell == 'zsh'", "shell is empty or zsh"),
        ("shell == 'a, b'", 'shell is "a, b"'),
        (
            "'docs' in extras and 'lint' not in extras",
            "extras includes docs and extras does not include lint",
        ),
        ("extras", "extras is not empty"),
        ("'o7' in many and os in d.off", "many includes o7 and os is macos or bsd"),
        ("many | length > 2", "the value of many allows it"),
        ("n > 4", "n is more than 4"),
        ("not n < 5", "n is at least 5"),
        ("1 < n <= d.limit", "n is more than 1 and n is at most 8"),
        ("n < m", "n is less than the value of m"),
        ("n in [1, 2, 3]", "n is 1, 2 or 3"),
        ("q and (n > 4 or os in d.off)", "q is not empty and (n is more than 4, or os is macos or bsd)"),
        ("not (q or gpu)", "q is empty and gpu is false"),
        ("gpu and n > d.most[os]", "gpu is true and the values of os, n allow it"),
        ("q in d.off", "the value of q allows it"),
        ("large == 'b'", "large is b"),
        ("cap == '1'", "os is not linux or macos"),
        ("copy == '5'", "the value of n allows it"),
    ],
)
def test_a_condition_is_said_by_values(docs, condition, said):
    body = FIELDS + f'  - {{name: z, show_if: "{condition}"}}'
    assert description(body, docs_dir=docs) == f"Z [only if {said}]"


def test_a_long_condition_only_names_its_fields():
    names = [f"b{number}" for number in range(14)]
    boxes = "".join(f"{{name: {name}, type: checkbox}}, " for name in names)
    body = f"output: x\nfields: [{boxes}{{name: z, show_if: {' or '.join(names)}}}]"
    assert description(body) == f"Z [only if the values of {', '.join(names)} allow it]"


def test_options_with_the_same_meaning_share_a_remark(docs):
    options = """[{value: a, if: os in d.off}, {value: b, if: "os in ['bsd', 'macos']"},
      {value: c, if: d.limit > 1}, {value: e, if: d.limit > 9}]"""
    assert description(FIELDS + f"  - {{name: z, options: {options}}}", docs_dir=docs) == (
        "Z [a, b: only if os is macos or bsd; e: never available]"
    )


@pytest.mark.parametrize(
    ("condition", "said", "answer"),
    [
        ("os in d.off", "Z [only if os is macos or bsd; then required]", "only if os is macos or bsd. Leave"),
        ("d.limit > 1", "Z [always required]", "x"),
        ("d.limit > 9", "Z [never available]", "z (This does not apply. Leave it out.)"),
    ],
)
def test_the_refusal_agrees_with_the_description(docs, condition, said, answer):
    body = FIELDS + f"  - {{name: z, required: true, show_if: {condition}}}"
    assert description(body, docs_dir=docs) == said
    assert answer in texts(body, {"z": "a"}, docs_dir=docs)[0]


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("fr", "Z [seulement si os vaut macos ou bsd et n vaut au moins 2]"),
        ("ja", "Z [os が macos または bsd、かつ n が 2 以上 の場合のみ]"),
    ],
)
def test_it_is_translated(docs, language, said):
    body = FIELDS + "  - {name: z, show_if: os in d.off and n >= 2}"
    assert description(body, docs_dir=docs, language=language) == said
    assert without_note(said) == "Z"


def test_the_clauses_tell_every_row_as_the_condition_does():
    chance = random.Random(1)
    for _ in range(200):
        rows = [row for row in product("abc", [None, "x", "y"], [True, False]) if chance.random() < 0.8]
        holding = [row for row in rows if chance.random() < 0.5]
        clauses = clauses_for(holding, [row for row in rows if row not in holding], most=len(rows))
        for passes in (
            lambda row, t: row[t.column] in t.allowed,
            lambda row, t: row[t.column] not in t.barred,
        ):
            found = [row for row in rows if any(all(passes(row, test) for test in one) for one in clauses)]
            assert found == holding


@pytest.mark.parametrize(
    ("field", "where", "said"),
    [
        (
            "label: Search",
            "{column: [make, Full name]}",
            'Search [finds rows with every word in make or "Full name"]',
        ),
        ("", "{column: make, match: contains}", "Z [finds rows where make contains this text]"),
        ("type: number", "{column: price, match: at-most}", "Z [finds rows where price is at most this]"),
        ("type: number", "{column: price, match: at-least}", "Z [finds rows where price is at least this]"),
        ("type: select", "{column: make, match: has}", "Z [finds rows where make lists this]"),
        ("type: select", "{column: make}", "Z [finds rows where make equals this]"),
        ("type: select", "{}", None),
        ("description: A make", "{column: make}", "A make"),
        ("agent_description: A make", "{column: make}", "A make"),
    ],
)
def test_a_lookups_parameter_says_what_it_searches(tmp_path, field, where, said):
    write(tmp_path, {"t.csv": "make,Full name,price,z\nBMW,BMW 330i,5,a\nKia,Kia Rio,3,b"})
    body = f"fields: [{{name: z, {field}}}]\nlookup: {{data: t.csv, where: {{z: {where}}}}}"
    assert description(body, docs_dir=tmp_path) == said


def test_a_heading_brings_no_invisible_characters(tmp_path):
    write(tmp_path, {"t.csv": "ma\u200bke\u3164\nBMW"})
    body = 'fields: [{name: z}]\nlookup: {data: t.csv, where: {z: {column: "ma\\u200bke\\u3164"}}}'
    said = description(body, docs_dir=tmp_path)
    assert (hidden_characters(said), "\\u200b" in said) == ({}, True)


@pytest.mark.parametrize(
    "link",
    [
        "type: checkbox, show_if: BEFORE",
        "options: [a, b], show_if: BEFORE == 'a'",
        "options: [a, {value: b, if: BEFORE == 'a'}], required: true",
        "options_from: \"['a', 'b'] if BEFORE == 'a' else ['b']\"",
        "options: [a, b], default_from: BEFORE, show_if: BEFORE",
        "type: hidden, default_from: BEFORE, show_if: BEFORE",
    ],
)
def test_the_work_for_a_chain_grows_with_its_length(monkeypatch, link):
    exchanged, call = [], engine.Engine.call

    def counting(self, name, *given, **named):
        reply = call(self, name, *given, **named)
        exchanged.append(len(repr([given, named, reply])))
        return reply

    def work(length):
        exchanged.clear()
        links = [f"{{name: f{at + 1}, {link.replace('BEFORE', f'f{at}')}}}" for at in range(10, 10 + length)]
        form_of(f"output: x\nfields: [{{name: f10, options: [a, b]}}, {', '.join(links)}]")
        return sum(exchanged)

    monkeypatch.setattr(engine.Engine, "call", counting)
    assert work(60) < 4.5 * work(15)


def test_the_end_of_a_long_chain_is_said_by_values():
    links = "".join(f", {{name: f{at + 1}, type: checkbox, show_if: f{at}}}" for at in range(80))
    assert "f79 is true" in description(f"output: x\nfields: [{{name: f0, type: checkbox}}{links}]", "f80")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("max_from: 'd.most[os]'", "maximum by os: linux=4, macos=2, windows=1, bsd=1, solaris=1"),
        ("max: 3, max_from: cap", "maximum by os: linux=3, macos=2, windows=1, bsd=1, solaris=1"),
        ("max_from: d.limit", "maximum: 8"),
        ("max_from: '8 if gpu or os else 1'", "maximum: 8"),
        ("min_from: '2 if gpu else none', max_from: n", "minimum by gpu: true=2; maximum: the value of n"),
        ('max_from: \'{"zsh": 5, "a, b": 6}[shell]\'', 'maximum by shell: zsh=5, "a, b"=6'),
        (
            'max_from: \'(2 if gpu else 1) * (5 if arch == "arm" else 1) if arch != "sparc" else none\'',
            "maximum by (arch, gpu): (x86, false)=1, (x86, true)=2, (arm, false)=5, (arm, true)=10",
        ),
        ("min_from: d.limit, max_from: n * 2", "minimum: 8; limits depend on n"),
        ("max_from: '12345678901234567891 if gpu else 1'", "limits depend on gpu"),
    ],
)
def test_limits_are_given_by_their_values(docs, keys, said):
    assert description(f"{FIELDS}  - {{name: z, type: integer, {keys}}}", docs_dir=docs) == f"Z [{said}]"


def test_a_limit_that_the_visitor_decides_gets_no_value():
    body = """output: x
fields:
  - {name: system, type: hidden, default_from: visitor.os}
  - {name: z, type: integer, max_from: "4 if system == 'ios' else 8"}"""
    assert description(body) == "Z [limits depend on system]"


@pytest.mark.parametrize("site_tools", [True, False])
def test_long_limits_are_in_the_pages_copy_if_it_has_one(tmp_path, site_tools):
    most = {f"queue{number}": number + 1 for number in range(30)}
    body = """data: {most: most.json}
output: x
fields:
  - {name: queue, options_from: most, default: queue0}
  - {name: z, type: integer, max_from: "most[queue]"}"""
    docs = {"index.md": block(body), "most.json": json.dumps(most)}
    site = build_site(tmp_path, docs, plugins=["search", {"webmcp": {"site_tools": site_tools}}])
    (tool,) = (tool for tool in manifest_of(site)["tools"] if tool["name"] == "t")
    pointer = ", and are listed in this page's Markdown copy" * site_tools
    assert tool["inputSchema"]["properties"]["z"]["description"] == f"Z [limits depend on queue{pointer}]"
    listed = ", ".join(f"{queue}={limit}" for queue, limit in most.items())
    if site_tools:
        assert f"\n  - maximum by queue: {listed}\n" in (site / "index.md").read_text()
    else:
        assert listed not in (site / "index.html").read_text()
