"""The filter `version`, and lists of versions that are written in a template."""

import itertools
import logging

from tests.support.sites import problems_of, texts, write

TLS = """fields: [{name: server, required: true}, {name: openssl, required: true}]
let:
  nginx: server | version
  library: openssl | version
  has_tls13: nginx >= "1.13.0" and library >= "1.1.1"
output: |
  # nginx {{ nginx }}, OpenSSL {{ library }}
  {% if nginx >= "1.25.1" %}
  listen 443 ssl;
  http2 on;
  {% else %}
  listen 443 ssl{{ " http2" if nginx >= "1.9.5" }};
  {% endif %}
  ssl_protocols TLSv1.2{{ " TLSv1.3" if has_tls13 }};
  {% if nginx >= "1.5.9" and library >= "1.0.2l" %}
  ssl_session_tickets off;
  {% endif %}
  {% if library < 3 %}
  # Upgrade OpenSSL.
  {% endif %}
"""
SERVERS = ["1.4.7", "1.5.9", "1.5.13", "1.9.4", "1.9.5", "1.9.15", "1.13.0", "1.25.0", "1.25.1", "1.100.0"]
LIBRARIES = [
    *("0.9.8zh", "1.0.2", "1.0.2a", "1.0.2k-fips", "1.0.2l", "1.0.2za", "1.1.1-pre9", "1.1.1", "1.1.1k"),
    *("3.0.0-alpha17", "3.0.0-beta2", "3.0.0-rc1", "3.0.0", "3.0.13", "3.10.0"),
]


def expected_config(server, library):
    """Both lists are in the order of release, so no version is parsed here."""

    def since(of_server=SERVERS[0], of_library=LIBRARIES[0]):
        return (
            server in SERVERS[SERVERS.index(of_server) :]
            and library in LIBRARIES[LIBRARIES.index(of_library) :]
        )

    listen = " ssl;\nhttp2 on;" if since("1.25.1") else " ssl http2;" if since("1.9.5") else " ssl;"
    lines = [
        f"# nginx {server}, OpenSSL {library}",
        f"listen 443{listen}",
        "ssl_protocols TLSv1.2 TLSv1.3;" if since("1.13.0", "1.1.1") else "ssl_protocols TLSv1.2;",
        "ssl_session_tickets off;" if since("1.5.9", "1.0.2l") else "",
        "" if since(of_library="3.0.0") else "# Upgrade OpenSSL.",
    ]
    return "\n".join(filter(None, lines))


def test_a_tls_config_depends_on_two_typed_versions():
    pairs = list(itertools.product(SERVERS, LIBRARIES))
    answers = texts(TLS, *({"server": server, "openssl": library} for server, library in pairs))
    assert answers == [expected_config(*pair) for pair in pairs]


def test_a_text_that_is_no_version_is_an_error():
    others = ["latest", "3.x", "1,1", "1.1.", "1..1"]
    answers = texts(TLS, *({"server": "1.25.1", "openssl": other} for other in others))
    assert [text.split(" in ")[0] for text in answers] == [
        f'Error: "{one}" is not a version' for one in others
    ]


def check(cases, head="", **options):
    template = "¦".join(f"{{{{ {case} }}}}" for case in cases)
    (text,) = texts(f"fields: [{{name: s}}]\n{head}output: |\n  {template}", {"s": "3.10"}, **options)
    assert text.split("¦") == list(cases.values())


def test_a_version_compares_as_one_and_is_otherwise_a_text():
    check(
        {
            f"{LIBRARIES[::-1]} | map('version') | sort | join(' ')": " ".join(LIBRARIES),
            "[s | version > 3.9, s | version == 3.10, s | version == 3.1]": "[true,true,false]",
            "['v3.10.0+a' | version == s, s | version in ['3.10.0']]": "[true,true]",
            "['3.9' < s | version, s | version != 'x']": "[true,true]",
            "(s | version) + '-slim' ~ (s | version | length) ~ {'3.10': 'a'}[s | version]": "3.10-slim4a",
            "3.10 | version | tojson": '"3.10"',
        }
    )


def test_a_written_list_is_numbers_versions_or_text(caplog):
    caplog.set_level(logging.INFO)
    check(
        {
            "[3.8, 3.9, 3.10] | max": "3.10",
            "[3.10, 3.8, 3.9] | sort": '["3.8","3.9","3.10"]',
            "['3.9', '3.10'] | min": "3.9",
            "['1.9.0', '1.10.0', '1.10.0-rc1'] | max": "1.10.0",
            "[3.9, 3.10][1] > [3.9, 3.10][0]": "true",
            "[s in [3.9, 3.10], 3.1 in [3.9, 3.10]]": "[true,false]",
            "[3.9, 3.10] | map('float') | max": "3.9",
            "[0.5, 0.25, 0.125] | max": "0.5",
            "[2.50, 3.75] | sum": "6.25",
            "['9.5', '10.25', '7'] | sort": '["7","9.5","10.25"]',
            "['b', '10', '9'] | min": "10",
            "config.extra.pythons | max": "3.10",
        },
        extra={"pythons": ["3.9", "3.10"]},
    )
    assert "3.10 in a list is read as a version" in caplog.text


def test_the_kinds_of_a_data_file_are_honoured(tmp_path):
    docs = write(tmp_path, {"d.csv": "python version,ecc,price\n3.9,no,2.50\n3.10,yes,2.5\n3.8,no,10\n"})
    cases = {
        "d | map(attribute='python version') | max": "3.10",
        "d | selectattr('python version', 'ge', 3.10) | length": "1",
        "d | selectattr('ecc') | length ~ d | selectattr('ecc', 'false') | length": "12",
        "[not d[0].ecc, d[0].ecc == 'no', d[0].ecc == false, d[0].ecc == 'off']": "[true,true,true,false]",
        "d[0].ecc ~ d[0].ecc | upper ~ d[0].ecc | length": "noNO2",
        "d[0].price == d[1].price": "true",
    }
    check(cases, "data: {d: d.csv}\n", docs_dir=docs)


def test_a_number_field_cannot_hold_a_version():
    (problem,) = problems_of("fields: [{name: v, type: number}]\noutput: '{{ v | version }}'")
    assert "make it a text field" in str(problem)


def test_a_default_from_data_keeps_its_meaning(tmp_path):
    docs = write(tmp_path, {"d.yml": "ecc: yes\nkiln: {rate: 1.0, python: 3.10}\n"})
    body = """data: {d: d.yml}
fields:
  - {name: ecc, type: checkbox, default_from: d.ecc}
  - {name: kiln, type: object, default_from: d.kiln, fields: [{name: rate}, {name: python}]}
output: '{{ ecc }} {{ kiln.rate }} {{ kiln.python }}'"""
    assert texts(body, {}, docs_dir=docs) == ["true 1.0 3.10"]
