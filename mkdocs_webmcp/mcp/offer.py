"""The tools that a site's `specs.json` offers in one language."""

import logging
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from mkdocs_webmcp.built import catalog
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.vocabulary import TOOL_NAME_PATTERN

log = logging.getLogger(__name__)

_MOST_VARIANTS = 5


class _Schema(BaseModel):
    model_config = ConfigDict(extra="allow")
    type: Literal["object"]
    properties: dict[str, dict[str, Any]]
    required: list[str]


class Description(BaseModel):
    name: Annotated[str, Field(pattern=f"^{TOOL_NAME_PATTERN}$")]
    title: str | None = None
    description: str
    input_schema: _Schema = Field(alias="inputSchema")


class Entry(BaseModel):
    tool: Description
    autosubmit: bool
    lang: str
    spec: str
    urls: dict[str, str]
    rows: str
    data: str = ""
    pages: Annotated[list[str], Field(min_length=1)]


class _Catalog(BaseModel):
    deploy: str
    url: str | None
    languages: list[str]
    site_tools: list[Description] = Field(alias="siteTools")
    tools: list[Any]


@dataclass(frozen=True)
class Offer:
    deploy: str
    url: str | None
    language: str
    descriptions: list[Description]
    entries: dict[str, Entry]
    """By name. A site tool has none."""


def read_offer(data: bytes, language: str | None) -> Offer:
    try:
        # Unlike `json`, this refuses what the protocol cannot carry: deep nesting, and half a surrogate pair.
        given = from_json(data)
        if (version := given["version"]) != catalog.VERSION:
            raise SiteError(
                f"the site's specs have version {str(version)[:20]}, and this release reads version "
                f"{catalog.VERSION}; upgrade mkdocs-webmcp"
            )
        listed = _Catalog.model_validate(given)
    except (ValueError, TypeError, KeyError) as error:
        raise SiteError(f"the site's {catalog.PATH} is damaged; the site must be built again") from error
    chosen = _language(listed.languages, language)
    entries = _by_name(
        [entry for entry in _entries(listed.tools) if entry.autosubmit and entry.lang in (chosen, "")]
    )
    own = [tool for tool in listed.site_tools if tool.name in ("search_docs", "read_page", "list_pages")]
    descriptions = [
        *(tool for tool in own if tool.name not in entries),
        *(entry.tool for entry in entries.values()),
    ]
    return Offer(listed.deploy, listed.url, chosen, descriptions, entries)


def _language(languages: list[str], wanted: str | None) -> str:
    """The home page's comes first."""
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


def _entries(given: list[Any]) -> list[Entry]:
    entries = []
    for index, one in enumerate(given):
        try:
            entries.append(Entry.model_validate(one))
        except ValidationError:
            log.warning("Tool %d of the site's specs is damaged, and is left out.", index + 1)
    return entries


def _by_name(entries: list[Entry]) -> dict[str, Entry]:
    """A name is a page's in a browser, but the whole site's here. So tools that share one are told apart."""
    namesakes = defaultdict(list)
    for entry in entries:
        namesakes[entry.tool.name].append(entry)
    named = {name: variants[0] for name, variants in namesakes.items()}
    for name, variants in namesakes.items():
        # Very many are one form that speaks of whichever page it is on.
        for number, entry in enumerate(variants[:_MOST_VARIANTS] if variants[1:] else (), 1):
            own = name if number == 1 else f"{name[:125]}-{number}"
            changes = {"name": own, "description": f"{entry.tool.description} (On the page {entry.pages[0]})"}
            if number == 1 or (own not in named and len(variants) <= _MOST_VARIANTS):
                named[own] = entry.model_copy(update={"tool": entry.tool.model_copy(update=changes)})
    return named
