"""Reads the files of one site, and nothing outside it."""

import re
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urljoin, urlsplit

import anyio
import httpx2

from mkdocs_webmcp.built.site import SiteError

MAX_BYTES = 50_000_000
SECONDS = 20
_MAX_REDIRECTS = 5


class Source(Protocol):
    location: str

    def root(self, claimed: str | None) -> str:
        """The URL that answers' links start with. `claimed` is what the site says of itself."""

    async def read(self, path: str) -> bytes | None:
        """`path` is percent-encoded. None if there is no such file. Raises SiteError."""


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
        raise SiteError(f"the path {path[:200]!r} leaves the site, so it is not read")


def _too_large(path: str) -> SiteError:
    return SiteError(f"{path} is larger than {MAX_BYTES // 10**6} MB, so it is not read")


class Folder:
    def __init__(self, location: str) -> None:
        self.location = location

    def root(self, claimed: str | None) -> str:
        is_web = claimed and re.match("https?://", claimed)
        return f"{claimed if is_web else Path(self.location).resolve().as_uri()}".rstrip("/") + "/"

    async def read(self, path: str) -> bytes | None:
        _check_within(path)
        try:
            # Anew each time: a deploy may swap the folder by a link.
            folder = Path(self.location).resolve()
            file = (folder / unquote(path)).resolve()
            if not file.is_relative_to(folder):
                raise SiteError(f"{path} is a link that leaves the site, so it is not read")
            if not file.is_file():
                return None
            if file.stat().st_size > MAX_BYTES:
                raise _too_large(path)
            return await anyio.Path(file).read_bytes()
        except (OSError, RuntimeError) as error:  # The second is for links that lead in a circle.
            raise SiteError(f"cannot read {path} ({error})") from error


class Deployed:
    def __init__(self, location: str) -> None:
        try:
            url = httpx2.URL(location).copy_with(query=None, fragment=None)
        except httpx2.InvalidURL as error:
            raise SiteError(f"{location} is not a URL ({error}); correct it") from error
        self.location = str(url).removesuffix("index.html").rstrip("/") + "/"
        self._client: httpx2.AsyncClient | None = None
        self._last: tuple[str, str, bytes] | None = None
        """The URL, ETag and body of the last large file, which is usually the one that is asked for again."""

    def root(self, claimed: str | None) -> str:
        return str(httpx2.URL(self.location).copy_with(userinfo=b""))

    async def read(self, path: str) -> bytes | None:
        _check_within(path)
        try:
            with anyio.fail_after(SECONDS):
                return await self._follow(self.location + path)
        except TimeoutError as error:
            raise SiteError(f"the site did not send {path} within {SECONDS} s; try again") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise SiteError(
                f"cannot get {path} from the site ({error or type(error).__name__}); try again"
            ) from error

    async def _follow(self, url: str) -> bytes | None:
        self._client = self._client or httpx2.AsyncClient(timeout=None, headers={"Cache-Control": "no-cache"})
        for _ in range(_MAX_REDIRECTS):
            known = self._last if self._last and self._last[0] == url else None
            async with self._client.stream(
                "GET", url, headers={"If-None-Match": known[1]} if known else {}
            ) as reply:
                if known and reply.status_code == 304:
                    return known[2]
                if not reply.has_redirect_location:
                    return await self._body(url, reply)
                url = urljoin(url, reply.headers["Location"])
            if not url.startswith(self.location):
                raise SiteError(
                    f"the site redirects to {url[:200]}, which is outside {self.root(None)}; "
                    "if the site has moved there, give the command its new URL"
                )
            _check_within(urlsplit(url.removeprefix(self.location)).path)
        raise SiteError(f"the site redirects more than {_MAX_REDIRECTS} times")

    async def _body(self, url: str, reply: httpx2.Response) -> bytes | None:
        path = url.removeprefix(self.location)
        # Some hosts answer with a page of their own for whatever is missing.
        is_page = reply.is_success and "html" in reply.headers.get("Content-Type", "")
        if reply.status_code in (404, 410) or is_page:
            return None
        if not reply.is_success:
            raise SiteError(f"the site answered HTTP {reply.status_code} for {path}")
        body = bytearray()
        async for chunk in reply.aiter_bytes():
            body += chunk
            if len(body) > MAX_BYTES:
                raise _too_large(path)
        if path.endswith("specs.json") and "ETag" in reply.headers:
            self._last = (url, reply.headers["ETag"], bytes(body))
        return bytes(body)
