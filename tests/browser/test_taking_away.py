import io

from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import THREE


def test_picture_and_video(user):
    user.open("/?dataset=tight").page.get_by_label("Speed").select_option("4")
    picture = Image.open(io.BytesIO(user.download("Picture (PNG)").path().read_bytes()))
    assert picture.width == 2400
    assert (6, 104, 184) in {color for _, color in picture.convert("RGB").getcolors(10**6)}
    video = user.download("Video of the run").path().read_bytes()
    width, seconds = user.page.evaluate(
        """async (bytes) => {
          const video = document.createElement("video");
          video.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
          await new Promise((done) => (video.onloadedmetadata = done));
          video.currentTime = 1e6;
          await new Promise((done) => (video.onseeked = done));
          return [video.videoWidth, video.currentTime];
        }""",
        list(video),
    )
    assert width == 1280 and seconds > 1


def test_the_offline_page_replays_with_no_network(user, visitor, tmp_path):
    user.open("/svm?dataset=moons&n=40&kernel=rbf").charts_drawn()
    user.download("Offline page (HTML)").save_as(tmp_path / "replay.html")
    offline = visitor(tmp_path.as_uri(), offline=True).open("/replay.html")
    assert offline.settled(points=40).says.inner_text() == user.says.inner_text()
    offline.press("Restart")
    offline.press("Play")
    offline.page.wait_for_function("document.querySelector('[data-step]').dataset.step > 1")
    expect(offline.page.locator(".main-svg").first).to_be_visible()


def test_pictures_and_offline_pages_name_the_classes(user, visitor, tmp_path):
    note = "window.written = new Set(); const pen = CanvasRenderingContext2D.prototype;"
    note += "pen.fillText = function (text) { written.add(`${this.canvas.width > 2000} ${text}`) }"
    user.page.add_init_script(note)
    user.open("/svm?dataset=iris").download("Picture (PNG)")
    assert "true −1 versicolor" in user.page.evaluate("[...written]")
    user.download("Offline page (HTML)").save_as(tmp_path / "replay.html")
    offline = visitor(tmp_path.as_uri(), offline=True)
    offline.page.add_init_script(note)
    assert "false +1 virginica" in offline.open("/replay.html").page.evaluate("[...written]")


def test_an_offline_page_has_the_experiment_as_far_as_it_had_come(user, visitor, tmp_path):
    blocks = user.open("/risk?tab=repeat&runs=100000").page.locator(".blocks")
    expect(blocks).to_contain_text("The SVM wins")
    user.press("Cancel")
    user.download("Offline page (HTML)").save_as(tmp_path / "replay.html")
    offline = visitor(tmp_path.as_uri(), offline=True).open("/replay.html").page
    for part in ("figcaption", ".progress span"):
        expect(offline.locator(part)).to_have_text(user.page.locator(part).all_text_contents())
    expect(offline.locator(".progress")).to_contain_text("Stopped early, at")


def test_code_and_qr(user):
    user.open(f"/svm?{THREE}").share("Python code")
    assert (
        "core.fit_svm(X, y, lam=0.01" in user.page.get_by_role("textbox", name="code").input_value()
    )
    user.press("Close")
    user.share("QR code for the room")
    expect(user.page.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
