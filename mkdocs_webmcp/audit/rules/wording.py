"""Rules about what the agent reads."""

import re
from collections.abc import Iterator

from mkdocs_webmcp.audit.parameter_notes import authors_words, is_from_file
from mkdocs_webmcp.audit.rules.authoring import stored_findings
from mkdocs_webmcp.audit.rules.context import Context, Messages, words_in
from mkdocs_webmcp.audit.text import code_point, hidden_characters, listed, quoted
from mkdocs_webmcp.built.scan.members import is_list
from mkdocs_webmcp.built.scan.schema import DESCRIPTION, Parameter, Schema, options_of, shared_fieldset
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.scan.tools import ToolForm

_NAME_BUDGET, _DESCRIPTION_BUDGET, _PARAMETER_BUDGET = 30, 500, 150
_FIELD_LIST = re.compile(r"\b(parameters|arguments|fields|inputs|args)\s*:|\((required|optional)\)", re.I)
# What a block adds for a field's default, in any language.
_DEFAULT_NOTE = re.compile(r"[(（][^()（）]*[:：][^()（）]*[)）]$")


def invisible_characters(form: ToolForm, context: Context) -> Messages:
    """Zero-width, tag and direction-changing characters can give an agent instructions that no reviewer
    sees. Retype the text. The rule allows the invisible characters that Persian, Indic scripts,
    right-to-left text and emoji need.

    ```diff
    -<form toolname="find" tooldescription="Find a&#x200B; car.">
    +<form toolname="find" tooldescription="Find a car.">
       <button>Find</button>
     </form>
    ```
    """
    for place, text in _texts(form):
        if hidden := hidden_characters(text):
            found = listed(dict.fromkeys(map(code_point, hidden.values())))
            yield f"{place} has characters that the agent reads and people cannot see ({found}); retype it"


def _texts(form: ToolForm) -> Iterator[tuple[str, str]]:
    yield "the description", form.tool["description"]
    yield "the title", form.tool.get("title", "")
    for one in form.parameters:
        options = (
            [] if is_list(one.schema) else [text for option in options_of(one.schema) for text in option]
        )
        yield f"the parameter {quoted(one.name)}", " ".join([one.name, one.description, *options])
    for member in form.members:
        options = [text for option in options_of(member.schema) for text in option]
        yield f"the parameter {quoted(member.path)}", " ".join([member.name, member.description, *options])


def undescribed_parameter(form: ToolForm, context: Context) -> Messages:
    """Nothing tells the agent what a parameter means. The browser takes the description from
    `toolparamdescription`, else the label, else `aria-description`. It ignores a placeholder, `aria-label`
    and a legend.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <input name="q" placeholder="Model">
    +  <label>Model <input name="q"></label>
       <button>Find</button>
     </form>
    ```
    """
    for one in form.own_parameters:
        if one.name and not one.description.strip() and not _stray_description(form, one):
            yield f"nothing tells the agent what {quoted(one.name)} means; {_how_to_describe(form, one)}"


def _how_to_describe(form: ToolForm, parameter: Parameter) -> str:
    if len(parameter.controls) > 1:
        fieldset = shared_fieldset(form.tag, parameter.controls)
        if fieldset and (legend := fieldset.find("legend")):
            return (
                f"a legend is not read, so repeat {quoted(legend.get_text())} in the fieldset's {DESCRIPTION}"
            )
        return f'put its {parameter.controls[0].type} buttons in a <fieldset {DESCRIPTION}="…">'
    tag = parameter.controls[0].tag
    for unread in ("placeholder", "aria-label", "title"):
        if text := attribute(tag, unread):
            return f"{unread} is not read, so repeat {quoted(text)} in a <label> or in {DESCRIPTION}"
    return f"add a <label> whose 'for' is an id that only this control has, or {DESCRIPTION}=\"…\""


def misplaced_description(form: ToolForm, context: Context) -> Messages:
    """For a group of radios or checkboxes, the browser reads `toolparamdescription` only from the nearest
    fieldset around all of them. It ignores one on a single button.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <fieldset>
    -    <label><input type="radio" name="fuel" value="gas" toolparamdescription="Fuel">Gas</label>
    +  <fieldset toolparamdescription="Fuel">
    +    <label><input type="radio" name="fuel" value="gas">Gas</label>
         <label><input type="radio" name="fuel" value="diesel">Diesel</label>
       </fieldset>
       <button>Find</button>
     </form>
    ```
    """
    for one in form.own_parameters:
        if stray := _stray_description(form, one):
            has_fieldset = shared_fieldset(form.tag, one.controls)
            fix = (
                "move it to the nearest <fieldset> around"
                if has_fieldset
                else "move it to a new <fieldset> around"
            )
            yield (
                f"the browser ignores the {DESCRIPTION} {stray} of the group {quoted(one.name)}; "
                f"{fix} them all"
            )


