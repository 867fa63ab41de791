"""Works out again what each step of a hand-in earns. The file itself holds no verdict."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from core.checking.rounded import one_number
from core.problem import InvalidInput
from marginlab.lessons.lesson import LessonStep
from marginlab.lessons.progress import FORMAT, SHOWN, VERSION, answer_in, notation_named
from marginlab.lessons.shelf import unpacked
from marginlab.lessons.tasks import check_task
from marginlab.picture.words import num
from marginlab.scene.setup import Setup
from marginlab.scene.table import Scene

MAX_BYTES = 5_000_000
MAX_LESSONS = 100


@dataclass(frozen=True)
class Graded:
    """`edition` is a checksum of the lesson's file, by which an altered one stands out.

    `result` is right, wrong, shown, "right after the solution" or "not tried".
    """

    lesson: str
    edition: str
    step: int
    answer: str
    result: str


def grade(data: bytes) -> tuple[str, list[Graded]]:
    """The student's name, and every step of each lesson that they began."""
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"It is over {MAX_BYTES:,} bytes, far more than any hand-in.")
    try:
        document = json.loads(data)
    except ValueError, RecursionError:
        raise InvalidInput("It is not JSON, or it is cut short.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InvalidInput("It is no hand-in. Those come from Hand in, under Lessons.")
    if document.get("version") != VERSION:
        raise InvalidInput(f"This Marginlab reads hand-ins of version {VERSION} only.")
    try:
        if len(document["lessons"]) > MAX_LESSONS:
            raise InvalidInput(f"It has over {MAX_LESSONS} lessons.")
        return str(document["student"]), [s for each in document["lessons"] for s in _steps(each)]
    except InvalidInput:
        raise
    except KeyError, TypeError, ValueError, AttributeError:
        raise InvalidInput("A part of it is missing or damaged.") from None


def _steps(entry: dict[str, Any]) -> Iterator[Graded]:
    lesson = unpacked(entry["file"])
    edition = f"{zlib.crc32(' '.join(step.key for step in lesson.steps).encode()):08x}"
    for number, (step, record) in enumerate(zip(lesson.steps, entry["steps"], strict=True), 1):
        judge = _task if step.goal else _question
        yield Graded(str(entry["lesson"]), edition, number, *judge(step, record))


def _question(step: LessonStep, record: dict[str, Any]) -> tuple[str, str]:
    if (answer := answer_in(step, record.get("answer"))) is None or answer == SHOWN:
        return "", SHOWN if answer else "not tried"
    result = "right" if step.accepts(answer, notation_named(record.get("notation"))) else "wrong"
    if isinstance(answer, int):
        return step.quoted(step.choices[answer]), result
    # So that 1/2 and 0.5 count as one answer.
    return num(float(one_number(answer, "An answer").values[0])), result


def _task(step: LessonStep, record: dict[str, Any]) -> tuple[str, str]:
    was_shown = record.get("answer") == SHOWN
    if "scene" not in record:
        return "", SHOWN if was_shown else "not tried"
    scene = Scene.from_json(record["scene"])
    # A lesson's own limits, which no control of a task needs to pass.
    limit, patience = min(scene.limit, Scene.limit), min(scene.patience, Scene.limit)
    scene = replace(scene, limit=limit, patience=patience, finish=False)
    if check_task({"goal": list(step.goal)}, Setup(scene))["solved"]:
        return "", "right after the solution" if was_shown else "right"
    return "", SHOWN if was_shown else "wrong"
