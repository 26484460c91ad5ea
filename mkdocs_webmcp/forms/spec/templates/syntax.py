"""Parses with jinja2."""

import re
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.tables.kinds import may_be_version

MAX_CHARACTERS = 20_000

OR_RAW = ", or put text that is not Jinja between {% raw %} and {% endraw %}"

_HABITS = {
    r"else if\b": "'elif'",
    r"(^[^{]*|\bif [^%}]*)&&": "'and' for &&",
    r"(^[^{]*|\bif [^%}]*)\|\|": "'or' for ||",
    r"(^\w+|\bif \w+) *= ": "== to compare",
}
_ENVIRONMENT = Environment()
_TAG = r"(?s:\{%(?:(?!%\}).)*%\}|\{#(?:(?!#\}).)*#\})"
_LINE = re.compile(r".*\n|.+")
_LINES_OF_TAGS = re.compile(rf"[ \t]*(?:{_TAG}[ \t]*)+(?:\n|\Z)")
_TAGS_ALONE = re.compile(rf"[ \t]*((?:{_TAG}[ \t]*)+)(\n?)")
_RAW = re.compile(r"\{%[-+]?\s*(end)?raw\s*[-+]?%\}")
# Stands where a line break was, so that jinja2 still counts the line.
_UNPRINTED_BREAK = "{#\n#}"


class SpelledFloat(float):
    """A number with a point, which remembers its text: as a version, 3.10 is not 3.1."""

    spelling: str

    @property
    def needs_spelling(self) -> bool:
        """Whether the float alone would lose a version's last zero, or a long number's last digits."""
        is_rounded = bool(self) and Decimal(self.spelling) != Decimal(repr(float(self)))
        return is_rounded or may_be_version(self.spelling)

    def __repr__(self) -> str:
        return self.spelling if self.needs_spelling else repr(float(self))


class SpellingParser(Parser):
    def __init__(self, source: str, state: str | None = None) -> None:
        super().__init__(_ENVIRONMENT, source, state=state)
        # The parser's own tokens have lost their text.
        found = _ENVIRONMENT.lexer.tokeniter(source, None, state=state)
        self._spellings = (text for _, kind, text in found if kind == "float")

    def parse_primary(self, *args: bool, **kwargs: bool) -> nodes.Expr:
        if self.stream.current.type != "float":
            return super().parse_primary(*args, **kwargs)
        token = next(self.stream)
        number = SpelledFloat(token.value)
        number.spelling = next(self._spellings).replace("_", "")
        return nodes.Const(number, lineno=token.lineno)


def has_template(text: str) -> bool:
    return "{{" in text or "{%" in text


@lru_cache(maxsize=64)
def parse(source: str, *, expression: bool = False) -> nodes.Node:
    """Callers share the cached tree, so they must not change it."""
    if len(source) > MAX_CHARACTERS:
        raise InputError(f"the template has more than {MAX_CHARACTERS:,} characters; use a handler")
    try:
        if not expression:
            return SpellingParser(_without_tag_lines(source)).parse()
        if source.startswith("{{"):
            raise InputError("a check is a bare expression; remove the {{ }}")
        parser = SpellingParser(source, "variable")
        node = parser.parse_expression()
        if not parser.stream.eos:
            parser.fail(f"unexpected {parser.stream.current.value!r}")
        return node
    except TemplateSyntaxError as error:
        problem = (error.message or "").rstrip(".")
        line = "".join(source.split("\n")[error.lineno - 1 : error.lineno])
        habits = (f"write {ours}" for theirs, ours in _HABITS.items() if re.search(theirs, line))
        fix = next(habits, "correct it" if expression else f"correct it{OR_RAW}")
        raise InputError(f"this is not valid Jinja ({problem}); {fix}", error.lineno - 1) from error
    except (RecursionError, ValueError, SyntaxError) as error:
        raise InputError(
            "the template is nested too deeply, or has a number too long; simplify it"
        ) from error


@lru_cache(maxsize=64)
def tokens(source: str) -> Sequence[tuple[str, str]]:
    """The kind and the text of each token of a valid template."""
    return [(kind, text) for _, kind, text in _ENVIRONMENT.lex(_without_tag_lines(source))]


def without_comments(source: str) -> str:
    """Removes comments, and white space that is never printed. An invalid template stays as it is."""
    try:
        found = tokens(source) if "{" in source else [("data", source.removesuffix("\n"))]
    except (TemplateSyntaxError, InputError):
        return source
    kept, has_tag, has_text = [], False, False
    for kind, text in found:
        if not kind.startswith("comment"):
            kept.append(text)
        if kind == "comment" and text == "\n" and has_tag and not has_text:
            kept.append("\n")  # The break after a tag that is alone on its line.
            has_tag = False
        elif kind == "data" and text:
            has_tag, has_text = False, not text.endswith("\n")
        elif kind in ("block_end", "raw_begin", "raw_end"):
            has_tag = True
        elif kind == "variable_end":
            has_text = True
    return "".join(kept)


def _without_tag_lines(source: str) -> str:
    """A tag alone on its line takes the line with it. jinja2's own option takes any break after a tag."""
    lines: list[str] = []
    in_raw = False
    text, position = source.removesuffix("\n"), 0
    # A tag may run over several lines, which then count as one.
    while found := (not in_raw and _LINES_OF_TAGS.match(text, position)) or _LINE.match(text, position):
        line, position = found[0], found.end()
        was_in_raw, marks = in_raw, list(_RAW.finditer(line))
        in_raw = not marks[-1][1] if marks else in_raw
        if "${#" in line and not (was_in_raw or marks):
            fix = "put the line between {% raw %} and {% endraw %}"
            raise InputError(
                f"the shell's ${{#… would open a Jinja comment; {fix}", text.count("\n", 0, found.start())
            )
        alone = _TAGS_ALONE.fullmatch(line)
        if alone and not was_in_raw and not in_raw:
            tags = re.findall(_TAG, alone[1])
            # After "-%}" jinja2 takes the break itself, and the next line's indentation too.
            line = "".join(tags) + (alone[2] if tags[-1][-3] == "-" else _UNPRINTED_BREAK)
        elif alone and was_in_raw != in_raw and _RAW.fullmatch(tag := alone[1].rstrip()):
            line = _UNPRINTED_BREAK + tag if in_raw else tag + _UNPRINTED_BREAK
        lines.append(line)
    return "".join(lines) + "\n"  # jinja2 drops one last break.


# Each tag as its author wrote it, so that an error while answering can name it.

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
    for kind, text in tokens(source):
        if kind.endswith("_begin"):
            texts.clear()
        texts.append(text)
        is_block = kind == "block_end" and next(filter(str.strip, texts[1:])) not in _WITHOUT_EXPRESSION
        if is_block or kind == "variable_end":
            yield "".join(texts)
