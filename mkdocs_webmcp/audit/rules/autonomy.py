"""Rules about what an agent may do without a person."""

import re

from mkdocs_webmcp.audit.rules.context import Context, Messages, words_in
from mkdocs_webmcp.audit.text import quoted
from mkdocs_webmcp.built.scan.dom import Control
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.scan.tools import ToolForm
from mkdocs_webmcp.vocabulary import CHANGING_METHODS, EFFECT, EFFECTS, MEMBER, RISKY_EFFECTS, behavior_of
from mkdocs_webmcp.wording import suggestion

_ALWAYS_VERBS = re.compile("delete|remove|destroy|erase|purge|wipe|revoke|deactivate|send|publish")
_RISKY_VERBS = re.compile(
    f"{_ALWAYS_VERBS.pattern}|pay|buy|purchase|checkout|donate|transfer|withdraw|invite|subscribe|unsubscribe"
)
# Words such as "order" are often nouns, so they count only at the start of a name or a caption.
_RISKY_OPENINGS = re.compile(
    r"(order|book|post|email|message|cancel|check out|sign up|place( \w+)? order"
    r"|(change|update|reset|set|close)( \w+)? (password|email|account))\b"
)
_READING = re.compile(
    "get|search|find|list|lookup|check|show|view|track|estimate|calculate|calculator|filter|preview"
    "|convert|status|history|info|details|guide|help|how|finder|checker|validator|generator|estimator"
    "|recommendations?|archive|times?|fees?|costs?|rates?|limits?|options|template|format"
)
_SECRET_NAMES = re.compile(
    r"(credit ?card|card ?(number|no|num)|cc ?(number|num)|cvv2?|cvc|otp|totp)( code)?"
)
_STATE_EFFECT = f"state its effect ('effect' in a block, {EFFECT} in HTML)"


def risky_autosubmit(form: ToolForm, context: Context) -> Messages:
    """With autosubmit, an agent acts without a person's confirmation. That is wrong for a form that
    deletes, pays, messages other people, publishes or changes an account. The rule reports a form that
    states such an effect. If no effect is stated, it looks for a password, card or one-time-code field, and
    for words such as "delete", "pay" or "send" in the name or on the button. It also reports
    `toolautosubmit="false"`, which turns autosubmit on. Remove `toolautosubmit`. If the form is harmless,
    add `data-webmcp-effect="read-only"`.

    ```diff
    -<form toolname="pay-invoice" tooldescription="Pay an invoice." toolautosubmit>
    +<form toolname="pay-invoice" tooldescription="Pay an invoice.">
       <button>Pay</button>
     </form>
    ```
    """
    effect = form.tool.get("effect")
    if not form.tool["autosubmit"]:
        return
    if (value := attribute(form.tag, "toolautosubmit").strip().lower()) in ("false", "no", "off", "0"):
        yield f'toolautosubmit="{value}" turns autosubmit on, like any value; remove the attribute'
    elif effect in RISKY_EFFECTS:
        yield f"its effect is '{effect}', yet it submits without a person; remove toolautosubmit"
    elif effect is None and (sign := _sign_of_risk(form)):
        yield (
            f"it submits without a person, though {sign}; "
            f"remove autosubmit or, if it is harmless, {_STATE_EFFECT}"
        )


def _sign_of_risk(form: ToolForm) -> str | None:
    for control in form.controls:
        member = [
            attribute(tag, MEMBER) for tag in control.tag.parents if MEMBER in tag.attrs and form.generated
        ]
        name = member[0] if member else control.name
        if (control.usable or member) and _holds_a_secret(control, name):
            return f"the field {quoted(name)} takes a password, a card or a one-time code"
    if word := _risky_word(form.name):
        return f"its name says '{word}'"
    if button := form.submit_button:
        caption = button.tag.get_text() or attribute(button.tag, "value") or attribute(button.tag, "alt")
        if word := _risky_word(caption):
            return f"its button says '{word}'"
    return None


