import pytest
from playwright.sync_api import expect

from tests.support.sites import block

DATA = """name;maker;price;sold;size;stock;url;cost
Citroën C4;PSA;9,5;2030-01-31;3.10;yes;https://example.com/c4;hidden-1
<b>Focus</b>;Ford;10;2030-02-01 08:00;3.1;no;javascript:alert(1);hidden-2
ガス;Citro;1.200,00;;3.10;;parts/gas;hidden-3
"""
FORM = block("""
    autosubmit: true
    fields:
      - {name: q}
      - {name: price, type: number}
      - {name: cap, options: [10, 2000]}
      - {name: since, type: date}
      - {name: size, type: checkboxes}
      - {name: stock, type: checkbox}
    lookup:
      data: t.csv
      columns: [{name: name, label: Car, link: url}, price]
      where:
        q: {column: [name, maker]}
        cap: {column: price, match: at-most}
        since: {column: sold, match: at-least}
""")
LARGE = "n\n" + "".join(f"row {number}\n" for number in range(1000))


def test_fields_filter_their_columns(open_page):
    tab = open_page(FORM, {"t.csv": DATA})
    for arguments, prices in [
        ({}, ["9,5", "10", "1.200,00"]),
        ({"q": " CITROEN "}, ["9,5"]),
        ({"q": "citro"}, ["1.200,00", "9,5"]),
        ({"q": "カス"}, []),
        ({"price": 1200}, ["1.200,00"]),
        ({"price": 0}, []),
        ({"cap": "10"}, ["9,5", "10"]),
        ({"since": "2030-02-01"}, ["10"]),
        ({"size": ["3.1"]}, ["10"]),
        ({"size": ["3.1", "3.10"], "stock": True}, ["9,5"]),
    ]:
        answer = tab.call_json(arguments)
        assert (answer["total"], [row["price"] for row in answer["rows"]]) == (len(prices), prices), arguments
    assert answer["rows"] == [{"name": "Citroën C4", "url": "https://example.com/c4", "price": "9,5"}]
    assert "hidden-" not in tab.page.content()


def test_the_table_shows_text_and_links_only_to_the_web(open_page):
    tab = open_page(FORM, {"t.csv": DATA})
    expect(tab.result().locator("th")).to_have_text(["Car", "Price"])
    expect(tab.result().locator("td:first-child")).to_have_text(["Citroën C4", "<b>Focus</b>", "ガス"])
    links = tab.result().locator("a").evaluate_all("(links) => links.map((link) => link.href)")
    assert links == ["https://example.com/c4", tab.root + "parts/gas"]
    tab.page.fill("[name=q]", "ford")
    expect(tab.result()).to_contain_text("Matches: 1")


def test_a_large_table_loads_on_first_use_and_shows_more_on_request(open_page):
    form = block("autosubmit: true\nfields: [{name: n}]\nlookup: {data: /t.csv, limit: 6}")
    tab = open_page("", {"t.csv": LARGE, "deep/page.md": form}, exclude_docs="t.csv").go("deep/page/")
    tab.page.wait_for_load_state("networkidle")
    assert ("row 5" in tab.page.content(), "row 6" in tab.page.content()) == (True, False)
    assert not [url for url in tab.requests if "/rows/" in url]

    answer = tab.call_json({"n": "row 99"})
    assert (answer["total"], len(answer["rows"])) == (19, 6)
    expect(tab.status()).to_have_text("Matches: 19")
    tab.page.get_by_role("button", name="Show more").click()
    for count in (12, 18):
        expect(tab.result().locator("tbody tr")).to_have_count(count)
        tab.page.get_by_role("button", name="Show more").click()
    expect(tab.result().locator("tbody tr")).to_have_count(19)
    expect(tab.result().locator(".webmcp-more button")).to_have_count(0)
    tab.call()
    assert len([url for url in tab.requests if "/rows/" in url]) == 1


