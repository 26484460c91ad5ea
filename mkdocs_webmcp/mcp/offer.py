"""Reads a site's `specs.json`, which may be damaged or come from another release, for the tool layer."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.built.served.endpoint import files_for
from mkdocs_webmcp.built.served.listing import Listing, listing_of
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.vocabulary import IN_THE_CORE, TOOL_NAME_PATTERN

log = logging.getLogger(__name__)


class _Schema(BaseModel):
    model_config = ConfigDict(extra="allow")
    type: Literal["object"]
    properties: dict[str, dict[str, Any]]
    required: list[str]


class _Description(BaseModel):
    name: Annotated[str, Field(pattern=f"^{TOOL_NAME_PATTERN}$")]
    title: str | None = None
    description: str
    input_schema: _Schema = Field(alias="inputSchema")


class _Entry(BaseModel):
    tool: _Description
    autosubmit: bool
    lang: str
    spec: str
    urls: dict[str, str]
    rows: str
    data: str = ""
    view: str = ""
    pages: Annotated[list[str], Field(min_length=1)]


class _Operation(BaseModel):
    name: str
    route: str
    summary: str
    lang: str
    page: str
    spec: str = ""
    urls: dict[str, str] = {}
    data: str = ""
    parameters: str = ""
    reason: str = ""
    """Why a page cannot send it. It then has no spec."""


class _PageTool(BaseModel):
    name: str
    lang: str
    page: str


class _Catalog(BaseModel):
    deploy: str
    name: str | None = None
    url: str | None
    languages: list[str]
    site_tools: list[_Description] = Field(alias="siteTools")
    tools: list[Any]
    requests: list[Any] = []
    page_tools: list[_PageTool] = Field(default=[], alias="pageTools")


class _ManifestTool(BaseModel):
    name: str
    behavior: str
    lang: str = ""
    pages: Annotated[list[str], Field(min_length=1)]


class _Manifest(BaseModel):
    site: dict[str, str]
    tools: list[_ManifestTool]


@dataclass(frozen=True)
class Offer:
    """What one deployment of a site offers in one language."""

    deploy: str
    url: str | None
    listing: Listing

    @cached_property
    def files(self) -> dict[str, bytes]:
        """What a build writes for the endpoint, by path. Made here, a view has this package's script."""
        return files_for([self.listing], self.deploy, self.url)


def needs_manifest(data: bytes) -> bool:
    """An earlier release wrote the site's name, and the tools that need a page, only to `webmcp.json`."""
    return b'"pageTools"' not in data


def read_offer(data: bytes, language: str | None, manifest: bytes | None = None) -> Offer:
    try:
        # Unlike `json`, pydantic refuses deep nesting and lone surrogates, which the SDK could not send.
        given = TypeAdapter(dict[str, Any]).validate_json(data)
        if (version := given["version"]) != catalog.VERSION:
            raise SiteError(
                f"the site's specs have version {str(version)[:20]}, and this release reads version "
                f"{catalog.VERSION}; upgrade mkdocs-webmcp"
            )
        listed = _Catalog.model_validate(_from_manifest(manifest) | given)
        chosen = _language(listed.languages, language)
        sound = listed.model_dump(by_alias=True, exclude={"tools", "requests"}) | {
            "tools": _entries(listed.tools, _Entry, "Tool"),
            "requests": _entries(listed.requests, _Operation, "Request"),
        }
        return Offer(sha256(data).hexdigest(), listed.url, listing_of(sound, chosen))
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise SiteError(f"the site's {catalog.PATH} is damaged; the site must be built again") from error


def _from_manifest(data: bytes | None) -> dict[str, Any]:
    with suppress(ValidationError):
        manifest = _Manifest.model_validate_json(data or b"")
        tools = [tool for tool in manifest.tools if tool.behavior not in (*IN_THE_CORE, "site-tool")]
        pages = [{"name": tool.name, "lang": tool.lang, "page": tool.pages[0]} for tool in tools]
        return {"name": manifest.site.get("name"), "pageTools": pages}
    return {}


def _language(languages: list[str], wanted: str | None) -> str:
    """The site's language that best fits `wanted`. The default is the first, which is the home page's."""
    if not wanted or not languages:
        return wanted or next(iter(languages), "")
    wanted = wanted.lower().replace("_", "-")
    exact = [one for one in languages if one.lower() == wanted]
    near = [one for one in languages if re.split("[-_]", one.lower())[0] == wanted.split("-")[0]]
    if not near:
        raise SiteError(
            f"the site has no pages in {wanted!r}; give --lang one of: {', '.join(languages[:30])}"
        )
    return (exact or near)[0]


def _entries(given: list[Any], model: type[BaseModel], noun: str) -> list[dict[str, Any]]:
    entries = []
    for index, one in enumerate(given):
        try:
            entries.append(model.model_validate(one).model_dump(by_alias=True))
        except ValidationError:
            log.warning("%s %d of the site's specs is damaged, and is left out.", noun, index + 1)
    return entries
