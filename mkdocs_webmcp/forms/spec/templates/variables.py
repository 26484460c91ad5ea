"""What a template may read: the fields at run time, and facts of the page and the site at build time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates.literals import Tree as Tree
from mkdocs_webmcp.forms.spec.templates.literals import literal
from mkdocs_webmcp.wording import suggestion


@dataclass(frozen=True)
class Let:
    """One of a block's named expressions."""

    source: str
    tree: Tree
    """In it, another name is only `["let", name]`."""
    uses: frozenset[str]
    """The other names that it needs, also through those."""
    fields: frozenset[str]
    """The fields that it reads, also through other names."""
    reads_data: bool


@lru_cache(maxsize=4096)  # Each expression of a form asks for each field.
def variable_name(field_name: str) -> str:
    return re.sub(r"\W", "_", field_name)


def dotted(node: nodes.Node) -> list[str] | None:
    """The names in `a.b["c"]`, or None for any other expression."""
    names: list[str] = []
    while True:
        match node:
            case nodes.Name(name=name):
                return [name, *names]
            case (
                nodes.Getattr(node=node, attr=name)
                | nodes.Getitem(node=node, arg=nodes.Const(value=str(name)))
            ):
                names.insert(0, name)
            case _:
                return None


def facts_of(page: PageContext) -> dict[str, Any]:
    """The variables `page` and `config`."""
    return {"page": {"title": page.title, "url": page.url}, "config": {"extra": page.extra}}


def fact(names: list[str], page: PageContext, line: int) -> Tree:
    """The value of `page.…` or `config.extra.…`. Nothing else of either reaches the page."""
    value: Any = facts_of(page)
    for depth, name in enumerate(names):
        keys = [str(key) for key in value] if isinstance(value, Mapping) else []
        if name not in keys:
            fix = suggestion(name, keys) if keys else "define it under 'extra' in mkdocs.yml"
            raise InputError(f"{quoted('.'.join(names[: depth + 1]))} is not defined; {fix}", line)
        value = list(value.values())[keys.index(name)]
    if names in (["page"], ["config"], ["config", "extra"]):
        fix = "write page.title, page.url or config.extra.NAME"
        raise InputError(f"{quoted('.'.join(names))} is not a single value; {fix}", line)
    return literal(value, line)
