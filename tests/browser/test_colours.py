"""The themes, and styles in browsers that lack the newest CSS functions."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import hosting

SURFACES = {"light": "rgb(255, 255, 255)", "dark": "rgb(20, 27, 34)"}
SWITCHES = {"light": "rgb(135, 147, 159)", "dark": "rgb(102, 119, 138)"}


@pytest.fixture
def old_browser(new_tab, files):
    """The page before Python starts, with functions that Safari 16.4 or Chrome 112 lacks renamed to nonsense."""
    page = files["index.html"]
    for function in (b"light-dark(", b"color-mix(", b"round("):
        page = page.replace(function, b"unknown-" + function)
    with hosting({"index.html": page}) as host:
        tab = new_tab().page
        tab.goto(host.site)
        yield tab


def test_the_theme_setting_overrides_the_system(old_browser):
    switch = old_browser.locator("input[role=switch]:not(:checked)").first
    for system in SURFACES:
        old_browser.emulate_media(color_scheme=system)
        for setting, shown in {"auto": system, "light": "light", "dark": "dark"}.items():
            old_browser.evaluate("theme => document.documentElement.dataset.theme = theme", setting)
            expect(old_browser.locator("html")).to_have_css("color-scheme", shown)
            expect(old_browser.locator("body")).to_have_css("background-color", SURFACES[shown])
            expect(switch).to_have_css("background-color", SWITCHES[shown])


def test_the_opening_picture_fits_the_stage(old_browser):
    picture, stage = (old_browser.locator(part).bounding_box() for part in ("#still svg:visible", "#stage"))
    assert 0.85 * stage["height"] < picture["height"] <= stage["height"]


def test_no_style_needs_light_dark(files):
    assert not [name for name in ("index.html", "embed.js") if b"light-dark(" in files[name]]
