"""Puts marks into a template's own text, so that no highlighter and no Markdown parser need ship.

`assets/core/templates/marked.js` turns them into elements, around whatever the template then prints.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.variables import Tree

CLOSE = "\ufdd2"
MARKED_TEXTS, LINK_URLS = "marked texts", "link urls"
"""Variables that the build adds to the data. No author's variable has a space in its name."""

_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
_STAND_IN = re.compile(r"qzwebmcptag(\d+)zq")
_HARD_BREAK = re.compile(r"(?<!\\)\\\n[ \t]*")
_URL = "href"
"""The mark around a URL that the template prints. It is the first child of its link."""
_INLINE = frozenset({"a", "em", "strong", "code", "kbd", "mark", "del", "ins", "sub", "sup"})


@dataclass
class Marks:
    """The marks that one form's templates use."""

    listed: list[list[Any]] = field(default_factory=list)
    prepared: dict[str, dict[str, str]] = field(default_factory=dict)
    """By variable: what the build has made of the data's texts, for the core's filter `prepared`."""
    _numbers: dict[tuple[object, ...], int] = field(default_factory=dict)

    def prepare(self, variable: str, text: str, result: str) -> None:
        if result != text:
            self.prepared.setdefault(variable, {})[text] = result

    @property
    def has_urls(self) -> bool:
        return (_URL,) in self._numbers

    def ends_before_url(self, text: str) -> bool:
        return self.has_urls and text.endswith(self.opening(_URL))

    def opening(self, tag: str, **attributes: str) -> str:
        number = self._numbers.setdefault((tag, *attributes.items()), len(self.listed))
        if number == len(self.listed):
            self.listed.append([tag, attributes])
        return f"\ufdd0{number}\ufdd1"


class ColouringCompiler(Compiler):
    def __init__(self, fields: Sequence[Field], page: PageContext) -> None:
        super().__init__(fields, page)
        self._pieces: list[tuple[str | None, list[Tree]]] = []
        """Each piece of literal text, or None for a printed value, with its place in the tree."""

    def printed(self, node: nodes.Node) -> Tree:
        place = ["~", super().printed(node)]
        self._pieces.append((node.data if isinstance(node, nodes.TemplateData) else None, place))
        return place

    def colour(self, language: str, marks: Marks) -> None:
        """Highlights the template as if every branch were taken and each value were a word."""
        classes = _classes("".join("x" if text is None else text for text, _ in self._pieces), language)
        position = 0
        for text, place in self._pieces:
            end = position + (1 if text is None else len(text))
            runs = [
                (name, start - position, stop - position)
                for name, start, stop in classes
                if start < end and stop > position
            ]
            if text is None and runs:
                place[1:] = [marks.opening("span", **{"class": runs[0][0]}), place[1], CLOSE]
            for name, start, stop in reversed(runs) if text else ():
                marked, start, stop = place[1], max(start, 0), min(stop, end - position)
                opening = marks.opening("span", **{"class": name})
                place[1] = f"{marked[:start]}{opening}{marked[start:stop]}{CLOSE}{marked[stop:]}"
            position = end


def _classes(text: str, language: str) -> list[tuple[str, int, int]]:
    """Pygments' class for each coloured run, with its start and end."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import STANDARD_TYPES
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound as error:
        raise InputError(
            f"{quoted(language)} is not a language that Pygments knows; write one like bash or yaml"
        ) from error
    runs, position = [], 0
    for kind, token in lexer.get_tokens(text):
        name = next(STANDARD_TYPES[one] for one in reversed(kind.split()) if one in STANDARD_TYPES)
        if name not in ("", "w", "err") and token.strip():
            runs.append((name, position, position + len(token.rstrip("\n"))))
        position += len(token)
    return runs


def marked_markdown(
    source: str, render: Callable[[str], str], marks: Marks, url_of: Callable[[str], str]
) -> str:
    """The template of a note, with marks in place of its Markdown."""
    tags: list[str] = []

    def set_aside(text: str) -> str:
        tags.append(text)
        return f"qzwebmcptag{len(tags) - 1}zq"

    markdown = _TAG.sub(lambda tag: set_aside(tag[0]), source)
    # The line break after the mark is for agents, who get only the text.
    markdown = _HARD_BREAK.sub(lambda _: set_aside(f"{marks.opening('br')}{CLOSE}\n"), markdown)
    marked = marked_text(render(markdown), marks, url_of, tags)
    return _STAND_IN.sub(lambda found: "".join(tags[int(found[1]) :][:1]), marked)


def marked_text(html: str, marks: Marks, url_of: Callable[[str], str], tags: Sequence[str] = ()) -> str:
    """`tags` are the template's tags, for which `html` has stand-ins."""
    reader = _HtmlReader(marks, url_of, tags)
    reader.feed(html)
    reader.close()
    return "".join(reader.pieces)


def _as_one_tag(href: str, tags: Sequence[str]) -> str:
    """`docs/{{ name }}` becomes `{{ "docs/" ~ (name) }}`, so that the URL is checked as a whole."""
    operands = []
    for at, piece in enumerate(_STAND_IN.split(href)):
        if at % 2:
            tag = "".join(tags[int(piece) :][:1])
            if not tag.startswith("{{"):
                raise InputError("a link's URL cannot hold a statement; write {{ a if condition else b }}")
            operands.append(f"({tag[2:-2].strip('-').strip()})")
        elif piece:
            operands.append(json.dumps(piece, ensure_ascii=False))
    return f"{{{{ {' ~ '.join(operands) if operands[1:] else operands[0][1:-1]} }}}}"


class _HtmlReader(HTMLParser):
    def __init__(self, marks: Marks, url_of: Callable[[str], str], tags: Sequence[str]) -> None:
        super().__init__()
        self._marks, self._url_of, self._tags = marks, url_of, tags
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        href = dict(attrs).get("href") if tag == "a" else None
        if href and self._tags and _STAND_IN.search(href):
            opening = self._marks.opening(tag, href="") + self._marks.opening(_URL)
            self.pieces.append(opening + _as_one_tag(href, self._tags) + CLOSE)
        elif tag in _INLINE:
            self.pieces.append(self._marks.opening(tag, **({"href": self._url_of(href)} if href else {})))

    def handle_endtag(self, tag: str) -> None:
        if tag in _INLINE:
            self.pieces.append(CLOSE)

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
