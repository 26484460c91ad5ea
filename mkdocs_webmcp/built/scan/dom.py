"""The browser's view of an excerpt: which form owns a control, and what labels and disables it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mkdocs_webmcp.built.scan.tags import attribute, elements_in, text_without
from mkdocs_webmcp.vocabulary import NAME

if TYPE_CHECKING:
    from bs4 import Tag

# What Blink trims from names and labels: no-break spaces stay.
_SPACE = " \t\n\v\f\r\u1680\u2028\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))

TYPED_TEXT = frozenset({"text", "search", "email", "url", "tel", "password"})
BUTTONS = frozenset({"submit", "image", "reset", "button"})
_MOMENTS = frozenset({"date", "time", "datetime-local", "month", "week"})
_CAN_BE_READONLY = TYPED_TEXT | _MOMENTS | {"number", "textarea"}
_INPUT_TYPES = (
    TYPED_TEXT | _MOMENTS | BUTTONS | {"number", "range", "color", "checkbox", "radio", "hidden", "file"}
)
_LISTED = frozenset({"input", "select", "textarea", "button", "fieldset", "output"})
_LABELABLE = frozenset({"input", "select", "textarea", "button", "meter", "output", "progress"})


@dataclass(frozen=True, eq=False)
class Control:
    tag: Tag
    type: str
    """An input's or a button's type, else the element's name."""
    name: str
    label: str
    usable: bool
    """Neither disabled nor read-only."""


@dataclass(frozen=True, eq=False)
class Form:
    tag: Tag
    controls: list[Control]

    @property
    def fields(self) -> list[Control]:
        """The named controls that a person fills in."""
        others = (*BUTTONS, "hidden", "fieldset", "output")
        return [one for one in self.controls if one.name and one.type not in others]

    @property
    def submit_buttons(self) -> list[Control]:
        return [one for one in self.controls if one.type in ("submit", "image")]

    @property
    def submit_button(self) -> Control | None:
        """The button through which an agent submits."""
        return next((one for one in self.submit_buttons if one.usable), None)


def tool_forms(excerpt: Tag) -> list[Form]:
    """The forms that have `toolname` or `tooldescription`, and the generated ones."""
    tags = elements_in(excerpt)
    by_id = {attribute(tag, "id"): tag for tag in reversed(tags) if tag.attrs.get("id")}
    labels = defaultdict(list)
    for label in tags:
        if label.name == "label" and (labelled := _labelled_by(label, by_id)):
            labels[labelled].append(text_without(label, _LABELABLE).strip(_SPACE))

    forms: dict[Tag | None, Form] = {
        tag: Form(tag, [])
        for tag in tags
        if tag.name == "form" and tag.attrs.keys() & {"toolname", "tooldescription", NAME}
    }
    for tag in tags:
        if tag.name in _LISTED and (form := forms.get(_owner(tag, by_id))):
            kind = _type(tag)
            readonly = "readonly" in tag.attrs and kind in _CAN_BE_READONLY
            name, label_text = attribute(tag, "name").strip(_SPACE), "; ".join(labels[tag])
            form.controls.append(Control(tag, kind, name, label_text, not (readonly or is_disabled(tag))))
    return list(forms.values())


def _type(tag: Tag) -> str:
    given = attribute(tag, "type")
    given = given.lower() if given.isascii() else ""
    if tag.name == "input":
        return given if given in _INPUT_TYPES else "text"
    if tag.name == "button":
        return given if given in ("reset", "button") else "submit"
    return tag.name


def _owner(tag: Tag, by_id: dict[str, Tag]) -> Tag | None:
    if "form" in tag.attrs:
        return by_id.get(attribute(tag, "form"))
    return next((parent for parent in tag.parents if parent.name == "form"), None)


def _labelled_by(label: Tag, by_id: dict[str, Tag]) -> Tag | None:
    candidates = [by_id.get(attribute(label, "for"))] if "for" in label.attrs else elements_in(label)
    return next(
        (tag for tag in candidates if tag and tag.name in _LABELABLE and _type(tag) != "hidden"), None
    )


def is_disabled(tag: Tag) -> bool:
    if tag.name in ("fieldset", "output"):  # Blink never counts these as disabled controls.
        return False
    if "disabled" in tag.attrs:
        return True
    child = tag
    for parent in tag.parents:
        disables = parent.name == "fieldset" and "disabled" in parent.attrs
        if disables and (child.name != "legend" or child is not parent.find("legend", recursive=False)):
            return True
        child = parent
    return False
