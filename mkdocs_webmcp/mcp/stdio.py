"""Serves a site's tools on stdin and stdout."""

import json
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any, cast

import anyio
from mcp.server.stdio import stdio_server

from mkdocs_webmcp.mcp import messages
from mkdocs_webmcp.mcp.messages import BadRequestError, Message
from mkdocs_webmcp.mcp.server import SiteServer


async def serve_stdio(site: SiteServer) -> None:
    lines = cast("anyio.AsyncFile[str]", _Lines())
    try:
        async with stdio_server(lines, lines) as (incoming, outgoing):
            await site.run(incoming, outgoing, site.stdio_options)
    finally:
        await site.close()


@dataclass
class _Batch:
    awaited: list[object]
    """The ids of its requests that have no reply yet."""
    replies: list[Message] = field(default_factory=list)


class _Lines:
    """The SDK's stdin and stdout. It hands over a batch one message at a time, and gathers the replies."""

    def __init__(self) -> None:
        self._stdout = anyio.wrap_file(sys.stdout.buffer)
        self._revision: object = None
        self._batches: list[_Batch] = []

    async def __aiter__(self) -> AsyncIterator[str]:
        async for line in anyio.wrap_file(sys.stdin.buffer):
            if not line.strip():
                continue
            given = None
            try:
                given = messages.parse(line)
                messages.check_size(len(line.strip()))
                messages.check_depth(given)
                messages.check_revision(messages.revision_in(given))
                if isinstance(given, list):
                    self._begin_batch(given)
            except BadRequestError as error:
                await self._send(json.dumps(error.reply(given)))
                continue
            for message in given if isinstance(given, list) else [given]:
                if self._admit(message):
                    yield messages.encoded(message)

    def _begin_batch(self, batch: list[Message]) -> None:
        messages.check_batch(batch, self._revision)
        if ids := [message["id"] for message in batch if "id" in message]:
            self._batches.append(_Batch(ids))

    def _admit(self, message: Any) -> bool:
        """Notes the revision, and says whether the SDK is to get the message."""
        if not isinstance(message, dict) or not isinstance(params := message.get("params"), dict):
            return True
        if message.get("method") == "initialize":
            self._revision = params.get("protocolVersion")
        # A cancelled request gets no reply, which would hold back the rest of its batch.
        is_cancellation = message.get("method") == "notifications/cancelled"
        return not (is_cancellation and self._batch_of(params.get("requestId")))

    def _batch_of(self, request_id: object) -> _Batch | None:
        return next((batch for batch in self._batches if request_id in batch.awaited), None)

    async def write(self, line: str) -> None:
        message = json.loads(line) if self._batches else {}
        if "method" in message or not (batch := self._batch_of(message.get("id"))):
            await self._send(line.rstrip("\n"))
            return
        batch.awaited.remove(message["id"])
        batch.replies.append(message)
        if not batch.awaited:
            self._batches.remove(batch)
            await self._send(json.dumps(batch.replies))

    async def flush(self) -> None:
        """Each line is flushed as it is sent."""

    async def _send(self, text: str) -> None:
        await self._stdout.write(f"{text}\n".encode())
        await self._stdout.flush()
