"""A value that shows a schema's structure: the file's examples, with stand-ins where it has none."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from mkdocs_webmcp.forms.openapi.media import example_value
from mkdocs_webmcp.forms.schema.loading import as_number
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError, text_of
from mkdocs_webmcp.forms.schema.shapes import Shape, shape_of
from mkdocs_webmcp.forms.schema.values import is_secret

_MAX_VALUES = 80
"""Beyond this many, only required properties are added, up to as many again."""
_MAX_DEPTH = 6
_NO_EXAMPLE = object()
_STAND_INS = {
    "date": "2030-12-31",
    "date-time": "2030-12-31T08:30:00Z",
    "email": "name@example.com",
    "uri": "https://example.com/",
    "string": "string",
    "boolean": True,
    "object": {},
    "array": [],
}


@dataclass
class Sample:
    shape: Shape
    forms: int = 0
    """How many alternatives the schema has, of which this is the first."""
    leaf: Any = None
    """Its value, if it has neither members nor items."""
    members: "dict[str, Sample]" = field(default_factory=dict)
    items: "list[Sample]" = field(default_factory=list)
    is_cut: bool = False

    @property
    def value(self) -> Any:
        members = {name: one.value for name, one in self.members.items()}
        return [one.value for one in self.items] or members or self.leaf


def sample_of(holder: Node, *, without: str) -> Sample:
    """`holder` is a Media Type Object. Properties with the flag `without` are left out."""
    example = holder["example"].value
    with suppress(SchemaError):  # A broken example leaves the sample to the schema.
        named = (_value_of(one.resolved()) for one in holder["examples"].entries().values())
        example = next(named, None) if example is None else example
    return _Sampler(without).of(_readable(holder["schema"]), _NO_EXAMPLE if example is None else example, ())


def item_sample_of(holder: Node) -> Sample:
    """One item of a stream. The examples of its Media Type Object are of the whole stream."""
    return _Sampler("writeOnly").of(_readable(holder["itemSchema"]), _NO_EXAMPLE, ())


def _value_of(example: Node) -> Any:
    is_xml = example["serializedValue"].text.lstrip().startswith("<")
    return example_value(example, "raw" if is_xml else "json")


def _readable(*schemas: Node) -> Shape:
    """No request depends on a sample, so a schema that cannot be read counts as one that says nothing."""
    try:
        return shape_of(*schemas)
    except SchemaError:
        return Shape(schemas[0])


class _Sampler:
    def __init__(self, without: str) -> None:
        self.without = without
        self.room = _MAX_VALUES

    def of(
        self, stated: Shape, given: Any, around: tuple[frozenset[int], ...], *, is_private: bool = False
    ) -> Sample:
        self.room -= 1
        shape = _first_form(stated)
        is_private |= shape.text("format") == "password"
        given = _NO_EXAMPLE if is_private else _example_of(stated, shape) if given is _NO_EXAMPLE else given
        sample = Sample(shape, len(stated.branches), _stand_in(shape) if given is _NO_EXAMPLE else given)
        if isinstance(sample.leaf, dict | list):
            sample.leaf = type(sample.leaf)()
            is_endless = given is _NO_EXAMPLE and shape.identity and shape.identity in around
            if len(around) < _MAX_DEPTH and not is_endless:
                fill = self._add_items if isinstance(sample.leaf, list) else self._add_members
                with suppress(SchemaError):
                    fill(sample, given, (*around, shape.identity), is_private)
        return sample

    def _add_items(
        self, sample: Sample, given: Any, around: tuple[frozenset[int], ...], is_private: bool
    ) -> None:
        fewest = max([1, *map(int, sample.shape.numbers("minItems"))])
        rows = [_NO_EXAMPLE] * min(fewest, _MAX_VALUES) if given is _NO_EXAMPLE else given
        item = sample.shape.item
        for row in takewhile(lambda _: self.room > 0 or not sample.items, rows):
            sample.items.append(self.of(item, row, around, is_private=is_private))
        sample.is_cut = len(sample.items) < len(rows)

    def _add_members(
        self, sample: Sample, given: Any, around: tuple[frozenset[int], ...], is_private: bool
    ) -> None:
        shape = sample.shape
        schemas, required = shape.properties, shape.required
        others = [part["additionalProperties"] for part in shape.parts]
        others = [one for one in others if isinstance(one.value, dict)]
        if given is _NO_EXAMPLE:
            given = dict.fromkeys(schemas or (["key"] if others else []), _NO_EXAMPLE)
        for name, part in given.items():
            if self.room <= -_MAX_VALUES * (name in required):
                sample.is_cut = True
                continue
            described = schemas.get(name, others)
            member = _readable(*described) if described else Shape(shape.node)
            if not member.has(self.without):
                is_hidden = is_private or is_secret(name)
                sample.members[text_of(name)] = self.of(member, part, around, is_private=is_hidden)


def _first_form(shape: Shape) -> Shape:
    for _ in range(_MAX_DEPTH):
        if not shape.branches or shape.all("properties"):
            break
        shape = _readable(shape.branches[0])
    return shape


def _example_of(*shapes: Shape) -> Any:
    for shape in shapes:
        listed = [one for examples in shape.all("examples") if isinstance(examples, list) for one in examples]
        for one in [*shape.all("example"), *listed, *shape.all("default"), *(shape.choices or ())]:
            if one is not None:
                return one
    return _NO_EXAMPLE


def _stand_in(shape: Shape) -> Any:
    kind = shape.type or ("object" if shape.all("properties") else max(shape.types or [""]))
    if kind not in ("integer", "number"):
        return _STAND_INS.get(shape.text("format") if kind == "string" else kind, _STAND_INS.get(kind))
    return next(
        iter([*shape.numbers("minimum"), *(one for one in shape.numbers("maximum") if one < 0)]),
        as_number("0"),
    )
