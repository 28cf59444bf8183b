"""The board has the page at every size, and nothing covers what it is about."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE

GUN = "?pattern=gosper-glider-gun&board=plane"
PHONES = ((390, 844), (320, 568), (844, 390))
IN_SIGHT = ("Start", "Step", "Back", "Random", "Clear", "Reset", "Undo", "Redo", "Home", "Fit", "Settings")
ON_THE_BOARD = "points => points.every(([x, y]) => document.elementFromPoint(x, y) === board)"
EASY_TO_HIT = """element => {
  const {x, y, width, height} = element.getBoundingClientRect();
  const inside = x >= 0 && x + width <= innerWidth && y + height <= innerHeight;
  const onTop = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return inside && onTop && Math.min(width, height) >= 44;
}"""
EVERY_DIGIT_SHOWS = """() => [generation, population].every(number => {
  const range = new Range(), room = stage.getBoundingClientRect(), buttons = zoom.getBoundingClientRect();
  range.selectNodeContents(number);
  const clear = line => line.right <= buttons.left || line.bottom <= buttons.top;
  const lines = [...range.getClientRects()];
  return number.scrollWidth <= number.clientWidth && lines.every(line => line.right <= room.right && clear(line));
})"""


def resize(app, width, height):
    app.page.set_viewport_size({"width": width, "height": height})
    app.page.wait_for_function("innerWidth === " + str(width))


def uncovered(app, *cells):
    """The page measures, the worker moves the view, and both take a moment."""
    return any(app.page.evaluate(ON_THE_BOARD, [app.at(*cell) for cell in cells]) for _ in range(10))


def test_a_phone_in_three_sizes(new_tab, host):
    app = new_tab(PHONE).visit(host.site + GUN)
    page, board = app.page, app.page.locator("#board")
    assert board.bounding_box()["height"] >= 0.68 * 844
    assert page.inner_text("#title b") == "Gosper glider gun" and "B3" not in page.inner_text("header")

    for size in PHONES:
        resize(app, *size)
        controls = [*map(app.button, IN_SIGHT), *map(page.locator, ("#speed", "#goto", "#timeline"))]
        assert [control for control in controls if not control.evaluate(EASY_TO_HIT)] == [], size
        canvas = board.bounding_box()

        app.press("Learn", "Try it: birth")
        app.says("Opened Birth")
        expect(page.locator("#panel")).to_be_hidden()
        assert uncovered(app, *app.cells()), size

        app.press("Select", "Select all")
        expect(page.locator("#selection-size")).to_have_text("9×9")
        assert uncovered(app, (-4, -4), (4, 4)), size

        app.press("Done", "Why?", "Fit", "Dismiss message")
        page.touchscreen.tap(*app.at(2, 2))
        expect(page.locator("#why")).to_be_visible()
        assert uncovered(app, (1, 1), (3, 3)) and board.bounding_box() == canvas, size
        assert app.button("Step").evaluate(EASY_TO_HIT)
        app.press("Close panel")
        assert uncovered(app, (-4, -4), (4, 4)), size

    page.evaluate("delete Element.prototype.requestFullscreen")  # as on an iPhone
    app.press("Full screen")
    assert board.bounding_box() == {"x": 0, "y": 0, "width": 844, "height": 390}
    app.press("Exit full screen")
    assert board.bounding_box() == canvas and not app.errors


def test_a_desktop_far_from_home(new_tab, host):
    app = new_tab().visit(host.site + GUN)
    page, keys = app.page, app.page.keyboard
    page.mouse.move(*app.at(-2, 5))
    expect(page.locator("#coordinates")).to_have_text("x −2 y 5")

    for power in (13, 26):
        app.go_to(f"1e{power}")
        app.shows(10**power)
        for width in (320, 390, 600, 780, 1130, 1200, 1280):
            resize(app, width, 800)
            assert page.evaluate(EVERY_DIGIT_SHOWS), (power, width)
            assert page.locator("#goto").evaluate(EASY_TO_HIT), width

    app.press("Fit")
    keys.press("0")
    assert uncovered(app, (0, 0), (35, 8)) and app.at(35, 0)[0] - app.at(0, 0)[0] > 400

    keys.press("Shift+F")
    page.wait_for_function("document.fullscreenElement")
    expect(app.button("Start")).to_be_hidden()
    for key in ("Control+a", "Escape"):
        keys.press(key)
        expect(app.button("Done")).to_be_visible(visible=key != "Escape")
    expect(app.button("Exit full screen")).to_be_visible()
    keys.press("?")
    expect(page.locator("#keys")).to_be_visible()
    page.wait_for_function("!document.fullscreenElement")

    page.click("#title")
    app.press("Ember", "Birth on 6")
    expect(app.button("Start")).to_have_css("background-color", "rgb(180, 60, 11)")
    expect(page.locator("#title-rule")).to_be_visible()
    assert app.python("bench.screen.theme.live") == "#c2410c" and not app.errors