def test_a_table_that_fails_to_load_is_tried_again(open_page):
    tab = open_page(block("autosubmit: true\nlookup: t.csv"), {"t.csv": LARGE})
    tab.expect_error("/rows/")
    tab.page.route("**/rows/*", lambda route: route.abort(), times=1)
    assert tab.call() == "Error: The table could not be loaded."
    assert tab.call_json()["total"] == 1000


def test_text_is_found_as_people_type_it(open_page):
    typed = {"O'Neill": "O’Neill", "Lodz": "Łódź", "Tromso": "Tromsø", "Strasse": "Straße"}
    form = block("autosubmit: true\nfields: [{name: n}]\nlookup: t.csv")
    tab = open_page(form, {"t.csv": "\n".join(["n", *typed.values()])})
    for query, cell in typed.items():
        assert tab.call_json({"n": query})["rows"] == [{"n": cell}]


@pytest.mark.parametrize(
    ("directories", "page", "urls"),
    [(True, "a/b/", ["other/#x", "a/c/"]), (False, "a/b.html", ["other/index.html#x", "a/c.html"])],
)
def test_links_to_pages_become_their_urls(open_page, directories, page, urls):
    form = block("""
        autosubmit: true
        fields: [{name: kind, type: checkboxes}]
        lookup: {data: /t.csv, columns: [{name: n, link: url}]}
    """)
    data = "n,url,kind\none,../other/index.md#x,k\ntwo,/a/c.md,k\nthree,,"
    files = {"t.csv": data, "a/b.md": form, "a/c.md": "C", "other/index.md": "Other"}
    tab = open_page("", files, use_directory_urls=directories).go(page)
    expected = [tab.root + url for url in urls]
    assert [row["url"] for row in tab.call_json({"kind": ["k"]})["rows"]] == expected
    assert tab.result().locator("a").evaluate_all("(links) => links.map((link) => link.href)") == expected


@pytest.mark.parametrize("source", ["table: next", "data: t.csv"])
def test_headers_sort_before_a_form_that_is_not_live_has_answered(open_page, source):
    table = "\n|n|\n|-|\n|b|\n|a|\n" * (source == "table: next")
    tab = open_page(block(f"live: false\nlookup: {{{source}}}") + table, {"t.csv": "n\nb\na"})
    tab.page.get_by_role("button", name="Sort by n").click()
    expect(tab.page.locator("td")).to_have_text(["a", "b"])


@pytest.mark.parametrize("source", ["table: next", "data: t.csv"])
def test_people_sort_and_filter_while_agents_page(open_page, node_modules, source):
    form = block(f"autosubmit: true\nfields: [{{name: n}}]\nlookup: {{{source}, limit: 2, sort: n}}")
    table = "\n|n|v|\n|-|-|\n|ab|3.10|\n|[a](a.md#x)|3.11|\n|c|3.9|\n" * (source == "table: next")
    files = {"a.md": "# X", "t.csv": "n,v\nab,3.10\na,3.11\nc,3.9"}
    tab = open_page(form + table, files, theme="material", strict=True)
    names, first = tab.page.locator("td:first-child"), tab.page.locator("td:first-child").first
    for direction, name in [("ascending", "c"), ("descending", "a")]:
        tab.page.get_by_role("button", name="Sort by v").press("Enter")
        expect(tab.page.locator("th").last).to_have_attribute("aria-sort", direction)
        expect(first).to_have_text(name)
        expect(tab.page.locator("th button").last).to_be_focused()
    tab.page.add_script_tag(path=node_modules / "axe-core/axe.min.js")
    assert tab.page.evaluate("async () => (await axe.run('article')).violations") == []
    assert tab.call_json()["rows"][0].get("n_url") == (tab.root + "a/#x" if table else None)
    assert [row["n"] for row in tab.call_json({"offset": 2})["rows"]] == ["c"]
    expect(first).to_have_text("a")
    expect(tab.page.locator("[name=offset]")).to_be_hidden()
    assert tab.call({"offset": -1}).startswith("Validation failed")
    tab.page.fill("[name=n]", "b")
    expect(names).to_have_text(["ab"])


