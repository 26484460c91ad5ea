"""The files that the tool layer reads, which `assets/server/types.d.ts` describes, and `server.mjs`."""

import json
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from typing import Any

from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.served.catalog import ENDPOINT, ENDPOINT_FILES
from mkdocs_webmcp.built.served.listing import AGREED, Entry, Listing, listing_of, phrases_for_forms
from mkdocs_webmcp.built.site import Site

_FORM_KEYS = ("served", "limitParameter", "spec", "urls", "rows", "data", "lang", "view")
_OPERATION_KEYS = ("spec", "urls", "data", "lang", "parameters")
_FINDING_KEYS = ("name", "route", "summary", "page")


def write_endpoint(site: Site, catalog: dict[str, Any], mcp_url: str) -> None:
    listings = [listing_of(catalog, language) for language in catalog["languages"] or [""]]
    (site.folder / ENDPOINT_FILES).mkdir(parents=True, exist_ok=True)
    for path, content in files_for(listings, catalog["deploy"], site.url).items():
        (site.folder / path).write_bytes(content)
    addresses = f"const ADDRESSES = {json.dumps({'site': site.url, 'endpoint': mcp_url})};\n"
    (site.folder / ENDPOINT).write_bytes((addresses + assets.server_script()).encode())


def files_for(listings: Iterable[Listing], deploy: str, url: str | None) -> dict[str, bytes]:
    """By path. Each form has a file of its own, so that a call reads no other form's spec."""
    files = {}

    def add(value: object) -> str:
        content = _encoded(value)
        path = f"{ENDPOINT_FILES}/{sha256(content).hexdigest()[:16]}.json"
        files[path] = content
        return path

    @cache
    def words_file(language: str) -> str:
        return add(phrases_for_forms(language))

    def form_file(entry: Entry, keys: tuple[str, ...] = _FORM_KEYS) -> str:
        return add(_some(entry, keys) | {"words": words_file(entry["lang"])})

    def operations_file(listing: Listing) -> str:
        """Not in the index, which every request reads."""
        rows = [
            {"id": name, **_some(one, _FINDING_KEYS)}
            | ({"reason": one["reason"]} if one.get("reason") else {"file": form_file(one, _OPERATION_KEYS)})
            for name, one in listing.operations.items()
        ]
        return add(rows)

    def apps_file(listing: Listing) -> str:
        return add({"resources": listing.resources, "around": add(_html_around_data())})

    offers = [
        {
            "language": listing.language,
            "name": listing.name,
            "instructions": listing.instructions,
            "list": add(listing.tools),
            "siteTools": listing.site_tools,
            "forms": {name: form_file(entry) for name, entry in listing.forms.items()},
            "pages": listing.pages,
            **({"operations": operations_file(listing)} if listing.operations else {}),
            **({"apps": apps_file(listing)} if listing.resources else {}),
        }
        for listing in listings
    ]
    index = {"version": AGREED["endpointVersion"], "deploy": deploy, "url": url, "offers": offers}
    return files | {f"{ENDPOINT_FILES}/index.json": _encoded(index)}


def _html_around_data() -> tuple[str, str]:
    """A form's view in a chat is one HTML file, of this package's script and the site's data."""
    script, styles = assets.chat_files()
    return (
        '<!doctype html><html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>Form</title><style>{styles}</style></head><body><script type="application/json">',
        f'</script><script type="module">{script}</script></body></html>',
    )


def _some(entry: Entry, keys: tuple[str, ...]) -> Entry:
    return {key: entry[key] for key in keys if key in entry}


def _encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
