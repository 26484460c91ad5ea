"""The MCP server: lists a site's tools, and answers calls to them."""

import logging
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from mkdocs_webmcp.built import catalog
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.built.specs import read_spec
from mkdocs_webmcp.engine import EngineError
from mkdocs_webmcp.mcp.offer import Offer, read_offer
from mkdocs_webmcp.mcp.source import Source
from mkdocs_webmcp.mcp.supervisor import Supervisor
from mkdocs_webmcp.vocabulary import IN_THE_CORE
from mkdocs_webmcp.wording import suggestion

log = logging.getLogger(__name__)


class SiteServer:
    def __init__(self, source: Source, language: str | None) -> None:
        self._source = source
        self._language = language
        self._supervisor = Supervisor(source)
        self._known: tuple[bytes, Offer] | None = None

    async def _offer(self) -> Offer:
        """Asked of the site each time, so that a redeploy is noticed."""
        data = await self._source.read(catalog.PATH)
        if data is None:
            raise SiteError(
                f"{self._source.root(None)} has no {catalog.PATH}; name the root of a site that has tools, "
                "and that was built with a current mkdocs-webmcp"
            )
        if not self._known or self._known[0] != data:
            self._known = data, read_offer(data, self._language)
        return self._known[1]

    async def list_tools(self, context: ServerRequestContext[Any], _: object) -> types.ListToolsResult:
        try:
            offer = await self._offer()
        except SiteError as error:
            log.error("%s", error)
            raise MCPError(types.INTERNAL_ERROR, str(error)) from error
        # Whatever a site claims, nothing here sends or changes anything.
        hints = types.ToolAnnotations(read_only_hint=True)
        listed = (tool.model_dump(by_alias=True, exclude_none=True) for tool in offer.descriptions)
        return types.ListToolsResult(tools=[types.Tool(**tool, annotations=hints) for tool in listed])

    async def call_tool(
        self, context: ServerRequestContext[Any], call: types.CallToolRequestParams
    ) -> types.CallToolResult:
        earlier = self._known and self._known[1].descriptions
        try:
            offer = await self._offer()
            if earlier and earlier != offer.descriptions:
                await context.session.send_tool_list_changed()
            answer = await self._supervisor.run(
                self._job(offer, call.name) | {"arguments": call.arguments or {}}
            )
        except (SiteError, EngineError) as error:
            answer = {"status": "error", "text": f"Error: {error}"}
        # A spec can spell half of a surrogate pair, which the protocol cannot carry.
        text = types.TextContent(text=str(answer["text"]).encode(errors="replace").decode())
        return types.CallToolResult(content=[text], is_error=answer["status"] != "ok")

    def _job(self, offer: Offer, name: str) -> dict[str, Any]:
        names, root = [tool.name for tool in offer.descriptions], self._source.root(offer.url)
        if name not in names:
            raise SiteError(f"the site has no tool {name[:128]!r}; {suggestion(name, names)}")
        if not (entry := offer.entries.get(name)):
            return {"name": name, "site": {"root": root, "language": offer.language, "deploy": offer.deploy}}
        urls = {role: _absolute(url, root) for role, url in entry.urls.items()}
        files = {"rows": entry.rows, "data": entry.data}
        return {
            "spec": read_spec(entry.spec, IN_THE_CORE),
            "language": entry.lang,
            "urls": urls,
            "files": files,
        }

    async def serve(self) -> None:
        server = Server(
            "mkdocs-webmcp",
            version=version("mkdocs-webmcp"),
            on_list_tools=self.list_tools,
            on_call_tool=self.call_tool,
        )
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        try:
            async with stdio_server() as (incoming, outgoing):
                await server.run(incoming, outgoing, options)
        finally:
            await self._supervisor.stop()


def _absolute(url: str, root: str) -> str:
    import ada_url

    try:
        return str(ada_url.join_url(root, url))
    except ValueError as error:
        raise SiteError("the tool's link is damaged; the site must be built again") from error
