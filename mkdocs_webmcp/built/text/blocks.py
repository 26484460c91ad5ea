"""Writes a page's content as Markdown, block by block."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from string import ascii_lowercase
from typing import Any

from selectolax.lexbor import LexborNode

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built.scan.content import classes_of
from mkdocs_webmcp.built.text import inline, markdown
from mkdocs_webmcp.built.text.markdown import Piece, joined, on_one_line, text, tidied, within
from mkdocs_webmcp.built.text.tools import (
    has_command,
    introduction,
    keys_of_file,
    parameter_lines,
    without_repeats,
)

# A table as a grid, in which a cell is repeated in every row and column that it spans.

Row = list[LexborNode | None]
_WIDEST_SPAN = 1000  # As in browsers.


def grid_of(table: LexborNode) -> tuple[list[Row], list[Row]]:
    """The header's rows and the others, all of one width."""
    groups: dict[str | None, list[Row]] = {"thead": [], "tbody": [], "tfoot": []}
    for group in table.iter():
        if group.tag in groups:
            groups[group.tag] += _rows_of(group)
    head, body = groups["thead"], groups["tbody"] + groups["tfoot"]
    while not groups["thead"] and len(body) > 1 and body[0] and all(_is_header(cell) for cell in body[0]):
        head = [*head, body.pop(0)]
    width = max(map(len, head + body), default=0)
    for row in head + body:
        row.extend([None] * (width - len(row)))
    return head, body


def _is_header(cell: LexborNode | None) -> bool:
    return cell is None or cell.tag == "th" or cell.child is None


