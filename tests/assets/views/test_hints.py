"""What a reader is shown beside an option, and of a limit that other fields decide."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, build_site, manifest_of, problems_of
from tests.support.visitor import as_registered

OPTIONS = (
    """[{value: pi, label: Raspberry Pi, description: "An *ARM* board: see [its page](other.md)."}, pc]"""
)

JOB = """autosubmit: true
fields:
  - {name: queue, type: radio, options: [short, long, any], default: short}
  - name: hours
    type: integer
    description: Wall time.
    min: 1
    min_from: 24 if queue == "long" else 0
    max_from: '{"short": 4, "long": 168}[queue]'
  - {name: steps, type: list, default: [1], of: {type: integer, max_from: hours}}
output: "{{ hours }}"
"""


def titles_in(schema):
    return [one["title"] for one in schema.get("items", schema)["anyOf"]]


@pytest.mark.parametrize("kind", ["radio", "buttons", "checkboxes"])
def test_an_options_description_is_for_people_and_agents(visit, tmp_path, kind):
    field = f"{{name: device, type: {kind}, options: {OPTIONS}}}"
    fields = f"[{field}, {{name: rack, type: object, fields: [{field}]}}]"
    pages = {"index.md": block(f"fields: {fields}\noutput: x"), "other.md": "Other"}
    site = build_site(tmp_path, pages)
    tab = visit(site).go()
    assert as_registered(tab.tools()) == as_registered(manifest_of(site)["tools"])
    parameters = manifest_of(site)["tools"][0]["inputSchema"]["properties"]
    titles = ["Raspberry Pi: An ARM board: see its page.", "pc"]
    assert titles_in(parameters["device"]) == titles_in(parameters["rack"]["properties"]["device"]) == titles
    expect(tab.page.locator("[name=device][value=pi]")).to_have_accessible_name(
        "Raspberry Pi An ARM board: see its page."
    )
    tab.page.get_by_role("link", name="its page").first.click()
    expect(tab.page).to_have_url(tab.root + "other/")


def test_a_description_from_data_stays_text(open_page):
    data = "- {value: pi, description: '[x](javascript:y) <b>z</b>'}\n- {value: pc, description: 3}"
    fields = "[{name: a, type: radio, options_from: d}, {name: b, options_from: d}]"
    tab = open_page(block(f"data: {{d: d.yml}}\nfields: {fields}\noutput: x"), {"d.yml": data})
    expect(tab.form().locator("small")).to_have_text([": [x](javascript:y) <b>z</b>"])


def test_a_select_cannot_have_descriptions():
    (problem,) = problems_of("output: x\nfields: [{name: a, options: [{value: x, description: y}]}]")
    assert "a select cannot show an option's description" in problem


def test_a_derived_limit_is_shown_before_it_is_broken(open_page):
    tab = open_page(block(JOB))
    hours, step = tab.page.locator("[name=hours]"), tab.page.locator('[name="steps[0]"]')
    assert '<span class="webmcp-max">Maximum: <bdi>4</bdi>' in tab.page.request.get(tab.root).text()
    expect(hours).to_have_accessible_description("Wall time. Minimum: 1 Maximum: 4")
    tab.page.get_by_label("long").check()
    expect(hours).to_have_accessible_description("Wall time. Minimum: 24 Maximum: 168")
    tab.page.get_by_label("any").check()
    expect(hours).to_have_accessible_description("Wall time. Minimum: 1")
    hours.fill("9")
    expect(step).to_have_accessible_description("Maximum: 9")
    (tool,) = tab.tools()
    assert tool["inputSchema"]["properties"]["hours"]["description"] == (
        "Wall time. [minimum by queue: short=1, long=24, any=1; maximum by queue: short=4, long=168]"
    )


def test_a_default_can_be_the_readers_time_zone(visit, tmp_path):
    fields = "[{name: zone, default: UTC, default_from: visitor.timezone}]"
    site = build_site(
        tmp_path, {"index.md": block(f"autosubmit: true\nfields: {fields}\noutput: '{{{{ zone }}}}'")}
    )
    tab = visit(site, timezone_id="Asia/Tokyo").go()
    expect(tab.result().locator("pre")).to_have_text("Asia/Tokyo")
    assert tab.call() == "UTC"


def test_an_invalid_value_gives_no_limit(open_page):
    fields = """[{name: hours, type: integer, max: 24, default: 1},
      {name: minutes, type: integer, default: 0, max_from: 1440 - hours * 60}]"""
    tab = open_page(block(f"autosubmit: true\nfields: {fields}\noutput: x"))
    assert "minutes" not in tab.call({"hours": 30})
    expect(tab.page.get_by_label("Minutes")).to_have_accessible_description("")
    assert "minutes" in tab.call({"hours": 24, "minutes": 1})
