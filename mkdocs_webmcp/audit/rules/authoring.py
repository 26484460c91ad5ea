"""Rules about a block's own text. `forms/` finds these problems, and stores them in the form's HTML."""

from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import revealed
from mkdocs_webmcp.built.scan.tools import ToolForm


def quoted_twice(form: ToolForm, context: Context) -> Messages:
    """`shell_quote` adds its own quotes. Inside `"…"`, `'…'` or a here-document they no longer protect the
    value, so backticks that a visitor types would run as a command. Remove your own quotes.

    ```diff
     fields: [{name: text}]
    -output: echo "{{ text | shell_quote }}"
    +output: echo {{ text | shell_quote }}
    ```
    """
    return stored_findings(form, "quoted-twice")


def accidental_path(form: ToolForm, context: Context) -> Messages:
    """A `link` or an `action` that lacks `https://`, or stands in curly quotes, is read as a path on your
    own site. Add the scheme. If you do mean a path, start it with `./`.

    ```diff
    -link: github.com/mkdocs/mkdocs
    +link: https://github.com/mkdocs/mkdocs
    ```
    """
    return stored_findings(form, "accidental-path")


def unquoted_text(form: ToolForm, context: Context) -> Messages:
    """Through a [shared link](widgets.md#shared-links), a stranger can put text into a command that your
    site shows. The rule finds a text field that is printed without `shell_quote` in a part with a shell
    `language` or a `.sh` file, or in a single `output` template with `share: true`. Add `shell_quote`, or
    give the field a `pattern` that allows no spaces or shell characters. A template without a `language`
    that writes JSON or YAML with `tojson` is not reported.

    ```diff
     share: true
     fields: [{name: package}]
    -output: pip install {{ package }}
    +output: pip install {{ package | shell_quote }}
    ```
    """
    return stored_findings(form, "unquoted-text")


def literal_secret(form: ToolForm, context: Context) -> Messages:
    """Headers are published with the page, so anyone can read a token that is written in one. Let the
    reader type it into a [private field](private.md) instead.

    ```diff
     action: /api/kilns
    -fetch: {headers: {Authorization: Bearer 51f0c2}}
    +fields: [{name: token, private: true}]
    +fetch: {headers: {Authorization: "Bearer {{ token }}"}}
    ```
    """
    return stored_findings(form, "literal-secret")


def never_true(form: ToolForm, context: Context) -> Messages:
    """The template compares a field with a value that it can never have, so the result is always the same.
    Options are text: write `size in ["8", "16"]`, not `size in [8, 16]`. A checkbox is true or false: write
    `if gpu`, not `if gpu == "true"`.

    ```diff
     fields: [{name: gpu, type: checkbox}]
    -output: run{{ " --gpu" if gpu == "true" }}
    +output: run{{ " --gpu" if gpu }}
    ```
    """
    return stored_findings(form, "never-true")


def likely_slip(form: ToolForm, context: Context) -> Messages:
    """The block is valid, but probably does not mean what you intended. For example, YAML ends
    `default: Room #5` at the `#`, reads `[1,500, 2,750]` as four values, and joins the lines of
    `output: >`. Quote the value, or write `output: |`. The rule also finds `{{ }}` where it is not filled
    in, such as in a `default`, and a template that reads `price` where its data file has `Price`.

    ```diff
     fields:
       - name: room
    -    default: Room #5
    +    default: "Room #5"
    ```
    """
    return stored_findings(form, "likely-slip")


def stored_findings(form: ToolForm, rule: str) -> Messages:
    return (revealed(message) for name, message in form.findings if name == rule)
