"""Which draft a schema is written in, and what its `$ref` means in that draft."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError

Location = tuple[str, tuple[str, ...]]

_DATA = frozenset({"const", "default", "enum", "example", "examples"})
_BY_NAME = frozenset(
    {"$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties", "schemas"}
)


class Version(Enum):
    DRAFT_4 = "draft-04"
    DRAFT_6 = "draft-06"
    DRAFT_7 = "draft-07"
    DRAFT_2019 = "2019-09"
    DRAFT_2020 = "2020-12"
    OPENAPI_3_0 = "OpenAPI 3.0"
    OPENAPI_3_1 = "OpenAPI 3.1"
    """Or a later one."""

    @classmethod
    def of(cls, root: Node, otherwise: "Version | None" = None) -> "Version":
        """What a whole file says that it is. If it does not say, it is `otherwise`, or the latest draft."""
        if isinstance(root.value, dict):
            if stated := root["openapi"].text:
                return cls.OPENAPI_3_0 if re.match(r"3(\.0|$)", stated) else cls.OPENAPI_3_1
            for version in cls:
                if version.value in root["$schema"].text:
                    return version
        return otherwise or cls.DRAFT_2020

    @property
    def is_openapi(self) -> bool:
        return self in (Version.OPENAPI_3_0, Version.OPENAPI_3_1)

    @property
    def ignores_keys_beside_ref(self) -> bool:
        return self in (Version.DRAFT_4, Version.DRAFT_6, Version.DRAFT_7, Version.OPENAPI_3_0)


def location(node: Node) -> Location:
    return node.file.uri, node.keys


def name_of(node: Node) -> str:
    """Its own key, or the name of its file."""
    return node.keys[-1] if node.keys else PurePosixPath(node.file.uri).stem


def members(node: Node) -> list[Node]:
    """The items of a list. Anything else has none."""
    return node.items() if isinstance(node.value, list) else []


def entries(node: Node) -> dict[str, Node]:
    """The entries of a mapping. Anything else has none."""
    return node.entries() if isinstance(node.value, dict) else {}


def child(node: Node, key: str) -> Node | None:
    """Where one step of a JSON pointer leads, if anywhere."""
    if isinstance(node.value, dict) and key in node.value:
        return node[key]
    if isinstance(node.value, list) and re.fullmatch("[0-9]{1,9}", key) and int(key) < len(node.value):
        return Node(node.value[int(key)], node.file, (*node.keys, key))
    return None


class References:
    """Follows `$ref` as `Node.target` does, and also to an `$id` or an `$anchor`."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self.roots: dict[str, Node] = {}
        """Of the files that have been met."""
        self._versions: dict[str, Version] = {}
        self._targets: dict[tuple[Location, str], Node] = {}
        self._named: dict[str, dict[tuple[str, str], Node]] = {}

    def root_of(self, node: Node) -> Node:
        if node.file.uri not in self.roots:
            self.roots[node.file.uri] = Node({"$ref": "#"}, node.file).target()
        return self.roots[node.file.uri]

    def version_at(self, node: Node) -> Version:
        """A file beside the first may have a `$schema` of its own."""
        if node.file.uri not in self._versions:
            self._versions[node.file.uri] = Version.of(self.root_of(node), self.version)
        return self._versions[node.file.uri]

    def target(self, node: Node) -> Node:
        reference = node.value["$ref"]
        if not isinstance(reference, str):
            return node.target()  # It says what is wrong.
        key = location(node), reference
        if key not in self._targets:
            found = self._find(node, reference)
            self._targets[key] = node.target() if found is None else found
        return self._targets[key]

    def _find(self, node: Node, reference: str) -> Node | None:
        """None leaves it to `Node.target`. Real files point from their root even below an `$id`."""
        link, _, fragment = reference.partition("#")
        base, resource = self._scope(node)
        if link:
            base, resource = self._scope(self._resource(node, base, link))
        if not fragment or fragment.startswith("/"):
            keys = [key.replace("~1", "/").replace("~0", "~") for key in unquote(fragment).split("/")[1:]]
            way = list(_nodes_along(resource, keys))
            return way[-1] if len(way) > len(keys) else None
        if (anchored := self._names_in(resource).get((base, fragment))) is None:
            raise node["$ref"].error(f"{quoted(reference)} leads to nothing; name an $anchor that exists")
        return anchored

    def _resource(self, node: Node, base: str, link: str) -> Node:
        """The schema with that `$id`, or else the file at that path."""
        to_file = Node({"$ref": link}, node.file, node.keys)
        if not base:
            with suppress(SchemaError):  # Tried first, since the search for an `$id` reads the whole file.
                return to_file.target()
        named = self._names_in(node).get((_joined(base, link), ""))
        return to_file.target() if named is None else named

    def _id_of(self, node: Node) -> str:
        version = self.version_at(node)
        is_ignored = node.is_reference and version.ignores_keys_beside_ref and node.keys
        if not isinstance(node.value, dict) or is_ignored or version is Version.OPENAPI_3_0:
            return ""
        stated = node.value.get("id" if version is Version.DRAFT_4 else "$id")
        return stated if isinstance(stated, str) else ""

    def _scope(self, node: Node) -> tuple[str, Node]:
        """The URI that references start from here, and the schema that has it."""
        base, resource = "", self.root_of(node)
        for outer in _nodes_along(resource, list(node.keys)):
            if link := self._id_of(outer).partition("#")[0]:
                base, resource = _joined(base, link), outer
        return base, resource

    def _names_in(self, node: Node) -> dict[tuple[str, str], Node]:
        """The schemas of the node's file that have a name, by URI and anchor."""
        if node.file.uri not in self._named:
            self._named[node.file.uri] = dict(self._names(self.root_of(node)))
        return self._named[node.file.uri]

    def _names(self, root: Node) -> Iterator[tuple[tuple[str, str], Node]]:
        waiting = [("", root)]
        while waiting:
            base, node = waiting.pop()
            link, _, fragment = self._id_of(node).partition("#")
            if link:
                base = _joined(base, link)
                yield (base, ""), node
            inner = entries(node)
            anchors = [fragment, *(inner[key].text for key in ("$anchor", "$dynamicAnchor") if key in inner)]
            yield from (((base, anchor), node) for anchor in anchors if anchor)
            waiting += [(base, one) for one in members(node)]
            for key, one in inner.items():
                if key in _BY_NAME:
                    waiting += [(base, schema) for schema in entries(one).values()]
                elif key not in _DATA and isinstance(one.value, dict | list):
                    waiting.append((base, one))


def _nodes_along(node: Node, keys: list[str]) -> Iterator[Node]:
    """The node, and those that the keys lead through, as far as they exist."""
    yield node
    for key in keys:
        if (inner := child(node, key)) is None:
            return
        node = inner
        yield node


def _joined(base: str, link: str) -> str:
    try:
        return urljoin(base, link)
    except ValueError:  # Such as an unclosed [ in the host.
        return link
