"""Carries fences through Markdown's parser, as tokens, to the place where their forms belong.

SuperFences is not used for this: it hides a custom fence's errors, and turning it on changes
a site's other code blocks.
"""

import html
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from mkdocs_webmcp.forms.fence.fences import Fence, find_fences, mentions_block
from mkdocs_webmcp.forms.markup.elements import element

# Plain letters, since Markdown removes control characters after the fences are taken out.
_TOKEN = "qzwebmcpblock{}zq"
_ANY_TOKEN = re.compile(_TOKEN.format(r"(\d+)"))
_TOKEN_LINE = re.compile(rf"^[ \t]*{_ANY_TOKEN.pattern}[ \t]*$", re.MULTILINE)
_SHOWS_TEXT = re.compile(r"<!--.*?(?:-->|\Z)|<(pre|code|script|textarea)\b.*?(?:</\1|\Z)", re.I | re.S)
_BOX_STYLE = (
    "margin: 1em 0; padding: .75em 1em; border: 2px solid #d32f2f; border-radius: .25em; "
    "background: #d32f2f14; overflow-wrap: anywhere"
)


def error_box(title: str, messages: list[str]) -> Element:
    """The box has inline styles, since a page without a working form gets no stylesheet."""
    heading = element("strong", {}, text=title)
    lines = (element("div", {}, text=message) for message in messages)
    return element("div", {"class": "webmcp-faults", "role": "alert", "style": _BOX_STYLE}, heading, *lines)


@dataclass
class Document:
    """The fences of the document that is being converted."""

    lines: list[str] = field(default_factory=list)
    fences: list[Fence] = field(default_factory=list)
    slots: dict[int, Element] = field(default_factory=dict)
    """The element that each fence's form will replace, by the fence's index."""
    shown: set[int] = field(default_factory=set)
    """The fences that turned out to be in code or in a comment."""
    stand_ins: dict[int, str] = field(default_factory=dict)
    """By index, the error's HTML for each fence that stands where no form can."""

    def index_of(self, token: re.Match[str]) -> int | None:
        return index if (index := int(token[1][:9])) < len(self.fences) else None


class TakeFences(Preprocessor):
    def __init__(self, md: Markdown, document: Document) -> None:
        super().__init__(md)
        self.document = document

    def run(self, lines: list[str]) -> list[str]:
        document, text = self.document, "\n".join(lines)
        document.fences, document.slots, document.shown, document.stand_ins = [], {}, set(), {}
        if not mentions_block(text):
            return lines
        document.lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
        document.fences = list(find_fences(document.lines))
        kept, position = [], 0
        for index, fence in enumerate(document.fences):
            kept += [*document.lines[position : fence.start], fence.prefix + _TOKEN.format(index)]
            position = fence.end
        return kept + document.lines[position:]


class PlaceTokens(BlockProcessor):
    def __init__(self, md: Markdown, document: Document) -> None:
        super().__init__(md.parser)
        self.document = document

    def test(self, parent: Element, block: str) -> bool:
        return bool(self.document.fences and _ANY_TOKEN.search(block) and _TOKEN_LINE.search(block))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        token = _TOKEN_LINE.search(blocks[0])
        if token is None or (index := self.document.index_of(token)) is None:
            return False
        block = blocks.pop(0)
        before, after = block[: token.start()].rstrip("\n"), block[token.end() :].lstrip("\n")
        if before.rfind("<!--") > before.rfind("-->") and "-->" in after:
            blocks.insert(0, block)
            return False
        if before.strip():
            self.parser.parseBlocks(parent, [before])
        self.document.slots[index] = SubElement(parent, "form")
        if after.strip():
            blocks.insert(0, after)
        return True


class RestoreShownFences(Treeprocessor):
    """Puts the source back where a token ended up in code or in a comment."""

    def __init__(self, md: Markdown, document: Document) -> None:
        super().__init__(md)
        self.document = document

    def run(self, root: Element) -> None:
        if len(self.document.slots) == len(self.document.fences):
            return
        for node in root.iter():
            if node.tag == "code" and node.text:
                node.text = AtomicString(self._restore(node.text, dedent=True))
            elif node.text and "<!--" in node.text:
                node.text = self._restore_in_html(node.text)
        stash = self.md.htmlStash.rawHtmlBlocks
        stash[:] = [self._restore_in_html(block) if isinstance(block, str) else block for block in stash]

    def _restore_in_html(self, text: str) -> str:
        return _SHOWS_TEXT.sub(lambda shown: self._restore(shown[0], dedent=False), text)

    def _restore(self, text: str, dedent: bool) -> str:
        def source(token: re.Match[str]) -> str:
            if (index := self.document.index_of(token)) is None:
                return token[0]
            self.document.shown.add(index)
            fence = self.document.fences[index]
            first, *rest = self.document.lines[fence.start : fence.end]
            cut = len(fence.prefix) if dedent else 0
            return html.escape("\n".join([first[len(fence.prefix) :], *(line[cut:] for line in rest)]), False)

        return _ANY_TOKEN.sub(source, text)


class ReplaceStrayTokens(Postprocessor):
    """Shows the error of a block that stands where no form can, such as within raw HTML."""

    def __init__(self, md: Markdown, document: Document) -> None:
        super().__init__(md)
        self.document = document

    def run(self, text: str) -> str:
        for index, markup in self.document.stand_ins.items():
            # Not within a tag: a heading's id may have the token too.
            text = re.sub(rf"{_TOKEN.format(index)}(?![^<>]*>)", markup.replace("\\", "\\\\"), text)
        return text
