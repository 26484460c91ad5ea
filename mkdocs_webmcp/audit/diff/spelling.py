"""Tells what a text of `logic` means, whichever release recorded it.

Two texts may differ only in spelling, as `{{ a["b"] }}` and `{{a.b}}` do, or only in their prose.
"""

import re
from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser
from jinja2.visitor import NodeTransformer

# Any other key is compared letter by letter.
_EXPRESSION = re.compile(
    r"fetch\.(body|success_if)|let\..+"
    r"|fields\.(?!.*\.attributes\.).+\.(show_if|(options|default|min|max)_from|if)"
)
_TEMPLATE = re.compile(r"output|link|action|fetch\.(success|answer|headers\..+)")
_TEMPLATES_IN_LISTS = frozenset({"template", "title", "file", "text", "message"})
_LIST_STARTS = {
    "checks": "- if: ",
    "notes": "- text: ",
    "output": "- template: ",
    "lookup.columns": "- name: ",
}
_NESTED_CHECKS = re.compile(r"fields\.(?!.*\.attributes\.).+\.checks")
_LIST_LINE = re.compile(r"(?:^|\n)(- |  )(\w+): (.*(?:\n    .*)*)")

_PROSE = frozenset({"about", "presets", "notes.links"})
_PROSE_IN_LISTS = {"notes": "text", "checks": "message", "output": "title"}
_COSMETIC_IN_LISTS = {"notes": "level", "lookup.columns": "label"}
_KEYS_OF_A_PART = frozenset({"template", "title", "file", "language", "if"})
_TAG = "\0"
_CODE_OR_TAG = re.compile(rf"\\[\\`]|(?P<kept>(?<!`)(`+)(?!`).*?(?<!`)\2(?!`)|{_TAG})", re.DOTALL)
_UNREADABLE = (TemplateSyntaxError, RecursionError, ValueError, SyntaxError)  # A manifest may hold any text.

_ENVIRONMENT = Environment(keep_trailing_newline=True)


def means_the_same(key: str, old: str | None, new: str | None) -> bool:
    if old == new or old is None or new is None:
        return old == new
    try:
        return _meaning(key, old) == _meaning(key, new)
    except _UNREADABLE:
        return False


def differs_only_in_prose(key: str, old: str | None, new: str | None) -> bool:
    try:
        return key in _PROSE or _without_prose(key, old or "") == _without_prose(key, new or "")
    except _UNREADABLE:
        return False


def _kind_of(key: str) -> str:
    return "checks" if _NESTED_CHECKS.fullmatch(key) else key


def _items(key: str, text: str) -> list[dict[str, str]] | None:
    """The items of a list such as `checks`, or None for any other text."""
    if not text.startswith(_LIST_STARTS.get(key, _TAG)) or _LIST_LINE.sub("", text):
        return None
    items: list[dict[str, str]] = []
    for mark, name, value in _LIST_LINE.findall(text):
        if mark == "- ":
            items.append({})
        if name in items[-1] or (key == "output" and name not in _KEYS_OF_A_PART):
            return None  # One template that writes YAML, and only looks like a list of parts.
        items[-1][name] = value.replace("\n    ", "\n")
    return items


def _without_prose(key: str, text: str) -> object:
    key = _kind_of(key)
    if key == "fetch.success":
        return _within_prose(text, with_code=False)
    items = [] if key == "notes" and not text else _items(key, text)
    if items is None:
        return text
    meanings = [
        {
            name: _within_prose(value, with_code=key == "notes")
            if name == _PROSE_IN_LISTS.get(key)
            else _of_item_key(name, value)
            for name, value in item.items()
            if name != _COSMETIC_IN_LISTS.get(key)
        }
        for item in items
    ]
    kept = [{name: one for name, one in item.items() if one is not None} for item in meanings]
    return sorted(map(repr, filter(None, kept))) if key == "notes" else kept


def _within_prose(text: str, *, with_code: bool) -> object:
    """A text's tags, and its code spans with the places of the tags in them. None if it has neither.

    A sentence may print its values in any order, but a value may not leave its code span or its branch.
    """
    tags: list[str] = []
    outline = ""
    has_tags = "{{" in text or "{%" in text
    for _, kind, piece in _ENVIRONMENT.lex(text) if has_tags else [(0, "data", text)]:
        if kind == "data":
            outline += piece.replace(_TAG, "\ufffd")
        elif kind in ("variable_begin", "block_begin"):
            tags.append(piece.lstrip())
            outline += _TAG
        elif tags and not kind.startswith(("raw", "comment")):
            tags[-1] += piece
    waiting, code, runs = iter(tags), [], [list[str]()]
    for found in _CODE_OR_TAG.finditer(outline):
        inner = "".join(next(waiting).strip() for _ in range(found[0].count(_TAG)))
        if found[0] == _TAG and inner.startswith("{{"):
            runs[-1].append(inner)
        elif found["kept"] and inner:
            runs += [[inner], []]
        if with_code and found["kept"] and found[0] != _TAG:
            code.append((found[0], _order(inner) if "{%" not in inner else inner))
    in_order = "".join(tag for run in runs for tag in (sorted(run, key=_order) if run[1:] else run))
    return (_of_template(in_order), code) if in_order or code else None


def _order(tag: str) -> str:
    return repr(_of_template(tag))


def _meaning(key: str, text: str) -> object:
    if (items := _items(_kind_of(key), text)) is not None:
        return [{name: _of_item_key(name, value) for name, value in item.items()} for item in items]
    if _EXPRESSION.fullmatch(key):
        return _of_expression(text)
    return _of_template(text) if _TEMPLATE.fullmatch(key) else text


def _of_item_key(name: str, text: str) -> object:
    if name == "if":
        return _of_expression(text)
    return _of_template(text) if name in _TEMPLATES_IN_LISTS else text


def _of_expression(text: str) -> object:
    parser = _Parser(_ENVIRONMENT, text, state="variable")
    tree = parser.parse_expression()
    return _canonical(tree) if parser.stream.eos else text


def _of_template(text: str) -> object:
    if "{{" not in text and "{%" not in text:
        return text
    return _canonical(_Parser(_ENVIRONMENT, "".join(_without_unprinted_breaks(text))).parse())


def _without_unprinted_breaks(template: str) -> Iterator[str]:
    """A tag that is alone on its line takes the line break with it, whether or not it ends with `-%}`."""
    has_tag = has_text = False
    for _, kind, text in _ENVIRONMENT.lex(template):
        yield text.removeprefix("\n") if kind == "data" and has_tag and not has_text else text
        if kind == "data" and text:
            has_tag, has_text = False, not text.endswith("\n")
        has_tag |= kind in ("block_end", "raw_begin", "raw_end")
        has_text |= kind == "variable_end"


def _canonical(tree: nodes.Node) -> tuple[str]:
    """A repr, since nodes treat 1, 1.0 and true as equal. It is in a tuple, so it equals no plain text."""
    return (repr(_Synonyms().visit(tree)),)


class _Parser(Parser):
    """Keeps the spelling of a fraction: as versions, 3.10 and 3.1 differ."""

    def __init__(self, environment: Environment, source: str, state: str | None = None) -> None:
        super().__init__(environment, source, state=state)
        tokens = environment.lexer.tokeniter(source, None, state=state)
        self._fractions = (text for _, kind, text in tokens if kind == "float")

    def parse_primary(self, *args: Any, **kwargs: Any) -> nodes.Expr:
        is_fraction = self.stream.current.type == "float"
        node = super().parse_primary(*args, **kwargs)
        return nodes.Const(("fraction", next(self._fractions))) if is_fraction else node


class _Synonyms(NodeTransformer):
    """Picks one of two ways to write the same thing."""

    def generic_visit(self, node: nodes.Node, *args: object, **kwargs: object) -> nodes.Node:
        match node := super().generic_visit(node):
            case nodes.Getattr():
                return nodes.Getitem(node.node, nodes.Const(node.attr), node.ctx)
            case nodes.Tuple(ctx="load"):
                return nodes.List(node.items)
            case nodes.Not(node=nodes.Compare(expr=left, ops=[nodes.Operand(op="in", expr=right)])):
                return nodes.Compare(left, [nodes.Operand("notin", right)])
            case nodes.Test(name="undefined", args=[], kwargs=[]):
                return nodes.Not(nodes.Test(node.node, "defined", [], [], None, None))
            case nodes.Filter():
                node.kwargs.sort(key=lambda keyword: str(keyword.key))
        return node
