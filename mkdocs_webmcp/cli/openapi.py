"""`mkdocs-webmcp openapi`."""

import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import click
import yaml

from mkdocs_webmcp.cli import CannotRun
from mkdocs_webmcp.cli.printing import print_utf8
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.openapi.convert import block_of, title_of
from mkdocs_webmcp.forms.openapi.operations import Operation, open_file, operations_in
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError
from mkdocs_webmcp.wording import suggestion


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
    except (InputError, SchemaError) as error:
        raise CannotRun(str(error)) from error
    for reason in left_out:
        click.echo(f"Left out a path: {reason}", err=True)
    if not operations:
        raise CannotRun(f"{file} has no operations; add them under 'paths'")
    ids, names = Counter(one.id for one in operations), Counter[str]()
    for operation in _tagged(operations, tags):
        try:
            name = block_of(operation)["name"]
        except SchemaError as error:
            click.echo(f"Left out {prose.line(operation.route)}: {error}", err=True)
            continue
        names[name] += 1
        wanted = operation.id if operation.id and ids[operation.id] == 1 else operation.route
        source = {"file": file.replace("%", "%25"), "operation": wanted} | (
            {"server": server} if server else {}
        )
        keys = yaml.safe_dump(source, default_flow_style=True, allow_unicode=True, width=sys.maxsize)
        # The tools of one page need different names.
        renamed = f"name: {name[:120]}-{names[name]}\n" if names[name] > 1 else ""
        heading = prose.escaped(title_of(operation) or prose.line(operation.id or operation.route))
        print_utf8(f"## {heading}\n\n```webmcp-form\nopenapi: {keys}{renamed}```\n")


def _tagged(operations: list[Operation], tags: tuple[str, ...]) -> list[Operation]:
    parents = _parents_of_tags(operations[0].root)
    tags_of = [_with_ancestors(one.tags, parents) for one in operations]
    known = dict.fromkeys(tag for own in tags_of for tag in own)
    for tag in (tag for tag in tags if tag not in known):
        fix = suggestion(tag, known) if known else "leave out --tag"
        raise CannotRun(f"no operation has the tag {quoted(tag)}; {fix}")
    return [one for one, own in zip(operations, tags_of, strict=True) if not tags or set(tags) & set(own)]


def _parents_of_tags(root: Node) -> dict[str, str]:
    """Since OpenAPI 3.2, a tag may stand under another."""
    with suppress(SchemaError):  # The operations' own tags need no such list.
        return {tag["name"].text: tag["parent"].text for tag in root["tags"].items()}
    return {}


def _with_ancestors(tags: list[str], parents: dict[str, str]) -> list[str]:
    found = dict.fromkeys(tags)
    for tag in tags:
        parent = parents.get(tag)
        while parent and parent not in found:
            found[parent] = None
            parent = parents.get(parent)
    return list(found)
