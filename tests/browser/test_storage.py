"""Nothing is lost: reloads, other tabs, links, and storage that is damaged, full or blocked."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import life
from tests.browser.harness import App

V1_BOARD = "life:v1:board"
STORED_BY_VERSION_1 = Path(__file__).parent.parent / "app/fixtures/storage-v1.json"
FILL = "for (let size = 1 << 22, n = 0; size; ) try { localStorage[n++] = 'x'.repeat(size) } catch { size >>= 1 }"
WOULD_ASK = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def stored(app):
    return app.page.evaluate("({...localStorage})")


def another_tab(app, url):
    return App(app.page.context.new_page()).visit(url)


def draw(app, cell, population):
    app.page.bring_to_front()
    app.page.mouse.click(*app.at(*cell))
    app.shows(population=population)
    app.settled()


def test_work_survives_a_closed_tab_and_an_idle_one(app, host):
    idle = another_tab(app, host.site)
    app.press("Random", "Zoom in", "Settings", "Birth on 6")
    app.page.get_by_label("Colours").select_option("plain")
    app.page.fill("#speed", "33")
    app.press("Close panel", "Step")
    app.shows(1)
    app.page.wait_for_function("Object.values(localStorage).some(text => text.includes('generation 1'))")
    cells, zoom = app.cells(), app.python("bench.camera.zoom")
    idle.page.set_viewport_size({"width": 900, "height": 700})
    idle.at(0, 0)
    idle.page.close(run_before_unload=True)

    again = another_tab(app, host.site)
    again.shows(1, len(cells))
    assert again.cells() == cells and again.python("bench.camera.zoom") == pytest.approx(zoom)
    expect(again.page.locator("#title")).to_contain_text("B36/S23")
    expect(again.page.locator("#speed")).to_have_value("33")

    again.press("Start")
    again.page.wait_for_function("+generation.textContent > 20")
    reached = again.number("generation")
    again.reload().page.wait_for_function(f"+generation.textContent >= {reached}")


def test_two_tabs_and_clear_leave_their_drawings_in_recent(app, host):
    app.page.clock.set_fixed_time("2031-03-05T14:07:00")
    app.press("Clear")
    draw(app, (0, 0), 1)
    other = another_tab(app, host.site)
    draw(other, (2, 0), 2)
    draw(other, (4, 0), 3)
    other.page.close()
    draw(app, (6, 0), 2)
    app.says("Another tab has changed this board too")
    app.press("Clear")
    app.settled().reload().shows(0, 0)
    app.press("Patterns", "Recent")
    cards = app.page.locator("#recent-boards li")
    expect(cards).to_contain_text(["2 cells", "3 cells"])
    expect(cards.first).to_contain_text("A few cells changed · 5 Mar, 14:07")
    cards.first.get_by_text("Remove").click()
    expect(cards).to_have_count(1)
    app.press("Undo remove")
    cards.nth(1).get_by_text("Open", exact=True).click()
    app.shows(0, 3)


def test_strokes_on_a_large_paused_soup_survive_a_reload(new_tab, host):
    app = new_tab().visit(host.site + "?board=2000x2000")
    app.press("Random", "Settings")
    app.page.get_by_label("Cell size").fill("10")
    app.press("Close panel")
    before = app.settled().number("population")
    app.drag(app.at(-20, 0), app.at(20, 0))
    after = app.settled().number("population")
    assert after > before
    app.reload().shows(0, after)


def test_a_link_carries_the_board_and_spares_the_visitors_own(app, new_tab, host):
    app.press("Random", "Zoom in", "Share", "Step", "Copy link")
    app.says("Copied")
    link, cells = app.page.evaluate("navigator.clipboard.readText()"), app.cells()

    visitor = new_tab().visit(host.site)
    draw(visitor, (9, 9), 37)
    visitor.page.goto("about:blank")
    visitor.visit(link).says("Your own board is kept")
    visitor.shows(1)
    assert visitor.cells() == cells
    assert visitor.python("bench.camera.zoom") == pytest.approx(app.python("bench.camera.zoom"))
    visitor.press("Clear")
    draw(visitor, (0, 0), 1)
    visitor.reload().shows(0, 1)
    visitor.visit(host.site).shows(0, 37)
    visitor.says("from a link is in Patterns, under Recent")

    visitor.page.goto("about:blank")
    visitor.visit(link[:-30]).says("link is damaged or incomplete")
    draw(visitor, (0, 0), 38)
    another_tab(visitor, host.site).shows(0, 38)


def test_what_version_1_stored_opens_whole(new_tab, host):
    app = new_tab()
    app.page.goto(host.site + "licences.txt")
    app.page.evaluate("text => { Object.assign(localStorage, JSON.parse(text)) }", STORED_BY_VERSION_1.read_text())
    app.visit(host.site).shows(100, 121)
    expect(app.page.locator("html")).to_have_attribute("data-theme", "dark")
    app.settled().reload().shows(100, 121)
    app.press("Patterns", "My patterns")
    expect(app.page.locator("#kept input")).to_have_value("Zoë's pulsar")
    app.press("Recent", "Open")
    app.shows(0, 7)


def test_an_emoji_stays_whole_everywhere(app, tmp_path):
    page, names = app.page, app.page.locator("#kept input")
    app.paste("#N Rocket 🚀\nx = 3, y = 1\n3o!")
    app.says("Opened Rocket 🚀")
    app.press("Share", "Copy RLE")
    app.says("Copied")
    assert "Rocket 🚀" in page.evaluate("navigator.clipboard.readText()")
    app.press("Patterns", "My patterns", "Save")
    expect(names).to_have_value("Rocket 🚀")
    (tmp_path / "escaped.json").write_text(json.dumps(json.loads(app.download("Export all"))))
    app.press("Delete")
    page.set_input_files("#import-mine", tmp_path / "escaped.json")
    app.says("Imported 1 pattern ")
    app.settled().reload().press("Patterns", "My patterns")
    expect(names).to_have_value("Rocket 🚀")
    app.press("Recent")
    expect(page.locator("#recent-boards b")).to_have_text(["Rocket 🚀"])
    assert page.title() == "Rocket 🚀 · Life"


def test_a_full_store_warns_again_asks_before_leaving_and_refuses_a_rename(app):
    page = app.page
    app.press("Patterns", "My patterns", "Save")
    app.says("Saved")
    expect(page.locator("#not-persistent")).to_be_visible()
    page.evaluate(f"() => {{ {FILL} }}")
    page.locator("#kept input").fill("A much longer name than it had")
    page.locator("#kept input").press("Enter")
    app.says("full, so the name was not changed")
    expect(page.locator("#kept input")).to_have_value("Gosper glider gun")
    assert not page.evaluate(WOULD_ASK)

    for x in (0, 2):
        page.mouse.click(*app.at(x, 9))
        app.says("storage is full, so the board is not being saved")
        app.press("Dismiss message")
    assert page.evaluate(WOULD_ASK)
    page.evaluate("localStorage.removeItem(0)")
    draw(app, (4, 9), 39)
    app.reload().shows(0, 39)


def test_persistence_is_asked_for_once_there_is_a_drawing(new_tab, host):
    app = new_tab()
    app.page.add_init_script("StorageManager.prototype.persist = async () => (window.asked = true)")
    app.visit(host.site).press("Step", "Patterns", "My patterns")
    assert not app.settled().page.evaluate("window.asked")
    draw(app, (9, 9), 40)
    expect(app.page.locator("#not-persistent")).to_be_hidden()


@pytest.mark.parametrize(("text", "cause"), [('{"version": 1, "bo', "damaged"), ('{"version": 7}', "newer version")])
def test_unreadable_data_is_set_aside(new_tab, host, text, cause):
    app = new_tab()
    app.page.add_init_script(f"localStorage['{V1_BOARD}'] = {text!r}")
    app.visit(host.site).says(f"{cause}.*set aside")
    app.press("Step")
    app.shows(1)
    assert [key.startswith("life:set-aside:") for key, each in stored(app).items() if each == text] == [True]


BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("Denied", "SecurityError") }});
IDBFactory.prototype.open = () => { throw new DOMException("Denied", "SecurityError") };"""


@pytest.mark.parametrize(("script", "cause"), [(FILL, "full"), (BLOCKED, "blocked")], ids=["full", "blocked"])
def test_without_storage_the_app_runs_on_and_offers_a_download(new_tab, host, script, cause):
    app = new_tab()
    app.page.add_init_script(script)
    app.visit(host.site).press("Step", "Step")
    app.says(f"storage is {cause}")
    app.shows(2)
    assert life.pattern(app.download("Download")).generation == 2
