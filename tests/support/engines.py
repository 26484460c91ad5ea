"""Firefox, driven by Mozilla's Marionette, and WebKit, by Selenium. A `Person` uses a page in either."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from marionette_driver import Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.keys import Keys

NO_FIREFOX = "NO firefox-esr OR firefox on PATH: THE FIREFOX TESTS DID NOT RUN"
NO_WEBKIT = "NO WebKitWebDriver OR Xvfb on PATH: THE WEBKIT TESTS DID NOT RUN"
# Marionette's profile turns off updates, telemetry, remote settings and the checks for a captive portal.
# With these, whatever is left can neither look up a host nor ask a proxy to.
LOOPBACK_ONLY = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
NOT_DRAWN_YET = (
    NoSuchElementException,
    StaleElementException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)
SAFARI_FOCUS = Path(__file__).with_name("safari_focus.js").read_text("utf-8")


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip(NO_FIREFOX)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder))
        # Without this, a release build ignores the preference that turns off remote settings.
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
        browser = Marionette(
            app="fxdesktop",
            bin=program,
            port=0,
            headless=True,
            prefs=LOOPBACK_ONLY,
            workspace=str(folder),
            gecko_log=str(folder),
            startup_timeout=300,
        )
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=900)
        yield browser
    finally:
        browser.cleanup()


@contextmanager
def virtual_screen():
    """Yields the display's name. Xvfb picks a free number, and prints it when it is ready."""
    line = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    """WebKitGTK's MiniBrowser, which has no headless mode and makes no requests of its own."""
    program = (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")) or pytest.skip(NO_WEBKIT)
    with virtual_screen() as display:
        # Nothing of a desktop's session is passed on, and no proxy.
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display, "LANG": "C.UTF-8"}
        service = webdriver.WebKitGTKService(program, env=env, log_output=str(folder / "webkit.log"))
        with webdriver.WebKitGTK(service=service) as browser:
            browser.set_window_rect(width=1280, height=900)
            yield browser


class Person:
    """Marionette's and Selenium's elements have the same methods, so tests use them as they are."""

    def __init__(self, browser, *, focuses_as_safari=False):
        self.browser = browser
        self.focuses_as_safari = focuses_as_safari

    def open(self, url):
        (self.browser.navigate if isinstance(self.browser, Marionette) else self.browser.get)(url)
        if self.focuses_as_safari:
            self.run(SAFARI_FOCUS)

    def open_form(self, url, name="t"):
        self.open(url)
        form = Area(self, f'form:is([toolname="{name}"], [data-webmcp-name="{name}"])')
        # The runtime sets this. It may arrive after the page has loaded.
        self.until(lambda: form.find("&[novalidate]"), f"the form {name} does not start")
        return form

    def run(self, script):
        return self.browser.execute_script(script)

    def until(self, condition, failure):
        wait = Wait(None, timeout=120, interval=0.1, ignored_exceptions=NOT_DRAWN_YET)
        return wait.until(lambda _: condition(), message=failure)

    @property
    def focused(self):
        return self.run("return document.activeElement")

    def paste(self):
        """The clipboard's text. A page may not read it unasked, so this pastes it into a new box."""
        box = self.run("return document.body.appendChild(document.createElement('textarea'))")
        box.send_keys(Keys.CONTROL + "v" + Keys.NULL)
        return self.until(lambda: box.get_property("value"), "nothing was pasted")


class Area:
    """A part of the page, such as a form. In a selector, `&` stands for the part itself."""

    def __init__(self, person, selector):
        self.person = person
        self.selector = selector

    def _within(self, selector):
        return self.selector + (selector[1:] if selector.startswith("&") else f" {selector}")

    def find(self, selector):
        return self.person.until(
            lambda: self.person.browser.find_element("css selector", self._within(selector)),
            f"there is no {selector}",
        )

    def find_all(self, selector):
        return self.person.browser.find_elements("css selector", self._within(selector))

    def expect_text(self, selector, text):
        self.person.until(lambda: text in self.find(selector).text, f"{selector} does not show {text!r}")

    def click(self, selector):
        self.find(selector).click()

    def field(self, name):
        return self.find(f'[name="{name}"]')

    def type(self, name, keys):
        """Adds to the text that the field has."""
        self.field(name).send_keys(Keys.END + keys)

    def choose(self, name, value):
        self.click(f'label:has([name="{name}"][value="{value}"])')
