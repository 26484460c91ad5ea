"""An `action` that begins with the private field in which the person chooses the server."""

import re

from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates.variables import variable_name

# `assets/core/requests/server.js` has the same pattern.
_SERVER = re.compile(r"https?://[^/?#@\\\s]+(/[^?#\\\s]*)?", re.IGNORECASE)
_FIRST_NAME = re.compile(r"\{\{-?\s*(\w+)")


def after_server(block: Block) -> str:
    """The part of `action` after the server. It must start with / or ?, so no value can extend the host."""
    rest = (block.action or "").partition("}}")[2]
    if rest[:1] not in ("", "/", "?"):
        raise InputError(
            "what follows the server could change its host; go on with / or ?, as in {{ server }}/kilns"
        )
    return rest


def refuse_other_beginnings(block: Block) -> None:
    """Refuses an `action` that starts with any field but a server field, since it would choose the host."""
    first = _FIRST_NAME.match(block.action or "")
    for field in block.fields:
        if first and variable_name(field.name) == first[1]:
            fix = f"write just {{{{ {first[1]} }}}}" if field.private else "make the field 'private'"
            raise InputError(
                "the link's scheme and host must be your own text, or the person's choice; "
                f"start with them and a /, or {fix}"
            )


def check_server(context: BlockContext, field: Field) -> None:
    path: KeyPath = ("fields", context.block.fields.index(field))
    add = context.diagnostics.add
    if field.takes_several or not (field.options or field.type_name == "url"):
        add(path, f"{quoted(field.name)} is the server; give it URLs as 'options', or 'type: url'")
        return
    for key in ("options_from", "default_from", "show_if", "send"):
        if getattr(field, key):
            add((*path, key), f"only the person chooses the server; remove '{key}'")
    if any(option.condition for option in field.options or ()):
        add((*path, "options"), "only the person chooses the server; remove each option's 'if'")
    key = "options" if field.options else "default"
    for url in [option.value for option in field.options] if field.options else field.default:
        if not _SERVER.fullmatch(url) or "{" in url:
            fix = "write an http(s) URL without a user, a query or a template"
            add((*path, key), f"{quoted(url)} is not a server's address; {fix}")


def first_server(field: Field) -> str:
    """The server that the form starts with or else offers first. Empty if the person has to name one."""
    return next(iter([*field.default, *(option.value for option in field.options or ())]), "").rstrip("/")
