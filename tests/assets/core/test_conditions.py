"""Conditions, parts and notes, in the engine."""

import pytest

from tests.support.sites import form_of, problems_of, texts, write
from tests.support.widgets import CLUSTERS, JOB


@pytest.fixture
def docs(tmp_path):
    return write(tmp_path, {"clusters.yml": CLUSTERS, "queues.md": "", "page.md": ""})


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        (
            {},
            "job.sh:\n```bash\n#!/bin/bash\n#SBATCH --partition=normal --nodes=1\n```\n\nSubmit it:\n",
        ),
        ({"queue": "gpu"}, "--nodes=1 --gpus=1\n"),
        ({"cluster": "birch"}, "--partition=short "),
        ({"gpus": 1}, "--nodes=1\n"),
        ({"shell": "zsh", "cluster": "birch"}, "#!/bin/zsh"),
        ({"nodes": 9}, "```\n\nWarning: 9 nodes wait longer. See queues (https://docs.example/queues.md)."),
        ({"nodes": 17}, "Validation failed: nodes (normal allows 16 nodes.)"),
        ({"shell": "zsh"}, 'Validation failed: shell (With the other values, pass one of: "bash".)'),
        (
            {"queue": "short"},
            'Validation failed: queue (With the other values, pass one of: "normal", "gpu".)',
        ),
        ({"gpus": 2}, "Validation failed: gpus (This applies only if queue is gpu."),
    ],
)
def test_a_call(docs, arguments, part):
    assert part in texts(JOB, arguments, docs_dir=docs)[0]


def test_the_schema_has_every_option_and_states_each_condition(docs):
    form = form_of(JOB, docs_dir=docs)
    assert [option["value"] for option in form.select("[name=queue] option")] == ["normal", "gpu", "short"]
    assert [
        node["toolparamdescription"] for node in form.select("[toolparamdescription*='[']:not([type=radio])")
    ] == [
        "Queue (default: normal) [options depend on cluster]",
        "Gpus (default: 1) [only if queue is gpu; then required]",
        "Shell (default: bash) [zsh: only if cluster is birch]",
    ]
    assert form.select("[required]") == []


def test_parts_are_coloured_and_values_stay_text(docs):
    body = """fields: [{name: q, default: "<b>\ufdd00\ufdd1*a*"}]
output: [{language: bash, file: '{{ q }}', template: 'echo "{{ q }}" # Hi'}]
notes: ['**Mind** {{ q }}']"""
    result = form_of(body).select_one(".webmcp-result")
    assert (result.select_one(".nb").text, result.select_one(".c1").text) == ("echo", "# Hi")
    assert result.select_one(".webmcp-info").text == "Mind <b>\ufffd0\ufffd*a*"
    assert [node.name for node in result.select("b, em, strong")] == ["strong"]


def test_a_call_gets_the_stated_default_and_a_hidden_field_its_own():
    body = """fields:
      - {name: os, options: [linux, macos], default: linux, default_from: "'macos'"}
      - {name: at, type: hidden, default_from: page.url}
      - {name: size, type: integer, default_from: "2 if os == 'linux' else 4"}
output: '{{ os }} {{ at }} {{ size }}'"""
    assert texts(body, {}, {"os": "macos"}, url="a/") == ["linux a/ 2", "macos a/ 4"]


def test_options_from_takes_records_as_options_does():
    body = """fields: [{name: a, options_from: '[{"value": 1, "label": "One"}, {"value": "b"}]', default: b}]
output: '{{ a }}'"""
    assert [(one["value"], one.text) for one in form_of(body).select("option")] == [("1", "One"), ("b", "b")]
    assert texts(body, {"a": "1"}) == ["1"]


@pytest.mark.parametrize(("label", "is_found"), [("'CPU'", False), ("'Default' if mac else 'CPU'", True)])
def test_an_option_with_several_labels_is_reported(label, is_found):
    fields = f"""[{{name: mac, type: checkbox}}, {{name: c, options_from: "{{'cpu': {label}}}"}}]"""
    form = form_of(f"output: x\nfields: {fields}")
    assert ("'cpu' has several labels" in form.get("data-webmcp-findings", "")) == is_found


