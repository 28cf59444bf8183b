"""Before the runtime arrives, offline, and across updates."""

import shutil

import pytest
from playwright.sync_api import expect

from life.site.build import with_service_worker
from tests.browser.harness import DESKTOP, PHONE, START_UP, App, chromium_options, hosting

BOXES = (
    "[...document.querySelectorAll('header, #tools, #stage, #controls, #controls > *, #run')]"
    ".map(e => e.getBoundingClientRect().toJSON())"
)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_page_is_there_first_and_honours_an_early_start(new_tab, host, device):
    bare = new_tab(device, java_script_enabled=False).page
    bare.goto(host.site)
    expect(bare.locator("#still svg:visible")).to_have_count(1)

    app, held = new_tab(device), []
    app.page.context.route("**/*.wasm", lambda route: held.append(route))
    app.page.goto(host.site)
    while len(held) < 2:  # Pyodide's and MicroPython's
        app.page.wait_for_timeout(50)
    app.page.wait_for_function("loaded.value > 0")
    assert app.page.evaluate("loaded.value") < 0.5
    before, still = app.page.evaluate(BOXES), app.page.locator("#still svg:visible").bounding_box()
    app.press("Start")
    for route in held:
        route.continue_()
    app.ready().page.wait_for_function("+generation.textContent > 2")
    assert app.page.evaluate(BOXES) == before
    assert app.at(0, 0) == pytest.approx((still["x"] + still["width"] / 2, still["y"] + still["height"] / 2), abs=6)


def wait_until_offline_ready(app):
    app.page.wait_for_selector("html[data-offline=ready]", timeout=START_UP)


def test_everything_works_offline_after_one_visit(playwright, files, tmp_path):
    def launch():
        return playwright.chromium.launch_persistent_context(tmp_path, **chromium_options(), **DESKTOP)

    with hosting(files) as host, launch() as context:
        app = App(context.new_page()).visit(host.site)
        app.says("ready for offline use")
        session = context.new_cdp_session(app.page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        session.send("Network.clearBrowserCache")
    with launch() as context:
        app = App(context.new_page()).visit(host.site + "?pattern=pulsar")
        app.shows(0, 48)
        app.press("Patterns", "Open Blinker", "Share")
        assert app.download("GIF").startswith(b"GIF89a")
        app.page.set_input_files("#open", {"name": "a.lif", "mimeType": "text/plain", "buffer": b"#Life 1.06\n0 0"})
        app.shows(0, 1)
        app.press("Learn", "Gosper glider gun", "Insights", "Python console")
        app.page.fill("#code", "np.random.default_rng().integers(41, 42) + 1")
        app.press("Run")
        expect(app.page.locator("#output")).to_contain_text("(42)", timeout=START_UP)
        assert not app.errors


def test_an_update_comes_whole_or_not_at_all(new_tab, files):
    newer = {
        name: data.replace(b"<span>Life</span>", b"<span>Life 2</span>")
        for name, data in files.items()
        if name != "sw.js"
    }
    newer = with_service_worker(newer | {"extra.txt": b"new"})
    check = """async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      await registration.update();
      while (registration.installing) await new Promise(done => setTimeout(done, 50));
    }"""
    with hosting(files) as host:
        app = new_tab(service_workers="allow").visit(host.site)
        wait_until_offline_ready(app)
        app.page.evaluate("caches.open('another site')")
        app.press("Step")

        for broken in (
            {name: data for name, data in newer.items() if name != "extra.txt"},
            newer | {"index.html": files["index.html"]},
        ):
            host.publish(broken)
            app.page.evaluate(check)
            expect(app.page.locator("#update")).to_be_hidden()
        host.publish(newer)
        app.page.evaluate(check)
        app.reload()
        expect(app.page.locator("h1")).to_have_text("Life")
        app.press("Update")
        expect(app.page.locator("h1")).to_have_text("Life 2")
        app.ready().shows(1, 39)
        names = app.page.evaluate("caches.keys()")
        assert len(names) == 2 and "another site" in names


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="firefox-esr is not installed")
def test_firefox_starts_steps_reloads_and_works_offline(playwright, files):
    with playwright.firefox.launch(channel="moz-firefox", executable_path=shutil.which("firefox-esr")) as firefox:
        with hosting(files) as host:
            app = App(firefox.new_page(**DESKTOP)).visit(host.site)
            app.press("Step")
            app.shows(1, 39)
            wait_until_offline_ready(app)
        app.reload().shows(1, 39)
        app.press("Start")
        app.page.wait_for_function("+document.getElementById('generation').textContent > 5")
