"""Runs the shipped core from Python, in an embedded JavaScript engine."""

import json
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from mkdocs_webmcp import patterns
from mkdocs_webmcp.vocabulary import behavior_of
from mkdocs_webmcp.wording import phrases

_BUNDLE = Path(__file__).parent / "assets/dist/engine.js"

_WHOLE_URL = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)

SOME_SITE = "https://site.invalid/"
"""Stands for a site's address where that is not known."""

Spec = dict[str, Any]
"""What a tool does, as plain JSON. `assets/core/types.d.ts` describes it."""


class EngineError(Exception):
    """The core could not run a spec at all."""


class OutOfMemoryError(EngineError):
    """The embedded engine ran out of memory. A browser has more, so the form may still work there."""


@dataclass(frozen=True)
class Tool:
    """A spec, with the language, URLs and files that the core needs to run it."""

    spec: Spec
    language: str = "en"
    urls: Mapping[str, str] = field(default_factory=dict)
    """By role: `target` for a link's fixed beginning, and `page` for the form's own page."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The keys of the files `rows` and `data`, for `read_file`. A key must always mean the same bytes."""
    read_file: Callable[[str], bytes | None] = lambda key: None

    @classmethod
    def holding(
        cls, spec: Spec, language: str, files: Mapping[str, bytes], urls: Mapping[str, str] | None = None
    ) -> "Tool":
        """A tool whose files are already in memory."""
        keys = {role: sha256(content).hexdigest() for role, content in files.items()}
        return cls(spec, language, urls or {}, keys, {keys[role]: files[role] for role in files}.get)


@dataclass(frozen=True)
class SiteFiles:
    """What the site tools need of a site."""

    root: str
    read: Callable[[str], bytes | None]
    """Takes a percent-encoded path from the root, and gives None for no such file. May raise OSError."""
    language: str = ""
    deploy: str = ""
    """Changes when the site does, so that nothing stale is remembered."""
    over_mcp: bool = False
    """Answers are larger there than in a browser."""


@dataclass(frozen=True)
class Answer:
    status: str
    """`ok`, `invalid` or `error`."""
    text: str
    problems: Sequence[Mapping[str, str]] = ()


