"""A damaged link fills in what fits and says so, and does nothing else. FUZZ_CASES=2000 tries more."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support import seed_forms as seeds
from tests.support.fuzzing import damaged_json, outcomes_in_batches, spliced
from tests.support.sites import block

MORE_FIELDS = """
  - {name: day, type: date}
  - {name: tint, type: color}
  - {name: level, type: range}
  - {name: text, type: textarea}
  - {name: many, options: [a, b], multiple: true}
  - {name: agreed, type: checkbox}
  - {name: secret, type: password}
  - {name: own, type: hidden, default: kept}
  - {name: ports, type: list, of: integer}
  - {name: users, type: list, max: 3, fields: [{name: login}, {name: admin, type: boolean}]}
  - {name: db, type: object, fields: [{name: host}, {name: port, type: integer}]}
checks:"""
NESTED = {"ports": [80, 443], "users": [{"login": "ada", "admin": True}], "db": {"host": "h", "port": 1}}
SOUND = {
    "os": "macos",
    "plan": "large",
    "size": "8",
    "extras": "docs",
    "seats": "3",
    "who": "you",
    "day": "2030-12-31",
    "tint": "#112233",
    "level": "7",
    "text": "a\nb",
    "many": "b",
    "agreed": "on",
    **{name: json.dumps(value) for name, value in NESTED.items()},
}
NAMES = [*SOUND, "secret", "own", "__proto__", "constructor", "elements", ""]
VALUES = [*SOUND.values(), "", "-1", "1e999", "NaN", "\0", "\r", "𝄞", "<img src=x>", "{{ os }}", "x" * 3000]
LINKS_PER_VISIT = 200
PIECES = "& = % %00 %ff %ed%a0%80 %2 + # ? ; é < webmcp:t&".split()
# The form's own listener came first, so it has run when this one does.
FOLLOW = """async (fragment) => {
  const form = document.forms[0];
  history.replaceState(null, "", "#");
  const followed = new Promise((done) => addEventListener("hashchange", done, { once: true }));
  location.hash = fragment;
  await followed;
  const sent = new FormData(form);
  return {
    told: form.querySelector(".webmcp-status").textContent,
    unshared: [sent.get("secret"), sent.get("own")],
    images: document.images.length,
  };
}"""
FOLLOW_EACH = f"""async (fragments) => {{
  const seen = [];
  for (const fragment of fragments) seen.push(await ({FOLLOW})(fragment));
  return seen;
}}"""


def damaged_link(rng):
    pairs = rng.sample(list(SOUND.items()), rng.randint(1, len(SOUND)))
    pairs += [(rng.choice(NAMES), rng.choice(VALUES)) for _ in range(rng.randint(0, 4))]
    if rng.random() < 0.3:
        name = rng.choice(list(NESTED))
        pairs = [pair for pair in pairs if pair[0] != name]
        pairs.append((name, json.dumps(damaged_json(rng, NESTED[name]))))
    query = urlencode(rng.sample(pairs, len(pairs)))
    return "#webmcp:t&" + rng.choice([query, spliced(rng, query, PIECES)])


def test_a_damaged_link_leaves_a_form_that_works(open_page):
    tab = open_page(
        block(seeds.WIDGET.replace("\nchecks:", MORE_FIELDS)), {"plans.yml": seeds.FILES["plans.yml"]}
    )
    tab.page.add_init_script("sessionStorage.clear()")
    tab.go("#webmcp:t&who=first")
    expect(tab.result()).to_contain_text("run first")

    def judge(link, seen):
        assert (seen["unshared"], seen["images"]) == (["", "kept"], 0), link
        assert seen["told"].startswith("A link filled in this form"), (seen, link)
        return "in part" if "no longer fit" in seen["told"] else "whole"

    def follow(links):
        # The draft keeps each text that a link replaces, so one visit would grow ever slower.
        for start in range(0, len(links), LINKS_PER_VISIT):
            tab.go("#webmcp:t&who=again").page.reload()
            expect(tab.result()).to_contain_text("run again")
            yield from tab.page.evaluate(FOLLOW_EACH, links[start : start + LINKS_PER_VISIT])

    assert outcomes_in_batches(damaged_link, follow, judge, 100) == {"whole", "in part"}
    tab.page.evaluate(FOLLOW, "#webmcp:t&who=last&plan=large&seats=3")
    expect(tab.result()).to_contain_text("run last 36")
    assert [url for url in tab.requests if url.split("#")[0] != tab.root and "/assets/" not in url] == []


def test_a_link_past_8000_characters_is_neither_made_nor_followed(open_page):
    tab = open_page(block("share: true\nfields: [{name: q}]\noutput: x"))
    start, field = "#webmcp:t&q=", tab.page.get_by_label("Q")
    fits = "x" * (8000 - len(start))
    tab.go(start + fits)
    expect(field).to_have_value(fits)
    tab.page.get_by_role("button", name="Copy link").click()  # The page's own address comes on top.
    expect(tab.status()).to_have_text("There is too much text for a link.")
    tab.go(f"{start}{fits}x")
    expect(tab.status()).to_contain_text("no longer fit")
    expect(field).to_have_value("")
