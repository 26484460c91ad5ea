"""The theme's search quotes a little of a gallery page, not its source or its whole table."""

from playwright.sync_api import expect

from tests.support.sites import ROOT, run_build


def test_a_gallery_page_has_a_short_excerpt(visit, tmp_path):
    site = run_build(ROOT / "mkdocs.yml", site_dir=str(tmp_path))
    page = visit(site).go().page
    for query, name in (("genealign", "software"), ("AeroBench", "software"), ("slurm", "jobs")):
        page.locator(".md-search__input").fill("")
        page.locator(".md-search__input").press_sequentially(query)
        result = page.locator(f".md-search-result__link[href*='gallery/{name}/']").first
        expect(result).to_contain_text(query, ignore_case=True)
        assert len(result.inner_text()) < 600
        assert "webmcp-form" not in result.inner_text()
