"""Finds the operations of a file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.diagnostics import display_name, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.nodes import Files, Node, SchemaError, text_of
from mkdocs_webmcp.vocabulary import METHODS
from mkdocs_webmcp.wording import suggestion

_METHOD_KEYS = (*METHODS, "trace", "query")


class Unsendable(SchemaError):  # noqa: N818
    """The file is right, but no page can send the operation. A whole API describes it, with `reason`."""

    def __init__(self, node: Node, reason: str, fix: str = "leave the operation out of the site") -> None:
        super().__init__(reason)
        self.node, self.reason, self.fix = node, reason, fix

    def __str__(self) -> str:
        # Finding a line reads the file again, so it waits until the message is needed.
        return str(self.node.error(f"{self.reason}; {self.fix}"))


@dataclass(frozen=True)
class PathItem:
    """What is written under a path, together with what its `$ref` names."""

    layers: list[Node]
    """The keys beside a `$ref` come first, and win. Each layer's references start at its own file."""

    @classmethod
    def at(cls, node: Node) -> "PathItem":
        node.resolved()  # Refuses a circle.
        layers = [node]
        while layers[-1].is_reference:
            layers.append(layers[-1].target())
        return cls(layers)

    def __getitem__(self, key: str) -> Node:
        return next(filter(None, (layer[key] for layer in self.layers)), self.layers[0][key])

    def operations(self) -> dict[str, Node]:
        """By method. OpenAPI 3.2 has the unusual ones under `additionalOperations`."""
        found = {key: self[key] for layer in self.layers for key in layer.mapping() if key in _METHOD_KEYS}
        for layer in self.layers:
            for method, node in layer["additionalOperations"].entries().items():
                found.setdefault(method.lower(), node)
        return found


@dataclass(frozen=True)
class Operation:
    root: Node
    path: str
    path_item: PathItem
    method: str
    node: Node
    is_webhook: bool = False

    @property
    def parameters(self) -> list[Node]:
        """Those of the path and its own. A later one takes the place of an earlier one of the same name."""
        holders = [*reversed(self.path_item.layers), self.node]
        return [one.resolved() for holder in holders for one in holder["parameters"].items()]

    def check_sendable(self) -> None:
        if self.is_webhook:
            raise Unsendable(self.node, "it is a webhook, which the API sends to your server")
        if self.method not in METHODS:
            sender = "a browser" if self.method in ("trace", "track", "connect") else "a form"
            method = self.method.upper() if self.method.isalpha() else quoted(self.method)
            raise Unsendable(self.node, f"{sender} cannot send {method}")

    @property
    def route(self) -> str:
        return f"{self.method.upper()} {self.path}"

    @property
    def id(self) -> str:
        return _id_of(self.node.value)

    @property
    def summary(self) -> str:
        return prose.line(self.node["summary"].text or self.path_item["summary"].text)

    @property
    def description(self) -> str:
        return self.node["description"].text or self.path_item["description"].text

    @property
    def tags(self) -> list[str]:
        tags = self.node.value.get("tags") if isinstance(self.node.value, dict) else None
        if isinstance(tags, list):
            return list(map(text_of, tags))
        return [text_of(tags)] if tags else []


def open_file(link: str, page: PageContext) -> Node:
    """Raises InputError if there is no such file."""
    if re.match(r"https?://", link, re.IGNORECASE):
        raise SchemaError(
            f"{quoted(link)} is a URL, and the build fetches nothing; save it in the docs folder"
        )
    if not link.lower().endswith((".json", ".yaml", ".yml")):
        raise SchemaError(f"{quoted(link)} is not an OpenAPI file; name a .json, .yaml or .yml file")
    page.find_input(link)
    if (root := Files(page).root(page.resolve_input(link))) is None:
        raise page.missing(link)
    if not isinstance(root.value, dict) or not (root["openapi"] or root["swagger"]):
        raise root.error("this is not an OpenAPI file; it must have a line such as 'openapi: 3.1.0'")
    if not root["openapi"]:
        raise root["swagger"].error("this is Swagger 2.0; convert it to OpenAPI 3, as swagger2openapi does")
    if not re.match(r"3\.[012](\.|$)", version := root["openapi"].text):
        raise root["openapi"].error(
            f"OpenAPI {quoted(version)} is not supported; use version 3.0, 3.1 or 3.2"
        )
    return root


def operations_in(root: Node, broken: list[SchemaError], wanted: str | None = None) -> Iterator[Operation]:
    """A path that cannot be read goes to `broken`, so that it does not keep the others from working.

    With `wanted`, the paths that cannot have that operation are skipped, since every block searches them all.
    """
    paths = root["paths"].resolved()
    for path, keys in paths.mapping().items():
        if path.startswith("x-") or (wanted and not wanted.endswith(path) and _lacks_operation(keys, wanted)):
            continue
        try:
            item = PathItem.at(paths[path])
            yield from [Operation(root, path, item, *one) for one in item.operations().items()]
        except SchemaError as error:
            broken.append(error)


def webhooks_in(root: Node, broken: list[SchemaError]) -> Iterator[Operation]:
    """A webhook has a name in place of a path."""
    for name, node in root["webhooks"].entries().items():
        try:
            item = PathItem.at(node)
            for method, operation in item.operations().items():
                yield Operation(root, f"{name} (webhook)", item, method, operation, is_webhook=True)
        except SchemaError as error:
            broken.append(error)


def _lacks_operation(path_item: object, operation_id: str) -> bool:
    if not isinstance(path_item, dict) or "$ref" in path_item or "additionalOperations" in path_item:
        return False
    return operation_id not in map(_id_of, path_item.values())


def _id_of(operation: object) -> str:
    return text_of(operation.get("operationId")).strip() if isinstance(operation, dict) else ""


def find_operation(root: Node, wanted: str) -> Operation:
    """`wanted` is an operationId, or a method and a path."""
    route = re.sub(r"^([\w-]+)\s+", lambda start: f"{start[1].upper()} ", wanted)
    likely = list(operations_in(root, [], wanted))
    found = [one for one in likely if one.id == wanted] or [one for one in likely if one.route == route]
    if len(found) > 1:
        fix = " or ".join(f"'{one.route}'" for one in found[:3])
        raise found[1].node.error(f"several operations have the id {quoted(wanted)}; write {fix}")
    if found:
        return found[0]
    broken: list[SchemaError] = []
    operations = list(operations_in(root, broken))
    names = [one.route if "/" in wanted and " " in route else one.id or one.route for one in operations]
    names = [one.route for one in operations if one.path == wanted] or names
    fix = suggestion(wanted, names) if names else "add it under 'paths'"
    unread = f" (not read: {broken[0]})" if broken else ""
    raise SchemaError(f"{display_name(root.file.path)} has no operation {quoted(wanted)}; {fix}{unread}")
