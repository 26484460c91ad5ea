"""What a form's compiled templates can read of its data, and the data without the rest.

This follows the trees as `assets/core/templates/evaluate.js` runs them, with places in the data for values.
An operation that is not named here uses its operands whole, so a new one can only publish too much.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from mkdocs_webmcp.forms.spec.data.nested import as_plain
from mkdocs_webmcp.forms.spec.templates.variables import Tree
from mkdocs_webmcp.forms.tables.table import folded_name

_MAX_PLACES = 200
"""A value that may be at more places than this counts as used whole, which bounds the work."""
_FILLER = "…"


class _Use(Enum):
    WHOLE = auto()
    TRUTH = auto()
    """Of a list or a mapping, only whether it is empty."""
    TEXT = auto()
    """The value if it is a text, and else nothing."""
    AS_MAPPING = auto()
    """Anything but a mapping is quoted in an error."""


class _Each(Enum):
    ITEM = auto()
    """What a loop gives: a list's items, a mapping's keys or a text's characters."""
    MEMBER = auto()
    """A mapping's values."""
    INDEXED = auto()
    """What `a[b]` can give, whatever `b` is."""


_Step = str | _Each


@dataclass(eq=False)
class Place:
    """A place in a data file, such as each plan's price, and what the form does with the value there."""

    uses: set[_Use] = field(default_factory=set)
    below: "dict[_Step, Place]" = field(default_factory=dict)


@dataclass(eq=False)
class _List:
    """A list that the template made."""

    items: "_Value"
    is_pair: bool = False
    """Whether it is a key and its value, from `items()`. Then `items` is the value."""


_Value = frozenset[Place | _List]
"""All that an expression may give of the data."""
_NOTHING: _Value = frozenset()
_Keys = frozenset[_Step]
"""All that an expression may be as the `b` of `a[b]`."""
_ANY_KEY: _Keys = frozenset({_Each.INDEXED})


@dataclass(frozen=True)
class _Variable:
    value: _Value = _NOTHING
    keys: _Keys = _ANY_KEY


_Scope = dict[str, _Variable]


@dataclass(eq=False)
class Inlined:
    """A value that the compiler has written into the trees, and the copies of it that were found there."""

    tree: Tree
    top: Place = field(default_factory=Place)
    copies: list[Tree] = field(default_factory=list)


def reached(
    names: Iterable[str],
    spec_parts: object,
    choices: Mapping[str, Iterable[str]] | None = None,
    inlined: Sequence[Inlined] = (),
) -> dict[str, Place]:
    """By name, the top of each data file. `spec_parts` holds the trees, at any depth.

    `choices` are all the values that some fields can have.
    """
    tops = {name: Place() for name in names}
    fields = {name: _Variable(keys=_any_of([frozenset(values)])) for name, values in (choices or {}).items()}
    walker = _Walker(fields | {name: _Variable(frozenset({top})) for name, top in tops.items()}, inlined)
    _use(walker.run(spec_parts, dict(walker.outermost)), _Use.WHOLE)
    return tops


def _use(value: _Value, use: _Use) -> None:
    for one in value:
        if isinstance(one, Place):
            one.uses.add(use)
        elif use in (_Use.WHOLE, _Use.AS_MAPPING):
            inner, one.items = one.items, _NOTHING  # Once used whole, it need not be followed again.
            _use(inner, _Use.WHOLE)


def _either(*values: _Value) -> _Value:
    value = _NOTHING.union(*values)
    if len(value) <= _MAX_PLACES:
        return value
    _use(value, _Use.WHOLE)
    return _NOTHING


def _step(value: _Value, step: _Step) -> _Value:
    def within(one: Place | _List) -> _Value:
        if isinstance(one, Place):
            return frozenset({one.below.setdefault(step, Place())})
        if isinstance(step, str) and not _is_index(step):
            return _NOTHING
        return _NOTHING if one.is_pair and step == "0" else one.items

    return _either(*map(within, value))


def _is_index(key: str) -> bool:
    return re.fullmatch("-?[0-9]{1,15}", key) is not None


def _any_of(each: Iterable[_Keys]) -> _Keys:
    keys = frozenset[_Step]().union(*each)
    return _ANY_KEY if _Each.INDEXED in keys or len(keys) > _MAX_PLACES else keys


def _list_of(items: _Value) -> _Value:
    return frozenset({_List(items)}) if items else _NOTHING


