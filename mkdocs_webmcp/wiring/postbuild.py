"""The step after a build, for the plugin's hook and the command alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from mkdocs_webmcp.audit.auditor import Auditor, Finding
from mkdocs_webmcp.audit.fault_boxes import PlaceOf, show_faults
from mkdocs_webmcp.audit.inspector import InspectorFiles
from mkdocs_webmcp.built.inject.assets import StaleFiles
from mkdocs_webmcp.built.inject.injector import Injection, Injector
from mkdocs_webmcp.built.inject.partial_files import PartialFiles
from mkdocs_webmcp.built.manifest.writer import Manifest, ManifestBuilder, encode
from mkdocs_webmcp.built.scan.pages import Page, read_pages
from mkdocs_webmcp.built.served.catalog import CatalogBuilder
from mkdocs_webmcp.built.shared_files import copy_from_inner_sites, inner_sites
from mkdocs_webmcp.built.site import Site, url_of


@dataclass(frozen=True)
class Survey:
    manifest: Manifest
    troubled: list[Page]
    """The pages that are empty or could not be read."""
    partial_files: list[str] = field(default_factory=list)
    """What became of each file of which the forms publish only a part."""


class _Writer(Protocol):
    """Adds files to the site, or removes some, once it has seen every page."""

    def add(self, page: Page) -> None: ...
    def write(self) -> None: ...


def _writers(site: Site, injection: Injection, dirty: bool) -> list[_Writer]:
    if not injection.site_tools:
        return [CatalogBuilder(site, injection.mcp_url)]
    # Other sites do not pay for importing these.
    from mkdocs_webmcp.built.search.indexer import Indexer
    from mkdocs_webmcp.built.text.files import TextFiles

    return [CatalogBuilder(site, injection.mcp_url), Indexer(site), TextFiles(site, dirty, injection.mcp_url)]


def _url_of_page(finding: Finding) -> str:
    return url_of(finding.pages[0])


def survey(
    site: Site,
    auditor: Auditor | None = None,
    injection: Injection | None = None,
    dirty: bool = False,
    place_of: PlaceOf = _url_of_page,
    on_page: Callable[[Page], None] = lambda page: None,
) -> Survey:
    """Go through the site's pages once, auditing and injecting on the way if asked to."""
    builder, troubled = ManifestBuilder(site), []
    injector = injection and Injector(site, injection)
    writers = _writers(site, injection, dirty) if injection else []
    if dirty:
        writers.insert(0, StaleFiles(site.folder))
    if injection and injection.inspector and auditor:
        writers.append(InspectorFiles(site, auditor))
    for page in read_pages(site):
        if injector:
            page = injector.inject(page)
        builder.add(page)
        on_page(page)
        for writer in writers:
            writer.add(page)
        faults = auditor.add(page) if auditor else []
        if faults and injection and injection.inspector:
            show_faults(site, page, faults, place_of)
        if page.trouble:
            troubled.append(page)
    for writer in writers:
        writer.write()
    return Survey(builder.build(), troubled)


def finish_site(
    site: Site,
    auditor: Auditor,
    injection: Injection,
    manifest_path: str | None,
    dirty: bool = False,
    place_of: PlaceOf = _url_of_page,
    encrypted: Sequence[Page] = (),
) -> Survey:
    site = replace(site, inner=inner_sites(site))
    copy_from_inner_sites(site)
    partial_files = PartialFiles(site)
    for page in encrypted:
        partial_files.add_hidden(page)
    result = survey(site, auditor, injection, dirty, place_of, partial_files.add)
    result = replace(result, partial_files=partial_files.remove())
    if manifest_path:
        target = site.folder / manifest_path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(encode(result.manifest))
    return result
