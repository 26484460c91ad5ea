"""Rules about whether a form becomes the tool that it is meant to be."""

import re
from collections.abc import Iterator
from itertools import islice

from mkdocs_webmcp.audit.parameter_notes import is_from_file
from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.scan.tools import ToolForm
from mkdocs_webmcp.built.served.schemas import renamed, safe_parameter_name, safe_tool_name
from mkdocs_webmcp.vocabulary import TOOL_NAME_RULE, is_tool_name, needs_page

_SIGNAL_FORMS = frozenset({"formroot", "[formroot]", "formfield", "[formfield]", "[field]"})
_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*[\s\S]*?(?:\*/|\Z))", re.MULTILINE)
_BRACE_OR_NAME = re.compile(r"""[{}]|\bname["']?\s*:\s*["'`]([\w.-]+)["'`]""")
_IDENTITY = ("description", "inputSchema", "behavior", "target")
_MOST_ON_A_PAGE = 40
_MOST_OVER_MCP = 128


def missing_name(form: ToolForm, context: Context) -> Messages:
    """The browser does not register a form that has `tooldescription` but no `toolname`.

    ```diff
    -<form tooldescription="Find a car.">
    +<form toolname="find" tooldescription="Find a car.">
       <button>Find</button>
     </form>
    ```
    """
    if not form.name and "toolname" not in form.tag.attrs:
        yield (
            f"the form described as {quoted(form.tool['description'])} has no toolname, "
            'so the browser does not register it; add one, such as toolname="search-cars"'
        )


def invalid_name(form: ToolForm, context: Context) -> Messages:
    """The browser does not register a name with a space, an accent or a slash.

    ```diff
    -<form toolname="Find cars" tooldescription="Find a car.">
    +<form toolname="find-cars" tooldescription="Find a car.">
       <button>Find</button>
     </form>
    ```
    """
    if "toolname" in form.tag.attrs and not is_tool_name(form.name):
        yield f"the browser does not register the name {quoted(form.name)}; {TOOL_NAME_RULE}"


def missing_description(form: ToolForm, context: Context) -> Messages:
    """The browser does not register a form without `tooldescription`. If the description is empty, agents
    cannot tell when to use the tool.

    ```diff
    -<form toolname="find">
    +<form toolname="find" tooldescription="Find a car.">
       <button>Find</button>
     </form>
    ```
    """
    if not form.tool["description"].strip():
        effect = (
            "agents cannot tell what it is for" if form.is_complete else "the browser does not register it"
        )
        yield f"it has no description, so {effect}; say in tooldescription what it does and when to use it"


def duplicate_name(form: ToolForm, context: Context) -> Messages:
    """When two tools on a page have the same name, the browser keeps only one. The names of the
    [site tools](site-tools.md) count too.

    ```diff
     <form toolname="install" tooldescription="On Linux."><button>Go</button></form>
    -<form toolname="install" tooldescription="On macOS."><button>Go</button></form>
    +<form toolname="install-macos" tooldescription="On macOS."><button>Go</button></form>
    ```
    """
    if form.is_complete and form not in context.page.registered:
        yield "an earlier form on the page has this name, so the browser ignores this one; rename one of them"
    if any(tool["name"] == form.name for tool in context.page.site_tools):
        yield "a site tool has this name, and the browser keeps only one of the two; rename the form"


def double_registration(form: ToolForm, context: Context) -> Messages:
    """The form is also registered by a script, and a name can be registered only once. If an inline script
    passes the form's name to `registerTool`, remove that call or the form's `toolname`. In an Angular
    Signal Form, remove `toolname` and use `provideExperimentalWebMcpForms()` with `experimentalWebMcpTool`.

    ```diff
     <form toolname="find" tooldescription="Find a car."><button>Find</button></form>
    -<script>document.modelContext.registerTool({name: "find", execute})</script>
    ```
    """
    tags = [] if form.generated else [form.tag, *form.tag.find_all()]
    if any(not _SIGNAL_FORMS.isdisjoint(tag.attrs) for tag in tags):
        yield (
            "it is an Angular Signal Form, which has a way of its own to become a tool; remove toolname, "
            "and use provideExperimentalWebMcpForms() and experimentalWebMcpTool"
        )
    if any(form.name in _registered_by(script) for script in context.page.inline_scripts):
        yield "a script on the page passes this name to registerTool, which then throws; keep one of the two"


