import pytest

from tests.support import engines


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with engines.firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with engines.webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser
