"""Gives the worker its jobs and its files, and replaces it when it overruns or dies."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp.source import Source

SECONDS = 10
"""Of the worker's own time for one job. Waiting for the site has a limit of its own."""
_MAX_ANSWER = 10_000_000


class Supervisor:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._turn = anyio.Lock()
        self._worker: tuple[Process, BufferedByteReceiveStream] | None = None

    async def run(self, job: dict[str, Any]) -> dict[str, Any]:
        async with self._turn:
            try:
                return await self._converse(job)
            except BaseException as error:
                # Also when the client cancels: the answer would be taken for the next job's.
                await self.stop()
                if isinstance(error, TimeoutError):
                    raise SiteError(
                        f"the tool was stopped after {SECONDS} s; one of its patterns may run away"
                    ) from error
                if isinstance(
                    error, anyio.IncompleteRead | anyio.DelimiterNotFound | anyio.BrokenResourceError
                ):
                    raise SiteError("the tool needed too much memory, or its spec is damaged") from error
                raise

    async def _converse(self, message: dict[str, Any]) -> dict[str, Any]:
        process, lines = self._worker = self._worker or await _start()
        assert process.stdin
        seconds = float(SECONDS)
        while True:
            started = anyio.current_time()
            with anyio.fail_after(seconds):
                await process.stdin.send(json.dumps(message).encode() + b"\n")
                reply: dict[str, Any] = json.loads(await lines.receive_until(b"\n", _MAX_ANSWER))
            if "read" not in reply:
                return reply
            seconds -= anyio.current_time() - started
            try:
                data = await self._source.read(str(reply["read"]))
                message = {"text": None if data is None else data.decode(errors="replace")}
            except SiteError as error:
                message = {"error": str(error)}

    async def stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with anyio.CancelScope(shield=True), suppress(ProcessLookupError):
                worker[0].kill()
                await worker[0].aclose()


async def _start() -> tuple[Process, BufferedByteReceiveStream]:
    # Python imports from its working folder, and ours may be the site. So the worker starts elsewhere.
    command = [sys.executable, "-m", "mkdocs_webmcp.mcp.worker"]
    process = await anyio.open_process(command, stderr=None, cwd=Path(__file__).parents[2])
    assert process.stdout
    return process, BufferedByteReceiveStream(process.stdout)
