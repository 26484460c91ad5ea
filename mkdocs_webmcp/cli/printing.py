"""Output that several commands share."""

import click

from mkdocs_webmcp.wiring.postbuild import Survey


def print_utf8(text: str) -> None:
    """Prints UTF-8, since a pipe on Windows has an encoding that lacks most characters."""
    click.echo(text.encode(errors="backslashreplace"))


def print_troubles(result: Survey) -> Survey:
    for page in result.troubled:
        click.echo(f"{page.path} {page.trouble}", err=True)
    return result
