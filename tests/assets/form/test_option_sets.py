"""An option's `sets`, by which a later choice can change an earlier one."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import block, problems_of

INSTALL = """autosubmit: true
fields:
  - {name: os, type: buttons, options: [linux, macos], default: linux}
  - {name: package, type: buttons, options: {pip: Pip, lib: Library}, default: pip}
  - name: language
    type: buttons
    default: python
    options:
      - {value: python, if: package == "pip", sets: {package: pip}}
      - {value: cpp, if: package == "lib" and os == "linux", sets: {package: lib}}
output: "{{ os }} {{ package }} {{ language }}"
"""

EXTRAS = """autosubmit: true
share: true
fields:
  - {name: cuda, label: CUDA, options: [12, 13], default: 13}
  - {name: docs, type: checkbox}
  - {name: parts, type: checkboxes, options: [a, b, c], default: [a], reset_on: cuda}
  - name: extras
    type: checkboxes
    options:
      - {value: torch, if: cuda == "12", sets: {cuda: 12}}
      - {value: lab, sets: {docs: true, parts: [c, b]}}
      - {value: bare, sets: {docs: false, parts: []}}
output: "{{ cuda }} {{ docs }} [{{ parts | join('+') }}] [{{ extras | join('+') }}]"
"""


def answer(tab):
    return tab.result().locator("pre")


def test_two_choices_can_switch_each_other(open_page):
    tab = open_page(block(INSTALL))
    option = tab.page.get_by_label
    option("cpp").click()
    expect(answer(tab)).to_have_text("linux lib cpp")
    expect(tab.status()).to_have_text("Package is now Library.")
    option("Pip").click()
    expect(answer(tab)).to_have_text("linux pip python")
    option("Library").click()
    expect(answer(tab)).to_have_text("linux lib cpp")
    option("cpp").press("ArrowLeft")
    expect(answer(tab)).to_have_text("linux pip python")
    expect(option("python")).to_be_focused()


def test_an_option_is_greyed_out_only_if_what_it_sets_would_not_help(open_page):
    tab = open_page(block(INSTALL))
    assert 'aria-disabled="true"' not in tab.page.request.get(tab.root).text()
    expect(tab.page.get_by_label("cpp")).to_be_enabled()
    tab.page.get_by_label("macos").click()
    expect(tab.page.get_by_label("cpp")).to_be_disabled()


def test_a_call_sets_nothing_that_it_does_not_pass(open_page):
    tab = open_page(block(INSTALL))
    assert 'pass one of: "python".' in tab.call({"language": "cpp"})
    assert tab.call({"language": "cpp", "package": "lib"}) == "linux lib cpp"


def test_only_a_box_that_is_being_ticked_sets_others(open_page):
    tab = open_page(block(EXTRAS))
    field = tab.page.get_by_label
    field("lab").check()
    expect(answer(tab)).to_have_text("13 true [b+c] [lab]")
    expect(tab.status()).to_have_text("Docs is now ticked. Parts is now b, c.")
    field("bare").check()
    expect(answer(tab)).to_have_text("13 false [] [lab+bare]")
    expect(tab.status()).to_have_text("Docs is no longer ticked. Parts now has nothing chosen.")
    field("bare").uncheck()
    expect(answer(tab)).to_have_text("13 false [] [lab]")
    tab.page.reload()
    expect(answer(tab)).to_have_text("13 false [] [lab]")


def test_a_field_that_is_set_resets_others_as_if_the_person_had_changed_it(open_page):
    tab = open_page(block(EXTRAS))
    field = tab.page.get_by_label
    field("b", exact=True).check()
    field("torch").check()
    expect(answer(tab)).to_have_text("12 false [a] [torch]")
    expect(tab.status()).to_have_text("CUDA is now 12. Parts is back at its default.")
    field("CUDA").select_option("13")
    expect(answer(tab)).to_have_text("13 false [a] []")
    expect(tab.status()).to_contain_text("Extras now has nothing chosen, since")


def test_a_link_gives_just_its_own_values(open_page):
    tab = open_page(block(EXTRAS))
    tab.page.get_by_label("torch").check()
    expect(tab.status()).to_contain_text("CUDA is now 12.")
    tab.page.evaluate("location.hash = 'webmcp:t&extras=lab'")
    expect(answer(tab)).to_have_text("13 false [a] [lab]")
    expect(tab.status()).not_to_contain_text("CUDA")


def test_a_select_sets_others_in_a_form_without_conditions(open_page):
    fields = """[{name: tls, type: boolean}, {name: port, options_from: "[80, 443]", default: 80},
      {name: mode, options: [plain, {value: safe, sets: {tls: yes, port: 443}}]}]"""
    tab = open_page(block(f"fields: {fields}\noutput: '{{{{ tls }}}} {{{{ port }}}}'"))
    tab.page.get_by_label("Mode").select_option("safe")
    expect(answer(tab)).to_have_text("true 443")
    expect(tab.status()).to_have_text("Tls is now Yes. Port is now 443.")


@pytest.mark.parametrize(
    ("other", "sets", "message"),
    [
        ("{name: size, options: [s]}", "{sise: s}", "'sise' is not another field of the form; did you mean"),
        ("{name: b}", "{a: x}", "'a' is not another field of the form; remove it"),
        ("{name: b}", "{b: x}", "'b' is not a choice or a checkbox"),
        ("{name: b, type: hidden}", "{b: x}", "'b' is not a choice or a checkbox"),
        ("{name: b, options: [s], private: true}", "{b: s}", "a private field"),
        ("{name: b, options: [s, m]}", "{b: l}", "'l' is not an option of 'b'; use one of: s, m"),
        ("{name: b, options_from: '[1]'}", "{b: 2}", "'2' is not an option of 'b'"),
        ("{name: b, options: [s, m]}", "{b: [s, m]}", "'b' takes one value"),
        ("{name: b, type: checkbox}", "{b: []}", "'b' takes one value"),
        ("{name: b, type: checkbox}", "{b: perhaps}", "write true or false"),
    ],
)
def test_what_cannot_be_set_is_an_error_at_its_line(other, sets, message):
    fields = f"\n  - {other}\n  - name: a\n    options:\n      - value: x\n        sets: {sets}"
    (problem,) = problems_of(f"fetch: true\naction: /a\nfields:{fields}")
    assert problem.startswith("11: ")
    assert message in problem


def test_a_member_cannot_set_others():
    member = "{name: m, options: [{value: x, sets: {a: true}}]}"
    fields = f"[{{name: a, type: checkbox}}, {{name: b, type: list, fields: [{member}]}}]"
    (problem,) = problems_of(f"output: x\nfields: {fields}")
    assert "cannot have 'sets'" in problem
