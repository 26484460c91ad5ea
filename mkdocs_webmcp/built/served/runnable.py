"""A built site's forms, as the engine takes them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp import engine, vocabulary
from mkdocs_webmcp.built.scan.pages import Page, read_pages
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.shared_files import read_shared
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.engine import EngineError, Spec
from mkdocs_webmcp.vocabulary import BEHAVIORS, SPEC_VERSION

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.tools import ToolForm

# Reads the spec of a built form, which may be damaged or come from another release.

_MAX_DEPTH = 500
"""Far deeper than any spec that a build writes, but within the recursion limit of `json.dumps`."""
_DAMAGED = "the tool's spec is damaged; the site must be built again"


def read_spec(text: str) -> Spec:
    """Raises EngineError unless this release can run it."""
    try:
        spec: Spec = json.loads(text)
        version = spec["version"]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise EngineError(_DAMAGED) from error
    if version not in range(1, SPEC_VERSION + 1):
        raise EngineError(
            f"the tool's spec has version {str(version)[:20]}, and this release reads up to version "
            f"{SPEC_VERSION}; upgrade mkdocs-webmcp, or build the site again with this release"
        )
    if spec.get("behavior") not in tuple(BEHAVIORS) or _is_too_deep(spec):
        raise EngineError(_DAMAGED)
    return spec


def _is_too_deep(spec: Spec) -> bool:
    level: list[Any] = [spec]
    for _ in range(_MAX_DEPTH):
        inner = (item for one in level for item in (one.values() if isinstance(one, dict) else one))
        if not (level := [item for item in inner if isinstance(item, dict | list)]):
            return False
    return True


# A built site's forms, as the engine takes them.


@dataclass(frozen=True)
class Runnable:
    site: Site
    page: Page
    form: "ToolForm"

    def tool(self) -> engine.Tool:
        """Raises EngineError if the form has no spec that this release can run."""
        spec = read_spec(attribute(self.form.tag, vocabulary.SPEC))
        links = self.form.links
        files = {role: read_shared(self.site, links.get(role, "")) for role in ("rows", "data")}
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
