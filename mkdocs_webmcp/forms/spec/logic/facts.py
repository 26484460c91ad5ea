"""The values from outside a block that its templates read: those of `config.extra` and of `page`."""

import json
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.logic.keys import Lines, as_text
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.variables import dotted, variable_name
from mkdocs_webmcp.hosts import texts_in


def extra_values(context: BlockContext) -> Lines:
    def step(mapping: Mapping[Any, Any], name: str) -> Any:
        return next(value for key, value in mapping.items() if str(key) == name)

    for names in sorted({names for compiler in context.compilers for names in compiler.extras_used}):
        key, value = ".".join(["config.extra", *names]), _plain(reduce(step, names, context.page.extra))
        yield key, as_text(value)
        # The line above is the same for false and "false", which a template tells apart.
        yield f"quoted.{key}", isinstance(value, str) and _is_json(value)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def page_values(context: BlockContext) -> dict[str, str]:
    """The `page` values that the block reads. They stay out of `logic`, so a shared form is one entry."""
    block, page = context.block, context.page
    if any(variable_name(field.name) == "page" for field in block.fields):
        return {}
    # Pydantic would warn of an `output` that is a text, which its declared type does not show.
    texts = texts_in(block.model_dump(exclude={"name", "title", "description", "about"}, warnings=False))
    used = {name for text in texts if "page" in text for name in _page_names(text)}
    values = {"page.title": page.title, "page.url": page.url}
    return {name: value for name, value in values.items() if name in used}


def _page_names(text: str) -> frozenset[str]:
    try:
        return frozenset(_read_in(syntax.parse(text, expression=not syntax.has_template(text))))
    except InputError:  # Plain text, such as a label.
        return frozenset()


def _read_in(node: nodes.Node) -> Iterator[str]:
    if (names := dotted(node)) and names[0] == "page":
        yield ".".join(names)
    elif isinstance(node, nodes.For) and any(_read_in(node.target)):  # In `for page in pages`, it is an item.
        yield from (name for part in (node.iter, *node.else_) for name in _read_in(part))
    else:
        yield from (name for child in node.iter_child_nodes() for name in _read_in(child))
