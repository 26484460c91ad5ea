"""Finds values that reach a shell without protection: unquoted, or quoted within the shell's own quotes."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.variables import variable_name
from mkdocs_webmcp.patterns import matches

_VALUE = "\0"
# An apostrophe within a word, or a mark for inches, is prose.
_TOKEN = re.compile(
    r"""\\.|(?<![^\s;])\#[^\n]*|<<-?[ \t]*(?P<end>[A-Za-z_]\w*)[^\n]*\n(?P<here>.*?)^\s*(?P=end)$"""
    r"""|\$\(|\)|(?<=[^\W\d])'(?=[^\W\d])|["'\0]""",
    re.DOTALL | re.MULTILINE,
)


def quoted_twice(
    template: nodes.Node, fixed: Collection[str], lets: Mapping[str, str]
) -> Iterator[tuple[int, str]]:
    """The line and the quotes of each value that is quoted twice. `fixed` fields take no free text."""
    lines: list[int] = []
    held: set[str] = set()
    for name, source in lets.items():
        if _VALUE in "".join(_printed(syntax.parse(source, expression=True), fixed, held, [])):
            held.add(name)
    text = "".join(_printed(template, fixed, held, lines))
    for offset, around in _enclosed(text):
        yield lines[text.count(_VALUE, 0, offset)], around


def _printed(node: nodes.Node, fixed: Collection[str], held: set[str], lines: list[int]) -> Iterator[str]:
    """The template's text with every branch taken. `held` gathers the variables that hold a quoted value."""
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
            yield text.replace(_VALUE, "")
        case nodes.Assign(target=nodes.Name(name=name)):
            if _VALUE in "".join(_printed(node.node, fixed, held, [])):
                held.add(name)
        case nodes.Filter(name="shell_quote") | nodes.Name():
            names = {one.name for one in (node, *node.find_all(nodes.Name)) if isinstance(one, nodes.Name)}
            is_free = names & held if isinstance(node, nodes.Name) else names - {*fixed, "config", "page"}
            if is_free:
                lines.append((node.lineno or 1) - 1)
            yield _VALUE if is_free else "0"
        case (
            nodes.Template()
            | nodes.Output()
            | nodes.Concat()
            | nodes.Add()
            | nodes.If()
            | nodes.For()
            | nodes.CondExpr()
        ):
            for child in node.iter_child_nodes(exclude=("test", "iter", "target")):
                yield from _printed(child, fixed, held, lines)
        case nodes.Filter(node=nodes.Node() as subject):
            yield from _printed(subject, fixed, held, lines)


def _enclosed(text: str) -> Iterator[tuple[int, str]]:
    """Finds the values within quotes. A quote that is never closed is taken for prose."""
    opened: list[tuple[str, list[int]]] = [("", [])]
    position = 0
    while token := _TOKEN.search(text, position):
        mark, (inside, values) = token[0], opened[-1]
        position = token.end()
        if inside in ("'", '"') and (mark[0] in "#<" or (inside == "'" and mark[0] == "\\")):
            position = token.start() + 1  # Within quotes these mean nothing.
        elif token["here"]:
            yield from ((at, "a here-document") for at in range(*token.span("here")) if text[at] == _VALUE)
        elif mark == _VALUE:
            values.append(token.start())
        elif mark == inside or (mark, inside) == (")", "$("):
            yield from ((at, f"{inside}…{inside}") for at in opened.pop()[1] if inside != "$(")
        elif _opens(text, token, inside):
            opened.append((mark, []))


def _opens(text: str, token: re.Match[str], inside: str) -> bool:
    if token[0] == "$(":
        return inside != "'"
    is_prose = token[0] == "'" and text[token.start() - 1 : token.start()].isalpha()
    is_inches = token[0] == '"' and text[token.start() - 1 : token.start()].isdigit()
    return token[0] in ("'", '"') and inside not in ("'", '"') and not (is_prose or is_inches)


