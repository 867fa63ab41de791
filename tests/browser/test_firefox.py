"""An ordinary Firefox, which Playwright can't drive, through Mozilla's own Marionette."""

import shutil

import pytest

from benchmarks.harness import free_port
from tests.browser.driving import PATIENCE, THREE
from tests.needs import need

# Marionette's client leaves files open, and uses deprecated parts of the standard library.
pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture
def firefox(tmp_path):
    path = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    from marionette_driver.marionette import Marionette

    log = str(tmp_path / "gecko.log")
    driver = Marionette(bin=path, port=free_port(), headless=True, gecko_log=log, app="fxdesktop")
    driver.start_session()
    driver.set_window_rect(width=1366, height=860)
    driver.timeout.implicit = PATIENCE / 1000
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


def test_drag_click_reload_and_play_on_every_page(firefox, host):
    def stage(**data):
        wanted = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
        return firefox.find_element("css selector", f'[data-fresh="true"]{wanted}')

    def mouse_at(x, y):
        scale = stage().rect["height"] / 10
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        return mouse.pointer_move(round(x * scale), round(-y * scale), origin=stage())

    firefox.navigate(f"{host.url}/svm?{THREE}&view=-5,5,-5,5&hard=1")
    mouse_at(1, 1).pointer_down().perform()
    mouse_at(-1, -1).pointer_up().perform()
    firefox.find_element("xpath", '//*[@class="formula"][contains(., "(0.25, 0.25)")]')
    mouse_at(-4, -4).click(button=2).perform()
    stage(points=4)
    firefox.refresh()
    stage(points=4)
    for page in ("bound", "solvers", "risk", "kernels"):
        firefox.find_element("css selector", f'header a[href*="/{page}"]').click()
        firefox.find_element("css selector", f".on-{page} .main-svg")
        firefox.find_element("css selector", "[aria-label=Restart]").click()
        stage(points=4, step=0)
        firefox.find_element("css selector", "[aria-label=Play]").click()
        # Any later step will do, since a given one can come and go between two looks.
        moved = firefox.find_element("css selector", '[data-step]:not([data-step="0"])')
        assert int(moved.get_attribute("data-step")) > 0
