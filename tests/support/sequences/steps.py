"""A person, an agent and a server that take random steps. The rules are checked after each act."""

import time
from copy import deepcopy

from tests.support.sequences.rules import KEY_WAIT, UNDO_DEPTH, Rules, includes, words
from tests.support.sequences.server import REPLIES

# Seconds. For 0.6 s after a review appears or changes, no press counts.
READING_TIME = 0.7
# A browser has six connections to a server, and each held reply takes one.
MOST_HELD = 3
# There is no "e", which would make a number unreadable.
LETTERS = "abcdfghkmnpqrstuvwxyz"
PACES = (0.05, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9)  # Seconds from one key to the next.
PRESSES = ("Space", "Space", "Enter", "Enter", "k", "Escape")
MOVES = (*["Tab"] * 6, "Shift+Tab", "ArrowDown", "ArrowUp", "PageDown")
BUTTON_ACTS = {
    "submit": "submit",
    "Show me": "show",
    "Decline": "decline",
    "Undo": "undo",
    "Reset to defaults": "reset",
    "Laptop": "preset",
    "Add a row": "edit",
    "✕": "remove",
}


class Sequence:
    def __init__(self, rng, form, tab, replies):
        self.rng, self.form, self.tab, self.replies = rng, form, tab, replies
        self.keyboard = tab.page.keyboard
        self.rules = Rules(form, own=[form.defaults])
        self.sight = tab.look()
        self.log = []
        self.read_at = self.pressed_at = 0

    def step(self):
        if len(self.rules.unanswered) >= MOST_HELD:
            return self.reply()
        steps = self.possible_steps()
        return self.rng.choices(list(steps), list(steps.values()))[0]()

    @property
    def has_note(self):
        return "note" in self.sight.values and self.sight.row_count != 0

    def possible_steps(self):
        """Each step's weight, which is 0 if it cannot be taken now."""
        form, rules, sight = self.form, self.rules, self.sight
        is_called = bool(form.arguments)
        sends = "gift" in sight.values
        is_reviewing = bool(rules.review and rules.review.is_shown)
        can_wait_behind = (
            form.is_reviewed and form.is_generated and not rules.call and sight.row_count in (None, 1)
        )
        return {
            self.type_note: 4 * self.has_note,
            self.type_token: 2 * sight.lacks_token,
            self.type_count: 2 * ("count" in sight.values),
            self.add_row: 3 * ("Add a row" in sight.buttons),
            self.remove_row: 2 * bool(sight.row_count),
            self.reset: 2 * ("Reset to defaults" in sight.buttons),
            self.preset: 2 * ("Laptop" in sight.buttons),
            self.follow_link: 2 * ("Copy link" in sight.buttons),
            self.choose: 2 if sends else 5,
            self.look_away: 2 * sight.is_in_field,
            self.call: 2 * is_called,
            self.call_from_a_distance: 3 * is_called,
            self.interrupt: is_called * (4 if form.is_reviewed else 1),
            self.hurry: 3 * bool(rules.review),
            self.send_what_is_proposed: 2 * can_wait_behind,
            self.cancel: 3 * bool(rules.call),
            self.submit: 4 * (sends and not is_reviewing),
            self.confirm: 5 * is_reviewing,
            self.show: 8 * ("Show me" in sight.buttons),
            self.decline: 4 * bool(rules.review and "Decline" in sight.buttons),
            self.undo: 3 * ("Undo" in sight.buttons),
            self.reply: 5 * bool(rules.unanswered),
            self.copy: 3 * bool(form.answer),
            self.download: bool(form.answer),
            self.sort: 5 * bool(sight.rows),
            self.reload: 1,
            self.leave: 2,
            self.revisit: 3 * bool(self.tab.last_visit),
        }

    def act(self, words, act, do, detail=None, is_over=lambda sight: True):
        """Does one thing, and waits until the page has dealt with it and keeps the rules."""
        self.log.append(words)
        before = self.sight
        do()

        def check(after):
            assert is_over(after), "The page did not finish this step"
            assert not after.has_silent_notice, "A notice stays hidden from screen readers"
            assert all(map(self.replies.has, after.sends)), "A request did not reach the server"
            is_waiting = "waiting" in after.sends.values() or self.rules.unanswered
            assert after.state != "busy" or is_waiting, "The form stays busy"
            known = {submission.key for submission in self.rules.submissions}
            sent = {key: self._values_sent(key) for key in after.sends if key not in known}
            rules = deepcopy(self.rules)
            rules.check(act, detail, before, after, sent)
            return rules, after

        self.rules, self.sight = self.tab.until(check)
        if self.rules.review or act in ("call", "cancel", "decline", "undo"):
            self.read_at = time.monotonic() + READING_TIME

    def _values_sent(self, key):
        values = self.replies.values_of(key)
        return {**values, "gift": "on" if values.get("gift") in ("on", "true") else ""}

    def click(self, selector, act="other", count=1, **more):
        words = f"{'double-click' if count == 2 else 'click'} {selector}"
        self.act(words, act, lambda: self.tab.click(selector, count), **more)

    def read(self):
        """This wait is the person's own, so there is no condition to wait for instead."""
        time.sleep(max(0, self.read_at - time.monotonic()))

    def type_note(self):
        self.click("[name$=note]")
        self._type(self.rng.choice(["End", "End", "Home", "Control+a"]), self.rng.choices(LETTERS, k=3))

    def type_count(self):
        self.click("[name$=count]")
        self._type("Control+a", self.rng.choice(["2", "7", "15"]))

    def type_token(self):
        self.click("[name=token]")
        self.act("type the token", "other", lambda: self.keyboard.type("t0ken"))
        if self.rng.random() < 0.7:
            self.press("Enter")

    def add_row(self):
        self._stroke("Add a row")
        self._type("End", self.rng.choices(LETTERS, k=3))

    def remove_row(self):
        self._stroke("✕")

    def _type(self, first, keys):
        def type_all():
            for key in (first, *keys):
                self.keyboard.press(key)

        self.act(f"press {first}, type {''.join(keys)}", "edit", type_all)

    def choose(self):
        choices = {"gift": ["[name=gift]"], "maker": ["[value=ford]", "[value=fiat]"]}
        choices["os"] = [f"[value={value}]" for value in ("linux", "macos", "cuda", "cpu")]
        (name,) = choices.keys() & self.sight.values.keys()
        self.click(self.rng.choice(choices[name]), "edit")

    def look_away(self):
        self.click("h1")

    def call(self):
        note = f"AGENT{len(self.rules.calls) + 1}X"
        arguments = {"note": note, **self.rng.choice(self.form.arguments)}
        self._call(arguments)

    def _call(self, arguments):
        note = arguments["note"]
        self.act(
            f"the agent calls with {arguments}",
            "call",
            lambda: self.tab.page.evaluate(
                "(call) => beginCall(...call)", [self.form.as_input(arguments), note]
            ),
            note,
            lambda sight: note in sight.answers and (sight.has_review or not self.form.is_reviewed),
        )

    def call_from_a_distance(self):
        self.look_away()
        self.call()

    def interrupt(self):
        """A call finds the person in the body, on a link or in a field, and they carry on without looking."""
        fields = [self.search, *[self.type_note] * self.has_note, *[self.type_token] * self.sight.lacks_token]
        self.rng.choice([self.look_away, self.tab_to_link, self.rng.choice(fields)])()
        self.call()
        if self.rng.random() < 0.5:
            self.log.append("pause")
            self.read()
        self.hurry()

    def hurry(self):
        """Any keys at one pace. An aimed run tabs to the button, and presses it again and again."""
        pace, is_aimed = self.rng.choice(PACES), self.rng.random() < 0.4
        self.log.append(f"keys follow every {pace} s")
        self.pressed_at = time.monotonic()
        for _ in range(11 if is_aimed else 6):
            if not is_aimed:
                keys = self.rng.choice([MOVES, MOVES, PRESSES])
            else:
                keys = PRESSES if self.sight.focus in ("button submit", "notice Show me") else ["Tab"]
            self.press(self.rng.choice(keys), pace)

    def search(self):
        self.click("#search")
        self.act("type into the search", "other", lambda: self.keyboard.type("abc"))

    def tab_to_link(self):
        self.click("#search")
        self.press("Tab")

    def press(self, key, pace=0):
        def press():
            time.sleep(max(0, self.pressed_at + pace - time.monotonic()))
            self.pressed_at = time.monotonic()
            self.keyboard.press(key)

        focus = self.sight.focus
        if self.sight.is_in_field:
            is_edit = focus != "field token" and not key.endswith("Tab")
            act = "submit" if key == "Enter" else "edit" if is_edit else "other"
        else:
            act = BUTTON_ACTS.get(focus.partition(" ")[2], "other") if key in ("Space", "Enter") else "other"
        self.act(f"press {key} on {focus or 'nothing'}", act, press, key)

    def cancel(self):
        note = self.rules.call.note
        self.act(
            "the agent cancels",
            "cancel",
            lambda: self.tab.page.evaluate("(note) => cancelCall(note)", note),
            is_over=lambda sight: sight.answers[note] is not None and not sight.has_review,
        )

    def submit(self):
        self.read()
        self.click("[type=submit]", "submit")

    def send_what_is_proposed(self):
        """The agent passes just what the person has entered, and they send it, ignoring the notice."""
        if self.sight.lacks_token:
            self.type_token()
        self.click("[name$=note]")
        self._type("Control+a", f"alike{len(self.rules.calls)}")
        self._call({**self.sight.values, "gift": bool(self.sight.values["gift"])})
        self.submit()

    def confirm(self):
        if self.sight.lacks_token:
            self.type_token()
        self.read()
        button = self.tab.page.locator("[type=submit]")
        way = self.rng.choice(["click", "double click", "key", "screen reader"])
        if way == "key":
            self.act("rest on the button, and press Enter", "confirm", lambda: self.tab.press_by_key(button))
        elif way == "screen reader":
            # Only a script can stand in for one, and a script's click just after a key counts as that key.
            time.sleep(KEY_WAIT / 1000)
            self.act("click with no pointer", "confirm", lambda: button.evaluate("(one) => one.click()"))
        else:
            # A hand-written form's own script decides what a second click does.
            self.click("[type=submit]", "confirm", 2 if way != "click" and self.form.is_generated else 1)

    def show(self):
        self.click("button=>Show me", "show")

    def decline(self):
        self.click("button=>Decline", "decline")

    def undo(self):
        self._stroke("Undo")

    def reset(self):
        self._stroke("Reset to defaults")

    def preset(self):
        self._stroke("Laptop")

    def _stroke(self, label):
        self.click(f"button=>{label}", BUTTON_ACTS[label])

    def follow_link(self):
        note = "".join(self.rng.choices(LETTERS, k=3))
        self.act(
            f"follow a link with {note}",
            "link",
            lambda: self.tab.page.evaluate("(to) => location.replace(to)", f"#webmcp:t&note={note}"),
            is_over=lambda sight: sight.note == note,
        )

    def look_back(self):
        """Presses Undo until all that the last strokes replaced has been on show again."""
        if self.rules.owed and self.rules.call:
            self.cancel()
        missing = self.rules.owed
        for _ in range(UNDO_DEPTH + 1):
            if missing and "Undo" in self.sight.buttons:
                self.undo()
                missing = [values for values in missing if not includes(self.sight.values, values)]
        assert not missing, f"Rule 3: {missing} cannot be had back"

    def _pick_reply(self):
        submission = self.rng.choice(self.rules.unanswered)
        return submission, self.rng.choice([*REPLIES, "success", "success"])

    def reply(self):
        submission, kind = self._pick_reply()
        self.act(
            f"the server answers {submission.tag} with {kind}",
            "reply",
            lambda: self.replies.release(submission.key, kind, submission.tag),
            (submission.key, kind),
            lambda sight: sight.sends.get(submission.key) != "waiting",
        )

    def copy(self):
        button = f"button=>{self.rng.choice(['Copy', 'Copy link'])}"
        if self.rng.random() < 0.5:
            copied = len(self.sight.copies)
            return self.click(button, is_over=lambda sight: len(sight.copies) > copied)

        def type_and_copy():
            self.keyboard.press("k")
            self.tab.click(button)

        self.click("[name$=note]")
        return self.act(f"type k, and at once click {button}", "edit", type_and_copy)

    def download(self):
        with self.tab.page.expect_download() as saved:
            self.click("button=>Download")
        text = saved.value.path().read_text()
        assert words(text) == words(self.form.answer(self.sight.values)), f"Rule 1: the download is {text!r}"

    def sort(self):
        sort = self.sight.sort
        self.click("th button", is_over=lambda sight: sight.sort != sort)

    def reload(self):
        self.act("reload", "return", self.tab.reload)

    def leave(self):
        come_back = self.rng.choice([self.tab.back, self.tab.open_again])
        submission, kind = self._pick_reply() if self.rules.unanswered else (None, None)
        is_answered = submission and self.rng.random() < 0.4

        def leave_and_return():
            self.tab.leave()
            if is_answered:
                self.replies.release(submission.key, kind, submission.tag)
                self.rules.take_reply(submission.key, kind)
            come_back()

        meanwhile = f"the server answers {submission.tag} with {kind}, " if is_answered else ""
        self.act(
            f"leave, {meanwhile}{come_back.__name__}", "return", leave_and_return, is_over=self._has_heard
        )

    def revisit(self):
        visit = self.rng.choice([n for n in range(self.tab.last_visit + 1) if n != self.tab.visit])
        words = f"go {'Back' if visit < self.tab.visit else 'Forward'} to visit {visit}"
        self.act(words, "return", lambda: self.tab.go_to_visit(visit), is_over=self._has_heard)

    def _has_heard(self, sight):
        """A page from the cache now gets the replies that were released while it was away."""
        return all(sight.sends.get(one.key) != "waiting" for one in self.rules.submissions if one.reply)
