"""`link`: a template's text is a URL, whose beginning no visitor can change."""

import re
from urllib.parse import quote

from jinja2 import nodes

from mkdocs_webmcp.forms.behaviors.plan import Draft, Plan, anchor, split_at_file
from mkdocs_webmcp.forms.faults import FaultError, quoted
from mkdocs_webmcp.forms.templates.compiler import Compiler
from mkdocs_webmcp.forms.templates.variables import Tree, dotted
from mkdocs_webmcp.vocabulary import TARGET

_SCRIPT_SCHEMES = re.compile(r"(javascript|vbscript|data|blob|file):", re.IGNORECASE)
_HAS_HOST = re.compile(r"(https?|ftp|wss?):|([a-z][a-z0-9+.-]*:)?//", re.IGNORECASE)
_WHOLE_HOST = re.compile(r"([a-z][a-z0-9+.-]*:)?//[^/?#]+[/?#]", re.IGNORECASE)


class _LinkCompiler(Compiler):
    """Encodes each value once: where it is printed."""

    _begun = False

    def printed(self, node: nodes.Node) -> Tree:
        tree = super().printed(node)
        # A URL from `extra` that the link starts with is the author's text too.
        is_base = not self._begun and isinstance(tree, str) and (dotted(node) or [""])[0] == "config"
        if isinstance(node, nodes.TemplateData) or is_base:
            text = tree if self._begun else tree.lstrip()
            self._begun |= bool(text)
            return quote(text, safe="%/:?#[]@!$&'()*+,;=")
        self._begun = True
        if isinstance(node, nodes.Filter) and node.name == "urlencode":
            return ["|", "urlencode", tree]
        return ["encode", tree]

    def filter(self, node: nodes.Filter) -> Tree:
        tree = super().filter(node)
        return tree[2] if node.name == "urlencode" else tree


def plan(draft: Draft) -> Plan:
    compiler = _LinkCompiler(draft.block.fields, draft.page)
    _, *parts = compiler.compile((draft.block.link or "").rstrip())
    end = next(
        (at for at, part in enumerate(parts) if isinstance(part, list) and part[0] != "set"), len(parts)
    )
    beginning = "".join(part for part in parts[:end] if isinstance(part, str))
    tree = ["~", *(part for part in parts[:end] if isinstance(part, list)), *parts[end:]]
    is_whole = end == len(parts)
    _check(beginning, is_whole)
    names_a_path = is_whole or "?" in beginning or "#" in beginning
    file, rest = split_at_file(beginning, draft.page) if names_a_path else ("", beginning)
    mentions_page = any(isinstance(part, str) and re.search(r"\.md([?#]|$)", part) for part in parts)
    if mentions_page and not names_a_path and not _HAS_HOST.match(beginning):
        raise FaultError(
            "a .md page is resolved when the site is built, so only ?… or #… may follow it; "
            "to let a value choose the page, write the URL's path"
        )
    anchors = (anchor(TARGET, file, rest),)
    return Plan("link", {"template": tree}, effect="read-only", anchors=anchors, compiler=compiler)


def _check(beginning: str, is_whole: bool) -> None:
    if _SCRIPT_SCHEMES.match(beginning):
        raise FaultError(f"{quoted(beginning)} is not a place to send people; use https:, mailto: or a path")
    if beginning.lower().startswith("www."):
        raise FaultError(f"{quoted(beginning)} would be a path on this site; start it with https://")
    if not beginning or (_HAS_HOST.match(beginning) and not _WHOLE_HOST.match(beginning + "/" * is_whole)):
        raise FaultError(
            "the link's scheme and host must be your own text; "
            "start with them and a /, as in https://example.com/?q={{ q }}"
        )
