"""The browser tests' own instrument."""

from tests.support.sites import write

PAGE = """<form toolname="t" tooldescription="d" toolautosubmit><button></button></form><script>
onsubmit = (event) => {
  event.preventDefault();
  event.respondWith(new Promise((resolve) => { window.respond = resolve; }));
};
</script>"""


def test_a_round_trip_never_overtakes_an_answer(visit, tmp_path):
    tab = visit(write(tmp_path, {"index.html": PAGE})).go()
    for _ in range(20):
        call = tab.start()
        assert tab.is_open(call)
        seen = "(n) => { respond('a'); return roundTrip().then(() => calls[n].answer); }"
        assert tab.page.evaluate(seen, call) == "a"
        assert not tab.is_open(call)
    assert [tool["name"] for tool in tab.tools()] == ["t"]
