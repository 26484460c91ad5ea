"""The scripts and the stylesheet, as a site gets them."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_SOURCES = Path(__file__).parent.parent / "assets"
_INLINE = "early.js"


@cache
def _contents() -> dict[str, str]:
    from rjsmin import jsmin

    # The sources carry their types and reasons as comments, which no visitor needs.
    paths = sorted(path for path in _SOURCES.iterdir() if path.suffix in (".js", ".css"))
    texts = {path: path.read_text("utf-8") for path in paths}
    return {path.name: jsmin(text) if path.suffix == ".js" else text for path, text in texts.items()}


def inline_script() -> str:
    """The same text on every page, so that a Content Security Policy can allow it by its hash."""
    return _contents()[_INLINE]


@cache
def folder() -> str:
    """Named by its contents, so that no cache can mix the modules of two releases."""
    return f"assets/webmcp/{sha256(str(_contents()).encode()).hexdigest()[:8]}"


def write_assets(site_dir: Path) -> None:
    target = site_dir / folder()
    target.mkdir(parents=True, exist_ok=True)
    for name, text in _contents().items():
        if name != _INLINE:
            (target / name).write_bytes(text.encode())
