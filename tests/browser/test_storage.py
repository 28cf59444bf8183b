"""Nothing is lost: reloads, other tabs, links, and storage that is damaged, full or blocked."""

import pytest
from playwright.sync_api import expect

import life
from tests.browser.harness import App

KEY = "life:v1:board"


def stored(app):
    return app.page.evaluate("({...localStorage})")


def test_work_survives_a_closed_tab_and_an_idle_one(app, host):
    idle = App(app.page.context.new_page()).visit(host.site)
    app.press("Random", "Step", "Zoom in", "Settings", "Birth on 6")
    app.page.get_by_label("Colours").select_option("plain")
    app.page.fill("#speed", "33")
    app.page.wait_for_function(f"localStorage['{KEY}']?.includes('\"speed\": 33')")
    cells, place = app.cells(), app.python("list(bench.camera.state[:3])")
    idle.page.set_viewport_size({"width": 900, "height": 700})
    idle.at(0, 0)
    idle.page.close(run_before_unload=True)

    again = App(app.page.context.new_page()).visit(host.site)
    again.shows(1, len(cells))
    assert again.cells() == cells and again.python("list(bench.camera.state[:3])") == pytest.approx(place)
    expect(again.page.locator("#title")).to_contain_text("B36/S23")
    expect(again.page.locator("#speed")).to_have_value("33")

    again.press("Start")
    again.page.wait_for_function("+generation.textContent > 20")
    reached = again.number("generation")
    again.reload().page.wait_for_function(f"+generation.textContent >= {reached}")

    before = stored(app)[KEY]
    again.press("Random")
    app.page.wait_for_function(f"before => localStorage['{KEY}'] !== before", arg=before)
    app.press("Clear")
    app.says("from another tab is now in My patterns")


def test_a_link_carries_the_board_and_spares_the_visitors_own(app, new_tab, host):
    app.press("Random", "Step", "Zoom in", "Share")
    app.shows(1)
    expect(app.page.locator("#link")).not_to_have_value("")
    link, cells = app.page.input_value("#link"), app.cells()

    visitor = new_tab().visit(host.site)
    visitor.press("Step")
    visitor.shows(1, 39)
    own = stored(visitor)[KEY]
    visitor.page.goto("about:blank")
    visitor.visit(link).says("Your own board is kept")
    assert visitor.cells() == cells and visitor.python("bench.camera.zoom") == pytest.approx(
        app.python("bench.camera.zoom")
    )
    visitor.press("Clear")
    visitor.page.mouse.click(*visitor.at(0, 0))
    visitor.shows(0, 1)
    visitor.reload().shows(0, 1)
    assert stored(visitor)[KEY] == own
    visitor.visit(host.site).shows(1, 39)
    visitor.says("from a link is now in My patterns")

    visitor.page.goto("about:blank")
    visitor.visit(link[:-30]).says("link is damaged or incomplete")
    assert stored(visitor)[KEY] == own


@pytest.mark.parametrize(("text", "cause"), [('{"version": 1, "bo', "damaged"), ('{"version": 7}', "newer version")])
def test_unreadable_data_is_set_aside(new_tab, host, text, cause):
    app = new_tab()
    app.page.add_init_script(f"localStorage['{KEY}'] = {text!r}")
    app.visit(host.site).says(f"{cause}.*set aside")
    app.press("Step")
    app.shows(1)
    assert text in stored(app).values() and stored(app)[KEY] != text


FULL = "for (let size = 1 << 22, n = 0; size; ) try { localStorage[n++] = 'x'.repeat(size) } catch { size >>= 1 }"
BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("Denied", "SecurityError") }});
IDBFactory.prototype.open = () => { throw new DOMException("Denied", "SecurityError") };"""


@pytest.mark.parametrize(("script", "cause"), [(FULL, "full"), (BLOCKED, "blocked")], ids=["full", "blocked"])
def test_without_storage_the_app_runs_on_and_offers_a_download(new_tab, host, script, cause):
    app = new_tab()
    app.page.add_init_script(script)
    app.visit(host.site).press("Step", "Step")
    app.says(f"storage is {cause}")
    app.shows(2)
    assert life.pattern(app.download("Download")).generation == 2
