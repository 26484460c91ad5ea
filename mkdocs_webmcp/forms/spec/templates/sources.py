"""Each tag as its author wrote it, so that an error while answering can name it."""

from collections.abc import Container, Iterator

from jinja2 import nodes

from mkdocs_webmcp.forms.spec.templates import syntax

_MAX_LENGTH = 100
_WITHOUT_EXPRESSION = ("else", "endif", "endfor")
_STATEMENTS = (nodes.If, nodes.For, nodes.Assign)


def tags_of(root: nodes.Node, source: str) -> dict[int, str]:
    """By the `id` of each statement and printed expression. Nodes keep no offsets, only their order."""
    return {id(node): shortened(tag) for node, tag in zip(_tagged(root), _tags(source), strict=False)}


def shortened(source: str) -> str:
    text = " ".join(line.strip() for line in source.strip().splitlines())
    return text if len(text) <= _MAX_LENGTH else text[: _MAX_LENGTH - 1] + "…"


def printed_lookups(node: nodes.Node, variables: Container[str]) -> Iterator[nodes.Node]:
    """The parts of a printed expression that leave a gap in the text when they find nothing.

    `variables` hold the result of an earlier lookup.
    """
    match node:
        case nodes.Name(name=name) if name in variables:
            yield node
        case nodes.Getattr() | nodes.Getitem() | nodes.Filter(name="first" | "last" | "min" | "max"):
            yield node
        case nodes.Filter(node=nodes.Node() as subject) if node.name != "default":
            yield from printed_lookups(subject, variables)
        case nodes.CondExpr() | nodes.Concat() | nodes.Or() | nodes.And():
            for child in node.iter_child_nodes(exclude=("test", "left")):
                yield from printed_lookups(child, variables)


def _tagged(node: nodes.Node) -> Iterator[nodes.Node]:
    if isinstance(node, nodes.Output):
        yield from (part for part in node.nodes if not isinstance(part, nodes.TemplateData))
        return
    if isinstance(node, _STATEMENTS):
        yield node
    for child in node.iter_child_nodes():
        yield from _tagged(child)


def _tags(source: str) -> Iterator[str]:
    texts: list[str] = []
    for kind, text in syntax.tokens(source):
        if kind.endswith("_begin"):
            texts.clear()
        texts.append(text)
        is_block = kind == "block_end" and next(filter(str.strip, texts[1:])) not in _WITHOUT_EXPRESSION
        if is_block or kind == "variable_end":
            yield "".join(texts)
