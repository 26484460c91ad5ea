"""Finds the site, given its root, one of its pages, or the folder that holds its versions."""

import logging
from contextlib import suppress

import anyio
from pydantic import BaseModel, TypeAdapter, ValidationError

from mkdocs_webmcp.built.served import catalog
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp.source import RefusedError, Source

log = logging.getLogger(__name__)

_SECONDS_KEPT = 60
"""How long a search's result is reused. After that, `latest` may have become another version."""
_MOST_LEVELS = 12
_MOST_NAMED = 10


class _Version(BaseModel):
    """An entry of mike's `versions.json`."""

    version: str
    aliases: list[str] = []


class Finder:
    def __init__(self, given: Source) -> None:
        self._given = given
        self._is_root = False
        self._kept_until = 0.0
        self.source = given

    async def read(self, path: str) -> bytes | None:
        return await self.source.read(path)

    async def specs(self) -> bytes:
        """Raises SiteError."""
        # Never search above a known root: its specs may be missing only for the length of a deploy.
        if self._is_root or anyio.current_time() < self._kept_until:
            if (data := await self.read(catalog.PATH)) is None:
                raise _no_specs(self.source)
            return data
        found, data = await _search(self._given)
        if found.location != self.source.location:
            log.warning("The site is %s", found.name)
            self.source = found
        self._is_root = found is self._given
        self._kept_until = anyio.current_time() + _SECONDS_KEPT
        return data


async def _search(given: Source) -> tuple[Source, bytes]:
    failure = _no_specs(given)
    try:
        if (data := await given.read(catalog.PATH)) is not None:
            return given, data
    except RefusedError as error:
        failure = error
    # `inner` is the folder of `place` that the given URL leads into.
    for place, inner in [(given, ""), *given.parents()[:_MOST_LEVELS]]:
        if inner and (data := await _probe(place, catalog.PATH)):
            return place, data
        if versions := await _versions(place):
            return await _version(place, versions, inner)
        if not inner and (home := await _home(place)) and (found := await _site_in(place, home)):
            return found
        if await _probe(place, "sitemap.xml"):  # This is a site's root, so what is above it is another site.
            raise _no_specs(place)
    raise failure


async def _version(place: Source, versions: list[_Version], inner: str) -> tuple[Source, bytes]:
    """The version that the URL is in, or else the default one."""
    by_name = {name: one.version for one in versions for name in (*one.aliases, one.version)}
    wanted = [inner, await _home(place), "latest", "stable", versions[0].version]
    name = next(one for one in wanted if one in by_name)
    # An alias may hold nothing but redirects to its version's pages.
    if found := await _site_in(place, name) or await _site_in(place, by_name[name]):
        return found
    named = ", ".join(f"{one.version[:40]}/" for one in versions[:_MOST_NAMED])
    raise SiteError(
        f"{place.name} holds versions of a site, and '{name[:40]}' has no {catalog.PATH}; "
        f"name the folder of a version that has tools, among: {named}"
    )


async def _versions(place: Source) -> list[_Version]:
    with suppress(ValidationError):
        return TypeAdapter(list[_Version]).validate_json(await _probe(place, "versions.json") or b"")
    return []


async def _site_in(place: Source, folder: str) -> tuple[Source, bytes] | None:
    inner = place.folder(folder)
    data = await _probe(inner, catalog.PATH)
    return (inner, data) if data else None


async def _home(place: Source) -> str:
    with suppress(RefusedError):
        return await place.home_folder()
    return ""


async def _probe(place: Source, path: str) -> bytes | None:
    """Some hosts answer 403 for whatever is missing, or redirect."""
    with suppress(RefusedError):
        return await place.read(path)
    return None


def _no_specs(place: Source) -> SiteError:
    return SiteError(
        f"{place.name} has no {catalog.PATH}; name the root of a built site that has tools, "
        "and that was built with a current mkdocs-webmcp"
    )
