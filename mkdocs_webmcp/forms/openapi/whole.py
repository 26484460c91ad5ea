"""What a block without `operation` stands for: a file's operations under their tags, and the keys of each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from mkdocs_webmcp.forms.block.model import OpenAPI
from mkdocs_webmcp.forms.block.model.behaviors import as_fetch
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys
from mkdocs_webmcp.forms.block.reader import block_from
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, display_name, quoted
from mkdocs_webmcp.forms.markup.operations import Line, Section, Unsent
from mkdocs_webmcp.forms.openapi.about import described, unsent
from mkdocs_webmcp.forms.openapi.bodies import BodyChoice, BodyChoiceError
from mkdocs_webmcp.forms.openapi.convert import Listing, block_of, merged, source_of, title_of, tool_names
from mkdocs_webmcp.forms.openapi.operations import (
    Operation,
    Unsendable,
    open_file,
    operations_in,
    webhooks_in,
)
from mkdocs_webmcp.forms.openapi.tags import Tags
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError
from mkdocs_webmcp.vocabulary import CHANGING_METHODS
from mkdocs_webmcp.wording import suggestion

_OF_ONE_OPERATION: tuple[tuple[str, ...], ...] = (
    *(("name",), ("title",), ("description",), ("action",), ("method",), ("examples",), ("checks",)),
    *(("output",), ("link",), ("lookup",), ("handler",), ("fetch", "body"), ("attributes", "id")),
)
"""The keys that cannot apply to every operation. `about` and `fields` have their own rules, below."""
_OF_A_NEW_FIELD = {"send", "type", "private"}
"""A field with none of these keys only changes one of the file's, so an unknown name is a slip."""


@dataclass(frozen=True)
class Form:
    """The block that one operation stands for."""

    keys: DerivedKeys
    diagnostics: Diagnostics


@dataclass(frozen=True)
class Entry:
    line: Line
    content: Form | Unsent


Group = tuple[Section, list[Entry]]


def groups_of(data: dict[str, Any], page: PageContext, diagnostics: Diagnostics) -> list[Group]:
    """The first group has no title. Problems go to `diagnostics`."""
    written = dict(data)
    source = source_of(written.pop("openapi"), diagnostics)
    if _refuses_keys(written, diagnostics) or not source:
        return []
    key = "file"
    try:
        root = open_file(source.file, page)
        operations = _readable_operations(root, diagnostics)
        listings = _listings(operations, page)
        about = described(root["info"]["description"].text)
        key = "tag"
        tags = Tags.of(root)
        grouped = tags.grouped(operations, source.tag)
    except (InputError, SchemaError) as error:
        diagnostics.add(("openapi", key), str(error))
        return []
    if source.tag:
        about = described(tags.description(source.tag))
    if isinstance(written.get("about"), str) and written["about"].strip():
        about = written.pop("about")
    shown = [one for members in grouped.values() for one in members]
    contents = _contents(shown, listings, source, written, diagnostics)
    groups = []
    for path, members in grouped.items():
        section = Section("", about, 0)
        if path:
            section = Section(tags.title(path[-1]), described(tags.description(path[-1])), len(path) - 1)
        read = (one for one in members if one.route in contents)
        groups.append(
            (section, [Entry(_line(one, listings[one.route]), contents[one.route]) for one in read])
        )
    return groups


def prose_around(groups: list[Group]) -> str:
    """The text outside the forms: that of the API, its tags and the operations that cannot be sent."""
    texts = []
    for section, entries in groups:
        texts += [section.title, section.about]
        for entry in entries:
            if isinstance(one := entry.content, Unsent):
                parameters = (parameter.description for parameter in one.parameters)
                texts += [entry.line.summary, one.about, *parameters, one.replies]
    return "\n\n".join(filter(None, texts))


def _readable_operations(root: Node, diagnostics: Diagnostics) -> list[Operation]:
    broken: list[SchemaError] = []
    operations = [*operations_in(root, broken), *webhooks_in(root, broken)]
    for error in broken:
        diagnostics.add(("openapi", "file"), str(error))
    if not operations and not broken:
        raise SchemaError(f"{display_name(root.file.path)} has no operations; add them under 'paths'")
    return operations


def _listings(operations: list[Operation], page: PageContext) -> dict[str, Listing]:
    """By route. Repeats are counted over the whole file, so that a tag's page gives the same tools."""
    titles = {one.route: title_of(one).casefold() for one in operations}
    counts = Counter(filter(None, titles.values()))
    names = tool_names(operations, page.tool_names())
    return {route: Listing(name, counts[titles[route]] > 1) for route, name in names.items()}


def _line(operation: Operation, listing: Listing) -> Line:
    return Line(
        listing.name,
        prose.line(operation.method),
        prose.line(operation.path),
        title_of(operation),
        listing.repeats_summary,
        operation.node["deprecated"].is_true,
    )


