"""A request that cannot be sent as the block says is an error at its line."""

import pytest

from tests.support.sites import form_of, problems_of, spec_of

SERVER = "{name: s, private: true, type: url}"


def problem_of(field, action="https://a.example/", more="fetch: true"):
    [problem] = problems_of(f'action: "{action}"\nfields:\n  - {field}\n{more}')
    return problem


@pytest.mark.parametrize("rest", ["{{ s }}", ".evil", "@a.example", ":1/", "{% if s %}/{% endif %}", "#a"])
def test_nothing_can_add_to_the_servers_host(rest):
    assert problem_of(SERVER, "{{ s }}" + rest).startswith("4: what follows the server")


@pytest.mark.parametrize(
    ("field", "told"),
    [
        ("{name: s, type: url}", "make the field 'private'"),
        ("{name: s, private: true}", "6: 's' is the server"),
        ("{name: s, private: true, options: [/v1, https://a.example]}", "6: '/v1' is not a server's"),
        ("{name: s, private: true, type: url, default: 'https://u@a.example'}", "is not a server's"),
        ("{name: s, private: true, type: url, show_if: '1'}", "6: only the person chooses"),
    ],
)
def test_only_the_person_chooses_the_server(field, told):
    assert told in problem_of(field, "{{ s }}/a")


def test_the_spec_names_the_server():
    spec = spec_of(form_of(f'action: "{{{{ s }}}}"\nfields: [{SERVER}]\nfetch: true'))
    assert (spec["fetch"]["server"], spec["fields"][0]["server"]) == ("s", True)


@pytest.mark.parametrize(
    ("field", "more", "told"),
    [
        ("{name: a, send: {as: b}}", "", "6: only 'fetch'"),
        ("{name: a}", "method: head", "7: an HTML form cannot send HEAD"),
        ("{name: a, send: {in: query, style: label}}", "fetch: true", "6: 'label' does not fit the query"),
        ("{name: a, send: {in: path}}", "fetch: true", "6: the path of 'action' does not have"),
        ("{name: a, send: {in: header, as: Cookie}}", "fetch: true", "6: a browser does not let"),
        ("{name: a, type: file, send: {in: query}}", "fetch: true", "6: a file can be sent only"),
        ("{name: a, send: {in: body}}", "fetch: true\nmethod: get", "6: 'method: get' sends no body"),
        ("{name: a, send: {style: form}}", "fetch: {encoding: json}", "6: 'style' has no use in JSON"),
        ("{name: a}\n  - {name: b, send: {as: a}}", "fetch: true", "7: 'a' would be sent twice"),
        ("{name: a, send: {in: header}}", "fetch: {headers: {A: b}}", "6: 'a' would be sent twice"),
        (
            "{name: o, type: object, fields: [{name: a, send: {in: query}}]}",
            "fetch: true",
            "6: a member goes",
        ),
        ("{name: a}", "fetch: {encoding: raw}", "7: 'encoding: raw' sends 'body'"),
        ("{name: a, private: true}", "fetch: {basic: {user: a, password: b}}", "7: 'b' is not a private"),
    ],
)
def test_keys_that_make_no_sense(field, more, told):
    assert problem_of(field, more=more).startswith(told)
