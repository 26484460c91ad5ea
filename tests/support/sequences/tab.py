"""A tab with one form, used with real keys and clicks, and seen only from outside."""

import time
from dataclasses import dataclass
from pathlib import Path

from tests.support.visitor import Visitor

PATIENCE = 15  # Seconds.


@dataclass(frozen=True)
class Sight:
    """What watch.js reports."""

    values: dict
    row_count: int | None
    lacks_token: bool
    focus: str
    # In milliseconds: how long the focus had rested, without another key, when the last key came.
    rest: float
    caret: int | None
    state: str
    is_called: bool
    status: str
    text: str
    buttons: list
    answer: str
    is_stale: bool
    rows: list
    sort: str
    has_silent_notice: bool
    is_from_cache: bool
    is_linked: bool
    answers: dict
    copies: list
    sends: dict

    @property
    def note(self):
        return self.values.get("note", "")

    @property
    def has_review(self):
        """A review may wait behind its notice while the form is busy with the person's own values."""
        return self.state == "review" or "Decline" in self.buttons

    @property
    def is_in_field(self):
        return self.focus.startswith("field")

    @property
    def is_on_button(self):
        """Of the form. A notice's buttons are not."""
        return self.focus.startswith("button")


class Tab(Visitor):
    def __init__(self, page, root, name):
        super().__init__(page, root)
        page.add_init_script(path=Path(__file__).with_name("watch.js"))
        self.name = name
        # The history alternates between the form's page and the other one. These count the former.
        self.visit = self.last_visit = 0
        self._arrive(lambda: self.go(f"{name}/"), None)

    def look(self):
        return Sight(**self.page.evaluate("look()"))

    def until(self, check):
        """Looks until `check` takes a sight without an AssertionError, and gives what it returns."""
        deadline = time.monotonic() + PATIENCE
        while True:
            is_last_look = time.monotonic() > deadline
            sight = self.look()
            try:
                return check(sight)
            except AssertionError as error:
                if is_last_look:
                    raise AssertionError(f"{error}\n{sight}") from error

    def click(self, selector, count=1):
        """Clicks where the element is, even if it is inert or `aria-disabled`, as a person may.

        `button=>Copy` names the button with that text.
        """
        x, y = self.page.evaluate("(target) => pointAt(...target)", selector.partition("=>")[::2])
        self.page.mouse.click(x, y, click_count=count)

    def reload(self):
        self._move(self.page.reload)

    def leave(self):
        self._move(lambda: self.click("a=>Leave"))
        self.last_visit = self.visit

    def back(self):
        self._go(-1)

    def open_again(self):
        self._move(lambda: self.click(f"a=>{self.name}"))
        self.visit = self.last_visit = self.visit + 1

    def go_to_visit(self, visit):
        self._go(2 * (visit - self.visit))
        self.visit = visit

    def _go(self, entries):
        # Playwright's `go_back` waits for a load, which a page from the cache does not have.
        self._move(lambda: self.page.evaluate("(n) => { setTimeout(() => history.go(n)); }", entries))

    def _move(self, navigate):
        self._arrive(navigate, self.page.evaluate("arrivalId()"))

    def _arrive(self, navigate, old_id):
        navigate()
        self.page.wait_for_function("(old) => window.arrivalId?.() && arrivalId() !== old", arg=old_id)