MANY = ", ".join(f"{{name: b{number}, type: checkbox}}" for number in range(20))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("{name: a, show_if: b}, {name: b}", "'b' comes later"),
        ("{name: a, show_if: a}", "is this field itself"),
        ("{name: a, show_if: nope}", "'nope' is not defined"),
        ("{name: a, show_if: visitor.os}", "'visitor' is not defined"),
        ("{name: a}, {name: b, options_from: '[a]'}", "cannot try every value of 'a'"),
        ("{name: a, options_from: '[]'}", "never gives an option"),
        ("""{name: a, options_from: '[{"id": 1}]'}""", "a list of values or of {value, label}"),
        ("{name: a, default_from: visitor.language}", "has only visitor.os and visitor.timezone"),
        ("{name: a, options_from: '[1]', options: [1]}", "keep one of the two"),
        ("{name: a, options_from: '[1]', default: 2}", "the default '2' is not an option"),
        (
            "{name: a, options: [x, y], default: x}, "
            "{name: b, required: true, options_from: \"{'x': [1]}[a]\"}",
            "has no option when a is 'y'",
        ),
        (
            f"{MANY}, {{name: z, options_from: '[{', '.join(f'b{n}' for n in range(20))}]'}}",
            "more than 10,000",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_a_condition_that_cannot_work_is_an_error_at_its_line(fields, message):
    (problem,) = problems_of(f"output: x\nfields: [{fields}]")
    assert problem.startswith("5: ")
    assert message in problem


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("output:\n  - {template: a, language: klingon}", "5: 'klingon' is not a language"),
        ("output:\n  - {templat: a}", "5: 'templat' is not a key here; did you mean 'template'?"),
        ("output: a\nnotes: ['[x](javascript:y)']", "5: 'javascript:y' is not a place"),
        ("output: a\nnotes: ['[x](gone.md)']", "5: there is no file 'gone.md'"),
        ("output: a\nsubmit: false", "5: a form without a button must be live and autosubmit"),
        ("output: a\nexamples: [{args: {q: 1}}]", "5: 'q' is not a field"),
    ],
)
def test_a_part_or_a_note_that_cannot_work_is_an_error(body, message):
    (problem,) = problems_of(body)
    assert problem.startswith(message)


@pytest.mark.parametrize(
    ("field", "template", "is_found"),
    [
        ("", "{{ q }}", True),
        ("", "{% set v = q | lower %}{{ v }}", True),
        ("pattern: '.+'", "{{ '-x ' ~ q if q }}", True),
        ("", "{{ q | shell_quote }} {{ '-x' if q }}", False),
        ("pattern: '[a-z]+'", "{{ q }}", False),
    ],
)
def test_free_text_that_reaches_a_shell_unquoted_is_found(field, template, is_found):
    form = form_of(f'fields: [{{name: q, {field}}}]\noutput: [{{language: sh, template: "{template}"}}]')
    assert ("unquoted-text" in form.get("data-webmcp-findings", "")) == is_found


OS = "{name: os, options: [win, linux], default: win}, {name: n, type: integer, default: 1}"
BOTH = ["msi", "apt"]


@pytest.mark.parametrize(
    ("between", "last", "options"),
    [
        ("", """options_from: 'd[os]', show_if: 'os == "win" or n > 4'""", BOTH),
        ("", "options_from: 'd[os]', show_if: not n < 5", BOTH),
        ("", """options_from: 'd[os]', show_if: 'os == "linux" and n > 4'""", ["apt"]),
        ("{name: x, options: [linux], default: linux, show_if: n > 4},", "options_from: 'd[x or os]'", BOTH),
        ("{name: x, options: [win], default: win, show_if: n < 5},", "options_from: 'd[x or os]'", BOTH),
        (
            "{name: x, options: [{value: win, if: n < 5}, {value: linux, if: n > 4}], default: win},",
            "options_from: 'd[x]'",
            BOTH,
        ),
        ("{name: x, type: hidden, default_from: os},", "options_from: 'd[x]'", BOTH),
        ("{name: x, type: hidden, default_from: n},", "options_from: 'd[os]', show_if: x == '5'", BOTH),
    ],
)
def test_options_are_found_whatever_is_typed(tmp_path, between, last, options):
    write(tmp_path, {"d.yml": "{win: [msi], linux: [apt]}"})
    fields = f"[{OS}, {between} {{name: p, required: true, {last}}}]"
    body = "data: {d: d.yml}\noutput: '{{ p }}'\nfields: " + fields
    offered = [one["value"] for one in form_of(body, docs_dir=tmp_path).select("[name=p] option")]
    assert list(filter(None, offered)) == options
    assert texts(body, {"os": "linux", "n": 5, "p": "apt"}, docs_dir=tmp_path) == ["apt"]
