"""Reports a block's errors under Zensical, which has no log for extensions."""

import sys
from functools import cache
from types import TracebackType

from mkdocs_webmcp.forms.diagnostics import BlockError


def print_errors(messages: list[str]) -> None:
    for message in messages:
        print(f"Error: {message}", file=sys.stderr, flush=True)


def fail_build(messages: list[str]) -> None:
    """Only an exception fails a build. Zensical still renders the other pages, so their errors show too."""
    print_errors(messages)
    _hide_traceback()
    raise BlockError("\n".join(messages))


@cache
def _hide_traceback() -> None:
    """Zensical raises a RuntimeError that quotes our exception. Any other one keeps its traceback."""
    show_traceback = sys.excepthook

    def show(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if kind is RuntimeError and f"{BlockError.__name__}: " in str(error).partition("\n")[0]:
            print("Build failed: the site's forms have the errors above.", file=sys.stderr)
        else:
            show_traceback(kind, error, traceback)

    sys.excepthook = show
