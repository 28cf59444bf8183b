"""Figures on a page of another origin."""

import gzip

import pytest
from playwright.sync_api import expect

import life
from life.formats.writing import write
from tests.browser.harness import DESKTOP, PHONE, START_UP, App, hosting

HOSTILE_STYLES = (
    "<style>* { color: red; font-size: 40px } button, canvas, svg { display: none !important } "
    ".bar { opacity: 0 }</style>"
)


@pytest.fixture
def blog(new_tab, host):
    files = {"gun.mc.gz": gzip.compress(write(life.pattern("gosper gun")._document, "macrocell").text.encode())}
    with hosting(files, prefix="") as server:

        def visit(body, device=DESKTOP, script="<script src='{}embed.js' async></script>", **options):
            head = (
                f"<!doctype html><meta name=viewport content='width=device-width'>"
                f"<link rel=icon href=data:,>{HOSTILE_STYLES}"
            )
            server.files["index.html"] = (head + script.format(host.site) + body).encode()
            tab = new_tab(device, **options)
            tab.page.goto(server.url.replace("127.0.0.1", "localhost"))
            return tab

        yield visit


def moves_past(figure, generation):
    figure.page.wait_for_function(
        "([figure, generation]) => figure.generation > generation",
        arg=[figure.element_handle(), generation],
        timeout=START_UP,
    )


def test_figures_are_pictures_until_pressed_and_then_share_a_worker(blog):
    tab = blog(
        "<div style='width: 400px'><life-board pattern='Pulsar'></life-board>"
        "<life-board src='gun.mc.gz' theme='dark'></life-board>"
        "<life-board board='12x12' rule='HighLife' editable>\n  x = 3, y = 1\n  3o!\n</life-board>"
        "<life-board pattern='nonesuch'></life-board><life-board>x = 1, y = 1, rule = B9\no!</life-board></div>",
        script="<script type='module' src='{}embed.js'></script>",
    )
    page = tab.page
    pulsar, gun, blinker, unknown, bad = (page.locator("life-board").nth(index) for index in range(5))
    for figure, population in ((pulsar, "48"), (gun, "36"), (blinker, "3")):
        expect(figure).to_have_attribute("population", population)
    expect(unknown).to_contain_text("no pattern named “nonesuch”")
    assert pulsar.bounding_box()["width"] == 400 and not page.workers
    assert page.evaluate("document.styleSheets.length") == 1
    stills = [figure.locator(".stage").screenshot() for figure in (pulsar, gun, blinker)]
    assert len(set(stills)) == 3

    pulsar.evaluate("figure => figure.addEventListener('frame', event => window.seen = event.detail)")
    assert pulsar.evaluate("async figure => (await figure.step(), [figure.generation, figure.population])") == [1, 56]
    assert page.evaluate("seen") == {"generation": 1, "population": 56}
    gun.get_by_role("button", name="Start").click()
    moves_past(gun, 3)
    gun.evaluate("figure => figure.pause()")
    blinker.locator(".stage").click(position={"x": 140, "y": 40})
    expect(blinker).to_have_attribute("population", "4")
    bad.get_by_role("button", name="Start").click()
    expect(bad).to_contain_text("Invalid rule B9")
    pulsar.get_by_role("button", name="Reset").click()
    before = page.evaluate("scrollY")
    page.mouse.move(200, pulsar.bounding_box()["y"] + 100)
    page.mouse.wheel(0, 200)
    page.wait_for_function(f"scrollY > {before} + 100")
    expect(pulsar).to_have_attribute("generation", "0")
    assert len(page.workers) == 1 and page.evaluate("localStorage.length") == 0 and not tab.errors

    with page.context.expect_page() as opened:
        blinker.get_by_role("link", name="Open in Life").click()
    full = App(opened.value).ready()
    full.shows(0, 3)
    expect(full.page.locator("#title")).to_contain_text("B36/S23 · torus 12×12")


def test_autoplay_waits_for_the_screen_and_traps_no_scrolling(blog):
    tab = blog(
        "<p style='height: 3000px'></p><life-board pattern='glider' speed='60' autoplay editable></life-board>"
        "<p style='height: 3000px'>",
        PHONE,
    )
    page, figure = tab.page, tab.page.locator("life-board")
    expect(figure).to_have_attribute("population", "5")
    assert not page.workers
    figure.scroll_into_view_if_needed()
    moves_past(figure, 10)
    y, before = figure.bounding_box()["y"] + 150, page.evaluate("scrollY")
    tab.touch(*([(200, y - step)] for step in range(0, 120, 20)))
    page.wait_for_function(f"scrollY > {before} + 50")
    expect(figure).to_have_attribute("population", "5")
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(700)
    rested = figure.get_attribute("generation")
    page.wait_for_timeout(500)
    assert figure.get_attribute("generation") == rested


def test_no_autoplay_under_reduced_motion(blog):
    page = blog("<life-board pattern='glider' autoplay></life-board>", reduced_motion="reduce").page
    expect(page.locator("life-board")).to_have_attribute("population", "5")
    page.wait_for_timeout(300)
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    assert not page.workers


def test_where_the_runtime_cannot_start_the_picture_and_link_remain(blog):
    page = blog("<script>delete Worker</script><life-board pattern='glider' autoplay></life-board>").page
    expect(page.locator("life-board")).to_contain_text("cannot run here")
    expect(page.locator(".still")).to_be_visible()
    expect(page.get_by_role("link", name="Open in Life")).to_be_visible()


def test_the_embed_code_from_share_works_in_both_forms(app, blog):
    app.paste("#N </life-board> & co\nx = 3, y = 1, rule = B36/S23:T9,9\n3o!")
    app.press("Share")
    expect(app.page.locator("#link")).not_to_have_value("")
    script_form = app.page.input_value("#embed-code")
    app.page.select_option("#embed-form", "iframe")
    page = blog(f"<div style='width: 400px'>{script_form}{app.page.input_value('#embed-code')}</div>", script="").page
    moves_past(page.locator("life-board"), 2)
    framed = page.frame_locator("iframe")
    expect(framed.locator("#generation")).not_to_have_text("0", timeout=START_UP)
    expect(framed.locator("#population")).to_have_text("3")
    assert page.frames[1].get_attribute("html", "data-state") == "ready"


def test_the_example_post(new_tab, host):
    page = new_tab().page
    page.goto(host.site + "example.html")
    assert page.locator("life-board").count() == 3
    page.locator("#gun").scroll_into_view_if_needed()
    expect(page.locator("#made")).not_to_have_text("0", timeout=START_UP)