_JSON_TOKENS = r"""(?:[\s\[\]{},:\d.\0-]|"[^"\0]*"|true|false|null)*"""
_YAML_KEY = r"[ -]*\w[\w.-]*:"
_DATA_LINE = re.compile(rf"(?:{_YAML_KEY})?{_JSON_TOKENS}|(?:{_YAML_KEY}| *[#-]) [^\0]*")
_HARMFUL = ("a;b", "a b", "$(a)", "`a`", "a|b", "a&b", "a'b", 'a"b', "a>b")


def note_unquoted(
    source: str, block: Block, path: KeyPath, diagnostics: Diagnostics, *, is_shell: bool
) -> None:
    """Finds free text that reaches a shell as it was typed, perhaps by a stranger who shared a link.

    Without `is_shell` the template names no language, so it may also write JSON or YAML.
    """
    free = {variable_name(field.name) for field in block.fields if _may_be_harmful(field)}
    members = [member for field in block.fields for member in field.family[1:]]
    harmful = {variable_name(member.name) for member in members if _may_be_harmful(member)}
    harmless = {variable_name(member.name) for member in members} - harmful
    with suppress(InputError):  # Compiling reports it.
        for name, expression in block.let.items():
            if any(_raw_names(syntax.parse(expression, expression=True), free, harmless)):
                free.add(name)
        template = syntax.parse(source)
        is_data = not is_shell and _writes_data(template)
        for node in template.find_all((nodes.Output, nodes.Assign, nodes.For)):
            for name, line in _reaching(node, free, harmless, is_data):
                message = f"the text {quoted(name)} reaches the shell unquoted; add | shell_quote"
                diagnostics.note(path, "unquoted-text", message, line)


def _writes_data(template: nodes.Node) -> bool:
    """Whether each `tojson` stands where JSON or YAML has a value, and no line looks like a command.

    So `name: {{ q | tojson }}` writes data, but `curl -d {{ q | tojson }}` does not: `$(…)` in it would run.
    """
    text = "".join(_as_data(part) for output in template.find_all(nodes.Output) for part in output.nodes)
    return all(map(_DATA_LINE.fullmatch, text.splitlines()))


def _as_data(node: nodes.Node) -> str:
    """The node's own text, with `_VALUE` for the result of `tojson` and 0 for any other value."""
    match node:
        case nodes.TemplateData(data=text):
            return text
        case nodes.Filter(name="tojson" | "toyaml" | "totoml"):
            return _VALUE
        case nodes.Filter(name="indent" | "trim", node=nodes.Node() as subject):
            return _as_data(subject)
    return "0"


def _may_be_harmful(field: Field) -> bool:
    return any(
        one.kind in ("text", "json")
        and (not one.pattern or any(matches(one.pattern, text) for text in _HARMFUL))
        for one in field.family
    )


def _reaching(
    statement: nodes.Node, free: set[str], harmless: set[str], is_data: bool
) -> Iterator[tuple[str, int]]:
    if isinstance(statement, nodes.Assign | nodes.For):
        source = statement.node if isinstance(statement, nodes.Assign) else statement.iter
        if any(_raw_names(source, free, harmless)):
            free |= {
                one.name
                for one in (statement.target, *statement.target.find_all(nodes.Name))
                if isinstance(one, nodes.Name)
            }
    else:
        for part in statement.iter_child_nodes():
            if not (is_data and _as_data(part) == _VALUE):
                yield from _raw_names(part, free, harmless)


def _raw_names(node: nodes.Node, free: set[str], harmless: set[str]) -> Iterator[tuple[str, int]]:
    """Each free text with its line. `harmless` names the members that hold none."""
    match node:
        case nodes.Name(name=name) if name in free:
            yield name, node.lineno - 1
        case nodes.Filter(name="shell_quote" | "int" | "float" | "length" | "urlencode" | "b64encode"):
            return
        case nodes.Getattr(attr=name) if name in harmless:
            return
        case nodes.Getattr(node=nodes.Name(name=name), attr=member) if name in free:
            yield f"{name}.{member}", node.lineno - 1
        case nodes.Compare() | nodes.Test() | nodes.Not():
            return
        case _:
            for child in node.iter_child_nodes(exclude=("test", "arg")):
                yield from _raw_names(child, free, harmless)
