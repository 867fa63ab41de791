"""What the import dialog asks about a table. Columns go by their number from 1."""

from core.multiclass.model import MAX_CLASSES
from core.problem import InvalidInput
from marginlab.reading import Table
from marginlab.reading.classes import table_classes
from marginlab.reading.roles import guess_features, guess_label
from marginlab.reading.wording import shortened
from marginlab.scene.labels import THE_REST
from marginlab.service.fields import Fields

_MOST_CLASSES = 200
_ENCODINGS = {
    "utf-8": "Unicode",
    "windows-1252": "Western",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "mac-roman": "old Mac",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_WAYS = {"all": "Train on all", "two": "Draw and edit two"}


def column_titles(table: Table) -> dict[int, str]:
    """Numbered, because names may repeat."""
    return {
        number: f"{number}: {shortened(column.name)}" if column.is_named else column.name
        for number, column in enumerate(table.columns, 1)
    }


def ask_encoding(fields: Fields) -> str | None:
    known = {name: f"{name} ({script})" for name, script in _ENCODINGS.items()}
    options = {"": "Detected", **known, "other": "Another, by name"}
    encoding = fields.one_of("encoding", "Encoding", options, "")
    if encoding == "other":
        encoding = fields.text("encoding_name", "Name of the encoding", "koi8-r").strip()
    return encoding or None


def ask_label(fields: Fields, table: Table) -> int:
    guess = guess_label(table)
    unknown = {0: "Choose the column of classes"} if guess is None else {}
    options = unknown | column_titles(table)
    if label := fields.one_of("label", "Label", options, 0 if guess is None else guess + 1):
        return label
    raise InvalidInput("It isn't clear which column is the label. Choose it under Label.")


def ask_classes(fields: Fields, table: Table, label: int) -> tuple[str | None, str | None]:
    names = table_classes(table, label - 1).names
    if len(names) > _MOST_CLASSES:
        raise InvalidInput(
            f"The label has {len(names):,} different values. Choose a column of classes."
        )
    if len(set(names)) < 2:
        return None, None
    options: dict[str | None, str] = {name: shortened(name) for name in names}
    usual: str | None = names[1 if len(names) == 2 else 0]
    if 2 < len(names) <= MAX_CLASSES:
        options, usual = {None: f"(keep all {len(names)} classes)"} | options, None
    if (positive := fields.one_of("positive", "Class +1", options, usual)) is None:
        return None, None
    others: dict[str | None, str] = {None: f"({THE_REST})"} if len(names) > 2 else {}
    others |= {name: text for name, text in options.items() if name not in (None, positive)}
    return positive, fields.one_of("negative", "Class −1", others, next(iter(others)))


def ask_features(fields: Fields, table: Table, label: int) -> tuple[list[int], str]:
    """The features, and why the other columns of numbers aren't among them."""
    options = {
        number: title
        for number, title in column_titles(table).items()
        if number != label and table.columns[number - 1].kind != "date"
    }
    numbers = {n: title for n, title in options.items() if not table.columns[n - 1].is_text}
    usual = [index + 1 for index in guess_features(table, label - 1)]
    # All of them, as `marginlab fit` takes: two would silently change a homework's answer.
    way = "two" if len(usual) == 2 and numbers.keys() >= set(usual) else "all"
    if len(options) > 2 and len(numbers) > 1:
        way = fields.one_of("way", "Features", _WAYS, way, "radios")
    if way == "all":
        return fields.some_of("features", "Features to train on", options, usual), "not chosen"
    likely = [number for number in (*usual, *numbers) if number in numbers]
    across = fields.one_of("across", "Across", numbers, likely[0])
    del numbers[across]
    up = fields.one_of("up", "Up", numbers, next(n for n in likely if n != across))
    return [across, up], "only two are drawn"
