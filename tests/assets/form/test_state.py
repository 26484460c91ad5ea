"""The five rules hold in random sequences of events, without a DOM. STATE_SEQUENCES=100000 plays more."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.support.sites import ROOT

SEQUENCES = int(os.environ.get("STATE_SEQUENCES", "5000"))
STATE = ROOT / "mkdocs_webmcp/assets/state"
# A breach that must be reported, and the change to a file of the state that causes it.
FAULTS = [
    ("1: another's answer", "display.js", "one?.answer && matches(values, one.values)", "one?.answer"),
    (
        "1: the form is not as it was left",
        "draft.js",
        "isDone ? afterLeaving : adopt(afterLeaving)",
        "afterLeaving",
    ),
    ("2: .* not deliberate", "guard.js", "REST = 1000", "REST = 900"),
    ("2: .* not deliberate", "guard.js", "restedSince = Infinity", "restedSince = 0"),
    ("2: .* not deliberate", "guard.js", "press.beganAt >= state.guard.until", "true"),
    ("2: an agent's text was sent", "guard.js", "fromAgent.length > 0", "fromAgent.length < 0"),
    ("2: a deliberate press did not", "guard.js", "REST = 1000", "REST = 1001"),
    ("2: .* left behind", "calling.js", " || isProposal)", ")"),
    ("2: a call that lacks only a token", "submitting.js", "lacksOnlyPrivate(state, answer)", "false"),
    ("3: .* cannot be had back", "sides.js", "MAX_UNDO = 20", "MAX_UNDO = 12"),
    ("3: .* cannot be had back", "editing.js", "replacesAll || editing", "editing"),
    ("3: .* cannot be had back", "editing.js", " || editing?.alsoSet?.length", ""),
    ("3: .* cannot be had back", "submitting.js", "&& hasLoss", "&& false"),
    ("3: .* cannot be had back", "undo.js", ": record(adopt(state))", ": adopt(state)"),
    ("3: .* cannot be had back", "undo.js", "[...undo.slice(-1), ...undo.slice(0, -1)]", "undo.slice(0, -1)"),
    ("3: Undo .* a private value", "sides.js", "omit(own.values, state.traits.shared)", "own.values"),
    ("3: .* is in Undo", "sides.js", "withEdits(own, call, names))", "{ ...own, values: call.values })"),
    ("3: a draft keeps a secret", "draft.js", "keep(snapshot.values)", "snapshot.values"),
    ("4: the outcome of other values", "display.js", 'isOvertaken && say("changedSince")', "false"),
    ("4: the outcome of other values", "submitting.js", "changed.length && !edited.length", "false"),
    ("4: the outcome of other values", "draft.js", "isRestored, submission }", "submission }"),
    ("[145]: ", "sides.js", "side?.submission?.id === id", "side === own && side.submission"),
    ("5: ", "next.js", " && after.call?.id === call?.id", ""),
    (
        "5: a call inherited",
        "calling.js",
        "{ ...traits.defaults,",
        "{ ...traits.defaults, ...before.call?.values,",
    ),
    ("5: the very values", "submitting.js", "&& isSameRequest(before, call)", "&& false"),
]
ENDINGS = {"answered", "declined", "replaced", "cancelled", "withdrawn"}
CONSENT = {
    "hurried",
    "ignored",
    "confirmed by key",
    "confirmed by click",
    "sent by the person",
    "lacked a token",
}


def play(folder, count):
    line = ["node", ROOT / "tests/support/state_sequences.js", folder, str(count)]
    return json.loads(subprocess.check_output(line))


@pytest.mark.usefixtures("node_modules")
def test_the_five_rules_hold_after_every_step():
    report = play(STATE, SEQUENCES)
    assert "breach" not in report, json.dumps(report, indent=1)
    reached = {what for what, count in report["seen"].items() if count > SEQUENCES / 50}
    assert reached == {*ENDINGS, *CONSENT, "told", "had back", "had back from afar"}


@pytest.mark.usefixtures("node_modules")
@pytest.mark.parametrize(("breach", "file", "right", "wrong"), FAULTS)
def test_a_broken_rule_is_noticed(tmp_path, breach, file, right, wrong):
    shutil.copytree(STATE.parent / "core", tmp_path / "core")
    state = shutil.copytree(STATE, tmp_path / "state")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    source = (state / file).read_text()
    assert right in source
    (state / file).write_text(source.replace(right, wrong))
    assert re.match(f"rule {breach}", play(state, 5000)["breach"])
