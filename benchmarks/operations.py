"""What the operations of an OpenAPI file add to a build."""

import compileall
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

import mkdocs_webmcp
from benchmarks.measure import Row, median_of
from benchmarks.sites import CONFIG, build

RESOURCES = 40
RESOURCES_IN_ONE_BLOCK = 50
OPERATIONS_A_RESOURCE = 5
ROUNDS = 5
TARGET_MS = 20


def run(folder: Path) -> Iterator[Row]:
    compileall.compile_dir(mkdocs_webmcp.__path__[0], quiet=1)
    pages = range(RESOURCES)
    yield _row(
        folder / "blocks",
        RESOURCES,
        "building {} OpenAPI operations",
        {f"site-{at}.md": f"# Kilns of site {at}\n\n{sections(at, 'api.yaml')}" for at in pages},
        {f"site-{at}.md": f"# Kilns of site {at}\n\n{sections(at, None)}" for at in pages},
    )
    yield _row(
        folder / "whole",
        RESOURCES_IN_ONE_BLOCK,
        "building a whole API of {} operations, in one block",
        {"api.md": "# API\n\n```webmcp-form\nopenapi: {file: api.yaml}\n```"},
        {"api.md": "# API\n\n" + "\n\n".join(sections(at, None) for at in range(RESOURCES_IN_ONE_BLOCK))},
    )


def _row(folder: Path, resources: int, work: str, pages: dict[str, str], headings: dict[str, str]) -> Row:
    """`headings` are the same pages without their forms."""
    count = resources * OPERATIONS_A_RESOURCE
    _write_project(folder / "with", resources, pages)
    _write_project(folder / "without", resources, headings)
    jobs = (partial(build, folder / name / "mkdocs.yml") for name in ("without", "with"))
    without, whole = median_of(ROUNDS, *jobs)
    each = (whole - without) / count * 1000
    baseline = f"the same pages without them, {without:.1f} s"
    return Row(
        work.format(count), baseline, f"+{each:.0f} ms each", f"+{TARGET_MS} ms each", each <= TARGET_MS
    )


def _write_project(folder: Path, resources: int, pages: dict[str, str]) -> None:
    (folder / "docs").mkdir(parents=True)
    for name, text in (pages | {"index.md": "# Home"}).items():
        (folder / "docs" / name).write_text(text)
    (folder / "docs/api.yaml").write_text(yaml.safe_dump(document(resources), sort_keys=False))
    (folder / "mkdocs.yml").write_text(CONFIG.format(plugin=", webmcp"))


def sections(resource: int, file: str | None) -> str:
    """A heading for each of the resource's operations, with its block if a file is given."""
    parts = []
    for route in (f"{method} {path}" for path, item in _paths(resource).items() for method in item):
        parts.append(f"## {route}")
        if file:
            parts.append(f"```webmcp-form\nopenapi: {{file: {file}, operation: '{route}'}}\n```")
    return "\n\n".join(parts)


def document(resources: int) -> dict[str, Any]:
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kilns", "version": "1"},
        "servers": [{"url": "https://api.example.com/v1"}, {"url": "https://test.example.com/v1"}],
        "security": [{"token": []}],
        "paths": {path: item for number in range(resources) for path, item in _paths(number).items()},
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": {f"Kiln{number}": _schema(number) for number in range(resources)},
        },
    }


def _schema(number: int) -> dict[str, Any]:
    step = {"minutes": {"type": "integer", "minimum": 1}, "heat": {"type": "number", "maximum": 1400}}
    properties = {
        "id": {"type": "integer", "readOnly": True},
        "name": {"type": "string", "description": f"As on the *door* at site {number}.", "example": "Bertha"},
        "fuel": {"type": "string", "enum": ["gas", "wood", "electric"], "default": "gas"},
        "shared": {"type": "boolean", "description": "Whether others may book it."},
        "tags": {"type": "array", "items": {"type": "string"}},
        "steps": {"type": "array", "items": {"type": "object", "properties": step}},
    }
    return {"type": "object", "required": ["name"], "properties": properties}


def _paths(number: int) -> dict[str, Any]:
    def operation(verb: str, *parameters: object, has_body: bool = False) -> dict[str, Any]:
        content = {"application/json": {"schema": {"$ref": f"#/components/schemas/Kiln{number}"}}}
        return {
            "operationId": f"{verb}Kiln{number}",
            "summary": f"{verb.capitalize()} kilns",
            "description": f"Needs the `{verb}` right at site {number}. See [rights](https://example.com/).",
            "parameters": list(parameters),
            "responses": {
                "200": {"description": "Done.", "content": content},
                "404": {"description": "None."},
            },
        } | ({"requestBody": {"required": True, "content": content}} if has_body else {})

    kiln = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
    limit = {"name": "limit", "in": "query", "schema": {"type": "integer", "maximum": 100, "default": 20}}
    words = {"name": "q", "in": "query", "description": "Words in the name.", "schema": {"type": "string"}}
    return {
        f"/sites/{number}/kilns": {
            "get": operation("list", limit, words),
            "post": operation("add", has_body=True),
        },
        f"/sites/{number}/kilns/{{id}}": {
            "get": operation("get", kiln),
            "put": operation("change", kiln, has_body=True),
            "delete": operation("remove", kiln),
        },
    }
