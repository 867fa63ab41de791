"""Reading a lesson file. docs/lessons.md specifies the format."""

import math
import tomllib
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from core.notation import MINUS_B, Notation
from core.problem import InvalidInput, as_number
from marginlab.lessons.facts import Measured
from marginlab.lessons.tasks import (
    BEFORE,
    MOST_CONDITIONS,
    Condition,
    goal_of,
    is_quantity,
    known,
)
from marginlab.lessons.text import Tree, filled, formulas, quantities
from marginlab.scene.kinds import Choice, Number, Offer, Switch
from marginlab.scene.links import field_name, from_link
from marginlab.scene.setup import Setup
from marginlab.scene.table import DEFAULTS, FIELDS, Scene
from marginlab.views.config import HIDEABLE
from marginlab.views.pages import VIEWS

# In version 1, text has no symbols: it is in the default notation, and a dollar sign is just that.
VERSIONS = (1, 2)
MAX_BYTES = 100_000
MAX_STEPS = 30
# A lesson's numbers are worked out while its page is being made, so they must be quick.
MAX_NUMBERS = 1000
# Beside the fields, a copied link may have these.
_OTHER_NAMES = {"v", "embed", "embed_options"}
_KEYS = {"link", "question", "choices", "answer", "task", "goal", "then", "play", "explain"}
_KEYS |= {"claims", "controls", "number", "tolerance"}


@dataclass(frozen=True)
class LessonStep:
    """A question with `choices` or a `number`, or a task with a `goal`. `after` answers it."""

    page: str
    before: Scene
    after: Scene
    prompt: str
    choices: tuple[str, ...]
    answer: int
    number: str  # a quantity, or a constant
    tolerance: float
    goal: tuple[str, ...]
    explain: str
    claims: tuple[str, ...]
    controls: tuple[str, ...]
    play: bool
    has_symbols: bool
    key: str  # changes with any edit of the step, so that no answer or work outlives one
    # Names that mean nothing here. They don't stop a lesson, whose link students may have already.
    unknown: tuple[str, ...]

    def quoted(self, text: str, notation: Notation = MINUS_B, *, only_before: bool = False) -> str:
        """The text in the notation, with each {quantity} replaced by its computed value."""
        own = notation if self.has_symbols else None

        def value(name: str) -> float | None:
            is_known = is_quantity(name) and (name.startswith(BEFORE) or not only_before)
            return self._printed(name, own or MINUS_B) if is_known else None

        return filled(text, value, own)

    def formulas(self) -> dict[str, Tree]:
        return formulas([self.prompt, *self.choices, self.explain] if self.has_symbols else [])

    def wanted(self, notation: Notation) -> float:
        """The number that is asked for."""
        if is_quantity(self.number):
            return self._printed(self.number, notation if self.has_symbols else MINUS_B)
        from core.checking.rounded import one_number  # the static site starts without it

        return float(one_number(self.number, "number").values[0])

    def accepts(self, answer: object, notation: Notation) -> bool:
        """Whether this answer to its question is right. Text that is no number is refused."""
        if self.choices:
            return type(answer) is int and answer == self.answer
        from core.checking.rounded import one_number

        given, wanted = one_number(str(answer), "Your answer"), self.wanted(notation)
        # What is 0 on paper may be a little off it here.
        return given.holds(np.array(wanted)) or bool(
            abs(given.values[0] - wanted) <= self.tolerance + 1e-9
        )

    @property
    def lacks_number(self) -> bool:
        return bool(self.number) and math.isnan(self.wanted(MINUS_B))

    def _printed(self, name: str, notation: Notation) -> float:
        return self._measured[name.startswith(BEFORE)].printed(name.removeprefix(BEFORE), notation)

    def false_claims(self) -> list[str]:
        """Also the parts of a goal that the step's own solution doesn't meet."""
        texts = (*self.claims, *self.goal)
        return [text for text in texts if not Condition.parse(text).holds(self._lookup)]

    @property
    def starts_solved(self) -> bool:
        start = self._measured[True].__getitem__
        return bool(self.goal) and all(Condition.parse(text).holds(start) for text in self.goal)

    def _lookup(self, name: str) -> float:
        return self._measured[name.startswith(BEFORE)][name.removeprefix(BEFORE)]

    @cached_property
    def _measured(self) -> dict[bool, Measured]:
        return {True: Measured(Setup(self.before)), False: Measured(Setup(self.after))}


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: Sequence[LessonStep]
    endless: bool = False
    source: str = field(default="", compare=False)

    def quoted_title(self, notation: Notation) -> str:
        return notation.spell(self.title) if self.steps[0].has_symbols else self.title

    def slips(self) -> list[str]:
        """What its author should know, a sentence each."""
        return [
            f"Step {number} {slip}"
            for number, step in enumerate(self.steps, 1)
            for slip in (
                *(f"has {name}, which is ignored." for name in step.unknown),
                *(f"claims {claim}, which is false." for claim in step.false_claims()),
                *(["asks for a number that doesn't exist."] if step.lacks_number else []),
                *(["has a goal that is met from the start."] if step.starts_solved else []),
            )
        ]


