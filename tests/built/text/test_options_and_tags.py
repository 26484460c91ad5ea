"""What a Markdown copy keeps of an option's words, and of a cell's hidden tag."""

from tests.support.sites import block, build_site


def copy_of(folder, markdown):
    site = build_site(folder, {"index.md": markdown}, plugins=[{"webmcp": {"site_tools": True}}])
    return (site / "index.md").read_text()


def test_an_option_has_its_label_and_description_where_they_say_more(tmp_path):
    options = "[{value: pi, label: Raspberry Pi, description: A *small* board.}, pc: PC, x: '*y*']"
    copy = copy_of(tmp_path, block(f"fields: [{{name: a, type: radio, options: {options}}}]\noutput: x"))
    assert r"one of `pi` (Raspberry Pi: A small board.), `pc`, `x` (\*y\*))" in copy


def test_a_hidden_tag_is_left_out_of_a_cell_that_has_text(tmp_path):
    table = '|status|\n|-|\n|new<span style="display: none">status:new</span>|'
    assert "| new |" in copy_of(tmp_path, table)
