"""The elements of an excerpt. They outlive the parsed page, and are far quicker to walk than it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Tag:
    name: str
    attrs: dict[str, str]
    parent: "Tag | None" = field(default=None, repr=False)
    contents: "list[Tag | str]" = field(default_factory=list, repr=False)

    @property
    def children(self) -> "list[Tag]":
        return [node for node in self.contents if isinstance(node, Tag)]

    @property
    def parents(self) -> "Iterator[Tag]":
        """The nearest comes first."""
        tag = self.parent
        while tag:
            yield tag
            tag = tag.parent


def attribute(tag: Tag, name: str) -> str:
    return tag.attrs.get(name, "")


def enclosing(tag: Tag, name: str) -> Tag | None:
    """The nearest element of that name around `tag`."""
    return next((parent for parent in tag.parents if parent.name == name), None)


def elements(root: Tag, *names: str) -> Iterator[Tag]:
    """Those within `root`, in the page's order. With `names`, only the elements of those names."""
    stack = root.contents[::-1]
    while stack:
        if isinstance(node := stack.pop(), Tag):
            stack += node.contents[::-1]
            if not names or node.name in names:
                yield node


def text_of(root: Tag, without: frozenset[str] = frozenset()) -> str:
    """`textContent`, leaving out the elements named in `without`."""
    parts, stack = [], root.contents[::-1]
    while stack:
        if isinstance(node := stack.pop(), str):
            parts.append(node)
        elif node.name not in without:
            stack += node.contents[::-1]
    return "".join(parts)