def _holds_a_secret(control: Control, name: str) -> bool:
    hints = attribute(control.tag, "autocomplete").lower().split()
    return (
        control.type == "password"
        or any(hint.startswith("cc-") or hint.endswith(("-password", "one-time-code")) for hint in hints)
        or _SECRET_NAMES.fullmatch(" ".join(words_in(name))) is not None
    )


def _risky_word(text: str) -> str | None:
    for clause in re.split(r" (?:and|then) ", " ".join(words_in(text))):
        words = clause.split()
        # "find-purchase" and "order-status" only read.
        if not words or (_READING.fullmatch(words[0]) and words[:2] != ["check", "out"]):
            continue
        verb = next(filter(_RISKY_VERBS.fullmatch, words), None)
        opening = _RISKY_OPENINGS.match(clause)
        only_reads = _READING.fullmatch(words[-1]) and not _ALWAYS_VERBS.fullmatch(words[0])
        if (verb or opening) and not only_reads:
            return verb or (opening and opening[0])
    return None


def unstated_effect(form: ToolForm, context: Context) -> Messages:
    """The form autosubmits, and it sends POST, PUT, PATCH or DELETE, runs a handler, or goes to another
    origin. A reviewer cannot tell what that does. State it with `effect` in a block, or
    `data-webmcp-effect` in HTML. A misspelt effect counts as missing.

    ```diff
     autosubmit: true
     action: /api/bookmarks
     method: post
    +effect: reversible
    ```
    """
    tool = form.tool
    if not tool["autosubmit"] or "effect" in tool:
        return
    reasons = {
        "runs a handler": behavior_of(tool).runs_script,
        "posts": tool.get("method") == "post",
        f"sends {tool.get('method', '').upper()}": tool.get("method") in CHANGING_METHODS,
        "goes to another origin": context.site.is_elsewhere(tool.get("target", "")),
        "goes to a server that the person chooses": "servers" in tool,
        "submits": bool(given := attribute(form.tag, EFFECT)),
    }
    if reason := next((reason for reason, applies in reasons.items() if applies), None):
        fix = f"{quoted(given)} is not an effect: {suggestion(given, EFFECTS)}" if given else _STATE_EFFECT
        yield f"it {reason} without a person, and does not say what that does; {fix}"


def suspect_effect(form: ToolForm, context: Context) -> Messages:
    """The form says that it is `read-only`, but PUT, PATCH and DELETE normally change something. Write
    `effect: reversible` or `effect: destructive`.

    ```diff
     action: /api/cache
     method: delete
     fetch: true
    -effect: read-only
    +effect: destructive
    ```
    """
    if form.tool.get("effect") == "read-only" and (method := form.tool.get("method")) in CHANGING_METHODS:
        yield f"it says that it is read-only, but sends {method.upper()}; state its true effect"


def no_submit_button(form: ToolForm, context: Context) -> Messages:
    """Without autosubmit, a call waits for a person to press the submit button. If the form has none, or it
    starts disabled, every call fails.

    ```diff
     <form toolname="find" tooldescription="Find a car.">
    -  <button type="button">Find</button>
    +  <button type="submit">Find</button>
     </form>
    ```
    """
    if not form.tool["autosubmit"] and form.submit_button is None:
        yield (
            "it waits for a person but has no enabled submit button, so every call fails; "
            'add <button type="submit">'
        )


def needless_review(form: ToolForm, context: Context) -> Messages:
    """The form is read-only, so there is nothing for a person to confirm, yet every call waits for a click.
    Add autosubmit.

    ```diff
     output: pip install mkdocs
    +autosubmit: true
    ```
    """
    if form.tool.get("effect") == "read-only" and not form.tool["autosubmit"]:
        yield "it is read-only, yet each call waits for a click; add autosubmit"


def no_behavior(form: ToolForm, context: Context) -> Messages:
    """The block has neither an `action` nor a [behavior](behaviors.md), so nothing answers a call. Add one.
    If your own script answers, write `audit_ignore: [no-behavior]`.

    ```diff
     fields: [{name: q}]
    +action: /search
    ```
    """
    if form.generated and behavior_of(form.tool).is_native and "target" not in form.tool:
        yield (
            "only the site's own script can answer it; add 'action', 'output', 'link', 'lookup' or 'handler'"
        )
