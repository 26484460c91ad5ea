"""Lists a site's tools and answers calls to them, as `assets/server/tools.js` does."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import ada_url

from mkdocs_webmcp.built.manifest.writer import FILE_NAME
from mkdocs_webmcp.built.served.listing import phrases_for_forms, tool_of, view_of
from mkdocs_webmcp.built.served.runnable import read_spec
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.engine import EngineError
from mkdocs_webmcp.mcp.finder import Finder
from mkdocs_webmcp.mcp.offer import Offer, needs_manifest, read_offer
from mkdocs_webmcp.mcp.source import Source
from mkdocs_webmcp.mcp.supervisor import Supervisor
from mkdocs_webmcp.vocabulary import AGREED, IN_THE_CORE

_MOST_NAMED = AGREED["mostToolsNamed"]


class SiteTools:
    def __init__(self, source: Source, language: str | None) -> None:
        self._finder = Finder(source)
        self._language = language
        self._supervisor = Supervisor(self._finder.read)
        self._known: tuple[bytes, Offer] | None = None

    async def offer(self) -> Offer:
        """Asks the site each time, so that a redeploy is noticed. Raises SiteError."""
        data = await self._finder.specs()
        if not self._known or self._known[0] != data:
            described = await self._manifest() if needs_manifest(data) else None
            self._known = data, read_offer(data, self._language, described)
        return self._known[1]

    async def _manifest(self) -> bytes | None:
        with suppress(SiteError):  # The tools work without it.
            return await self._finder.read(FILE_NAME)
        return None

    def root(self, offer: Offer | None) -> str | None:
        """The site's URL on the web, if it has one."""
        return self._finder.source.root(offer.url if offer else None)

    async def call(
        self, offer: Offer, name: str, arguments: dict[str, Any], host_root: str | None
    ) -> tuple[list[str], bool]:
        """The answer's texts, and whether it failed."""
        root = self._root_for_links(offer, host_root)
        try:
            _check_numbers(arguments)
            answer = await self._supervisor.run(self._job(offer, name, root) | {"arguments": arguments})
        except (SiteError, EngineError) as error:
            answer = {"status": "error", "text": f"Error: {error}"}
        texts = [answer["text"], *filter(None, [answer.get("source")])]
        # A spec can spell half of a surrogate pair, which the protocol cannot carry.
        return [str(text).encode(errors="replace").decode() for text in texts], answer["status"] != "ok"

    async def view(self, offer: Offer, uri: str, host_root: str | None) -> str | None:
        """A form's HTML for a chat. The site supplies only its data, never its script. Raises SiteError."""
        if (name := tool_of(uri)) not in offer.listing.views:
            return None
        entry = offer.listing.forms[str(name)]
        parcel = {key: entry[key] for key in ("spec", "served", "urls", "lang")}
        try:
            read_spec(entry["spec"], ["output"])
        except EngineError as error:
            raise SiteError(str(error)) from error
        parcel["tree"] = await self._text(entry["view"])
        parcel["data"] = await self._text(entry["data"]) if entry["data"] else ""
        root = self._root_for_links(offer, host_root)
        return view_of(parcel | {"root": root, "words": phrases_for_forms(entry["lang"])})

    async def _text(self, path: str) -> str:
        if (data := await self._finder.read(path)) is None:
            raise SiteError(f"the site has no {path[:200]}; if it is being deployed, try again")
        return data.decode(errors="replace")

    def _root_for_links(self, offer: Offer, host_root: str | None) -> str:
        """For a folder without `site_url`, links start with `host_root`, or else name the folder."""
        return self.root(offer) or host_root or Path(self._finder.source.location).resolve().as_uri() + "/"

    async def close(self) -> None:
        await self._supervisor.stop()

    def _job(self, offer: Offer, name: str, root: str) -> dict[str, Any]:
        listing = offer.listing
        if entry := listing.forms.get(name):
            return {
                "spec": read_spec(entry["spec"], IN_THE_CORE),
                "language": entry["lang"],
                "urls": {role: _absolute(url, root) for role, url in entry["urls"].items()},
                "files": {"rows": entry["rows"], "data": entry["data"]},
                "served": entry["served"] | {"page": _absolute(entry["served"]["page"], root)},
            }
        if name in listing.site_tools:
            return {"name": name, "site": {"root": root, "language": offer.language, "deploy": offer.deploy}}
        if name in listing.pages:
            page = _absolute(listing.pages[name], root)
            raise SiteError(f"'{name}' works only in its page; send the reader to {page}")
        names = [tool["name"] for tool in listing.tools]
        known = ", ".join(names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED))
        raise SiteError(f"the site has no tool '{name[:128]}'; use one of: {known}")


def _check_numbers(arguments: dict[str, Any]) -> None:
    """The SDK reads NaN and 1e999, which the engine cannot be given."""
    try:
        json.dumps(arguments, allow_nan=False)
    except ValueError as error:
        raise SiteError("an argument is infinite or NaN; give a finite number") from error


def _absolute(url: str, root: str) -> str:
    try:
        return str(ada_url.join_url(root, url))
    except ValueError as error:
        raise SiteError("the tool's link is damaged; the site must be built again") from error
