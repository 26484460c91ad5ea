"""Each rule, on problems and on near misses."""

from pathlib import Path

import pytest

from mkdocs_webmcp.audit.auditor import Auditor
from mkdocs_webmcp.audit.rules import RULES
from mkdocs_webmcp.built.scan.pages import read_page
from mkdocs_webmcp.built.site import Site

SITE = Site(Path("missing"), url="https://example.com/docs/")
AUTO = "toolautosubmit"
BLOCK = "data-webmcp-behavior"


def form(content="", attributes="", name="t", description="Does a thing.", button="Go"):
    submit = f"<button>{button}</button>" if button else ""
    return f'<form toolname="{name}" tooldescription="{description}" {attributes}>{content}{submit}</form>'


def field(attributes="", name="q"):
    return f'<input name="{name}" toolparamdescription="Query" {attributes}>'


def radios(attributes=""):
    return f'<input type="radio" name="r" value="red" {attributes}><input type="radio" name="r" value="blue">'


def register(name):
    return f"<script>document.modelContext.registerTool({{ name: '{name}', toolName: 't' }})</script>"


def many(count, start=0, attributes=""):
    return "".join(form(attributes=attributes, name=f"t{start + number}") for number in range(count))


def served(count, attributes=f"{AUTO} {BLOCK}=output data-webmcp-effect=read-only"):
    """Pages of up to 40 tools."""
    return tuple(many(min(40, count - start), start, attributes) for start in range(0, count, 40))


