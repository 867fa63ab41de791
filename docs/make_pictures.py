"""Makes the animation and the screenshot from the running app: python -m docs.make_pictures"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Server, launch_chromium, running

FOLDER = Path(__file__).parent
SIZE = (912, 513)
# Pixels of the plane, and the mouse button: the right one places the other class.
CLICKS = [(663, 189), (514, 607), (526, 284), (490, 482), (238, 201), (645, 392), (543, 189)]
CLICKS += [(268, 631), (406, 320), (609, 476), (334, 434), (412, 553)]


class Film:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def take(self, milliseconds: int, wait: int = 150) -> None:
        self.page.wait_for_selector("[data-fresh=true]")
        self.page.wait_for_timeout(wait)
        shot = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        self.frames.append(shot.resize(SIZE, Image.Resampling.LANCZOS))
        self.milliseconds.append(milliseconds)

    def save(self, path: Path) -> None:
        # One palette for all frames, so that each stores only what has changed.
        sample = Image.new("RGB", (SIZE[0], 2 * SIZE[1]))
        sample.paste(self.frames[len(CLICKS) + 4])
        sample.paste(self.frames[-1], (0, SIZE[1]))
        palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


def animate(page: Page, url: str) -> None:
    film = Film(page)
    page.goto(f"{url}/?dataset=empty")
    film.take(400)
    for k, (x, y) in enumerate(CLICKS):
        page.mouse.click(x, y, button="right" if k % 2 else "left")
        page.mouse.move(0, 0)
        film.take(260, wait=1500 if k == 0 else 200)
    page.keyboard.press("Home")
    page.wait_for_selector("[data-step='0']")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").wait_for()
    while page.get_by_role("button", name="Pause").count():
        film.take(90, wait=100)
    film.take(1200)
    page.get_by_test_id("stTopNavLink").filter(has_text="SVM").click()
    page.wait_for_selector("[data-study=done]")
    film.take(900, wait=800)
    for stop in range(200, 300, 8):
        page.get_by_role("slider", name="λ").fill(str(stop))
        film.take(110)
    film.take(1500)
    film.save(FOLDER / "marginlab.gif")


def main() -> None:
    with running(Server()) as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        animate(page, server.url)
        page.emulate_media(color_scheme="dark")
        page.goto(f"{server.url}/svm?dataset=moons&n=200&noise=0.35&kernel=rbf&gamma=0.3&lam=0.001")
        page.wait_for_selector("[data-study=done]")
        page.wait_for_timeout(2000)
        page.screenshot(path=FOLDER / "svm.png")


if __name__ == "__main__":
    main()