def test_a_person_sorts_sizes_and_long_ids(open_page):
    data = "id,size\n1234567890123456789,1.2 GB\n1234567890123456790,640 KB\n1234567890123456788,85 MB"
    tab = open_page(block("lookup: t.csv"), {"t.csv": data})
    for name, sizes in [("size", ["640 KB", "85 MB", "1.2 GB"]), ("id", ["85 MB", "1.2 GB", "640 KB"])]:
        tab.page.get_by_role("button", name=f"Sort by {name}").click()
        expect(tab.page.locator("td:last-child")).to_have_text(sizes)


@pytest.mark.parametrize(("count", "live"), [(6, "true"), (6, "false"), (600, "true"), (600, "false")])
def test_defaults_filter_a_table_in_the_page_as_it_opens(open_page, count, live):
    fields = "[{name: status, type: checkboxes, options: [new, old], default: [new]}]"
    rows = "".join(f"|test {number}|{'old' if number % 2 else 'new'}|\n" for number in range(count))
    form = block(f"live: {live}\nfields: {fields}\nlookup: {{table: next}}")
    tab = open_page(f"{form}\n|name|status|\n|-|-|\n{rows}")
    expect(tab.page.locator("td:last-child")).to_have_text(["new"] * (count // 2))


@pytest.mark.parametrize("source", ["table: next", "data: t.csv"])
def test_shift_adds_a_column_to_the_sort(open_page, source):
    rows = ["k,n,id", "b,2,w", "a,1,x", "b,1,y", "a,2,z"]
    table = "\n".join(f"|{row.replace(',', '|')}|" for row in [rows[0], "-,-,-", *rows[1:]])
    form = block(f"share: true\nfields: [{{name: id}}]\nlookup: {{{source}}}")
    tab = open_page(f"{form}\n{table * (source == 'table: next')}", {"t.csv": "\n".join(rows)})
    ids = tab.page.locator("td:last-child")
    by_k, by_n = (tab.page.get_by_role("button", name=f"Sort by {name}") for name in "kn")
    by_k.click()
    by_n.click(modifiers=["Shift"])
    expect(ids).to_have_text(list("xzyw"))
    by_n.press("Shift+Enter")
    expect(ids).to_have_text(list("zxwy"))
    expect(tab.page.locator("th").nth(1)).to_have_attribute("aria-sort", "descending")
    tab.page.reload()
    expect(ids).to_have_text(list("zxwy"))
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.get_by_role("button", name="Copy link").click()
    expect(tab.status()).to_have_text("The link is copied.")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("&webmcp:sort=1,-2")
    by_n.click()
    expect(ids).to_have_text(list("xywz"))
    tab.page.goto(link)
    expect(ids).to_have_text(list("zxwy"))


@pytest.mark.parametrize(
    ("match", "typed", "found"),
    [
        ("contains-any", "0200,0203", ["T-0200", "T-0203"]),
        ("contains-any", " t-0203 ; 0201, ", ["T-0201", "T-0203"]),
        ("contains-any", ",", ["T-0200", "T-0201", "T-0203"]),
        ("words", '"', ["T-0200", "T-0201", "T-0203"]),
        ("words", '0201 ""', ["T-0201"]),
    ],
)
def test_separators_and_quotes_are_not_searched_for(open_page, match, typed, found):
    lookup = f"{{data: t.csv, where: {{id: {{match: {match}}}}}}}"
    form = block(f"autosubmit: true\nfields: [{{name: id}}]\nlookup: {lookup}")
    tab = open_page(form, {"t.csv": "id\nT-0200\nT-0201\nT-0203"})
    assert [row["id"] for row in tab.call_json({"id": typed})["rows"]] == found
