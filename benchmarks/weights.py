"""The scripts that a page loads, counted from what Chromium asks for."""

import gzip
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import Page, Request

from mkdocs_webmcp.browser.chromium import GET_TOOLS

_OURS = re.compile(r"/assets/webmcp/.*\.js$")
_PHRASES = re.compile(r"/assets/webmcp/(.*/)?(phrases|words)\b")
_INLINE_PHRASES = "data-webmcp-words"
# An author's handler is not our weight, but a form that fetches it late still waits a round for it.
_HANDLER = re.compile(r"/handler\.js$")
_CALL = """async (input) => {
  const [tool] = await document.modelContext.getTools();
  const answer = await document.modelContext.executeTool(tool, input);
  await new Promise(requestAnimationFrame); // Showing the answer may ask for more.
  return answer;
}"""


@dataclass(frozen=True)
class Weight:
    kilobytes: float
    """Gzipped, with the inline script and without the phrases."""
    rounds: int
    """Of requests, after the HTML."""


@dataclass(frozen=True)
class Phrases:
    """Gzipped kilobytes."""

    inline: float
    cached: float
    """In files that pages share."""


class ScriptLog:
    """Notes the round in which `tab` asks for each script of the page at `url`.

    The scripts that the HTML names are round 1. Any other follows the latest round that has delivered one.
    """

    def __init__(self, tab: Page, site: Path, url: str) -> None:
        self._site = site
        html = BeautifulSoup((self._file_at(url) / "index.html").read_bytes(), "html.parser")
        tags = html.select("script[src], link[rel=modulepreload], link[rel=preload]")
        self._named = {urljoin(url, str(tag.get("src") or tag["href"])) for tag in tags}
        self._inline = [tag.text.encode() for tag in html.select("script") if "mkdocsWebmcp" in tag.text]
        self._inline_phrases = [
            str(tag[_INLINE_PHRASES]).encode() for tag in html.select(f"[{_INLINE_PHRASES}^='{{']")
        ]
        self._rounds: dict[str, int] = {}
        self._latest_delivered = 1
        tab.on("request", self._requested)
        tab.on("requestfinished", self._delivered)

    def weight(self) -> Weight:
        scripts = [file.read_bytes() for file in self._files(_OURS) - self._files(_PHRASES)]
        return Weight(_kilobytes(scripts + self._inline), max(self._rounds.values(), default=0))

    def phrases(self) -> Phrases:
        files = [file.read_bytes() for file in self._files(_PHRASES)]
        return Phrases(_kilobytes(self._inline_phrases), _kilobytes(files))

    def _files(self, pattern: re.Pattern[str]) -> set[Path]:
        return {self._file_at(url) for url in self._rounds if pattern.search(urlsplit(url).path)}

    def _requested(self, request: Request) -> None:
        url, path = request.url, urlsplit(request.url).path
        if _OURS.search(path) or _PHRASES.search(path) or _HANDLER.search(path):
            self._rounds.setdefault(url, 1 if url in self._named else self._latest_delivered + 1)

    def _delivered(self, request: Request) -> None:
        self._latest_delivered = max(self._latest_delivered, self._rounds.get(request.url, 0))

    def _file_at(self, url: str) -> Path:
        return self._site / urlsplit(url).path.lstrip("/")


def _kilobytes(texts: list[bytes]) -> float:
    return sum(len(gzip.compress(text)) for text in texts) / 1024


def call_as_agent(tab: Page, arguments: Mapping[str, object]) -> str:
    """The answer of the page's only tool."""
    tab.evaluate(GET_TOOLS)  # Waits until the tool is registered.
    return str(tab.evaluate(_CALL, arguments))
