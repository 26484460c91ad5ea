"""The five rules hold in random sequences of events, without a DOM. STATE_SEQUENCES=100000 plays more."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.support.sites import ROOT

SEQUENCES = int(os.environ.get("STATE_SEQUENCES", "5000"))
STATE = ROOT / "mkdocs_webmcp/assets/form/state"
# For each rule, a file of the state and a change to it that must be noticed.
FAULTS = [
    (1, "display.js", "one?.answer && matches(values, one.values)", "one?.answer"),
    (1, "draft.js", "isDone ? gone : adopt(gone)", "gone"),
    (2, "guard.js", " && !isForOwnWork(state, press);", ";"),
    (2, "guard.js", "press.beganAt >= state.guard.until", "true"),
    (3, "sides.js", "!same(texts, typed)), typed]", "!same(texts, typed))]"),
    (4, "display.js", 'isOvertaken && say("changedSince")', "false"),
    ("[14]", "sides.js", "side?.submission?.id === id", "side === own && side.submission"),
    (5, "next.js", " && after.call?.id === call?.id", ""),
    (5, "calling.js", "{ ...traits.defaults,", "{ ...traits.defaults, ...before.call?.values,"),
]


def play(folder, count):
    line = ["node", ROOT / "tests/support/state_sequences.js", folder, str(count)]
    return json.loads(subprocess.check_output(line))


@pytest.mark.usefixtures("node_modules")
def test_the_five_rules_hold_after_every_step():
    report = play(STATE, SEQUENCES)
    assert "breach" not in report, json.dumps(report, indent=1)
    reached = {what for what, count in report["seen"].items() if count > SEQUENCES / 50}
    assert reached == {"answered", "declined", "replaced", "cancelled", "withdrawn", "confirmed", "told"}


@pytest.mark.usefixtures("node_modules")
@pytest.mark.parametrize(("rule", "file", "right", "wrong"), FAULTS)
def test_a_broken_rule_is_noticed(tmp_path, rule, file, right, wrong):
    shutil.copytree(STATE.parents[1] / "core", tmp_path / "core")
    state = shutil.copytree(STATE, tmp_path / "form/state")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    source = (state / file).read_text()
    assert right in source
    (state / file).write_text(source.replace(right, wrong))
    assert re.match(f"rule {rule}:", play(state, 5000)["breach"])