def _end_of(one: Place | _List, end: str) -> _Value:
    is_key = isinstance(one, _List) and one.is_pair and end == "first"
    return _NOTHING if is_key else _step(frozenset({one}), _Each.ITEM)


def _attribute(items: _Value, path: str) -> _Value:
    for key in path.split("."):
        items = _step(items, key)
    return items


def _use_as_options(value: _Value) -> None:
    """As `optionsIn` reads them, in `assets/core/conditions/conditions.js`."""
    items = _step(value, _Each.ITEM)
    _use(items, _Use.TRUTH)
    _use(_step(items, "value"), _Use.TRUTH)
    for text in (_step(items, "label"), _step(items, "description")):
        _use(text, _Use.TEXT)
    _use(_step(frozenset(one for one in value if isinstance(one, Place)), _Each.MEMBER), _Use.TEXT)


class _Walker:
    def __init__(self, outermost: _Scope, inlined: Sequence[Inlined]) -> None:
        self.outermost, self._inlined = outermost, inlined
        self._definitions: dict[str, Tree] = {}
        self._lets: _Scope = {}

    def run(self, tree: Tree, scope: _Scope) -> _Value:
        if inlined := next((one for one in self._inlined if one.tree == tree), None):
            inlined.copies.append(tree)
            return frozenset({inlined.top})
        match tree:
            case dict():
                for key, part in tree.items():
                    value = self.run(part, dict(self.outermost))
                    _use_as_options(value) if key == "optionsFrom" else _use(value, _Use.WHOLE)
            case ["var", str(name)]:
                return scope.get(name, _Variable()).value
            case ["set", str(name), value]:
                scope[name] = self._variable(value, scope)
            case ["let", str(name), *carried]:
                return self._let(name, carried).value
            case ["need", value] | ["at", str(), value] | ["at", str(), value, True]:
                return self.run(value, scope)
            case ["if", *branches]:
                return self._if(branches, scope)
            case ["for", str(name), items, body, otherwise, *skip]:
                item = _Variable(_step(self.run(items, scope), _Each.ITEM), self._keys_in(items, scope))
                for condition in skip:
                    self._test(condition, scope | {name: item})
                self._whole([body], scope | {name: item})
                self._whole([otherwise], dict(scope))
            case _:
                return self._operation(tree, scope)
        return _NOTHING

    def _operation(self, tree: Tree, scope: _Scope) -> _Value:
        match tree:
            case ["not" | "holds" | "defined", value]:
                self._test(value, scope)
            case ["compare", value, "eq" | "ne", None]:
                self._test(value, scope)
            case ["and", left, right]:  # It gives its left side only if that is empty.
                self._test(left, scope)
                return self.run(right, scope)
            case ["or", left, right]:
                return _either(self._test(left, scope), self.run(right, scope))
            case ["get", subject, key]:
                holder = self.run(subject, scope)
                self._whole([key], scope)
                keys = self._keys(key, scope)
                keys = keys if len(holder) * len(keys) <= _MAX_PLACES else _ANY_KEY
                return _either(*(_step(holder, step) for step in keys))
            case ["list", *items]:
                return _list_of(_either(*(self.run(item, scope) for item in items)))
            case ["compare", item, "in" | "notin", among]:
                self._whole([item], scope)
                _use(_step(self.run(among, scope), _Each.ITEM), _Use.WHOLE)
            case ["|", str(name), subject, *arguments]:
                return self._filter(name, self.run(subject, scope), arguments, scope)
            case [*operands]:
                self._whole(operands, scope)
        return _NOTHING

    def _whole(self, trees: Iterable[Tree], scope: _Scope) -> None:
        for tree in trees:
            _use(self.run(tree, scope), _Use.WHOLE)

    def _test(self, tree: Tree, scope: _Scope) -> _Value:
        value = self.run(tree, scope)
        _use(value, _Use.TRUTH)
        return value

    def _let(self, name: str, carried: list[Tree]) -> _Variable:
        """A name's outermost use carries its tree, and those of the names that it needs."""
        if carried:
            self._definitions |= {name: carried[0]} | {other: tree for _, other, tree in carried[1:]}
        if name not in self._lets:
            self._lets[name] = self._variable(self._definitions.get(name), dict(self.outermost))
        return self._lets[name]

    def _if(self, branches: list[Tree], scope: _Scope) -> _Value:
        """What a branch sets is seen after the `if`."""
        ends, values = [], []
        for at in range(0, len(branches) + 1, 2):
            *conditions, body = branches[at : at + 2] or [None]
            for condition in conditions:
                self._test(condition, scope)
            ends.append(dict(scope))
            values.append(self.run(body, ends[-1]))
        for name in {name for end in ends for name in end}:
            each = [end.get(name, _Variable()) for end in ends]
            scope[name] = _Variable(_either(*(one.value for one in each)), _any_of(one.keys for one in each))
        return _either(*values)

    def _variable(self, tree: Tree, scope: _Scope) -> _Variable:
        return _Variable(self.run(tree, scope), self._keys(tree, scope))

    def _keys(self, tree: Tree, scope: _Scope) -> _Keys:
        """For a tree that has been run."""
        match tree:
            case str() | int() if not isinstance(tree, bool):
                return frozenset({str(tree)})
            case ["-x", int(number)] if not isinstance(number, bool):
                return frozenset({str(-number)})
            case ["var", str(name)]:
                return scope.get(name, _Variable()).keys
            case ["let", str(name), *_]:
                return self._lets.get(name, _Variable()).keys
            case ["need", value] | ["at", str(), value] | ["at", str(), value, True]:
                return self._keys(value, scope)
            case ["if", _, left, right] | ["or", left, right]:
                return _any_of(self._keys(one, scope) for one in (left, right))
        return _ANY_KEY

    def _keys_in(self, items: Tree, scope: _Scope) -> _Keys:
        match items:
            case ["need", value] | ["at", str(), value]:
                return self._keys_in(value, scope)
            case ["list", *written] if written:
                return _any_of(self._keys(one, scope) for one in written)
        return _ANY_KEY

    def _filter(self, name: str, subject: _Value, arguments: list[Tree], scope: _Scope) -> _Value:
        match name, arguments:
            case "default", _:
                _use(subject, _Use.TRUTH)
                self._whole(arguments[1:], scope)
                return _either(subject, *(self.run(fallback, scope) for fallback in arguments[:1]))
            case "keys" | "values" | "items", []:
                _use(subject, _Use.AS_MAPPING)
                members = _step(subject, _Each.MEMBER)
                made = {
                    "keys": _NOTHING,
                    "values": members,
                    "items": frozenset({_List(members, is_pair=True)}),
                }
                return _list_of(made[name])
            case "tuples", [size]:
                items = _step(subject, _Each.ITEM)
                pairs = frozenset(
                    one for one in items if isinstance(one, _List) and one.is_pair and size == 2
                )
                _use(items - pairs, _Use.WHOLE)  # An error quotes an item of another length.
                return _list_of(pairs)
            case "first" | "last", []:
                return _step(subject, _Each.ITEM)
            case "length" | "list", []:
                items = _step(subject, _Each.ITEM)
                return _list_of(items) if name == "list" else _NOTHING
            case "each", ["first" | "last" as end]:
                return _list_of(_either(*(_end_of(item, end) for item in _step(subject, _Each.ITEM))))
            case "map", [str(path), *fallback]:
                self._whole(fallback, scope)
                return _list_of(_attribute(_step(subject, _Each.ITEM), path))
        self._whole(arguments, scope)
        return _through_items(name, subject, arguments)


