"""Undo in a real page. The rules for what it keeps are played at random in `test_state.py`."""

from playwright.sync_api import expect

from tests.support.sites import block

FORM = """autosubmit: true
live: true
fields:
  - {name: title}
  - {name: tls, type: checkbox}
  - {name: word, type: password}
  - {name: users, type: list, fields: [{name: login}]}
examples: [{label: Small, args: {title: small}}]
output: is {{ title }}"""


def test_rows_ticks_and_text_come_back_and_so_does_what_undo_replaced(open_page):
    tab = open_page(block(FORM))
    page = tab.page

    def press(name):
        page.get_by_role("button", name=name).click()

    def add(login):
        press("Add a row to Users")
        page.keyboard.type(login)

    def shown():
        logins = [one.input_value() for one in page.get_by_label("Login").all()]
        return page.input_value("[name=title]"), page.is_checked("[name=tls]"), logins

    page.check("[name=tls]")
    page.fill("[name=word]", "hunter2")
    add("ada")
    press("Reset to defaults")
    add("bo")
    add("cy")
    press("Remove Users 1")
    page.fill("[name=title]", "mine")
    press("Small")
    assert "hunter2" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.reload()
    for values in (
        ("mine", False, ["cy"]),
        ("", False, ["bo", "cy"]),
        ("", True, ["ada"]),
        ("small", False, []),
    ):
        tab.undo()
        assert shown() == values


def test_a_row_that_could_not_be_read_does_not_come_back_with_its_neighbours_value(open_page):
    tab = open_page(block("fields: [{name: ports, type: list, of: integer, default: [80, 443]}]\noutput: x"))
    ports = tab.form().get_by_role("spinbutton")
    ports.first.press("End")
    ports.first.press_sequentially("-90")
    for name in ("Remove Ports 1", "Undo"):
        tab.form().get_by_role("button", name=name).click()
    expect(ports).to_have_count(2)
    assert [port.input_value() for port in ports.all()] == ["", "443"]
