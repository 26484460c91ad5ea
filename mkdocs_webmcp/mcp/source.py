"""Reads the files of one site, and nothing outside it."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Protocol
from urllib.parse import quote, unquote, urljoin, urlsplit

import anyio
import httpx2

from mkdocs_webmcp.built.served.listing import AGREED
from mkdocs_webmcp.built.site import SiteError
from mkdocs_webmcp.mcp import network

MAX_BYTES: int = AGREED["maxFileBytes"]
SECONDS = 20
_MAX_REDIRECTS = 5
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<")
_REFRESH = re.compile(rb"""<meta\s[^<>]{0,200}?\burl=['"]?([^'"<>\s]{1,200})""", re.IGNORECASE)


class RefusedError(SiteError):
    """The site answered, but not with the file."""


class Source(Protocol):
    location: str
    name: str
    """For messages. They may be public, so it has no password, and no path of this machine."""

    def root(self, claimed: str | None) -> str | None:
        """The site's URL on the web, if it has one. `claimed` is what the site says of itself."""

    async def read(self, path: str) -> bytes | None:
        """`path` is percent-encoded. None if there is no such file. Raises SiteError."""

    async def home_folder(self) -> str:
        """The folder that the home page redirects to, such as `latest`, or else an empty text."""

    def folder(self, path: str) -> "Source": ...

    def parents(self) -> list[tuple["Source", str]]:
        """The folders above, nearest first. Each comes with the name of its folder that leads here."""


def open_source(location: str) -> Source:
    if re.match("https?://", location, re.IGNORECASE):
        return Deployed(location)
    if not Path(location).is_dir():
        raise SiteError(f"{location} is neither a folder nor an http(s) URL; name a built or a deployed site")
    return Folder(location)


def _check_within(path: str) -> None:
    # Servers differ in how often they decode, and in what they take for a separator.
    plain = unquote(unquote(path))
    if re.search(r"^/|(^|/)\.\.([/;]|$)|[\\\x00-\x1f]", plain) or re.search(r"^[^/]*:|[?#]", path):
        raise RefusedError(f"the path {path[:200]!r} leaves the site, so it is not read")


def _too_large(path: str) -> SiteError:
    return SiteError(f"{path} is larger than {MAX_BYTES // 10**6} MB, so it is not read")


def _refresh_target(page: bytes) -> str:
    found = _REFRESH.search(page)
    return found[1].decode(errors="replace") if found else ""


def _folder_of(target: str, root: str) -> str:
    """Empty unless the URL `target` is within `root`."""
    try:
        url = urljoin(root, target).partition("#")[0].partition("?")[0]
    except ValueError:
        return ""
    path = url.removeprefix(root).removesuffix("index.html").strip("/")
    return unquote(path) if url.startswith(root) else ""


