"""Whenever a random edit changes what a form answers or sends, `diff` reports a change."""

import os
import random
import re

import pytest

from mkdocs_webmcp.audit.diff.manifests import diff
from mkdocs_webmcp.built.runnable import runnables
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
    def observe(files):
        soup, problems = convert(files["page.md"], docs_dir=write(tmp_path / "docs", files))
        if problems:
            return None
        site = site_of(tmp_path / "site", str(soup))
        return for_builds().answers(next(runnables(site)).tool(), calls), survey(site).manifest

    chance, caught = random.Random(1), 0
    for body in bodies:
        files = FILES | {"page.md": block(body)}
        answers, manifest = observe(files)
        for _ in range(EDITS // len(bodies)):
            name = chance.choice(["page.md", "page.md", *(name for name in FILES if name in body)])
            text = edited(files[name], chance)
            if (seen := observe(files | {name: text})) and seen[0] != answers:
                assert diff(manifest, seen[1]), text
                caught += 1
    assert caught > EDITS / 3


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
