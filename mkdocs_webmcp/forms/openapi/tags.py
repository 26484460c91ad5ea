"""A file's tags, and which operations stand under each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.openapi.operations import Operation
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError
from mkdocs_webmcp.wording import suggestion

TagPath = tuple[str, ...]
"""A tag, after those that it stands under. Since OpenAPI 3.2, a tag may have a parent."""

_MAX_DEPTH = 20


@dataclass(frozen=True)
class Tags:
    listed: dict[str, Node]
    """The entries of the file's `tags`, by name. An operation may have other tags too."""

    @classmethod
    def of(cls, root: Node) -> "Tags":
        listed = {}
        with suppress(SchemaError):  # The operations' own tags need no such list.
            listed = {tag["name"].text: tag for tag in root["tags"].items() if isinstance(tag.value, dict)}
        return cls(listed)

    def _text(self, tag: str, key: str) -> str:
        return self.listed[tag][key].text if tag in self.listed else ""

    def title(self, tag: str) -> str:
        return prose.line(self._text(tag, "summary") or self._text(tag, "x-displayName")) or prose.line(tag)

    def description(self, tag: str) -> str:
        return self._text(tag, "description")

    def path(self, tag: str) -> TagPath:
        path = [tag]
        while (parent := self._text(path[0], "parent")) and parent not in path and len(path) < _MAX_DEPTH:
            path.insert(0, parent)
        return tuple(path)

    def selected(self, operations: list[Operation], wanted: Sequence[str], way_out: str) -> list[Operation]:
        """Those that have a wanted tag, or one under it. `way_out` is the fix for a file without tags."""
        tags_of = [[one for tag in operation.tags for one in self.path(tag)] for operation in operations]
        known = dict.fromkeys(tag for own in tags_of for tag in own)
        for tag in (tag for tag in wanted if tag not in known):
            fix = suggestion(tag, known) if known else way_out
            raise SchemaError(f"no operation has the tag {quoted(tag)}; {fix}")
        return [one for one, own in zip(operations, tags_of, strict=True) if set(wanted) & set(own)]

    def grouped(self, operations: list[Operation], within: str | None) -> dict[TagPath, list[Operation]]:
        """In the order of the page. The empty path has the untagged ones, or those of `within` itself."""
        groups: dict[TagPath, list[Operation]] = {(): []}
        for operation in self.selected(operations, [within], "remove 'tag'") if within else operations:
            paths = [self.path(tag) for tag in operation.tags if tag.strip()]
            if within:
                paths = [path[path.index(within) + 1 :] for path in paths if within in path]
            path = paths[0] if paths else ()
            for length in range(1, len(path) + 1):
                groups.setdefault(path[:length], [])
            groups[path].append(operation)
        names = dict.fromkeys([*self.listed, *(tag for path in groups for tag in path)])
        ranks = {tag: rank for rank, tag in enumerate(names)}
        return {path: groups[path] for path in sorted(groups, key=lambda path: [ranks[tag] for tag in path])}
