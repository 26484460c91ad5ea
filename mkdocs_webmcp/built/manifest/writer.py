"""`webmcp.json`: every tool of a site, once."""

import json
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.served.catalog import endpoint_url
from mkdocs_webmcp.built.site import Site, SiteError
from mkdocs_webmcp.record import LOGIC_VERSION, Record

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.tools import Tool

VERSION = 1
FILE_NAME = "webmcp.json"

Manifest = dict[str, Any]


class ManifestBuilder:
    def __init__(self, site: Site, *, with_file_digests: bool = False) -> None:
        """A manifest `with_file_digests` is not for publishing, only to compare with an earlier one."""
        self._with_file_digests = with_file_digests
        self._site = site
        self._tools: dict[str, Tool] = {}
        self._logic_version = LOGIC_VERSION

    def add(self, page: Page) -> None:
        records = {form.name: form.record for form in page.registered}
        for tool in page.tools:
            record = records.get(tool["name"]) or Record()
            self._logic_version = min(self._logic_version, record.logic_version)
            entry = tool | ({"lang": page.lang} if page.lang else {})
            if self._with_file_digests and record.file_digests:
                entry["data"] = {name: {"fileSha256": one} for name, one in record.file_digests.items()}
            entry = self._tools.setdefault(json.dumps(entry), entry | {"pages": []})
            entry["pages"].append(page.url)
            if values := record.page_values:
                entry.setdefault("pageValues", {})[page.url] = values

    def build(self) -> Manifest:
        site = {"name": self._site.name, "url": self._site.url}
        tools = [tool | {"pages": sorted(tool["pages"])} for tool in self._tools.values()]
        return {
            "version": VERSION,
            "logicVersion": self._logic_version,
            "site": {key: value for key, value in site.items() if value},
            **({"mcpUrl": url} if (url := endpoint_url(self._site)) else {}),
            "tools": sorted(tools, key=lambda tool: (tool["name"], tool.get("lang", ""), tool["pages"])),
        }


def checked_path(text: str) -> str:
    """Where in the site a manifest may go. Raises ValueError for any other place."""
    path = PureWindowsPath(text)  # It knows both kinds of separator.
    if path.anchor or ".." in path.parts or path.suffix != ".json":
        raise ValueError(f"'{text}' is not a .json path within the site; write one like {FILE_NAME}")
    return path.as_posix()


def encode(manifest: Manifest) -> bytes:
    return json.dumps(manifest, ensure_ascii=False, indent=2).encode() + b"\n"


def load(path: Path) -> Manifest:
    """A manifest that fits the schema."""
    from mkdocs_webmcp.built.manifest.model import damage  # Only reading one pays for importing pydantic.

    manifest = _read(path)
    if problem := damage(manifest):
        raise SiteError(f"{path} is damaged at {problem}; write it again with 'mkdocs-webmcp manifest'")
    return manifest


def site_of(path: Path) -> dict[str, str]:
    """A manifest's `site`, without the cost of checking its tools."""
    site = _read(path).get("site")
    return (
        {key: value for key, value in site.items() if isinstance(value, str)}
        if isinstance(site, dict)
        else {}
    )


def _read(path: Path) -> Manifest:
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise SiteError(f"cannot read {path} ({error.strerror})") from error
    except json.JSONDecodeError as error:
        raise SiteError(
            f"{path}:{error.lineno}: this is not JSON ({error.msg}); name a manifest or a built folder"
        ) from error
    except (ValueError, RecursionError) as error:
        raise SiteError(f"{path} is not JSON text; write it again with 'mkdocs-webmcp manifest'") from error
    if not isinstance(manifest, dict) or "version" not in manifest:
        raise SiteError(f"{path} is not a manifest; write one with 'mkdocs-webmcp manifest'")
    if manifest["version"] != VERSION or manifest["version"] is True:
        raise SiteError(
            f"{path} has manifest version {manifest['version']!r}, and this release reads version {VERSION}; "
            "upgrade mkdocs-webmcp"
        )
    return manifest
