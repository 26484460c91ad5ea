"""Drives a real Chromium, for `verify` and `call`."""

import json
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from mkdocs_webmcp.browser.arguments import with_exact_numbers
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site, SiteError

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

LOOPBACK_ONLY = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_NOT_FOUND = (
    "found no Chrome or Chromium; set CHROME to the path of one, install Chrome, "
    "or run: apt-get install chromium"
)
_SECONDS = 60
_FAILURES = ("Error:", "Validation failed:")

GET_TOOLS = Path(__file__).with_name("list-tools.js").read_text("utf-8")
_WATCH_ANSWERS = Path(__file__).with_name("watch-answers.js")
# A call that navigates answers with the next page's JSON-LD.
_LINKED_DATA = """() => JSON.stringify([...document.querySelectorAll("script[type='application/ld+json']")]
  .map((script) => script.textContent.trim()))"""
# Our scripts fire an event with each answer's status. The status is null if none fired or the page navigated.
_NOTE_STATUS = """() => {
  window.webmcpEnd = null;
  for (const type of ["result", "error"]) {
    for (const of of ["", "site-tool-"]) addEventListener(`webmcp:${of}${type}`, () => { webmcpEnd = type; });
  }
}"""
_STATUS = "() => JSON.stringify(window.webmcpEnd ?? null)"
# A generated form first checks the arguments, and may answer without any review.
# The page does the watching, since a question from outside would hang if a handler froze it.
_WATCH_FOR_REVIEW = """(confirm) => {
  const timer = setInterval(() => {
    if (!document.querySelector(
      "form[data-webmcp-state=review], form:tool-form-active:not([toolautosubmit], [data-webmcp-behavior])"
    )) return;
    clearInterval(timer);
    const lacking = [...document.querySelectorAll("[data-webmcp-state=review] [name][aria-invalid]")];
    if (lacking.length || !confirm) return webmcpWaits([...new Set(lacking.map(({ name }) => name))]);
    document.querySelector(
      ":tool-submit-active, [data-webmcp-called] :default:is(button, [type=submit])"
    ).click();
  }, 10);
}"""


@dataclass(frozen=True)
class Answer:
    text: str
    failed: bool


def find_chromium() -> str | None:
    names = [os.environ["CHROME"]] if os.environ.get("CHROME") else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch(*flags: str) -> Iterator["Browser"]:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as error:
        raise SiteError("this command needs the extra [browser]; run: pip install playwright") from error
    executable = find_chromium()
    if not executable and os.environ.get("CHROME"):
        raise SiteError(f"$CHROME names {os.environ['CHROME']!r}, which is not a program: {_NOT_FOUND}")
    # On macOS and Windows Chrome is not on PATH, and Playwright knows where it is installed.
    channel = None if executable else "chrome"
    with sync_playwright() as playwright:
        try:
            arguments = ["--enable-features=WebMCP", *flags]
            yield playwright.chromium.launch(executable_path=executable, channel=channel, args=arguments)
        except Error as error:
            if f"distribution '{channel}' is not" in error.message:
                raise SiteError(_NOT_FOUND) from error
            raise SiteError(f"Chromium failed: {error.message.splitlines()[0]}") from error


def registered_tools(site: Site, urls: Iterable[str]) -> Iterator[tuple[str, list[dict[str, Any]] | None]]:
    """Each page's URL and tools, or None for a page that sends the browser elsewhere."""
    with serve(site) as root, launch(*LOOPBACK_ONLY) as browser:
        page = _confined_page(browser, root)
        for url in urls:
            # A redirect that is still under way may be the previous page's, so a new tab has a second try.
            for _ in range(2):
                if (tools := _open(page, root + url.removeprefix("./"))) is not None:
                    break
                page.context.close()  # Closing only the tab can wait for ever while it navigates.
                page = _confined_page(browser, root)
            yield url, tools


def _confined_page(browser: "Browser", root: str) -> "Page":
    context = browser.new_context(service_workers="block")
    origin = "/".join(root.split("/")[:3])
    context.route(lambda url: not url.startswith(f"{origin}/"), lambda route: route.abort())
    return context.new_page()


