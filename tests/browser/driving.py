"""The app as a user meets it."""

from playwright.sync_api import expect

THREE = "points=3,3,1;4,3,1;1,1,-1"
PAGES = [
    "/",
    "/bound",
    "/svm",
    "/solvers",
    "/kernels",
    "/risk",
    "/classes",
    "/lessons?lesson=weights&step=3",
]
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.stage = page.get_by_test_id("stage")
        self.says = page.locator(".says")
        self.formula = page.locator(".formula")
        self.notice = page.locator(".notice")

    def open(self, path):
        self.page.goto(self.url + path)
        return self.settled()

    def settled(self, **data):
        """Waits until the stage has these data attributes, and its picture is up to date."""
        wanted = "".join(f'[data-{name}="{value}"]' for name, value in data.items())
        expect(self.page.locator(f'[data-testid=stage][data-fresh="true"]{wanted}')).to_be_visible()
        return self

    def data(self, name):
        return int(self.stage.get_attribute(f"data-{name}"))

    def pixel(self, x, y):
        """Where a point of the plane is on the page, in the usual view of ±5."""
        box = self.stage.bounding_box()
        scale = min(box["width"], box["height"]) / 10
        return box["x"] + box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 - y * scale

    def click(self, x, y, **how):
        self.page.mouse.click(*self.pixel(x, y), **how)

    def hold(self, start, end):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=6)

    def drag(self, start, end):
        self.hold(start, end)
        self.page.mouse.up()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.settled()

    def go(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        expect(self.page.locator(".marginlab h1")).to_contain_text(title.split()[-1])
        return self.settled()

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")

    def share(self, item):
        self.page.locator("summary", has_text="Share").click()
        self.press(item)

    def download(self, item):
        with self.page.expect_download(timeout=PATIENCE) as waiting:
            self.share(item)
        return waiting.value

    def points(self):
        self.settled()
        lines = self.download("Points (CSV)").path().read_text("utf-8-sig").splitlines()
        return [[float(cell) for cell in line.split(",")] for line in lines[1:]]

    def charts_drawn(self):
        self.page.wait_for_function(
            """!document.querySelector("[data-study=waiting], [data-study=running]")
            && [...document.querySelectorAll(".figure")]
              .every((figure) => figure.layout || !figure.checkVisibility())"""
        )
