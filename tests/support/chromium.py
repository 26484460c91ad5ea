"""Starts the tests' Chromium, without the work that no page can see."""

import re
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY

WEBMCP = "--enable-features=WebMCP"
# For each context, Chromium would load two pages for its address bar and start a process to keep in
# reserve. Without them a context costs half as much, and no more than a tab in a shared one.
NEEDLESS_FEATURES = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess")


@contextmanager
def launcher(program):
    """Gives a function that starts a browser with some more flags, and Playwright's options."""
    with sync_playwright() as playwright:

        def start(*flags, **options):
            arguments = [*LOOPBACK_ONLY, *flags]
            return playwright.chromium.launch(executable_path=program, args=arguments, **options)

        # Only the last `--disable-features` counts, so ours must repeat Playwright's.
        with start() as probe:
            line = probe.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        disabled = ",".join([*re.findall(r"--disable-features=(\S+)", line), *NEEDLESS_FEATURES])
        yield lambda *flags, **options: start(f"--disable-features={disabled}", *flags, **options)
