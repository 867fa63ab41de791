"""Asks for answers as the stage does, and reads them as it would."""

import base64
import json
import re
from html import unescape

import numpy as np

from core import InvalidInput
from core.notation import NOTATIONS
from marginlab.picture.symbols import as_html
from marginlab.service import respond

THREE = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
XOR = [[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]]


def answered(job, body):
    """The last part of the answer. A refusal is raised, and a failure fails the test."""
    *parts, (kind, payload) = respond(job, body)
    if kind == "refused":
        raise InvalidInput(payload.decode())
    assert kind == "last"
    return json.loads(payload or parts[-1].payload)


def post(job, **request):
    return unpacked(answered(job, json.dumps(request).encode()))


def still(page, **scene):
    picture = post("still", page=page, scene=scene)
    return run(page, **scene) if picture["provisional"] else picture


def run(page, **scene):
    return post("run", page=page, scene=scene)


def study(page, **scene):
    return post("study", page=page, scene=scene)


def unpacked(value):
    if isinstance(value, list):
        return [unpacked(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "bdata" in value:
        return np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"])
    return {name: unpacked(item) for name, item in value.items()}


def plain(html, notation="minus-b"):
    html = as_html(NOTATIONS[notation], html)
    html = re.sub(r'<abbr title="[^"]*">', "", html).replace("<sub>", "_")
    return unescape(re.sub(r"<[^>]+>", "", html.replace("</span><b>", " ")))


def shown(picture):
    return picture["frames"][picture["at"]]


def says(picture):
    return plain(shown(picture)["says"])


def marks(picture, kind, **having):
    drawn = picture["marks"] + shown(picture)["marks"]
    return [m for m in drawn if m["kind"] == kind and having.items() <= m.items()]


def blocks(picture):
    own = shown(picture)["panel"] if "frames" in picture else []
    return [block for row in picture["panel"] + own for block in row]


def export(what, page, **scene):
    return post("export", what=what, page=page, scene=scene)["text"]


def texts(picture):
    """Every line of words of the frame shown, its open tab and its marks."""
    frame = shown(picture)
    parts = [frame["says"], frame["formula"], frame["facts"], *frame["captions"].values()]
    parts += [block.get("html", "") for block in blocks(picture)]
    parts += [mark.get("label", "") for mark in frame["marks"] + picture["marks"]]
    return [plain(line) for part in parts for line in re.split("</(?:div|td|th)>", part) if line]
