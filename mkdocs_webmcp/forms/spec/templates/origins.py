"""Where a printed value comes from: whether a visitor can have typed it, and else what it can be.

A value that only chooses does not count. So `plans[name].url` is the site's own, whatever `name` is,
and can be the `url` of any plan.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from jinja2 import nodes

_KEEP_ITEMS = ("selectattr", "rejectattr", "sort", "unique")


@dataclass(frozen=True)
class Origin:
    values: tuple[Any, ...] = ()
    """All that it can be, unless it `is_computed`."""
    is_computed: bool = False
    outsider: str = ""
    """A variable in it whose text is not the site's own."""

    def each(self, step: Callable[[Any], Iterable[Any]]) -> "Origin":
        found = {id(one): one for value in self.values for one in step(value)}
        return Origin(tuple(found.values()), self.is_computed, self.outsider)

    @property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(value for value in self.values if isinstance(value, str)))


Scope = Callable[[str], Origin]


def either(*origins: Origin) -> Origin:
    values = {id(value): value for origin in origins for value in origin.values}
    outsider = next((origin.outsider for origin in origins if origin.outsider), "")
    return Origin(tuple(values.values()), any(origin.is_computed for origin in origins), outsider)


def printed_in(body: list[nodes.Node], outer: Scope) -> Iterator[tuple[nodes.Node, Scope]]:
    """Each printed expression, with the variables as they are at that place."""
    return _walk(body, {}, outer)


def _walk(body: list[nodes.Node], own: dict[str, Origin], outer: Scope) -> Iterator[tuple[nodes.Node, Scope]]:
    for node in body:
        scope = _over(dict(own), outer)
        match node:
            case nodes.Output():
                yield from ((part, scope) for part in node.nodes)
            case nodes.Assign(target=nodes.Name(name=name)):
                own[name] = origin_of(node.node, scope)
            case nodes.If():
                ends: list[dict[str, Origin]] = []
                for branch in (node.body, *(one.body for one in node.elif_), node.else_):
                    ends.append({})
                    yield from _walk(branch, ends[-1], scope)
                for name in {name for end in ends for name in end}:
                    own[name] = either(*(_over(end, scope)(name) for end in ends))
            case nodes.For():
                item = origin_of(node.iter, scope).each(_items)
                variables = {"loop": Origin(is_computed=True)}
                if isinstance(node.target, nodes.Name):
                    variables[node.target.name] = item
                for at, target in enumerate(node.target.find_all(nodes.Name)):
                    variables[target.name] = _member(item, at)
                yield from _walk(node.body, variables, scope)
                yield from _walk(node.else_, {}, scope)


def _over(own: Mapping[str, Origin], outer: Scope) -> Scope:
    return lambda name: own.get(name) or outer(name)


def origin_of(node: nodes.Node, scope: Scope) -> Origin:
    match node:
        case nodes.Const():
            return Origin((node.value,))
        case nodes.Name():
            return scope(node.name)
        case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=key)):
            return _member(origin_of(node.node, scope), key)
        case nodes.Getitem():
            return origin_of(node.node, scope).each(_members)
        case nodes.CondExpr() | nodes.Or() | nodes.Keyword():
            return either(*_parts(node, scope, "test"))
        case nodes.And():
            return origin_of(node.right, scope)
        case nodes.Compare() | nodes.Test() | nodes.Not():
            return Origin(is_computed=True)
    return _made(node, scope)


def _parts(node: nodes.Node, scope: Scope, *exclude: str) -> list[Origin]:
    return [origin_of(child, scope) for child in node.iter_child_nodes(exclude=exclude)]


def _made(node: nodes.Node, scope: Scope) -> Origin:
    """For an expression that makes a new value of its parts."""
    match node:
        case nodes.List() | nodes.Tuple():
            return _listed(either(*_parts(node, scope)))
        case nodes.Dict():
            pairs = [(origin_of(pair.key, scope), origin_of(pair.value, scope)) for pair in node.items]
            whole = either(*(part for pair in pairs for part in pair))
            mappings = (
                {str(key): one} for keys, value in pairs for key in keys.values for one in value.values
            )
            return Origin(tuple(mappings), whole.is_computed, whole.outsider)
        case nodes.Concat() | nodes.Add():
            return _joined(_parts(node, scope))
        case nodes.Call(node=nodes.Getattr(node=subject, attr="items" | "keys" | "values" as name)):
            return origin_of(subject, scope).each(lambda one: _view(one, name))
        case nodes.Call():
            return _computed(_parts(node, scope, "node"))
        case nodes.Filter(node=nodes.Node() as subject):
            return _filtered(node, origin_of(subject, scope), _parts(node, scope, "node"))
    return _computed(_parts(node, scope))


def _filtered(node: nodes.Filter, subject: Origin, arguments: list[Origin]) -> Origin:
    match node:
        case nodes.Filter(name="default"):
            return either(subject, *arguments)
        case nodes.Filter(name="first" | "last" | "min" | "max"):
            return subject.each(_items)
        case nodes.Filter(name=name) if name in (*_KEEP_ITEMS, "list"):
            return _listed(subject.each(_items))
        case nodes.Filter(name="map") if path := _attribute_of(node):
            items = subject.each(_items)
            for key in path.split("."):
                items = _member(items, key)
            defaults = (
                one for one, given in zip(arguments, node.kwargs, strict=True) if given.key == "default"
            )
            return _listed(either(items, *defaults))
    return _computed([subject, *arguments])


def _attribute_of(node: nodes.Filter) -> str:
    """The constant in `map(attribute="a.b")`, if there is one."""
    given = next((one.value for one in node.kwargs if one.key == "attribute" and not node.args), None)
    return str(given.value) if isinstance(given, nodes.Const) else ""


def _computed(parts: list[Origin]) -> Origin:
    return Origin((), True, either(*parts).outsider)


def _listed(items: Origin) -> Origin:
    """A list of any length and order. Each item gets a list of its own, so no index rules one out."""
    return items.each(lambda item: [_Repeated([item])])


class _Repeated(list[Any]):
    """A list that may have its one item at any index."""


def _joined(parts: list[Origin]) -> Origin:
    """Two parts that vary may vary together, so their combinations are not known."""
    whole = either(*parts)
    if whole.values and all(isinstance(value, list) for value in whole.values):
        return _listed(whole.each(_items))
    are_texts = all(isinstance(value, str | None) for value in whole.values)
    if whole.is_computed or whole.outsider or not are_texts or sum(len(part.texts) > 1 for part in parts) > 1:
        return _computed(parts)
    texts = [""]
    for part in parts:
        texts = [start + end for start in texts for end in part.texts or [""]]
    return Origin(tuple(texts))


def _member(origin: Origin, key: object) -> Origin:
    def step(value: Any) -> list[Any]:
        if isinstance(value, Mapping):
            return [item for name, item in value.items() if str(name) == str(key)]
        if not (isinstance(value, list | tuple) and str(key).isdecimal()):
            return []
        return value if isinstance(value, _Repeated) else list(value[int(str(key)) :][:1])

    return origin.each(step)


def _items(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Mapping | list | tuple) else ()


def _members(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, Mapping) else _items(value)


def _view(value: Any, name: str) -> list[Any]:
    return [list(getattr(value, name)())] if isinstance(value, Mapping) else []
