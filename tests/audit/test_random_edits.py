"""Whenever a random edit changes what a form answers or sends, `diff` reports a change."""

import csv
import io
import os
import random
import re
from itertools import combinations

import pytest

from mkdocs_webmcp.audit.diff.change import HARMLESS
from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.built.served.runnable import runnables
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.engine import for_builds
from mkdocs_webmcp.wiring.postbuild import survey
from tests.support.sites import block, convert, write

EDITS = int(os.environ.get("RANDOM_EDITS", "150"))
FIELDS = """fields:
  - {name: n, type: integer, default: 1, max: 3}
  - {name: q, default: aa, maxlength: 2, minlength: 1}
  - {name: o, options: [aa, {value: bb, if: n > 1}, cc], default: aa}
  - {name: c, type: checkbox, default: true, show_if: n < 3}
checks: [{if: n == 2 and q == "bb", field: n, message: "aa {{ n }}"}]
notes: [{if: n > 2, text: bb}]
"""
BLOCKS = [
    "data: {d: d.yml}\noutput: '{{ d[o] * n + 1 }} {{ q ~ \"cc\" if c }}'",
    "output: [{file: aa, if: n > 1, template: '{{ o }} 2'}, bb]",
    "link: https://aa.example/bb?n={{ n + 1 }}&q={{ q }}",
    "lookup: {data: t.csv, limit: 2, sort: aa, columns: [aa], where: {n: {match: at-least}}}",
]
ROWS = """let: {twice: "2 * 1"}
fields:
  - name: rows
    type: list
    min: 1
    max: 2
    default: [{n: 2}]
    fields:
      - {name: n, type: integer, default: 1, max: 3, min_from: twice - 1}
      - {name: q, default: aa, required: true, maxlength: 2, minlength: 1}
      - {name: o, options: [aa, {value: bb, if: n > 1}, cc], default: aa}
      - {name: c, type: boolean, default: true, show_if: n < 3}
      - {name: h, type: hidden, default: cc}
      - {name: j, type: json, default: {aa: 1}}
      - {name: inner, type: list, max_from: n + 1, of: {type: integer, max: 2, required: true}, default: [1]}
    checks: [{if: n == 2 and q == "bb", field: n, message: "aa {{ n }}"}]
output: "{{ rows | tojson }}"
"""
FILES = {
    "d.yml": "{aa: 1, bb: 2, cc: 3}",
    "t.csv": "n,q,o,c,aa,bb,cc\n1,aa,aa,true,3,1,2\n2,aa,aa,true,1,2,3\n",
}
CALLS = [{"n": n, **more} for n in range(5) for more in ({"q": "bb"}, {"q": "ccc"}, {"o": "bb"}, {})] + [{}]
ROW_CALLS = [
    *({"rows": [row]} for row in [*CALLS, {"q": ""}, {"inner": [None]}, {"inner": [3]}, {"inner": [1] * 3}]),
    *({"rows": [{}] * count} for count in range(4)),
    {},
]
FORM = """<form toolname=t tooldescription=d action=/aa method=post enctype=text/plain>
<input name=aa value=bb required> <input type=hidden name=h value=1> <input name=r readonly value=2>
<input type=checkbox name=c value=aa checked> <textarea name=x>cc</textarea>
<input type=radio name=o value=aa checked><input type=radio name=o value=bb> <input type=email name=e>
<select name=s><option>aa<option selected>bb</select> <input type=range name=g max=3 value=1>
<input type=date name=d min=2021-01-01> <button name=do value=aa>Go</button>
<button formaction=/bb formmethod=get formnovalidate>Go</button></form>"""
REQUESTS = """(html) => {
  document.body.innerHTML = html;
  const [form] = document.forms;
  return [form.checkValidity(), form.enctype, ...[...form.querySelectorAll("button")].map((button) => [
    button.hasAttribute("formaction") ? button.formAction : form.action,
    button.formMethod || form.method, button.formNoValidate, [...new FormData(form, button)],
  ])];
}"""
SWAPS = [
    ("1", "2", "3"),
    ("aa", "bb", "cc"),
    ("true", "false"),
    ("at-least", "at-most"),
    (" > ", " < ", " == "),
    ("=post", "=get"),
    ("text/plain", "multipart/form-data"),
    (" checked", " selected", " required", " readonly", " formnovalidate", " disabled", " "),
]


def edited(text, chance):
    places = [
        (found, words) for words in SWAPS for found in re.finditer("|".join(filter(str.strip, words)), text)
    ]
    found, words = chance.choice(places)
    return (
        text[: found.start()] + chance.choice([one for one in words if one != found[0]]) + text[found.end() :]
    )


def site_of(folder, html):
    return Site(write(folder, {"index.html": html}))


