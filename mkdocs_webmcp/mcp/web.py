"""Serves a site's tools over stateless Streamable HTTP."""

import logging
import re
import socket
import sys

import ada_url
import uvicorn
from mcp import types
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp import apps
from mkdocs_webmcp.mcp.server import SiteServer
from mkdocs_webmcp.vocabulary import AGREED

log = logging.getLogger(__name__)

_PATH = "/mcp"
_MAX_BYTES = AGREED["maxMessageBytes"]
_SECONDS_TO_STOP = 2
_LOOPBACK = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
_NOT_A_WEB_PAGE = re.compile(r"(?!https?:)[a-z][\w+.-]*:", re.IGNORECASE)


async def serve_http(site: SiteServer, host: str, port: int) -> None:
    with _listen(host, port) as listener:
        if await site.look_at_site() and not site.site_url:
            log.warning("The site has no site_url, so links will lead to the host that a client connects to.")
        config = uvicorn.Config(
            _application(site), log_level="warning", ws="none", timeout_graceful_shutdown=_SECONDS_TO_STOP
        )
        await _WebServer(config, site, f"http://{host}:{listener.getsockname()[1]}{_PATH}").serve([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Uvicorn's own failure to bind gives no advice."""
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise SiteError(f"cannot listen on {host}:{port} ({reason}); give --http another address") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _application(site: SiteServer) -> ASGIApp:
    tools = site.streamable_http_app(
        streamable_http_path=_PATH,
        stateless_http=True,
        json_response=True,
        json_cancel_on_disconnect=True,
        max_request_body_size=_MAX_BYTES,
        # A reverse proxy may pass any Host. The check of Origin below is what stops DNS rebinding.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    with_cors = CORSMiddleware(
        _with_reply_headers(tools),
        allow_origins=["*"],
        allow_methods=["POST"],
        allow_headers=["*"],
        expose_headers=[apps.SESSION_HEADER],
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        origins = Headers(scope=scope).getlist("Origin") if scope["type"] == "http" else []
        is_allowed = all(_is_trusted(origin, site.site_url) for origin in origins)
        await (with_cors if is_allowed else _forbidden())(scope, receive, send)

    return guarded


def _with_reply_headers(application: ASGIApp) -> ASGIApp:
    """The SDK gives a handler no way to set a header."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        headers: dict[str, str] = {}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        await application({**scope, apps.REPLY_HEADERS: headers}, receive, send_with_headers)

    return wrapped


def _is_trusted(origin: str, site_url: str | None) -> bool:
    """Another site's page must not use a visitor's browser to read a site that is not public."""
    if _LOOPBACK.fullmatch(origin) or _NOT_A_WEB_PAGE.match(origin):
        return True
    return site_url is not None and ada_url.check_url(site_url) and origin == ada_url.URL(site_url).origin


def _forbidden() -> ASGIApp:
    error = {"code": types.INVALID_REQUEST, "message": "Pages of this origin may not call this endpoint."}
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": error}, 403)


class _WebServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: SiteServer, url: str) -> None:
        super().__init__(config)
        self._site, self._url = site, url

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(f"Serving MCP at {self._url}", file=sys.stderr, flush=True)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn would print a traceback for each request that it has to cancel.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        await self._site.close()
        await super().shutdown(sockets)
