"""What conditions add to a form: their first state, and their words in the parameters' descriptions."""

from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.markup.elements import element, verbatim
from mkdocs_webmcp.forms.spec.plan import ConditionWords
from mkdocs_webmcp.vocabulary import CONDITIONAL


def remarks_on(field: Field, conditions: ConditionWords, words: Mapping[str, str]) -> list[str]:
    """A schema cannot express conditions, so the parameter's description states them."""

    def only_if(condition: str | bool) -> str:
        return words["when"].format(condition=condition) if condition else words["never"]

    if conditions.when is False:
        return [words["never"]]
    said = [] if conditions.when is True else [only_if(conditions.when)]
    if field.show_if and field.required:
        said.append(words["thenRequired" if said else "alwaysRequired"])
    if conditions.sources:
        said.append(words["dependsOn"].format(fields=", ".join(conditions.sources)))
    if conditions.limit_sources:
        said.append(words["limitsDependOn"].format(fields=", ".join(conditions.limit_sources)))
    by_condition: dict[str, list[str]] = {}
    for option, condition in conditions.options.items():
        if condition is not True:
            by_condition.setdefault(only_if(condition), []).append(option)
    return said + [f"{', '.join(options)}: {text}" for text, options in by_condition.items()]


def show_first_state(wrapper: Element, field: Field, state: Mapping[str, Any]) -> None:
    """Shows the field as `assets/form/render-fields.js` will, so that nothing jumps when that loads."""
    if field.control == "hidden":
        return
    wrapper.set(CONDITIONAL, "")
    _show_limits(wrapper, field, state)
    if not state["applies"]:
        wrapper.set("hidden", "")
    elif "available" in state:
        _show_options(wrapper, state)
    elif field.default_from and not field.traits.is_beyond_html and (value := state.get("value")) is not None:
        control = next(node for node in wrapper.iter() if node.tag in ("input", "textarea"))
        if control.tag == "textarea":
            control.text = verbatim(value)
        elif isinstance(value, bool):
            _flag(control, "checked", value)
        else:
            control.attrib |= element("input", {"value": value}).attrib


def _show_limits(wrapper: Element, field: Field, state: Mapping[str, Any]) -> None:
    for key in ("min", "max"):
        holder = wrapper.find(f"div/span[@class='webmcp-{key}']")
        if holder is not None and (limit := state.get(key, getattr(field, key))):
            holder[0].text = verbatim(limit)
            _flag(holder, "hidden", False)


def _show_options(wrapper: Element, state: Mapping[str, Any]) -> None:
    def written(values: list[str]) -> set[str]:
        return {element("input", {"value": value}).attrib["value"] for value in values}

    value = state.get("value", "")
    available, chosen = (
        written(["", *state["available"], *state.get("reachable", ())]),
        written(value if isinstance(value, list) else [value]),
    )
    for holder in (node for node in wrapper.iter() if node.tag in ("option", "label")):
        control = holder if holder.tag == "option" else holder.find("input")
        if control is None:
            continue
        is_barred = control.get("value") not in available
        _flag(holder, "hidden", is_barred and "offered" in state)
        _flag(control, "selected" if holder is control else "checked", control.get("value") in chosen)
        if is_barred:
            control.attrib |= {"disabled": ""} if holder is control else {"aria-disabled": "true"}


def _flag(node: Element, name: str, is_set: bool) -> None:
    node.attrib.pop(name, None)
    if is_set:
        node.set(name, "")
