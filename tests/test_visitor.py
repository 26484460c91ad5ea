"""The browser tests' own instrument."""

import pytest
from playwright.sync_api import Error

from tests.support.sites import write

PAGE = """<form toolname="t" tooldescription="d" toolautosubmit><button></button></form><script>
onsubmit = (event) => {
  event.preventDefault();
  event.respondWith(new Promise((resolve) => { window.respond = resolve; }));
};
</script>"""


def test_a_round_trip_never_overtakes_an_answer(visit, tmp_path):
    tab = visit(write(tmp_path, {"index.html": PAGE})).go()
    for _ in range(20):
        call = tab.start()
        assert tab.is_open(call)
        seen = "(n) => { respond('a'); return roundTrip().then(() => calls[n].answer); }"
        assert tab.page.evaluate(seen, call) == "a"
        assert not tab.is_open(call)
    assert [tool["name"] for tool in tab.tools()] == ["t"]


def test_a_wait_that_runs_out_says_what_it_waited_for(visit, tmp_path):
    tab = visit(write(tmp_path, {"index.html": PAGE.replace("<button>", "<button aria-disabled>")})).go()
    call = tab.start()
    tab.page.evaluate("patience = 50")
    with pytest.raises(Error, match="the call to 't' got no answer"):
        tab.answer(call)
    with pytest.raises(Error, match="the form 't' did not get ready for a press"):
        tab.settle()
    with pytest.raises(Error, match="the tool 'other' was not registered"):
        tab.start(name="other")


def test_only_the_plugins_own_404s_and_console_errors_are_faults(visit, tmp_path):
    files = {
        "index.html": '<link rel="alternate " type="text/markdown" href="index.md">',
        "assets/webmcp/loud.js": "console.error('ours')",
    }
    tab = visit(write(tmp_path, files)).go()
    ours = ["assets/webmcp/gone.js", "index.md", "guide/sitemap.xml"]
    for path in [*ours, "logo.png", "nowhere.md"]:
        tab.page.evaluate("(path) => fetch(path).then((reply) => reply.text())", path)
    tab.page.evaluate("console.error('theirs'); import('./assets/webmcp/loud.js').then(() => {})")
    found = {fault.removeprefix(tab.root).partition(": ")[0] for fault in tab.faults(tmp_path)}
    assert found == {*ours, "assets/webmcp/loud.js"}
    assert tab.expect_error("gone|loud|sitemap|index").faults(tmp_path) == []