class Engine:
    """Use an engine from one thread only."""

    def __init__(self) -> None:
        import dukpy  # type: ignore[import-untyped]

        self._failure = dukpy.JSRuntimeError
        self._interpreter = dukpy.JSInterpreter()
        self._interpreter.export_function("matches", patterns.matches)
        self._interpreter.export_function("search", patterns.search)
        self._interpreter.export_function("resolve", _resolve)
        self._interpreter.export_function("words", phrases)
        # Not as a module: dukpy's loader obeys the nearest package.json, which may be the user's own.
        # The function gives the bundle what a module has, which is strict mode and a scope of its own.
        self._interpreter.evaljs(f'(() => {{ "use strict"; {_BUNDLE.read_text("utf-8")} \n}})()')

    def answers(self, tool: Tool, inputs: Sequence[object]) -> list[Answer]:
        """Calls the tool once with each input, and returns the answers that an agent would get."""
        replies = self._call_for(tool, "answers", inputs)
        return [Answer(one["status"], one["text"], one.get("problems", ())) for one in replies]

    def example(self, tool: Tool, arguments: object) -> Answer:
        """Runs an example. A `fetch` or `handler` tool only validates the arguments, and returns no text."""
        reply = self._call_for(tool, "example", arguments, not behavior_of(tool.spec).needs_browser)
        return Answer(reply["status"], reply["text"].replace(SOME_SITE, "/"), reply.get("problems", ()))

    def trial(
        self,
        tool: Tool,
        examples: Sequence[object],
        limit: int,
        seed: int,
        on_progress: Callable[[int, int], None],
    ) -> dict[str, Any]:
        """Tries the combinations of the tool's choices. See `assets/core/trials.js`."""
        self._interpreter.export_function("progress", on_progress)
        return dict(self._call_for(tool, "trial", {"examples": examples, "limit": limit, "seed": seed}))

    def first_answer(self, tool: Tool) -> tuple[str, list[Any]]:
        """The answer to the defaults: its text, and its view as the trees of `assets/views/tree.js`."""
        text, *trees = self._call_for(tool, "firstAnswer")
        return text, trees

    def first_states(self, tool: Tool) -> dict[str, dict[str, Any]]:
        """By field: whether it applies, its available options and its value, as the page opens."""
        return dict(self._call_for(tool, "firstStates"))

    def extend(
        self, tool: Tool, earlier: object, spec_field: object, kept: Sequence[str], assumes: bool, limit: int
    ) -> dict[str, Any] | None:
        """Adds a field's choices to the `earlier` combinations. See `assets/core/conditions/choices.js`."""
        found = self._call_for(
            tool, "extend", earlier, spec_field, {"kept": kept, "assumes": assumes, "limit": limit}
        )
        return dict(found) if found else None

    def explore(
        self, tool: Tool, spec_field: object, earlier: Sequence[object], limit: int
    ) -> dict[str, Any]:
        """Finds a field's options in the `earlier` combinations. See `assets/core/conditions/choices.js`."""
        return dict(self._call_for(tool, "explore", spec_field, earlier, limit))

    def tabulate(self, tool: Tool, trees: Sequence[object], earlier: object) -> list[list[Any]]:
        """For each tree, its result in each of the `earlier` combinations."""
        return list(self._call_for(tool, "tabulate", trees, earlier))

    def site_tool(self, name: str, arguments: object, site: SiteFiles) -> Answer:
        reply = self._call_on(site, "siteTool", name, arguments)
        return Answer(reply["status"], reply["text"])

    def mcp_reply(self, message: str, is_stateless: bool, site: SiteFiles) -> str:
        """The `result` or the `error` for an MCP request, both as JSON. See `assets/engine/mcp.js`."""
        return str(self._call_on(site, "mcpReply", message, is_stateless))

    def broken_limit(self, spec_field: Mapping[str, Any], value: object) -> str | None:
        """The code of the first limit that `value` breaks."""
        problems = self.call("brokenLimits", [spec_field], {spec_field["name"]: value})
        return str(problems[0]["code"]) if problems else None

    def default_problems(self, spec_field: Mapping[str, Any], language: str) -> list[dict[str, str]]:
        """What is wrong with the default of a list or an object, apart from what it leaves empty."""
        return list(self.call("defaultProblems", spec_field, language))

    def _call_on(self, site: SiteFiles, name: str, *given: object) -> Any:
        self._interpreter.export_function("read", lambda path: _text_of(lambda: site.read(path)))
        handed = {"root": site.root, "language": site.language, "overMcp": site.over_mcp}
        return self.call(name, *given, handed | {"deploy": f"{site.root} {site.deploy}"})

    def _call_for(self, tool: Tool, name: str, *given: object) -> Any:
        self._interpreter.export_function("file", lambda key: _text_of(lambda: tool.read_file(key)))
        handed = {
            "spec": tool.spec,
            "language": tool.language,
            "urls": dict(tool.urls),
            "files": dict(tool.files),
        }
        return self.call(name, *given, tool=handed)

    def call(self, name: str, *given: object, tool: object = None) -> Any:
        """Calls a function of `assets/engine/functions.js`."""
        replies: list[dict[str, Any]] = []
        self._interpreter.export_function("reply", replies.append)
        try:
            self._interpreter.evaljs("run(dukpy)", name=name, tool=tool, given=given)
        except self._failure as error:
            raise _error_for(str(error).partition("\n")[0]) from error
        reply = replies[0] if replies else {"error": "it never finished"}
        if "error" in reply:
            raise _error_for(reply["error"])
        return reply.get("value")


def _error_for(message: str) -> EngineError:
    if message == "null" or message.endswith("out of memory"):
        return OutOfMemoryError("it needs more than the 128 MB that the embedded JavaScript engine has")
    return EngineError(message)


def _text_of(read: Callable[[], bytes | None]) -> dict[str, str | None]:
    try:
        data = read()
    except OSError as error:
        return {"error": str(error)}
    return {"text": None if data is None else data.decode("utf-8-sig", "replace")}


def _resolve(url: str, base: str | None) -> str | None:
    import ada_url

    try:
        return str(ada_url.join_url(base, url) if base else ada_url.normalize_url(url))
    except ValueError:
        return None


def address_of(start: str, base: str) -> str:
    """Makes a link's fixed beginning absolute."""
    # A URL parser would drop a final ".." or space, so a letter stands in for the rest of the link.
    return (_resolve(f"{start}x", base) or f"{start}x")[:-1] if not _WHOLE_URL.match(start) else start


_for_builds = threading.local()


def for_builds() -> Engine:
    """This thread's engine."""
    if not hasattr(_for_builds, "engine"):
        _for_builds.engine = Engine()
    engine: Engine = _for_builds.engine
    return engine


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
