"""What a person reads beside the controls of a hand-written form, where its schema does not say."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from mkdocs_webmcp.built.scan.dom import Control, Form
from mkdocs_webmcp.built.scan.tags import attribute

if TYPE_CHECKING:
    from bs4 import Tag

_INLINE = ("span", "b", "strong", "em", "i", "code", "label")


def labels_of(form: Form) -> Iterator[tuple[str, str]]:
    """Keys and texts for `logic`. A pair may repeat: each radio of a group yields the group's legend."""
    for control in form.fields:
        yield from ((f"fields.{control.name}.{key}", text) for key, text in _of_field(control, form))
    for number, button in enumerate(form.submit_buttons, 1):
        shown = button.tag.get_text() if button.tag.name == "button" else attribute(button.tag, "value")
        yield f"buttons.{number}.label", shown.strip() or _fallback_label(button.tag, form)


def _of_field(control: Control, form: Form) -> Iterator[tuple[str, str]]:
    tag = control.tag
    is_option = control.type == "radio" or (
        control.type == "checkbox" and sum(other.name == control.name for other in form.controls) > 1
    )
    if not is_option:
        yield "label", control.label or _fallback_label(tag, form) or _text_beside(control)
    elif not control.label:
        yield f"options.{attribute(tag, 'value')}.label", _fallback_label(tag, form) or _text_beside(control)
    fieldset = tag.find_parent("fieldset")
    if legend := fieldset and fieldset.find("legend", recursive=False):
        yield "group", legend.get_text()
    for option in tag.find_all("option"):
        group = option.find_parent("optgroup")
        value = attribute(option, "value", option.get_text().strip())
        yield f"options.{value}.label", attribute(option, "label")
        yield f"options.{value}.group", attribute(group, "label") if group else ""


def _fallback_label(tag: Tag, form: Form) -> str:
    ids = attribute(tag, "aria-labelledby").split()
    named = " ".join(one.get_text() for one in form.tag.find_all(id=ids)) if ids else ""
    others = (attribute(tag, name) for name in ("aria-label", "alt", "placeholder", "title"))
    return named or next(filter(None, others), "")


def _text_beside(control: Control) -> str:
    """As in `Name: <input>` and `<input type=checkbox> Keep a backup`."""
    tag = control.tag
    for node in tag.next_siblings if control.type in ("checkbox", "radio") else tag.previous_siblings:
        if not isinstance(node, str) and cast("Tag", node).name not in _INLINE:
            break
        if text := node.get_text().strip():
            return text
    return ""
