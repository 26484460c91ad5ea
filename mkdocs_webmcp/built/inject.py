"""Links the scripts and the stylesheet from the pages that have a tool."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built import assets, splice
from mkdocs_webmcp.built.pages import UTF16_MARKS, Page
from mkdocs_webmcp.built.site import Site

_ROWS = re.compile(rb"""(href=["']?)%b([\w+/=]+)""" % vocabulary.ROWS_URL.encode())


@dataclass(frozen=True)
class Injection:
    styles: bool = True


class Injector:
    def __init__(self, site: Site, settings: Injection) -> None:
        self._site = site
        self._settings = settings
        self._assets_written = False

    def inject(self, page: Page) -> Page:
        """Bring the page's file up to date, whether or not it has been here before."""
        if page.tools and page.data.startswith(UTF16_MARKS):
            return replace(page, trouble="is UTF-16, so its forms get no script or styles; save it as UTF-8")
        data = splice.without_insertions(page.data)
        if insertions := list(self._for_forms(page, data)):
            data = self._with_rows_in_files(page, splice.insert(data, insertions))
            if not self._assets_written:
                assets.write_assets(self._site.folder)
                self._assets_written = True
        if data != page.data:
            (self._site.folder / page.path).write_bytes(data)
        return replace(page, data=data)

    def _for_forms(self, page: Page, data: bytes) -> Iterator[tuple[int, str]]:
        """Beside the forms and not in the head, since instant navigation swaps only the content."""
        if not page.registered:
            return
        tags = [(offset, tag) for offset, tag in splice.form_tags(data) if b"toolname" in tag]
        generated = [offset for offset, tag in tags if vocabulary.BEHAVIOR.encode() in tag]
        for offset in generated[:1]:
            behaviors = sorted({form.tool["behavior"] for form in page.forms})
            runtime = self._module(page, "runtime", behaviors)
            yield offset, f"{runtime}<script>{assets.inline_script()}</script>"
        for offset, _ in tags[:1]:
            styles = (
                f'<link rel="stylesheet" href="{self._url(page, assets.path("webmcp.css"))}">'
                * self._settings.styles
            )
            yield offset, self._module(page, "lifecycle", []) + styles

    def _with_rows_in_files(self, page: Page, data: bytes) -> bytes:
        def move(match: re.Match[bytes]) -> bytes:
            return (
                match[1] + self._url(page, assets.write_rows(self._site.folder, b64decode(match[2]))).encode()
            )

        return _ROWS.sub(move, data) if vocabulary.ROWS_URL.encode() in data else data

    def _module(self, page: Page, name: str, parts: list[str]) -> str:
        """A script element that carries the words of the module and its `parts`, in the page's language."""
        sections = vocabulary.words(page.lang)
        words = {key: text for part in (name, *parts) for key, text in sections.get(part, {}).items()}
        data = escape(json.dumps(words, ensure_ascii=False, separators=(",", ":")), quote=False)
        url = self._url(page, assets.path(f"{name}.js"))
        return (
            f'<script type="module" src="{url}" data-webmcp-{name} '
            f"""data-webmcp-words='{data.replace("'", "&#39;")}'></script>"""
        )

    def _url(self, page: Page, path: str) -> str:
        # A server shows the 404 page at any depth.
        root = self._site.mount if page.path == "404.html" else "../" * page.path.count("/")
        return escape(root + path)
