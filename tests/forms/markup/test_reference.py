"""Which fields of a large form are folded, and the list of them that is built into the page."""

import json

import pytest

from tests.support import openapi
from tests.support.sites import build_site, convert, write

FILLERS = {f"shelf-{number}": {"type": "integer"} for number in range(8)}
PROBE = {
    "type": "object",
    "required": ["port"],
    "properties": {"port": {"type": "integer", "description": "Where the thermocouple is plugged in."}},
}
KILN = {
    "type": "object",
    "additionalProperties": False,
    "required": ["name"],
    "definitions": {"probe": PROBE},
    "properties": {
        "name": {"type": "string", "description": "What the studio calls it."},
        "cone": {
            "type": "integer",
            "minimum": 1,
            "default": 6,
            "examples": [10],
            "deprecated": True,
            "markdownDescription": "How *hot* it gets.\n\nSee [fuel](#fuel), [the guide](../guide.md) and "
            "[Orton](https://orton.example/).<script>alert(1)</script> [Run](javascript:alert(1))\n\n# Bisque https://bisque.example/a.",
        },
        "fuel": {"oneOf": [{"const": "gas", "description": "Needs a flue."}, {"const": "wood"}]},
        "backup": {"properties": {"spare": {"$ref": "#/definitions/probe"}}, "type": "object"},
        "probes": {"type": "array", "items": {"$ref": "#/definitions/probe"}},
        "labels": {"type": "object", "additionalProperties": {"type": ["string", "boolean"]}},
        **FILLERS,
    },
}


def fence(beside="", source=""):
    return (
        f"```webmcp-form\nname: t\nschema: {{file: kiln.json, writes: kiln.toml, {source}}}\n{beside}\n```\n"
    )


def page_of(folder, text, schema=KILN, extensions=()):
    write(folder, {"kiln.json": json.dumps(schema)})
    soup, problems = convert(text, extensions, docs_dir=folder)
    assert problems == []
    return soup


def folded(form):
    return [one.select_one("[name]")["name"] for one in form.select("[data-webmcp-folded]")]


def row(form, *path):
    return next(
        one for one in form.select(".webmcp-setting") if json.loads(one["data-webmcp-setting"]) == [*path]
    )


def facts(form, *path):
    return row(form, *path).select_one(".webmcp-facts").text


@pytest.fixture(scope="module")
def form(tmp_path_factory):
    return page_of(tmp_path_factory.mktemp("kiln"), fence("fields: [{name: fuel, label: Fuel}]")).form


def test_a_large_form_folds_what_is_neither_required_nor_named_by_the_author(form):
    assert folded(form) == ["cone", "backup", "probes", "labels", *FILLERS, "more_properties"]


def test_a_small_form_shows_its_fields_and_has_its_reference_closed(tmp_path):
    form = page_of(tmp_path, fence(source="only: [name, cone]")).form
    assert [name for name in folded(form) if name != "more_properties"] == []
    assert [one.text for one in form.select("details.webmcp-reference:not([open]) h2")] == ["name", "cone"]


@pytest.mark.parametrize(("more", "is_folded"), [(True, True), (PROBE, False)])
def test_further_keys_have_a_row_and_are_in_sight_if_the_schema_describes_them(tmp_path, more, is_folded):
    form = page_of(tmp_path, fence(), KILN | {"additionalProperties": more}).form
    assert ("more_properties" in folded(form)) == is_folded
    assert row(form, "more_properties").p.text == "More properties"


def test_a_row_states_what_the_schema_does(form):
    assert facts(form, "name") == "string · required"
    assert facts(form, "cone") == "integer · minimum: 1 · default: 6 · deprecated"
    assert facts(form, "fuel") == '"gas" or "wood"'
    assert facts(form, "probes") == "list of object"
    assert facts(form, "labels") == "mapping to (string or boolean)"
    assert "Examples: 10" in row(form, "cone").text
    assert [one.text for one in row(form, "fuel").select("li")] == ['"gas": Needs a flue.', '"wood"']


