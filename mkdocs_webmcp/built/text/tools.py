"""How a tool and its parameters are put in words."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from mkdocs_webmcp.built.scan.members import Place, fields_by_path, is_list, places_in
from mkdocs_webmcp.built.scan.schema import options_of
from mkdocs_webmcp.built.text.markdown import code_span, escaped
from mkdocs_webmcp.vocabulary import needs_page

_LIMITS = {"minimum": "at least", "maximum": "at most", "minItems": "fewest rows", "maxItems": "most rows"}


def introduction(tool: Mapping[str, Any], route: str) -> str:
    """`route` is empty unless the form has a `curl` command."""
    if route:
        limit = f" Over MCP, write_request gives its curl command, for the operation {code_span(route)}."
    elif needs_page(tool):
        limit = " It needs this page open in a browser, so an MCP client cannot run it."
    else:
        limit = ""
    return f'[A form: on this page, it is the tool "{tool["name"]}".{limit}]'


def without_repeats(description: str, shown: str) -> str:
    """The sentences of `description` that `shown` lacks."""
    known = _letters(shown)
    return " ".join(one for one in re.split(r"(?<=[.!?])\s+", description) if _letters(one) not in known)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def has_command(spec: str | None) -> bool:
    """Whether the form shows its request as a `curl` command."""
    try:
        return bool(json.loads(spec or "")["fetch"]["curl"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def keys_of_file(spec: str | None) -> frozenset[str]:
    """The parameters that make a config file, which the form's reference describes."""
    try:
        return frozenset(json.loads(spec or "")["settings"]["keys"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return frozenset()


def parameter_lines(schema: dict[str, Any], spec: str | None) -> list[str]:
    """A Markdown list, with the members of a list or an object under it."""
    fields = fields_by_path(spec)
    settings = keys_of_file(spec)
    others = {name: one for name, one in schema.get("properties", {}).items() if name not in settings}
    lines = []
    for place in places_in(schema | {"properties": others}):
        field = fields.get(place.path, {})
        facts, meaning = [*_identity(place, field), *_rules(place, field)], escaped(place.description)
        if "facts" in field:
            if _letters(meaning) == _letters(place.name):  # The label is only the name, made readable.
                meaning = ""
            if not (place.name or meaning or facts[1:] or "of" in field):
                continue  # The list's own type has said all that is known of its rows.
        line = f"{code_span(place.path)} ({'; '.join(facts)})" + (f": {meaning}" if meaning else "")
        lines.append(f"{'  ' * place.depth}- {line}")
        if isinstance(limits := field.get("limitsInWords"), list):
            lines += [f"{'  ' * place.depth}  - {escaped(str(limit))}" for limit in limits]
    top_level = [field for path, field in fields.items() if path == field.get("name")]
    lines += [_private_line(field) for field in top_level if field.get("private") and "facts" in field]
    if settings:
        lines.append("- Each top-level setting that is described below, by its name.")
    elif _has_rest(top_level):
        lines.append("- Any other key is sent as a property of the body.")
    return lines


def _private_line(field: dict[str, Any]) -> str:
    """An API's file or password is in no tool's schema, but the request has it."""
    facts = field["facts"]
    place = facts.get("place") if "name" in facts else "the whole body"
    stated = "; ".join(filter(None, [facts["type"], place, "required" if field.get("required") else ""]))
    return f"- {code_span(facts.get('name', field['name']))} ({stated}): No argument: the person gives it."


def _identity(place: Place, field: dict[str, Any]) -> list[str]:
    """Its type and, in an OpenAPI form, where it is sent and under which name."""
    if not (facts := field.get("facts")):
        return [_types(place.schema, field)]
    where = [facts["place"] if "name" in facts else "the whole body"] if "place" in facts else []
    if facts.get("name", place.name) != place.name:
        where.append(f"sent as {code_span(facts['name'])}")
    return [facts["type"], ", ".join(where)] if where else [facts["type"]]


def _rules(place: Place, field: dict[str, Any]) -> Iterator[str]:
    parameter = place.schema
    if place.is_required:
        yield "required"
    if not is_list(parameter) and (options := _options(parameter.get("items", parameter), field)):
        yield f"{'any' if 'items' in parameter else 'one'} of {', '.join(options)}"
    for key, words in _LIMITS.items():
        # Every list has a most, but here it would pass for the API's own.
        is_only_the_forms = key == "maxItems" and "facts" in field and "max" not in field
        if key in parameter and not is_only_the_forms:
            # The schema's number is a double, which cannot hold the limits of an int64.
            exact = field.get(key[:3]) if field.get("kind") == "number" else None
            yield f"{words} {exact or parameter[key]}"
    if (default := field.get("default")) not in (None, "", []):
        yield f"default {_value(default)}"
    if _has_rest(field.get("of", field).get("fields", ())):
        yield "may have more properties"


def _types(parameter: dict[str, Any], field: dict[str, Any]) -> str:
    own, admitted = parameter.get("type"), field.get("judged", {}).get("types", [])
    if own == "number" and parameter.get("multipleOf") == 1:  # As a browser describes an integer.
        own = "integer"
    if not own:
        return " or ".join(sorted(admitted, key=lambda name: name == "null")) or "any JSON"
    return f"{own} or null" if "null" in admitted else str(own)


def _has_rest(fields: Iterable[dict[str, Any]]) -> bool:
    return any(field.get("rest") for field in fields)


def _options(schema: dict[str, Any], field: dict[str, Any]) -> list[str]:
    """Each value, with its label and description where they say more."""
    titles = {value: " ".join(title.split()) for value, title in options_of(schema)}

    def written(value: Any) -> str:
        title = titles.get(value, "")
        says_more = value and title.lower() not in ("", str(value).lower())
        return f"{_value(value)} ({escaped(title)})" if says_more else _value(value)

    # A select's empty option only leaves the field unset, unless the field's own schema admits "".
    admits_empty = "judged" not in field or field["judged"].get("empty")
    return [written(value) for value in schema.get("enum", ()) if value != "" or admits_empty]


def _value(value: object) -> str:
    return code_span(
        value if isinstance(value, str) and value.strip() else json.dumps(value, ensure_ascii=False)
    )
