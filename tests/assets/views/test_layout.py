"""Split forms, fields that share a row, and rows of buttons, in Chromium."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.assets.views.test_accessibility import AXE, THEMES
from tests.support.sites import block, build_site

FIELDS = "".join(f"  - {{name: f{number}, default: v{number}}}\n" for number in range(25))
SPLIT = block(f"""autosubmit: true
layout: split
fields:
  - {{name: extra, type: checkbox}}
{FIELDS}output:
  - {{title: Extra, if: extra, template: more}}
  - {{file: long.txt, template: "{{% for n in range(90) %}}{{{{ f0 }}}}\\n{{% endfor %}}"}}
  - {{title: "Run {{{{ f1 }}}}", template: "run {{{{ f1 }}}}"}}
notes: [Mind this.]""")
PHONE = {"width": 390, "height": 800}
RTL = {"name": "material", "font": False, "direction": "rtl"}
IS_UNCOVERED = """(node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


@pytest.mark.parametrize("theme", [*THEMES.values(), RTL], ids=[*THEMES, "rtl"])
def test_the_answer_stays_in_view_and_covers_no_focused_field(open_page, node_modules, theme):
    tab = open_page(SPLIT + "\nText\n" * 40, theme=theme, plugins=["search", "webmcp"])
    page, pane = tab.page, tab.page.locator(".webmcp-pane")
    expect(page.get_by_role("tab")).to_have_count(2)
    for size in ({"width": 1280, "height": 800}, PHONE):
        page.set_viewport_size(size)
        page.add_style_tag(
            content=":root { scroll-behavior: auto !important } * { transition: none !important }"
        )
        page.get_by_label("F0", exact=True).focus()
        for _ in range(18):
            page.keyboard.press("Tab")
            assert page.locator(":focus").evaluate(IS_UNCOVERED)
        for part in (pane.get_by_role("tab").first, pane.get_by_role("note")):
            assert part.evaluate(IS_UNCOVERED)
        is_beside = pane.bounding_box()["width"] < tab.form().bounding_box()["width"] / 2
        assert is_beside == (size != PHONE)
    page.add_script_tag(path=node_modules / "axe-core/axe.min.js")
    assert tab.form().evaluate(AXE) == []


def test_the_chosen_tab_outlasts_new_answers(open_page):
    page = open_page(SPLIT).page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    panel = page.get_by_role("tabpanel")
    page.get_by_role("tab", name="long.txt").press("ArrowRight")
    expect(page.get_by_role("tab", name="Run v1", selected=True)).to_be_focused()
    page.get_by_role("checkbox").check()
    expect(page.get_by_role("tab")).to_have_count(3)
    expect(panel).to_contain_text("run v1")
    page.get_by_role("checkbox").uncheck()
    page.get_by_label("F1", exact=True).fill("new")
    expect(panel).to_contain_text("run new")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "run new"
    page.get_by_role("tab", selected=True).press("Home")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "long.txt"


def test_a_long_part_keeps_its_place_as_the_answer_changes(open_page):
    page = open_page(SPLIT).page
    code = page.get_by_role("tabpanel").locator("pre")
    code.evaluate(
        "(code) => new Promise((done) => { code.addEventListener('scroll', done); code.scrollTop = 200 })"
    )
    page.get_by_label("F0", exact=True).fill("new")
    expect(code).to_contain_text("new")
    expect(code).to_have_js_property("scrollTop", 200)


@pytest.mark.parametrize("runs_scripts", [True, False])
def test_all_parts_show_in_print_and_without_scripts(visit, tmp_path, runs_scripts):
    page = visit(build_site(tmp_path, {"index.md": SPLIT}), java_script_enabled=runs_scripts).go().page
    if runs_scripts:
        expect(page.locator("pre:visible")).to_have_count(1)
        page.emulate_media(media="print")
    expect(page.locator("pre:visible")).to_have_count(2)
    expect(page.get_by_role("tab")).to_have_count(0)


def test_a_review_of_a_split_form_begins_at_its_message_and_ends_at_its_buttons(open_page):
    tab = open_page(SPLIT.replace("autosubmit: true\n", ""))
    tab.start({"f0": "x"})
    expect(tab.form().locator(".webmcp-message")).to_be_in_viewport()
    tab.page.keyboard.press("End")
    expect(tab.page.get_by_role("button", name="Decline")).to_be_in_viewport()


@pytest.mark.parametrize("group", ["", ", group: G"])
def test_fields_share_a_row_with_their_controls_in_line(open_page, group):
    page = open_page(
        block(f"""fields:
  - {{name: a, width: third, description: {"A long hint. " * 9}{group}}}
  - {{name: gone, width: third, show_if: a{group}}}
  - {{name: b, width: third, label: {"A long label " * 9}{group}}}
  - {{name: c, width: third{group}}}
  - {{name: d{group}}}
output: Hi""")
    ).page
    boxes = [page.locator(f"[name={name}]").bounding_box for name in "abcd"]
    a, b, c, d = (box() for box in boxes)
    assert a["y"] == b["y"] == c["y"] < d["y"]
    assert c["x"] + c["width"] == pytest.approx(d["x"] + d["width"], abs=1)
    page.set_viewport_size({"width": 300, "height": 800})
    assert len({box()["y"] for box in boxes}) == 4


def test_the_members_of_a_row_stand_side_by_side(open_page):
    rows = (
        "{name: users, type: list, default: [{}], fields: [{name: login, description: Short.}, {name: role}]}"
    )
    page = open_page(block(f"fields: [{rows}]\noutput: Hi")).page
    login, role = (page.get_by_role("textbox", name=name).bounding_box() for name in ("Login", "Role"))
    assert login["y"] == role["y"]


@pytest.mark.parametrize(("count", "even"), [(5, [3, 2]), (7, [4, 3])])
def test_buttons_wrap_evenly(open_page, count, even):
    page = open_page(
        block(f"fields: [{{name: a, type: buttons, options: {list(range(count))}}}]\noutput: Hi")
    ).page
    seen = []
    for width in range(280, 1100, 40):
        page.set_viewport_size({"width": width, "height": 800})
        tops = page.locator(".webmcp-choice").evaluate_all("(all) => all.map((one) => one.offsetTop)")
        seen.append(list(Counter(tops).values()))
    assert even in seen
    assert [rows for rows in seen if max(rows) - min(rows) > 1 or min(rows) == 1] == []


def test_a_reply_and_its_command_take_the_same_place(open_page):
    body = "layout: split\neffect: read-only\naction: /reply.json\nmethod: get\nfetch: {curl: true}"
    tab = open_page(block(body), {"reply.json": "[1]"})
    tab.press()
    for name in ("HTTP 200", "curl"):
        tab.page.get_by_role("tab", name=name).click()
        tabs, panel = (tab.page.get_by_role(role).bounding_box() for role in ("tablist", "tabpanel"))
        pane = tab.page.locator(".webmcp-pane").bounding_box()
        assert panel["y"] == pytest.approx(tabs["y"] + tabs["height"], abs=2)
        assert panel["y"] + panel["height"] == pytest.approx(pane["y"] + pane["height"], abs=16)
