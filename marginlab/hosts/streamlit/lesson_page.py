"""The lesson above the stage: its question, the student's prediction, and the way on.

The address holds the lesson and the step, so every step has a link.
"""

import re
import zlib
from dataclasses import replace
from html import escape
from uuid import uuid4

import streamlit as st

from core.problem import InvalidInput
from marginlab.hosts.streamlit.stage import mount
from marginlab.lessons.lesson import Lesson, LessonStep
from marginlab.lessons.shelf import library, packed, unpacked
from marginlab.scene.links import MAX_LINK_LENGTH
from marginlab.views.config import stage_config

OWN = "own"
# What the student has done at a step, besides making a choice.
SHOWN, SOLVED = "shown", "solved"


def show_lessons() -> None:
    _keep_place()
    lessons, problem = _lessons()
    name = st.query_params.get("lesson", next(iter(lessons)))
    if name not in lessons:
        problem = problem or f"There is no lesson {name[:40]!r}, so here is the first."
        name = next(iter(lessons))
    asked = st.query_params.get("step", "1")
    count = len(lessons[name].steps)
    number = min(max(int(asked), 1), count) if re.fullmatch("[0-9]{1,6}", asked) else 1
    step = lessons[name].steps[number - 1]
    places = [(each, k + 1) for each, lesson in lessons.items() for k in range(len(lesson.steps))]
    index = places.index((name, number))
    around = {-1: places[max(index - 1, 0)], 1: places[min(index + 1, len(places) - 1)]}
    key = f"lesson {name} {number} {zlib.crc32(step.prompt.encode())}"
    done = st.session_state.get(key)

    with st.container(key="lesson"):
        _navigation(lessons, name, number, around)
        st.html(f'<p class="question">{escape(step.quoted(step.prompt))}</p>')
        _response(step, key, done)
    heard = mount(_stage(step, key, done) | {"notice": problem})

    if heard.get("solved") and done is None:
        st.session_state[key] = SOLVED
    elif heard.get("turn") == 1 and done is None:
        st.session_state[key] = SHOWN
    elif heard.get("turn") in around:
        _go(*around[heard["turn"]])
    else:
        return
    st.rerun()


def _keep_place() -> None:
    """Back from another page, a student carries on where they were."""
    place = st.session_state.get("lesson place")
    if place and st.session_state["just arrived"] and not st.query_params:
        st.query_params.from_dict(place)
    st.session_state["lesson place"] = st.query_params.to_dict()


def _lessons() -> tuple[dict[str, Lesson], str | None]:
    text = st.query_params.get("file") or st.session_state.get("own lesson")
    try:
        own = {OWN: unpacked(text)} if text else {}
    except InvalidInput as error:
        return library(), str(error)
    return library() | own, st.session_state.pop("lesson problem", None)


def _go(name: str, number: int) -> None:
    st.query_params.update(lesson=name, step=str(number))


def _navigation(
    lessons: dict[str, Lesson], name: str, number: int, around: dict[int, tuple[str, int]]
) -> None:
    names = list(lessons)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.session_state["chosen lesson"] = name
        st.selectbox(
            "Lesson",
            names,
            format_func=lambda each: f"{names.index(each) + 1}. {lessons[each].title}",
            key="chosen lesson",
            on_change=lambda: _go(st.session_state["chosen lesson"], 1),
            label_visibility="collapsed",
            width=420,
        )
        for label, place in (("Previous", around[-1]), ("Next", around[1])):
            st.button(label, on_click=_go, args=place, disabled=place == (name, number))
        st.text(f"{number} of {len(lessons[name].steps)}")
        st.space("stretch")
        with st.popover("Open your own"):
            st.file_uploader("A lesson file", type="toml", key="lesson file", on_change=_open_own)


def _open_own() -> None:
    if not (file := st.session_state["lesson file"]):
        return
    text = packed(file.getvalue())
    try:
        steps = unpacked(text).steps
    except InvalidInput as error:
        st.session_state["lesson problem"] = str(error)
        return
    problems = [
        f"Step {number} claims {claim}, which is false."
        for number, step in enumerate(steps, 1)
        for claim in step.false_claims()
    ]
    st.session_state["own lesson"] = text
    st.query_params.clear()
    if len(text) <= MAX_LINK_LENGTH:
        st.query_params["file"] = text
    else:
        problems.append("This lesson is too long for a link, so share its file.")
    st.session_state["lesson problem"] = " ".join(problems)
    _go(OWN, 1)


def _response(step: LessonStep, key: str, done: int | str | None) -> None:
    def note(value: int | str | None) -> None:
        st.session_state[key] = value
        if value is None:
            st.session_state["lesson attempt"] = uuid4().hex

    with st.container(horizontal=True, vertical_alignment="center"):
        if done is None:
            for k, choice in enumerate(step.choices):
                st.button(_literal(choice), key=f"{key} choice {k}", on_click=note, args=[k])
            show = "Show a solution" if step.goal else "Just show me"
            st.button(show, type="tertiary", on_click=note, args=[SHOWN])
            return
        lead = "Done." if done == SOLVED else "One solution."
        if step.choices:
            verdict = {step.answer: "Right", SHOWN: "Answer"}.get(done, "Not quite. The answer is")
            lead = f"{verdict}: {step.choices[step.answer].rstrip('.')}."
        text = f"<b>{escape(lead)}</b> {escape(step.quoted(step.explain))}"
        st.html(f'<p class="explanation" role="status">{text}</p>')
        st.button("Try again", type="tertiary", on_click=note, args=[None])


def _stage(step: LessonStep, key: str, done: int | str | None) -> dict[str, object]:
    revealed = done not in (None, SOLVED)
    scene = step.after if revealed else step.before
    # Before a prediction, the player's count and the charts would give the answer away.
    withheld = ("player", "panel", "controls") if step.choices and not revealed else ()
    scene = replace(scene, hide=(*scene.hide, "data", "share", *withheld))
    config = stage_config(step.page, scene, step.controls)
    return config | {
        "apart": f"{key} {revealed}",
        "goal": step.goal,
        "attempt": st.session_state.pop("lesson attempt", None),
        "play": revealed and step.play,
    }


def _literal(text: str) -> str:
    """Streamlit reads a label as Markdown, in which a backslash makes any punctuation plain."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
