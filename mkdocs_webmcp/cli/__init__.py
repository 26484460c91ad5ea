"""The `mkdocs-webmcp` command."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import click

from mkdocs_webmcp.built.site import SiteError

_NAMES = ("audit", "call", "diff", "inject", "manifest", "mcp", "openapi", "test", "verify")
"""Each is a module here that has a `command`."""


class CannotRun(click.ClickException):
    exit_code = 2


class _LazyCommands(Mapping[str, click.Command]):
    """Imports a command when it is asked for, so that each pays only for its own imports."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in _NAMES:
            raise KeyError(name)
        command: click.Command = import_module(f"{__name__}.{name}").command
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when `| head` has had enough.
        except SiteError as error:
            raise CannotRun(str(error)) from error
        except OSError as error:
            raise CannotRun(f"cannot use {error.filename} ({error.strerror}); check the path") from error


@click.group(cls=_Group, commands=_LazyCommands(), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mkdocs-webmcp")
def main() -> None:
    """Inspect the WebMCP tools of a built site, whatever generated it.

    Exit status: 0 fine, 1 the check failed, 2 could not run.
    """