def _registered_by(script: str) -> Iterator[str]:
    """The `name` of each object that is passed to registerTool, as a literal or in a variable."""
    script = _COMMENT.sub("", script) if "registerTool" in script else ""
    for call in islice(re.finditer(r"\bregisterTool\s*\(\s*(?:\{|(\w+))", script), 100):
        opening = re.search(rf"\b{call[1]}\s*=\s*\{{", script) if call[1] else call
        depth = 1
        for token in _BRACE_OR_NAME.finditer(script, opening.end()) if opening else ():
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if depth == 1 and token[1]:
                yield token[1]
            if depth == 0:
                break


def name_conflict(form: ToolForm, context: Context) -> Messages:
    """Two pages have different tools with the same name, so an agent that has used one may call the other
    wrongly. Rename one. Pages in different languages are not compared.

    ```diff
     <form toolname="install" tooldescription="On Linux."><button>Go</button></form>
     <!-- On another page: -->
    -<form toolname="install" tooldescription="On macOS."><button>Go</button></form>
    +<form toolname="install-macos" tooldescription="On macOS."><button>Go</button></form>
    ```
    """
    other, url = context.earlier.get((context.page.lang, form.name), (form.tool, ""))
    if differing := [key for key in _IDENTITY if other.get(key) != form.tool.get(key)]:
        yield f"the page {url} has a tool of this name with another {differing[0]}; give each its own name"


def renamed_for_mcp(form: ToolForm, context: Context) -> Messages:
    """Some MCP clients refuse a tool's name that has a dot, begins with a digit or has over 64 characters,
    and a parameter's name such as `ids[]`. Over MCP these get safe names. The old ones work too. A
    member of a list or an object keeps its name.

    ```diff
     autosubmit: true
    -fields: [{name: "extras[]"}]
    +fields: [{name: extras}]
     output: pip install orchard
    ```
    """
    if needs_page(form.tool):
        return
    parameters = renamed(form.tool["inputSchema"]["properties"], safe_parameter_name)
    names = [] if "name" in form.record.from_file else [(form.name, safe_tool_name(form.name))]
    for name, safe in names + [pair for pair in parameters.items() if not is_from_file(form, pair[0])]:
        if safe != name:
            yield f"MCP clients get {quoted(safe)} for {quoted(name)}, which some of them refuse; rename it"
    for member in form.members:
        if (
            member.name
            and safe_parameter_name(member.name) != member.name
            and not is_from_file(form, member.path)
        ):
            yield f"MCP clients get the member {quoted(member.path)} as it is, and may refuse it; rename it"


def too_many_tools(context: Context) -> Messages:
    """An agent reads every tool's description, and chooses less well among many. Keep a page to 40 tools, and
    the [MCP server](mcp.md) to 128 in one language, beyond which some clients refuse or drop tools. The
    [site tools](site-tools.md) count too. The second limit is noted on the page that passes it.

    ```diff
     <!-- 40 other tools -->
    +<!-- On another page: -->
     <form toolname="find" tooldescription="Find a car."><button>Find</button></form>
    ```
    """
    page = context.page
    if (count := len(page.registered) + len(page.site_tools)) > _MOST_ON_A_PAGE:
        is_api = sum(bool(form.route) for form in page.registered) > count / 2
        how = ", such as one for each 'tag' of the API" if is_api else ""
        yield (
            f"the page has {count} tools, and agents choose badly among more than {_MOST_ON_A_PAGE}; "
            f"spread the forms over several pages{how}"
        )
    earlier = context.served.get(page.lang, set())
    added = {form.name for form in page.registered if not needs_page(form.tool)} - earlier
    before = len(earlier) + len(page.site_tools)
    if before <= _MOST_OVER_MCP < before + len(added):
        yield (
            f"with this page, MCP clients get more than {_MOST_OVER_MCP} tools, "
            "and some refuse or drop the rest; merge similar forms into one with a choice"
        )
