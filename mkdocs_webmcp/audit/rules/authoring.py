"""Rules about a block's own text. The half that reads blocks finds these, and leaves them in the form."""

import json
from contextlib import suppress

from mkdocs_webmcp.audit.rules.context import Context, Messages
from mkdocs_webmcp.audit.text import revealed
from mkdocs_webmcp.built.scan.dom import attribute
from mkdocs_webmcp.built.scan.tools import ToolForm
from mkdocs_webmcp.vocabulary import FINDINGS


def quoted_twice(form: ToolForm, context: Context) -> Messages:
    return left_in(form, "quoted-twice")


def accidental_path(form: ToolForm, context: Context) -> Messages:
    return left_in(form, "accidental-path")


def unquoted_text(form: ToolForm, context: Context) -> Messages:
    return left_in(form, "unquoted-text")


def literal_secret(form: ToolForm, context: Context) -> Messages:
    return left_in(form, "literal-secret")


def never_true(form: ToolForm, context: Context) -> Messages:
    return left_in(form, "never-true")


def likely_slip(form: ToolForm, context: Context) -> Messages:
    return left_in(form, "likely-slip")


def left_in(form: ToolForm, rule: str) -> Messages:
    if FINDINGS in form.tag.attrs:
        with suppress(ValueError, TypeError):  # Anyone can write the attribute.
            findings = json.loads(attribute(form.tag, FINDINGS))
            yield from (revealed(str(message)) for name, message in findings if name == rule)
