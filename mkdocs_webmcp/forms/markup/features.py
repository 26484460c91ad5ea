"""Which optional scripts a form needs. `assets/entries/with-NAME.js` is the script of each."""

from collections.abc import Iterable, Iterator
from typing import Any

from mkdocs_webmcp.forms.markup.reference import has_reference
from mkdocs_webmcp.forms.spec.plan import Compiled

ARITHMETIC = frozenset({"+", "-", "*", "/", "//", "%", "**", "-x", "+x"})
NUMBER_FILTERS = frozenset({"abs", "float", "format", "int", "max", "min", "round"})
LIST_FILTERS = frozenset(
    {"first", "indent", "items", "keys", "last", "list", "map", "range"}
    | {"rejectattr", "selectattr", "sort", "sum", "tuples", "unique", "values"}
)
_LIST_FILTERS_THAT_CALCULATE = frozenset({"range", "sum"})
_DOCUMENT_FILTERS = frozenset({"totoml", "toyaml"})
_WITHOUT_TEMPLATES = frozenset({"data", "marks", "options", "rows", "schemas", "settings"})
"""The keys of a spec that may hold much, and never a template."""


def features_of(compiled: Compiled) -> list[str]:
    block, spec = compiled.block, compiled.spec
    used = set(_calls_in(spec))
    is_judged = any("judged" in field or "rest" in field for field in _at_any_depth(spec["fields"]))
    needs = {
        "calculations": used & (ARITHMETIC | NUMBER_FILTERS | _LIST_FILTERS_THAT_CALCULATE),
        "conditions": "conditional" in spec,
        "documents": used & _DOCUMENT_FILTERS,
        "editors": any("editor" in field for field in spec["fields"]),
        "handlers": "handler" in spec,
        "lists": any("of" in field or "fields" in field for field in spec["fields"]),
        "lookups": "lookup" in spec,
        "reference": has_reference(block),
        "requests": "fetch" in spec,
        "schemas": "schemas" in spec or is_judged,
        "sequences": used & LIST_FILTERS,
        # A preset fills in the form as a link does.
        "sharing": "share" in spec or any(example.label for example in block.examples),
        "split": block.layout == "split",
    }
    return [name for name, is_needed in needs.items() if is_needed]


def _at_any_depth(fields: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for field in fields:
        yield field
        yield from _at_any_depth([field["of"]] if "of" in field else field.get("fields", ()))


def _calls_in(spec: object) -> Iterator[str]:
    """The arithmetic and the filters in the trees of a spec's templates."""
    pending = [spec]
    while pending:
        part = pending.pop()
        if isinstance(part, dict):
            pending += (value for key, value in part.items() if key not in _WITHOUT_TEMPLATES)
        elif isinstance(part, list | tuple):
            pending += part
            match part:
                case ["|", "each", _, str(name), *_] | ["|", str(name), *_]:
                    yield name
                case [str(name), _, *_] if name in ARITHMETIC:
                    yield name
