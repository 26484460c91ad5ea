import pytest

from tests.long_runs import CALLS, DAMAGE, RUNS, Run, perform
from tests.support.sites import ROOT, write


def test_the_counts_add_up():
    totals = [sum(run.total for run in RUNS.values() if run.variable == one) for one in (CALLS, DAMAGE)]
    assert totals == [100_000, 1_000_000]


def test_each_run_names_tests_that_exist():
    for run in RUNS.values():
        source = (ROOT / "tests" / run.file).read_text("utf-8")
        assert all(word in source for word in run.keyword.split(" or ")), run


@pytest.mark.slow
def test_a_total_is_shared_by_the_tests_and_a_failure_is_noticed(tmp_path):
    test = "def test_NAME(): assert __import__('os').environ['FUZZ_CASES'] == '500'\n"
    files = {
        "test_two.py": test.replace("NAME", "count_a") + test.replace("NAME", "count_b"),
        "conftest.py": "def pytest_addoption(parser): parser.addoption('--no-skips', action='store_true')",
    }
    run = Run(DAMAGE, 2000, str(write(tmp_path, files) / "test_two.py"), "count")
    assert [perform(run, percent) for percent in (50, 100)] == [(1000, True), (2000, False)]
