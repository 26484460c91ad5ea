"""Runs the engine in a process of its own, since nothing else can stop a call that takes too long.

The protocol is JSON lines. The worker reads a job and prints the tool layer's
reply, or else a `failure`. To get one of the site's files, it
prints `{"read": path}` and reads the reply.
"""

import json
import re
import signal
import sys
from contextlib import suppress
from typing import Any

from mkdocs_webmcp.engine import Engine, EngineError, OutOfMemoryError, SiteFiles

_MAX_MEMORY = 2 * 2**30
_HALF_A_PAIR = re.compile(r"(\\\\)|\\ud[89a-f]..")
"""In what `JSON.stringify` writes, which escapes no whole pair. An escaped backslash is skipped."""


def _read(path: str) -> bytes | None:
    print(json.dumps({"read": path}), flush=True)
    reply = json.loads(sys.stdin.readline())
    if "error" in reply:
        raise OSError(reply["error"])
    return None if reply["text"] is None else str(reply["text"]).encode()


def _reply(engine: Engine, job: dict[str, Any]) -> str:
    site = SiteFiles(job["root"], _read, deploy=job["deploy"])
    try:
        return engine.mcp_reply(job["message"], job["isStateless"], site)
    except OutOfMemoryError as error:
        return json.dumps({"failure": f"this call can be answered only in a browser, since {error}"})
    except EngineError as error:
        return json.dumps({"failure": f"the tool's spec is damaged ({error}); the site must be built again"})


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which ends this process.
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    engine = Engine()
    while line := sys.stdin.readline():
        # A spec can spell half of a surrogate pair, which the protocol cannot carry.
        reply = _HALF_A_PAIR.sub(lambda found: found[1] or "?", _reply(engine, json.loads(line)))
        sys.stdout.buffer.write(f"{reply}\n".encode())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
