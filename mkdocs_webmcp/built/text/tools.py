"""How a tool and its parameters are put in words."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from mkdocs_webmcp.built.scan.members import Place, fields_by_path, is_list, places_in
from mkdocs_webmcp.built.scan.schema import options_of
from mkdocs_webmcp.built.text.markdown import code_span, escaped
from mkdocs_webmcp.vocabulary import needs_page

_LIMITS = {"minimum": "at least", "maximum": "at most"}
_ROWS = {"minItems": "fewest rows", "maxItems": "most rows"}


def introduction(tool: Mapping[str, Any]) -> str:
    limit = (
        " It needs this page open in a browser, so an MCP client cannot run it." if needs_page(tool) else ""
    )
    return f'[A form: on this page, it is the tool "{tool["name"]}".{limit}]'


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
        parameter = place.schema
        field = fields.get(place.path, {})
        facts = _identity(place, field)
        if place.is_required:
            facts.append("required")
        if not is_list(parameter) and (options := _options(parameter.get("items", parameter), field)):
            facts.append(f"{'any' if 'items' in parameter else 'one'} of {', '.join(options)}")
        facts += [f"{words} {parameter[key]}" for key, words in (_LIMITS | _ROWS).items() if key in parameter]
        if (default := field.get("default")) not in (None, "", []):
            facts.append(f"default {_value(default)}")
        if _has_rest(field.get("of", field).get("fields", ())):
            facts.append("may have more properties")
        meaning = escaped(place.description)
        if "facts" in field and not place.name and len(facts) == 1 and not (meaning or "fields" in field or "of" in field):
            continue  # The list's own type has said all that is known of its rows.
        line = f"{code_span(place.path)} ({'; '.join(facts)})" + (f": {meaning}" if meaning else "")
        lines.append(f"{'  ' * place.depth}- {line}")
        if isinstance(limits := field.get("limitsInWords"), list):
            lines += [f"{'  ' * place.depth}  - {escaped(str(limit))}" for limit in limits]
    top_level = (field for path, field in fields.items() if path == field.get("name"))
    if settings:
        lines.append("- Each top-level setting that is described below, by its name.")
    elif _has_rest(top_level):
        lines.append("- Any other key is sent as a property of the body.")
    return lines


def _identity(place: Place, field: dict[str, Any]) -> list[str]:
    """Its type and, in an OpenAPI form, where it is sent and under which name."""
    if not (facts := field.get("facts")):
        return [_types(place.schema, field)]
    where = [facts["place"] if "name" in facts else "the whole body"] if "place" in facts else []
    if facts.get("name", place.name) != place.name:
        where.append(f"sent as {code_span(facts['name'])}")
    is_date = field.get("type") == "date"
    return [facts["type"] + (", as YYYY-MM-DD" if is_date else ""), *([", ".join(where)] if where else [])]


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
