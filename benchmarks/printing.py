"""Results as Markdown tables."""

from collections.abc import Iterable, Mapping


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{value:,}" if type(value) is int else str(value)


def print_table(title: str, rows: Iterable[Mapping[str, object]]) -> None:
    print(f"\n## {title}\n")
    for k, row in enumerate(rows):
        if k == 0:
            print("|", " | ".join(row), "|\n" + "|---" * len(row) + "|")
        print("|", " | ".join(map(cell, row.values())), "|", flush=True)
