"""Asks a real Chromium."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mkdocs_webmcp.built.site import SiteError

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium() -> str | None:
    names = [os.environ["CHROME"]] if os.environ.get("CHROME") else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch(*flags: str) -> Iterator["Browser"]:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as error:
        raise SiteError(
            "this command needs Playwright, from the extra [browser]; run: pip install playwright"
        ) from error
    if not (executable := find_chromium()):
        raise SiteError(
            "found no Chromium on PATH or in $CHROME; set CHROME to the path of Chrome or Chromium, "
            "or run: apt-get install chromium"
        )
    with sync_playwright() as playwright:
        try:
            yield playwright.chromium.launch(
                executable_path=executable, args=["--enable-features=WebMCP", *flags]
            )
        except Error as error:
            raise SiteError(f"Chromium failed: {error.message.splitlines()[0]}") from error
