import pytest
from streamlit.testing.v1 import AppTest

SCRIPT = """
import streamlit as st
from marginlab.hosts.streamlit.import_form import import_form
st.session_state["imported"] = import_form()
"""
PETS = "a,b,c,pet\n1.5,2,3,cat\n4,5,6,dog\n7,8,9,eel\n1,,1,cat\n2,2,2,dog\n"


def pasted(text):
    app = AppTest.from_string(SCRIPT, default_timeout=30).run()
    app.radio[0].set_value("Paste").run()
    return app.text_area[0].set_value(text).run()


def uploaded(*files):
    """The training file, and perhaps a test file."""
    app = AppTest.from_string(SCRIPT, default_timeout=30).run()
    for place, data in enumerate(files):
        app.file_uploader[place].upload("points.csv", data).run()
    return app


def widget(app, label):
    widgets = (*app.selectbox, *app.radio, *app.multiselect)
    return next(each for each in widgets if each.label == label)


def accept(app):
    assert app.session_state["imported"] is None
    return app.button[0].click().run().session_state["imported"]


def alerts(app):
    assert not app.exception
    return [element.proto.body for element in app.get("html")]


def test_the_defaults_are_all_features_and_one_class_against_the_rest():
    app = pasted(PETS)
    assert "Left out 1 row with missing values: line 5." in app.text[0].value
    points = accept(app)
    assert (points.features, points.classes) == (("a", "b", "c"), ("cat", "the rest"))
    assert (points.y.tolist(), points.test_X, points.standardize) == ([1, -1, -1, -1], None, False)
    assert app.run().session_state["imported"] is None


def test_every_choice_reaches_the_points():
    app = pasted(PETS)
    widget(app, "Class +1").set_value("dog").run()
    widget(app, "Class −1").set_value("eel").run()
    widget(app, "Features").set_value("Draw and edit two").run()
    widget(app, "Up").set_value(2).run()
    points = accept(app.checkbox[0].check().run())
    assert points.X.tolist() == [[4, 6], [7, 9], [2, 2]]
    assert (points.classes, points.standardize) == (("dog", "eel"), True)


def test_columns_that_are_left_out_are_named():
    app = pasted("day,a,k\n2024-01-10,0.5,p\n2024-01-11,1.5,q\n")
    assert "Dates or times, so not among the features: “day”." in app.text[0].value


def test_swapping_two_classes():
    app = pasted("3,3,yes\n1,1,no\n")
    assert accept(widget(app, "Class +1").set_value("no").run()).classes == ("no", "yes")


def test_choices_do_not_carry_over_to_other_data():
    app = pasted(PETS)
    widget(app, "Features").set_value("Draw and edit two").run()
    widget(app, "Up").set_value(2).run()
    points = accept(app.text_area[0].set_value("k,u,v\np,0.5,2\nq,1.5,3\n").run())
    assert points.features == ("u", "v")


def test_an_unclear_label_can_be_chosen():
    app = pasted("a,0,1\nb,1,0\na,1,1\n")
    assert "which column is the label" in alerts(app)[0] and not app.button
    assert accept(widget(app, "Label").set_value(0).run()).classes == ("b", "a")


def test_uploading_with_a_test_file():
    points = accept(uploaded(PETS.encode(), b"pet,b,c,a\ncat,1,3,2\n"))
    assert (points.test_X.tolist(), points.test_y.tolist()) == ([[2, 1, 3]], [1])


def test_a_chosen_encoding_is_used_for_both_files():
    data = "длина,вид\n0.5,кот\n1.5,пёс\n".encode("cp1251")
    app = uploaded(data, data)
    assert "taken to be Windows-1252" in app.text[0].value
    assert "Choose the right one" in alerts(widget(app, "Encoding").set_value("utf-8").run())[0]
    widget(app, "Encoding").set_value("windows-1251").run()
    points = accept(app.file_uploader[1].upload("test.csv", data).run())
    assert (points.features, points.classes) == (("длина",), ("пёс", "кот"))
    assert points.test_y.tolist() == [-1, 1]


def test_pasted_text_has_no_encoding():
    app = pasted("длина,вид\n0.5,кот\n1.5,пёс\n")
    assert "Encoding" not in [box.label for box in app.selectbox]
    assert "encoding" not in " ".join(accept(app).notes)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("value", [b"1e200", b"-1.7e308"])
@pytest.mark.parametrize("in_test_file", [False, True])
def test_a_huge_value_is_refused_by_line_and_column(standardize, value, in_test_file):
    sound = b"a,b,k\n0.5,2,p\n1.5,3,q\n"
    huge = sound.replace(b"3", value)
    app = uploaded(sound, huge) if in_test_file else uploaded(huge)
    (alert,) = alerts(app.checkbox[0].set_value(standardize).run())
    assert "Line 3, “b”" in alert and ("Test file" in alert) == in_test_file and not app.button


def test_a_test_value_that_is_huge_only_once_standardised():
    app = uploaded(b"a,k\n1e-300,p\n2e-300,q\n", b"a,k\n1e-300,p\n1e50,q\n")
    assert not alerts(app)
    assert "Test file: Line 3, “a”" in alerts(app.checkbox[0].check().run())[0]


@pytest.mark.parametrize("broken", ["", "<img src=x>,2,**p**\n"])
def test_text_from_the_file_is_never_markup(broken):
    app = pasted("<b>u</b>,**v**,k\n1,2,**p**\n3,4,<i>q\n5,6,<i>q\n" + broken)
    assert not (app.markdown or app.caption or app.error)
    assert all("**" not in each.label for each in app.selectbox)
    if broken:
        (alert,) = alerts(app)
        assert "Line 5: “&lt;img src=x&gt;”" in alert and not app.button