def _rows_of(group: LexborNode) -> list[Row]:
    rows = [row for row in group.iter() if row.tag == "tr"]
    places: list[dict[int, LexborNode]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.iter():
            if cell.tag not in ("td", "th"):
                continue
            while column in places[number]:
                column += 1
            columns = range(column, column + min(_span(cell, "colspan") or 1, _WIDEST_SPAN))
            for spanned in places[number : number + (_span(cell, "rowspan") or len(rows))]:
                spanned.update(dict.fromkeys(columns, cell))
    return [[row.get(column) for column in range(max(row) + 1)] for row in places if row]


def _span(cell: LexborNode, name: str) -> int:
    given = cell.attrs.get(name)
    digits = given and re.match(r"\s*\+?([0-9]{1,9})", given)
    return int(digits[1]) if digits else 1


# Writes a page's content as Markdown, block by block.

_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_BLOCKS = "pre, table, ul, ol, p, div, form, h1, h2, h3, h4, h5, h6"
_WRAPPERS = ("a", "span", "font", "small", "label")
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")
_LANGUAGE = re.compile(r"(?:^|\s)(?:language|highlight|hl)-(?!ipynb)([^\s`]+)|(?:^|\s)(mermaid)(?:\s|$)")
_NOT_KINDS = ("admonition", "inline", "end", "annotate", "mkdocstrings-source")
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:[^;]*(lower|upper)-(alpha|latin|roman)")
_ROMAN = dict(m=1000, cm=900, d=500, cd=400, c=100, xc=90, l=50, xl=40, x=10, ix=9, v=5, iv=4, i=1)  # noqa: C408
_UNLINKED_IDS = ("__codeline", "__span", "fnref")


class Writer:
    """`anchors` has the line of each id, counted from 0."""

    def __init__(self, line: inline.Inline, tools: Mapping[str, Mapping[str, Any]]) -> None:
        self.lines: list[str] = []
        self.anchors: dict[str, int] = {}
        self.title = ""
        self._inline = line
        self._tools = tools
        self._margin = ""
        """What every line begins with, within lists and quotations."""
        self._opening = ""
        """What the next line begins with: the margin, with the markers that are still to be written."""
        self._gap = ""

    def children(self, node: LexborNode) -> None:
        run: list[Piece] = []
        for child in node.iter(include_text=True):
            if not run and child.is_empty_text_node:  # Whitespace between blocks.
                continue
            tag = child.tag or "-comment"
            if tag in inline.TAGS and not (tag in _WRAPPERS and _holds_blocks(child)):
                run += self._inline.of(child)
            else:
                self._paragraph(run)
                run.clear()
                self._block(child, tag)
        self._paragraph(run)

    def _block(self, node: LexborNode, tag: str) -> None:
        if node.id:
            self._inline.ids.append(node.id)
        classes = classes_of(node)
        if tag in _HEADINGS:
            self._heading(node, tag)
        elif tag == "pre":
            self._code(node)
        elif tag == "table" and not {"highlighttable", "codehilitetable"} & {*classes}:
            self._table(node)
        elif tag in ("ul", "ol"):
            self._list(node)
        elif tag == "form":
            self._form(node)
        elif tag == "details" and node.parent and "webmcp-operation" in classes_of(node.parent):
            self._operation(node)
        elif tag in ("blockquote", "details") or "admonition" in classes:
            self._quotation(node, classes)
        elif "arithmatex" in classes:
            self._paragraph(inline.formula(node))
        elif "tabbed-set" in classes:
            self._tabs(node)
        elif "mermaid" in classes:
            self._code(node)
        else:
            self._container(node, tag)

    def _container(self, node: LexborNode, tag: str) -> None:
        if tag == "dd":
            with self._within(": ", "  "):
                self.children(node)
        else:
            self.children(node)
        if tag == "a" and (href := node.attrs.get("href")):
            self._paragraph(self._inline.link(text(href), href, []))

    def _write(self, lines: list[str], apart: bool = True) -> None:
        if self.lines and apart:
            self.lines.append(self._gap.rstrip())
        for anchor in self._inline.ids:
            if not anchor.startswith(_UNLINKED_IDS):
                self.anchors.setdefault(anchor, len(self.lines))
        self._inline.ids.clear()
        for line in lines:
            self.lines.append(self._opening + line if line else self._opening.rstrip())
            self._opening = self._margin
        self._gap = self._margin

    @contextmanager
    def _within(self, marker: str, margin: str) -> Iterator[None]:
        outer, opening, count = self._margin, self._opening, len(self.lines)
        self._margin, self._opening = outer + margin, opening + marker
        yield
        self._margin, self._opening = outer, opening
        if len(self.lines) > count:
            self._opening = self._gap = outer

    def _paragraph(self, pieces: list[Piece]) -> None:
        lines = markdown.paragraph(pieces) if pieces else []
        # A task's box belongs on the line of its words, which may be in a paragraph of their own.
        if lines in (["[x]"], ["[ ]"]) and self._opening != self._margin:
            self._opening += f"{lines[0]} "
        elif lines:
            self._write(lines)

    def _line(self, node: LexborNode) -> list[Piece]:
        return tidied(on_one_line(self._inline.within(node)))

    def _heading(self, node: LexborNode, tag: str) -> None:
        self._inline.explained.clear()
        if words := markdown.line(self._inline.within(node)):
            self._write([f"{_HEADINGS[tag]} " + _CLOSING_HASHES.sub(r"\\\g<0>", words)])
            if tag == "h1" and not self.title:
                self.title = node.text().strip()

    def _code(self, node: LexborNode) -> None:
        if source := node.text().rstrip():
            fence = markdown.ticks_for(source, 3)
            self._write([fence + _language_of(node), *re.split(r"\r\n?|\n", source), fence])

    def _list(self, node: LexborNode) -> None:
        items = list(node.iter())
        step = -1 if "reversed" in node.attrs else 1
        number = _number(node, "start", 1 if step > 0 else len(items))
        for item in items:
            if item.tag != "li":
                with self._within("  ", "  "):
                    self._block(item, item.tag or "")
                continue
            number = _number(item, "value", number)
            letters = _letters(number, _numbering(item) or _numbering(node)) if node.tag == "ol" else ""
            if letters:  # Markdown's lists have only digits.
                _begin_with(item, f"{letters}. ")
            marker = f"{number}. " if node.tag == "ol" and not letters else "- "
            margin = " " * len(marker)
            if (item.id or "").startswith("fn:"):
                marker, margin = f"[^{inline.footnote_name(item.id or '')}]: ", "    "
            with self._within(marker, margin):
                self._block(item, "li")
            number += step

    def _quotation(self, node: LexborNode, classes: list[str]) -> None:
        first = next(node.iter(), None)
        title = []
        if first and (first.tag == "summary" or "admonition-title" in classes_of(first)):
            title = self._line(first)
            first.decompose(recursive=False)
        kinds = [name for name in classes if name not in _NOT_KINDS]
        # The page shows an admonition's kind only by its colour, so write the kind into the title.
        words = "".join(piece.text for piece in title if piece.kind == "text")
        if kinds and node.tag != "blockquote" and kinds[0].lower() != words.lower().rstrip(":"):
            title = [*text(kinds[0].capitalize() + (": " if title else "")), *title]
        with self._within("> ", "> "):
            self._paragraph(within("strong", title))
            self.children(node)

    def _tabs(self, node: LexborNode) -> None:
        """With `alternate_style`, all the labels come before the tabs. Otherwise each precedes its own."""
        labels: list[LexborNode] = []
        for child in node.iter():
            classes = classes_of(child)
            if child.tag == "label" or "tabbed-labels" in classes:
                labels += [child] if child.tag == "label" else child.iter()
                continue
            for tab in child.iter() if "tabbed-alternate" in classes_of(node) else [child]:
                if labels:
                    self._paragraph(self._line(labels.pop(0)))
                self.children(tab)

    def _table(self, node: LexborNode) -> None:
        for child in node.iter():
            if child.tag == "caption":
                self.children(child)
        head, body = grid_of(node)
        if not head + body:
            return
        names = [self._column_name(column) for column in zip(*head, strict=True)] or [[]] * len(body[0])
        if node.css_first("pre, td table, form"):
            self._cell_by_cell(names, body)
            return
        self._write([_row(names), _row([text("---")] * len(names))])
        for row in body:
            self._write([_row([self._cell(cell) for cell in row])], apart=False)

    def _column_name(self, headers: tuple[LexborNode | None, ...]) -> list[Piece]:
        cells = {header.mem_id: header for header in headers if header}
        different = dict.fromkeys(tuple(tidied(self._cell(cell))) for cell in cells.values())
        return joined(" / ", (list(name) for name in different if name))

    def _cell(self, cell: LexborNode | None) -> list[Piece]:
        if cell is None:
            return []
        self._inline.ids += filter(None, (cell.id, cell.parent.id if cell.parent else None))
        return self._inline.within(cell)

    def _cell_by_cell(self, names: list[list[Piece]], rows: list[Row]) -> None:
        """Writes a table as a list, for cells that hold code blocks, tables or forms."""
        for row in rows:
            with self._within(*["- ", "  "] if any(names) else ["", ""]):
                for name, cell in zip(names, row, strict=True):
                    if cell and cell.child:
                        self._paragraph(within("strong", name))
                        self.children(cell)

    def _operation(self, details: LexborNode) -> None:
        """Its folded line only repeats the heading above it, apart from the word "Deprecated"."""
        if summary := details.css_first("summary"):
            if mark := summary.css_first(".webmcp-deprecated"):
                self._paragraph(within("strong", self._line(mark)))
            summary.decompose(recursive=False)
        self.children(details)

    def _form(self, node: LexborNode) -> None:
        tool = self._tools.get(node.attrs.get("toolname") or node.attrs.get(vocabulary.NAME) or "")
        if tool is None:
            return
        spec = node.attrs.get(vocabulary.SPEC)
        route = (node.attrs.get(vocabulary.ROUTE) or "") if has_command(spec) else ""
        description = tool["description"]
        about = node.css_first(".webmcp-about:not(.webmcp-replies)")
        if route:  # Its description is made of the heading just above, and of `about`.
            description = without_repeats(
                description, " ".join([*self.lines[-3:], about.text() if about else ""])
            )
        if about:
            self.children(about)
        self._write([introduction(tool, route)])
        self._paragraph(text(description))
        if parameters := parameter_lines(tool["inputSchema"], spec):
            self._write(["Parameters:"])
            self._write(parameters)
        answer = node.css_first(".webmcp-result")
        is_file = bool(keys_of_file(spec))
        # An empty config file still has its name.
        if answer and ((is_file and answer.css_first("pre")) or answer).text().strip():
            self._write(["Its request, with the defaults:" if route else "Its answer to the defaults:"])
            self.children(answer)
        # After the request, so that a text that is cut short loses these first.
        if replies := node.css_first(".webmcp-replies"):
            self.children(replies)
        # Last, since it has headings. Any other form's list only repeats its parameters.
        if is_file and (reference := node.css_first(".webmcp-settings")):
            reference.unwrap_tags(["details"])
            self.children(reference)


def _holds_blocks(node: LexborNode) -> bool:
    # Most links hold only text, and a selector is slow to compile.
    return next(node.iter(), None) is not None and node.css_first(_BLOCKS) is not None


def _row(cells: list[list[Piece]]) -> str:
    return "| " + " | ".join(markdown.line(cell, "<br>").replace("|", "\\|") for cell in cells) + " |"


def _number(node: LexborNode, name: str, otherwise: int) -> int:
    given = node.attrs.get(name) or ""
    return int(given) if re.fullmatch("-?[0-9]{1,9}", given) else otherwise


def _numbering(node: LexborNode) -> str:
    """As the `type` attribute names it: `a`, `A`, `i`, `I` or `1`."""
    if style := _LIST_STYLE.search(node.attrs.get("style") or ""):
        kind = "i" if style[2] == "roman" else "a"
        return kind.upper() if style[1] == "upper" else kind
    return node.attrs.get("type") or ""


def _letters(number: int, numbering: str) -> str:
    """Empty where a browser shows digits."""
    letters = ""
    if numbering in ("a", "A"):
        while number > 0:
            number, place = divmod(number - 1, 26)
            letters = ascii_lowercase[place] + letters
    elif numbering in ("i", "I") and 0 < number < 4000:
        for numeral, value in _ROMAN.items():
            count, number = divmod(number, value)
            letters += numeral * count
    return letters.upper() if numbering.isupper() else letters


def _begin_with(item: LexborNode, words: str) -> None:
    first = next((child for child in item.iter(include_text=True) if not child.is_empty_text_node), None)
    if first is None:
        item.insert_child(words)
    elif first.tag == "p":
        _begin_with(first, words)
    else:
        first.insert_before(words)


def _language_of(pre: LexborNode) -> str:
    """Highlighters name it on the code, or on a wrapper that holds a table of line numbers."""
    node = pre.css_first("code") or pre
    for _ in range(8):
        if found := _LANGUAGE.search(node.attrs.get("class") or ""):
            # Pygments' word for a block without a language.
            return "" if found[1] == "text" and node.tag == "div" else found[1] or found[2]
        if node.parent is None or node.tag == "body":
            break
        node = node.parent
    return ""
