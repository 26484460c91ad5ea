"""Blocks with lists, objects and the other values that HTML cannot describe."""

PLANS = "small: {workers: 2, roles: [reader]}\nlarge: {workers: 16, roles: [reader, admin]}\n"
SERVER = """autosubmit: true
share: true
data: {plans: plans.yml}
let: {plan: "plans[size]"}
fields:
  - {name: size, type: buttons, options_from: plans, default: large}
  - {name: workers, type: integer, default: 2, max_from: plan.workers}
  - {name: ports, type: list, of: {type: integer, min: 1}, default: [80]}
  - name: users
    type: list
    max: 3
    fields:
      - {name: login, required: true, pattern: "[a-z]+"}
      - {name: role, type: radio, options_from: plan.roles, default: reader}
      - {name: key, show_if: "role == 'admin'", default_from: "login ~ '.pub'"}
      - {name: password, type: password}
    checks:
      - {if: "login == 'root' and role != 'admin'", field: role, message: "{{ login }} is an admin."}
  - name: db
    type: object
    fields: [{name: host, required: true}, {name: port, type: integer}]
  - {name: tls, type: boolean}
  - {name: extra, type: json}
output: >-
  {{ {'workers': workers, 'ports': ports, 'users': users, 'db': db, 'tls': tls | default('unset'),
  'extra': extra | default('unset')} | tojson }}
examples:
  - {label: A team, args: {users: [{login: ada, role: admin}, {login: bo}], tls: false, extra: {a: [1, "2"]}}}
  - {args: {users: [{login: ada}, {}]}, invalid: "users[1].login"}
"""
DEFAULTS = {"workers": 2, "ports": [80], "users": [], "db": {}, "tls": "unset", "extra": "unset"}
