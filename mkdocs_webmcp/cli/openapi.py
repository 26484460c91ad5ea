"""`mkdocs-webmcp openapi`."""

import sys
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import click
import yaml

from mkdocs_webmcp.cli import CannotRun
from mkdocs_webmcp.cli.printing import print_utf8
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.openapi.convert import block_of, title_of, tool_names
from mkdocs_webmcp.forms.openapi.operations import open_file, operations_in
from mkdocs_webmcp.forms.openapi.tags import Tags
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.nodes import SchemaError


@click.command("openapi")
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.option("--tag", "tags", multiple=True, help="Only the operations with this tag. May be repeated.")
@click.option("--server", metavar="URL", help="Call this server, in place of those in the file.")
def command(file: str, tags: tuple[str, ...], server: str | None) -> None:
    """Print a heading and a block for each operation of an OpenAPI file."""
    path, left_out = Path(file).resolve(), list[SchemaError]()
    try:
        # The docs folder is not known here, so the build is the first to refuse a $ref that leaves it.
        root = open_file(quote(path.relative_to(path.anchor).as_posix()), PageContext(Path(path.anchor)))
        operations = list(operations_in(root, left_out))
        chosen = Tags.of(root).selected(operations, tags, "leave out --tag") if tags else operations
    except (InputError, SchemaError) as error:
        raise CannotRun(str(error)) from error
    for reason in left_out:
        click.echo(f"Left out a path: {reason}", err=True)
    if not operations:
        raise CannotRun(f"{file} has no operations; add them under 'paths'")
    ids, names = Counter(one.id for one in operations), tool_names(operations)
    for operation in chosen:
        try:
            name = block_of(operation)["name"]
        except SchemaError as error:
            click.echo(f"Left out {prose.line(operation.route)}: {error}", err=True)
            continue
        wanted = operation.id if operation.id and ids[operation.id] == 1 else operation.route
        source = {"file": file.replace("%", "%25"), "operation": wanted} | (
            {"server": server} if server else {}
        )
        keys = yaml.safe_dump(source, default_flow_style=True, allow_unicode=True, width=sys.maxsize)
        renamed = f"name: {names[operation.route]}\n" if names[operation.route] != name else ""
        heading = prose.escaped(title_of(operation) or prose.line(operation.id or operation.route))
        print_utf8(f"## {heading}\n\n```webmcp-form\nopenapi: {keys}{renamed}```\n")
