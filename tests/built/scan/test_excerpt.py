"""Where Beautiful Soup's habits differ from the DOM's."""

from pathlib import Path

from mkdocs_webmcp.built.scan.pages import read_page
from mkdocs_webmcp.built.served.catalog import form_tree
from mkdocs_webmcp.built.site import Site

FORM = "<form toolname=t tooldescription=d>{}</form>"


def forms_in(html):
    return read_page(Site(Path("missing")), "page.html", html.encode()).forms


def test_forms_with_the_same_markup_each_keep_their_own_controls():
    forms = forms_in(FORM.format("<label>Name <input name=a></label>") * 2)
    assert [[control.label for control in form.controls] for form in forms] == [["Name"], ["Name"]]


def test_fieldsets_with_the_same_markup_are_not_one_fieldset():
    fieldset = "<fieldset toolparamdescription=Fuel><input type=radio name=a></fieldset>"
    assert forms_in(FORM.format(fieldset * 2))[0].parameters[0].description == ""


def test_a_tree_keeps_classes_as_text_and_whitespace_as_it_is():
    (form,) = forms_in(FORM.format('<p class="a  b"><b>x</b> \n <i></i></p>'))
    assert form_tree(form.tag, "")[0] == ["p", {"class": "a  b"}, ["b", {}, "x"], " \n ", ["i", {}]]


def test_a_label_may_be_nested_deeper_than_python_recurses():
    (form,) = forms_in(FORM.format(f"<label>Name{'<span>' * 5000}{'</span>' * 5000}<input name=a></label>"))
    assert form.parameters[0].description == "Name"
