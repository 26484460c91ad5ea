import json
from base64 import b64encode

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from mkdocs.exceptions import Abort

from mkdocs_webmcp.browser.chromium import LOOPBACK_ONLY
from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.support.sites import block, build_site, command, run_build, write
from tests.support.visitor import Visitor

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
DOCS = {"index.md": "[Form](form.md)", "form.md": block("autosubmit: true\noutput: hello")}
PAGE = "<head><meta name=url content=/origin-trial/></head>"
PAGE += '<form toolname="t" tooldescription="d"><button></button></form>'


def token(origin="https://example.com:443", feature="WebMCP", expiry=2**31 - 1, **more):
    payload = json.dumps({"origin": origin, "feature": feature, "expiry": expiry, **more}).encode()
    signed = len(payload).to_bytes(4, "big") + payload
    return b64encode(b"\x03" + KEY.sign(b"\x03" + signed) + signed).decode()


@pytest.mark.parametrize(("features", "pages"), [([], 1), (["navigation.instant"], 3)])
def test_tokens_go_into_the_pages_that_need_them(tmp_path, features, pages):
    wrapped = f"{token()[:40]} {token()[40:]}"
    theme = {"name": "material", "features": features}
    site = build_site(tmp_path, DOCS, theme=theme, plugins=[{"webmcp": {"origin_trial": wrapped}}])
    heads = [path.read_text("utf-8").partition("</head>")[0] for path in site.rglob("*.html")]
    assert sum(f'<meta http-equiv="origin-trial" content="{token()}">' in head for head in heads) == pages


def test_a_token_turns_webmcp_on_in_a_browser_without_the_flag(browser, chromium_path, tmp_path):
    """Chromium is told to trust this file's key in place of the trial's."""
    trust = f"--origin-trial-public-key={b64encode(KEY.public_key().public_bytes_raw()).decode()}"
    site = build_site(tmp_path, DOCS)
    with (
        serve(Site(site)) as root,
        browser.browser_type.launch(executable_path=chromium_path, args=[trust, *LOOPBACK_ONLY]) as unflagged,
    ):
        tab = Visitor(unflagged.new_page(), root)
        assert tab.go("form/").page.evaluate("document.modelContext") is None
        command("inject", site, "--origin-trial", token(root.rstrip("/"), isThirdParty=True))
        assert tab.go("form/?third-party").page.evaluate("document.modelContext") is None
        command("inject", site, "--origin-trial", token(root.rstrip("/")))
        assert tab.go("form/?again").call() == "hello"


@pytest.mark.parametrize("mangled", [token()[:-8], token()[4:], "your token", b64encode(b"x" * 99).decode()])
def test_a_mangled_token_is_a_configuration_error(tmp_path, caplog, mangled):
    with pytest.raises(Abort):
        build_site(tmp_path, DOCS, plugins=[{"webmcp": {"origin_trial": [token(), mangled]}}])
    assert "is not a whole origin trial token; copy it again" in caplog.text


@pytest.mark.parametrize(
    ("url", "tokens", "message"),
    [
        ("https://example.com/docs/", [token()], None),
        ("https://docs.example.com/", [token(isSubdomain=True)], None),
        ("https://example.com/", [token("https://example.org"), token(feature="Other"), token()], None),
        ("http://127.0.0.1:8000/", [token()], None),
        ("https://docs.example.com/", [token()], "is for 'https://example.com:443', not for"),
        ("https://badexample.com/", [token(isSubdomain=True)], "is for 'https://example.com:443'"),
        ("https://example.com:8443/", [token()], "is for 'https://example.com:443'"),
        ("https://example.com/", [token(feature="Other")], "is for the feature 'Other'"),
        ("https://example.com/", [token(isThirdParty=True)], "third-party matching"),
        ("https://example.com/", [token(isThirdParty=True), token()], None),
        ("https://example.com/", [token(expiry=86400)], "expired on 1970-01-02; renew it"),
    ],
    ids=lambda value: "" if isinstance(value, list) else None,
)
def test_the_rule(tmp_path, url, tokens, message):
    flags = [part for one in tokens for part in ("--origin-trial", one)]
    command("inject", write(tmp_path, {"a.html": PAGE, "b.html": PAGE}), "--site-url", url, *flags)
    findings = json.loads(command("audit", tmp_path, "--format", "json").stdout)["findings"]
    assert [(one["rule"], message in one["message"]) for one in findings] == [("origin-trial", True)] * bool(
        message
    )


@pytest.mark.parametrize(
    ("setting", "notes"),
    [
        ("origin_trial: !ENV UNSET", 1),
        ("origin_trial: [!ENV SET, !ENV UNSET]", 1),
        ("origin_trial: !ENV SET", 0),
        ("", 0),
    ],
)
def test_an_unset_variable_is_noted_and_passes_a_strict_build(tmp_path, caplog, monkeypatch, setting, notes):
    monkeypatch.setenv("SET", token())
    monkeypatch.delenv("UNSET", raising=False)
    write(tmp_path, {"mkdocs.yml": f"site_name: T\nplugins: [webmcp: {{{setting} }}]", "docs/index.md": "a"})
    with caplog.at_level("INFO", "mkdocs.plugins"):
        run_build(tmp_path / "mkdocs.yml", strict=True)
    assert caplog.text.count("origin_trial: a token is empty") == notes
