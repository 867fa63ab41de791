"""How each class looks. It has a shape of its own, so that colour isn't the only sign."""

import math

from marginlab.picture.words import as_text, tint

# theme.css has so many. With the shapes, they tell thirty classes apart.
_COLORS = 10


def _polygon(radii: list[float], turn: float = 0) -> list[tuple[float, float]]:
    """Corners at even angles, from the top. y runs downwards, as on a screen."""
    angles = (2 * math.pi * (k / len(radii) + turn) for k in range(len(radii)))
    return [
        (round(radius * math.sin(angle), 3), round(-radius * math.cos(angle), 3))
        for radius, angle in zip(radii, angles, strict=True)
    ]


# In units of the circle's radius. The circle itself has no corners.
SHAPES = [
    [],
    _polygon([0.9 * math.sqrt(2)] * 4, 1 / 8),
    _polygon([1.4] * 3),
    _polygon([1.3] * 4),
    _polygon([1.4] * 3, 1 / 2),
    _polygon([1.5, 0.7] * 5),
]


def class_color(index: int | None) -> str:
    """None stands for the rest."""
    return "muted" if index is None else f"class{index % _COLORS + 1}"


def class_word(index: int | None, name: str) -> str:
    return tint(class_color(index), as_text(name if len(name) <= 18 else name[:17] + "…"))
