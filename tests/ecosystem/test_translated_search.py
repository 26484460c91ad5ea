import pytest

from tests.assets.test_search import PLUGINS, urls
from tests.support.sites import build_site


def test_static_i18n_is_searched_by_language(tmp_path):
    pytest.importorskip("mkdocs_static_i18n")
    languages = [{"locale": "en", "name": "en", "default": True}, {"locale": "fr", "name": "fr"}]
    docs = {"index.md": "# Kiln\n\nHot.", "index.fr.md": "# Kiln\n\nChaud."}
    site = build_site(
        tmp_path, docs, theme="material", plugins=[*PLUGINS, {"i18n": {"languages": languages}}]
    )
    assert [urls(site, "kiln", language=code) for code in ("en", "fr")] == [[""], ["fr/"]]
