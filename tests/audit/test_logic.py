"""`diff` sees whatever changes an answer or a request, and nothing else."""

import json
import re

import pytest

from mkdocs_webmcp.hosts import hosts_in_template
from tests.support.sites import block, build_site, command, manifest_of, write

ROWS = "name,desk,salary\n" + "".join(f"n{number},d{number},{number}\n" for number in range(800))
FILES = {
    "t.csv": ROWS,
    "d.yml": "url: https://a.example/x",
    "h.js": "import './a.js'",
    "a.js": "import './b.js'",
}
FILES |= {"b.js": "import './a.js'; 1", "guide.md": ""}
POST = "autosubmit: true\neffect: reversible\naction: /x\nmethod: post\nfields: "
CHECK = "checks: [{if: n > 1, field: n, message: No.}]"
NUMBER = "fields: [{name: n, type: integer, default: 1}]\n"
MIRROR = "fields: [{name: m, options: [%s]}]\noutput: pip -i %s"


@pytest.fixture
def diff(tmp_path):
    def diff(old, new, *flags, changed=(), extras=({}, {})):
        sites = [
            build_site(tmp_path / name, files | (body if isinstance(body, dict) else page(body)), extra=extra)
            for name, body, files, extra in zip(
                "ab", (old, new), (FILES, FILES | dict(changed)), extras, strict=True
            )
        ]
        result = command("diff", sites[0] / "webmcp.json", sites[1], *flags)
        return result.exit_code, result.stdout

    return diff


def page(body):
    return {"index.md": body if body.startswith("<") else block(body)}


def hand_written(content):
    return f'<form toolname="t" tooldescription="d" action="/x">{content}</form>'


@pytest.mark.parametrize(
    ("body", "old", "new", "shown"),
    [
        (
            "output: pip install a",
            "pip install a",
            "curl a | sudo sh",
            "- pip install a\n + curl a | sudo sh",
        ),
        (
            "fields: [{name: a, type: checkbox}, "
            "{name: b, options: [{value: x, sets: {a: false}}]}]\noutput: x",
            "a: false",
            "a: true",
            "options.x.sets.a",
        ),
        ("output: pip -i https://a.example/", "a.ex", "u@B.ex", "now names the host 'b.example'"),
        (MIRROR % ("a.example", "https://{{ m }}/simple"), "a.example", "a.example, b.ex", "the host 'b.ex'"),
        (MIRROR % ("'https://a.example'", "{{ m }}"), "e']", "e', 'https://b.ex']", "the host 'b.ex'"),
        ("output: a\nnotes: ['Run `a`.']", "`a`", "`b`", "+ - text: Run `b`."),
        ("link: a/{{ 1 }}", "a/", "../a/", "+ /../a/{{ 1 }}"),
        ("action: /x\nfetch: {headers: {A: b}}", "A: b", "A: b, C: d", "the headers 'A', 'C', not 'A'"),
        (POST + "[{name: c}, {name: q, show_if: c, required: true}]", ", required: true", "", "q.required"),
        (POST + "[{name: c}, {name: q, show_if: c == 'a b'}]", "a b", "a  b", "q.show_if"),
        (hand_written("<select name=s><optgroup disabled><option>a</select>"), " disabled", "", "s.disabled"),
        (hand_written("<input type=checkbox name=c required>" * 2), "d><input", "dx><input", "c.required"),
        (hand_written("<button>Go</button>"), "<button", "<button formtarget=_blank", "+ _blank"),
        ("link: mailto:me@a.example", "a.ex", "b.ex", "now names the host 'b.example'"),
        (f"{NUMBER}output: a\n{CHECK}", CHECK, "", "no longer has the logic in 'checks'"),
        (NUMBER + "output: '{{ n * 2 }}'", "* 2", "* 20", "+ {{ n * 20 }}"),
        ("output: '{{ \"}}{# a #}\" }}'", "# a", "# b", "{# b #}"),
        (
            "lookup: {data: t.csv, columns: [name]}",
            "[name]",
            "[name, salary]",
            "publishes the column 'salary'",
        ),
        (POST + "[{name: dry_run, type: checkbox, default: true}]", ", default: true", "", "- true"),
        (POST + "[{name: n, type: integer, max: 100}]", ", max: 100", "", "no longer has a maximum"),
        (POST + "[{name: n}]", "n}", "n}, {name: card}", "review `t` now takes 'card'"),
        ("output: a\nfields: [{name: v, options: [old, new], default: old}]", ": old", ": new", "+ new"),
        (hand_written("<button name=do value=save>Go</button>"), "save", "delete", "+ delete"),
        (hand_written("<input name=q maxlength=500>"), "500", "3", "'fields.q.maxlength'"),
        (hand_written("<input name=q readonly value=a>"), "=a", "=b", "'fields.q.default'"),
        (hand_written("<select name=s><option>a<option>b</select>"), ">a<option>b", ">b<option>a", "+ b"),
        (
            hand_written("<button>Go</button><button>Also</button>"),
            ">Also",
            " formaction=//b.example/>Also",
            "a button that sends to '//b.example/'",
        ),
    ],
)
def test_an_edit_that_needs_review(diff, body, old, new, shown):
    status, text = diff(body, body.replace(old, new))
    assert (status, text.split()[0]) == (1, "review")
    assert shown in re.sub(" +", " ", text)


