"""Rules about the values that only the person enters."""

import re

from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.scan.members import fields_by_path
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.scan.tools import ToolForm
from mkdocs_webmcp.vocabulary import SPEC, behavior_of

_OVER_A_NETWORK = re.compile(
    r"http://(?!(localhost|[\w.-]+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])([:/?#]|$))", re.IGNORECASE
)


def unencrypted_credential(form: ToolForm, context: Context) -> Messages:
    """The form sends a [private value](private.md) over plain HTTP, where anyone on the network can read it.
    A browser also blocks such a request from an HTTPS page. Use `https://`. A server on the reader's own
    machine, such as `localhost`, is not reported.

    ```diff
    -action: http://api.example.com/kilns
    +action: https://api.example.com/kilns
     fields: [{name: token, private: true}]
     fetch: {headers: {Authorization: "Bearer {{ token }}"}}
    ```
    """
    urls = form.tool.get("servers", [form.tool.get("target", "")])
    if not behavior_of(form.tool).sends_request or not (plain := list(filter(_OVER_A_NETWORK.match, urls))):
        return
    for name, field in fields_by_path(attribute(form.tag, SPEC)).items():
        if field.get("private") and not field.get("server") and field.get("kind") != "file":
            yield f"it sends {quoted(name)} unencrypted to {quoted(plain[0])}; use https://"
