"""The elements of one field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.arguments import as_argument, json_text
from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.field_types import is_true
from mkdocs_webmcp.forms.block.model import Field, Option
from mkdocs_webmcp.forms.markup.elements import AttributeValues, element
from mkdocs_webmcp.forms.markup.inline import InlineMarkdown
from mkdocs_webmcp.vocabulary import REST

_PRIVATE = {"form": "webmcp-none", "autocomplete": "off"}
"""Detaches a control from its form, so that the browser leaves it out of the tool's schema."""


@dataclass
class FieldWriter:
    """Writes the fields of one page, whose ids it keeps apart."""

    inline: InlineMarkdown
    words: Mapping[str, str]
    ids: set[str] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)
    """The notes that it has appended to descriptions so far."""

    def write(self, field: Field, tool: str, note: str = "") -> tuple[Element, str]:
        """Returns the field's element, and its description for agents, with `note` appended."""
        if field.control == "hidden":
            return _input(field, as_html(field.attributes)), ""
        is_edited = field.editor is not None
        grouped = field.control in ("radio", "fieldset") or field.is_group_of_boxes or is_edited
        control_id = self._unique_id(f"webmcp-{tool}-{field.name}")
        if field.is_rest:
            return self._rest(field, control_id), ""
        label = element("legend", {}) if grouped else element("label", {"for": control_id})
        if field.label:
            self.inline.label(label, field.label, field.readable_name)
        else:
            label.text = field.readable_name
        hint = None
        if field.description:
            hint = self.inline.label(self._hint(control_id), field.description, field.readable_name)

        self.remarks += [note] if note else []
        classes = [
            "field",
            "required" if field.required else "",
            "nest" if field.is_nested or is_edited else "",
            "edited" if is_edited else "",
            field.width,
        ]
        wrapper = {"class": " ".join(f"webmcp-{name}" for name in classes if name)}
        description = self._for_agent(field, label if hint is None else hint) + note
        if limits := self._limits(field):
            hint = self._hint(control_id) if hint is None else hint
            hint.extend(limits)
        # Without `toolparamdescription`, the browser uses the label as the parameter's description.
        # But if its parser pauses before a label that follows the control, it reports that there is none.
        is_label_last = grouped or field.kind == "boolean"
        needs_description = (
            is_label_last or hint is not None or field.agent_description or any(field.default) or note
        )
        described = {
            "aria-describedby": None if hint is None else hint.get("id"),
            "toolparamdescription": description if needs_description else None,
        }
        # A field with `show_if` is required only while it shows, which a schema cannot express.
        field = field.model_copy(update={"required": False}) if field.show_if else field
        if field.private:
            described |= {"toolparamdescription": None}
        if is_edited:
            # This control holds the field's JSON. `assets/editors/` draws what the person sees.
            holder = self._control(field, {"hidden": True, "rows": 2, **as_html(field.attributes)})
            return element("fieldset", wrapper | described, label, hint, holder), description
        if grouped:
            choices = None if field.is_nested else self._choices(field, description)
            return element("fieldset", wrapper | described, label, hint, choices), description
        if field.private:
            described |= _PRIVATE
        control = self._control(field, {"id": control_id, **described, **as_html(field.attributes)})
        if field.kind == "boolean":
            box = element("div", {"class": "webmcp-choice"}, control, label)
            return element("div", wrapper, box, hint), description
        # Hidden from screen readers, which get the value from the slider.
        figure = element("span", {"class": "webmcp-figure", "aria-hidden": "true"})
        parts = (label, hint, control, figure if field.control == "range" else None)
        return element("div", wrapper, *parts), description

    def _rest(self, field: Field, control_id: str) -> Element:
        """Its JSON is folded, as few people need it. A label in a summary would keep that from unfolding."""
        caption = self.words["moreProperties"]
        control = self._control(field, {"id": control_id, REST: True, "rows": 2, "placeholder": '{"a": 1}'})
        if field.editor is not None:
            control.set("hidden", "")
            classes = "webmcp-field webmcp-nest webmcp-edited webmcp-rest"
            return element("fieldset", {"class": classes}, element("legend", {}, text=caption), control)
        return element(
            "div",
            {"class": "webmcp-field webmcp-rest"},
            element("label", {"for": control_id, "hidden": True}, text=caption),
            element("details", {}, element("summary", {}, text=caption), control),
        )

    def option_titles(self, field: Field) -> list[str]:
        """The text of each option's label, which is what the browser would take as its title."""
        return [self._option_title(field, option) for option in field.options or ()]

    def _option_title(self, field: Field, option: Option) -> str:
        title = option.label or option.value
        if option.label and _may_have_markup(field):
            title = self.inline.caption_text(option.label, option.value)
        hint = self._option_hint(field, option)
        return title if hint is None else f"{title}: {self.inline.plain_text(hint[1])}"

    def _hint(self, control_id: str) -> Element:
        return element("div", {"class": "webmcp-hint", "id": self._unique_id(f"{control_id}-hint")})

    def _limits(self, field: Field) -> list[Element]:
        """Places for the limits that other fields decide, which an author's description cannot state."""
        keys = [key for key in ("min", "max") if getattr(field, f"{key}_from") and not field.is_nested]
        return [
            element(
                "span",
                {"class": f"webmcp-{key}", "hidden": True},
                element("bdi", {}),
                text=self.words[f"{key}Is"],
            )
            for key in keys
        ]

    def _unique_id(self, wanted: str) -> str:
        candidate = wanted if wanted not in self.ids else f"{wanted}-{len(self.ids)}"
        self.ids.add(candidate)
        return candidate

    def _for_agent(self, field: Field, shown: Element) -> str:
        text = field.agent_description or self.inline.plain_text(shown)
        defaults = _defaults_in_words(field)
        return self.words["default"].format(text=text, value=defaults) if defaults else text

    def _control(self, field: Field, extra: AttributeValues) -> Element:
        if field.control == "select":
            common: AttributeValues = {
                "name": field.name,
                "required": field.required,
                "multiple": field.multiple,
            }
            return element("select", {**common, **extra}, *self._options(field))
        if field.kind == "json":
            attributes: AttributeValues = {
                "rows": 4,
                "class": "webmcp-code",
                "spellcheck": "false",
                "dir": "ltr",
            }
            return element("textarea", {**attributes, **_constraints(field), **extra}, text=json_text(field))
        if field.control == "textarea":
            # An HTML parser drops a textarea's first line break, so a leading one is doubled.
            text = "".join(f"\n{value}" if value.startswith("\n") else value for value in field.default)
            return element("textarea", {"rows": 4, **_constraints(field), **extra}, text=text)
        return _input(field, extra)

    def _options(self, field: Field) -> list[Element]:
        options = [(option.value, option.label or option.value) for option in field.options or ()]
        chosen = set(field.default)
        if field.kind == "truth":
            options, chosen = (
                [("true", self.words["yes"]), ("false", self.words["no"])],
                {_defaults_in_words(field)},
            )
        if field.needs_empty_option:
            options.insert(0, ("", field.placeholder or self.words["choose" if field.required else "none"]))
        return [
            element(
                "option", {"value": value, "selected": value in chosen and bool(field.default)}, text=label
            )
            for value, label in options
        ]

    def _choices(self, field: Field, description: str) -> Element:
        options, chosen = field.options or [], set(field.default)
        labels = []
        for index, option in enumerate(options):
            attributes: dict[str, str | bool | None] = {
                "type": field.control,
                "name": field.name,
                "value": option.value,
                "checked": option.value in chosen,
                # One required box makes the parameter required; the runtime accepts any of them.
                "required": field.required and (index == 0 or not field.is_group_of_boxes),
                # The browser reads a fieldset's description only once it has parsed two of its controls.
                "toolparamdescription": description if index == 0 and not field.private else None,
                **(_PRIVATE if field.private else {}),
            }
            box = element("input", attributes | as_html(field.attributes))
            text = element("span", {}, text=option.label or option.value)
            if option.label and _may_have_markup(field):
                self.inline.caption(text, option.label, option.value)
            hint = self._option_hint(field, option)
            labels.append(element("label", {"class": "webmcp-choice"}, box, text, hint))
        classes = field.traits.options_class + (" webmcp-submits" if field.submits else "")
        return element("div", {"class": classes}, *labels)

    def _option_hint(self, field: Field, option: Option) -> Element | None:
        """It is a part of the label, so the browser gives it to agents too, after a colon."""
        if not option.description:
            return None
        text = element("span", {}, text=option.description)
        if _may_have_markup(field):
            self.inline.fill(text, option.description)
        return element("small", {}, element("span", {"hidden": True}, text=": "), text)


