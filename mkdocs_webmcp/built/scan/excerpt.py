"""Cuts a parsed page down to what concerns its tool forms.

lexbor parses as a browser does. Only the excerpt is copied out of it: the forms, the controls and
labels that belong to them from outside, and bare elements where ancestry or a repeated id could matter.
"""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp.built.scan.tags import Tag
from mkdocs_webmcp.vocabulary import BEHAVIOR

_MAX_DEPTH = 512  # Chromium's parser makes siblings of anything deeper.
_FOREIGN = frozenset({"svg", "math"})
_BACK_TO_HTML = frozenset({"foreignobject", "desc", "title", "mi", "mo", "mn", "ms", "mtext"})


def excerpts(document: LexborHTMLParser) -> Iterator[Tag]:
    """An excerpt of the document, and of each declarative shadow root, if it has tool forms."""
    scopes = [document.root] if document.root else []
    for scope in scopes:
        if forms := scope.css("form[toolname], form[tooldescription]"):
            yield _copy(scope, *_select(scope, forms))
        for template in scope.css("template[shadowrootmode=open i], template[shadowrootmode=closed i]"):
            scopes += template.template_fragments()[:1]


def _select(scope: LexborNode, forms: list[LexborNode]) -> tuple[set[int], set[int]]:
    """The nodes to copy with all that is in them, and the nodes to copy bare."""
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
    root = Tag("html", {})
    stack = [(scope.first_child, root, False, False, 0)]
    while stack:
        node, parent, in_whole, in_foreign, depth = stack.pop()
        if node is None:
            continue
        stack.append((node.next, parent, in_whole, in_foreign, depth))
        if node.is_text_node and in_whole:
            parent.contents.append(node.text_content or "")
        elif node.is_element_node and (in_whole or node.mem_id in bare):
            name = (node.tag or "").lower()
            attributes = {key: value or "" for key, value in node.attributes.items()}
            # A <form> or an <input> within SVG or MathML is not the HTML element.
            tag = Tag(f"foreign:{name}" if in_foreign else name, attributes, parent)
            parent.contents.append(tag)
            foreign = name not in _BACK_TO_HTML if in_foreign else name in _FOREIGN
            holder = tag if depth < _MAX_DEPTH else parent
            # The answer that the build drew has no fields, and may be a long table.
            if attributes.get("class") == "webmcp-result" and BEHAVIOR in parent.attrs:
                continue
            stack.append((node.first_child, holder, in_whole or node.mem_id in whole, foreign, depth + 1))
    return root
