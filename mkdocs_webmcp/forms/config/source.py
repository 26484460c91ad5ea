"""Opens the schema that a block names, and refuses one that no file could follow."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.nodes import Files, Node
from mkdocs_webmcp.forms.schema.references import child
from mkdocs_webmcp.wording import suggestion

_FORMATS = {".json": "json", ".yaml": "yaml", ".yml": "yaml", ".toml": "toml"}
_KEYWORDS = frozenset(
    {"$ref", "$dynamicRef", "$recursiveRef", "type", "enum", "const", "allOf", "anyOf", "oneOf", "not", "if"}
    | {"properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames"}
    | {"required", "dependencies", "dependentRequired", "dependentSchemas", "minProperties", "maxProperties"}
    | {"items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"}
    | {"pattern", "minLength", "maxLength", "minimum", "maximum", "multipleOf"}
)
_NOTES = frozenset({"$schema", "$id", "$comment", "id", "title", "description", "default", "examples"})


def format_of(writes: str | None) -> str:
    if writes is None:
        return "json"
    if "{" in writes or writes != " ".join(writes.split()) or not writes.isprintable():
        raise InputError(f"{quoted(writes)} is not a plain file name; write one like kiln.toml")
    ending = "." + writes.rpartition(".")[2].lower()
    if "." not in writes or ending not in _FORMATS:
        fix = "for another file, remove 'writes', and write an 'output' that uses 'settings'"
        raise InputError(f"{quoted(writes)} does not end in .json, .yaml, .yml or .toml; {fix}")
    return _FORMATS[ending]


def open_schema(link: str, page: PageContext) -> Node:
    if "://" in link:
        fix = "save that file in the docs folder, and write its path"
        raise InputError(f"{quoted(link)} is a URL, and the build fetches nothing; {fix}")
    if re.search(r"\.(json|ya?ml)#", link):
        raise InputError(f"{quoted(link)} has a #; write the part after it as 'at'")
    if PurePosixPath(link).suffix.lower() not in (".json", ".yaml", ".yml"):
        raise InputError(f"{quoted(link)} is not a .json, .yaml or .yml file; name one")
    page.find_input(link)
    root = Files(page).root(page.resolve_input(link))
    if root is None:
        raise InputError(f"{quoted(link)} cannot be read; check that it is there when the build starts")
    return root


def part_at(root: Node, pointer: str) -> Node:
    if pointer.startswith("#"):
        pointer = unquote(pointer[1:])
    if pointer and not pointer.startswith("/"):
        raise InputError(f"{quoted(pointer)} is not a JSON pointer; write it like /$defs/Name")
    node = root
    for step in pointer.split("/")[1:] if pointer != "/" else ():
        key = step.replace("~1", "/").replace("~0", "~")
        if (inner := child(node, key)) is None:
            keys = list(node.value) if isinstance(node.value, dict) else []
            fix = suggestion(key, keys) if keys else "write a pointer to a schema"
            raise node.error(
                f"{quoted(pointer)} leads to nothing, since there is no {quoted(key)} here; {fix}"
            )
        node = inner
    return node


def check_is_schema(node: Node) -> None:
    """Any mapping is a schema by the rules, but one without a keyword is some other file."""
    if isinstance(node.value, bool):
        return
    if not isinstance(node.value, dict):
        raise node.error("this is not a JSON Schema, which is a mapping; name the schema's file")
    if "openapi" in node.value and not node.keys:
        fix = "use 'openapi', or name one of its schemas with 'at'"
        raise node.error(f"this is an OpenAPI file, and not a JSON Schema; {fix}")
    if _KEYWORDS.isdisjoint(node.value) and not _NOTES.issuperset(node.value):
        has_parts = "$defs" in node.value or "definitions" in node.value
        fix = (
            "name one of its definitions with 'at'" if has_parts else "name the schema, and not a config file"
        )
        raise node.error(
            f"this is not a JSON Schema, since it has no keyword such as 'type' or 'properties'; {fix}"
        )