def _through_items(name: str, subject: _Value, arguments: list[Tree]) -> _Value:
    """For a filter that looks at each item, or at an attribute of each."""
    match name, arguments:
        case "selectattr" | "rejectattr", [str(path)] | [str(path), "defined" | "undefined"]:
            paths, use = [path], _Use.TRUTH
        case ("selectattr" | "rejectattr" | "sum", [str(path), *_]) | ("unique", [_, str(path)]):
            paths, use = [path], _Use.WHOLE
        case "sort", [_, _, str(path)]:
            paths, use = path.split(","), _Use.WHOLE
        case "selectattr" | "rejectattr" | "sum" | "unique" | "sort" | "join" | "min" | "max" | "each", _:
            _use(_step(subject, _Each.ITEM), _Use.WHOLE)
            return _NOTHING
        case _:
            _use(subject, _Use.WHOLE)
            return _NOTHING
    items = _step(subject, _Each.ITEM)
    for one in paths:
        _use(_attribute(items, one), use)
    return _NOTHING if name == "sum" else _list_of(items)


def without_labels(place: Place) -> Place:
    """The place as it would be if options had no labels or descriptions."""
    return Place(place.uses - {_Use.TEXT}, {step: without_labels(one) for step, one in place.below.items()})


def respelled_keys(values: Sequence[Any], place: Place) -> Iterator[tuple[str, str]]:
    """Each key that a template reads and none of `values` has, with their own spelling of it."""
    if not place.below:
        return
    items = [item for value in values if isinstance(value, list) for item in value]
    members: dict[str, list[Any]] = {}
    for mapping in (value for value in values if isinstance(value, dict) and "keys" in value):
        for key, member in zip(mapping["keys"], mapping["values"], strict=True):
            members.setdefault(key if isinstance(key, str) else _printed(key), []).append(member)
    spellings = {folded_name(key): key for key in members}
    for step, below in place.below.items():
        if isinstance(step, _Each):
            yield from respelled_keys([*items, *(one for found in members.values() for one in found)], below)
        elif step in members or _is_index(step):
            yield from respelled_keys(members.get(step, items), below)
        elif spelling := spellings.get(folded_name(step)):
            yield step, spelling


