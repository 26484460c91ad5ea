import pytest

from tests.support.sites import texts

TEXT = "a b&c#d\n+é%20/"
ENCODED = "a%20b%26c%23d%0A%2B%C3%A9%2520%2F"


def link(template):
    return f"fields: [{{name: q, type: textarea}}]\nlink: |\n  {template}"


@pytest.mark.parametrize(
    ("template", "url"),
    [
        (
            "mailto:a@example.com?subject=Hi there&body={{ q }}",
            f"mailto:a@example.com?subject=Hi%20there&body={ENCODED}",
        ),
        ("https://example.com/?a={{ q | urlencode ~ '!' }}", f"https://example.com/?a={ENCODED}!"),
        ("https://example.com/{{ q | urlencode }}", f"https://example.com/{ENCODED[:-3]}/"),
        ("https://example.com/?{{ {'q': q} | urlencode }}", f"https://example.com/?q={ENCODED}"),
        ("https://example.com/main/.{{ q }}", f"https://example.com/main/.{ENCODED}"),
        ("https://example.com/main/..{{ q }}", f"https://example.com/main/..{ENCODED}"),
        ("https://example.com/?{{ {'q': q} | urlencode if q }}", f"https://example.com/?q={ENCODED}"),
        ("https://example.com/{{ q and '?' ~ {'q': q} | urlencode }}", f"https://example.com/?q={ENCODED}"),
        (
            "{% set s = {'q': q} | urlencode %}https://example.com/?{{ s }}",
            f"https://example.com/?q={ENCODED}",
        ),
        (
            "{% set t = q %}\n  {{ config.extra.repo }}/new?t={{ t }}",
            f"https://example.com/r/new?t={ENCODED}",
        ),
    ],
)
def test_each_value_is_encoded_once(template, url):
    assert texts(link(template), {"q": TEXT}, extra={"repo": "https://example.com/r"}) == [url]


def test_a_url_too_long_for_servers_is_an_error():
    (answer,) = texts(link("https://example.com/?q={{ q }}"), {"q": "é" * 2000})
    assert answer.startswith(
        "Error: The link would have 12023 characters, and servers refuse more than 8000."
    )
