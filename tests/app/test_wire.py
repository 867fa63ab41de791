"""An answer's JSON, and the types by which the stage reads it."""

import json
from dataclasses import fields

import numpy as np
import pytest

from marginlab.picture import wire
from marginlab.picture.blocks import Text
from marginlab.picture.frames import Answer
from tests.app.asking import THREE, still, unpacked
from tests.app.wire_types import TARGET, declarations


def test_the_stages_types_are_those_of_the_python():
    stale = "Run `python -m tests.app.wire_types`."
    assert TARGET.read_text(encoding="utf-8") == declarations(), stale


def test_an_answer_has_the_declared_fields_and_leaves_out_what_is_none():
    picture = still("svm", points=THREE)
    absent = {field.name for field in fields(Answer)} ^ picture.keys()
    assert absent == {"pick", "pace", "steps", "points", "moved", "among"}


@pytest.mark.parametrize("odd", [1.5, float("nan"), -float("inf")])
def test_arrays_keep_their_places_among_any_text_and_numbers(odd):
    text = Text("NaN", '"bdata":"" \0 \ud800 Infinity')
    value = [np.arange(6.0).reshape(2, 3).T, text, odd, {"at": np.array([7, 8])}, np.array([True])]
    grid, block, number, nested, mask = unpacked(json.loads(wire.encode(value)))
    assert grid.tolist() == [0, 3, 1, 4, 2, 5]
    assert (nested["at"].tolist(), mask.tolist()) == ([7, 8], [1])
    assert block == {"kind": "text", "id": text.id, "html": text.html}
    assert number == (odd if np.isfinite(odd) else None)
