import jsonschema
import pytest
import yaml

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.block.json_schema import block_schema
from tests.support.sites import ROOT, block, convert, form_of


def control_of(field):
    return form_of(f"fields:\n  - {{name: q, {field}}}").select_one("[name=q]")


def test_a_field_has_a_label_and_a_hint_tied_to_it():
    form = form_of("""
        title: Find
        autosubmit: true
        effect: Read-Only
        submit: Go
        audit_ignore: [no-behavior, over-budget]
        attributes: {class: wide, target: _blank, data-netlify: true}
        fields:
          - name: base-url
            description: See *the* `<docs>`
            required: true
    """)
    assert form.attrs == {
        "aria-label": "Find",
        "class": ["webmcp-form", "wide"],
        "data-netlify": "true",
        "data-webmcp-audit-ignore": "no-behavior over-budget",
        "data-webmcp-behavior": "plain",
        "data-webmcp-effect": "read-only",
        "data-webmcp-name": "t",
        "data-webmcp-record": '{"logic_version":3,'
        '"logic":{"attributes.data-netlify":"true","attributes.target":"_blank"},"prose":{"submit":"Go"}}',
        "data-webmcp-spec": '{"version":3,"behavior":"plain",'
        '"fields":[{"name":"base-url","type":"text","kind":"text","required":true}],'
        '"effect":"read-only","plain":{}}',
        "target": "_blank",
        "toolautosubmit": "",
        "tooldescription": "Does a thing.",
        "toolname": "t",
        "tooltitle": "Find",
    }
    assert str(form.div).replace("\n", "") == (
        '<div class="webmcp-field webmcp-required"><label for="webmcp-t-base-url">Base url</label>'
        '<div class="webmcp-hint" id="webmcp-t-base-url-hint">'
        "See <em>the</em> <code>&lt;docs&gt;</code></div>"
        '<input aria-describedby="webmcp-t-base-url-hint" id="webmcp-t-base-url" name="base-url" required="" '
        'toolparamdescription="See the &lt;docs&gt;" type="text"/></div>'
    )
    assert form.button.text == "Go"


@pytest.mark.parametrize(
    "name", [name for name in FIELD_TYPES if name not in ("list", "object", "boolean", "json", "file")]
)
def test_each_type_has_its_control(name):
    control = control_of(f"type: {name}" + ", options: [a, b]" * ("options" in FIELD_TYPES[name].keys))
    assert control.get("type", control.name) == {
        "integer": "number",
        "checkboxes": "checkbox",
        "buttons": "radio",
    }.get(name, name)


@pytest.mark.parametrize(
    ("field", "attribute", "value"),
    [
        ("type: number", "step", "any"),
        ("type: integer", "step", "1"),
        ("type: Number, step: 0.5", "step", "0.5"),
        ("default: no", "value", "no"),
        ("default: 3.10", "value", "3.10"),
        ("type: time, default: 08:30", "value", "08:30"),
        ("type: time, min: 22:00, max: 06:00, default: 23:00", "value", "23:00"),
        ("type: number, min: 0.1, step: 0.1, default: 0.3", "value", "0.3"),
        ("type: checkbox, default: yes", "checked", ""),
        ("type: checkbox, default: false", "checked", None),
        ("minlength: 0", "minlength", "0"),
        ("attributes: {readonly: false}", "readonly", None),
        ("label: Memory, default: 8", "toolparamdescription", "Memory (default: 8)"),
        ("description: Shown, agent_description: Told", "toolparamdescription", "Told"),
        ("label: Size", "toolparamdescription", None),
        ("type: hidden, default: x", "toolparamdescription", None),
    ],
)
def test_a_key_becomes_its_attribute(field, attribute, value):
    assert control_of(field).get(attribute) == value


@pytest.mark.parametrize(
    "options", ["[{value: no, label: Nope}, 3.10]", "{no: Nope, 3.10: }", "[no: Nope, 3.10]"]
)
def test_options_are_strings_however_they_are_written(options):
    listed = [(option["value"], option.text) for option in control_of(f"options: {options}")("option")]
    assert listed == [("", "No choice"), ("no", "Nope"), ("3.10", "3.10")]


def test_choices_and_groups_have_fieldsets():
    form = form_of("""
        fields:
          - {name: a, group: Engine}
          - {name: fuel, group: Engine, type: radio, options: [gas, diesel], default: gas}
          - {name: c}
    """)
    group, radios = form("fieldset")
    assert (group.legend.text, [one["name"] for one in group("input")]) == ("Engine", ["a", "fuel", "fuel"])
    assert (radios.legend.text, radios["toolparamdescription"]) == ("Fuel", "Fuel (default: gas)")


def test_authors_text_stays_text():
    text = '<img src=x onerror=y> "q" &amp; {: onclick=z } -- it\'s'
    body = yaml.safe_dump(
        {
            "title": text,
            "submit": text,
            "fields": [{"name": "q", "label": text, "group": text, "options": [text]}],
        }
    )
    form = form_of(body, extensions=["attr_list", "smarty"])
    option = form("option")[1]
    assert {form["tooltitle"], form.button.text, form.legend.text, option["value"], option.text} == {text}
    assert form.label.text == text.replace("&amp;", "&")
    assert not form.select("img, [onclick]")


def test_an_option_is_not_taken_for_a_table_of_contents():
    assert form_of("fields: [{name: q, options: ['[TOC]']}]", extensions=["toc"])("option")[1].text == "[TOC]"


def test_ids_are_unique_on_a_page():
    soup, _ = convert(block("fields: [{name: b-c}]", "a") + block("fields: [{name: c}]", "a-b"))
    ids = [control["id"] for control in soup("input")]
    assert len(set(ids)) == 2
    assert [label["for"] for label in soup("label")] == ids


def test_an_alias_shares_keys_between_fields():
    form = form_of("fields:\n  - &size {name: a, type: integer, min: 1}\n  - {<<: *size, name: b}")
    assert [(one["name"], one["min"]) for one in form("input")] == [("a", "1"), ("b", "1")]


def test_the_shipped_schema_is_current_and_fits_the_sample_blocks():
    assert (ROOT / "mkdocs_webmcp/schemas/block.schema.json").read_text("utf-8").strip() == block_schema()
    validator = jsonschema.Draft202012Validator(yaml.safe_load(block_schema()))
    for path in (ROOT / "sample_site/forms").glob("*.md"):
        validator.validate(yaml.safe_load(path.read_text("utf-8").split("\n", 1)[1].rstrip("`\n")))
    assert not validator.is_valid({"name": "t", "description": "d", "fields": [{"name": "q", "type": "x"}]})
