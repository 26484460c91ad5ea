"""Blocks that build, but whose text the audit has something to say about."""

import json

import pytest

from tests.support.sites import form_of, write

FIELDS = """fields: [{name: m}, {name: os, options: [macos, linux]}, {name: size, options: [8, 16]},
  {name: gpu, type: checkbox}, {name: n, type: number}, {name: tags, type: checkboxes, options: [a, b]}]
"""


def findings_of(body, **options):
    return json.loads(form_of(body, **options).get("data-webmcp-findings", "[]"))


def output(template):
    return FIELDS + "output: |\n  " + template.replace("Q", "{{ m | shell_quote }}").replace("\n", "\n  ")


@pytest.mark.parametrize(
    ("body", "rule", "message"),
    [
        (output('echo "Q"'), "quoted-twice", 'within "…"'),
        (output("git commit -m 'fix #1: Q'"), "quoted-twice", "within '…'"),
        (output('{% set v = m | shell_quote %}x="a\n{{ v if gpu }}"'), "quoted-twice", "would run"),
        (output("""{{ '"' ~ m | shell_quote ~ '"' }}"""), "quoted-twice", "would run"),
        (output("cat <<EOF\nQ\nEOF"), "quoted-twice", "a here-document"),
        (output("{{ os == 'mac' }}"), "never-true", "did you mean 'macos'?"),
        (output("{{ os not in ['linux', 'bsd'] }}"), "never-true", "'bsd' is no option"),
        (output("{{ size in [8, 16] }}"), "never-true", "whose options are text"),
        (output("{{ {8: 1}[size] }}"), "never-true", "whose options are text"),
        (output("{{ gpu == 'true' }}"), "never-true", "it is true or false"),
        (output("{{ '5' == n }}"), "never-true", "it is a number"),
        (output("{{ m == '' }}"), "never-true", "is not defined"),
        (output("{{ 'c' in tags }}"), "never-true", "'c' is no option"),
        (output("{{ tags == 'a' }}"), "never-true", "it is a list"),
        (FIELDS + "checks: [{if: m == 5, field: m, message: x}]", "never-true", "it is text"),
        ("link: github.com/a/b", "accidental-path", "start it with https://"),
        ("action: formspree.io/f/abc\nfetch: true", "accidental-path", "start it with https://"),
        ("link: “https://example.com/”", "accidental-path", "remove the “"),
        ("link: me@example.com?subject=x", "accidental-path", "mailto:"),
        ("link: https//example.com/", "accidental-path", "https://"),
        ("link: docs.rs/serde", "likely-slip", "with ./ if a path is meant"),
        ("fields:\n  - name: r\n    default: Room #5", "likely-slip", "takes '#5' for a comment"),
        ("fields: [{name: r, options: [1,500, 2,750]}]", "likely-slip", "reads 1,500 as two values"),
        ("fields: [{name: r, options: [1,5 kg, 2 kg]}]", "likely-slip", "as two values"),
        ("output: >\n  cd x\n  make", "likely-slip", "write 'output: |'"),
        ("output: 'cd x\n  make'", "likely-slip", "write 'output: |'"),
        ("action: /x/{{ q }}", "likely-slip", "'{{ q }}' is sent as it stands"),
        ("fields: [{name: p, type: hidden, default: '{{ page.url }}'}]", "likely-slip", "is not a template"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_slip_is_found(body, rule, message):
    ((found, text),) = findings_of(body)
    assert (found, message in text) == (rule, True), text


@pytest.mark.parametrize(
    "body",
    [
        output('echo "a" Q \'b\' "$(cat Q)"'),
        output("# Don't run this twice\necho Q # it's 'fine'"),
        output("It's run as: cat Q. The users' files stay, on a 5\" or 3\" disk."),
        output('echo "{{ os | shell_quote }}"'),
        output("{{ os == 'linux' and size | int in [8] and gpu == true and n == 5 and 'a' in tags }}"),
        output("{% for os in [1] %}{{ os == 1 }}{% endfor %}"),
        "link: ./github.com/a",
        "link: v1.2/guide",
        "action: search.php",
        "fields: [{name: r, options: [100,200,300]}, {name: s, options: [1, 500]}]",
        "fields:\n  - name: r\n    default: Room  # The usual one",
        "output: >\n  cd x\n\n  make",
    ],
    ids=lambda value: value[-30:],
)
def test_a_near_miss_is_not(body):
    assert findings_of(body) == []


@pytest.mark.parametrize(
    ("name", "data", "template", "spelling"),
    [
        ("d.csv", "Unit Price\n5", "{% for row in d %}{{ row.unit_price }}{% endfor %}", "Unit Price"),
        ("d.csv", "UNIT_PRICE\n5", "{{ d | map(attribute='unit_price') | join }}", "UNIT_PRICE"),
        ("d.yml", "{s: {unitPrice: 5}}", "{{ d[size].unit_price | default('') }}", "unitPrice"),
        ("d.yml", "{s: {unitPrice: 5}, l: {unit_price: 6}}", "{{ d[size].unit_price }}", None),
        ("d.yml", "{s: {cost: 5}}", "{{ d[size].unit_price | default('') }}", None),
    ],
)
def test_a_key_that_the_data_spells_otherwise_is_named(tmp_path, name, data, template, spelling):
    body = f"data: {{d: {name}}}\nfields: [{{name: size}}]\noutput: |\n  {template}"
    message = f"a template reads 'unit_price', but the file has '{spelling}'; use one name"
    found = findings_of(body, docs_dir=write(tmp_path, {name: data}))
    assert found == ([["likely-slip", message]] if spelling else [])
