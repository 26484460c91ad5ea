"""A browser tab, used as a person or as an agent."""

import json
import re
from pathlib import Path
from urllib.parse import unquote
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp.browser.chromium import GET_TOOLS

# Playwright's 5 s are few on a busy machine. After 10 s a page gives up on a script, and that message
# must not pass for one that should come at once.
expect.set_options(timeout=8000)


def as_registered(tools):
    """Manifest entries as `getTools()` has them, in a form whose comparison minds the order of keys."""
    keys = ("name", "title", "description", "inputSchema")
    tools = sorted(tools, key=lambda tool: tool["name"])
    return json.dumps([{key: tool[key] for key in keys if key in tool} for tool in tools], indent=1)


def _is_ours(url, text, root, site):
    """A theme's missing icon or a test's failing server is not the plugin's fault."""
    if "assets/webmcp/" in url + text:
        return True
    path = unquote(url.removeprefix(root))
    if path.endswith(".md"):  # read_page may try a path in vain, but a page must not advertise one.
        page = site / f"{path.removesuffix('.md')}.html"
        return page.is_file() and b'type="text/markdown"' in page.read_bytes()
    if path.endswith("/sitemap.xml") and url.startswith(root):  # Material wants one for each translation.
        return not any(b"hreflang" in page.read_bytes() for page in site.glob("*.html"))
    return False


class Visitor:
    def __init__(self, page, root, path="declarative", runs_scripts=True):
        self.runs_scripts = runs_scripts
        self.path = path
        self.page = page
        self.root = root
        self.errors = []
        self.requests = []
        self.complaints = []
        self._expected = []
        page.set_default_timeout(15_000)
        page.add_init_script(path=Path(__file__).with_name("agent.js"))
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("response", self._note_response)
        page.on("console", self._note_message)

    def _note_response(self, response):
        if response.status == 404:
            self.complaints.append((response.url, "404"))

    def _note_message(self, message):
        if message.type == "error":
            self.complaints.append((message.location["url"], message.text))

    def expect_error(self, pattern):
        """Allows the 404s and console errors whose URL or text has a match of this regular expression."""
        self._expected.append(pattern)
        return self

    def faults(self, site):
        """The 404s and console errors that the plugin caused, and that the test did not expect."""
        ours = (f"{url}: {text}" for url, text in self.complaints if _is_ours(url, text, self.root, site))
        return [fault for fault in ours if not any(re.search(one, fault) for one in self._expected)]

    def go(self, path="", **options):
        self.page.goto(self.root + path, **options)
        return self

    def as_deployed_at(self, site_url):
        """Instant navigation follows only the URLs in the sitemap, which has the public ones."""
        # Read here, since a request that the route made itself could outlive the test.
        with urlopen(f"{self.root}sitemap.xml") as reply:
            sitemap = reply.read().decode().replace(site_url, self.root)
        self.page.route("**/sitemap.xml", lambda route: route.fulfill(body=sitemap, content_type="text/xml"))
        return self

    def navigate(self, title):
        """Follows a link of Material's navigation, and checks that the document was not loaded anew."""
        if not self.page.evaluate("window.stayed"):
            self.page.wait_for_load_state("networkidle")
        self.page.evaluate("window.stayed = true")
        self.page.locator(".md-nav--primary a", has_text=title).last.dispatch_event("click")
        expect(self.page.locator("h1")).to_contain_text(title)
        assert self.page.evaluate("window.stayed")

    def form(self, name="t"):
        """A hand-written form gets `data-webmcp-name` only from a script, which may not have run."""
        return self.page.locator(f'form:is([toolname="{name}"], [data-webmcp-name="{name}"])')

    def status(self, name="t"):
        return self.form(name).locator(".webmcp-status")

    def result(self, name="t"):
        return self.form(name).locator(".webmcp-result")

    def press(self, name="t"):
        if self.runs_scripts:
            self.settle(name)
        self.form(name).locator("button[type=submit]").click()

    def press_by_key(self, button, key="Enter"):
        """Rests on a button until it is ready, as a person does who means to press it."""
        button.focus()
        button.scroll_into_view_if_needed()
        # An `expect` looks ever more seldom, and would notice most of a second late.
        button.evaluate(
            "(button) => waitFor(() => button.dataset.webmcpKey === 'ready', 'the button did not get ready')"
        )
        self.page.keyboard.press(key)

    def add_fields(self, name="t"):
        """Adds each field that a large form has folded, as a reader does from its list."""
        for button in self.form(name).locator(".webmcp-reference > * > .webmcp-setting > button").all():
            button.click()

    def message(self, name="t"):
        return self.form(name).locator(".webmcp-message")

    def undo(self, name="t"):
        self.form(name).locator(".webmcp-undo").click()

    def leave_field(self):
        """While the person's focus is on a field, a call leaves the form as it is."""
        self.page.evaluate("document.activeElement.blur()")

    def notice(self):
        return self.page.locator(".webmcp-notice")

    def settle(self, name="t"):
        """Waits as a person who reads a review does: for a moment after it appears, no press counts."""
        self.form(name).evaluate(
            """(form) => {
              const isHeld = (control) => control.type === "submit" && control.ariaDisabled !== null;
              const isUnsettled = () => [...form.querySelectorAll("button")].some(isHeld) ||
                form.parentNode.querySelector(":is(:tool-form-active):not([data-webmcp-state])") === form;
              const name = form.getAttribute("toolname") ?? form.dataset.webmcpName;
              const complaint = `the form '${name}' did not get ready for a press`;
              return waitFor(() => !isUnsettled(), complaint);
            }"""
        )

    def expect_state(self, state, name="t"):
        expect(self.form(name)).to_have_attribute("data-webmcp-state", state)

    def tools(self):
        return json.loads(self.page.evaluate(GET_TOOLS, self.page.evaluate_handle("window.agentSide")))

    def heard(self):
        return self.page.evaluate("heard")

    def start(self, arguments=None, name="t"):
        return self.page.evaluate(
            "([name, input]) => startCall(name, input)", [name, {} if arguments is None else arguments]
        )

    def answer(self, call):
        return self.page.evaluate("(n) => answerOf(n)", call)

    def is_open(self, call):
        """Whether the call is still unanswered, once every answer given so far has arrived."""
        return self.page.evaluate("(n) => roundTrip().then(() => !('answer' in calls[n]))", call)

    def abort(self, call):
        self.page.evaluate("(n) => abortCall(n)", call)

    def was_replaced(self, call):
        """Chromium would pass an answer on to the newer call, so on its own path there is none."""
        if self.path == "declarative":
            return self.is_open(call)
        return self.answer(call).startswith("Error: a newer call replaced this one")

    def call(self, arguments=None, name="t"):
        return self.answer(self.start(arguments, name))

    def call_json(self, arguments=None, name="t"):
        return json.loads(self.call(arguments, name))


on_every_path = pytest.mark.parametrize("path", ["declarative", "imperative", "frozen"])
