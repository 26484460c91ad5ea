"""Names and lean schemas that every vendor's client accepts."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from itertools import count
from typing import Any

from mkdocs_webmcp.built.scan.admitted import json_branches
from mkdocs_webmcp.built.scan.members import as_entered, is_list, path_to
from mkdocs_webmcp.patterns import is_portable

# Names that every vendor's client accepts. One bad name can fail each request of a conversation.

_LONGEST = 64


def safe_tool_name(name: str) -> str:
    """Cursor refuses a dot, and Gemini a name that begins with a digit."""
    safe = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
    return (safe if re.match("[A-Za-z_]", safe) else f"tool_{safe}")[:_LONGEST]


def safe_parameter_name(name: str) -> str:
    if re.fullmatch(r"[\w.-]+", name, re.ASCII):
        return name[:_LONGEST]
    return re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII).strip("_")[:_LONGEST] or "parameter"


def renamed(
    names: Iterable[str], make_safe: Callable[[str], str], taken: Iterable[str] = ()
) -> dict[str, str]:
    """Maps each name to a unique safe one. A name that is already safe is never changed or reused."""
    names = list(names)
    used, safe_names = {*names, *taken}, {}
    for name in names:
        if (safe := make_safe(name)) != name:
            numbered = (f"{safe[: _LONGEST - 6]}_{number}" for number in count(2))
            safe = next(one for one in numbered if one not in used) if safe in used else safe
        used.add(safe)
        safe_names[name] = safe
    return safe_names


# A lean schema that every vendor's client accepts, from the one that Chromium gives a form.

Schema = dict[str, Any]

_FORMATS = {"date": "A date, as YYYY-MM-DD.", "email": "An email address.", "uri": "A URL."}
_ONLY_JAVASCRIPT = re.compile(r"\\[pPkc]|\\u\{|\(\?<|\[\^?\]")
"""A validator in another language, such as Python's, refuses a schema whose pattern has one of these."""


def lean_schema(
    schema: Schema, with_defaults: Collection[str], already_lean: Collection[str] = ()
) -> tuple[Schema, dict[str, str]]:
    """The schema, and the form's own name for each parameter that had to be renamed.

    `with_defaults` has the paths of the fields that have a default. `already_lean` names a file's settings.
    """
    names = renamed(schema["properties"], safe_parameter_name)
    lean = {
        "type": "object",
        "properties": {
            names[name]: one if name in already_lean else _lean(one, name, with_defaults)
            for name, one in schema["properties"].items()
        },
        "required": [names[name] for name in schema["required"] if name not in with_defaults],
        **_some(schema, "additionalProperties"),
    }
    return lean, {safe: name for name, safe in names.items() if safe != name}


def _lean(parameter: Schema, path: str, with_defaults: Collection[str], *, is_member: bool = False) -> Schema:
    lean: Schema
    if "type" not in parameter and "type" in as_entered(parameter):
        first, *others = parameter["anyOf"]
        lean = _lean(first | _some(parameter, "description"), path, with_defaults, is_member=is_member)
        own = {key: one for key, one in lean.items() if key != "description"}
        if any("const" in one for one in others):
            empty = {"type": "string", "maxLength": 0}  # Some clients turn `const` into an `enum`.
            others = [*(one for one in others if "const" not in one), empty]
        return {"anyOf": [own, *others], **_some(lean, "description")}
    if "type" not in parameter:
        # A site that an earlier release built lists no types.
        lean = {"anyOf": parameter.get("anyOf") or json_branches()}
        remark = "Any JSON value, as it is and not within a string."
    elif is_list(parameter):
        row = _lean(parameter["items"], f"{path}[]", with_defaults, is_member=True)
        lean, remark = {"type": "array", "items": row, **_some(parameter, "minItems", "maxItems")}, ""
    elif "properties" in parameter:
        members = {
            name: _lean(member, path_to(path, name), with_defaults, is_member=True)
            for name, member in parameter["properties"].items()
        }
        lean, remark = {"type": "object", "properties": members, **_some(parameter, "required")}, ""
        lean |= _some(parameter, "additionalProperties")
    elif "items" in parameter:
        items, remark = _choice(parameter["items"])
        lean = {"type": "array", "items": items}
    elif parameter["type"] in ("number", "integer"):
        lean, remark = _number(parameter)
    elif "enum" in parameter:
        lean, remark = _choice(parameter)
        if path in with_defaults and "" in parameter["enum"]:
            # Leaving it out gives the default, so the empty option must stay possible.
            values = json.dumps([*lean.pop("enum", ()), ""], ensure_ascii=False)
            remark = f"One of {values}. {remark}".strip()
    else:
        lean, remark = _member_text(parameter) if is_member else _text(parameter)
    description = str(parameter.get("description", "")).strip()
    if remark:
        stop = "" if not description or description[-1] in ".?!:。？！：" else "."
        description = f"{description}{stop} {remark}".lstrip()
    return lean | ({"description": description} if description else {})


def _some(parameter: Schema, *keys: str) -> Schema:
    return {key: parameter[key] for key in keys if key in parameter}


def _choice(parameter: Schema) -> tuple[Schema, str]:
    """Gemini refuses an empty option. Unless there is a default, leaving the parameter out means the same."""
    values = [value for value in dict.fromkeys(parameter["enum"]) if value]
    labels = {option["const"]: " ".join(option.get("title", "").split()) for option in parameter["anyOf"]}
    explanations = [
        f"{value}: {labels[value]}" for value in values if _adds_something(labels.get(value, ""), value)
    ]
    return {"type": "string", **({"enum": values} if values else {})}, "; ".join(explanations)


def _adds_something(label: str, value: str) -> bool:
    def letters(text: str) -> str:
        return re.sub(r"[\s_-]+", "", text).casefold()

    return letters(label) not in ("", letters(value))


def _number(parameter: Schema) -> tuple[Schema, str]:
    """Ajv divides in floating point, so it would refuse 19.99 as a multiple of 0.01."""
    step = parameter.get("multipleOf")
    limits = _some(parameter, "minimum", "maximum", "enum")
    if step is None or step % 1:
        return {"type": parameter["type"], **limits}, f"In steps of {step}." if step else ""
    return {"type": "integer", **limits, **({"multipleOf": step} if step > 1 else {})}, ""


def _member_text(member: Schema) -> tuple[Schema, str]:
    """The build wrote this schema, not Chromium: its pattern is anchored, and its format has no note."""
    pattern = (
        {"pattern": member["pattern"].removeprefix("^(?:").removesuffix(")$")} if "pattern" in member else {}
    )
    lean, remark = _text(member | pattern)
    shape = _FORMATS.get(member.get("format", ""), "")
    return lean | _some(member, "minLength", "maxLength"), f"{shape} {remark}".strip()


def _text(parameter: Schema) -> tuple[Schema, str]:
    """Chromium gives a time's pattern as a `format`, which a strict validator refuses."""
    lean, shape = {"type": parameter["type"]}, parameter.get("format", "")
    if shape.startswith("^"):
        return lean | {"pattern": shape}, ""
    if (pattern := parameter.get("pattern")) is None:
        return lean, ""
    if is_portable(pattern) and not _ONLY_JAVASCRIPT.search(pattern):
        # HTML matches the whole text, and JSON Schema any part.
        return lean | {"pattern": f"^(?:{pattern})$"}, ""
    return lean, f"It must match {pattern}"
