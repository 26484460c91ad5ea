"""Firefox cannot balance a flex container's lines, so its rows of buttons have rules of their own."""

from mkdocs_webmcp.browser.server import serve
from mkdocs_webmcp.built.site import Site
from tests.ecosystem.test_engines import firefox  # noqa: F401
from tests.support.sites import block, build_site

ROWS = """const form = document.querySelector("form");
const rowsOf = ({ children }) => Object.values(Object.groupBy(children, (one) => one.offsetTop));
return arguments[0].flatMap((width) => {
  form.style.width = `${width}px`;
  return [...form.querySelectorAll(".webmcp-buttons")].map((one) => rowsOf(one).map((row) => row.length));
});"""


def test_no_button_is_alone_on_its_row(firefox, tmp_path):  # noqa: F811
    fields = [
        {"name": f"f{count}", "type": "buttons", "options": list(range(count))} for count in range(2, 13)
    ]
    page = block(f"fields: {[*fields, {'name': 'text'}]}\noutput: Hi")
    with serve(Site(build_site(tmp_path, {"index.md": page}))) as root:
        firefox.navigate(root)
        seen = firefox.execute_script(ROWS, [list(range(280, 1200, 20))])
    assert [3, 2] in seen
    assert [4, 3] in seen
    assert [rows for rows in seen if 1 in rows] == []