# Each rule's problems, with a part of their message; then its near misses. A tuple is several pages.
CASES = {
    "too-many-tools": (
        {many(41): "has 41 tools", served(129): "more than 128", served(170): "more than 128"},
        [many(40), served(128), served(128) * 2, served(129, "")],
    ),
    "missing-name": (
        {'<form tooldescription="Find"><button></button></form>': "described as 'Find'"},
        ["<form>"],
    ),
    "invalid-name": ({form(name="a b"): "'a b'", form(name=""): "use 1 to 128"}, [form(name="A.b_9")]),
    "missing-description": (
        {
            form(description=" "): "agents cannot tell",
            "<form toolname=t><button></button>": "does not register",
        },
        [form()],
    ),
    "duplicate-name": (
        {form() * 2: "ignores this one"},
        [form() + form(name="T"), form() + f"<template>{form()}</template>", (form(), form())],
    ),
    "double-registration": (
        {
            form("", '[formRoot]="f"'): "provideExperimentalWebMcpForms()",
            form() + register("t"): "then throws",
            form() + "<script>const it = {run() {}, name: `t`}; registerTool(it)</script>": "then throws",
        },
        [
            form() + register("t2"),
            form() + "<script>registerTool({name: 'u', schema: {name: 't'}}); track({name: 't'})</script>",
            form() + "<script>\n// registerTool({name: 't'})\n</script>",
            form() + "<pre>registerTool({name: 't'})</pre>",
            form("", '[formGroup]="f"'),
        ],
    ),
    "risky-autosubmit": (
        {
            form("", 'toolautosubmit="False"'): "turns autosubmit on",
            form("", f"{AUTO} data-webmcp-effect=financial"): "its effect is 'financial'",
            form(field("type=password"), AUTO): "takes a password",
            form(field('autocomplete="billing cc-number"'), AUTO): "a card",
            form(field(name="cardNumber"), AUTO): "a card",
            form("", AUTO, "deleteAccount"): "its name says 'delete'",
            form("", AUTO, "purge-history"): "its name says 'purge'",
            form("", AUTO, "find-and-remove"): "its name says 'remove'",
            form("", AUTO, "order-part"): "its name says 'order'",
            form("", AUTO, "change_my_password"): "its name says 'change my password'",
            form("", AUTO, button="<b>Pay</b> now"): "its button says 'pay'",
        },
        [
            *(
                form("", AUTO, name)
                for name in "payload-size sender order-status track-order book-search get-purchase".split()
            ),
            *(form("", AUTO, name) for name in "sort-order pay-calculator postcode undelete".split()),
            *(form("", AUTO, name) for name in "email-validator transfer-time".split()),
            form(field(name="discard") + field(name="card-title"), AUTO, description="Does not delete."),
            form(field("type=password"), "", "delete-account"),
            form("", f"{AUTO} data-webmcp-effect=read-only", "remove-duplicates"),
        ],
    ),
    "unstated-effect": (
        {
            form("", f"{AUTO} method=POST"): "it posts",
            form("", f"{AUTO} action=///example.org/"): "goes to another origin",
            form("", f"{AUTO} data-webmcp-effect=destructve"): "did you mean 'destructive'?",
            form("<button formaction=//example.org/></button>", AUTO): "goes to another origin",
            form("", f"{AUTO} {BLOCK}=handler"): "runs a handler",
            form("", f"{AUTO} method=post data-webmcp-effect=readonly"): "did you mean 'read-only'?",
        },
        [
            form("", "method=post"),
            form("", f"{AUTO} action=https://EXAMPLE.com/search"),
            form("", f"{AUTO} action=/search"),
            form("", f"{AUTO} action=https://example.com:443/"),
            form("", f"{AUTO} action=javascript:void(0)"),
            form("", f"{AUTO} method=post data-webmcp-effect=reversible"),
        ],
    ),
    "no-submit-button": (
        {form("<button type=button></button><button disabled></button>", button=""): "every call fails"},
        [
            form("", AUTO, button=""),
            form("<input type=image>", button=""),
            form("", "id=f", button="") + "<button form=f>",
        ],
    ),
    "lost-parameter": (
        {
            form('<label>Your mail <input id="userMail"></label>'): "(an id is not enough), "
            'so the agent cannot fill it in; add name="user-mail"',
            form(
                "<input type=hidden name=c><input type=checkbox name=c>"
            ): "2 controls (hidden, checkbox) share",
        },
        [
            form("<input disabled><input readonly><input type=checkbox hidden><input type=file>"),
            form(
                "<input type=hidden name=h><input type=hidden name=h><button name=b></button><button name=b>"
            ),
            form(field() + field("disabled")),
        ],
    ),
    "exposed-field": (
        {
            form(field('style="color: red; display : none"')): "which people cannot see",
            form(f'<div style="position:absolute;left:-5000px">{field()}</div>'): "which people cannot see",
            form(f'<p class="hidden">{field()}</p>'): "which people cannot see",
            form(field(name="_gotcha")): "the honeypot '_gotcha'",
            form(field(name="fax"), "netlify-honeypot=fax"): "the honeypot 'fax'",
            form(field("type=hidden")): "remove its toolparamdescription",
        },
        [
            form("<input type=hidden name=csrf_token value=1>"),
            form(field("hidden readonly", "_gotcha") + field(name="honey")),
            f"<div hidden>{form(field(), 'hidden')}</div>",
            form("<label><input type=checkbox name=c hidden>Styled</label>"),
            form(field('class="hidden md:block" style="opacity: 0.5; margin-left: -9999px"')),
        ],
    ),
    "dropped-pattern": (
        {
            form(field('pattern="[a-z-]+"')): r"write \- for a hyphen",
            form("<label>T<textarea name=t pattern=a></textarea></label>"): "on the textarea 't'",
        },
        [form(field(r'pattern="[a-z\-]+"') + field(r'type=date pattern="\d+"', "d"))],
    ),
    "slow-pattern": (
        {form(field('pattern="(a+)+"')): "write 'a+'", form(field('pattern=".*,.*,.*,.*,"')): "'maxlength'"},
        [form(field('pattern="[a-z]+(-[a-z]+)*"') + field('pattern=".*,.*,.*,.*," maxlength=40', "d"))],
    ),
    "invisible-characters": (
        {
            form(description="Find\U000e0041\U000e0042"): "(U+E0041, U+E0042)",
            form(description="pa\u200dy"): "U+200D",
            form(description="שלום \u202eabc"): "U+202E",
            form(description="😀\ufe0f\ufe01"): "(U+FE01)",
            form("<label>S<select name=s><option>a\u200bb</select></label>"): "the parameter 's'",
        },
        [
            form(description=text)
            for text in (
                "می\u200cخواهم API\u200cها",
                "👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3",
                "שלום\u200f",
                "a\xa0b\n",
                "Bei\xadspiel",
            )
        ]
        + [form(description="🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f")],
    ),
    "name-conflict": (
        {(form(), form(field())): "the page 0.html has a tool of this name with another inputSchema"},
        [(form(), "<html lang=fr>" + form(description="Autre"))],
    ),
    "needless-review": ({form("", "data-webmcp-effect=read-only"): "add autosubmit"}, [form()]),
    "no-behavior": ({form("", f"{BLOCK}=plain"): "add 'action'"}, [form("", f"{BLOCK}=plain action=x")]),
    "undescribed-parameter": (
        {
            form('<input name=q placeholder="Part no">'): "placeholder is not read, so repeat 'Part no'",
            form(f"<fieldset><legend>Colour</legend>{radios()}</fieldset>"): "a legend is not read",
            form("<input type=date name=d>"): "add a <label>",
        },
        [form("<label>Q<input name=q></label><input name=r aria-description=R>")],
    ),
    "misplaced-description": (
        {
            form(
                radios("toolparamdescription=Colour")
            ): "on a single radio of the group 'r'; move it to a new",
            form(
                f"<fieldset toolparamdescription=C><fieldset>{radios()}</fieldset></fieldset>"
            ): "the nearest",
        },
        [form(f"<fieldset toolparamdescription=Colour>{radios()}</fieldset>")],
    ),
    "repeats-schema": (
        {
            form(description="Search. Parameters: q"): "lists fields",
            form(
                field(name="make") + field(name="year") + field(name="fuel"),
                description="By make, year, fuel",
            ): "fields",
            form(f'<fieldset toolparamdescription="Red or blue">{radios()}</fieldset>'): "lists its options",
            form("<label>From 1-10<input type=number name=n min=1 max=10></label>"): "lists its limits",
        },
        [
            form(field(name="make") + field(name="model"), description="Perform a car make/model search"),
            form(f'<fieldset toolparamdescription="Colour (default: red, blue)">{radios()}</fieldset>'),
        ],
    ),
    "unsuitable-form": (
        {
            form("<div contenteditable></div>"): "a custom control",
            form(f"<div data-show-if=x>{field()}</div>"): "depend on others",
            form("<div data-step=1></div><div data-step=2></div>"): "several steps",
        },
        [form(field("role=combobox") + "<sl-icon name=car></sl-icon><p x-show=busy class=step></p>")],
    ),
    "rounded-number": (
        {
            form(field("type=number step=0.01")): "12345.67 becomes 12345.7",
            form(field("type=number step=any max=5")): "to six digits",
            form(field("type=number max=9999999999")): "to six digits",
        },
        [form(field("type=number")), form(field("type=number step=0.1 max=120"))],
    ),
    "over-budget": (
        {
            form(name="n" * 31): "keep it to 30",
            form(f"<label>{'x' * 151}<input name=q></label>"): "keep it to 150",
        },
        [form(name="n" * 30, description="x" * 500)],
    ),
}


