"""The one list of what a user can ask of the service, each with its usual size."""

import base64
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

import core
from benchmarks import inputs
from benchmarks.inputs import Json
from core.notation import MINUS_B
from marginlab.lessons.practice import PRACTICE
from marginlab.lessons.shelf import library
from marginlab.scene.links import to_link
from marginlab.scene.points import Points
from marginlab.scene.table import Scene
from marginlab.views.pages import VIEWS

# From a size and a seed. Workers remember fits and files, so each repeat has a seed of its own.
type Made[T] = Callable[[int, int], T]

MOONS = {"dataset": "moons", "kernel": "rbf"}
GRID = {"kernel": "rbf", "c_values": [0.1, 1, 10], "gamma_values": [0.1, 1, 10]}
# A whole study of these would outlast the rest of the list: what its row says, n, and its fields.
SHRUNK: dict[str, tuple[str, int, Json]] = {
    "forecast": (", 30 runs", 100, {"runs": 30}),
    "repeat": (", 20 runs", 100, {"runs": 20}),
    "map": (", on few points", 30, {}),
    "choose": (", 3 × 3 with 5 folds, on few points", 50, GRID),
}


@dataclass(frozen=True)
class Chore:
    """`n` counts points, unless the name says otherwise. It is 0 where there is only one size."""

    name: str
    n: int
    job: str
    request: Made[Json]

    @property
    def sizes(self) -> tuple[int, ...]:
        return (self.n, 10 * self.n) if self.n else (0,)

    def body(self, n: int, seed: int) -> str:
        return json.dumps(self.request(n, seed))


def refusal_in(answer: Json) -> str:
    """A page and the import dialog say why they can't go on in an answer like any other."""
    is_refused = answer.get("ready") is False
    return str(answer["frames"][0]["says"] if is_refused else answer.get("error", ""))


def scene_of(points: Points, **fields: Any) -> Json:
    return Scene(points=points).to_json() | fields


def asking(page: str, points: Made[Points] | None = None, **fields: Any) -> Made[Json]:
    """On these points, or else on those of the page's example."""

    def request(n: int, seed: int) -> Json:
        scene = scene_of(points(n, seed)) if points else {"n": n, "seed": seed}
        sample = {"sample": n} if fields.get("tab") == "repeat" else {}
        return {"page": page, "scene": {**VIEWS[page].example} | scene | sample | fields}

    return request


def pages() -> Iterator[Chore]:
    for page, view in VIEWS.items():
        # The irises of its example come in one size only.
        on_page = partial(asking, page, inputs.blobs if view.all_classes else None)
        yield Chore(f"{view.title}: an edit", 200, "still", on_page())
        yield Chore(f"{view.title}: all frames", 200, "run", on_page())
        # Two tabs may show one study.
        for tab in {study: tab for tab, study in view.studies.items()}.values():
            how, n, fields = SHRUNK.get(tab, ("", 100, {}))
            name = f"{view.title}: {MINUS_B.spell(view.tabs[tab])}{how}"
            yield Chore(name, n, "study", on_page(tab=tab, **fields))


def classes() -> Iterator[Chore]:
    def many(count: int, seed: int) -> Points:
        return inputs.blobs(20 * count, seed, count)

    ask = partial(asking, "classes", inputs.blobs)
    yield Chore("Classes: an edit, RBF", 200, "still", ask(kernel="rbf"))
    yield Chore("Classes: one against the rest", 200, "run", ask(kernel="rbf", multiclass="ovr"))
    yield Chore("Classes: the perceptron", 200, "run", ask(multiclass="perceptron"))
    yield Chore("Classes: an edit, n classes of 20", 5, "still", asking("classes", many))
    yield Chore("SVM: an edit, one class of three", 200, "still", asking("svm", inputs.blobs))


def homework() -> Iterator[Chore]:
    def link(n: int, seed: int) -> Json:
        text = to_link(Scene(points=inputs.table(n, 2, seed), notation="theta")) or ""
        return {"page": "svm", "query": dict(parse_qsl(text))}

    yield Chore("Opening a link, with words in four notations", 100, "link", link)
    yield Chore("SVM: all frames, in another notation", 200, "run", asking("svm", notation="theta"))
    variants: dict[str, Json] = {
        "no bias, a start and a rate": {"no_bias": True, "start": [1, 1], "rate": 0.1},
        "the pocket": {"model": "pocket"},
        "the average": {"model": "averaged"},
        "every visit of 3 epochs": {"epochs": 3, "visits": True, "tab": "updates"},
    }
    for name, fields in variants.items():
        request = asking("perceptron", dataset="overlap", **fields)
        yield Chore(f"Perceptron: {name}", 200, "run", request)
    exact = partial(asking, "svm", inputs.on_paper, tab="solution", C=1)
    yield Chore("Exact fractions, linear", 10, "still", exact())
    yield Chore("Exact fractions, quadratic", 10, "still", exact(kernel="polynomial", degree=2))
    own = partial(asking, "kernels", lift="own", map="x1^2, sqrt(2)*x1*x2, x2^2")
    yield Chore("Your own map: an edit", 200, "still", own())
    yield Chore("Your own map: all frames", 200, "run", own())
    yield Chore("Your own map: 4 coordinates", 200, "still", own(map="x1, x2, x1^2, x2^2"))
    yield Chore("Kernels: an edit, RBF projected", 200, "still", own(lift="kernel"))


