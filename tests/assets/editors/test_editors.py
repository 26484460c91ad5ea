"""The controls for a config file's lists, objects, mappings, choices and shapes."""

import json

import pytest
from playwright.sync_api import expect

from tests.assets.views.test_accessibility import AXE
from tests.support.sites import build_site

TEXT = {"type": "string"}


def closed(*required, **properties):
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


SCHEMA = {
    **closed(
        mood={
            "oneOf": [
                {"const": "calm", "description": "Heats <b>slowly</b>."},
                {"const": 2, "description": "Heats twice."},
            ]
        },
        steps={
            "type": "array",
            "items": closed(
                "name",
                name=TEXT,
                heat={"type": "integer", "maximum": 1300, "default": 20, "examples": [900]},
                note={"type": ["string", "null"]},
                old={"type": "boolean", "deprecated": True},
            ),
        },
        env={"type": "object", "additionalProperties": TEXT},
        fuel={
            "oneOf": [
                closed("kind", kind={"const": "gas"}, supplier=TEXT, bar={"type": "number"}),
                closed("kind", kind={"const": "wood"}, supplier=TEXT, password=TEXT),
            ]
        },
        hosts={"anyOf": [TEXT, {"type": "array", "items": TEXT}]},
        probes=closed(
            **{f"probe-{n}": {"type": "integer", "description": f"At shelf {n}."} for n in range(10)}
        ),
        tree={"$ref": "#/$defs/tree"},
        extra={"type": "object"},
    ),
    "$defs": {"tree": closed("left", left={"$ref": "#/$defs/tree"})},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    page = "```webmcp-form\nname: t\nschema: kiln.json\n```\n"
    return build_site(tmp_path_factory.mktemp("editors"), {"index.md": page, "kiln.json": json.dumps(SCHEMA)})


@pytest.fixture
def tab(site, visit):
    return visit(site).go()


def by(tab, role, name):
    return tab.page.get_by_role(role, name=name, exact=True)


def click(tab, name):
    by(tab, "button", name).click()


def type_row(tab, name, value):
    tab.page.keyboard.type(name)
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.type(value)


def expect_file(tab, value):
    expect(tab.result().locator("pre")).to_have_text(json.dumps(value, indent=2))


def test_a_person_writes_a_file_that_a_reload_keeps(tab, node_modules):
    keyboard = tab.page.keyboard
    expect(by(tab, "radio", "calm")).to_have_accessible_description("Heats slowly.")
    by(tab, "radio", "2").check()
    click(tab, "Add a row to steps")
    keyboard.type("dry")
    expect(by(tab, "spinbutton", "heat")).to_have_accessible_description("Default: 20")
    expect(by(tab, "spinbutton", "heat")).to_have_attribute("placeholder", "e.g. 900")
    click(tab, "Add a setting to steps 1")
    expect(by(tab, "button", "old")).to_have_accessible_description("Deprecated")
    keyboard.press("Enter")
    by(tab, "combobox", "old").select_option("No")
    by(tab, "textbox", "note").focus()
    click(tab, "Set to null")
    click(tab, "Add a row to steps")
    click(tab, "Add a row to env")
    type_row(tab, "__proto__", "x")
    click(tab, "Add a setting to probes")
    keyboard.type("shelf 7\n5")
    file = {
        "mood": 2,
        "steps": [{"name": "dry", "note": None, "old": False}],
        "env": {"__proto__": "x"},
        "probes": {"probe-7": 5},
    }
    expect_file(tab, file)
    tab.page.add_script_tag(path=node_modules / "axe-core/axe.min.js")
    assert tab.form().evaluate(AXE) == []
    tab.page.reload()
    expect(by(tab, "textbox", "env › __proto__")).to_have_value("x")
    click(tab, "Remove steps 1")
    expect_file(tab, {key: value for key, value in file.items() if key != "steps"})
    tab.undo()
    expect(by(tab, "textbox", "name")).to_have_value("dry")
    expect_file(tab, file)


def test_an_edit_keeps_all_else_that_was_given(tab):
    odd = [None, "", {}, True, "a\r\nb"]
    extra = json.dumps({"z": [], "a": {"": 1}, "n": odd, "big": 12345678901234567890, "t": "x"})
    click(tab, "Edit as JSON: extra")
    by(tab, "textbox", "extra").fill(extra[:-1])
    expect(by(tab, "textbox", "extra")).to_have_accessible_description(
        'This is not valid JSON. Put text in "double quotes".'
    )
    by(tab, "textbox", "extra").fill(extra)
    click(tab, "Edit as fields: extra")
    by(tab, "textbox", "extra › t").fill("y")
    expect_file(tab, {"extra": json.loads(extra) | {"t": "y"}})


def test_a_value_picks_its_shape_and_a_change_of_shape_keeps_what_fits(tab):
    tab.call({"fuel": {"supplier": "Ann", "kind": "wood", "password": "hunter2"}, "hosts": "a"})
    expect(tab.page.get_by_label("password", exact=True)).to_have_attribute("type", "password")
    by(tab, "combobox", "Kind of hosts").select_option("List")
    by(tab, "combobox", "Kind of fuel").select_option("gas")
    expect_file(tab, {"fuel": {"kind": "gas", "supplier": "Ann"}, "hosts": ["a"]})
    by(tab, "combobox", "Kind of fuel").select_option("wood")
    expect(tab.page.get_by_label("password", exact=True)).to_have_value("hunter2")


def test_a_problem_shows_at_its_place_and_what_cannot_be_read_gives_no_file(tab):
    click(tab, "Add a row to steps")
    click(tab, "Add a row to steps")
    row = by(tab, "group", "steps 2")
    heat, name = row.get_by_role("spinbutton"), row.get_by_role("textbox", name="name")
    heat.fill("2000")
    expect(heat).to_have_accessible_description("Default: 20 Value must be less than or equal to 1300.")
    expect(name).to_have_attribute("aria-invalid", "true")
    name.fill("fire")
    heat.fill("1")
    heat.press("e")
    expect(heat).to_have_accessible_description("Default: 20 This value is incomplete or cannot be read.")
    heat.fill("1")
    for _ in range(2):
        click(tab, "Add a row to env")
        type_row(tab, "A", "1")
    second = by(tab, "textbox", "Name of env 2")
    expect(second).to_have_accessible_description("This name is already used.")
    second.fill("")
    expect(second).to_have_accessible_description("Give this value a name.")
    tab.press()
    tab.expect_state("error")
    expect(second).to_be_focused()
    second.fill("B")
    expect_file(tab, {"steps": [{"name": "fire", "heat": 1}], "env": {"A": "1", "B": "1"}})


def test_a_wrong_type_and_an_unknown_key_can_be_put_right_where_they_are(tab):
    click(tab, "Edit as JSON: steps")
    by(tab, "textbox", "steps").fill('[{"name": 5, "haet": 1}]')
    click(tab, "Edit as fields: steps")
    expect(by(tab, "textbox", "name")).to_have_accessible_description("Use a value of type string.")
    click(tab, "Clear: steps 1 › name")
    tab.page.keyboard.type("5")
    click(tab, "Remove steps 1 › haet")
    expect_file(tab, {"steps": [{"name": "5"}]})


def test_unfinished_rows_come_back_as_rows_without_their_secrets(tab):
    click(tab, "Add a row to steps")
    row = by(tab, "group", "steps 1")
    row.get_by_role("textbox", name="name").fill("fire?")
    row.get_by_role("spinbutton").press("e")
    for name, value in [("A", "1"), ("API_TOKEN", "s3cret"), ("A", "2"), ("", "3"), ("API_TOKEN", "s3cret")]:
        click(tab, "Add a row to env")
        type_row(tab, name, value)
    tab.leave_field()
    assert "s3cret" not in tab.page.evaluate("JSON.stringify(sessionStorage)")
    tab.page.reload()
    repeated, missing = (by(tab, "textbox", f"Name of env {number}") for number in (2, 3))
    expect(repeated).to_have_accessible_description("This name is already used.")
    expect(missing).to_have_accessible_description("Give this value a name.")
    heat = row.get_by_role("spinbutton")
    expect(heat).to_have_accessible_description("Default: 20 This value is incomplete or cannot be read.")
    repeated.fill("B")
    missing.fill("C")
    heat.fill("5")
    expect_file(tab, {"steps": [{"name": "fire?", "heat": 5}], "env": {"A": "1", "B": "2", "C": "3"}})
