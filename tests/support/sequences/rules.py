"""The five rules of a form, checked from what was done and what the page showed before and after.

Where the rules leave the form a choice, each choice passes.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from tests.support.sequences.forms import CARS, Form

KEY_WAIT = 1000  # Milliseconds.
UNDO_DEPTH = 20
# The person's acts that replace or remove values in one stroke.
STROKES = ("reset", "preset", "link", "remove", "undo")


@dataclass
class Call:
    note: str
    is_open: bool = True
    is_shown: bool = False
    is_confirmed: bool = False
    # A part of the answer that the call must have by now.
    due: str = ""
    # All its values, if the agent has passed just what the person had entered.
    alike: dict | None = None


@dataclass
class Submission:
    key: str
    tag: str
    values: dict
    # The note of the call that made it.
    caller: str | None
    is_shown: bool
    reply: str | None = None


def tags_in(text):
    return set(re.findall(r"order-\d+-", text))


def words(text):
    """Spaces may be trimmed from a text."""
    return re.findall(r"\w+|\S", text)


def same(one, other):
    return all(words(one.get(name, "")) == words(other.get(name, "")) for name in {*one, *other})


def changes_between(before, after):
    return {name: value for name, value in after.values.items() if value != before.values.get(name, value)}


def includes(values, part):
    return all(values.get(name) == value for name, value in part.items())


@dataclass
class Rules:
    form: Form
    # What the person's own values may be. There are several where an edit may or may not be their own.
    own: list
    # What each of the last strokes replaced, if Undo still has to bring that back.
    replaced: list = field(default_factory=list)
    # What the person has entered over the values of the open call.
    corrections: dict = field(default_factory=dict)
    # Whether a call's values are on show, and which of them the person has edited.
    is_covered: bool = False
    edited: set = field(default_factory=set)
    calls: list = field(default_factory=list)
    submissions: list = field(default_factory=list)

    @property
    def call(self):
        """The open call, if any."""
        return self.calls[-1] if self.calls and self.calls[-1].is_open else None

    @property
    def has_call_on_show(self):
        return bool(self.call and self.call.is_shown)

    @property
    def review(self):
        """The call that waits for the person, if any."""
        return self.call if self.form.is_reviewed and self.call and not self.call.is_confirmed else None

    @property
    def unanswered(self):
        return [submission for submission in self.submissions if not submission.reply]

    @property
    def owed(self):
        return [values for values in self.replaced if values]

    def proposals_in(self, values):
        """The notes in these values that come from a call which was never confirmed."""
        sent = " ".join(submission.values.get("note", "") for submission in self.submissions)
        notes = [call.note for call in self.calls if self.form.is_reviewed and not call.alike]
        return [note for note in notes if note in values.get("note", "") and note not in sent]

    def check(self, act, detail, before, after, sent):
        """Takes in one act. `sent` has the values of each request that it caused, by key."""
        had_call, had_call_on_show, corrections = bool(self.call), self.has_call_on_show, self.corrections
        self._follow_calls(act, detail, before, after)
        act = self._only_a_deliberate_act_confirms(act, detail, before, after, sent)
        self._a_proposal_stays_in_its_review(after, sent)
        self._the_focus_is_the_persons(act, detail, before, after, had_call)
        self._follow_submissions(act, detail, sent)
        self._nothing_is_lost(act, before, after)
        if self.form.is_generated:
            if act == "call" and before.is_in_field:
                self._a_call_leaves_the_person_alone(before, after, had_call, corrections)
            self._follow_the_person(act, before, after, had_call_on_show)
            self._the_answer_belongs_to_the_values(after)
            self._an_outcome_belongs_to_its_submission(act, detail, before, after)
            self._a_call_gets_its_own_answer(after)
        if self.call and (self.call.due or after.answers.get(self.call.note) is not None):
            self.call.is_open = False

    def _follow_calls(self, act, detail, before, after):
        if self.call and act in ("call", "cancel", "return"):
            self.call.is_open = False
        if act == "call":
            alike = before.values if detail == before.note else None
            self.calls.append(Call(detail, due=f"[{detail}]" if self.form.answer else "", alike=alike))
        if act == "decline" and self.review:
            self.review.due = "declined"
        for call in self.calls:
            is_new = call.note != before.note or (act == "show" and after.values != before.values)
            is_shown = after.note == call.note and is_new and act in ("call", "show")
            # An edit in the last review may have taken the note's place.
            if is_shown or (call is self.review and after.is_called and not call.is_shown):
                call.is_shown = True
                self._cover(before)
                for submission in self.submissions:  # The person has asked to see this older outcome.
                    submission.is_shown &= not (act == "show" and submission.caller == call.note)

    def _cover(self, before):
        if not self.is_covered or self.edited:
            self._allow_edits_as_own(before.values)
        self.is_covered, self.edited = True, set()

    def _allow(self, *choices):
        for values in choices:
            if values not in self.own:
                self.own.append(values)

    def _allow_edits_as_own(self, values):
        """When an edited call ends, the person may keep all its values, or just their edits."""
        for name in sorted(self.edited):
            self._allow(*({**own, name: values[name]} for own in self.own))
        self._allow(values)

    def _only_a_deliberate_act_confirms(self, act, key, before, after, sent):
        """Gives the act, which is "confirm" if it has sent a call's values as the rule allows."""
        review = self.review
        is_early = key and after.rest < KEY_WAIT
        if act == "show" and is_early and review:
            has_shown = after.is_called != before.is_called or after.focus == "message"
            assert not has_shown, "Rule 2: an early key pressed Show me"
        has_proposal = (review and before.is_called) or self.proposals_in(before.values)
        if act == "submit" and sent and has_proposal:
            assert not before.is_in_field or not key, "Rule 2: a key in a field sent an agent's values"
            assert not is_early, "Rule 2: an early key sent an agent's values"
        if act == "submit" and review and review.is_shown and sent:
            act = "confirm"
        elif act == "submit" and review and review.alike and sent and same(*sent.values(), review.alike):
            act, review.is_shown = "confirm", True
            self._cover(before)
        elif act == "submit" and review and not review.is_shown and (sent or not after.has_review):
            review.due = "declined"
        if act == "confirm":
            assert sent, "Rule 2: a deliberate press did not confirm the review"
            assert len(sent) == 1, "Rule 5: a call was sent twice"
            assert same(*sent.values(), before.values), f"Rule 2: {sent} is not what was reviewed"
        return act

    def _a_proposal_stays_in_its_review(self, after, sent):
        """A note that the person has edited is theirs, though it may still have the agent's text in it."""
        if not after.is_called and not sent:
            assert after.note not in self.proposals_in(after.values), "Rule 2: a proposal is left in the form"
        if not (self.review and self.review.is_shown):
            for values in sent.values():
                assert values.get("note") not in self.proposals_in(values), "Rule 2: sent without a review"

    def _the_focus_is_the_persons(self, act, detail, before, after, had_call):
        if detail == "Tab" and before.focus == "search":
            assert after.focus == "link", "Rule 2: a Tab was diverted"
        if act == "call" and self.form.is_reviewed:
            is_free = before.focus == "" or before.is_on_button
            if is_free and after.is_called:
                assert after.focus == "message", "Rule 2: a review must put the focus on its message"
            elif not is_free and not had_call and before.focus != "other":
                assert after.focus == before.focus, "Rule 2: a review took the focus"

    def _follow_submissions(self, act, detail, sent):
        is_autosubmitted = act == "call" and not self.form.is_reviewed and not self.form.answer
        if is_autosubmitted:
            notes = [values.get("note") for values in sent.values()]
            assert notes == [detail], f"Rule 5: the call must be sent once, but these were: {notes}"
        elif act not in ("confirm", "submit"):
            assert not sent, "Rule 5: something was sent that nobody submitted"
        for key, values in sent.items():
            call = self.call if is_autosubmitted or act == "confirm" else None
            if call:
                call.is_confirmed = True
            elif self.call and not self.review:
                self.call.is_open = False  # The person's submission may replace it.
            tag = f"order-{len(self.submissions) + 1}-"
            is_shown = not call or call.is_shown
            self.submissions.append(Submission(key, tag, values, call and call.note, is_shown))
        if act == "reply":
            self.take_reply(*detail)

    def take_reply(self, key, kind):
        submission = self._submission(key)
        submission.reply = kind
        if self.call and self.call.note == submission.caller:
            self.call.due = "Error" if kind == "timeout" else submission.tag

    def _submission(self, key):
        return next(submission for submission in self.submissions if submission.key == key)

    def _is_done(self, values):
        """Values that were sent with success need not come back."""
        done = [submission.values for submission in self.submissions if submission.reply == "success"]
        return any(same({name: sent.get(name, "") for name in values}, values) for sent in done)

    def _or_defaults(self, choices):
        return [*choices, self.form.defaults] if any(map(self._is_done, choices)) else choices

    def _a_call_leaves_the_person_alone(self, before, after, had_call, corrections):
        kept = corrections if before.is_called else before.values
        assert includes(after.values, kept), "Rule 3: a call took the form while the person was in a field"
        # While a call is open, the form cannot stop Chromium from filling it in, which moves the caret.
        if not had_call:
            place = (after.focus, after.caret)
            assert place == (before.focus, before.caret), "Rule 3: a call moved the focus or the caret"

    def _follow_the_person(self, act, before, after, had_call_on_show):
        if act == "edit" or act in STROKES:
            self._edit(before, after)
        elif act == "submit":
            self._allow(before.values)
        elif act == "decline" and had_call_on_show:
            assert after.values in self._or_defaults(self.own), f"Rule 3: Decline must bring back {self.own}"
            self._uncover(after)
        elif act == "return":
            self._return(before, after)
        elif act == "call" and had_call_on_show and not after.is_called and self.form.is_reviewed:
            self._allow_edits_as_own(before.values)
            assert after.values in self._or_defaults(self.own), f"Rule 3: the person had {self.own}"
            self._uncover(after)
        elif not self.is_covered:
            assert after.values == before.values, "Rule 3: the person's values changed without their act"
        if self.edited and not self.has_call_on_show:
            self._allow_edits_as_own(before.values)
            self._allow(after.values)
        if act == "cancel" and after.values != before.values:
            assert after.values in self._or_defaults(self.own), f"Rule 3: the person had {self.own}"
            self._uncover(after)

    def _edit(self, before, after):
        # A call that is being sent may still be open in a page from the cache.
        if self.has_call_on_show or before.is_called:
            self.is_covered = True
            self.edited |= {*changes_between(before, after), after.focus.removeprefix("field ")} & {
                *after.values
            }
        elif after.values != before.values:
            self._uncover(after)
        else:
            self._allow(after.values)

    def _return(self, before, after):
        was_review = before.state == "review" and self.calls[-1].is_shown
        if not was_review:
            self._allow_edits_as_own(before.values)
        if after.is_linked and after.values != before.values:  # This visit's address fills in the form.
            self._uncover(after)
            return
        left = self.own if self.is_covered else [before.values]
        assert after.values in self._or_defaults(left), f"Rule 1: the person left {left}"
        assert after.sort == before.sort, f"Rule 1: the person left the sort {before.sort!r}"
        self.own = [after.values, *self.own] if self.is_covered else [after.values]
        if after.values != before.values:
            self.is_covered, self.edited = False, set()

    def _uncover(self, after):
        self.own, self.is_covered, self.edited = [after.values], False, set()

    def _nothing_is_lost(self, act, before, after):
        changes = changes_between(before, after)
        # An option's `sets` and a field's `reset_on` change another field than the one with the focus.
        others = {*changes} - {after.focus.removeprefix("field ")}
        has_side_effect = self.form.answer and others & {"note", "os"}
        if changes and (act != "edit" or has_side_effect):
            lost = self.corrections if before.is_called else before.values
            is_agents = "AGENT" in lost.get("note", "") if before.is_called else self.proposals_in(lost)
            self.replaced.append(None if is_agents or includes(self.form.defaults, lost) else lost)
        if not after.is_called:
            self.corrections = {}
        elif act == "edit":
            self.corrections = self.corrections | changes
        else:
            self.corrections = {
                name: value for name, value in self.corrections.items() if name not in changes
            }

        def is_settled(values):
            return self._is_done(values) or (not after.is_called and includes(after.values, values))

        self.replaced = [None if not one or is_settled(one) else one for one in self.replaced[-UNDO_DEPTH:]]
        if self.owed and not after.is_called:
            assert "Undo" in after.buttons, f"Rule 3: {self.owed} is neither on show nor offered"

    def _the_answer_belongs_to_the_values(self, after):
        if "maker" in after.values:
            assert sorted(after.rows) == sorted(CARS[after.values["maker"]]), "Rule 1: rows of other values"
        if after.sort:
            expected = sorted(after.rows, reverse=after.sort.endswith("descending"))
            assert after.rows == expected, "Rule 1: the rows are not in the order that the header names"
        if not self.form.answer:
            return
        expected = self.form.answer(after.values)
        assert words(after.answer) == words(expected), f"Rule 1: the answer is not {expected!r}"
        assert not after.is_stale, "Rule 1: the answer stays inert"
        for copy in after.copies:
            text, values = copy["text"], copy["values"]
            if text.startswith("http"):
                linked = dict(parse_qsl(text.partition("&")[2]))
                assert same({name: linked.get(name, "") for name in values}, values), f"Rule 1: {copy}"
            else:
                assert words(text) == words(self.form.answer(values)), f"Rule 1: {copy}"

    def _is_newest(self, submission):
        return not any(other.is_shown for other in self.submissions[self.submissions.index(submission) + 1 :])

    def _an_outcome_belongs_to_its_submission(self, act, detail, before, after):
        for submission in self.submissions:
            if submission.tag not in after.status:
                continue
            is_cleared = submission.reply == "success" and after.values == self.form.defaults
            is_with_its_values = same(submission.values, after.values) or is_cleared
            assert is_with_its_values or "not sent" in after.status, "Rule 4: the outcome of other values"
            # "Show me" may bring up a call that was answered out of sight.
            assert self._is_newest(submission) or not submission.is_shown, (
                "Rule 4: an outcome over a newer one"
            )
        if act == "return" and "Check these fields" in after.status:
            assert tags_in(after.text) or "Token" in after.status, "Rule 4: an outcome has lost its reason"
        if act == "reply":
            self._a_reply_is_told(self._submission(detail[0]), before, after)

    def _a_reply_is_told(self, submission, before, after):
        if not submission.is_shown:
            return
        if not self._is_newest(submission):
            was = (before.state, tags_in(before.status))
            assert (after.state, tags_in(after.status)) == was, "Rule 4: a late reply replaced the status"
        elif before.sends.get(submission.key) == "waiting" and submission.reply != "timeout":
            # A handler's answer stands only beside its values. With others on show, its success is "Done."
            is_apart = self.form.has_handler and not same(submission.values, after.values)
            outcome = "Done." if is_apart and submission.reply == "success" else submission.tag
            assert outcome in after.text, "Rule 4: the person was not told the outcome"

    def _a_call_gets_its_own_answer(self, after):
        if self.call and self.call.due:
            answer = after.answers.get(self.call.note) or ""
            assert self.call.due in answer, f"Rule 5: the answer to {self.call.note} lacks {self.call.due!r}"
        elif self.call:
            assert after.answers.get(self.call.note) is None, f"Rule 5: {self.call.note} was answered early"
        for note, answer in after.answers.items():
            own = {submission.tag for submission in self.submissions if submission.caller == note}
            assert tags_in(answer or "") <= own, f"Rule 5: {note} got the answer of another submission"