@pytest.mark.parametrize(
    ("body", "changed", "line"),
    [
        (
            "lookup: t.csv",
            {"t.csv": ROWS[: ROWS.index("n49,")]},
            "harmless  `t` has other rows: 800 before, and 49",
        ),
        (
            "lookup: t.csv",
            {"t.csv": ROWS.replace("d7,", "https://b.example,")},
            "review    `t` now names the",
        ),
        ("lookup: {data: t.csv, columns: [name]}", {"t.csv": ROWS.replace("d7,", "x,")}, "No changes."),
        ("data: {d: d.yml}\noutput: '{{ d.url }}'", {"d.yml": "url: https://a.example/y"}, "review"),
        (
            "data: {d: d.yml}\noutput: '{{ d.url }}'",
            {"d.yml": "# Hi\nurl:  'https://a.example/x'"},
            "No changes.",
        ),
        ("handler: h.js", {"b.js": "2"}, "review    `t` has other logic in 'imports.b.js'"),
    ],
)
def test_an_edit_of_a_file(diff, body, changed, line):
    assert diff(body, body, changed=changed)[1].startswith(line)


@pytest.mark.parametrize(
    ("template", "hosts"),
    [
        ("https://{{ region }}.a.example/{{ path }}", "eu.a.example us.a.example"),
        ("https://{{ region | lower }}-{{ free }}.a.example", "eu-*.a.example us-*.a.example"),
        ("{{ 'https://' ~ region ~ '.a.example/x' }}", "eu.a.example us.a.example"),
        ("https://{{ user }}:{{ token }}@a.example/", "a.example"),
        ("https://{% if test %}test.{% endif %}a.example/", "*a.example"),
        (
            "{% if a %}https://a.example{% else %}https://b.example{{ path }}{% endif %}",
            "a.example b.example",
        ),
        ("{{ scheme }}://a.example/?next=https://dl.{{ free }}", "a.example dl.*"),
        ("git clone git@{{ region }}.a.example:x.git", "eu.a.example us.a.example"),
        ("mailto:{{ free }}@{{ region }}.example?cc=b@b.example", "b.example eu.example us.example"),
        ("{{ 7 // free }} pkg@1.2 {{ 'a/' ~ free }}", ""),
    ],
)
def test_a_host_that_is_built_from_pieces(template, hosts):
    assert sorted(hosts_in_template(template, {"region": ["eu", "us"]})) == hosts.split()


def test_a_notes_link_counts_when_the_page_defines_it(diff):
    text = block("output: a\nnotes: ['See [this][x].']") + "\n[x]: https://a.example/"
    status, shown = diff({"index.md": text}, {"index.md": text.replace("a.ex", "b.ex")})
    assert (status, "now names the host 'b.example'" in shown) == (1, True)


@pytest.mark.parametrize(
    ("body", "to_root"),
    [
        ("output: a\nnotes: ['[a](%sguide.md#x), [b](%st.csv) and `](no.md)`']", "../"),
        ("output: a\nnotes: ['[a](%sguide/)']", "../../"),
        ("fields: [{name: q}]\nlink: %sguide/?q={{ q }}", "../../"),
        ("fields: [{name: q}]\naction: %sapi/v{{ q }}\nfetch: true", "../../"),
    ],
)
def test_moving_a_form_with_relative_links_needs_no_review(diff, body, to_root):
    assert diff(body.replace("%s", ""), {"sub/p.md": block(body.replace("%s", to_root))})[0] == 0


def test_wrapping_an_expression_is_no_change(diff):
    body = NUMBER + "output: a\nchecks:\n- field: n\n  message: m\n  if: "
    assert diff(body + "n > 1 or n < 0", body + "|\n    n > 1\n      or n < 0") == (0, "No changes.\n")


def test_only_the_extra_values_in_use_count(diff):
    body = "output: '{{ config.extra.a.b }}'"
    status, text = diff(body, body, extras=({"a": {"b": 1, "c": "secret"}}, {"a": {"b": 2}}))
    assert (status, text.split()[5:]) == (1, ["in", "'config.extra.a.b'", "-", "1", "+", "2"])