@pytest.mark.parametrize(
    ("bodies", "calls"),
    [([FIELDS + body for body in BLOCKS], CALLS), ([ROWS], ROW_CALLS)],
    ids=["flat", "rows"],
)
def test_blocks_and_data(tmp_path, bodies, calls):
    chance, caught = random.Random(1), 0
    for body in bodies:
        files = FILES | {"page.md": block(body)}
        answers, manifest = observed(tmp_path, files, calls)
        for _ in range(EDITS // len(bodies)):
            name = chance.choice(["page.md", "page.md", *(name for name in FILES if name in body)])
            text = edited(files[name], chance)
            if (seen := observed(tmp_path, files | {name: text}, calls)) and seen[0] != answers:
                assert diff(manifest, seen[1]), text
                caught += 1
    assert caught > EDITS / 3


def observed(folder, files, calls):
    """The answers to the calls and the manifest, or None if the build fails."""
    soup, problems = convert(files["page.md"], docs_dir=write(folder / "docs", files))
    if problems:
        return None
    site = site_of(folder / "site", str(soup))
    return for_builds().answers(next(runnables(site)).tool(), calls), survey(site).manifest


def is_stopped(old, new):
    return any(change.level != HARMLESS for change in diff(old, new))


PROSE = """```webmcp-form
name: t
title: "<>"
description: "<>"
about: "<>"
fields:
  - {name: n, type: integer, default: 1, label: "<>", description: "<>", placeholder: "<>", group: "<>"}
  - {name: q, description: "<>", agent_description: "<>"}
  - {name: o, type: radio, options: [{value: a, label: "<>", description: "<>"}, b]}
  - name: rows
    type: list
    fields: [{name: m, description: "<>"}]
    checks: [{if: m == "a", field: m, message: "<>"}]
checks: [{if: n > 1, field: n, message: "<> {{ n }} <>"}]
notes: ["<>", {if: n > 0, text: "<> `kiln {{ n }}` <>"}]
examples: [{label: "<>", args: {q: "<>"}}]
output: [{title: "<>", template: "{{ n }}"}]
```"""
PLAIN_WORDS = ["Kiln", "is *hot*", "e.g. 3.10", "setup.py", "窯です", "déjà vu", "and/or", "(a: b)", "👍🏽"]
RISKY_WORDS = [
    "https://b.example/x",
    "curl b.example/x",
    "[a](//b.example)",
    "a\u200bb",
    "\U000e0041",
    "\u202e",
]


def test_prose_is_stopped_only_for_a_host_or_invisible_characters(tmp_path):
    def manifest_with(texts):
        rest = iter(texts)
        return observed(tmp_path, {"page.md": re.sub("<>", lambda _: next(rest), PROSE)}, [])[1]

    chance = random.Random(1)
    texts = [f"Text {number}" for number in range(PROSE.count("<>"))]
    approved = manifest_with(texts)
    for turn in range(max(EDITS // 3, 2 * len(texts))):
        at, is_risky = turn // 2 % len(texts), turn % 2 == 1
        words = [*chance.sample(PLAIN_WORDS, 2), chance.choice(RISKY_WORDS if is_risky else PLAIN_WORDS)]
        changed = [*texts[:at], " ".join(["See", *chance.sample(words, 3)]), *texts[at + 1 :]]
        assert is_stopped(approved, manifest_with(changed)) == is_risky, changed


CELLS = ["2,5", "2.5", "1.200", "1,200", "7", "n/a", "3.10", "1.234,5", "1,234.5"]
READERS = {
    "data": ("data: {d: t.csv}\noutput: '{{ d[0].a * 2 }} {{ d[0].a > d[1].a }}'", [{}]),
    "lookup": (
        "fields: [{name: a, type: number}]\nlookup: {data: t.csv, columns: [a], "
        "where: {a: {match: at-most}}}",
        [{"a": 2}, {"a": 100}, {"a": 1300}],
    ),
}


@pytest.mark.parametrize(("body", "calls"), READERS.values(), ids=READERS)
def test_the_same_cells_are_stopped_if_they_are_read_differently(tmp_path, body, calls):
    """Only the separator and the unpublished columns change."""

    def saved(column):
        file = io.StringIO()
        rows = [[cell, *chance.choices(CELLS, k=2)] for cell in column]
        csv.writer(file, delimiter=chance.choice(",;\t")).writerows([["a", "b", "c"], *rows])
        return observed(tmp_path, {"page.md": block(body), "t.csv": file.getvalue()}, calls)

    chance, caught = random.Random(1), 0
    for _ in range(max(EDITS // 50, 3)):
        column = [chance.choice(["1.200", "1,200"]), chance.choice(["7", "900"])]
        for old, new in combinations(filter(None, (saved(column) for _ in range(10))), 2):
            if old[0] != new[0]:
                assert is_stopped(old[1], new[1]), column
                caught += 1
    assert caught


def test_hand_written_forms(browser, tmp_path):
    chance, caught = random.Random(1), 0
    with browser.new_context() as context:
        page = context.new_page()
        requests, manifest = page.evaluate(REQUESTS, FORM), survey(site_of(tmp_path, FORM)).manifest
        for _ in range(EDITS):
            if page.evaluate(REQUESTS, html := edited(FORM, chance)) != requests:
                assert diff(manifest, survey(site_of(tmp_path, html)).manifest), html
                caught += 1
    assert caught > EDITS / 3
