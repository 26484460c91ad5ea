"""The keys of the block that an operation stands for."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from mkdocs_webmcp.forms.block.model import OpenAPI
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys
from mkdocs_webmcp.forms.block.reader import read_keys
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.fields import Budget, Position
from mkdocs_webmcp.forms.derived.merging import Merger
from mkdocs_webmcp.forms.derived.names import Names
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.about import MAX_TITLE, about_of, folded_about_of
from mkdocs_webmcp.forms.openapi.bodies import BodyChoice, BodyChoiceError, body_of, rest_of
from mkdocs_webmcp.forms.openapi.operations import Operation, find_operation, open_file
from mkdocs_webmcp.forms.openapi.parameters import parameter_fields, parameters_of, path_template
from mkdocs_webmcp.forms.openapi.presets import presets_of
from mkdocs_webmcp.forms.openapi.replies import replies_of, responses_of
from mkdocs_webmcp.forms.openapi.security import authentication_of, credentials_of
from mkdocs_webmcp.forms.openapi.servers import server_of
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.dialect import Dialect, Version
from mkdocs_webmcp.forms.schema.nodes import SchemaError
from mkdocs_webmcp.vocabulary import SITE_TOOL_NAMES

_DESCRIPTION_BUDGET = 500
_INHERITED = ("parameters", "servers", "summary", "description")
_READING = {"effect": "read-only", "autosubmit": True}
_EFFECTS: dict[str, dict[str, Any]] = {"get": _READING, "head": _READING, "delete": {"effect": "destructive"}}


@dataclass(frozen=True)
class Listing:
    """What tells an operation from the others in a whole API."""

    name: str
    repeats_summary: bool


def block_of(
    operation: Operation,
    server: str | None = None,
    choice: BodyChoice | None = None,
    listing: Listing | None = None,
) -> DerivedKeys:
    operation.check_sendable()
    # Parameters and the body take their names first, so that a clash renames a credential, not them.
    names, position = Names(), Position(Budget(), Dialect(Version.of(operation.root)))
    credentials = credentials_of(operation)
    parameters = parameter_fields(parameters_of(operation), credentials, names, position)
    body = body_of(operation, names, position, choice or BodyChoice())
    authentication = authentication_of(credentials, names)
    start, server_field = server_of(operation, server, names)
    body = replace(body, fields=[*body.fields, *rest_of(body, names)])
    fields = [*server_field, *authentication.fields, *parameters, *body.fields]
    headers = authentication.headers | {"Content-Type": body.content_type, "Accept": _accepted(operation)}
    keys = {
        "name": listing.name if listing else _tool_name(operation),
        "title": title_of(operation),
        "description": _description(operation, with_route=bool(listing and listing.repeats_summary)),
        "about": folded_about_of(operation) if listing else about_of(operation),
        **_EFFECTS.get(operation.method, {}),
        "method": operation.method,
        "action": start + path_template(operation.path, parameters),
        "fields": [field.written() for field in fields],
        "examples": presets_of(parameters, body),
        "fetch": {
            "curl": True,
            "success_if": "status >= 200 and status < 300",
            "headers": {name: value for name, value in headers.items() if value},
            **body.fetch,
            **authentication.fetch,
        },
    }
    block = DerivedKeys({key: value for key, value in keys.items() if value})
    block.api, block.route = _api_of(operation), prose.line(operation.route)
    block.replies = replies_of(operation)
    beside_ref = operation.path_item.layers[:-1]
    block.beside_ref = tuple(key for key in _INHERITED if any(layer[key] for layer in beside_ref))
    of_fields = {one.name: one.schema for one in fields if one.schema is not None}
    if of_fields or body.schema is not None:
        block.schemas = {"definitions": position.dialect.definitions, "fields": of_fields}
        block.schemas |= {} if body.schema is None else {"body": body.schema}
    return block


def _tool_name(operation: Operation) -> str:
    letters = unicodedata.normalize("NFKD", operation.id)
    name = "".join(one for one in letters if not unicodedata.combining(one))
    if not (name.isascii() and re.search("[A-Za-z]", name)):
        # `/kilns/id` and `/kilns/{id}` are two paths, and so are two that are not in Latin letters.
        path = operation.path.replace("{", " by ").encode("punycode").decode().rstrip("-")
        name = f"{operation.method} {path}"
    return "-".join(re.findall(r"[\w.-]+", name, re.ASCII))[:128]


def tool_names(operations: list[Operation], in_page: Collection[str] = ()) -> dict[str, str]:
    """By route. The tools of one page need different names, so a namesake of an earlier one gets a number."""
    in_file = _told_apart({one.route: _tool_name(one) for one in operations}, SITE_TOOL_NAMES)
    return _told_apart(in_file, in_page)


def _told_apart(own: dict[str, str], earlier: Collection[str]) -> dict[str, str]:
    taken, numbers, names = {*own.values(), *earlier}, dict.fromkeys(earlier, 1), {}
    for route, wanted in own.items():
        name, is_namesake = wanted, wanted in numbers
        numbers.setdefault(wanted, 1)
        while is_namesake and name in taken:
            numbers[wanted] += 1
            name = f"{wanted[:120]}-{numbers[wanted]}"
        taken.add(name)
        names[route] = name
    return names


def _api_of(operation: Operation) -> str:
    """With the title, since two sites on one origin share their storage, and may name their files alike."""
    root = operation.root
    return sha256(ascii([root.file.uri, root["info"]["title"].text]).encode()).hexdigest()[:12]


def title_of(operation: Operation) -> str:
    return prose.shortened(operation.summary, MAX_TITLE).removesuffix(".")


def _description(operation: Operation, *, with_route: bool) -> str:
    summary, details = prose.sentence(operation.summary), prose.plain(operation.description)
    route = prose.line(operation.route)
    if with_route:
        title = title_of(operation)
        text = f"{title} ({route}). {details if details.rstrip('.') != title else ''}".strip()
    else:
        is_repeated = details.lower().startswith(summary.lower().rstrip("."))
        text = (details if is_repeated else f"{summary} {details}").strip() or route
    if operation.node["deprecated"].is_true:
        text = f"Deprecated. {text}"
    return prose.shortened(text, _DESCRIPTION_BUDGET)


def _accepted(operation: Operation) -> str:
    """The Accept header. Empty if the default one, which asks for JSON, will do."""
    successes = (one for status, one in responses_of(operation).items() if status.startswith("2"))
    offered = list(dict.fromkeys(name for response in successes for name in response["content"].entries()))
    if "application/json" in map(media.essence, offered):
        return ""
    usable = [name for name in offered if media.is_header_value(name)]
    return next(filter(media.is_json, usable), ", ".join(usable) or ("*/*" if offered else ""))


# Replaces a block's `openapi` key by the keys that it stands for.


def expanded(data: dict[str, Any], page: PageContext, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """Returns None if the operation cannot be a form. `diagnostics` then says why."""
    written = dict(data)
    if not (source := source_of(written.pop("openapi"), diagnostics)):
        return None
    key = "file"
    try:
        root = open_file(source.file, page)
        key = "operation"
        operation = find_operation(root, source.operation or "")
        # An action of the author's own would leave the field for the server unused.
        has_own_action = "action" in written and not re.match(
            r"\{\{\s*(api_)?server\b", str(written["action"])
        )
        choice = BodyChoice(source.media_type, source.whole_body)
        derived = block_of(operation, "/" if has_own_action else source.server, choice)
    except (InputError, SchemaError) as error:
        diagnostics.add(("openapi", error.key if isinstance(error, BodyChoiceError) else key), str(error))
        return None
    return merged(derived, written, operation, source, diagnostics)


def source_of(data: Any, diagnostics: Diagnostics) -> OpenAPI | None:
    """What is written under `openapi`, or None if any of it is broken."""
    if not (source := read_keys(OpenAPI, data, ("openapi",), diagnostics)):
        return None
    # Left empty, either would silently publish every operation.
    for key in (key for key in ("operation", "tag") if key in data and data[key] is None):
        diagnostics.add(("openapi", key), f"'{key}' has no value; give it one, or remove it")
        return None
    if source.operation and source.tag:
        diagnostics.add(
            ("openapi", "tag"), "'tag' chooses several operations, and 'operation' one; remove one of the two"
        )
        return None
    return source


def merged(
    derived: DerivedKeys,
    written: dict[str, Any],
    operation: Operation,
    source: OpenAPI,
    diagnostics: Diagnostics,
) -> DerivedKeys:
    merger = Merger.into(diagnostics, "openapi")
    keys = merger.block(derived, written, operation.node.place)
    if source.server and "action" not in written:
        diagnostics.lines["action",] = merger.written.line_of(("openapi", "server"))
    return keys
