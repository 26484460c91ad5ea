"""The official client, talking to a real `mkdocs-webmcp mcp`."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters, types

# No sound site keeps a worker busy, so this one never returns from matching a pattern.
STUCK_WORKER = """import time
from mkdocs_webmcp import patterns
patterns.matches = lambda *_: time.sleep(600)
from mkdocs_webmcp.mcp import worker
worker.main()"""
IMPATIENT = f"""import anyio
from mkdocs_webmcp import cli
from mkdocs_webmcp.mcp import source, supervisor
source.SECONDS, source.MAX_BYTES, supervisor.SECONDS = 2, 10**6, 5
start = anyio.open_process
anyio.open_process = lambda line, **options: start([line[0], "-c", {STUCK_WORKER!r}], **options)
cli.main()"""


async def texts_of_call(client, name, arguments):
    """Whether it failed, and its texts. The protocol's error for an unknown tool counts as a failure."""
    try:
        result = await client.call_tool(name, arguments)
    except MCPError as error:
        if error.code != types.INVALID_PARAMS:
            raise
        return True, [f"Error: {error.message}"]
    return result.is_error, [item.text for item in result.content]


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        listed = self.portal.call(self.client.list_tools).tools
        return {tool.name: tool.model_dump(by_alias=True, exclude_none=True) for tool in listed}

    def call(self, name, arguments=None):
        """Whether it failed, and its text."""
        failed, texts = self.texts(name, arguments)
        return failed, texts[0]

    def texts(self, name, arguments=None):
        return self.portal.call(texts_of_call, self.client, name, arguments or {})


def _line(arguments, impatient):
    program = ["-c", IMPATIENT] if impatient else ["-m", "mkdocs_webmcp"]
    return ["-P", *program, "mcp", *map(str, arguments)]


@contextmanager
def mcp_over_http(site, impatient=False):
    """The process, which also has its `url`. Ctrl+C must end it cleanly."""
    line = [sys.executable, *_line([site, "--http", "127.0.0.1:0"], impatient)]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, start_new_session=True) as server:
        try:
            server.url = next(one for one in server.stderr if one.startswith("Serving MCP at ")).split()[-1]
            yield server
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGINT)  # As a terminal does, so the workers get it too.
        printed = server.communicate(timeout=60)[1]
        assert (server.returncode, "Traceback" in printed) == (0, False), printed


@contextmanager
def mcp_agent(*arguments, impatient=False, cwd=None, **options):
    line = _line(arguments, impatient)
    server = StdioServerParameters(command=sys.executable, args=line, env=dict(os.environ), cwd=cwd)
    with connected(server, **options) as agent:
        yield agent


@contextmanager
def connected(server, **options):
    """`server` is a URL, or a program to start."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **options)) as client,
    ):
        yield Agent(portal, client)
