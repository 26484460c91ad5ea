"""Links the scripts and the stylesheet from the pages that have a tool."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built import splice
from mkdocs_webmcp.built.inject import assets, site_tools
from mkdocs_webmcp.built.inject.site_tools import MENU_MARKER, MENU_WORDS, menu_settings_for
from mkdocs_webmcp.built.scan import pages
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.records import with_records_in_files
from mkdocs_webmcp.built.scan.site_tools import MARKER
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.shared_files import SharedFiles
from mkdocs_webmcp.built.site import Site, copy_path
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS
from mkdocs_webmcp.wording import words

_ROWS = re.compile(rb"""(href=["']?)%b([\w+/=]+)""" % vocabulary.ROWS_URL.encode())
# As Material and Zensical list the feature in each page.
_INSTANT_NAVIGATION = re.compile(rb"""features"?\s*:\s*\[[^\]]*"navigation\.instant["']""")
_MATERIAL = re.compile(rb"""content=["']mkdocs-[^"'>]*\bmkdocs-material""")
_MATERIALS_SCRIPTS = re.compile(rb"""<script id=["']?__config\b""")

_Insertions = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Injection:
    styles: bool = True
    site_tools: bool = False
    origin_trial: Sequence[str] = ()
    registration: str = "auto"
    inspector: bool = False
    mcp_url: str | None = None
    page_menu: bool = False


class Injector:
    def __init__(self, site: Site, settings: Injection) -> None:
        self._site = site
        self._settings = settings
        self._assets_written = False
        self._files = SharedFiles(site.folder)
        self._site_tools = _quoted_json(site_tools.settings_for(site_tools.search_index(site)))

    def inject(self, page: Page) -> Page:
        """Bring the page's file up to date, whether or not it has been here before."""
        if page.path.startswith(self._site.inner):
            return page
        data = splice.without_insertions(page.data)
        if insertions := [*self._for_page(page, data), *self._for_forms(page, data)]:
            data = self._with_rows_in_files(page, splice.insert(data, insertions))
            data = with_records_in_files(data, page.forms, self._files)
        if data == page.data:
            return page
        (self._site.folder / page.path).write_bytes(data)
        return replace(page, data=data)

    def _for_page(self, page: Page, data: bytes) -> _Insertions:
        settings, markup = self._settings, ""
        if settings.site_tools and not pages.redirects(data):
            markup = self._script(page, "site-tools", MARKER, self._site_tools)
            has_copy = page.path not in self._site.templates and site_tools.has_markdown(page.path, data)
            if has_copy:
                file = quote(copy_path(page.path), errors="surrogateescape")
                href = self._url(page, file) if page.base_href else file.rpartition("/")[2]
                # Material takes each `link[rel=alternate]` for a translation, and requests a sitemap beside
                # it. With the space, that selector does not match, and HTML reads the same keyword.
                markup += f'<link rel="alternate " type="text/markdown" href="{href}">'
                index = self._url(page, site_tools.LLMS_TXT)
                markup += f'<link rel="describedby" href="{index}">'
                yield from _pointer_in_body(data, index)
            if settings.page_menu:
                markup += self._page_menu(page, copy_path(page.path) if has_copy else None)
        # With instant navigation, a reader reaches the tools in the document that they first opened.
        if settings.origin_trial and (markup or page.registered or _INSTANT_NAVIGATION.search(data)):
            tokens = (
                f'<meta http-equiv="origin-trial" content="{token}">' for token in settings.origin_trial
            )
            markup += "".join(tokens)
        # A file without a head is a fragment, or something like a search engine's proof of ownership.
        if markup and (offset := splice.end_of_head(data)) is not None:
            yield offset, markup

    def _page_menu(self, page: Page, copy: str | None) -> str:
        """A page without a copy has the script too, since instant navigation may start there."""
        settings = menu_settings_for(self._site, copy, page.lang, self._settings.mcp_url)
        markup = self._script(page, "page-menu", MENU_MARKER, _quoted_json(settings))
        if self._settings.styles:
            markup += self._stylesheet(page, "page-menu.css")
        return markup

    def _for_forms(self, page: Page, data: bytes) -> _Insertions:
        """Scripts go beside the forms, since instant navigation swaps the content but not the head."""
        kinds = {form.generated for form in page.registered}
        offsets = splice.first_forms(data, kinds, sum(bool(form.name) for form in page.forms))
        if (api := splice.first_whole_api(data)) is not None:
            yield api, self._for_whole_api(page, has_forms=True in offsets)
            if True in offsets:  # Or the operations' lines would show before their styles.
                offsets[True] = min(offsets[True], api)
        for generated, offset in offsets.items():
            # Each kind has the phrases, since instant navigation may swap the place of only one.
            markup = self._phrases(page)
            markup += self._runtime(page) if generated else self._module(page, generated=False)
            if self._settings.styles and offset == min(offsets.values()):
                markup += self._stylesheet(page, "webmcp.css")
            if self._settings.inspector and offset == max(offsets.values()):
                markup += self._plain_script(page, assets.INSPECTOR)
            yield offset, markup
        if offsets:
            yield from self._for_instant_navigation(page, data)

    def _for_instant_navigation(self, page: Page, data: bytes) -> _Insertions:
        """No module, since it must listen before Material's own script does."""
        scripts = _MATERIALS_SCRIPTS.search(data)
        if scripts and _INSTANT_NAVIGATION.search(data, scripts.start()) and _MATERIAL.search(data):
            yield scripts.start(), f'<script src="{self._asset(page, "material-instant.js")}"></script>'

    def _for_whole_api(self, page: Page, *, has_forms: bool) -> str:
        """An API has no forms if a page can send none of its operations."""
        sheets = ["operations.css"] if has_forms else ["webmcp.css", "operations.css"]
        styles = (self._stylesheet(page, name) for name in sheets if self._settings.styles)
        return "".join([self._plain_script(page, "with-operations.js"), *styles])

    def _with_rows_in_files(self, page: Page, data: bytes) -> bytes:
        def move(match: re.Match[bytes]) -> bytes:
            return (
                match[1] + self._url(page, self._files.write("rows", b64decode(match[2]), ".json")).encode()
            )

        return _ROWS.sub(move, data) if vocabulary.ROWS_URL.encode() in data else data

    def _phrases(self, page: Page) -> str:
        source = self._url(page, self._files.write("phrases", _phrases_script(page.lang), ".js"))
        return f'<script type="module" src="{source}" data-webmcp-words="{escape(page.lang)}"></script>'

    def _runtime(self, page: Page) -> str:
        """Names every file that the generated forms need, so that all come in one round of requests."""
        features = _features(page)
        scripts = [f"with-{name}.js" for name in features]
        preloads = sorted({name for script in ("runtime.js", *scripts) for name in assets.imports_of(script)})
        if "schemas" in features:
            preloads.append("validator.js")
        return "".join(
            [
                # Before the runtime, so that it can start the forms at once.
                *(self._plain_script(page, name) for name in scripts),
                self._module(page, generated=True),
                f"<script>{assets.inline_script()}</script>",
                _handler_preloads(page),
                *(f'<link rel="modulepreload" href="{self._asset(page, name)}">' for name in preloads),
                self._plain_script(page, "old-browser.js"),
            ]
        )

    def _module(self, page: Page, *, generated: bool) -> str:
        """The script of one kind of form. It carries its tools, which saves a round of requests."""
        name = "runtime" if generated else "hand-written"
        forms = (form for form in page.registered if form.generated == generated)
        tools = _quoted_json([registration_of(form.tool) for form in forms])
        path = " data-webmcp-imperative=true" if self._settings.registration == "imperative" else ""
        return self._script(page, name, f"data-webmcp-{name}{path} data-webmcp-tools", tools)

    def _stylesheet(self, page: Page, name: str) -> str:
        return f'<link rel="stylesheet" href="{self._asset(page, name)}">'

    def _plain_script(self, page: Page, name: str) -> str:
        return f'<script type="module" src="{self._asset(page, name)}"></script>'

    def _script(self, page: Page, name: str, attribute: str, quoted_value: str) -> str:
        source = self._asset(page, f"{name}.js")
        return f'<script type="module" src="{source}" {attribute}={quoted_value}></script>'

    def _asset(self, page: Page, name: str) -> str:
        if not self._assets_written:
            assets.write_assets(self._site.folder)
            self._assets_written = True
        return self._url(page, assets.path(name))

    def _url(self, page: Page, path: str) -> str:
        return escape(self._site.root_from(page.path, page.base_href) + path)


def _pointer_in_body(data: bytes, index: str) -> _Insertions:
    """For an agent that fetches the page and reads only its body. Checkers look for `/llms.txt` there."""
    if (offset := splice.start_of_body(data)) is not None:
        href = index if "/" in index else f"./{index}"
        # Pagefind, unlike the themes' search, reads the finished pages, with their hidden text.
        yield offset, f'<a href="{href}" hidden data-pagefind-ignore>For AI agents: the index, llms.txt</a>'


def _handler_preloads(page: Page) -> str:
    """Lets the browser fetch the authors' handlers beside the runtime, and not after it."""
    urls = (
        attribute(anchor, "href") + form.handler_query
        for form in page.registered
        if form.tool["behavior"] == "handler"
        for anchor in form.tag.find_all("a", recursive=False)
        if f"{vocabulary.LINK}target" in anchor.attrs
    )
    return "".join(f'<link rel="modulepreload" href="{escape(url)}">' for url in dict.fromkeys(urls))


def _features(page: Page) -> list[str]:
    """What the page's forms need beyond the runtime."""
    lists = (attribute(form.tag, vocabulary.FEATURES) for form in page.forms if form.generated)
    named = {name for names in lists for name in names.split()}
    return sorted(name for name in named if assets.exists(f"with-{name}.js"))


@cache
def _phrases_script(language: str) -> bytes:
    """In old syntax, since a browser that is too old for the forms says so in these words."""
    sections = (section for name, section in words(language).items() if name not in ("markup", MENU_WORDS))
    phrases = {language: {key: text for section in sections for key, text in section.items()}}
    text = json.dumps(phrases, ensure_ascii=False, separators=(",", ":"))
    return f"window.mkdocsWebmcpPhrases=Object.assign(window.mkdocsWebmcpPhrases||{{}},{text});".encode()


def _quoted_json(value: object) -> str:
    """An attribute's value. It is in single quotes, so that JSON's own need no escaping."""
    text = escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")), quote=False)
    return "'" + text.replace("'", "&#39;") + "'"


# A page's forms as `registerTool` takes them, for browsers that do not read `tool…` attributes.


def registration_of(tool: dict[str, Any]) -> dict[str, Any]:
    """`tool` is an entry of the manifest."""
    annotations = {
        "readOnlyHint": tool.get("effect") == "read-only",
        "consequentialHint": tool.get("effect") in RISKY_EFFECTS,
        "untrustedContentHint": tool["behavior"] == "fetch",
    }
    hints = {name: True for name, applies in annotations.items() if applies}
    keys = ("name", "title", "description", "inputSchema")
    return {key: tool[key] for key in keys if key in tool} | {"annotations": hints}
