"""A handout in real JupyterLab, which listens on this machine alone."""

import json
import os
import re
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from clusterlib.__main__ import main

pytestmark = pytest.mark.browser
SETTINGS = [
    "--ip=127.0.0.1",
    "--port=0",
    "--no-browser",
    "--allow-root",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture
def lab(tmp_path):
    main(["notebooks", str(tmp_path / "class"), "--chapters", "2", "10"])
    private = ("CONFIG_DIR", "RUNTIME_DIR", "DATA_DIR")
    env = {f"JUPYTER_{name}": str(tmp_path / name) for name in private}
    env["JUPYTER_TOKEN"] = secrets.token_hex()
    command = [sys.executable, "-m", "jupyterlab", *SETTINGS]
    with subprocess.Popen(
        command, cwd=tmp_path / "class", env=os.environ | env
    ) as server:
        try:
            deadline = time.monotonic() + 120
            while not (found := list(tmp_path.glob("RUNTIME_DIR/jpserver-*.html"))):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            yield json.loads(next(found[0].parent.glob("jpserver-*.json")).read_text())
        finally:
            server.terminate()


def opened(browser, lab, name):
    page, outside = browser.new_page(viewport={"width": 1200, "height": 900}), []
    page.set_default_timeout(120_000)
    page.route(
        lambda url: not url.startswith(lab["url"]),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    page.goto(f"{lab['url']}lab/tree/{name}?token={lab['token']}")
    page.get_by_text("| Idle").wait_for()
    return page, outside


def test_a_box_and_an_aside_stand_out_without_the_books_styles(browser, lab):
    page, outside = opened(browser, lab, "02_kmeans.ipynb")
    page.get_by_role("tab", name="Table of Contents").click()
    page.locator(".jp-TableOfContents").get_by_text("Lloyd's algorithm").click()
    box = page.locator(".algorithm", has_text="Algorithm 2.1")
    expect(box.locator("li")).to_have_count(4)
    expect(box).to_have_css("border-top-style", "solid")
    aside = page.locator("blockquote", has_text="In clusterlib").first
    expect(aside).to_have_css("border-left-style", "solid")
    assert outside == []


def test_a_handout_runs_and_its_slider_runs_the_method_again(browser, lab):
    page, outside = opened(browser, lab, "10_parzen.ipynb")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    page.get_by_text("not attempted yet").nth(1).wait_for(state="attached")
    assert (
        page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    )

    page.get_by_role("tab", name="Table of Contents").click()
    page.locator(".jp-TableOfContents").get_by_text("How wide a window?").click()
    widget = page.locator(".widget-interact")
    picture = widget.locator("img")
    expect(picture).to_have_attribute("alt", re.compile(r"h = 0\.03$"), timeout=60_000)
    widget.get_by_role("slider").press("ArrowRight")
    # No stored frame has this width.
    expect(picture).to_have_attribute(
        "alt", re.compile(r"h = 0\.0338$"), timeout=60_000
    )
    assert outside == []