def findings_on(pages):
    auditor = Auditor(SITE, {})
    for index, html in enumerate(pages if isinstance(pages, tuple) else [pages]):
        auditor.add(read_page(SITE, f"{index}.html", html.encode()))
    return auditor.findings


@pytest.mark.parametrize(
    ("rule", "pages", "message"),
    [(rule, *problem) for rule, (problems, _) in CASES.items() for problem in problems.items()],
    ids=lambda value: value if value in RULES else "",
)
def test_a_problem_is_found_by_its_rule_alone(rule, pages, message):
    (finding,) = findings_on(pages)
    assert (finding.rule, finding.level) == (rule, RULES[rule].level)
    assert message in finding.message


@pytest.mark.parametrize("pages", [miss for _, misses in CASES.values() for miss in misses], ids=lambda _: "")
def test_a_near_miss_is_no_finding(pages):
    assert findings_on(pages) == []


FROM_BLOCKS = {
    "quoted-twice",
    "accidental-path",
    "unquoted-text",
    "literal-secret",
    "suspect-effect",
    "never-true",
    "likely-slip",
    "renamed-for-mcp",
    "unencrypted-credential",
}  # With their blocks.


def test_every_rule_has_cases_here_or_with_its_setting():
    assert {*CASES, "origin-trial", *FROM_BLOCKS} == set(RULES)
