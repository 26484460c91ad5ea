"""A field that comes from an OpenAPI file or a JSON Schema, before it is written as a block's keys."""

from dataclasses import dataclass, field
from typing import Any

from mkdocs_webmcp.forms.block.model.derived import DerivedKeys, Judged
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.schema.nodes import Node

_AGENT_BUDGET = 150


class DerivedField(DerivedKeys):
    """A field's keys, and where in the file they come from."""

    def __init__(self, keys: dict[str, Any], node: Node, judged: Judged | None, is_rest: bool) -> None:
        super().__init__(keys)
        self.node, self.judged, self.is_rest = node, judged, is_rest


@dataclass
class ApiField:
    node: Node
    keys: dict[str, Any] = field(default_factory=dict)
    name: str = "item"
    sent_as: str = "item"
    """The name that the server knows."""
    send: dict[str, Any] = field(default_factory=dict)
    description: str = ""
    """CommonMark."""
    remarks: list[str] = field(default_factory=list)
    """Plain sentences that follow the description."""
    members: "list[ApiField]" = field(default_factory=list)
    item: "ApiField | None" = None
    example: Any = None
    judged: Judged | None = None
    schema: Any = None
    """Of a parameter or a whole body: what judges its value, in the form's dialect."""
    is_rest: bool = False
    """Whether it holds the properties that have no field of their own."""
    is_secret: bool = False
    described: frozenset[str] = frozenset()
    """Of that field: all the properties that its object describes, with those that are `readOnly`."""

    @property
    def type(self) -> str:
        return str(self.keys.get("type", "text"))

    @property
    def size(self) -> int:
        return 1 + sum(one.size for one in ([self.item] if self.item else self.members) if not one.is_rest)

    def written(self) -> DerivedField:
        send = self.send | ({"as": self.sent_as} if self.sent_as != self.name else {})
        keys = {"name": self.name, **self.keys, **self._words(), "send": send}
        # The rows of a list of objects are written as its `fields`.
        holder = self.item if self.item and self.item.members else self
        if holder.members:
            keys["fields"] = [one.written() for one in holder.members]
        elif self.item:
            keys["of"] = self.item.written()
        stated = {key: value for key, value in keys.items() if value not in ("", None, [], {})}
        written = DerivedField(stated, self.node, self.judged, self.is_rest)
        written.row_judged = holder.judged if holder is not self else None
        written.is_secret = self.is_secret
        return written

    def _words(self) -> dict[str, str]:
        remarks = " ".join(self.remarks)
        plain, hint = prose.plain(self.description), prose.hint(self.description)
        if remarks:
            plain, hint = prose.sentence(plain), prose.sentence(hint)
        short = prose.shortened(plain, max(_AGENT_BUDGET - len(remarks) - bool(remarks), _AGENT_BUDGET // 2))
        shown, told = f"{hint} {prose.escaped(remarks)}".strip(), f"{short} {remarks}".strip()
        return {"description": shown, "agent_description": "" if told == shown else told}
