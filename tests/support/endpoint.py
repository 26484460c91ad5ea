"""A built site's `server.mjs`, running in Node, and plain requests to it."""

import json
import subprocess
from contextlib import contextmanager

import httpx2

from tests.support.sites import ROOT


@contextmanager
def listening(*line, cwd=None):
    """Runs a program that prints its port, and gives its origin."""
    with subprocess.Popen(line, stdout=subprocess.PIPE, cwd=cwd) as program:
        try:
            yield f"http://127.0.0.1:{int(program.stdout.readline())}"
        finally:
            program.terminate()


@contextmanager
def running_endpoint(site):
    """Gives its URL."""
    with listening("node", ROOT / "tests/support/endpoint.js", site) as origin:
        yield f"{origin}/mcp"


def replies_to(site, requests):
    """Hands requests straight to `server.mjs`, several at a time. `endpoint_batch.js` has their keys."""
    line = ["node", ROOT / "tests/support/endpoint_batch.js", site]
    return json.loads(subprocess.check_output(line, input=json.dumps(requests).encode(), timeout=600))


def call_request(name, arguments):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    body = json.dumps(message | {"params": {"name": name, "arguments": arguments}})
    return {"body": body.replace("NaN", "1e999")}  # JSON has no NaN, but its readers can overflow.


def answer_in(reply):
    """Whether the call failed, and its text."""
    assert reply["status"] == 200, reply
    message = json.loads(reply["text"])
    if message.get("error", {}).get("code") == -32602:  # An unknown tool.
        return True, f"Error: {message['error']['message']}"
    result = message["result"]
    return result["isError"], result["content"][0]["text"]


def get(url):
    return httpx2.get(url, trust_env=False, timeout=120)


def post(url, body, **headers):
    content = body if isinstance(body, str) else json.dumps(body)
    headers = {"Content-Type": "application/json", **headers}
    return httpx2.post(url, content=content, headers=headers, trust_env=False, timeout=120)


def call(url, name, arguments=None):
    params = {"name": name, "arguments": arguments or {}}
    result = post(url, {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).json()["result"]
    return result["content"][0]["text"]
