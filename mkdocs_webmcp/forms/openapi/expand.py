"""Replaces a block's `openapi` key by the keys that it stands for."""

import re
from typing import Any

from mkdocs_webmcp.forms.block.model import OpenAPI
from mkdocs_webmcp.forms.block.reader import read_keys
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError
from mkdocs_webmcp.forms.openapi.bodies import BodyChoice, BodyChoiceError
from mkdocs_webmcp.forms.openapi.convert import block_of
from mkdocs_webmcp.forms.openapi.merging import Merger
from mkdocs_webmcp.forms.openapi.nodes import OpenAPIError
from mkdocs_webmcp.forms.openapi.operations import find_operation, open_file
from mkdocs_webmcp.forms.page import PageContext


def expanded(data: dict[str, Any], page: PageContext, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """Returns None if the operation cannot be a form. `diagnostics` then says why."""
    written = dict(data)
    if not (source := read_keys(OpenAPI, written.pop("openapi"), ("openapi",), diagnostics)):
        return None
    key = "file"
    try:
        root = open_file(source.file, page)
        key = "operation"
        operation = find_operation(root, source.operation)
        # An action of the author's own would leave the field for the server unused.
        has_own_action = "action" in written and not re.match(
            r"\{\{\s*(api_)?server\b", str(written["action"])
        )
        choice = BodyChoice(source.media_type, source.whole_body)
        derived = block_of(operation, "/" if has_own_action else source.server, choice)
    except (InputError, OpenAPIError) as error:
        diagnostics.add(("openapi", error.key if isinstance(error, BodyChoiceError) else key), str(error))
        return None
    as_written = Diagnostics(diagnostics.lines, diagnostics.text_lines)
    diagnostics.lines, diagnostics.text_lines = {}, {}
    keys = Merger(as_written, diagnostics).block(derived, written, operation.node.place)
    if source.server and "action" not in written:
        diagnostics.lines["action",] = as_written.line_of(("openapi", "server"))
    return keys
