"""The values that a template's variables can have, where they are few and known."""

import re
from collections import defaultdict
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp.built.members import places_in
from mkdocs_webmcp.built.scan.schema import options_of
from mkdocs_webmcp.hosts import Variables

if TYPE_CHECKING:
    from jinja2.nodes import Node

_MOST_VALUES = 1_000


def variables_of(tool: dict[str, Any], logic: dict[str, str]) -> Variables:
    variables = {key: [text] for key, text in logic.items() if key.startswith("config.extra.")}
    for name, value in tool.get("hidden", {}).items():
        variables[re.sub(r"\W", "_", name)] = [value] if isinstance(value, str) else value
    namesakes = defaultdict(list)
    for place in places_in(tool["inputSchema"]):
        values = [value for value, _ in options_of(place.schema) if value]
        variables[place.path if place.depth else re.sub(r"\W", "_", place.name)] = values
        if place.depth and place.name:
            namesakes[place.name].append(values)
    # A loop may give a row any name, so `.region` stands for the members of that name.
    for name, choices in namesakes.items():
        variables[f".{name}"] = [value for values in choices for value in values] if all(choices) else []
    for key, source in logic.items():
        if key.startswith("let."):
            variables[key.removeprefix("let.")] = _of_expression(source, variables)
    return variables


def _of_expression(source: str, variables: Variables) -> list[str]:
    from jinja2 import Environment, TemplateSyntaxError  # Only a form with `let` pays for the import.
    from jinja2.parser import Parser

    try:
        return _texts(Parser(Environment(), source, state="variable").parse_expression(), variables)
    except (TemplateSyntaxError, RecursionError, ValueError, SyntaxError):  # A stored file may hold any text.
        return []


def _texts(node: "Node | None", variables: Variables) -> list[str]:
    """Every text that the expression can give, or none if they are not all known."""
    from jinja2 import nodes

    match node:
        case nodes.Const(value=str(text)):
            return [text]
        case nodes.CondExpr():
            either = [_texts(one, variables) for one in (node.expr1, node.expr2)]
            return [*either[0], *either[1]][:_MOST_VALUES] if all(either) else []
        case nodes.Concat():
            chosen = islice(product(*(_texts(one, variables) for one in node.nodes)), _MOST_VALUES)
            texts = ["".join(pieces) for pieces in chosen]
            # Limit the length too: in a chain such as `b: a ~ a`, `c: b ~ b`, it doubles at each step.
            return texts if all(len(text) <= _MOST_VALUES for text in texts) else []
    path = ""
    while isinstance(node, nodes.Getattr):
        path, node = f".{node.attr}{path}", node.node
    return list(variables.get(node.name + path, ())) if isinstance(node, nodes.Name) else []
