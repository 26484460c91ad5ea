import pytest

from tests.support.sites import block, convert, problems_of


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("title: a: b", "4: this is not valid YAML (mapping values are not allowed"),
        ("title: 'open\nsubmit: Go", "4: this is not valid YAML"),
        ("fields:\n\t- name: q", "; indent with spaces, not tabs"),
        ("title: {{ x }}", "4: a value that starts with { is read as YAML; put the value in 'single quotes'"),
        ("title: *bold*", "4: "),
        ("title: !ENV X", "4: '!ENV' is read as a YAML tag"),
        ('title: "\\x02"', "4: the text has the control character U+0002; remove it"),
        ("---\ntitle: x", "4: '---' starts a second YAML document"),
        ("title: Use #SBATCH lines", "4: YAML takes '#SBATCH' for a comment"),
        ("fields:\n\xa0\xa0- name: q", "5: the line is indented with no-break spaces"),
        ("fields: [{nmae: q}]\noutput: '{{ q }}'", "4: 'nmae' is not a key here; did you mean 'name'?"),
        ("name: u", "4: the key 'name' is repeated; keep one"),
        ("titel: x", "4: 'titel' is not a key here; did you mean 'title'?"),
        ("effect: readonly", "4: 'readonly' is not a valid 'effect'; did you mean 'read-only'?"),
        ("autosubmit: maybe", "4: 'autosubmit' is not a truth value; write true or false"),
        (
            "effect: financial\nautosubmit: true",
            "5: a form whose effect is 'financial' must wait for a person",
        ),
        ("steps: []", "4: 'steps' asks for a form in steps, which a form's schema cannot express; write one"),
        ("fields: {name: q}", "4: 'fields' must be a list"),
        ("fields:\n  - q", "5: each item of 'fields' must be a mapping"),
        ("fields:\n  - label: Q", "5: 'name' is missing; add a line 'name: …'"),
        ("fields:\n  - name: q\n  - name: q", "6: the field 'q' is repeated"),
        (
            "fields:\n  - name: q\n    default: #fff",
            "6: 'default' has no value; give it one, in 'single quotes'",
        ),
        ("attributes:\n  onSubmit: x()", "5: 'onSubmit' would run a script"),
        (
            "attributes: {toolautosubmit: }",
            "4: 'toolautosubmit' is set by the block; use the key 'autosubmit'",
        ),
        ("attributes: {'a b': c}", "4: 'a b' is not an attribute name"),
        ("handler: gone.js", "4: there is no file 'gone.js' in the docs folder"),
        ("handler: ../up.js", "4: '../up.js' is outside the docs folder"),
        ("handler: https://example.com/x.js", "is outside the docs folder"),
        ("action: gone.md", "4: there is no file 'gone.md'"),
        ("action: 'javascript:x()'", "4: 'javascript:x()' cannot receive a form"),
    ],
)
def test_a_problem_has_its_line_and_its_fix(body, message):
    (problem,) = problems_of(body)
    assert message in problem


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("type: string", "'string' is not a valid 'type'; did you mean 'text'?"),
        ("type: nubmer, min: 1", "did you mean 'number'?"),
        (
            "label: Memory, in GB",
            "'in GB' is read as a key; in { }, put a value that holds a comma in quotes",
        ),
        ("type:number", "'type:number' is read as a key; put a space after the colon"),
        ("pattern: /^a+$/", "the slashes around the pattern"),
        ("type: canvas", "'canvas' asks for a custom control"),
        ("visible_if: x", "did you mean 'show_if'?"),
        ("type: radio, choices: [a]", "'choices' is not a key here; did you mean 'options'?"),
        ("options: [{value: a, lable: b}]", "'lable' is not a key here; did you mean 'label'?"),
        ("min: 1", "'min' does not fit a field of type text; remove it, or set 'type' to one of: number"),
        ("type: hidden, description: x", "'description' does not fit a field of type hidden"),
        ("type: password, default: x", "'default' does not fit a field of type password"),
        ("pattern: '[a-z-]+'", "the pattern '[a-z-]+' does not compile with JavaScript's v flag"),
        ("pattern: '[0-9]+', default: x", "the default 'x' does not match 'pattern'"),
        ("maxlength: 2, default: abc", "the default has 3 characters"),
        ("minlength: 3, maxlength: 2", "'minlength' (3) is above 'maxlength' (2)"),
        ("type: select", "a field of type select needs choices"),
        ("options: [a, a]", "the option 'a' is repeated"),
        ("options: [red, blue], default: Red", "the default 'Red' is not an option; did you mean 'red'?"),
        ("options: [a, b], default: [a, b]", "the field takes one value"),
        ("type: checkboxes, options: [a]", "use 'type: checkbox'"),
        ("type: integer, default: 1.5", "'1.5' is not a valid integer"),
        ("type: number, min: '1,5'", "'1,5' is not a valid number; write it like 1200.5"),
        ("type: number, step: 0", "'0' is not a step"),
        ("type: number, min: 2, max: 1", "'min' (2) is above 'max' (1)"),
        ("type: number, max: 5, default: 6", "the default 6 is above 'max' (5)"),
        ("type: range, default: 101", "the default 101 is above 'max' (100)"),
        ("type: integer, min: 1, step: 2, default: 4", "the default 4 is not on a step from 1"),
        ("type: date, default: 2030-02-30", "'2030-02-30' is not a valid date; write it like 2030-12-31"),
        ("type: week, min: 2030-W02, default: 2030-W01", "is below 'min'"),
        ("type: email, default: nobody", "'nobody' is not a valid email"),
        ("attributes: {form: other}", "'form' is set by the block"),
    ],
)
def test_a_fields_keys_must_fit(field, message):
    (problem,) = problems_of(f"fields:\n  - name: p\n  - {{name: q, {field}}}")
    assert problem.startswith("6: ")
    assert message in problem


