"""The forms that random sequences are tried on, each on a page of its own."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.support.sites import block

AROUND = """# A form

<input id="search" aria-label="Search"> [Elsewhere](other.md)

{}

[Leave](other.md)
"""
SELECTOR = """
autosubmit: true
submit: false
share: true
fields:
  - {name: os, type: buttons, options: [linux, macos], default: linux}
  - name: platform
    type: buttons
    options: [{value: cuda, if: os == "linux", sets: {os: linux}}, cpu]
    default: cuda
  - {name: count, type: integer, default: 1, show_if: platform == "cuda"}
  - {name: note, reset_on: [os]}
examples: [{label: Laptop, args: {os: macos, platform: cpu, note: laptop}}]
output:
  - file: get.txt
    template: get {{ os }} {{ platform }} [{{ count | default("") }}] [{{ note | default("") }}]
"""
TABLE = """
autosubmit: true
fields: [{name: maker, type: buttons, options: [ford, fiat], default: ford}]
lookup: {data: cars.csv, columns: [car, price]}
"""
CARS = {"ford": ["Ka", "Puma", "Focus"], "fiat": ["Tipo", "Uno", "Panda"]}
ORDER = """
action: SERVER
fetch: {timeout: 600}
fields:
  - {name: note}
  - {name: count, default: 1} # A number field would change over to `registerTool` at once.
  - {name: gift, type: checkbox}
"""
# Each sequence begins without the token.
TOKEN = "  - {name: token, private: true, required: true}\n"
# A `fetch` form always registers by script. This one stays with Chromium until the person uses it.
HANDLED = ORDER.replace("action: SERVER\nfetch: {timeout: 600}", "handler: order.js\neffect: reversible")
HANDLER = """export default async ({ note = "", count = "", gift }, { signal }) => {
  const body = new URLSearchParams({ note, count, ...(gift && { gift: "on" }) });
  const response = await fetch("SERVER", { method: "POST", body, signal });
  const reply = await response.json();
  if (response.status >= 500) throw new Error("No answer.");
  if (response.ok) return reply.message;
  throw { problems: reply.errors ?? [{ field: "note", message: reply.error }] };
};"""
# The steps and the rules see the notes of all its rows as one, and its members as the other orders' fields.
ROWS = """
action: SERVER
fetch: {timeout: 600, encoding: json}
fields:
  - {name: lines, type: list, default: [{}], fields: [{name: note}]}
  - {name: amount, type: object, fields: [{name: count, default: 1}]}
  - {name: gift, type: checkbox}
"""
HAND_WRITTEN = """<form toolname="t" tooldescription="Does a thing.">
<input name="note"><input name="count" type="number" value="1"><input name="gift" type="checkbox">
<button type="submit">Submit</button>
</form>
<script>document.addEventListener("submit", (event) => {
  event.preventDefault();
  fetch("SERVER", { method: "POST", body: new URLSearchParams(new FormData(event.target)) }).catch(() => {});
  if (event.agentInvoked) event.respondWith(Promise.resolve("sent"));
})</script>"""


@dataclass(frozen=True)
class Form:
    name: str
    markdown: str
    defaults: dict
    # Besides `note`, which marks each call. Empty if no agent calls this form.
    arguments: tuple = ()
    # The words of a live answer, for the values on show.
    answer: Callable | None = None
    is_reviewed: bool = False
    is_generated: bool = True
    as_input: Callable = dict

    @property
    def has_handler(self):
        return "handler:" in self.markdown


def as_rows(arguments):
    nested = {"note": lambda note: ("lines", [{"note": note}]), "count": lambda n: ("amount", {"count": n})}
    return dict(nested[name](value) if name in nested else (name, value) for name, value in arguments.items())


def command_for(values):
    return f"get {values['os']} {values['platform']} [{values.get('count', '')}] [{values['note']}]"


ORDER_DEFAULTS = {"note": "", "count": "1", "gift": ""}
ORDERS = ({}, {"count": "40"}, {"gift": True}, {"count": "50", "gift": False})
FORMS = [
    Form(
        "selector",
        block(SELECTOR),
        {"note": "", "os": "linux", "platform": "cuda", "count": "1"},
        ({"os": "macos", "platform": "cpu"}, {"os": "linux", "platform": "cuda", "count": 40}),
        command_for,
    ),
    Form("reviewed", block(ORDER + TOKEN), ORDER_DEFAULTS, ORDERS, is_reviewed=True),
    Form("autosubmitted", block(f"autosubmit: true{ORDER}"), ORDER_DEFAULTS, ORDERS),
    Form("hand-written", HAND_WRITTEN, ORDER_DEFAULTS, ORDERS, is_reviewed=True, is_generated=False),
    Form("rows", block(ROWS), ORDER_DEFAULTS, ORDERS, is_reviewed=True, as_input=as_rows),
    Form("table", block(TABLE), {"maker": "ford"}),
    Form("handled", block(HANDLED + TOKEN), ORDER_DEFAULTS, ORDERS, is_reviewed=True),
    Form("handled-at-once", block(f"autosubmit: true{HANDLED}"), ORDER_DEFAULTS, ORDERS),
]


def docs_for(server_url):
    rows = [f"{car},{maker},{len(car)}\n" for maker, cars in CARS.items() for car in cars]
    pages = {f"{form.name}.md": AROUND.format(form.markdown.replace("SERVER", server_url)) for form in FORMS}
    links = " ".join(f"[{form.name}]({form.name}.md)" for form in FORMS)
    pages["order.js"] = HANDLER.replace("SERVER", server_url)
    return {**pages, "other.md": links, "cars.csv": "".join(["car,maker,price\n", *rows])}
