import json

import pytest

from tests.support.sites import form_of


def is_reported(output):
    form = form_of(f"share: true\nfields: [{{name: q}}]\noutput: {json.dumps(output)}")
    return "unquoted-text" in form.get("data-webmcp-findings", "")


@pytest.mark.parametrize(
    "template",
    [
        "{{ {'q': q} | tojson }}",
        '{\n  "q": {{ q | tojson }},\n  "on": true\n}',
        "# A pod\nkind: Pod\nspec:\n  - name: {{ q | tojson | indent(4) }}\n    key: {{ q | b64encode }}",
        "echo {{ q | b64encode }} | base64 -d",
    ],
)
def test_encoded_text_is_not_reported_as_unquoted(template):
    assert not is_reported(template)


@pytest.mark.parametrize(
    "output",
    [
        "{{ q }}",
        "curl -d {{ q | tojson }}",
        "Run: pip install {{ q | tojson }}",
        """curl -d '{\n  "q": {{ q | tojson }}\n}'""",
        "a: {{ q | tojson }}\nb: {{ q }}",
        [{"language": "sh", "template": "{{ q | tojson }}"}],
    ],
)
def test_tojson_does_not_protect_a_command(output):
    assert is_reported(output)


def test_a_member_is_named_with_its_row():
    form = form_of("""fields: [{name: users, type: list, fields: [{name: login}]}]
output: [{language: bash, template: "{% for u in users %}add {{ u.login }}{% endfor %}"}]""")
    assert "the text 'u.login' reaches" in form["data-webmcp-findings"]