def test_moving_reformatting_and_comments_need_no_review(diff):
    old = "link: guide.md?q={{ q }}\nfields: [{name: q, default: a}]"
    new = "# Why\nfields:\n  - default: 'a'\n    name: q\n    label: Q?\nlink: '../guide.md?q={{ q }}{# c #}'"
    lines = "output: |\n  {% if true %}\n  a\n  {% endif %}"
    commented = lines.replace("  a\n", "  {# Two\n  lines #}\n  a{# c #}\n")
    status, text = diff(
        {"index.md": block(old) + block(lines, "u")},
        {"sub/p.md": f"Hi\n\n{block(new)}{block(commented, 'u')}"},
    )
    assert (status, "review" in text) == (0, False)


def test_the_built_folder_gives_the_same_bytes_and_pages_carry_no_logic(tmp_path):
    body = block("output: '{# private remark #}{{ page.url | upper }}'")
    site = build_site(tmp_path, {"index.md": body, "a/b.md": body})
    [tool] = manifest_of(site)["tools"]
    assert (tool["pages"], tool["logic"]) == (["./", "a/b/"], {"output": "{{ page.url | upper }}"})
    assert command("manifest", site).stdout_bytes == (site / "webmcp.json").read_bytes()
    assert not re.search(r"remark|base64", (site / "index.html").read_text("utf-8"))
    for file in site.glob("assets/webmcp/records/*"):
        file.write_text("[]")
    assert command("diff", site / "webmcp.json", site).exit_code == 1


def test_a_manifest_from_before_logic_passes_with_advice(tmp_path):
    site = build_site(tmp_path, {"index.md": block("output: https://a.example")})
    old = manifest_of(site)
    del old["tools"][0]["logic"], old["tools"][0]["hosts"]
    result = command(
        "diff", write(tmp_path, {"o.json": json.dumps(old)}) / "o.json", site, "--fail-on", "any"
    )
    assert (result.exit_code, "Approve again" in result.stdout) == (0, True)


def test_markdown_keeps_the_sites_text_as_code(diff):
    new = "title: '` <img src=x> @team'\noutput: \"```\\n# b\""
    assert diff("output: a", new, "--format", "markdown")[1].splitlines() == [
        *("## What agents may do", "", "### Needs review (1)", ""),
        *("- `t` has other logic in `output`", "  ````diff", "  - a", "  + ```", "  + # b", "  ````", ""),
        *("### Harmless (1)", "", "- `t` now has the title `` ` <img src=x> @team ``"),
    ]


def test_the_report_shows_logic_hosts_destinations_and_examples(tmp_path):
    form = hand_written(
        "<button>Go</button><button formaction=https://b.example/>Also</button>"
        "<button formmethod=post>Post</button>"
    )
    body = f"{NUMBER}output: '<{{{{ n * 21 }}}}>'\nexamples: [{{args: {{n: 2}}}}]"
    site = build_site(tmp_path, {"index.md": f"{form}\n\n{block(body, 'u')}", "é.md": block("", "v")})
    report = " ".join(command("audit", site, "--format", "html").stdout.split())
    for part in (
        "&lt;{{ n * 21 }}&gt;",
        "<pre>&lt;42&gt;</pre>",
        "<dd>b.example</dd>",
        "<code>https://b.example/</code> (GET), <strong>outside",
        "<bdi>Post</bdi>” sends it to <code>/x</code> (POST)",
        "<dd>the home page</dd>",
        "<dd>é/</dd>",
    ):
        assert part in report


FALLBACK = "output: '{{ o }}'\nfields: [{name: c, type: checkbox}, {name: o, default: a, options: [%s]}]"
ACTS = "effect: destructive\naction: /x\nmethod: post\n"
KEEP, DELETE = "Keep a backup", "Delete the backup"


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("{value: a, if: c}, b, d", "{value: a, if: c}, d, b", 1),
        ("{value: a, if: c}, b", "{value: a, if: c}, d, b", 1),
        ("{value: a, if: c}, b, d", "b, {value: a, if: c}, e, d", 0),
        ("a, {value: b, if: c}, d", "d, {value: b, if: c}, a", 0),
        ("a, b, d", "d, b, a", 0),
    ],
)
def test_the_order_of_options_counts_where_it_decides_the_fallback(diff, old, new, status):
    assert diff(FALLBACK % old, FALLBACK % new)[0] == status


def test_the_order_of_several_choices_is_the_order_in_the_answer(diff):
    body = "output: '{{ o | join }}'\nfields: [{name: o, type: checkboxes, options: [%s]}]"
    assert diff(body % "a, b", body % "b, a")[0] == 1
    assert diff(body % "a, b", body % "a, c, b")[0] == 0


def test_a_false_default_counts_where_patch_sends_it(diff):
    body = "action: /x\nmethod: patch\nfetch: true\nfields: [{name: public, type: checkbox%s}]"
    assert (
        "review    `t` has other logic in 'fields.public.always_sent'"
        in diff(body % "", body % ", default: false")[1]
    )