def test_a_misspelt_required_key_is_one_problem():
    assert convert("```webmcp-form\ntoolname: t\ndescription: d\n```")[1] == [
        "2: 'toolname' is not a key here; did you mean 'name'?"
    ]


def test_one_run_shows_every_problem():
    body = "sumbit: Go\nfields:\n  - name: a b\n    required: perhaps\n    pattern: (\nhandler: gone.js"
    _, problems = convert(block(body, "bad name") + "\n" + block("x: y") + "\n" + block("x: y"))
    assert [int(problem.partition(":")[0]) for problem in problems] == [2, 4, 6, 7, 8, 9, 15, 21]


LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "\n".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 10)
)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("title: " + "x" * 250_000, "more than 250,000 characters"),
        ("title: " + "[" * 200, "nested more than 24 deep"),
        ("a: &a x\nb: [" + "*a, " * 101 + "]", "more than 100 aliases"),
        (LAUGHS, "more than 50,000 values"),
        ("a: &a [*a]", "*a is an alias of nothing above it"),
    ],
    ids=["size", "depth", "aliases", "expansion", "cycle"],
)
def test_a_block_past_a_limit_is_refused(body, message):
    (problem,) = problems_of(body)
    assert message in problem


@pytest.mark.parametrize(
    "field",
    [
        "{name: q, KEYS}",
        "{name: q, type: list, of: {KEYS}}",
        "{name: q, type: object, fields: [{name: r, type: list, fields: [{name: s, KEYS}]}]}",
    ],
)
def test_a_pattern_that_could_hang_is_an_error(field):
    keys = f"pattern: '(a+)+b', default: {'a' * 60}b"
    (problem,) = problems_of(f"fields: [{field.replace('KEYS', keys)}]")
    assert "could hang on some values" in problem
    assert "write 'a+b'" in problem


@pytest.mark.parametrize("indent", [1, 3, 4, 6])
@pytest.mark.parametrize("first", ["name: a", "name: 'a'", "{name: a}"])
@pytest.mark.parametrize("second", ["{name: b, label: B}", "name: 'b'", "options: [x, y]"])
def test_a_wrongly_indented_item_is_told_to_indent(indent, first, second):
    (problem,) = problems_of(f"fields:\n  - {first}\n{' ' * indent}- {second}")
    assert problem.startswith("6: ")
    assert problem.endswith("; indent the items of one list alike, under their key")


@pytest.mark.parametrize("indent", [1, 2, 3, 6])
@pytest.mark.parametrize("key", ["options: [x, y]", 'label: "B"', "label: 'Note: b'"])
def test_a_wrongly_indented_key_is_told_to_indent(indent, key):
    (problem,) = problems_of(f"fields:\n  - name: a\n{' ' * indent}{key}")
    assert problem.endswith("indent the keys of one mapping alike")
