import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "Put chromium on the PATH, or set CHROMIUM to a browser's path."
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(
            executable_path=program,
            args=offline,
            ignore_default_args=["--hide-scrollbars"],
        )


@pytest.fixture
def page(browser):
    """A phone's screen, on which any request that leaves the disk is a fault."""
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert faults == []
    page.close()
