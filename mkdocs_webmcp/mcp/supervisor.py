"""Gives the workers their jobs and their files, and replaces one that overruns or dies."""

import json
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from mkdocs_webmcp.built.site import SiteError

SECONDS = 10
"""The time limit for one job. It excludes waiting for the site's files, which has its own limit."""
_MAX_ANSWER = 60_000_000
_WORKERS = 4
"""There are several, so that one slow call does not block the others."""
_SECONDS_IN_LINE = 30
_BROKEN_PIPE = (
    anyio.IncompleteRead,
    anyio.DelimiterNotFound,
    anyio.BrokenResourceError,
    anyio.ClosedResourceError,
)

Read = Callable[[str], Awaitable[bytes | None]]


class Supervisor:
    def __init__(self) -> None:
        self._workers = [_Worker() for _ in range(_WORKERS)]
        self._idle = list(self._workers)
        self._vacancies = anyio.Semaphore(_WORKERS)
        self._is_stopped = False

    async def run(self, job: dict[str, Any], read: Read) -> dict[str, Any]:
        try:
            with anyio.fail_after(_SECONDS_IN_LINE):
                await self._vacancies.acquire()
        except TimeoutError as error:
            raise SiteError("the server is busy; try again") from error
        worker = self._idle.pop()  # Reuse the latest worker, so the others start only when calls overlap.
        try:
            if not self._is_stopped:
                return await worker.run(job, read)
        except SiteError:
            if not self._is_stopped:
                raise
        finally:
            self._idle.append(worker)
            self._vacancies.release()
        raise SiteError("the server is stopping")

    async def stop(self) -> None:
        self._is_stopped = True
        for worker in self._workers:
            await worker.stop()


class _Worker:
    """A process that starts with its first job."""

    def __init__(self) -> None:
        self._running: tuple[Process, BufferedByteReceiveStream] | None = None

    async def run(self, job: dict[str, Any], read: Read) -> dict[str, Any]:
        try:
            return await self._converse(job, read)
        except BaseException as error:
            # Stop it on cancellation too, or its late answer would be read as the next job's.
            await self.stop()
            if isinstance(error, TimeoutError):
                raise SiteError(f"the tool was stopped after {SECONDS} s") from error
            if isinstance(error, _BROKEN_PIPE):
                raise SiteError("the tool needed too much memory, or its spec is damaged") from error
            raise

    async def _converse(self, message: dict[str, Any], read: Read) -> dict[str, Any]:
        process, lines = self._running = self._running or await _start()
        assert process.stdin
        seconds = float(SECONDS)
        while True:
            started = anyio.current_time()
            with anyio.fail_after(seconds):
                await process.stdin.send(json.dumps(message).encode() + b"\n")
                reply: dict[str, Any] = json.loads(await lines.receive_until(b"\n", _MAX_ANSWER))
            if "failure" in reply:
                raise SiteError(reply["failure"])
            if "read" not in reply:
                return reply
            seconds -= anyio.current_time() - started
            try:
                data = await read(str(reply["read"]))
                message = {"text": None if data is None else data.decode(errors="replace")}
            except SiteError as error:
                message = {"error": str(error)}

    async def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            with anyio.CancelScope(shield=True), suppress(ProcessLookupError):
                running[0].kill()
                await running[0].aclose()


async def _start() -> tuple[Process, BufferedByteReceiveStream]:
    # Python imports from its working folder, and ours may be the site. So the worker starts elsewhere.
    command = [sys.executable, "-m", "mkdocs_webmcp.mcp.worker"]
    process = await anyio.open_process(command, stderr=None, cwd=Path(__file__).parents[2])
    assert process.stdout
    return process, BufferedByteReceiveStream(process.stdout)