def _open(page: "Page", url: str) -> list[dict[str, Any]] | None:
    from playwright.sync_api import Error
    from playwright.sync_api import TimeoutError as Timeout

    page.set_default_timeout(_SECONDS * 1000)
    try:
        page.goto(url)
        tools: list[dict[str, Any]] | None = _ask(page, GET_TOOLS)
    except Timeout as error:
        raise SiteError(
            f"the page {urlsplit(url).path} is still loading or frozen after {_SECONDS} s; check its scripts"
        ) from error
    except Error as error:
        if "navigation" not in error.message and "ERR_ABORTED" not in error.message:
            raise
        return None
    if page.url.partition("#")[0].partition("?")[0] != url.partition("#")[0].partition("?")[0]:
        return None
    if tools is None:
        raise SiteError("this Chromium cannot list WebMCP tools; use version 156 or later")
    return tools


def _ask(page: "Page", function: str) -> Any:
    """Runs a function that returns JSON. Playwright's `evaluate` would wait for ever on a frozen page."""
    return json.loads(page.wait_for_function(function).json_value())


def call_tool(site: Site, url: str, name: str, arguments: dict[str, Any], *, confirm: bool) -> Answer:
    """Calls through the DevTools protocol, which still delivers the answer after a navigation."""
    with serve(site) as root, launch() as browser:
        page = browser.new_page()
        page.add_init_script(path=_WATCH_ANSWERS)
        tools = {tool["name"]: tool for tool in _open(page, root + url.removeprefix("./")) or []}
        if name not in tools:
            raise SiteError(f"the page {url} registers no tool '{name}'; name the right one with --page")
        arguments = with_exact_numbers(arguments, tools[name].get("inputSchema"))
        session = page.context.new_cdp_session(page)
        responses: list[dict[str, Any]] = []
        session.on("WebMCP.toolResponded", lambda response: responses.append(response))
        session.send("WebMCP.enable")
        reports: list[dict[str, str]] = []
        session.on("Runtime.bindingCalled", lambda call: reports.append(json.loads(call["payload"])))
        session.send("Runtime.enable")
        session.send("Runtime.addBinding", {"name": "webmcpAnswered"})
        frame = session.send("Page.getFrameTree")["frameTree"]["frame"]["id"]
        reviewed = page.evaluate(
            "(name) => [...document.forms].some((form) => !form.hasAttribute('toolautosubmit')"
            " && (form.getAttribute('toolname') ?? form.getAttribute('data-webmcp-name')) === name)",
            name,
        )
        page.evaluate(_NOTE_STATUS)
        reviews: list[list[str]] = []
        if reviewed:
            page.expose_function("webmcpWaits", lambda lacking: reviews.append(lacking))
            page.evaluate(_WATCH_FOR_REVIEW, confirm)
        session.send("WebMCP.invokeTool", {"frameId": frame, "toolName": name, "input": arguments})

        deadline = time.monotonic() + _SECONDS
        while not responses and time.monotonic() < deadline:
            if reviews:
                return _waiting(reviews[0])
            page.wait_for_timeout(10)
        if not responses:
            return Answer(f"Error: no answer in {_SECONDS} s", True)
        given = {report["name"]: report.get("text") for report in reports}
        return _answer(page, responses[0], given.get(name))


def _waiting(lacking: list[str]) -> Answer:
    """The failure of a call that waits for a person. `lacking` names the private fields that it needs."""
    if lacking:
        names = ", ".join(lacking)
        return Answer(f"Error: the form needs a private value, which only a person can enter: {names}", True)
    return Answer("Error: the form waits for a person; pass --confirm to press its button", True)


def _answer(page: "Page", response: dict[str, Any], as_given: str | None) -> Answer:
    if response["status"] != "Completed":
        return Answer(f"Error: {response.get('errorText') or response['status']}", failed=True)
    text = as_given or _browsers_answer(page, response.get("output"))
    end = _ask(page, _STATUS)
    return Answer(text, failed=end == "error" if end else text.startswith(_FAILURES))


def _browsers_answer(page: "Page", output: object) -> str:
    """The answer as the protocol reports it, for a call whose text `watch-answers.js` did not capture."""
    if isinstance(output, list):
        return f"[{','.join(filter(_is_json, _ask(page, _LINKED_DATA)))}]"
    return output if isinstance(output, str) else json.dumps(output)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True
