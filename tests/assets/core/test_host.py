"""What a page gets from the core and the views, tried in Node with a scripted host."""

import json
import subprocess

import pytest

from mkdocs_webmcp.wording import words
from tests.support.sites import ROOT, form_of, spec_of, texts, write

pytestmark = pytest.mark.usefixtures("node_modules")

FETCH = "action: https://example.com/x\nfields: [{name: q}]\nfetch: true\n"
HANDLER = "handler: h.js\nfields: [{name: q}, {name: token, private: true, required: true}]"


@pytest.fixture
def answer_of(tmp_path):
    write(tmp_path, {"h.js": "", "t.csv": "name,size\nash,10\nbirch,\ncedar,9\ndate,100\n"})
    phrases = {key: text for section in words("en").values() for key, text in section.items()}

    def answer_of(body, values=None, **script):
        form = form_of(body, docs_dir=tmp_path)
        url = form.get("action") or (form.a["href"] if form.a else "")
        job = json.dumps(
            {"spec": spec_of(form), "url": url, "words": phrases, "input": values or {}, **script}
        )
        return json.loads(
            subprocess.check_output(["node", ROOT / "tests/support/core_host.js"], input=job.encode())
        )

    return answer_of


def texts_in(nodes):
    """The texts of a view's nodes, in order."""
    return [
        text
        for node in filter(None, nodes)
        for text in ([node] if isinstance(node, str) else texts_in(node[2:]))
        if text.strip()
    ]


@pytest.mark.parametrize(
    ("body", "is_native", "has_effect"),
    [
        ("action: /x", True, False),
        ("action: /x\nmethod: post", True, True),
        ("action: /x\nmethod: post\neffect: read-only", True, False),
        ("output: x", False, False),
        (f"{FETCH}method: get", False, True),
        (f"{FETCH}method: get\neffect: read-only", False, False),
        (HANDLER, False, False),
        (f"{HANDLER}\neffect: reversible", False, True),
    ],
)
def test_a_spec_tells_who_submits_and_whether_that_has_an_effect(answer_of, body, is_native, has_effect):
    answer = answer_of(body)
    assert (answer["isNative"], answer["hasEffect"]) == (is_native, has_effect)


@pytest.mark.parametrize(
    "script",
    [
        {"failure": "TimeoutError"},
        {"failure": "TypeError"},
        {"reply": {"status": 504}},
        {"reply": {"isHtml": True, "text": "<p>Log in"}},
    ],
)
def test_only_a_request_with_an_effect_has_an_unknown_outcome(answer_of, script):
    posted, read = answer_of(FETCH, **script), answer_of(f"{FETCH}method: get\neffect: read-only", **script)
    assert (posted["status"], posted["isUnknown"]) == ("error", True)
    assert (read["status"], read.get("isUnknown")) == ("error", None)
    for key in ("text", "summary"):
        assert posted[key] == f"{read[key]} The outcome is unknown: check before sending again."


@pytest.mark.parametrize("script", [{"failure": "Offline"}, {"reply": {"status": 400}}])
def test_a_request_that_was_refused_or_never_sent_has_a_known_outcome(answer_of, script):
    answer = answer_of(FETCH, **script)
    assert (answer["status"], answer.get("isUnknown")) == ("error", None)


def test_a_posted_form_shows_thanks_and_a_get_shows_the_reply(answer_of):
    reply = {"text": '{"message":"Got it"}'}
    posted, read = (answer_of(FETCH + more, {"q": "a b"}, reply=reply) for more in ("", "method: get"))
    assert [
        (one["url"], one["method"], one.get("body")) for one in posted["requests"] + read["requests"]
    ] == [
        ("https://example.com/x", "post", [["q", "a b"]]),
        ("https://example.com/x?q=a%20b", "get", None),
    ]
    assert (posted["text"], posted["summary"], posted["nodes"]) == (reply["text"], "Got it", [])
    assert texts_in(read["nodes"])[:2] == ["HTTP 200", "Copy"]


@pytest.mark.parametrize(
    "handler",
    [
        "export default ({token}) => ({said: token});",
        "export default ({token}) => { throw new Error(token); };",
        "export default () => 1; export const validate = ({token}) => [{field: 'q', message: token}];",
    ],
)
def test_no_answer_has_a_private_value(answer_of, handler):
    answer = answer_of(HANDLER, {"token": "s3cret"}, handler=handler)
    assert "[private]" in answer["text"]
    assert "s3cret" not in json.dumps(answer)


def test_a_short_private_value_does_not_break_what_is_drawn(answer_of):
    body = f"{HANDLER}\nnotes: ['See *this*.']"
    answer = answer_of(body, {"token": "em"}, handler="export default () => 'item em';")
    assert answer["nodes"][0][2] == "item [private]"
    assert answer["notes"][0]["nodes"] == ["See ", ["em", {}, "this"], "."]


@pytest.mark.parametrize("is_call", [True, False])
def test_only_an_agent_is_told_to_ask_the_person(answer_of, is_call):
    answer = answer_of(HANDLER, agentInvoked=is_call)
    assert (answer["status"], "Ask the person" in answer["text"]) == ("invalid", is_call)


def test_a_person_can_read_a_link_and_an_agent_can_open_it(answer_of):
    body = """
        fields: [{name: q, type: textarea}, {name: empty}]
        attributes: {target: _blank}
        notes: [Check it.]
        link: https://example.com/x?title={{ q }}&labels={{ empty }}"""
    answer = answer_of(body, {"q": "a=b & é\n\u202e"})
    url = answer["opens"]
    assert url == "https://example.com/x?title=a%3Db%20%26%20%C3%A9%0A%E2%80%AE&labels="
    assert answer["text"] == f"{url}\n\nNote: Check it."
    assert answer["nodes"][0][2][1] == {"href": url, "target": "_blank", "dir": "ltr"}
    assert texts_in(answer["nodes"]) == ["https://example.com/x", "title: a=b & é\n%E2%80%AE", "Check it."]


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ({"sort": None}, ["ash", "birch"]),
        ({"sort": {"column": 1, "isDescending": False}}, ["cedar", "ash"]),
        ({"sort": {"column": 1, "isDescending": True}, "pages": 2}, ["date", "ash", "cedar", "birch"]),
        ({"sort": {"column": 7, "isDescending": True}}, ["ash", "birch"]),
    ],
)
def test_a_table_is_drawn_with_the_persons_sort_and_pages(answer_of, table, names):
    drawn = texts_in(answer_of("lookup: {data: t.csv, limit: 2}", table=table)["nodes"])
    assert [text for text in drawn if text in ("ash", "birch", "cedar", "date")] == names
    assert ("Show more" in drawn) == (len(names) < 4)


@pytest.mark.parametrize(("status", "is_late"), [(502, False), (520, False), (504, True), (524, True)])
def test_only_a_gateways_timeout_is_told_as_one(answer_of, status, is_late):
    summary = answer_of(FETCH, reply={"status": status})["summary"]
    assert ("in time" in summary, "no valid answer" in summary) == (is_late, not is_late)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("min: 1, step: 1", "Use a whole number."),
        ("min: 0.25, step: 1", "in steps of 1."),
        ("step: 5", "in steps of 5."),
    ],
)
def test_steps_of_one_ask_for_a_whole_number(keys, message):
    assert message in texts(f"fields: [{{name: n, type: number, {keys}}}]\noutput: x", {"n": 1.5})[0]
