"""A field that comes from an OpenAPI file, before it is written as a block's keys."""

from dataclasses import dataclass, field
from typing import Any

from mkdocs_webmcp.forms.openapi import prose
from mkdocs_webmcp.forms.openapi.names import variable_of
from mkdocs_webmcp.forms.openapi.nodes import Node

_AGENT_BUDGET = 150


@dataclass(frozen=True)
class Rule:
    """A limit that no key of a field can express, so that it becomes one of the block's `checks`."""

    broken_if: str
    """An expression, in which `VALUE` stands for the field."""
    message: str


class DerivedField(dict[str, Any]):
    """A field's keys, and where in the file they come from."""

    def __init__(self, keys: dict[str, Any], node: Node) -> None:
        super().__init__(keys)
        self.node = node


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
    rules: list[Rule] = field(default_factory=list)
    members: "list[ApiField]" = field(default_factory=list)
    item: "ApiField | None" = None
    example: Any = None

    @property
    def type(self) -> str:
        return str(self.keys.get("type", "text"))

    @property
    def size(self) -> int:
        return 1 + sum(one.size for one in ([self.item] if self.item else self.members))

    def written(self) -> DerivedField:
        send = self.send | ({"as": self.sent_as} if self.sent_as != self.name else {})
        keys = {"name": self.name, **self.keys, **self._words(), "send": send}
        # The rows of a list of objects are written as its `fields`.
        holder = self.item if self.item and self.item.members else self
        if holder.members:
            keys |= {"fields": [one.written() for one in holder.members], "checks": checks_of(holder.members)}
        elif self.item:
            keys |= {"of": self.item.written(), "checks": checks_of([self.item])}
        return DerivedField(
            {key: value for key, value in keys.items() if value not in ("", None, [], {})}, self.node
        )

    def _words(self) -> dict[str, str]:
        remarks = " ".join(self.remarks)
        plain, hint = prose.plain(self.description), prose.hint(self.description)
        if remarks:
            plain, hint = prose.sentence(plain), prose.sentence(hint)
        short = prose.shortened(plain, max(_AGENT_BUDGET - len(remarks) - bool(remarks), _AGENT_BUDGET // 2))
        shown, told = f"{hint} {prose.escaped(remarks)}".strip(), f"{short} {remarks}".strip()
        return {"description": shown, "agent_description": "" if told == shown else told}


def checks_of(fields: list[ApiField]) -> list[dict[str, str]]:
    return [
        {
            "if": f"{variable} is defined and " + rule.broken_if.replace("VALUE", variable),
            "field": one.name,
            "message": rule.message,
        }
        for one in fields
        if (variable := variable_of(one.name))
        for rule in one.rules
    ]
