"""A built site's forms, as the engine takes them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp import engine, vocabulary
from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.scan.pages import Page, read_pages
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.built.specs import read_spec

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.tools import ToolForm


@dataclass(frozen=True)
class Runnable:
    site: Site
    page: Page
    form: "ToolForm"

    def tool(self) -> engine.Tool:
        """Raises EngineError if the form has no spec that this release can run."""
        spec = read_spec(attribute(self.form.tag, vocabulary.SPEC))
        links = self.form.links
        files = {role: assets.read_shared(self.site, links.get(role, "")) for role in ("rows", "data")}
        root = self.site.url or engine.SOME_SITE
        urls = {role: engine.address_of(url, root) for role, url in links.items() if role not in files}
        return engine.Tool.holding(
            spec, self.page.lang or "en", {role: data for role, data in files.items() if data}, urls
        )

    def examples(self) -> Iterator[tuple[Any, str]]:
        """Each example's arguments and answer."""
        for arguments in self.form.examples:
            try:
                text = engine.for_builds().example(self.tool(), arguments).text
            except engine.EngineError as error:
                text = f"Error: {error}"
            yield arguments, text


def runnables(site: Site) -> Iterator[Runnable]:
    """The site's tool forms. A form that many pages share is yielded once."""
    seen = set()
    for page in read_pages(site):
        for form in page.registered:
            if (key := json.dumps([form.tool, page.lang])) not in seen:
                seen.add(key)
                yield Runnable(site, page, form)