def _contents(
    operations: list[Operation],
    listings: dict[str, Listing],
    source: OpenAPI,
    written: dict[str, Any],
    diagnostics: Diagnostics,
) -> dict[str, Form | Unsent]:
    """By route. An operation with an error is left out."""
    contents: dict[str, Form | Unsent] = {}
    derived: list[tuple[Operation, DerivedKeys]] = []
    unused = _body_choices(source)
    for operation in operations:
        try:
            keys, used = _derived(operation, source, listings[operation.route])
            if isinstance(keys, Unsent):
                contents[operation.route] = keys
            else:
                derived.append((operation, keys))
                unused -= used
        except (InputError, SchemaError) as error:
            diagnostics.add(("openapi", "file"), str(error))
    if not diagnostics.errors:
        for key in sorted(unused):
            diagnostics.add(("openapi", key), f"{quoted(key)} fits the body of no operation; remove it")
    known = dict.fromkeys(name for _, keys in derived for name in _field_names(keys))
    if not diagnostics.errors:  # A broken operation may be the one that has the field.
        _check_field_names(written.get("fields"), known, diagnostics)
    if not derived and not diagnostics.errors:  # No form will check the written keys.
        block_from({"name": "api", "description": "An API."} | written, diagnostics)
    _check_effect(written.get("effect"), [operation for operation, _ in derived], diagnostics)
    for operation, keys in derived:
        own, own_diagnostics = _written_for(keys, written, known, diagnostics)
        contents[operation.route] = Form(
            merged(keys, own, operation, source, own_diagnostics), own_diagnostics
        )
    return contents


def _body_choices(source: OpenAPI) -> set[str]:
    return {key for key in ("media_type", "whole_body") if getattr(source, key)}


def _derived(
    operation: Operation, source: OpenAPI, listing: Listing
) -> tuple[DerivedKeys | Unsent, set[str]]:
    """The operation's keys, and which of the block's choices of a body fit it."""
    wanted = _body_choices(source)
    while True:
        choice = BodyChoice(source.media_type if "media_type" in wanted else None, "whole_body" in wanted)
        try:
            return block_of(operation, source.server, choice, listing), wanted
        except BodyChoiceError as error:
            wanted.remove(error.key)
        except Unsendable as error:
            return unsent(operation, error.reason), set()


# The keys that are written beside `openapi`.


def _refuses_keys(written: dict[str, Any], diagnostics: Diagnostics) -> bool:
    found = [(path, ".".join(path)) for path in _OF_ONE_OPERATION if _has(written, path)]
    if _turns_off(written.get("fetch")):
        found.append((("fetch",), "fetch: false"))
    for path, name in found:
        fix = "add 'operation' under 'openapi', or remove it"
        diagnostics.add(path, f"{quoted(name)} describes one operation; {fix}")
    return bool(found)


def _turns_off(fetch: Any) -> bool:
    with suppress(ValueError):  # The block's reader reports what is no truth value.
        return isinstance(fetch, str) and as_fetch(fetch) is None
    return False


def _has(value: Any, path: tuple[str, ...]) -> bool:
    return not path or (isinstance(value, dict) and path[0] in value and _has(value[path[0]], path[1:]))


def _check_effect(effect: Any, operations: list[Operation], diagnostics: Diagnostics) -> None:
    """Otherwise a DELETE that is added to the file would be called harmless, though nobody had judged it."""
    changing = [one.route for one in operations if one.method in CHANGING_METHODS]
    if changing and str(effect).lower() == "read-only":
        fix = "remove it, or write it in a block that has only the operations that read"
        diagnostics.add(("effect",), f"'read-only' does not describe {changing[0]}; {fix}")


def _field_names(keys: DerivedKeys) -> list[str]:
    return [field["name"] for field in keys.get("fields", ()) if not field.is_rest]


def _named(fields: Any) -> Iterator[tuple[int, dict[str, Any]]]:
    """With its index, each entry that has a name. The block's reader reports the others."""
    for at, field in enumerate(fields if isinstance(fields, list) else ()):
        if isinstance(field, dict) and isinstance(field.get("name"), str):
            yield at, field


def _check_field_names(fields: Any, known: dict[str, None], diagnostics: Diagnostics) -> None:
    for at, field in _named(fields):
        if field["name"] not in known and not _OF_A_NEW_FIELD & field.keys():
            fix = suggestion(field["name"], known) if known else "to add it to each, give it a 'type'"
            diagnostics.add(
                ("fields", at, "name"), f"no operation has a field {quoted(field['name'])}; {fix}"
            )


def _written_for(
    derived: DerivedKeys, written: dict[str, Any], known: dict[str, None], diagnostics: Diagnostics
) -> tuple[dict[str, Any], Diagnostics]:
    """A copy of the written keys, without the fields that only change other operations, and its lines."""
    own, names = deepcopy(written), _field_names(derived)
    fields = own.get("fields")
    of_others = {
        at
        for at, field in _named(fields)
        if field["name"] in known and field["name"] not in names and "send" not in field
    }
    if not (of_others and fields):
        return own, Diagnostics(dict(diagnostics.lines), dict(diagnostics.text_lines))
    kept = [at for at in range(len(fields)) if at not in of_others]
    own["fields"] = [fields[at] for at in kept]
    return own, Diagnostics(_renumbered(diagnostics.lines, kept), _renumbered(diagnostics.text_lines, kept))


def _renumbered(by_path: dict[KeyPath, Any], kept: list[int]) -> dict[KeyPath, Any]:
    """`kept` has the former index of each field that is left."""
    indexes: dict[str | int, int] = {old: new for new, old in enumerate(kept)}
    moved = {}
    for path, value in by_path.items():
        if path[:1] != ("fields",) or len(path) == 1:
            moved[path] = value
        elif path[1] in indexes:
            moved["fields", indexes[path[1]], *path[2:]] = value
    return moved
