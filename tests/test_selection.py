"""Which tests `make test-quick` runs."""

import pytest

from tests.support.sites import ROOT
from tests.support.slow import SLOW_TESTS


@pytest.mark.parametrize("start", SLOW_TESTS)
def test_the_list_of_slow_tests_is_current(start):
    file, _, name = start.partition("::")
    assert f"def {name}" in (ROOT / file).read_text("utf-8")


class TestWithAFixtureThatNeedsABrowser:
    @pytest.fixture
    def chromium_path(self):
        """Stands in for the real one, so that the test runs without Chromium too."""

    @pytest.fixture
    def tab(self, chromium_path):
        pass

    def test_it_is_marked(self, request, tab):
        assert request.node.get_closest_marker("browser")

    def test_its_neighbour_is_not(self, request):
        assert not request.node.get_closest_marker("browser")
