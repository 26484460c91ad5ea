"""Serves a site's tools with the official SDK. Calls and views go to `assets/server/`, in a worker."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, cast

import anyio
from mcp import MCPError, types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.context import CallNext, HandlerResult
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from mkdocs_webmcp.built.manifest.writer import FILE_NAME
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp import messages
from mkdocs_webmcp.mcp.finder import Finder
from mkdocs_webmcp.mcp.offer import Offer, needs_manifest, read_offer
from mkdocs_webmcp.mcp.source import Source
from mkdocs_webmcp.mcp.supervisor import Supervisor

log = logging.getLogger(__name__)

_EXTENSIONS: dict[str, Any] = {"io.modelcontextprotocol/ui": {}}
GREETING_SECONDS = 3
"""How long a client's first request waits for the site's name. Some clients give up after 10 s."""


class SiteServer(Server[Any]):
    def __init__(self, source: Source, language: str | None) -> None:
        self._finder = Finder(source)
        self._language = language
        self._supervisor = Supervisor()
        self._changes = InMemorySubscriptionBus()
        self._listeners = ListenHandler(self._changes)
        self._specs = b""
        self._offer: Offer | None = None
        super().__init__(
            source.root(None) or "mkdocs-webmcp",
            version=version("mkdocs-webmcp"),
            # No parameter travels in a header. Without this, the SDK lists the tools before each call.
            get_tool_input_schema=lambda name: None,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=self._list_resources,
            on_list_resource_templates=self._list_templates,
            on_read_resource=self._read_resource,
            on_subscriptions_listen=self._listeners,
        )
        self.stdio_options = self.create_initialization_options(NotificationOptions(tools_changed=True))
        self.middleware.append(self._greet)

    @property
    def server_info_stamp(self) -> dict[str, Any]:
        """The SDK would keep the first name, which may date from before the site answered."""
        return self.server_info.model_dump(by_alias=True, mode="json", exclude_none=True)

    @property
    def site_url(self) -> str | None:
        """The site's URL on the web, if it has one."""
        return self._finder.source.root(self._offer.url if self._offer else None)

    async def close(self) -> None:
        self._listeners.close()
        await self._supervisor.stop()

    async def look_at_site(self) -> bool:
        """Learns the site's name, unless the site is slow or broken. Returns whether it did."""
        with anyio.move_on_after(GREETING_SECONDS):
            try:
                await self._current_offer()
            except SiteError as error:  # The client hears of it when it lists the tools.
                log.error("%s", error)
        return self._offer is not None

    async def _greet(self, ctx: ServerRequestContext[Any], call_next: CallNext) -> HandlerResult:
        if ctx.method not in ("initialize", "server/discover"):
            return await call_next(ctx)
        await self.look_at_site()
        greeting = cast("dict[str, Any]", await call_next(ctx))
        greeting["capabilities"]["extensions"] = _EXTENSIONS
        if "supportedVersions" in greeting:
            greeting["supportedVersions"] = messages.REVISIONS
        return greeting

    async def _current_offer(self) -> Offer:
        """Asks the site each time, so that a redeploy is noticed. Raises SiteError."""
        specs = await self._finder.specs()
        if self._offer and specs == self._specs:
            return self._offer
        offer = read_offer(specs, self._language, await self._manifest() if needs_manifest(specs) else None)
        earlier, self._offer, self._specs = self._offer, offer, specs
        self.name = self.stdio_options.server_name = offer.listing.name
        self.instructions = self.stdio_options.instructions = offer.listing.instructions
        if _lists_differ(earlier, offer):
            await self._changes.publish(ToolsListChanged())
        return offer

    async def _manifest(self) -> bytes | None:
        with suppress(SiteError):  # The tools work without it.
            return await self._finder.read(FILE_NAME)
        return None

    # The lists are data, which the endpoint also sends as it is. So they need not wait for a worker.

    async def _list_tools(self, *_: object) -> types.ListToolsResult:
        with _as_protocol_error():
            listing = (await self._current_offer()).listing
        return types.ListToolsResult(tools=[types.Tool(**tool) for tool in listing.tools])

    async def _list_resources(self, *_: object) -> types.ListResourcesResult:
        with _as_protocol_error():
            listing = (await self._current_offer()).listing
        return types.ListResourcesResult(resources=[types.Resource(**one) for one in listing.resources])

    async def _list_templates(self, *_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def _read_resource(self, context: ServerRequestContext[Any], _: object) -> types.ReadResourceResult:
        with _as_protocol_error():
            return types.ReadResourceResult(**await self._result_of(context, await self._current_offer()))

    async def _call_tool(self, context: ServerRequestContext[Any], _: object) -> types.CallToolResult:
        earlier = self._offer
        try:
            offer = await self._current_offer()
            # The revisions of 2025 notify on the connection, which only stdio keeps open.
            has_connection = context.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS and not context.request
            if has_connection and _lists_differ(earlier, offer):
                await context.session.send_tool_list_changed()
            return types.CallToolResult(**await self._result_of(context, offer))
        except SiteError as error:
            return types.CallToolResult(content=[types.TextContent(text=f"Error: {error}")], is_error=True)

    async def _result_of(self, context: ServerRequestContext[Any], offer: Offer) -> dict[str, Any]:
        """Hands the request to the tool layer. Raises SiteError if the worker fails."""

        async def read(path: str) -> bytes | None:
            return offer.files.get(path) or await self._finder.read(path)

        source = self._finder.source
        job = {
            "message": messages.encoded({"method": context.method, "params": context.params}),
            "isStateless": context.protocol_version not in HANDSHAKE_PROTOCOL_VERSIONS,
            # For a folder without `site_url`, links lead to the request's host, or else name the folder.
            "root": source.root(offer.url)
            or _root_of(context)
            or f"{Path(source.location).resolve().as_uri()}/",
            "deploy": offer.deploy,
        }
        reply = await self._supervisor.run(job, read)
        if "error" in reply:
            raise MCPError(**reply["error"])
        return cast("dict[str, Any]", reply["result"])


@contextmanager
def _as_protocol_error() -> Iterator[None]:
    try:
        yield
    except SiteError as error:
        log.error("%s", error)
        raise MCPError(types.INTERNAL_ERROR, str(error)) from error


def _lists_differ(earlier: Offer | None, later: Offer) -> bool:
    return earlier is not None and earlier.listing.tools != later.listing.tools


def _root_of(context: ServerRequestContext[Any]) -> str | None:
    """The root of the host that an HTTP request was sent to."""
    if not context.request:
        return None
    host = context.request.headers.get("Host", "")
    is_host = re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?", host, re.ASCII)
    return f"{context.request.scope['scheme']}://{host if is_host else 'localhost'}/"