def pruned(value: Any, places: Sequence[Place]) -> Any:
    """`value`, as `data/nested.py` encodes it, with null where only a key or a position matters."""
    uses = {use for place in places for use in place.uses}
    steps = {step for place in places for step in place.below}
    is_mapping = isinstance(value, dict) and "keys" in value
    if _Use.WHOLE in uses or (_Use.AS_MAPPING in uses and not is_mapping):
        return value
    if is_mapping and (steps or _Use.TRUTH in uses):
        return _pruned_mapping(value, places, steps)
    indexes = {step: int(step) for step in steps if isinstance(step, str) and _is_index(step)}
    is_walked = bool(steps & {_Each.ITEM, _Each.INDEXED})
    if isinstance(value, list) and (steps or _Use.TRUTH in uses):
        return _pruned_list(value, places, indexes, is_walked=is_walked)
    is_read = _Use.TRUTH in uses or (_Use.TEXT in uses and isinstance(value, str))
    return value if is_read or is_walked or indexes else None  # A text has items too.


def _below(places: Sequence[Place], *steps: _Step) -> list[Place]:
    return [place.below[step] for place in places for step in steps if step in place.below]


def _pruned_list(
    value: list[Any], places: Sequence[Place], indexes: dict[str, int], *, is_walked: bool
) -> Any:
    of_each, named = _below(places, _Each.ITEM, _Each.INDEXED), dict[int, list[Place]]()
    for step, index in indexes.items():
        named.setdefault(index + len(value) if index < 0 else index, []).extend(_below(places, step))
    keeps_length = is_walked or any(index < 0 for index in indexes.values())
    kept = value if keeps_length else value[: max(named, default=0) + 1]
    return [pruned(item, of_each + named.get(at, [])) for at, item in enumerate(kept)]


def _pruned_mapping(value: dict[str, Any], places: Sequence[Place], steps: set[_Step]) -> Any:
    of_each = _below(places, _Each.MEMBER, _Each.INDEXED)
    keeps_keys = any(isinstance(step, _Each) for step in steps)
    # An attribute such as "007" also finds the key 7.
    respelled = [
        step for step in steps if isinstance(step, str) and _is_index(step) and step != str(int(step))
    ]
    pairs = list(zip(value["keys"], value["values"], strict=True))
    # Sorted, so that an order that no template sees is no change for `diff`. The order of keys such as
    # 3.1 and 3.10 stays, since a number may find either.
    if not steps & {_Each.ITEM, _Each.MEMBER} and not any(isinstance(key, dict) for key, _ in pairs):
        pairs.sort(key=lambda pair: _printed(pair[0]))
    keys, values = [], []
    for key, member in pairs:
        text = _printed(key)
        named = _below(places, text, *(step for step in respelled if str(int(step)) == text))
        if named or keeps_keys:
            keys.append(key)
            values.append(pruned(member, of_each + named))
    if value["keys"] and not keys:  # It must stay true in a condition.
        filler = _FILLER
        while filler in steps:
            filler += _FILLER
        keys, values = [filler], [None]
    return value | {"keys": keys, "values": values}


def _printed(key: Any) -> str:
    plain = as_plain(key)
    return plain if isinstance(plain, str) else json.dumps(plain)