def checks() -> Iterator[Chore]:
    """Wrong answers, which cost the most: the check looks for a convention that explains them."""

    def multipliers(n: int, seed: int) -> Json:
        points = inputs.table(n, 2, seed)
        c = inputs.typed(core.fit_svm(points.X, points.y, C=2).c)
        return {"page": "svm", "scene": scene_of(points, tab="check", C=1, my_c=c)}

    def counts(n: int, seed: int) -> Json:
        return asking("perceptron", tab="check", my_counts=", ".join("1" * n))(n, seed)

    def trace(n: int, seed: int) -> Json:
        points, rows = inputs.wrong_trace(n, seed)
        return {"page": "perceptron", "scene": scene_of(points, tab="check", my_trace=rows)}

    ask = partial(asking, dataset="overlap", tab="check")
    yield Chore("Check: a line", 20, "still", ask("svm", my_w="1, 1/2", my_b="0.3"))
    yield Chore("Check: multipliers", 20, "still", multipliers)
    yield Chore("Check: weights", 20, "still", ask("perceptron", my_last_w="1, 2", my_last_b="3"))
    yield Chore("Check: counts", 20, "still", counts)
    yield Chore("Check: a trace of n rows", 20, "still", trace)


def lessons() -> Iterator[Chore]:
    def practice(name: str, _: int, seed: int) -> Json:
        return {"place": {"lesson": name, "step": 1 + seed % 100_000}}

    def shown(_: int, seed: int) -> Json:
        names = list(library())
        return {"place": {"lesson": names[seed % len(names)]}, "click": 1}

    def listed(n: int, seed: int) -> Json:
        return inputs.coursework(n, seed) | {"list": True}

    def own(n: int, seed: int) -> Json:
        return {"file": list(inputs.lesson_file(n, seed))}

    yield Chore("Lessons: the list, with n done", 1, "lesson", listed)
    yield Chore("Lessons: a step's answer", 0, "lesson", shown)
    yield Chore("Lessons: opening a file of n steps", 3, "lesson", own)
    yield Chore("Lessons: handing in n", 1, "hand_in", inputs.coursework)
    for name, lesson in PRACTICE.items():
        yield Chore(lesson.title, 0, "lesson", partial(practice, name))


def exports() -> Iterator[Chore]:
    def export(what: str, request: Made[Json]) -> Made[Json]:
        return lambda n, seed: request(n, seed) | {"what": what}

    for what in ("scene", "points", "trace", "model", "code", "replay", "figure", "latex"):
        yield Chore(f"Export: {what}", 200, "export", export(what, asking("svm", None, **MOONS)))
    regions = asking("classes", inputs.blobs, kernel="rbf")
    yield Chore("Export: figure of three classes", 200, "export", export("figure", regions))


def imports() -> Iterator[Chore]:
    def upload(write: Callable[[Points], bytes], points: Made[Points]) -> Made[Json]:
        def request(n: int, seed: int) -> Json:
            data = base64.b64encode(write(points(n, seed))).decode()
            return {"train": {"name": "points", "data": data}, "accept": True}

        return request

    def columns(d: int) -> Made[Points]:
        return lambda n, seed: inputs.table(n, d, seed)

    def wide(d: int, seed: int) -> Points:
        return inputs.table(100, d, seed)

    def pasted(n: int, seed: int) -> Json:
        return {"text": inputs.csv_of(inputs.table(n, 2, seed)).decode()}

    for name, write in inputs.FORMATS.items():
        yield Chore(f"Import {name}, 10 features", 1000, "import", upload(write, columns(10)))
    yield Chore("Import CSV, 2 features", 10_000, "import", upload(inputs.csv_of, columns(2)))
    yield Chore("Import CSV, 100 × n features", 500, "import", upload(inputs.csv_of, wide))
    yield Chore("SVM: 100 × n features", 500, "still", asking("svm", wide))
    yield Chore("Perceptron: 100 × n features", 200, "run", asking("perceptron", wide))
    yield Chore("Pasting rows", 200, "paste", pasted)


def chores() -> Iterator[Chore]:
    for group in (pages, classes, homework, checks, lessons, exports, imports):
        yield from group()