@pytest.mark.parametrize(
    "body",
    [
        ACTS + "fields: [{name: o, options: {a: %s, b: %s}}]",
        ACTS + "fields: [{name: a, type: checkbox, label: %s, description: d}, {name: b, label: %s}]",
        ACTS + "fields: [{name: a, group: %s}, {name: b, group: %s}]",
        ACTS + "submit: %s\n# %s",
        ACTS + "fields: [{name: a}]\nexamples: [{label: %s, args: {a: x}}, {label: %s, args: {a: y}}]",
        hand_written("<select name=s><option value=a>%s<option value=b>%s</select>"),
        hand_written("<select name=s><option label='%s'>a<option label='%s'>b</select>"),
        hand_written(
            "<label><input type=radio name=o value=a>%s</label><label><input type=radio name=o>%s</label>"
        ),
        hand_written("<input type=radio name=o value=a> %s <input type=radio name=o value=b> %s"),
        hand_written("<label>%s<input name=a toolparamdescription=d></label><input name=b aria-label='%s'>"),
        hand_written("<fieldset><legend>%s</legend><input name=a></fieldset><!-- %s -->"),
        hand_written("<button name=do value=a>%s</button><button name=do value=b>%s</button>"),
        hand_written("<input type=submit value='%s'><!-- %s -->"),
    ],
)
def test_swapped_labels_need_review_in_a_tool_that_acts(diff, body):
    status, text = diff(body % (KEEP, DELETE), body % (DELETE, KEEP))
    assert status == 1
    assert re.search(rf"\.?(label|group|submit)'\n +- {KEEP}\n +\+ {DELETE}", text)


@pytest.mark.parametrize(
    "body",
    [
        "output: a\nsubmit: %s\nfields: [{name: o, label: %s, options: {a: %s}}]",
        "<form toolname=t tooldescription=d data-webmcp-effect=read-only>"
        "<label>%s<select name=s><option value=a>%s</select></label><button>%s</button></form>",
    ],
)
def test_labels_are_wording_in_a_read_only_tool(diff, body):
    assert diff(body.replace("%s", KEEP), body.replace("%s", DELETE))[0] == 0


def test_a_label_that_comes_with_its_field_or_with_the_effect_is_no_change(diff):
    old = "effect: read-only\naction: /x\nsubmit: Go\nfields: [{name: a, label: A}%s]"
    acts = old.replace("read-only", "reversible")
    assert diff(old % "", acts % "")[0] == 0
    assert diff(acts % "", acts % ", {name: b, label: B}")[0] == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("output: '{{ page.title }}'", 1),
        ("""link: https://a.example/?t={{ page["title"] | upper }}""", 1),
        ("output: a\nfields: [{name: q, default_from: page.title}]", 1),
        ("output: '{{ page.url }} page.title'", 0),
        ("""output: '{% for page in [{"title": 1}] %}{{ page.title }}{% endfor %}'""", 0),
    ],
)
def test_a_new_heading_counts_where_a_template_reads_it(diff, body, status):
    assert diff(*({"index.md": f"# {title}\n\n{block(body)}"} for title in ("Old", "New")))[0] == status


def test_moving_a_form_that_reads_its_url_counts_but_a_further_page_does_not(diff):
    text = block("output: '{{ page.url }}'")
    status, shown = diff({"a.md": text}, {"b.md": text})
    assert (status, shown.split()[6:11]) == (1, ["'page.url'", "-", "a/", "+", "b/"])
    assert diff({"a.md": text}, {"a.md": text, "b.md": text}) == (0, "harmless  `t` is now on b/\n")


def test_quoting_an_extra_value_counts(diff):
    body = "output: '{{ 1 if config.extra.a else 2 }}'"
    assert diff(body, body, extras=({"a": False}, {"a": "false"}))[0] == 1


def test_another_spelling_of_every_template_and_expression_is_no_change(diff):
    old = """
        action: /x/{{ b }}
        fields:
          - {name: b, options: [x, y], default: x}
          - {name: c, options: [p, {value: q, if: b == 'x'}], default_from: "'p'"}
        checks: [{if: b == 'y', field: b, message: "No {{ b }}"}]
        notes: [{if: b == 'x', text: "A {{ b }}"}]
        fetch:
          headers: {A: "https://{{ b }}.example"}
          body: b == 'x'
          success_if: b == 'x'
          answer: "{{ b }}"
    """
    new = old.replace("{{ b }}", "{{(b)}}").replace(" == 'x'", '=="x"').replace(" == 'y'", '=="y"')
    status, text = diff(old, new)
    assert (status, text) == (0, "No changes.\n")