def read_lesson(text: str) -> Lesson:
    if len(text) > MAX_BYTES:
        raise InvalidInput(f"A lesson may have up to {MAX_BYTES:,} characters.")
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InvalidInput(f"The lesson is not valid TOML: {error}.") from None
    if (version := document.get("version", 1)) not in VERSIONS:
        raise InvalidInput(f"This Marginlab reads lessons up to version {VERSIONS[-1]} only.")
    tables = _list(document, "steps", dict, MAX_STEPS)
    if not tables:
        raise InvalidInput("A lesson needs at least one [[steps]] table.")
    steps = []
    for number, table in enumerate(tables, 1):
        try:
            steps.append(read_step(table, version))
        except InvalidInput as error:
            raise InvalidInput(f"Step {number}: {error}") from None
    return Lesson(_value(document, "title", str), tuple(steps), source=text)


def read_step(table: Mapping[str, Any], version: int = VERSIONS[-1]) -> LessonStep:
    if unknown := table.keys() - _KEYS:
        raise InvalidInput(f"There is no key {min(unknown)[:40]!r}.")
    path, _, query = _value(table, "link", str).partition("?")
    name = path.rpartition("/")[2] or "perceptron"
    if name not in VIEWS:
        raise InvalidInput(f"The link's page must be / or one of {', '.join(VIEWS)}.")
    before = dict(parse_qsl(query, keep_blank_values=True))
    # In `then`, a name with no value goes back to its default.
    changes = dict(parse_qsl(_value(table, "then", str, ""), keep_blank_values=True))
    after = {field: text for field, text in (before | changes).items() if changes.get(field, "?")}

    is_task = "task" in table
    choices, goal = _list(table, "choices", str, 6), _list(table, "goal", str, MOST_CONDITIONS)
    answer = _value(table, "answer", int, None if choices else 0)
    kinds = bool(choices) + ("number" in table) + bool(goal)
    if is_task == ("question" in table) or is_task != bool(goal) or kinds != 1:
        raise InvalidInput(
            "It needs either a question with choices or a number, or a task with a goal."
        )
    if choices and not 1 <= answer <= len(choices):
        raise InvalidInput(f"answer must be the number of a choice, from 1 to {len(choices)}.")
    start, end = _scene(before, name), _scene(after, name)
    step = LessonStep(
        page=name,
        before=start,
        after=end,
        prompt=_value(table, "task" if is_task else "question", str),
        choices=choices,
        answer=answer - 1,
        number=str(table.get("number", "")),
        tolerance=as_number(table.get("tolerance", 0), "tolerance", low=0),
        goal=goal,
        explain=_value(table, "explain", str),
        claims=_list(table, "claims", str, MOST_CONDITIONS),
        controls=_list(table, "controls", str, 10),
        play=_value(table, "play", bool, False),
        has_symbols=version > 1,
        key=f"{zlib.crc32(repr(sorted(table.items())).encode()):08x}",
        unknown=(
            *_unknown_fields(before, "link"),
            *_unknown_fields(changes, "then"),
            *dict.fromkeys(_unknown_parts(start, name) + _unknown_parts(end, name)),
            *(
                f"the unknown quantity {name[:40]!r} in choices"
                for name in quantities(" ".join(choices), version > 1)
                if not is_quantity(name)
            ),
        ),
    )
    _check_names(step)
    return step


def _unknown_fields(query: Mapping[str, str], where: str) -> list[str]:
    names = (name for name in query if field_name(name) not in FIELDS.keys() | _OTHER_NAMES)
    return [f"the unknown field {name[:40]!r} in {where}" for name in names]


def _unknown_parts(scene: Scene, page: str) -> list[str]:
    tabs = [scene.tab] if scene.tab and scene.tab not in VIEWS[page].tabs else []
    parts = [part for part in scene.hide if part not in (*HIDEABLE, *FIELDS)]
    return [f"the unknown tab {tab[:40]!r}" for tab in tabs] + [
        f"the unknown part {part[:40]!r} in hide" for part in parts
    ]


def _check_names(step: LessonStep) -> None:
    goal_of(list(step.goal))
    for claim in step.claims:
        Condition.parse(claim)
    for name in quantities(f"{step.prompt} {step.explain}", step.has_symbols):
        known(name)
    step.formulas()
    if not (step.choices or step.goal or is_quantity(step.number)):
        step.wanted(MINUS_B)
    for name in step.controls:
        if not isinstance(FIELDS.get(name), Number | Choice | Offer | Switch) and name not in (
            "start",
            "map",
        ):
            raise InvalidInput(f"There is no control {name[:40]!r}.")


def _scene(query: Mapping[str, str], page: str) -> Scene:
    scene = from_link(query, VIEWS[page].example)
    sizes = [2 * (scene.n or 0), *(part.X.size for part in scene.point_sets)]
    if max(sizes) > MAX_NUMBERS:
        raise InvalidInput(f"A lesson's scene may have up to {MAX_NUMBERS // 2} points.")
    if scene.finish or max(scene.limit, scene.patience) > Scene.limit:
        raise InvalidInput(f"A lesson's run may have up to {DEFAULTS['limit']:,} updates.")
    return scene


def _value[T](table: Mapping[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = table.get(name, default)
    if not isinstance(value, kind):
        wanted = {str: "text in quotes", int: "a whole number", bool: "true or false"}
        raise InvalidInput(f"{name} must be given, as {wanted[kind]}.")
    return value


def _list[T](table: Mapping[str, Any], name: str, kind: type[T], most: int) -> tuple[T, ...]:
    items = table.get(name, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise InvalidInput(f"{name} must be a list of {'tables' if kind is dict else 'texts'}.")
    if len(items) > most:
        raise InvalidInput(f"{name} may have up to {most} entries.")
    return tuple(items)
