import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from kmclient import Client
from tests.web.tab import Tab
from tools.processes import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-pings"]

expect.set_options(timeout=20_000)


# Package scope, since Playwright holds this thread's event loop for as long as it runs.
@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH; scripts/test installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), rate_limit=0) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def visit(browser, server):
    """Opens a page in a new browser profile, or beside another. No page may log an error."""
    tabs = []

    def visit(url=server.url, *, beside=None, script=None, network_may_fail=False, **settings):
        settings = {"reduced_motion": "reduce", "locale": "en-GB", **settings}
        context = beside.page.context if beside else browser.new_context(**settings)
        if script:
            context.add_init_script(script)
        tabs.append(Tab(context.new_page(), url, network_may_fail))
        return tabs[-1]

    yield visit
    errors = [error for tab in tabs for error in tab.errors]
    for context in browser.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tab(visit):
    tab = visit()
    tab.expect_status("Your turn")
    return tab


@pytest.fixture
def pair(tab, visit):
    """The host and the guest of a room, on a board of two boxes."""
    guest = visit(tab.host_a_room(rows=1, cols=2))
    tab.expect_status("Your turn")
    guest.expect_status("Gold to move")
    return tab, guest


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client