class Folder:
    def __init__(self, location: str, name: str = "the folder") -> None:
        self.location, self.name = location, name

    def root(self, claimed: str | None) -> str | None:
        return claimed.rstrip("/") + "/" if claimed and re.match("https?://", claimed) else None

    def folder(self, path: str) -> Source:
        _check_within(quote(path))
        inner = Path(self.location, path)
        if not Path(os.path.realpath(inner)).is_relative_to(os.path.realpath(self.location)):
            raise SiteError(f"{path[:200]} is a link that leaves the site, so it is not read")
        return Folder(str(inner), f"the folder {path}/")

    def parents(self) -> list[tuple[Source, str]]:
        """Empty: the server must not read outside the folder that it was given."""
        return []

    async def home_folder(self) -> str:
        return _folder_of(_refresh_target(await self.read("index.html") or b""), "file:///site/")

    async def read(self, path: str) -> bytes | None:
        _check_within(path)
        try:
            # Resolve it on every read, since a deploy may repoint a symlink.
            folder = Path(self.location).resolve()
            file = (folder / unquote(path)).resolve()
            if not file.is_relative_to(folder):
                raise SiteError(f"{path} is a link that leaves the site, so it is not read")
            if not file.is_file():
                return None
            if file.stat().st_size > MAX_BYTES:
                raise _too_large(path)
            return await anyio.Path(file).read_bytes()
        except (OSError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "its links lead in a circle"
            raise SiteError(f"cannot read {path[:200]} ({reason})") from error


class Deployed:
    def __init__(self, location: str, client: Callable[[], httpx2.AsyncClient] | None = None) -> None:
        try:
            url = httpx2.URL(location).copy_with(query=None, fragment=None)
        except httpx2.InvalidURL as error:
            raise SiteError(f"{location} is not a URL ({error}); correct it") from error
        self.location = str(url).removesuffix("index.html").rstrip("/") + "/"
        self.name = _without_password(self.location)
        self._client = client or cache(network.new_client)
        self._last: tuple[str, str, bytes] | None = None
        """The URL, ETag and body of the last `specs.json`, which every call requests again."""

    def root(self, claimed: str | None) -> str:
        return self.name

    def folder(self, path: str) -> Source:
        _check_within(quote(path))
        return Deployed(self.location + quote(path), self._client)

    def parents(self) -> list[tuple[Source, str]]:
        parts = self.location.rstrip("/").split("/")  # The first three are the origin.
        ends = reversed(range(3, len(parts)))
        return [(Deployed("/".join(parts[:end]), self._client), unquote(parts[end])) for end in ends]

    async def home_folder(self) -> str:
        with self._request_limits("its home page"):
            async with self._client().stream("GET", self.location) as reply:
                if reply.has_redirect_location:
                    return _folder_of(reply.headers["Location"], self.name)
                return _folder_of(_refresh_target(await _bytes_of(reply, "index.html")), self.name)

    async def read(self, path: str) -> bytes | None:
        _check_within(path)
        with self._request_limits(path):
            return await self._follow(self.location + path)

    @contextmanager
    def _request_limits(self, what: str) -> Iterator[None]:
        """Limits a request's time, and makes its failure a SiteError."""
        try:
            with anyio.fail_after(SECONDS):
                yield
        except SiteError:
            raise
        except TimeoutError as error:
            advice = network.advice(self.location, error)
            raise SiteError(f"the site did not send {what} within {SECONDS} s; {advice}") from error
        except Exception as error:  # The errors of sockets, TLS and SOCKS have no common class.
            reason, advice = str(error) or type(error).__name__, network.advice(self.location, error)
            raise SiteError(f"cannot get {what} from the site ({reason}); {advice}") from error

    async def _follow(self, url: str) -> bytes | None:
        for _ in range(_MAX_REDIRECTS):
            known = self._last if self._last and self._last[0] == url else None
            async with self._client().stream(
                "GET", url, headers={"If-None-Match": known[1]} if known else {}
            ) as reply:
                if known and reply.status_code == 304:
                    return known[2]
                if not reply.has_redirect_location:
                    return await self._body(url, reply)
                url = urljoin(url, reply.headers["Location"])
            if not url.startswith(self.location):
                raise RefusedError(
                    f"the site redirects to {_without_password(url)[:200]}, which is outside {self.name}; "
                    "if the site has moved there, give the command its new URL"
                )
            _check_within(urlsplit(url.removeprefix(self.location)).path)
        raise RefusedError(f"the site redirects more than {_MAX_REDIRECTS} times")

    async def _body(self, url: str, reply: httpx2.Response) -> bytes | None:
        path = url.removeprefix(self.location)
        if reply.status_code in (404, 410):
            return None
        if not reply.is_success:
            failure = RefusedError if reply.status_code in (400, 403) else SiteError
            raise failure(f"the site answered HTTP {reply.status_code} for {path}")
        body = await _bytes_of(reply, path)
        # Some hosts answer with a page of their own for whatever is missing. The type alone does not tell,
        # since others give Markdown the type of HTML.
        if "html" in reply.headers.get("Content-Type", "") and _MARKUP.match(body):
            return None
        if path.endswith("specs.json") and "ETag" in reply.headers:
            self._last = (url, reply.headers["ETag"], body)
        return body


async def _bytes_of(reply: httpx2.Response, path: str) -> bytes:
    body = bytearray()
    async for chunk in reply.aiter_bytes():
        body += chunk
        if len(body) > MAX_BYTES:
            raise _too_large(path)
    return bytes(body)


def _without_password(url: str) -> str:
    return str(httpx2.URL(url).copy_with(userinfo=b""))
