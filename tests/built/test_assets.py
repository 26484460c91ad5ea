from mkdocs_webmcp.built import assets
from tests.support.sites import ROOT

SYNTAX_TREE = """(code) => JSON.stringify(
  acorn.parse(code, { ecmaVersion: 2023, sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? undefined : value))"""


def test_minifying_changes_no_scripts_meaning(browser, node_modules, tmp_path):
    """rjsmin does not parse, and takes spaces out of a template literal that is nested in another."""
    assets.write_assets(tmp_path)
    shipped = {path.name: path.read_text("utf-8") for path in tmp_path.rglob("*.js")}
    shipped["early.js"] = assets.inline_script()
    with browser.new_page() as page:
        page.add_script_tag(path=node_modules / "acorn/dist/acorn.js")
        for source in (ROOT / "mkdocs_webmcp/assets").glob("*.js"):
            trees = [
                page.evaluate(SYNTAX_TREE, code) for code in (source.read_text("utf-8"), shipped[source.name])
            ]
            assert len(set(trees)) == 1, source.name
