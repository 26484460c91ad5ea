"""Where a request goes: to the one server that there is, or to the person's choice."""

import re
from itertools import islice, product
from urllib.parse import quote

from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.derived.names import Names
from mkdocs_webmcp.forms.openapi.operations import Operation
from mkdocs_webmcp.forms.schema.nodes import Node

_MAX_OPTIONS = 100
_VARIABLE = re.compile(r"\{([^{}]*)\}")
_ABSOLUTE = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[^?#{}]*)?", re.IGNORECASE)
_OWN_MACHINE = re.compile(r"https?://(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])([:/]|$)", re.IGNORECASE)


def server_of(operation: Operation, stated: str | None, names: Names) -> tuple[str, list[ApiField]]:
    """The beginning of `action`, and the field that it may need."""
    if stated:
        return stated.rstrip("/"), []
    holders = (operation.node, operation.path_item, operation.root)
    servers = next(filter(None, (holder["servers"].items() for holder in holders)), [])
    urls = list(dict.fromkeys(url for server in servers for url in _urls_of(server)))
    absolute = [_literal(url) for url in urls if _ABSOLUTE.fullmatch(url)]
    is_open = len(absolute) < len(urls) or len(urls) > _MAX_OPTIONS or any(map(_has_free_variable, servers))
    # A server that the reader runs may be on any port.
    if len(absolute) == 1 and not is_open and not _OWN_MACHINE.match(absolute[0]):
        return absolute[0], []
    name = names.take("api_server" if "server" in names else "server")
    keys = {"label": "Server", "private": True, "required": True, "default": next(iter(absolute), None)}
    field = ApiField(servers[0] if servers else operation.root, keys, name, name)
    prefix = ""
    if len(absolute) > 1 and not is_open:
        field.keys |= {"type": "select", "options": absolute}
    else:
        field.keys |= {"type": "url", "placeholder": "https://api.example.com"}
        if len(absolute) > 1:
            field.remarks.append(f"Others: {', '.join(absolute[1:5])}")
        if urls and not absolute and re.fullmatch(r"(?!//)[^:?#{}]+", urls[0]):
            path = re.sub(r"^(\.*/)*\.*", "", urls[0])
            prefix = path and _literal(f"/{path}")
            if prefix:
                field.remarks.append(f"Without {prefix}, which is added.")
    return f"{{{{ {name} }}}}{prefix}", [field]


def _literal(url: str) -> str:
    return url if url.isascii() and " " not in url and url.isprintable() else quote(url, safe="%/:[]@")


def _urls_of(server: Node) -> list[str]:
    """With each combination of its variables, the defaults first."""
    template = re.sub("^//", "https://", server["url"].text.strip())
    names = list(dict.fromkeys(_VARIABLE.findall(template)))

    def values(name: str) -> list[str]:
        variable = server["variables"][name]
        texts = [one.text for one in (variable["default"], *variable["enum"].items()) if one]
        return list(dict.fromkeys(texts)) or [f"{{{name}}}"]

    def filled(chosen: tuple[str, ...]) -> str:
        return _VARIABLE.sub(lambda found: chosen[names.index(found[1])], template).rstrip("/")

    return list(map(filled, islice(product(*map(values, names)), _MAX_OPTIONS + 1)))


def _has_free_variable(server: Node) -> bool:
    return any(not server["variables"][name]["enum"] for name in _VARIABLE.findall(server["url"].text))
