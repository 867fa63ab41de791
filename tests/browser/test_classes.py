from playwright.sync_api import expect

VIEW = "view=-5,5,-5,5"
ROWS = [[-3, 3, 1], [3, 3, -1], [0, -3, 3], [-1, -4, 3]]
POINTS = "points=" + ";".join(",".join(map(str, row)) for row in ROWS)


def test_six_classes_are_placed_probed_and_picked_out(user):
    user.open(f"/classes?dataset=empty&{VIEW}")
    spots = [[-3, 3], [0, 3], [3, 3], [-3, -3], [0, -3], [3, -3]]
    for count, (name, spot) in enumerate(zip("ABCDEF", spots, strict=True), 1):
        user.press(f"Class {name}")
        user.click(*spot)
        user.settled(points=count)
    expect(user.says).to_contain_text("15 classifiers")
    user.press("Probe f(z)")
    user.click(3, -2.5)
    expect(user.formula).to_contain_text("The most votes go to F")
    user.page.get_by_label("Show", exact=True).select_option(label="C against F")
    expect(user.says).to_contain_text("C against F")
    user.page.wait_for_url("**/*classifier=3-6*")
    user.page.reload()
    expect(user.says).to_contain_text("C against F")
    assert user.points() == [[*spot, y] for spot, y in zip(spots, [1, -1, 3, 4, 5, 6], strict=True)]


def test_edits_on_a_page_of_two_classes_lose_no_other(user):
    user.open(f"/svm?{POINTS}&{VIEW}&positive=C&negative=B").settled(points=3)
    user.drag((0, -3), (1, -2))
    user.click(4, 4, button="right")
    user.settled(points=4)
    user.press("Erase points")
    user.click(3, 3)
    user.settled(points=3)
    edited = [[-3, 3, 1], [1, -2, 3], [-1, -4, 3], [4, 4, -1]]
    user.page.get_by_label("against", exact=True).select_option(label="the rest")
    user.settled(points=4)
    user.go("Classes")
    user.press("Class D")
    user.click(0, 0)
    assert user.settled(points=5).points() == [*edited, [0, 0, 4]]
    for _ in range(5):
        user.press("Undo")
    assert user.settled(points=4).points() == ROWS
    expect(user.says).to_contain_text("3 classifiers")


def test_a_choice_of_C_is_taken_to_the_plane(user):
    user.open("/classes?tab=choose")
    user.type("Try C", "20, 7")
    expect(user.page.locator(".panel")).to_contain_text("The choice is C = 20")
    user.press("Use it")
    user.page.wait_for_url("**/*C=20*")
