import pytest
from playwright.sync_api import expect

from tests.browser.driving import THREE
from tests.browser.test_everyone import AXE, PHONE
from tests.needs import need

PETS = "name,a,b,c,pet\nAl,1.5,2,3,cat\nBo,4,5,6,dog\nCy,7,8,9,eel\nDi,2,2,2,dog\n"
SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


def opened(user, path=f"/?{THREE}"):
    user.open(path).press("Import")
    return user.page.get_by_role("dialog")


def upload(user, content, button="Choose a file"):
    with user.page.expect_file_chooser() as chooser:
        user.press(button)
    data = content.encode() if isinstance(content, str) else content
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": data})


def drop(target, text):
    files = target.evaluate_handle(
        """(_, text) => {
          const files = new DataTransfer();
          files.items.add(new File([text], "dropped.csv"));
          return files;
        }""",
        text,
    )
    target.dispatch_event("drop", {"dataTransfer": files})


def test_an_imported_file_keeps_its_names_and_can_be_undone(user):
    dialog = opened(user, "/svm?hard=1")
    upload(user, "mm;<b>g;kind\n3,0;3000;=b\n4,0;3000;=b\n1,0;1000;<i>a\n")
    expect(dialog.get_by_role("columnheader", name="2: <b>g")).to_be_visible()
    expect(dialog.get_by_role("status")).to_contain_text("−1 is <i>a")
    user.press("Use these points")
    expect(user.settled(points=3).page.get_by_role("button", name="−1 <i>a")).to_be_visible()
    user.tab("Points")
    expect(user.page.get_by_role("columnheader", name="<b>g")).to_be_visible()
    user.press("Undo")
    user.settled(points=20)


def test_a_broken_file_leaves_the_points_and_the_choices(user):
    dialog = opened(user)
    upload(user, PETS)
    dialog.get_by_label("Class +1").select_option("dog")
    assert dialog.get_by_role("region", name="Preview").bounding_box()["width"] > 300
    dialog.get_by_label("3: b").uncheck()
    upload(user, PETS + "Ed,1\n")
    expect(dialog.get_by_role("alert")).to_contain_text("line 6")
    expect(dialog.get_by_role("button", name="Use these points")).to_be_disabled()
    expect(dialog.get_by_role("button", name="Try again")).to_be_hidden()
    user.page.mouse.click(5, 700)
    assert user.data("points") == 3
    upload(user, PETS + "Ed,1,1,1,cat\n")
    expect(dialog.get_by_role("status")).to_contain_text("5 points: +1 is dog (2)")
    expect(dialog).to_contain_text("Left out 1 column (not chosen): “b”.")


def test_dropped_files_are_the_training_file_and_the_test_file(user):
    dialog = opened(user)
    drop(dialog.get_by_role("heading"), PETS)
    drop(dialog.get_by_role("button", name="Test file"), "pet,c,b,a\ncat,1,2,3\n")
    expect(dialog.get_by_role("status")).to_contain_text(
        "3 features, 1 column left out. 1 test point."
    )
    dialog.get_by_role("button", name="Remove").last.click()
    expect(dialog.get_by_role("status")).not_to_contain_text("test point")


def test_an_encoding_is_typed_by_name(user):
    dialog = opened(user)
    upload(user, "длина,вид\n0.5,кот\n1.5,пёс\n".encode("koi8-r"))
    dialog.get_by_label("Encoding").select_option("Another, by name")
    user.type("Name of the encoding", "koi8-r")
    expect(dialog.get_by_role("status")).to_contain_text("+1 is пёс")


def test_the_keyboard_alone_pastes_chooses_and_accepts(user):
    dialog, keys = opened(user), user.page.keyboard

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(20):
            if not target.evaluate("(target) => target.matches(':focus')"):
                keys.press("Tab")
        expect(target).to_be_focused()

    tab_to(dialog.get_by_role("button", name="Paste"))
    keys.press("Enter")
    keys.type(PETS)
    tab_to(dialog.get_by_label("Train on all"))
    keys.press("ArrowDown")
    expect(dialog).to_contain_text("Left out 1 column (only two are drawn): “c”.")
    expect(dialog.get_by_label("Draw and edit two")).to_be_focused()
    tab_to(dialog.get_by_role("button", name="Use these points"))
    keys.press("Space")
    expect(user.settled(points=4).notice).to_contain_text("Left out 1 column (text): “name”.")


@pytest.mark.hosts("server")
def test_a_file_over_the_limit_is_not_sent(user):
    dialog, sizes = opened(user), []
    user.page.on("request", lambda sent: sizes.append(len(sent.post_data_buffer or b"")))
    upload(user, b"1" * (20 * 2**20 + 1))
    expect(dialog.get_by_role("alert")).to_contain_text("limit of 20 MB")
    assert 0 < max(sizes) < 10_000


@pytest.mark.hosts("server")
def test_the_latest_choice_wins_over_a_slower_answer(user):
    dialog, held = opened(user), []
    upload(user, PETS)
    expect(dialog.get_by_role("status")).to_contain_text("in 3 classes")
    user.page.route(
        "**/import*",
        lambda route: (
            held.append(route) if '"dog"' in route.request.post_data else route.fallback()
        ),
    )
    with user.page.expect_request("**/import*"):
        dialog.get_by_label("Class +1").select_option("dog")
    dialog.get_by_label("Class +1").select_option("eel")
    expect(dialog.get_by_role("status")).to_contain_text("+1 is eel")
    held[0].fallback()
    user.press("Use these points")
    expect(user.settled(points=4).page.get_by_role("button", name="+1 eel")).to_be_visible()


@pytest.mark.hosts("server")
def test_a_choice_outlasts_a_lost_connection(user):
    dialog = opened(user)
    upload(user, PETS)
    expect(dialog.get_by_role("status")).to_contain_text("in 3 classes")
    user.page.route("**/import*", lambda route: route.abort(), times=1)
    dialog.get_by_label("Class +1").select_option("dog")
    expect(dialog.get_by_role("alert")).to_contain_text("can't be reached")
    user.press("Try again")
    expect(dialog.get_by_role("status")).to_contain_text("+1 is dog")


def test_a_phone_shows_the_problem_and_the_button_without_scrolling(visitor):
    user = visitor(**SMALL_PHONE)
    dialog = opened(user)
    upload(user, PETS + "Ed,<img src=x>,1,1,cat\n")
    expect(dialog.get_by_role("alert")).to_contain_text("Line 6: “<img src=x>”")
    expect(dialog.get_by_label("2: a")).to_be_checked()
    for part in (
        dialog.get_by_role("alert"),
        dialog.get_by_role("button", name="Use these points"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert dialog.locator(".body").evaluate("(body) => body.scrollWidth <= body.clientWidth")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(visitor, scheme):
    need(AXE.exists(), "axe-core (npm install, in .ci)")
    user = visitor(color_scheme=scheme)
    dialog = opened(user)
    user.page.add_script_tag(path=AXE)
    faults = "(dialog) => axe.run(dialog).then(({ violations }) => violations.map(({ id }) => id))"
    assert dialog.evaluate(faults) == []
    user.press("Paste")
    for text, role in ((PETS, "status"), (PETS + "Ed,x,1,1,cat", "alert")):
        dialog.get_by_role("textbox").fill(text)
        expect(dialog.get_by_role(role)).not_to_be_empty()
        assert dialog.evaluate(faults) == []
