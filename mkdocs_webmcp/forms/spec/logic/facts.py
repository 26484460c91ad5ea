"""The values from outside a block that its templates read: those of `config.extra` and of `page`."""

import json
from collections.abc import Mapping
from typing import Any

from mkdocs_webmcp.forms.spec.extras import Names, extras_read
from mkdocs_webmcp.forms.spec.logic.keys import Lines, as_text
from mkdocs_webmcp.forms.spec.plan import BlockContext


def extra_values(context: BlockContext, parts: Mapping[Names, Any]) -> Lines:
    """`parts` stand for the values that are published only in part."""
    for names, whole in extras_read(context).items():
        key, value = ".".join(["config.extra", *names]), _plain(parts.get(names, whole))
        yield f"partial.{key}", names in parts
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
