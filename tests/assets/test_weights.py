from benchmarks.weights import weigh

# This one misses its budget, as docs/performance.md says. It must not grow meanwhile.
CEILINGS = {"script for a form with every feature of a widget": 18.5}


def test_each_kind_of_page_keeps_to_its_budget_of_script(browser, tmp_path):
    rows = list(weigh(tmp_path, browser))
    assert len(rows) > 8
    missed = {row.work: float(row.measured.split()[0]) for row in rows if not row.met}
    assert {work: size for work, size in missed.items() if size > CEILINGS.get(work, 0)} == {}
