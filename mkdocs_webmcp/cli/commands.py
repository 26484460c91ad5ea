"""The `mkdocs-webmcp` command."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from mkdocs_webmcp.audit import report
from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.audit.diff import diff
from mkdocs_webmcp.audit.schema_diff import HARMLESS
from mkdocs_webmcp.browser import chromium, verification
from mkdocs_webmcp.built import manifest, site_tools, trial_tokens
from mkdocs_webmcp.built.inject.injector import Injection
from mkdocs_webmcp.built.scan.pages import EMPTY
from mkdocs_webmcp.built.site import Site, SiteError, url_of
from mkdocs_webmcp.cli.options import open_site, rule_option, takes_site
from mkdocs_webmcp.postbuild import Survey, finish_site, survey
from mkdocs_webmcp.wording import suggestion


class CannotRun(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when `| head` has had enough.
        except SiteError as error:
            raise CannotRun(str(error)) from error
        except OSError as error:
            raise CannotRun(f"cannot use {error.filename} ({error.strerror}); check the path") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-webmcp")
def main() -> None:
    """Inspect the WebMCP tools of a built site, whatever generated it.

    Exit status: 0 fine, 1 the check failed, 2 could not run.
    """


def _print(text: str) -> None:
    """As UTF-8, since a pipe on Windows has an encoding that lacks most characters."""
    click.echo(text.encode(errors="backslashreplace"))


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


def _audit_of(site: Site, result: Survey, auditor: Auditor) -> report.Audit:
    if auditor.unknown_waivers:
        raise SiteError(
            "\n".join(f"{url_of(path)}: {problem}" for problem, (path, _) in auditor.unknown_waivers.items())
        )
    troubles = [f"{page.path} {page.trouble}" for page in with_troubles_told(result).troubled]
    return report.Audit(site, result.manifest, auditor.findings, auditor.waived, troubles)


@main.command("audit")
@takes_site
@click.option("--format", "style", type=click.Choice(list(report.FORMATS)), default="text", show_default=True)
@rule_option
@click.option("--no-ignore", is_flag=True, help="Report the findings that forms waive, too.")
def audit_command(site: Site, style: str, levels: dict[str, str], no_ignore: bool) -> None:
    """Print what is wrong with the site's tools. Exits 1 on a warning, or a page that it cannot read."""
    auditor = Auditor(site, levels, honour_waivers=not no_ignore)
    result = survey(site, auditor)
    audit = _audit_of(site, result, auditor)
    _print(report.FORMATS[style](audit))
    # The page goes to a file, and CI's log should say why it failed.
    if style == "html" and audit.count("warn"):
        click.echo(report.as_text(audit).encode(), err=True)
    sys.exit(audit.count("warn") > 0 or any(page.trouble != EMPTY for page in result.troubled))


@main.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--fail-on", type=click.Choice(["risk", "any"]), default="risk", show_default=True)
def diff_command(old: Path, new: Path, style: str, fail_on: str) -> None:
    """Compare two manifests or built folders.

    Exits 1 on a change that breaks agents or needs a reviewer, or on any with --fail-on any.
    """
    changes = diff(_manifest_at(old), _manifest_at(new))
    if style == "json":
        text = json.dumps({"changes": [asdict(change) for change in changes]}, ensure_ascii=False, indent=2)
    else:
        text = "\n".join(f"{change.level:8}  {change.message}" for change in changes) or "No changes."
    _print(text)
    sys.exit(any(fail_on == "any" or change.level != HARMLESS for change in changes))


def _manifest_at(path: Path) -> manifest.Manifest:
    return with_troubles_told(survey(open_site(path))).manifest if path.is_dir() else manifest.load(path)


@main.command()
@takes_site
def verify(site: Site) -> None:
    """Open every page in Chromium and compare its tools with the manifest.

    That is the folder's own webmcp.json, if it has one. Other hosts are blocked.
    """
    from_forms = with_troubles_told(survey(site)).manifest
    own = site.folder / manifest.FILE_NAME
    comparison = verification.Comparison(manifest.load(own) if own.exists() else from_forms, from_forms)
    urls = [url_of(path) for path in site.page_paths()]
    # Off a terminal, click would still print the label.
    label = "Opening pages" if sys.stderr.isatty() else None
    with click.progressbar(urls, label=label, file=sys.stderr, show_pos=True) as progress:
        for url, tools in chromium.registered_tools(site, progress):
            comparison.add(url, tools or [])
    for line in (*comparison.differences, *comparison.notes()):
        _print(line)
    click.echo(f"Pages opened: {len(urls)}. Differences: {len(comparison.differences)}.")
    sys.exit(bool(comparison.differences))


@main.command()
@takes_site
@click.argument("tool")
@click.argument("arguments", metavar="[JSON]", default="{}")
@click.option("--page", metavar="URL", help="The page to call it on. Default: the first that has it.")
@click.option("--confirm", is_flag=True, help="Press the button of a form that waits for review.")
def call(site: Site, tool: str, arguments: str, page: str | None, confirm: bool) -> None:
    """Call TOOL in Chromium, as an agent would, and print its answer.

    This really submits: a form that sends a message or places an order will do so.
    """
    try:
        parsed = json.loads(arguments)
    except ValueError:
        parsed = None
    if not isinstance(parsed, dict):
        raise SiteError("""the arguments are not a JSON object; write them like '{"make": "BMW"}'""")
    url = (
        _page_with(tool, site) if page is None else page.removeprefix(site.url or "").removeprefix(site.mount)
    )
    if url.endswith(".md"):
        raise SiteError(f"--page takes a URL, not a source; try --page {_page_with(tool, site)}")
    answer = chromium.call_tool(site, url.lstrip("/"), tool, parsed, confirm=confirm)
    _print(answer.text)
    sys.exit(answer.failed)


def _page_with(name: str, site: Site) -> str:
    pages = {tool["name"]: tool["pages"][0] for tool in reversed(survey(site).manifest["tools"])}
    if name not in pages:
        fix = suggestion(name, sorted(pages)) if pages else "check the folder."
        raise SiteError(f"no form is named '{name}'; {fix} A tool that a script registers needs --page")
    return str(pages[name])


@main.command()
@takes_site
@click.option(
    "--manifest",
    "manifest_path",
    metavar="PATH",
    default=manifest.FILE_NAME,
    show_default=True,
    type=manifest.checked_path,
)
@click.option("--no-manifest", is_flag=True, help="Write no manifest.")
@click.option("--styles/--no-styles", default=True, help="Link the stylesheet, or leave all CSS to the site.")
@click.option(
    "--site-tools", "with_site_tools", is_flag=True, help="Add search_docs, read_page and list_pages."
)
@click.option("--origin-trial", "tokens", metavar="TOKEN", multiple=True, type=trial_tokens.checked)
@rule_option
def inject(
    site: Site,
    manifest_path: str,
    no_manifest: bool,
    styles: bool,
    with_site_tools: bool,
    tokens: tuple[str, ...],
    levels: dict[str, str],
) -> None:
    """Do what the plugin does after a build, for a generator that runs no plugins."""
    if with_site_tools and not site_tools.search_index(site):
        click.echo(site_tools.NO_INDEX, err=True)
    auditor, injection = Auditor(site, levels), Injection(styles, with_site_tools, tokens)
    result = finish_site(site, auditor, injection, None if no_manifest else manifest_path)
    _print(report.as_text(_audit_of(site, result, auditor)))
