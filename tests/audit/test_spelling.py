import pytest

from mkdocs_webmcp.audit.diff.spelling import means_the_same


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("output", "{{ b }}", "{{b}}"),
        ("let.a", "b * 1.5 + 2.50", "b*1.5+2.50"),
        ("output", "{{ 'a' ~ b | join(', ') }}", '{{"a"~b|join(", ",)}}'),
        ("output", "{{ (a) + (2 * b) }}", "{{ a + 2*b }}"),
        ("output", "{{ d.a if True }}", "{{ d['a'] if true }}"),
        ("output", "{% if a %}\nx\n{% endif %}\n", "{%if a -%}\nx\n{%endif%}\n"),
        ("output", "- template: a\n    {{ b }}\n  if: a > 1", "- template: a\n    {{b}}\n  if: a>1"),
        (
            "link",
            "/x?{{ a | round(precision=1, method='ceil') }}",
            "/x?{{a|round(method='ceil',precision=1)}}",
        ),
        ("fields.a.b.show_if", "not a in ('x', 'y')", 'a not in ["x", "y"]'),
        ("fetch.body", "{'a': b is undefined}", '{"a": b is not defined}'),
    ],
)
def test_the_same(key, old, new):
    assert means_the_same(key, old, new)


@pytest.mark.parametrize(
    ("key", "old", "new"),
    [
        ("output", "echo 'a' {{ b }}", 'echo "a" {{ b }}'),
        ("output", "{{ 'a b' }}", "{{ 'a  b' }}"),
        ("output", "{{ v | version >= 3.10 }}", "{{ v | version >= 3.1 }}"),
        ("let.a", "[3.10, 3.1]", "[3.1, 3.10]"),
        ("output", "{{ 1 }}", "{{ true }}"),
        ("output", "{{ (a + 2) * b }}", "{{ a + 2 * b }}"),
        ("output", "{{ a }} b", "{{ a -}} b"),
        ("output", "a{% if a %}\nx{% endif %}", "a{% if a -%}\nx{% endif %}"),
        ("output", "{% if a %}\n\nx{% endif %}", "{% if a %}\nx{% endif %}"),
        ("output", "{{ a }}\n", "{{ a }}"),
        ("output", "{% raw %}{{ b }}{% endraw %}", "{% raw %}{{b}}{% endraw %}"),
        ("output", "- if: a == 'x'", '- if: a == "x"'),
        ("output", "- template: a\n  title: b\n  title: c", "- template: a\n  title: d\n  title: c"),
        ("output", "{{ a", "{{a"),
        ("fields.a.default", "{{ b }}", "{{b}}"),
        ("fields.a.attributes.data-x.if", "a > 1", "a>1"),
        ("fields.a.show_if", "a b", "a c"),
        (
            "checks",
            "- if: a\n  field: a\n  message: No {# a #}",
            "- if: a\n  field: a\n  message: No {# b #}",
        ),
    ],
)
def test_different(key, old, new):
    assert not means_the_same(key, old, new)
