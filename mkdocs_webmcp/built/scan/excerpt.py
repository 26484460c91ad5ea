"""Cuts a parsed page down to what concerns its tool forms.

lexbor parses the whole page, as a browser does. The excerpt is copied from it into Beautiful Soup: the forms,
the controls and labels that belong to them from outside, and, without their contents, the elements that
matter as ancestors or because they repeat an id.
"""

from collections.abc import Iterator

from bs4.element import NavigableString, PageElement, Tag
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp.vocabulary import BEHAVIOR

_MAX_DEPTH = 512  # Chromium's parser makes siblings of anything deeper.
_FOREIGN = frozenset({"svg", "math"})
_BACK_TO_HTML = frozenset({"foreignobject", "desc", "title", "mi", "mo", "mn", "ms", "mtext"})


class _Element(Tag):
    """Equal only to itself. Beautiful Soup compares tags by markup, so two alike controls would be one."""

    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__


def excerpts(document: LexborHTMLParser) -> Iterator[Tag]:
    """An excerpt of the document, and of each declarative shadow root, if it has tool forms."""
    scopes = [document.root] if document.root else []
    for scope in scopes:
        if forms := scope.css("form[toolname], form[tooldescription], form[data-webmcp-name]"):
            yield _copy(scope, *_select(scope, forms))
        for template in scope.css("template[shadowrootmode=open i], template[shadowrootmode=closed i]"):
            scopes += template.template_fragments()[:1]


def _select(scope: LexborNode, forms: list[LexborNode]) -> tuple[set[int], set[int]]:
    """The `mem_id`s of the nodes to copy with their contents, and of those to copy without."""
    whole = [*forms, *scope.css("[form]")]
    ids = {node.id for owner in whole for node in owner.css("[id]")}
    whole += [label for label in scope.css("label[for]") if label.attrs["for"] in ids]
    bare: set[int] = set()
    pending = [*whole, *(node for node in scope.css("[id]") if node.id in ids)]
    for node in pending:
        if node.mem_id in bare:
            continue
        bare.add(node.mem_id)
        if node.tag == "label":
            whole.append(node)
        elif node.tag == "fieldset":
            pending += [child for child in node.iter() if child.tag == "legend"]
        if parent := node.parent:
            pending.append(parent)
    return {node.mem_id for node in whole}, bare


def _copy(scope: LexborNode, whole: set[int], bare: set[int]) -> Tag:
    """Links the nodes as the library's own parser does. `Tag.append` would walk every ancestor."""
    root = _Element(name="html")
    previous: PageElement = root
    # For each open element, the children that are yet to be copied.
    stack = [(scope.iter(), root, False, False)]
    while stack:
        children, parent, in_whole, in_foreign = stack[-1]
        for node in children:
            if node.is_text_node:
                text = NavigableString(node.text_content or "")
                text.setup(parent, previous)
                parent.contents.append(previous := text)
            elif node.is_element_node and (in_whole or node.mem_id in bare):
                name = (node.tag or "").lower()
                # A <form> or an <input> within SVG or MathML is not the HTML element.
                tag = _Element(
                    name=f"foreign:{name}" if in_foreign else name, parent=parent, previous=previous
                )
                tag.attrs = {key: value or "" for key, value in node.attributes.items()}
                parent.contents.append(previous := tag)
                # Skip a generated form's prerendered answer: it has no controls, and may be a long table.
                if tag.attrs.get("class") == "webmcp-result" and BEHAVIOR in parent.attrs:
                    continue
                is_whole = in_whole or node.mem_id in whole
                foreign = name not in _BACK_TO_HTML if in_foreign else name in _FOREIGN
                holder = tag if len(stack) <= _MAX_DEPTH else parent
                stack.append((node.iter(include_text=is_whole), holder, is_whole, foreign))
                break
        else:
            stack.pop()
    return root
