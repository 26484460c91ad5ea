"""Sound blocks and files that between them use every key, for the fuzz tests to damage."""

import json

import yaml

from tests.support.sites import block

HEADER = ["name", "price", "since", "opens", "stocked", "tags", "version", "page"]
ROWS = [
    ["Łódź", "$1,200.50", "2030-12-31", "14:30", "yes", "C, C++", "3.10", "index.md"],
    ["O'Neill", "7", "31 Dec 2029", "2:30 PM", "no", "Go", "3.9.1", "/index.md#top"],
    ["ash", "($5)", "2030-01-02", "09:00", "✓", "C", "3.9", "index.md"],
    ["birch", "12.25", "n/a", "", "no", "Go; C", "4", ""],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
PLANS = {
    "small": {"price": 2.5, "sizes": [1, 2], "gpu": False},
    "large": {"price": 12, "sizes": [2, 8], "gpu": True},
}


def as_text(rows, suffix):
    """A table whose first row is its header, in the format of a file's suffix."""
    records = [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]
    if suffix == "json":
        return json.dumps(records, indent=1, ensure_ascii=False)
    if suffix == "yml":
        return yaml.safe_dump(records, allow_unicode=True, sort_keys=False)
    if suffix == "md":
        return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])
    separator = {"csv": ",", "tsv": "\t"}[suffix]
    return "".join(separator.join(f'"{c}"' if separator in c else c for c in row) + "\n" for row in rows)


FILES = {
    "index.md": "# Home",
    "plans.yml": yaml.safe_dump(PLANS),
    "t.csv": as_text([HEADER, *ROWS], "csv"),
    "h.js": "export default (values) => values;",
}

WIDGET = """
autosubmit: true
submit: false
share: true
data:
  plans: plans.yml
fields:
  - name: os
    type: buttons
    options: [linux, macos]
    default: linux
    default_from: visitor.os
  - name: plan
    options_from: plans
    default: small
  - name: size
    type: radio
    options_from: plans[plan].sizes
    default_from: plans[plan].sizes | first
    reset_on: [plan]
  - name: extras
    type: checkboxes
    group: More
    options:
      - value: gpu
        label: A GPU
        if: plans[plan].gpu and os == "linux"
      - docs
  - name: seats
    type: integer
    min: 1
    max: 9
    default: 2
    show_if: plan == "large"
  - name: who
    pattern: '[a-z ]+'
    maxlength: 20
    default: me
checks:
  - if: seats > 8
    field: seats
    message: Not {{ seats }}.
output:
  - title: For {{ os }}
    language: bash
    file: '{{ plan }}.sh'
    template: |
      run {{ who | shell_quote }} {{ plans[plan].price * seats | default(1) }}
      {% for one in extras %}--{{ one | upper }} {% endfor %}
  - template: size {{ size }}
    if: size != "1"
notes:
  - if: os == "macos"
    level: warning
    text: It is **slow** on [{{ os }}](index.md).
examples:
  - label: Large
    args:
      plan: large
      extras: [gpu]
    contains: --GPU
  - args: {os: macos, extras: gpu}
    invalid: extras
"""
FILTERS = """
autosubmit: true
fields:
  - name: name
  - name: price
    type: number
  - name: since
    type: date
  - name: opens
    type: time
  - name: stocked
    type: checkbox
  - name: tags
    type: checkboxes
lookup:
  SOURCE
  sort: -version
  limit: 2
  columns:
    - name: name
      label: Name
      link: page
    - price
  where:
    name:
      column: [name, tags]
      match: words
    price:
      match: at-most
    tags:
      match: has
"""
LOOKUP = FILTERS.replace("SOURCE", "data: t.csv")
LINK = """
autosubmit: true
fields:
  - name: q
    default: a b
  - name: level
    type: range
    max: 5
link: /index.md?q={{ q }}&level={{ level | round }}
examples:
  - args: {q: x}
    contains: q=x
"""
REQUEST = """
effect: reversible
action: /kilns/{{ id }}
method: patch
fields:
  - name: token
    private: true
    required: true
  - name: id
    type: integer
    required: true
  - name: title
fetch:
  timeout: 5
  headers:
    Authorization: Bearer {{ token }}
  body: "{'kiln': {'title': title}}"
  success_if: status == 200 and reply.id
  answer: Kiln {{ reply.id }} is called {{ title }}.
examples:
  - args: {id: 1}
"""
HANDLER = """
handler: h.js
effect: read-only
live: true
fields:
  - name: key
    private: true
  - name: kind
    type: hidden
    default_from: page.title
"""
NESTED = """
autosubmit: true
share: true
layout: split
data:
  plans: plans.yml
let:
  chosen: plans[plan]
fields:
  - name: plan
    type: buttons
    options_from: plans
    default: large
  - name: seats
    type: integer
    width: half
    min_from: chosen.sizes | first
    max_from: chosen.sizes | last
  - name: ports
    type: list
    default: [80]
    of:
      type: integer
      min: 1
  - name: users
    type: list
    max: 3
    fields:
      - name: login
        required: true
        pattern: '[a-z]+'
      - name: size
        options_from: chosen.sizes
      - name: key
        show_if: login == "root"
        default_from: login ~ ".pub"
    checks:
      - if: login == "nobody"
        field: login
        message: Not {{ login }}.
  - name: db
    type: object
    fields:
      - name: tls
        type: boolean
        default: false
  - name: extra
    type: json
    default: {a: [1]}
output: |
  {% for user in users %}{{ user.login }}{% endfor %} {{ ports | tojson }} {{ db.tls }} {{ extra | tojson }}
examples:
  - label: A team
    args:
      users: [{login: ada}]
      extra: {b: 2}
"""
UPLOAD = """
handler: h.js
effect: reversible
fields:
  - name: picture
    type: file
    required: true
  - name: keys
    type: file
    private: true
    multiple: true
  - name: mood
    type: buttons
    options: [good, bad]
    submits: true
"""
LIST_FILTERS = """
autosubmit: true
fields:
  - name: name
    type: list
    of: text
  - name: stocked
    type: boolean
lookup: t.csv
"""
BLOCKS = [
    *map(block, (WIDGET, WIDGET, LOOKUP, LINK, REQUEST, HANDLER, NESTED, NESTED, UPLOAD, LIST_FILTERS)),
    block(FILTERS.replace("SOURCE", "table: next")),
]
