"""ENDURANCE_CALLS=2500 makes more calls on each path."""

import os

from tests.support.sites import ROOT, block
from tests.support.visitor import on_every_path

CALLS = int(os.environ.get("ENDURANCE_CALLS", "300"))
FIELDS = """handler: h.js
fields:
  - {name: id, pattern: '[0-9]+', required: true}
  - {name: text, default: none}
  - {name: size, options: [s, m, l], default: m}
  - {name: tags, type: checkboxes, options: [x, y]}
  - {name: flag, type: checkbox}
  - {name: delay, type: range} # A number field would change over to `registerTool` at once.
"""
NESTED = """  - {name: ports, type: list, of: integer, default: [80]}
  - {name: users, type: list, fields: [{name: login}, {name: role, options: [reader, admin]}]}
  - {name: db, type: object, fields: [{name: host}, {name: port, type: integer}]}
"""
FORMS = {
    "auto": f"autosubmit: true\n{FIELDS}",
    "review": FIELDS,
    "nested-auto": f"autosubmit: true\n{FIELDS}{NESTED}",
    "nested-review": FIELDS + NESTED,
}
SLOW_ECHO = "export default (values) => new Promise((done) => setTimeout(done, values.delay, values));"


@on_every_path
def test_many_mixed_calls_get_their_own_answers_and_leave_nothing_behind(open_page):
    page = "\n".join(block(body, name) for name, body in FORMS.items())
    tab = open_page(page, {"h.js": SLOW_ECHO})
    tab.page.emulate_media(reduced_motion="reduce")  # Drawing the pulse would take most of the time.
    tab.page.add_script_tag(path=ROOT / "tests/support/many_calls.js")
    session = tab.page.context.new_cdp_session(tab.page)

    def counters_after(count, seed):
        tally = tab.page.evaluate("(given) => makeCalls(...given)", [list(FORMS), count, seed])
        assert tally["wrong"] == []
        assert (len(tally["ends"]), sum(tally["ends"].values())) == (5, count)
        for name in FORMS:
            assert tab.call({"id": "x"}, name).startswith("Validation failed")
        tab.page.wait_for_timeout(100)  # Until the next frame, layout holds on to removed nodes.
        for _ in range(2):
            session.send("HeapProfiler.collectGarbage")
        return session.send("Memory.getDOMCounters")

    before, after = counters_after(50, 1), counters_after(CALLS, 2)
    # A leak would leave hundreds behind. The browser itself may hold on to the last few.
    assert after["jsEventListeners"] - before["jsEventListeners"] < 5
    assert after["nodes"] - before["nodes"] < 20
