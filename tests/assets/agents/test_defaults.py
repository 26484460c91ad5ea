"""No call inherits the values of another."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.support.sites import ECHO, block
from tests.support.visitor import on_every_path

# Each field's keys, its value when left out, and the values that calls pass.
FIELDS = {
    "text": ("default: d", "d", ["d", "x", ""]),
    "area": ("type: textarea", None, ["a\nb", "c"]),
    "secret": ("type: password", None, ["hunter2"]),
    "count": ("type: integer, default: 8", 8, [8, 1, 2]),
    "slider": ("type: range, default: 5", 5, [5, 70]),
    "day": ("type: date", None, ["2030-01-02"]),
    "box": ("type: checkbox, default: true", True, [True, False]),
    "radio": ("type: radio, options: [a, b, c], default: b", "b", ["a", "b", "c"]),
    "bare": ("type: radio, options: [a, b]", None, ["a", "b"]),
    "one": ("options: [a, b, c], default: b", "b", ["a", "b", "c"]),
    "maybe": ("options: [a, b]", None, ["", "a", "b"]),
    "many": ("options: [a, b], multiple: true, default: a", ["a"], [[], ["a"], ["b"], ["a", "b"]]),
    "boxes": ("type: checkboxes, options: [a, b], default: a", ["a"], [[], ["a"], ["b"], ["a", "b"]]),
}


def body_with(fields):
    lines = (f"  - {{name: {name}, {spec[0]}}}\n" for name, spec in fields.items())
    return "handler: h.js\nfields:\n" + "".join(lines)


BODY = body_with(FIELDS)


def expected(passed, fields=FIELDS):
    values = {name: passed.get(name, spec[1]) for name, spec in fields.items()}
    return {name: value for name, value in values.items() if value not in (None, "")}


@on_every_path
@pytest.mark.parametrize("autosubmit", [True, False])
def test_a_field_that_is_left_out_has_its_default(open_page, autosubmit, path):
    # With either of these, the form would change over to `registerTool` at once.
    dropped = ("count", "many") if path == "declarative" else ()
    fields = {name: spec for name, spec in FIELDS.items() if name not in dropped}
    tab = open_page(block(f"autosubmit: {autosubmit}\n{body_with(fields)}"), {"h.js": ECHO})
    chance = random.Random(1)
    schema = tab.tools()
    for _ in range(60):
        passed = {name: chance.choice(spec[2]) for name, spec in fields.items() if chance.random() < 0.6}
        call = tab.start(passed)
        assert "hunter2" not in tab.page.evaluate(
            "document.querySelector('.webmcp-field:has([name=secret])').outerHTML"
        )
        if not autosubmit:
            tab.page.wait_for_selector(".webmcp-decline", state="attached")
            tab.page.evaluate("document.querySelector('button').click()")
        assert json.loads(tab.answer(call)) == expected(passed, fields), passed
    assert tab.tools() == schema


@on_every_path
def test_what_the_person_changed_counts_for_the_next_call_only(open_page):
    tab = open_page(block(f"autosubmit: true\n{BODY}"), {"h.js": ECHO})
    tab.call({"text": "x", "count": 1, "radio": "a", "one": "a"})
    tab.page.fill("[name=text]", "mine")
    tab.page.check("[name=radio][value=c]")
    tab.page.select_option("[name=one]", "c")
    mine = {"text": "mine", "radio": "c", "one": "c"}
    assert tab.call_json() == expected(mine) | {"fromPerson": mine}
    expect(tab.page.locator("[name=text]")).to_have_value("mine")
    assert tab.call_json() == expected({})


@on_every_path
def test_a_number_off_its_step_does_not_spoil_the_next_call(open_page):
    tab = open_page(block(f"autosubmit: true\n{BODY}"), {"h.js": ECHO})
    assert tab.call({"count": 1.5}).startswith("Validation failed: count (")
    assert tab.call_json() == expected({})


@on_every_path
def test_a_slider_shows_its_value(open_page):
    tab = open_page(block(f"autosubmit: true\n{BODY}"), {"h.js": ECHO})
    for passed, shown in (({"slider": 70}, "70"), ({}, "5")):
        tab.call(passed)
        expect(tab.page.locator(".webmcp-figure")).to_have_text(shown)


def test_a_refused_call_leaves_what_the_person_changed_to_the_next(open_page):
    fields = "fields: [{name: n, type: integer, max: 5}, {name: note}]"
    tab = open_page(block(f"autosubmit: true\n{fields}\noutput: '{{{{ n }}}} {{{{ note }}}}'"))
    tab.page.fill("[name=note]", "mine")
    tab.leave_field()
    assert tab.call({"n": 9}).startswith("Validation failed: n")
    assert tab.call({"n": 2}).startswith("2 mine")
