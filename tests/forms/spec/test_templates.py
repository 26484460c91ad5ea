import pytest

from tests.support.sites import form_of, problems_of

FIELDS = "fields: [{name: base-url}, {name: n, type: number}, "
FIELDS += "{name: size, options: [1, 2]}, {name: os, options: [mac]}]\n"


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ base_ulr }}", "'base_ulr' is not defined; did you mean 'base_url'?"),
        ("{{ base-url }}", "'base' is not defined; did you mean 'base_url'?"),
        ("{% for x in [1] %}{% endfor %}{{ x }}", "'x' is not defined"),
        ("{{ loop.index }}", "'loop' is not defined"),
        ("{% for x in [1] %}{{ loop.cycle }}{% endfor %}", "'loop' has loop.first, loop.last and loop.index"),
        ("{{ page.titel }}", "'page.titel' is not defined; did you mean 'title'?"),
        ("{{ config.extra.nope }}", "'config.extra.nope' is not defined; define it under 'extra'"),
        ("{{ config.extra | tojson }}", "'config.extra' is not a single value"),
        ("{{ n | rund }}", "'rund' is not a filter of the subset; did you mean 'round'?"),
        ("{{ n | round(1, 'up') }}", "'up' is no way to round"),
        ("{{ n | replace('a') }}", "the arguments do not fit; write replace(old, new, count)"),
        ("{{ '%e' | format(n) }}", "'%e' is outside the subset"),
        ("{{ '%s %s' | format(n) }}", "takes 2 values"),
        ("{{ base_url.upper() }}", "a template cannot call 'upper'; write | upper"),
        ("{{ base_url[1:] }}", "'slice' is outside the subset"),
        ("{{ n is even }}", "any test but 'is defined' is outside the subset"),
        ("{% include 'x' %}", "'include' is outside the subset"),
        ("{% if n %}", "this is not valid Jinja (Unexpected end of template"),
        ("{{ '%s' % n }}", "% does not format text here"),
        ("{{ size * 32 }}", "the options of 'size' are text; write (size | int) for the number"),
        ("{{ 2 == size }}", "the options of 'size' are text"),
        ("{{ os == 'Mac' }}", "'Mac' is not an option of 'os'; did you mean \"mac\"?"),
        ("{{ n | quote }}", "did you mean 'shell_quote'?"),
        ("echo ${#items[@]} {# note #}", "would open a Jinja comment; put the line between {% raw %}"),
        ("${{ github.ref }}", "or put text that is not Jinja between {% raw %}"),
        ("{% if n && n %}{% endif %}", "; write 'and' for &&"),
        ("{{ 1e999 }}", "a number is too large"),
        ("{{ " + "(" * 900 + "1" + ")" * 900 + " }}", "nested too deeply"),
        ("{{ 1" + " + 1" * 900 + " }}", "nested more than 60 deep"),
    ],
    ids=lambda text: text[:30],
)
def test_a_template_outside_the_subset_is_a_problem_on_its_line(template, message):
    (problem,) = problems_of(f"{FIELDS}output: |\n  {{% set a = 1 %}}\n  {template}")
    assert problem.startswith("6: " if "too deeply" in message else "7: ")
    assert message in problem


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("output: a\nlink: https://example.com/", "6: a form has one behavior, and this one has 'output'"),
        ("output: a\naction: x", "6: 'action' has no use in a form that 'output' answers"),
        ("output: " + "x" * 20_001, "5: the template has more than 20,000 characters"),
        ("output:\n  #!/bin/sh\n  echo a", "5: YAML would join these lines and drop those with #"),
        ("output: |\n#!/bin/sh\necho a", "; indent the text under the line that ends in |"),
        ("link: www.example.com/?q={{ n }}", "would be a path on this site; start it with https://"),
        ("live: true", "5: 'live' submits at every keystroke"),
        ("fetch: true", "5: 'fetch' needs an endpoint"),
        ("action: /x\nfetch: {encoding: xml}", "6: 'xml' is not a valid 'encoding'"),
        ("action: /x\nfetch: {timout: 3}", "6: 'timout' is not a key here; did you mean 'timeout'?"),
        ("action: /x\nfetch: perhaps", "6: 'fetch' is not a truth value"),
        ("action: /x\nmethod: get\nfetch: {encoding: json}", "7: 'method: get' sends no body"),
        ("checks:\n  - {if: n > 1, field: m, message: x}", "6: 'm' is not a field"),
        ("checks:\n  - {if: m > 1, field: n, message: x}", "6: 'm' is not defined"),
        ("checks:\n  - {if: '{{ n }}', field: n, message: x}", "6: a check is a bare expression"),
        (
            "checks:\n  - {if: n = 1, field: n, message: x}",
            "6: this is not valid Jinja (unexpected '='); write == to",
        ),
        ("link: '{{ base_url }}/x'", "5: the link's scheme and host must be your own text"),
        ("link: https://{{ base_url }}.example.com/", "scheme and host must be your own text"),
        ("link: https://example.com{{ base_url }}", "scheme and host must be your own text"),
        ("link: https:{{ base_url }}", "scheme and host must be your own text"),
        ("link: JavaScript:go({{ n }})", "is not a place to send people"),
        ("link: gone.md?q={{ n }}", "there is no file 'gone.md'"),
        ("link: cars/{{ n }}.md", "a .md page is resolved when the site is built"),
    ],
    ids=lambda text: text[:30],
)
def test_behaviors_keys_must_fit(body, message):
    (problem,) = problems_of(FIELDS + body)
    assert message in problem


def test_only_the_facts_that_are_used_reach_the_page():
    extra = {"release": {"name": "v2", "token": "secret"}, "other": "secret"}
    form = form_of(
        "output: '{{ config.extra.release.name }} {{ page.url }}'", extra=extra, url="a/", title="secret"
    )
    assert '["~","v2"," ","a/"]' in form["data-webmcp-spec"]
    assert "secret" not in str(form)
    assert (form["data-webmcp-effect"], form["method"]) == ("read-only", "dialog")
