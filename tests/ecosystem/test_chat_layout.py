"""A split form in a chat, whose frame takes its height from the form."""

import pytest

from tests.assets.views.test_layout import SPLIT
from tests.support.chat import APPS, Chat, view_of
from tests.support.hosts import needs_hosts
from tests.support.mcp_client import mcp_agent
from tests.support.sites import build_site

pytestmark = needs_hosts


@pytest.mark.usefixtures("node_modules")
def test_its_parts_are_tabs_and_its_height_settles(browser, tmp_path):
    with mcp_agent(build_site(tmp_path, {"index.md": SPLIT}), **APPS) as agent:
        view = view_of(agent, "t")
    with browser.new_context() as context:
        chat = Chat(context.new_page(), view, {"f1": "this"})
        chat.shows("run this")
        chat.press("Run this", "tab")
        chat.shows("run this", "[role=tabpanel]:visible")
        for width in (900, 380):
            chat.tab.locator("iframe").evaluate(
                "(frame, width) => { frame.style.width = `${width}px` }", width
            )
            chat.view.wait_for_function("(width) => innerWidth === width", arg=width)
            chat.press("long.txt", "tab")
            chat.fits()
            assert 200 < chat.view.locator(".webmcp-pane").bounding_box()["height"] < 600
        assert chat.troubles == []
