"""Rules about a block's own text. The half that reads blocks finds these, and leaves them in the form."""

import json
from contextlib import suppress

from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import revealed
from mkdocs_webmcp.built.scan.dom import attribute
from mkdocs_webmcp.built.scan.tools import ToolForm
from mkdocs_webmcp.vocabulary import FINDINGS


def quoted_twice(form: ToolForm, context: Context) -> Messages:
    """`shell_quote` brings its own quotes. Within `"…"`, `'…'` or a here-document they protect nothing, and
    a visitor's backticks run.

    ```diff
     fields: [{name: text}]
    -output: echo "{{ text | shell_quote }}"
    +output: echo {{ text | shell_quote }}
    ```
    """
    return left_in(form, "quoted-twice")


def accidental_path(form: ToolForm, context: Context) -> Messages:
    """A `link` or an `action` without its scheme, or in curly quotes, is a path on your own site. If a path
    is meant, start it with `./`.

    ```diff
    -link: github.com/mkdocs/mkdocs
    +link: https://github.com/mkdocs/mkdocs
    ```
    """
    return left_in(form, "accidental-path")


def unquoted_text(form: ToolForm, context: Context) -> Messages:
    """A [shared link](widgets.md#shared-links) can put a stranger's text into a command that your site
    shows. The rule finds free text that reaches a shell part without `shell_quote`: a part with a shell's
    `language` or a `.sh` file, or a lone `output` template with `share: true`. Write `{{ name |
    shell_quote }}`, or give the field a `pattern` that allows no spaces or shell characters.

    ```diff
     share: true
     fields: [{name: package}]
    -output: pip install {{ package }}
    +output: pip install {{ package | shell_quote }}
    ```
    """
    return left_in(form, "unquoted-text")


def literal_secret(form: ToolForm, context: Context) -> Messages:
    """A header's text is published with the page. Write `Authorization: Bearer {{ token }}` with a [private
    field](fetch.md#private-fields), not the token itself.

    ```diff
     action: /api/kilns
    -fetch: {headers: {Authorization: Bearer 51f0c2}}
    +fields: [{name: token, private: true}]
    +fetch: {headers: {Authorization: "Bearer {{ token }}"}}
    ```
    """
    return left_in(form, "literal-secret")


def never_true(form: ToolForm, context: Context) -> Messages:
    """A comparison with a value that the field can never have always comes out the same. Options are text
    and a checkbox is true or false, so write `size in ["8", "16"]` and `if gpu`, not `size in [8, 16]`
    and `gpu == "true"`.

    ```diff
     fields: [{name: gpu, type: checkbox}]
    -output: run{{ " --gpu" if gpu == "true" }}
    +output: run{{ " --gpu" if gpu }}
    ```
    """
    return left_in(form, "never-true")


def likely_slip(form: ToolForm, context: Context) -> Messages:
    """The block is valid, but YAML or the plugin reads it otherwise than it looks. `default: Room #5` ends
    at the `#`, `[1,500, 2,750]` has four values, `output: >` joins lines, and `{{ }}` in a `default` is
    not filled in. Quote the value, or write `output: |`.

    ```diff
     fields:
       - name: room
    -    default: Room #5
    +    default: "Room #5"
    ```
    """
    return left_in(form, "likely-slip")


def left_in(form: ToolForm, rule: str) -> Messages:
    if FINDINGS in form.tag.attrs:
        with suppress(ValueError, TypeError):  # Anyone can write the attribute.
            findings = json.loads(attribute(form.tag, FINDINGS))
            yield from (revealed(str(message)) for name, message in findings if name == rule)
