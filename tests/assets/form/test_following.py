"""What changing a field does to the values that the person has set below it."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, problems_of

COMPOSE = """autosubmit: true
share: true
fields:
  - {name: device, type: radio, options: [intel, pi], default: intel}
  - name: parts
    type: checkboxes
    options: [coral, gpu, video]
    default_from: '["gpu"] if device == "intel" else ["video"]'
    reset_on: device
  - {name: ports, type: list, of: integer, default: [80], reset_on: [device]}
  - {name: remark}
output: "{{ device }} {{ parts | join('+') }} {{ ports | join('+') }}"
examples: [{label: Pi with a GPU, args: {device: pi, parts: [coral, gpu]}}]"""

JOB = """fields:
  - {name: cores, type: integer, default: 12}
  - {name: tasks, type: integer, max_from: 4 if cores < 100 else cores, default_from: "1"}
  - {name: share, type: range, max: 200, max_from: cores, default: 10}
  - {name: queue, options: [{value: wide, if: cores > 9}, narrow], default: narrow}
output: "{{ cores }} {{ tasks }} {{ share }} {{ queue }}"
"""


def answer(tab):
    return tab.result().locator("pre")


def test_reset_on_undoes_the_persons_choice_when_they_change_that_field(open_page):
    tab = open_page(block(COMPOSE))
    field = tab.page.get_by_label
    field("coral").check()
    tab.page.fill('[name="ports[0]"]', "81")
    field("Remark").fill("x")
    expect(answer(tab)).to_have_text("intel coral+gpu 81")
    field("pi", exact=True).check()
    expect(answer(tab)).to_have_text("pi video 80")
    expect(tab.status()).to_have_text("Parts is back at its default. Ports is back at its default.")
    expect(tab.page.locator('[name="ports[0]"]')).to_have_value("80")
    field("coral").check()
    expect(answer(tab)).to_have_text("pi coral+video 80")
    tab.page.reload()
    expect(answer(tab)).to_have_text("pi coral+video 80")


@pytest.mark.parametrize(
    ("keys", "control"),
    [
        ("type: textarea", "b"),
        ("type: json", "b"),
        ("type: integer, default: 1", "b"),
        ("type: object, fields: [{name: c}]", "b.c"),
        ("type: list, fields: [{name: c}], default: [{c: x}]", "b[0].c"),
    ],
)
def test_any_kind_of_field_can_be_reset(open_page, keys, control):
    fields = f"[{{name: a, type: checkbox}}, {{name: b, reset_on: a, {keys}}}]"
    tab = open_page(block(f"fields: {fields}\noutput: 'is {{{{ b | default(0) | tojson }}}}'"))
    first = answer(tab).text_content()
    tab.page.fill(f'[name="{control}"]', "77")
    expect(answer(tab)).to_contain_text("77")
    tab.page.check("[name=a]")
    expect(answer(tab)).to_have_text(first)
    expect(tab.page.locator(f'[name="{control}"]')).not_to_have_value("77")
    expect(tab.status()).to_have_text("B is back at its default.")


def test_a_preset_a_link_and_a_call_may_set_both_fields(open_page):
    tab = open_page(block(COMPOSE))
    tab.page.get_by_label("coral").check()
    tab.page.get_by_role("button", name="Pi with a GPU").click()
    expect(answer(tab)).to_have_text("pi coral+gpu 80")
    tab.go("#webmcp:t&device=intel&parts=coral&parts=gpu")
    expect(answer(tab)).to_have_text("intel coral+gpu 80")
    assert tab.call({"device": "pi", "parts": ["coral"]}) == "pi coral 80"
    expect(answer(tab)).to_have_text("pi coral 80")
    tab.page.get_by_label("intel").check()
    expect(answer(tab)).to_have_text("intel gpu 80")


def test_a_half_typed_number_does_not_cost_the_person_their_later_values(open_page):
    tab = open_page(block(JOB))
    field, keys = tab.page.get_by_label, tab.page.keyboard
    field("Cores").fill("200")
    field("Tasks").fill("8")
    field("Share").fill("20")
    field("Queue").select_option("wide")
    expect(answer(tab)).to_have_text("200 8 20 wide")
    field("Cores").select_text()
    for key, shown in [("3", "3 1 3 narrow"), ("6", "36 1 20 wide"), ("0", "360 8 20 wide")]:
        keys.press(key)
        expect(answer(tab)).to_have_text(shown)
    field("Cores").fill("5")
    expect(answer(tab)).to_have_text("5 1 5 narrow")
    expect(tab.status()).to_contain_text("Tasks is now 1.")
    field("Cores").fill("200")
    expect(answer(tab)).to_have_text("200 1 5 narrow")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("{name: size}, {name: b, reset_on: sise}", "did you mean 'size'"),
        ("{name: a, reset_on: b}, {name: b}", "'b' is not a field above this one"),
        ("{name: a, type: hidden, default: x}, {name: b, reset_on: a}", "is hidden or private"),
        ("{name: a}, {name: o, type: object, fields: [{name: b, reset_on: a}]}", "has no use here"),
    ],
)
def test_reset_on_names_a_field_that_the_person_can_change(fields, message):
    [problem] = problems_of(f"output: x\nfields: [{fields}]")
    assert message in problem


def test_typed_text_that_is_reset_can_be_brought_back(open_page):
    fields = "[{name: device, type: checkbox}, {name: note, default: usual, reset_on: device}]"
    tab = open_page(block(f"fields: {fields}\noutput: '{{{{ device }}}} {{{{ note }}}}'"))
    tab.page.get_by_label("Note").fill("mine")
    tab.page.get_by_label("Device").check()
    expect(answer(tab)).to_have_text("true usual")
    tab.page.get_by_role("button", name="Undo").click()
    expect(answer(tab)).to_have_text("false mine")


def test_a_field_that_a_preset_leaves_out_follows_its_expression(open_page):
    tab = open_page(
        block("""fields:
  - {name: size, type: integer, default: 1}
  - {name: twice, type: integer, default_from: size * 2}
  - {name: os, options: [other, linux, macos, windows], default: other, default_from: visitor.os}
output: "{{ size }} {{ twice }} {{ os != 'other' }}"
examples: [{label: Large, args: {size: 8}}]""")
    )
    tab.page.get_by_label("Twice").fill("5")
    tab.page.get_by_role("button", name="Large").click()
    expect(answer(tab)).to_have_text("8 16 true")
