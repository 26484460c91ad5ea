"""A file of which the forms publish only a part is not in the site."""

import json

import pytest

from tests.support.sites import block, build_site, command, manifest_of, run_build, write

STAFF = "name,room,salary\nAda,12,SECRET1\nBo,14,SECRET2\n"
PLANS = "small: {price: 5, cost: SECRET3, wiki: 'https://secret4.example/'}\ninternal: SECRET5\n"
LOOKUP = "autosubmit: true\nfields: [{name: name}]\nlookup: {data: /%s, columns: [name, room]}"
PRICE = """
autosubmit: true
data: {plans: /plans.yml}
fields: [{name: size, options: [small], default: small}]
output: "{{ plans[size].price }}"
"""


def files_with(word, site):
    files = (file for file in site.rglob("*") if file.is_file())
    return [
        file.name for file in files if any(f"{word}{n}".encode() in file.read_bytes() for n in range(1, 6))
    ]


def test_nothing_unpublished_is_anywhere_in_the_site(tmp_path, caplog):
    caplog.set_level("INFO", "mkdocs.plugins")
    many = "".join(f"plan{number}: {{price: {number}, cost: SECRET3}}\n" for number in range(400))
    docs = {
        "index.md": "`staff.csv` has the rooms.\n\n" + block(LOOKUP % "staff.csv", "staff"),
        "guide/price.md": block(PRICE) + block(PRICE.replace("plans.yml", "many.yml"), "many"),
        "staff.csv": STAFF,
        "plans.yml": PLANS,
        "many.yml": PLANS + many,
    }
    settings = {"site_tools": True, "mcp_url": "https://docs.example/mcp"}
    site = build_site(tmp_path, docs, plugins=["search", {"webmcp": settings}], theme="mkdocs")
    assert files_with("SECRET", site) + files_with("secret", site) == []
    assert "staff.csv is left out of the site" in caplog.text
    run_build(tmp_path / "mkdocs.yml", dirty=True)
    assert files_with("SECRET", site) == []


def test_a_dirty_build_drops_what_is_no_longer_published(tmp_path):
    staff = STAFF + "".join(f"Person {number},{number},SECRET1\n" for number in range(400))
    kept = block(LOOKUP % "staff.csv", "kept")
    small = block("autosubmit: true\ndata: {plans: plans.yml}\noutput: '{{ plans }}'", "small")
    docs = {"index.md": block("lookup: staff.csv") + small, "kept.md": kept, "staff.csv": staff}
    plugins = [{"webmcp": {"mcp_url": "https://docs.example/mcp", "site_tools": True}}, "search"]
    site = build_site(tmp_path, docs | {"plans.yml": PLANS}, plugins=plugins, theme="mkdocs")
    assert "staff.csv" in files_with("SECRET", site)
    write(
        tmp_path,
        {"docs/index.md": block("lookup: {data: staff.csv, columns: [room]}") + block(PRICE, "small")},
    )
    run_build(tmp_path / "mkdocs.yml", dirty=True)
    assert files_with("SECRET", site) == []
    assert len(list(site.glob("assets/webmcp/rows/*"))) == 1  # That of the other page.
    assert json.loads(command("manifest", site).stdout) == manifest_of(site)


def test_keys_beside_a_tables_rows_are_not_published(tmp_path):
    rows = '{"rows": [{"name": "Ada"}], "token": "SECRET1"}'
    site = build_site(tmp_path, {"index.md": block("lookup: rows.json"), "rows.json": rows})
    assert files_with("SECRET", site) == []


def test_a_file_stays_if_it_is_linked_or_published_whole(tmp_path):
    stay = ["linked é.csv", "by_url.csv", "from_root.csv", "in_note.csv", "whole.csv", "unused.csv"]
    forms = [block(LOOKUP % name, f"t{at}") for at, name in enumerate([*stay[:5], "gone.csv"])]
    note = "fields: [{name: q}]\noutput: x\nnotes: [{if: q, text: '[All](../in_note.csv)'}]"
    links = (
        "[a](<../linked é.csv>) [b](https://docs.example/kilns/by_url.csv?raw) "
        '<a href="/kilns/from_root.csv">c</a> [d](https://other.example/kilns/gone.csv)\n\n'
    )
    docs = {
        "index.md": "".join(forms) + block("data: {d: whole.csv}\noutput: '{{ d }}'", "all"),
        "guide/links.md": links + block(note, "note"),
        **dict.fromkeys([*stay, "gone.csv"], STAFF),
    }
    site = build_site(tmp_path, docs, site_url="https://docs.example/kilns/")
    assert {file.name for file in site.glob("*.csv")} == set(stay)


def test_a_file_is_left_out_under_each_of_its_names(tmp_path):
    write(tmp_path, {"docs/hr/staff.csv": STAFF})
    (tmp_path / "docs/alias.csv").symlink_to("hr/staff.csv")
    site = build_site(tmp_path, {"index.md": block(LOOKUP % "../docs/alias.csv")})
    assert files_with("SECRET", site) == []
    assert (tmp_path / "docs/hr/staff.csv").is_file()


@pytest.mark.parametrize("path", ["../outside.csv", "linked/outside.csv", "other.html", "\0.csv"])
def test_a_page_cannot_have_any_other_file_removed(tmp_path, path):
    marks = json.dumps({path: False})
    form = f"<form toolname=t tooldescription=d data-webmcp-files='{marks}'></form>"
    write(tmp_path, {"site/index.html": form, "site/other.html": "<p>", "outside.csv": "a"})
    (tmp_path / "site/linked").symlink_to(tmp_path)
    assert command("inject", tmp_path / "site").exit_code == 0
    assert (tmp_path / "outside.csv").is_file()
    assert (tmp_path / "site/other.html").is_file()


def test_a_site_that_was_built_into_a_subfolder_is_found(tmp_path):
    site = build_site(tmp_path, {"index.md": block("output: x")}, site_dir="site/uv")
    result = command("manifest", tmp_path / "site")
    assert json.loads(result.stdout) == manifest_of(site)
    assert str(site) in result.stderr
