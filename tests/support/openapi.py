"""Small OpenAPI files, and the forms that they give."""

import json
from textwrap import dedent, indent

from mkdocs_webmcp.engine import Tool, for_builds
from mkdocs_webmcp.forms.openapi.convert import block_of
from mkdocs_webmcp.forms.openapi.operations import find_operation, open_file
from mkdocs_webmcp.forms.page import PageContext
from tests.support.sites import convert, spec_of, write

SERVERS = "servers: [{url: 'https://api.example/v1'}]"


def api(operation="{}", rest=SERVERS, route="post /kilns"):
    """A file whose one operation has the id `t`, and whose own keys start on line 6."""
    method, path = route.split()
    keys = "" if operation == "{}" else indent(dedent(operation).strip(), " " * 6)
    return f"openapi: 3.1.0\npaths:\n  {path}:\n    {method}:\n      operationId: t\n{keys}\n{dedent(rest)}\n"


def with_body(schema, media_type="application/json", more="", **options):
    return api(
        f"requestBody: {{required: true, content: {{'{media_type}': {{schema: {schema}, {more}}}}}}}",
        **options,
    )


def fence(beside="", operation="t", file="api.yaml"):
    source = json.dumps({"file": file} | ({"operation": operation} if operation else {}))
    return f"```webmcp-form\nopenapi: {source}\n{dedent(beside).strip()}\n```\n"


def keys_of(folder, text):
    write(folder, {"api.yaml": text})
    return block_of(find_operation(open_file("api.yaml", PageContext(folder)), "t"))


def fields_of(folder, text):
    """By name. The form must build too."""
    form_of(folder, text)
    return {field["name"]: field for field in keys_of(folder, text)["fields"]}


def outcome_of(folder, text, beside="", extensions=(), **source):
    write(folder, {source.get("file", "api.yaml"): text})
    soup, problems = convert(fence(beside, **source), extensions, docs_dir=folder)
    return soup.form, [problem.replace(f"{folder.as_posix()}/", "") for problem in problems]


def form_of(folder, text, beside="", **options):
    form, problems = outcome_of(folder, text, beside, **options)
    assert problems == []
    return form


def refused(form, arguments):
    """The fields at which a call is refused."""
    answer = for_builds().example(Tool(spec_of(form), "en", {"target": "https://api.example/"}), arguments)
    assert (answer.status == "ok") == (not answer.problems), answer.text
    return [problem["field"] for problem in answer.problems]


def presets_of(form):
    return {
        one.text: dict(json.loads(one["data-webmcp-values"]))
        for one in form.select("[data-webmcp-do=preset]")
    }
