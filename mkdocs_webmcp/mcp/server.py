"""Serves a site's tools with the official SDK."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, cast

import anyio
from mcp import MCPError, types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.context import CallNext, HandlerResult
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from mkdocs_webmcp.built.served.listing import VIEW_META, VIEW_MIME_TYPE, tool_of
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp import apps
from mkdocs_webmcp.mcp.offer import Offer
from mkdocs_webmcp.mcp.source import Source
from mkdocs_webmcp.mcp.tools import SiteTools

log = logging.getLogger(__name__)

_RESOURCE_NOT_FOUND = -32002
GREETING_SECONDS = 3
"""How long a client's first request waits for the site's name. Some clients give up after 10 s."""


class SiteServer(Server[Any]):
    def __init__(self, source: Source, language: str | None) -> None:
        self._tools = SiteTools(source, language)
        self._changes = InMemorySubscriptionBus()
        self._listeners = ListenHandler(self._changes)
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
        self._stdio_options = self.create_initialization_options(NotificationOptions(tools_changed=True))
        self.middleware.extend([self._greet, _offer_apps])

    def get_capabilities(self, *arguments: Any, **options: Any) -> types.ServerCapabilities:
        """Only clients with MCP Apps hear of resources: see `_offer_apps`."""
        return super().get_capabilities(*arguments, **options).model_copy(update={"resources": None})

    @property
    def server_info_stamp(self) -> dict[str, Any]:
        """The SDK would keep the first name, which may date from before the site answered."""
        return self.server_info.model_dump(by_alias=True, mode="json", exclude_none=True)

    @property
    def site_url(self) -> str | None:
        return self._tools.root(self._offer)

    async def serve_stdio(self) -> None:
        try:
            async with stdio_server() as (incoming, outgoing):
                await self.run(incoming, outgoing, self._stdio_options)
        finally:
            await self.close()

    async def close(self) -> None:
        self._listeners.close()
        await self._tools.close()

    async def look_at_site(self) -> bool:
        """Learns the site's name, unless the site is slow or broken. Returns whether it did."""
        with anyio.move_on_after(GREETING_SECONDS):
            try:
                await self._current_offer()
            except SiteError as error:  # The client hears of it when it lists the tools.
                log.error("%s", error)
        return self._offer is not None

    async def _greet(self, ctx: ServerRequestContext[Any], call_next: CallNext) -> HandlerResult:
        if ctx.method in ("initialize", "server/discover"):
            await self.look_at_site()
        return await call_next(ctx)

    async def _current_offer(self) -> Offer:
        offer = await self._tools.offer()
        earlier, self._offer = self._offer, offer
        self.name = self._stdio_options.server_name = offer.listing.name
        self.instructions = self._stdio_options.instructions = offer.listing.instructions
        if _lists_differ(earlier, offer):
            await self._changes.publish(ToolsListChanged())
        return offer

    async def _list_tools(self, context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        with _as_protocol_error():
            listing = (await self._current_offer()).listing
        tools = listing.tools_with_views if apps.has_apps(context) else listing.tools
        return types.ListToolsResult(tools=[types.Tool(**tool) for tool in tools])

    async def _list_resources(self, *_: object) -> types.ListResourcesResult:
        with _as_protocol_error():
            listing = (await self._current_offer()).listing
        return types.ListResourcesResult(resources=[types.Resource(**one) for one in listing.resources])

    async def _list_templates(self, *_: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[])

    async def _read_resource(
        self, context: ServerRequestContext[Any], params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        with _as_protocol_error():
            html = await self._tools.view(await self._current_offer(), params.uri, _root_of(context))
        if html is None:
            is_older = context.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS
            code = _RESOURCE_NOT_FOUND if is_older else types.INVALID_PARAMS
            raise MCPError(code, "Resource not found", {"uri": params.uri})
        view = types.TextResourceContents(
            uri=params.uri, mime_type=VIEW_MIME_TYPE, text=html, _meta=VIEW_META
        )
        return types.ReadResourceResult(contents=[view])

    async def _call_tool(
        self, context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        earlier = self._offer
        try:
            offer = await self._current_offer()
            # The revisions of 2025 notify on the connection, which only stdio keeps open.
            has_connection = context.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS and not context.request
            if has_connection and _lists_differ(earlier, offer):
                await context.session.send_tool_list_changed()
            texts, failed = await self._tools.call(offer, call.name, call.arguments or {}, _root_of(context))
        except SiteError as error:
            texts, failed = [f"Error: {error}"], True
        return types.CallToolResult(content=[types.TextContent(text=text) for text in texts], is_error=failed)


async def _offer_apps(ctx: ServerRequestContext[Any], call_next: CallNext) -> HandlerResult:
    """To a client without MCP Apps, this server has no resources."""
    # A chat may read a view over another connection than the one that listed it.
    names_view = tool_of(str((ctx.params or {}).get("uri")))
    if ctx.method.startswith("resources/") and not (names_view or apps.has_apps(ctx)):
        raise MCPError(types.METHOD_NOT_FOUND, "Method not found", ctx.method)
    result = await call_next(ctx)
    if ctx.method in ("initialize", "server/discover") and apps.has_apps(ctx):
        apps.remember_apps(ctx)
        greeting = cast("dict[str, Any]", result)
        return greeting | {"capabilities": greeting["capabilities"] | apps.CAPABILITIES}
    return result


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
