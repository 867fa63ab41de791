"""Kinds of scene field. Each can check a JSON value, and read and write itself in a link."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NoReturn

from core.problem import InvalidInput
from marginlab.scene.points import Points

MAX_NAME_LENGTH = 200
Role = Literal["recipe", "data", "setting", "look", "place"]


@dataclass(frozen=True)
class Kind(ABC):
    label: str
    help: str = field(default="", kw_only=True)
    # The control shows only while each of these fields has one of the listed values.
    when: Mapping[str, tuple[object, ...]] = field(default_factory=dict, kw_only=True)
    example: str = field(default="", kw_only=True)  # shown in its box while that is empty
    # What a change means to the stage:
    #   recipe   draws the points afresh
    #   data     changes the points
    #   setting  changes the run, so the player goes to its end
    #   look     leaves the run and the player alone
    #   place    only says where the user is looking, so Undo passes over it
    role: Role = field(default="setting", kw_only=True)
    # The fields that go back to their defaults when this one is changed.
    resets: tuple[str, ...] = field(default=(), kw_only=True)
    # The fields of coordinates that a change of this one is added to.
    carries: tuple[str, ...] = field(default=(), kw_only=True)
    # It refers to particular points, so it is forgotten when they go.
    names_points: bool = field(default=False, kw_only=True)

    @abstractmethod
    def check(self, value: object) -> Any:
        """The field's value for this JSON value."""

    def to_json(self, value: Any) -> object:
        return value

    def from_text(self, text: str) -> object:
        """The JSON value that this part of a link spells."""
        return text

    def to_text(self, value: Any) -> str:
        return str(value)

    def describe(self) -> dict[str, object]:
        """What the stage needs to build a control."""
        return {"kind": type(self).__name__.lower(), **asdict(self)}


def _refuse(expected: str, value: object) -> NoReturn:
    raise InvalidInput(f"It must be {expected}, not {str(value)[:40]!r}.")


def _number(value: object, low: float, high: float, whole: bool) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        _refuse("a number", value)
    if not low <= value <= high or (whole and value != math.floor(value)):
        _refuse(f"a {'whole ' if whole else ''}number from {low:,} to {high:,}", _spelled(value))
    return int(value) if whole else float(value)


def _parsed(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        _refuse("a number", text)


def _spelled(value: float) -> str:
    return repr(value).removesuffix(".0")


@dataclass(frozen=True)
class Number(Kind):
    low: float
    high: float
    whole: bool = False
    # The part of the range that a slider covers; any legal value can be typed beside it.
    slider: tuple[float, float] | None = None
    log: bool = False
    # Another way to give the same setting. It has a box beside this one, and the last set is held.
    twin: str | None = field(default=None, kw_only=True)

    def check(self, value: object) -> float:
        return _number(value, self.low, self.high, self.whole)

    def from_text(self, text: str) -> object:
        return _parsed(text)

    def to_text(self, value: float) -> str:
        return _spelled(value)


@dataclass(frozen=True)
class Numbers(Kind):
    fewest: int
    most: int
    whole: bool = False
    positive: bool = field(default=False, kw_only=True)

    def check(self, value: object) -> tuple[float, ...]:
        if not isinstance(value, list | tuple) or not self.fewest <= len(value) <= self.most:
            span = self.most if self.fewest == self.most else f"up to {self.most:,}"
            _refuse(f"a list of {span} numbers", value)
        low, high = (0, 10**9) if self.whole else (-1e150, 1e150)
        low, high = (1e-15, 1e15) if self.positive else (low, high)
        return tuple(_number(item, low, high, self.whole) for item in value)

    def from_text(self, text: str) -> object:
        return [_parsed(item) for item in text.split(",") if item]

    def to_text(self, value: tuple[float, ...]) -> str:
        return ",".join(map(_spelled, value))


@dataclass(frozen=True)
class Choice(Kind):
    options: Mapping[str, str]

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            _refuse(f"one of {', '.join(self.options)}", value)
        return value

    def from_text(self, text: str) -> object:
        return text.strip().lower()


@dataclass(frozen=True)
class Switch(Kind):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            _refuse("1 or 0", value)
        return value

    def from_text(self, text: str) -> object:
        return {"1": True, "true": True, "": True, "0": False, "false": False}.get(
            text.lower(), text
        )

    def to_text(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Word(Kind):
    most: int = MAX_NAME_LENGTH
    lines: int = 1  # of its box

    def check(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.most:
            _refuse(f"text of up to {self.most:,} characters", value)
        return value


@dataclass(frozen=True)
class Offer(Word):
    """A choice among options that depend on the points, so that each answer lists them."""


@dataclass(frozen=True)
class Names(Kind):
    most: int

    def check(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            _refuse(f"a list of up to {self.most} names", value)
        return tuple(Word(self.label).check(name) for name in value)

    # A name may hold a comma, so commas and percent signs inside names are escaped.
    def from_text(self, text: str) -> object:
        names = text.split(",") if text else []
        return [name.replace("%2C", ",").replace("%25", "%") for name in names]

    def to_text(self, value: tuple[str, ...]) -> str:
        return ",".join(name.replace("%", "%25").replace(",", "%2C") for name in value)


@dataclass(frozen=True)
class PointSet(Kind):
    # Points that the stage can edit travel as plain rows; the others stay packed.
    editable: bool

    def check(self, value: object) -> Points:
        if isinstance(value, str):
            return Points.unpack(value)
        if not isinstance(value, list):
            _refuse("a list of points", value)
        return Points.from_rows(value)

    def to_json(self, value: Points) -> object:
        return value.rows() if self.editable and value.X.shape[1] == 2 else value.packed()

    def from_text(self, text: str) -> object:
        if "," not in text:
            return text
        return [[_parsed(item) for item in row.split(",")] for row in text.split(";") if row]

    def to_text(self, value: Points) -> str:
        return value.packed()