def _stray_description(form: ToolForm, parameter: Parameter) -> str | None:
    """Where a group has a description that the browser does not look at."""
    controls = parameter.controls
    if len(controls) < 2:
        return None
    if any(attribute(one.tag, DESCRIPTION) not in ("", parameter.description) for one in controls):
        return f"on a single {controls[0].type}"
    around = (parent for one in controls for parent in one.tag.parents)
    if not parameter.description and any(attribute(parent, DESCRIPTION) for parent in around):
        return "on another element around part or all"
    return None


def repeats_schema(form: ToolForm, context: Context) -> Messages:
    """The description lists fields, options or limits that the agent already gets from the schema. Such a
    list goes out of date. Say what the tool does and when to use it.

    ```diff
    -<form toolname="find" tooldescription="Parameters: make, model, year">
    +<form toolname="find" tooldescription="Find a car.">
       <input name="make"> <input name="model"> <input name="year">
       <button>Find</button>
     </form>
    ```
    """
    description = "" if "description" in form.record.from_file else form.tool["description"]
    names_fields = _mentions(description, [one.name for one in form.own_parameters]) > 2
    repeated = [_repeated(description, one.schema, least=3) for one in form.own_parameters]
    if (
        what := "fields"
        if names_fields or _FIELD_LIST.search(description)
        else next(filter(None, repeated), None)
    ):
        yield f"its description lists {what} that the schema already has; say what it does and when to use it"
    for path, _, text, schema in _own_texts(form):
        if what := _repeated(_DEFAULT_NOTE.sub("", text), schema, least=2):
            yield f"the description of {quoted(path)} lists its {what}, as the schema does; say what it means"


def _own_texts(form: ToolForm) -> Iterator[tuple[str, str, str, Schema]]:
    """Each parameter's or member's path, name, description and schema. A text from a file is empty."""
    parameters = [(one.name, one.name, one.description, one.schema) for one in form.own_parameters]
    members = [(one.path, one.name, one.description, one.schema) for one in form.members]
    for path, name, text, schema in parameters + members:
        own_words = "" if is_from_file(form, path, ".description") else authors_words(text, form)
        yield path, "" if is_from_file(form, path) else name, own_words, schema


def _repeated(text: str, schema: Schema, least: int) -> str | None:
    values = [value for value, _ in options_of(schema) if value]
    if len(values) >= least and _mentions(text, values) >= min(3, len(values)):
        return "options"
    limits = {str(schema.get(key)) for key in ("minimum", "maximum")}
    return (
        "limits"
        if len(limits) == 2 and limits <= set(re.findall(r"(?<![\d.])-?\d+(?:\.\d+)?", text))
        else None
    )


def _mentions(text: str, phrases: list[str]) -> int:
    """How many of `phrases` are in `text`. A single letter is too easily a word of its own."""
    spaced = f" {' '.join(words_in(text))} "
    return sum(len(phrase) > 1 and f" {' '.join(words_in(phrase))} " in spaced for phrase in phrases)


def over_budget(form: ToolForm, context: Context) -> Messages:
    """Agents may cut long text short. Keep a tool's or a parameter's name to 30 characters, the tool's
    description to 500, a parameter's description to 150, and an answer to 1,500. The answer that is
    measured is the one to a block's defaults. To keep a long hint for people, give the field a short
    `agent_description`. Names and descriptions from an OpenAPI file or a schema are not measured.

    ```diff
    -<form toolname="find-a-car-that-we-have-in-stock-today" tooldescription="Find a car.">
    +<form toolname="find" tooldescription="Find a car.">
       <button>Find</button>
     </form>
    ```
    """
    budgets = {"name": _NAME_BUDGET, "description": _DESCRIPTION_BUDGET}
    texts = [
        (f"its {key}", form.tool[key], most)
        for key, most in budgets.items()
        if key not in form.record.from_file
    ]
    for path, name, description, _ in _own_texts(form):
        texts += [
            (f"the name of {quoted(path)}", name, _NAME_BUDGET),
            (f"the description of {quoted(path)}", description, _PARAMETER_BUDGET),
        ]
    for place, text, budget in texts:
        if len(text) > budget:
            yield f"{place} has {len(text)} characters, which an agent may cut short; keep it to {budget}"
    yield from stored_findings(form, "over-budget")
