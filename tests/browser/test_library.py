"""The gallery, by mouse, keyboard and touch."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE

MOVING = """() => [...new Set(document.getAnimations().map(each => each.effect.target.closest(".card")))]
  .filter(Boolean).map(card => card.querySelector("b").textContent)"""


def test_pictures_move_in_view_and_a_search_leads_to_a_running_pattern(new_tab, host):
    app = new_tab().visit(host.site + "?pattern=block")
    page = app.page
    assert not page.locator(".card").count(), "nothing is fetched until it is shown"
    app.press("Patterns")
    page.wait_for_function(f"({MOVING})().includes('Pulsar')")
    assert len(page.evaluate(MOVING)) <= 15
    picture = app.button("Open Pulsar").locator(".picture")
    first = picture.screenshot()
    assert any(picture.screenshot() != first for _ in range(20))
    app.button("Open Blinker").focus()
    page.wait_for_function(f"({MOVING})().includes('Blinker') && !({MOVING})().includes('Pulsar')")

    for query, names in (
        ("Kok’s", ["Kok's galaxy"]),
        ("(4, 2)c/12", ["Sir Robin"]),
        ("period 312", ["60P312"]),
        ("2c/20o ships", ["Copperhead", "Fireship"]),
        ("rileys breder", ["Riley's breeder"]),
    ):
        page.fill("#search", query)
        expect(page.locator(".card:visible b")).to_have_text(names)
    expect(page.locator("#found")).to_have_text("1 pattern with a similar spelling")
    app.button("Open Riley's breeder").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#library .about")).to_contain_text("a puffer that makes puffers")
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect(app.button("Pause")).to_be_visible()
    page.wait_for_function("+document.getElementById('population').textContent.replaceAll(',', '') > 1000")
    assert not app.errors


def test_on_a_phone_under_reduced_motion_nothing_moves_by_itself(new_tab, host):
    app = new_tab(PHONE, reduced_motion="reduce").visit(host.site + "?pattern=block")
    app.press("Patterns", "About Gosper glider gun")
    expect(app.page.locator("#library .about")).to_be_in_viewport(ratio=0.9)
    expect(app.page.locator("#library .about")).to_contain_text("Bill Gosper, 1970")
    expect(app.button("Stamp Glider")).to_have_css("opacity", "1")
    assert app.page.evaluate(MOVING) == []
    app.press("Open Pulsar")
    app.settled().shows(0, 48)
    expect(app.button("Start")).to_be_visible()
    assert not app.errors