def test_a_description_keeps_only_harmless_markup_and_links_that_lead_somewhere(form):
    cone = row(form, "cone")
    assert [link["href"] for link in cone.select("a")] == [
        "#t-fuel",
        "https://orton.example/",
        "https://bisque.example/a",
    ]
    assert (cone.em.text, "the guide" in cone.text, cone.select("script, h1")) == ("hot", True, [])


def test_shared_members_stand_once_under_the_shallowest_setting(form):
    assert facts(form, "probes", "port") == "integer · required"
    assert row(form, "probes", "port")["id"] == "t-probes.port"
    assert [link["href"] for link in row(form, "backup", "spare").select("a")] == ["#t-probes"]
    assert form.select_one(".webmcp-reference").text.count("thermocouple") == 1


def test_a_long_choice_is_listed_once(tmp_path):
    glaze = {"enum": [f"glaze-{number}" for number in range(30)]}
    schema = {"properties": {"inside": glaze, "outside": {"type": "array", "items": glaze}}}
    form = page_of(tmp_path, fence(), schema).form
    assert ("glaze-29" in row(form, "inside").text, "glaze-29" in row(form, "outside").text) == (True, False)
    assert row(form, "outside").a["href"] == "#t-inside"


def test_a_recursive_root_that_is_no_object_is_the_one_row_value(tmp_path):
    schema = {"type": "array", "items": {"type": "object", "properties": {"within": {"$ref": "#"}}}}
    form = page_of(tmp_path, fence().replace("kiln.toml", "kiln.yml"), schema).form
    assert [one.text for one in form.select(".webmcp-name")] == ["value", "[].within"]


def test_settings_are_headings_under_the_authors_last_one(tmp_path):
    small = fence(source="only: [name]")
    text = f"# Kilns\n\n### Setup\n\n{small}\n{small.replace('name: t', 'name: u')}\n## Next\n"
    headings = page_of(tmp_path, text).select(".webmcp-name[id]")
    assert [(one.name, one["id"]) for one in headings] == [("h4", "t-name"), ("h4", "u-name")]


def test_an_operation_folds_only_what_it_can_leave_out(tmp_path):
    properties = {
        "tags": {"type": "array", "items": {"type": "string"}},
        "note": {"type": ["string", "null"]},
        "glazes[]": {"type": "array", "items": {"type": "string"}, "description": "In *order*."},
        **FILLERS,
    }
    body = {"type": "object", "required": ["tags", "note"], "properties": properties}
    form = openapi.form_of(tmp_path, openapi.with_body(json.dumps(body)))
    first, *others = form.select(".webmcp-setting")
    assert (len(folded(form)), len(others), form.select("h2")) == (9, 8, [])
    assert first.get_text("|", strip=True) == "glazes[]|array of string · body|In order."


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_search_and_the_markdown_copy_lead_to_a_setting(tmp_path, theme):
    docs = {"index.md": f"# Kilns\n\n{fence()}", "kiln.json": json.dumps(KILN)}
    plugins = ["search", {"webmcp": {"site_tools": True}}]
    site = build_site(tmp_path, docs, theme=theme, plugins=plugins, strict=True)
    entries = json.loads((site / "search/search_index.json").read_text())["docs"]
    assert "thermocouple" in next(one["text"] for one in entries if one["location"] == "#t-probes")
    copy = (site / "index.md").read_text()
    assert "## `name`\n\nstring · required\n\nWhat the studio calls it.\n" in copy
    assert (copy.count("What the studio calls it."), "Details" in copy, "- `probes[].port`" in copy) == (
        1,
        False,
        True,
    )


@pytest.mark.parametrize("is_open", [True, False])
def test_a_key_that_cannot_name_a_field_is_described(tmp_path, is_open):
    properties = {"name": {"type": "string"}, "two words": {"type": "integer", "description": "How wide."}}
    schema = {"type": "object", "additionalProperties": is_open, "properties": properties}
    assert page_of(tmp_path, fence(), schema).select_one(".webmcp-reference").text.count("How wide.") == 1
