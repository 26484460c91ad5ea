"""Serves a site's tools over stateless Streamable HTTP."""

import json
import logging
import re
import socket
import sys
from contextlib import suppress
from typing import Any

import ada_url
import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mkdocs_webmcp.built.served.listing import AGREED
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp import messages
from mkdocs_webmcp.mcp.messages import BadRequestError
from mkdocs_webmcp.mcp.server import SiteServer

log = logging.getLogger(__name__)

_PATH = "/mcp"
_MOST_DISCARDED_BYTES = 10**8
"""A client that is still sending sees a lost connection and not the error, so the excess is read too."""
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
        # `_checked` applies the limit. It hands a message on as ASCII, which may be several times as long.
        max_request_body_size=10 * messages.MAX_BYTES,
        # A reverse proxy may pass any Host. The check of Origin below is what stops DNS rebinding.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    with_cors = CORSMiddleware(
        _checked(tools), allow_origins=["*"], allow_methods=["POST"], allow_headers=["*"]
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        origins = Headers(scope=scope).getlist("Origin") if scope["type"] == "http" else []
        is_allowed = all(_is_trusted(origin, site.site_url) for origin in origins)
        await (with_cors if is_allowed else _forbidden())(scope, receive, send)

    return guarded


def _checked(sdk: ASGIApp) -> ASGIApp:
    """Applies the endpoint's limits, and hands the SDK one message at a time."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].rstrip("/") != _PATH:
            await sdk(scope, receive, send)
            return
        # The SDK would redirect `/mcp/`, and behind a proxy that leads to plain HTTP.
        scope = {**scope, "path": _PATH, "raw_path": _PATH.encode()}
        MutableHeaders(scope=scope)["Accept"] = "application/json, text/event-stream"
        with suppress(ClientDisconnect):
            responder = await _responder_for(Request(scope, receive), sdk)
            await responder(scope, receive, send)

    return application


async def _responder_for(request: Request, sdk: ASGIApp) -> ASGIApp:
    if request.method != "POST":
        advice = "This is an MCP endpoint. Add its URL to your assistant.\n"
        return PlainTextResponse(advice, 405, {"Allow": "POST, OPTIONS"})
    revision, given = request.headers.get("MCP-Protocol-Version") or None, None
    try:
        given = await _json_of(request)
        if isinstance(given, list):
            # A client of the revision that has batches sends no header.
            messages.check_batch(given, revision or messages.WITH_BATCHES)
            replies = [await _reply_to(message, request, sdk) for message in given if "id" in message]
            return _json_response(replies) if replies else Response(status_code=202)
        if messages.revision_in(given) in (None, revision):  # Else the SDK reports the mismatch.
            messages.check_revision(revision)
    except BadRequestError as error:
        return _json_response(error.reply(given), error.status)
    return _with_body(given, sdk)


async def _json_of(request: Request) -> Any:
    if not re.match(r"application/json\s*(;|$)", request.headers.get("Content-Type", ""), re.IGNORECASE):
        raise BadRequestError("Send the request as application/json.", 415)
    body, size = bytearray(), 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > _MOST_DISCARDED_BYTES:
            break
        if size <= messages.MAX_BYTES:
            body += chunk
    messages.check_size(size)
    given = messages.parse(bytes(body))
    messages.check_depth(given)
    if not isinstance(given, list):
        messages.check_message(given)
    return given


def _with_body(message: object, sdk: ASGIApp) -> ASGIApp:
    """The SDK, with `message` in place of the body that has been read."""
    unread: list[Message] = [{"type": "http.request", "body": messages.encoded(message).encode()}]

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await sdk(scope, receive_again, send)

    return application


async def _reply_to(message: object, request: Request, sdk: ASGIApp) -> object:
    body = bytearray()

    async def collect(sent: Message) -> None:
        body.extend(sent.get("body", b""))

    await _with_body(message, sdk)(dict(request.scope), request.receive, collect)
    if not body:
        raise ClientDisconnect
    return json.loads(body)


def _json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


def _is_trusted(origin: str, site_url: str | None) -> bool:
    """Another site's page must not use a visitor's browser to read a site that is not public."""
    if _LOOPBACK.fullmatch(origin) or _NOT_A_WEB_PAGE.match(origin) or origin in AGREED["assistantOrigins"]:
        return True
    return site_url is not None and ada_url.check_url(site_url) and origin == ada_url.URL(site_url).origin


def _forbidden() -> ASGIApp:
    return _json_response(BadRequestError("Pages of this origin may not call this endpoint.").reply(), 403)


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
