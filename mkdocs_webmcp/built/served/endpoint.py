"""Writes `server.mjs`, and the files that it reads. `assets/server/types.d.ts` describes them."""

import json
from functools import cache
from typing import Any

from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.served.catalog import ENDPOINT, ENDPOINT_FILES
from mkdocs_webmcp.built.served.listing import Entry, Listing, html_around_data, listing_of, phrases_for_forms
from mkdocs_webmcp.built.shared_files import SharedFiles
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.vocabulary import AGREED

VERSION = AGREED["endpointVersion"]


def write_endpoint(site: Site, catalog: dict[str, Any], mcp_url: str) -> None:
    """Each form has a file of its own, so that a call reads no other form's spec."""
    files = SharedFiles(site.folder)

    def write(value: object) -> str:
        return files.write("mcp", _encoded(value), ".json")

    @cache
    def words_file(language: str) -> str:
        return write(phrases_for_forms(language))

    def form_file(entry: Entry) -> str:
        kept = {
            key: entry[key]
            for key in ("served", "spec", "urls", "rows", "data", "lang", "view")
            if key in entry
        }
        return write(kept | {"words": words_file(entry["lang"])})

    def apps_file(listing: Listing) -> str:
        """Only clients with MCP Apps make the endpoint read this, and the view's script."""
        around = write(html_around_data())
        return write({"tools": listing.tools_with_views, "resources": listing.resources, "around": around})

    listings = {language: listing_of(catalog, language) for language in catalog["languages"] or [""]}
    offers = [
        {
            "language": language,
            "name": listing.name,
            "instructions": listing.instructions,
            "list": write(listing.tools),
            "siteTools": listing.site_tools,
            "forms": {name: form_file(entry) for name, entry in listing.forms.items()},
            "pages": listing.pages,
            **({"apps": apps_file(listing)} if listing.views else {}),
        }
        for language, listing in listings.items()
    ]
    index = {"version": VERSION, "deploy": catalog["deploy"], "url": site.url, "offers": offers}
    (site.folder / ENDPOINT_FILES / "index.json").write_bytes(_encoded(index))
    addresses = f"const ADDRESSES = {json.dumps({'site': site.url, 'endpoint': mcp_url})};\n"
    (site.folder / ENDPOINT).write_bytes((addresses + assets.server_script()).encode())


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
