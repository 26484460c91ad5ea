"""Rules about the controls that a schema has, or lacks."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from mkdocs_webmcp.audit.rules.context import Context, Messages, words_in
from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.scan.dom import BUTTONS, Control
from mkdocs_webmcp.built.scan.schema import controls_by_name
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.scan.tools import ToolForm
from mkdocs_webmcp.patterns import pattern_problem, speed_problem
from mkdocs_webmcp.vocabulary import CONDITIONAL, SCHEMA

if TYPE_CHECKING:
    from bs4 import Tag

_NOT_ASKED = BUTTONS | {"hidden", "file", "fieldset", "output"}
_HONEYPOT = re.compile(r"_gotcha|_honey|honey[-_]?pot|bot[-_]?(field|check)", re.IGNORECASE)
_HIDING_CLASSES = frozenset({"hidden", "d-none", "honeypot"})
_SHOWN_AT_SOME_WIDTH = re.compile(r":|\bd-(sm|md|lg|x+l)-")
_HIDING_STYLE = re.compile(
    r"(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden"
    r"|(left|top)\s*:\s*-\d{4,}|opacity\s*:\s*0\s*(;|$))",
    re.I,
)
_WIDGET_ROLES = frozenset({"combobox", "listbox", "slider", "spinbutton", "switch", "textbox"})
_CONDITION = re.compile(r"(data-)?((show|hide|visible)-(if|when)|depends(-on)?)|x-show|x-if|v-show|v-if")


def lost_parameter(form: ToolForm, context: Context) -> Messages:
    """The agent cannot fill in a control that has no `name`: an `id` is not enough. It also cannot fill in
    controls that share a name, unless they are all radios or all checkboxes.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <label>Model <input id="q"></label>
    +  <label>Model <input id="q" name="q"></label>
       <button>Find</button>
     </form>
    ```
    """
    offered = {parameter.name for parameter in form.parameters}
    for name, controls in controls_by_name(form.controls).items():
        asked = [control for control in controls if control.type not in _NOT_ASKED]
        if not name:
            # A hidden control without a name usually holds a widget's state, and is not meant as a parameter.
            yield from (_unnamed(one) for one in asked if name in offered or not _is_hidden(one, form))
        elif asked and name not in offered:
            kinds = ", ".join(control.type for control in controls[:5])
            yield (
                f"{len(controls)} controls ({kinds}) share the name {quoted(name)}, so the agent gets "
                "none of them; give each its own, as only radios or only checkboxes may share one"
            )


def _unnamed(control: Control) -> str:
    identifier = attribute(control.tag, "id")
    caption = control.label or identifier or attribute(control.tag, "placeholder")
    name = "-".join(words_in(identifier or caption)[:3]) or "…"
    which = f"the {control.type} control {quoted(caption)}" if caption else f"a {control.type} control"
    id_note = " (an id is not enough)" if identifier else ""
    return f'{which} has no name{id_note}, so the agent cannot fill it in; add name="{name}"'


def exposed_field(form: ToolForm, context: Context) -> Messages:
    """The browser offers agents the fields that CSS hides. An agent that fills in a honeypot is taken for a
    spammer, and the person who confirms the call cannot see the value. Add `readonly` to a text honeypot.
    Make other such fields `type="hidden"`, without `toolparamdescription`.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <input name="website" style="display: none">
    +  <input name="website" style="display: none" readonly>
       <button>Find</button>
     </form>
    ```
    """
    trap = attribute(form.tag, "netlify-honeypot") or attribute(form.tag, "data-netlify-honeypot")
    for parameter in form.own_parameters:
        name, controls = quoted(parameter.name), parameter.controls
        if controls[0].type == "hidden":
            yield f"the agent may set the hidden field {name} unseen; remove its toolparamdescription"
        elif _HONEYPOT.fullmatch(parameter.name) or (trap and parameter.name == trap):
            yield (
                f"the agent is offered the honeypot {name} and may pass for spam; "
                "remove it, or make it readonly"
            )
        elif parameter.name and all(_is_hidden(control, form) for control in controls):
            yield (
                f'the agent is offered {name}, which people cannot see; make it type="hidden", or disable it'
            )


def _is_hidden(control: Control, form: ToolForm) -> bool:
    around = list(takewhile(lambda tag: tag is not form.tag, control.tag.parents))
    if around and around[-1].parent is None:
        around = around[:1]  # The control is outside its form, perhaps in a closed dialog or tab.
    # A styled radio or checkbox is hidden behind its label, which people press.
    behind_label = control.type in ("radio", "checkbox") and control.label
    # A list's value is in a hidden control, but people see and edit its rows.
    is_holder = form.generated and SCHEMA in control.tag.attrs
    return any(map(_hides, around if behind_label or is_holder else [control.tag, *around]))


def _hides(tag: Tag) -> bool:
    classes = attribute(tag, "class")
    return CONDITIONAL not in tag.attrs and (
        ("hidden" in tag.attrs and attribute(tag, "hidden") != "until-found")
        or "inert" in tag.attrs
        or ("style" in tag.attrs and _HIDING_STYLE.search(attribute(tag, "style")) is not None)
        or not (_HIDING_CLASSES.isdisjoint(classes.split()) or _SHOWN_AT_SOME_WIDTH.search(classes))
    )


def dropped_pattern(form: ToolForm, context: Context) -> Messages:
    r"""The browser ignores a `pattern` on a `textarea`, and any pattern that does not compile with
    JavaScript's `v` flag. The value is then not checked at all. The usual cause is an unescaped `-` in
    brackets.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <input name="q" toolparamdescription="A model" pattern="[a-z-]+">
    +  <input name="q" toolparamdescription="A model" pattern="[a-z\-]+">
       <button>Find</button>
     </form>
    ```
    """
    for parameter in form.parameters:
        tag, name = parameter.controls[0].tag, quoted(parameter.name)
        if "pattern" in tag.attrs and tag.name == "textarea":
            yield (
                f"the browser ignores a pattern on the textarea {name}; "
                "use an <input>, or check it in a script"
            )
        elif "pattern" in tag.attrs and (problem := pattern_problem(attribute(tag, "pattern"))):
            yield f"the pattern of {name} {problem}"


def slow_pattern(form: ToolForm, context: Context) -> Messages:
    r"""A `pattern` that can match the same text in very many ways tries them all before it refuses a value.
    One value can then freeze the page, or a client that checks the tool's schema. In a block, such a
    pattern is [an error](block.md#patterns).

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <input name="q" toolparamdescription="A model" pattern="([a-z]+-?)+">
    +  <input name="q" toolparamdescription="A model" pattern="[a-z]+(-[a-z]+)*">
       <button>Find</button>
     </form>
    ```
    """
    if form.generated:
        return
    for parameter in form.parameters:
        tag = parameter.controls[0].tag
        if "pattern" in parameter.schema and "pattern" in tag.attrs:
            limit = attribute(tag, "maxlength")
            maxlength = int(limit) if re.fullmatch("[0-9]{1,9}", limit) else None
            if problem := speed_problem(attribute(tag, "pattern"), maxlength):
                yield f"the pattern of {quoted(parameter.name)} {problem}"


def rounded_number(form: ToolForm, context: Context) -> Messages:
    """When Chromium fills in a hand-written form, it rounds the agent's numbers to six digits: 12345.67
    becomes 12345.7. Only 32-bit integers stay exact. Set
    [`registration: imperative`](agents.md#exact-numbers), write the form as a block, or ask for a whole
    number.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <label>Price <input name="price" type="number" step="0.01"></label>
    +  <label>Price in cents <input name="price" type="number"></label>
       <button>Find</button>
     </form>
    ```
    """
    if form.generated or b"data-webmcp-imperative" in context.page.data:
        return
    for parameter in form.parameters:
        schema = parameter.schema
        is_whole = schema.get("multipleOf", 0.5) % 1 == 0
        digits = len(str(int(max(abs(schema.get("minimum", 0)), abs(schema.get("maximum", 2**31))))))
        decimals = (
            len(f"{schema['multipleOf']:f}".rstrip("0").partition(".")[2]) if "multipleOf" in schema else 6
        )
        # An unbounded whole number is rarely above two thousand million, so only a stated maximum counts.
        is_exact = schema.get("maximum", 0) < 2**31 if is_whole else digits + decimals <= 6
        if schema["type"] == "number" and not is_exact:
            yield (
                f"Chromium rounds an agent's number for {quoted(parameter.name)} to six digits, so 12345.67 "
                "becomes 12345.7; set 'registration: imperative', or write the form as a block"
            )


def unsuitable_form(form: ToolForm, context: Context) -> Messages:
    """A form's schema is fixed, and lists only native controls. It cannot describe custom controls, a
    wizard, or fields that depend on each other. For dependent fields, write a block with
    [conditions](widgets.md#conditions). Otherwise, register the tool with
    `document.modelContext.registerTool(…)`.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <div contenteditable></div>
    +  <label>Notes <textarea name="notes"></textarea></label>
       <button>Find</button>
     </form>
    ```
    """
    tags = [] if form.generated else form.tag.find_all()
    signs = {
        "a custom control": any(map(_is_widget, tags)),
        "fields that depend on others": any(map(_is_conditional, tags)),
        "several steps": sum(map(_is_step, tags)) > 1 or any(map(_is_next_button, tags)),
    }
    for sign in filter(signs.get, signs):
        yield (
            f"it seems to have {sign}, which a form's schema cannot express; "
            "use document.modelContext.registerTool"
        )


def _is_widget(tag: Tag) -> bool:
    has_role = tag.name not in ("input", "select", "textarea") and attribute(tag, "role") in _WIDGET_ROLES
    editable = tag.get("contenteditable", "false") != "false"
    return (
        has_role
        or editable
        or tag.name == "canvas"
        or ("-" in tag.name and "name" in tag.attrs and "icon" not in tag.name)
    )


def _is_conditional(tag: Tag) -> bool:
    if tag.name == "select" and not any(
        attribute(one, "value", one.get_text()) for one in tag.find_all("option")
    ):
        return True  # A script fills it in later.
    return any(map(_CONDITION.fullmatch, tag.attrs)) and (
        bool(attribute(tag, "name")) or tag.find(["input", "select"]) is not None
    )


def _is_step(tag: Tag) -> bool:
    marked = "data-step" in tag.attrs or not {"step", "form-step", "wizard-step"}.isdisjoint(
        attribute(tag, "class").split()
    )
    return marked and tag.name != "input"


def _is_next_button(tag: Tag) -> bool:
    return (
        tag.name == "button"
        and attribute(tag, "type") == "button"
        and words_in(tag.get_text()) in (["next"], ["next", "step"])
    )
