"""Runs the engine in a process of its own, since nothing else can stop a call that takes too long.

The protocol is JSON lines. The worker reads a job and prints its answer. To get one of the site's files, it
prints `{"read": path}` and reads the reply.
"""

import json
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from mkdocs_webmcp.engine import Answer, Engine, EngineError, OutOfMemoryError, SiteFiles, Tool

_MAX_MEMORY = 2 * 2**30


def _read(path: str) -> bytes | None:
    print(json.dumps({"read": path}), flush=True)
    reply = json.loads(sys.stdin.readline())
    if "error" in reply:
        raise OSError(reply["error"])
    return None if reply["text"] is None else str(reply["text"]).encode()


def _answer(engine: Engine, job: dict[str, Any]) -> Answer:
    try:
        if "spec" not in job:
            return engine.site_tool(job["name"], job["arguments"], SiteFiles(read=_read, **job["site"]))
        tool = Tool(job["spec"], job["language"], job["urls"], job["files"], _read)
        return engine.answer_over_mcp(tool, job["served"], job["arguments"])
    except OutOfMemoryError as error:
        return Answer("error", f"Error: this call can be answered only in a browser, since {error}")
    except EngineError as error:
        return Answer("error", f"Error: the tool's spec is damaged ({error}); the site must be built again")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which ends this process.
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    engine = Engine()
    while line := sys.stdin.readline():
        print(json.dumps(asdict(_answer(engine, json.loads(line)))), flush=True)


if __name__ == "__main__":
    main()