def _may_have_markup(field: Field) -> bool:
    """An `<option>` holds only text, and labels from `options_from` are data, not Markdown."""
    return field.control != "select" and not field.options_from


def _defaults_in_words(field: Field) -> str:
    if field.kind == "json":
        return " ".join(json_text(field).split())
    if field.is_nested or field.kind in ("boolean", "truth"):
        return ", ".join(compact(as_argument(field, value)) for value in field.default if value)
    return ", ".join(filter(None, field.default))


def _constraints(field: Field) -> AttributeValues:
    keys = ("name", "required", "placeholder", "min", "max", "minlength", "maxlength", "pattern", "multiple")
    # HTML counts a length in UTF-16 units, and cuts what is pasted. A schema counts code points.
    by_schema = {"minlength", "maxlength"} - set(field.judged.own) if field.judged else set()
    # Without `min`, a slider's steps would count from whatever value it last had.
    start = field.min or field.traits.bounds[0]
    return {key: getattr(field, key) for key in keys if key not in by_schema} | {
        "step": field.step or field.traits.step,
        "min": start,
    }


def _input(field: Field, extra: AttributeValues) -> Element:
    value = next(iter(field.default), None)
    initial = {"checked": is_true(value or "")} if field.kind == "boolean" else {"value": value}
    return element("input", {"type": field.control, **_constraints(field), **initial, **extra})
