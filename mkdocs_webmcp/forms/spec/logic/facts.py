"""The values from outside a block that its templates read: those of `config.extra` and of `page`."""

import json
from collections.abc import Mapping
from functools import reduce
from typing import Any

from mkdocs_webmcp.forms.spec.logic.keys import Lines, as_text
from mkdocs_webmcp.forms.spec.plan import BlockContext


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
    used = {name for compiler in context.compilers for name in compiler.page_used}
    values = {"title": context.page.title, "url": context.page.url}
    return {f"page.{name}": value for name, value in values.items() if name in used}
