import pytest

from tests.dicegrader.browsers import WIDE, Page, start_browser


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def any_page(request, tmp_path_factory):
    with start_browser(request.param, tmp_path_factory.mktemp("profile")) as browser:
        yield Page(browser)


@pytest.fixture
def page(any_page):
    any_page.errors.clear()
    any_page.resize(WIDE)
    yield any_page
    assert any_page.errors == []
