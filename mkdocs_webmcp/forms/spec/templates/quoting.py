"""Finds `shell_quote` within a shell's own quotes, where it protects nothing."""

import re
from collections.abc import Collection, Iterator

from jinja2 import nodes

_VALUE = "\0"
# An apostrophe within a word, or a mark for inches, is prose.
_TOKEN = re.compile(
    r"""\\.|(?<![^\s;])\#[^\n]*|<<-?[ \t]*(?P<end>[A-Za-z_]\w*)[^\n]*\n(?P<here>.*?)^\s*(?P=end)$"""
    r"""|\$\(|\)|(?<=[^\W\d])'(?=[^\W\d])|["'\0]""",
    re.DOTALL | re.MULTILINE,
)


def quoted_twice(template: nodes.Node, fixed: Collection[str]) -> Iterator[tuple[int, str]]:
    """The line of each such value, and what it stands in. `fixed` names the fields that take no free text."""
    lines: list[int] = []
    text = "".join(_printed(template, fixed, set(), lines))
    for offset, around in _enclosed(text):
        yield lines[text.count(_VALUE, 0, offset)], around


def _printed(node: nodes.Node, fixed: Collection[str], held: set[str], lines: list[int]) -> Iterator[str]:
    """The template's text with every branch taken. `held` gathers the variables that hold a quoted value."""
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
            yield text.replace(_VALUE, "")
        case nodes.Assign(target=nodes.Name(name=name)):
            if _VALUE in "".join(_printed(node.node, fixed, held, [])):
                held.add(name)
        case nodes.Filter(name="shell_quote") | nodes.Name():
            names = {one.name for one in (node, *node.find_all(nodes.Name)) if isinstance(one, nodes.Name)}
            is_free = names & held if isinstance(node, nodes.Name) else names - {*fixed, "config", "page"}
            lines += [(node.lineno or 1) - 1] * bool(is_free)
            yield _VALUE if is_free else "0"
        case (
            nodes.Template()
            | nodes.Output()
            | nodes.Concat()
            | nodes.Add()
            | nodes.If()
            | nodes.For()
            | nodes.CondExpr()
        ):
            for child in node.iter_child_nodes(exclude=("test", "iter", "target")):
                yield from _printed(child, fixed, held, lines)
        case nodes.Filter(node=nodes.Node() as subject):
            yield from _printed(subject, fixed, held, lines)


def _enclosed(text: str) -> Iterator[tuple[int, str]]:
    """A quote that is never closed encloses nothing: the text is then no command."""
    opened: list[tuple[str, list[int]]] = [("", [])]
    position = 0
    while token := _TOKEN.search(text, position):
        mark, (inside, values) = token[0], opened[-1]
        position = token.end()
        if inside in ("'", '"') and (mark[0] in "#<" or (inside == "'" and mark[0] == "\\")):
            position = token.start() + 1  # Within quotes these mean nothing.
        elif token["here"]:
            yield from ((at, "a here-document") for at in range(*token.span("here")) if text[at] == _VALUE)
        elif mark == _VALUE:
            values.append(token.start())
        elif mark == inside or (mark, inside) == (")", "$("):
            yield from ((at, f"{inside}…{inside}") for at in opened.pop()[1] if inside != "$(")
        elif _opens(text, token, inside):
            opened.append((mark, []))


def _opens(text: str, token: re.Match[str], inside: str) -> bool:
    if token[0] == "$(":
        return inside != "'"
    is_prose = token[0] == "'" and text[token.start() - 1 : token.start()].isalpha()
    is_inches = token[0] == '"' and text[token.start() - 1 : token.start()].isdigit()
    return token[0] in ("'", '"') and inside not in ("'", '"') and not (is_prose or is_inches)
