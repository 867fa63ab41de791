"""The fields of a form, which the stage draws without knowing what they mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from core.problem import InvalidInput


@dataclass(frozen=True)
class Field:
    kind: Literal["select", "radios", "checkboxes", "checkbox", "text"]
    name: str  # under which its value comes back
    label: str
    value: object
    options: Sequence[tuple[object, str]] = ()  # each value with its text
    hint: str = ""


class Fields:
    """Each method adds a field, and returns its value: the one chosen, or else the default.

    A choice that is no longer an option, such as a class of another label, counts as not made.
    """

    def __init__(self, choices: object) -> None:
        if not isinstance(choices, dict) or not all(map(_is_choice, choices.values())):
            raise InvalidInput("The choices must give each field a value or a list of numbers.")
        self.choices: dict[str, object] = choices
        self.shown: list[Field] = []

    def one_of[Value](
        self,
        name: str,
        label: str,
        options: Mapping[Value, str],
        default: Value,
        kind: Literal["select", "radios"] = "select",
    ) -> Value:
        chosen = self.choices.get(name, default)
        value = next((option for option in options if option == chosen), default)
        self.shown.append(Field(kind, name, label, value, list(options.items())))
        return value

    def some_of(
        self, name: str, label: str, options: Mapping[int, str], default: list[int]
    ) -> list[int]:
        chosen = self.choices.get(name)
        value = sorted(options.keys() & chosen) if isinstance(chosen, list) else default
        self.shown.append(Field("checkboxes", name, label, value, list(options.items())))
        return value

    def checkbox(self, name: str, label: str, hint: str, default: bool = False) -> bool:
        value = self.choices.get(name, default) is True
        self.shown.append(Field("checkbox", name, label, value, hint=hint))
        return value

    def text(self, name: str, label: str, hint: str) -> str:
        value = str(self.choices.get(name) or "")
        self.shown.append(Field("text", name, label, value, hint=hint))
        return value


def _is_choice(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, int) for item in value)
    return not isinstance(value, dict)
