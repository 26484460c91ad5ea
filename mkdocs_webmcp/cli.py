"""The `mkdocs-webmcp` command."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from mkdocs_webmcp.built import manifest
from mkdocs_webmcp.built.site import Site, SiteError
from mkdocs_webmcp.postbuild import Survey, survey


class CannotRun(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when `| head` has had enough.
        except (SiteError, OSError) as error:
            raise CannotRun(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-webmcp")
def main() -> None:
    """Inspect the WebMCP tools of a built site, whatever generated it.

    Exit status: 0 fine, 1 the check failed, 2 could not run.
    """


def open_site(folder: Path, name: str | None = None, url: str | None = None) -> Site:
    """The site in `folder`. What is not given comes from the folder's own manifest."""
    if not folder.is_dir():
        raise SiteError(f"{folder} is not a folder; build the site, then name the folder that it is in")
    if (folder / "mkdocs.yml").exists():
        raise SiteError(f"{folder} holds a site's sources; name the built folder, such as {folder / 'site'}")
    if not any(path.suffix.lower() in (".html", ".htm") for path in folder.rglob("*")):
        raise SiteError(f"{folder} has no HTML pages; build the site, then name the folder that it is in")
    own = folder / manifest.FILE_NAME
    known: dict[str, str] = {}
    # An empty one is the shell's doing, in `manifest site > site/webmcp.json`.
    if own.is_file() and own.stat().st_size:
        try:
            known = manifest.load(own)["site"]
        except SiteError as error:
            click.echo(f"Ignoring the folder's manifest: {error}", err=True)
    return Site(folder, name or known.get("name"), url or known.get("url"))


def takes_site(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("site_dir", type=click.Path(path_type=Path))
    @click.option("--site-name", help="The site's name. Default: from the folder's manifest.")
    @click.option("--site-url", help="The site's public URL. Default: from the folder's manifest.")
    @wraps(command)
    def with_site(site_dir: Path, site_name: str | None, site_url: str | None, **options: Any) -> None:
        command(open_site(site_dir, site_name, site_url), **options)

    return with_site


def with_troubles_told(result: Survey) -> Survey:
    for page in result.troubled:
        click.echo(f"{page.path} {page.trouble}", err=True)
    return result


@main.command("manifest")
@takes_site
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
def manifest_command(site: Site, output: Path | None) -> None:
    """Print the manifest: every tool, as the browser registers it."""
    data = manifest.encode(with_troubles_told(survey(site)).manifest)
    if output:
        output.write_bytes(data)
    else:
        click.echo(data, nl=False)
