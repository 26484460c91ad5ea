"""A value of an OpenAPI file or a JSON Schema, which knows its place and follows `$ref`."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin

from referencing import Registry, Resource
from referencing.exceptions import Unresolvable

from mkdocs_webmcp.forms.diagnostics import InputError, display_name, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.loading import Numeral, line_at, load


class SchemaError(Exception):
    """Its text has the place in the file, what is wrong, and how to fix it."""


class Files:
    """The files that one block reads. Nothing is ever fetched."""

    def __init__(self, page: PageContext) -> None:
        self.page = page
        self.roots: dict[str, Node] = {}

    def root(self, uri: str) -> "Node | None":
        if uri not in self.roots:
            if not (path := self.page.input_at(uri)):
                return None
            try:
                self.roots[uri] = Node(load(path), File(uri, path, self))
            except InputError as error:
                raise SchemaError(f"{display_name(path)}:{error.line + 1}: {error.message}") from error
            except OSError:  # Another plugin has listed the file, but not written it yet.
                return None
        return self.roots[uri]


@dataclass(frozen=True)
class File:
    uri: str
    """Its path from the docs folder."""
    path: Path
    others: Files

    def local_link(self, link: str) -> str:
        """A file that states its URL in `$self` may name itself, and the files beside it, by their URLs."""
        root = self.others.roots[self.uri].value
        own = text_of(root.get("$self")) if isinstance(root, dict) else ""
        if not own or not link:
            return link
        with suppress(ValueError):  # One of them is no URL.
            target, folder = urljoin(own, link), urljoin(own, ".")
            if own in (target, link):
                return ""
            if folder.endswith("/") and target.startswith(folder):
                return target.removeprefix(folder)
        return link


@dataclass(slots=True)
class Node:
    value: Any
    """None if the file has nothing there."""
    file: File
    keys: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Node":
        return Node(self.mapping().get(key), self.file, (*self.keys, key))

    def mapping(self) -> dict[str, Any]:
        mapping: dict[str, Any] = self._value_of_type(dict, "a mapping")
        return mapping

    def entries(self) -> "dict[str, Node]":
        return {key: Node(value, self.file, (*self.keys, key)) for key, value in self.mapping().items()}

    def sequence(self) -> list[Any]:
        values: list[Any] = self._value_of_type(list, "a list")
        return values

    def items(self) -> "list[Node]":
        return [Node(value, self.file, (*self.keys, str(at))) for at, value in enumerate(self.sequence())]

    @property
    def text(self) -> str:
        """A scalar as it was written. Anything else has no text."""
        return text_of(self.value)

    @property
    def is_true(self) -> bool:
        return self.text == "true"

    def place(self) -> str:
        pointer = "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in self.keys)
        return f"{display_name(self.file.path)}:{line_at(self.file.path, self.keys)}" + (
            pointer and f" (#{pointer})"
        )

    def error(self, message: str) -> SchemaError:
        return SchemaError(f"{self.place()}: {message}")

    @property
    def is_reference(self) -> bool:
        return isinstance(self.value, dict) and "$ref" in self.value

    def resolved(self) -> "Node":
        """The end of a chain of references. Keys beside a `$ref` win over those of its target."""
        node, siblings, seen = self, dict[str, Any](), set[int]()
        while node.is_reference:
            if id(node.value) in seen:
                raise self.error("its $ref leads in a circle; point it at a definition")
            seen.add(id(node.value))
            siblings = {
                key: node.value[key] for key in ("summary", "description") if key in node.value
            } | siblings
            node = node.target()
        return (
            replace(node, value=node.value | siblings) if siblings and isinstance(node.value, dict) else node
        )

    def target(self) -> "Node":
        """What its `$ref` names."""
        reference = self["$ref"]
        if not isinstance(reference.value, str):
            raise reference.error("$ref must be text; put it in 'single quotes', since # starts a comment")
        link, _, pointer = reference.value.partition("#")
        root = reference._root_of(self.file.local_link(link))
        registry: Registry[Any] = Registry().with_resource("file", Resource.opaque(root.value))
        try:
            value = registry.resolver("file").lookup(f"#{pointer}").contents
        except (Unresolvable, ValueError, TypeError) as error:
            is_api = isinstance(root.value, dict) and "openapi" in root.value
            fix = f"write a path that exists, like '#/{'components/schemas' if is_api else '$defs'}/Name'"
            raise reference.error(f"{quoted(reference.value)} leads to nothing; {fix}") from error
        keys = (key.replace("~1", "/").replace("~0", "~") for key in unquote(pointer).split("/")[1:])
        return Node(value, root.file, tuple(keys))

    def _root_of(self, link: str) -> "Node":
        if re.match(r"[A-Za-z][\w+.-]*:|//", link):
            fix = "save that file in the docs folder, and write its path"
            raise self.error(f"{quoted(link)} is a URL, and the build fetches nothing; {fix}")
        others = self.file.others
        try:
            uri = replace(others.page, uri=self.file.uri).resolve_input(link) if link else self.file.uri
        except InputError as error:
            raise self.error(error.message) from error
        if posixpath.splitext(uri)[1].lower() not in (".json", ".yaml", ".yml"):
            raise self.error(f"{quoted(link)} is not a .json, .yaml or .yml file; name one")
        if (root := others.root(uri)) is None:
            raise self.error(f"there is no file {quoted(link)}; write its path from this file's folder")
        return root

    def _value_of_type(self, kind: type, words: str) -> Any:
        if self.value is not None and not isinstance(self.value, kind):
            raise self.error(f"this must be {words}; correct the file")
        return self.value or kind()


def text_of(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Numeral):
        return value.text
    return str(value) if isinstance(value, str) else ""
