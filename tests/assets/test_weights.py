from benchmarks.weights import weigh


def test_each_kind_of_page_keeps_to_its_budget_of_script(browser, tmp_path):
    rows = list(weigh(tmp_path, browser))
    assert len(rows) > 8
    assert {row.work: row.measured for row in rows if not row.met} == {}
