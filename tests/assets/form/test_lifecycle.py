"""What every tool form gets, hand-written ones too."""

import pytest
from playwright.sync_api import expect

from tests.support.sites import ECHO, block, build_site
from tests.support.visitor import on_every_path

HAND_WRITTEN = """<form toolname="t" tooldescription="d" {}>
<input name="q" required><button>Go</button></form>
<script>document.addEventListener("submit", (event) => {{
  window.untouched = !event.defaultPrevented;
  event.preventDefault();
  if (event.agentInvoked) event.respondWith(new Promise((resolve) => {{ window.finish = resolve; }}));
}})</script>"""
# Chrome before 156, which fired the events on the window alone.
OLDER_CHROME = """const context = document.modelContext;
for (const type of ["toolactivated", "toolcancel"]) {
  delete Object.getPrototypeOf(context)[`on${type}`];
  context.addEventListener(type, ({ toolName }) =>
    dispatchEvent(Object.assign(new Event(type), { toolName })));
}"""
THEMES = ["material", "mkdocs", "readthedocs"]


def style(locator, name):
    return locator.evaluate("(node, name) => getComputedStyle(node)[name]", name)


@on_every_path
@pytest.mark.parametrize(
    ("answer", "state", "event"), [("ok", "done", "result"), ("Error: no", "error", "error")]
)
def test_a_hand_written_form_is_watched_but_not_taken_over(open_page, answer, state, event):
    tab = open_page(HAND_WRITTEN.format("toolautosubmit"))
    call = tab.start({"q": "x"})
    tab.expect_state("busy")
    assert style(tab.form(), "outlineStyle") == "dashed"
    tab.page.evaluate("(answer) => finish(answer)", answer)
    assert (tab.answer(call), tab.page.evaluate("untouched")) == (answer, True)
    tab.expect_state(state)
    assert tab.heard() == ["activated t", f"{event} t"]
    assert style(tab.form(), "outlineStyle") == "none"


@on_every_path
def test_a_call_that_the_browser_refuses_shows_as_an_error(open_page):
    tab = open_page(HAND_WRITTEN.format("toolautosubmit"))
    assert "alidation failed" in tab.call()
    tab.expect_state("error")


@pytest.mark.parametrize("older_chrome", [False, True])
@pytest.mark.parametrize("page", [HAND_WRITTEN.format(""), block("handler: h.js\nfields: [{name: q}]")])
def test_activation_and_cancellation_are_heard(visit, tmp_path, page, older_chrome):
    tab = visit(build_site(tmp_path, {"index.md": page, "h.js": ECHO}))
    if older_chrome:
        tab.page.add_init_script(OLDER_CHROME)
    assert tab.go().page.evaluate("'ontoolcancel' in document.modelContext") != older_chrome
    call = tab.start({"q": "x"})
    expect(tab.page.get_by_role("status")).to_contain_text("An agent filled in this form")
    tab.abort(call)
    assert tab.heard() == ["activated t", "cancel t"]


@on_every_path
@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "webmcp-pulse"), ("reduce", "none")])
def test_the_button_pulses_unless_motion_is_reduced(open_page, motion, animation):
    tab = open_page(HAND_WRITTEN.format(""))
    tab.page.emulate_media(reduced_motion=motion)
    tab.start({"q": "x"})
    button = tab.page.locator("button")
    assert (style(button, "animationName"), style(button, "outlineStyle")) == (animation, "solid")


@pytest.mark.parametrize("theme", THEMES)
def test_the_keyboard_works_without_firing_theme_shortcuts(open_page, theme):
    form = block(
        "handler: h.js\nfields: [{name: r, type: radio, options: [a, b]}, {name: s, options: [m, n]}]"
    )
    tab = open_page(form, {"h.js": ECHO, "next.md": "Next"}, theme=theme, plugins=["search", "webmcp"])
    tab.page.evaluate("leaked = []; document.addEventListener('keydown', ({ key }) => leaked.push(key))")
    tab.page.focus("[name=r]")
    for key in ("ArrowDown", "n", "/", "Tab", "n", "Tab", "s", "p", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.result()).to_have_text('{ "r": "b", "s": "n" }')
    assert tab.page.evaluate("leaked") == ["ArrowDown", "Tab", "Tab", "Enter"]


@pytest.mark.parametrize(
    ("theme", "background"),
    [
        ("material", "rgb(255, 255, 255)"),
        ({"name": "material", "font": False, "palette": {"scheme": "slate"}}, "rgb(30, 33, 41)"),
        ({"name": "mkdocs", "color_mode": "dark"}, "rgb(33, 37, 41)"),
        ("readthedocs", "rgb(255, 255, 255)"),
    ],
)
def test_controls_take_the_themes_colours_and_font(open_page, theme, background):
    tab = open_page("Text\n\n" + block("fields: [{name: q}]"), theme=theme, plugins=["search", "webmcp"])
    control, text = tab.form().locator("input"), tab.page.get_by_text("Text", exact=True)
    assert style(control, "backgroundColor") == background
    for name in ("color", "fontFamily"):
        assert style(control, name) == style(text, name)
    tab.page.add_style_tag(content=":root { --webmcp-accent: rgb(1, 2, 3) }")
    expect(tab.form().locator("button")).to_have_css("background-color", "rgb(1, 2, 3)")


def test_a_form_works_in_a_browser_without_webmcp(visit, tmp_path, browser_without_webmcp):
    docs = {"index.md": block("handler: h.js\nfields: [{name: q, required: true}]"), "h.js": ECHO}
    tab = visit(build_site(tmp_path, docs), browser_without_webmcp).go()
    assert tab.page.evaluate("document.modelContext") is None
    tab.press()
    expect(tab.status()).to_have_text("Check these fields: Q")
    tab.page.keyboard.type("x\n")
    expect(tab.result()).to_have_text('{ "q": "x" }')


def test_without_scripts_a_form_says_so_and_keeps_values_out_of_the_url(visit, tmp_path):
    docs = {"index.md": block("handler: h.js\nfields: [{name: q}]"), "h.js": ECHO}
    tab = visit(build_site(tmp_path, docs), java_script_enabled=False).go()
    tab.page.fill("[name=q]", "private")
    tab.press()
    assert "This form needs JavaScript." in tab.form().inner_text()
    assert tab.page.url == tab.root
