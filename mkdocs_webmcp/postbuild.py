"""The step after a build, for the plugin's hook and the command alike."""

from dataclasses import dataclass

from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.built import manifest
from mkdocs_webmcp.built.catalog import CatalogBuilder
from mkdocs_webmcp.built.inject.injector import Injection, Injector
from mkdocs_webmcp.built.scan.pages import Page, read_pages
from mkdocs_webmcp.built.site import Site


@dataclass(frozen=True)
class Survey:
    manifest: manifest.Manifest
    troubled: list[Page]
    """The pages that could not be read as they were meant."""


def survey(site: Site, auditor: Auditor | None = None, injection: Injection | None = None) -> Survey:
    """Go through the site's pages once, auditing and injecting on the way if asked to."""
    builder, troubled = manifest.ManifestBuilder(site), []
    injector = injection and Injector(site, injection)
    catalog = injection and CatalogBuilder(site)
    indexer = None
    if injection and injection.site_tools:
        from mkdocs_webmcp.built.search.indexer import Indexer  # Other sites do not pay for importing it.

        indexer = Indexer(site)
    for page in read_pages(site):
        if injector:
            page = injector.inject(page)
        builder.add(page)
        if catalog:
            catalog.add(page)
        if indexer:
            indexer.add(page)
        if auditor:
            auditor.add(page)
        if page.trouble:
            troubled.append(page)
    if catalog:
        catalog.write()
    if indexer:
        indexer.write()
    return Survey(builder.build(), troubled)


def finish_site(site: Site, auditor: Auditor, injection: Injection, manifest_path: str | None) -> Survey:
    result = survey(site, auditor, injection)
    if manifest_path:
        target = site.folder / manifest_path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(manifest.encode(result.manifest))
    return result
