"""The one table of a scene's fields. It drives validation, links, files and controls.

A link leaves out what has its default value, so a default may change only with a new format
version and a migration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, make_dataclass
from typing import TYPE_CHECKING, Any

from core.datasets import DATASETS, MARGIN_RANGE, NOISE_RANGE
from core.features import FEATURE_MAPS
from core.kernels import KERNELS, PARAMETERS, Kernel
from core.multiclass.model import MAX_CLASSES, SCHEMES
from core.notation import NOTATIONS
from core.problem import InvalidInput
from core.solvers.mistakes import CYCLES, MAX_EPOCHS, ORDERS, SIGN_RULES
from marginlab.scene.builtin import IRISES, TITLES
from marginlab.scene.kinds import (
    Choice,
    Kind,
    Names,
    Number,
    Numbers,
    Offer,
    PointSet,
    Switch,
    Word,
)
from marginlab.scene.labels import padded
from marginlab.scene.limits import MAX_FEATURES, MAX_ROWS
from marginlab.scene.points import Points, relabelled
from marginlab.scene.solvers import SOLVERS, SWEEP

LAMBDA_SLIDER = (1e-6, 100.0)
MAX_SEED = 2**32 - 1
MAX_UPDATES = 10_000_000
OWN_MAP = "own"
POINT_SETS = ("points", "test", "validation")


def _field(default: object, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})


def _recipe(name: str, default: object, label: str, *limits: Any, **more: Any) -> Any:
    users = tuple(key for key, dataset in DATASETS.items() if name in dataset.parameters)
    return _field(default, Number(label, *limits, when={"dataset": users}, role="recipe", **more))


def _answer(label: str, example: str, most: int, **more: Any) -> Any:
    return _field("", Word(label, most, example=example, role="look", names_points=True, **more))


def _kernels_with(parameter: str) -> tuple[str, ...]:
    return tuple(key for key, kernel in KERNELS.items() if parameter in kernel.parameters())


def _side(label: str) -> Any:
    # Another pair numbers the points anew.
    resets = ("gap", "picks", "kernel_picks", "pair", "outlier", "my_c", "my_counts")
    return _field("", Offer(label, role="data", resets=resets))


def _values(label: str, example: str, **more: Any) -> Any:
    return _field((), Numbers(label, 0, 50, positive=True, example=example, role="look", **more))


def _kernel_parameter(name: str, help: str = "") -> Any:
    """Its default is that of the first kernel that has it."""
    known = PARAMETERS[name]
    slider = (known.low, known.high)
    low, high = slider if known.whole else (1e-15, 1e15) if known.log else (-1e6, 1e6)
    users = _kernels_with(name)
    when = {"kernel": users}
    kind = Number(known.symbol, low, high, known.whole, slider, known.log, help=help, when=when)
    return _field(getattr(KERNELS[users[0]], name), kind)


# A parameter that is added to `core` gets its field here, with no line of its own below.
_ADDED = [name for name in PARAMETERS if name not in ("gamma", "degree", "coef0")]
if TYPE_CHECKING:
    _AddedParameters = object
else:
    _AddedParameters = make_dataclass(
        "_AddedParameters", [(name, float, _kernel_parameter(name)) for name in _ADDED], frozen=True
    )


# fmt: off
@dataclass(frozen=True)
class Scene(_AddedParameters):
    # The recipe of the points, for as long as `points` is empty.
    dataset: str = _field("separable", Choice("Data set", TITLES, role="recipe"))
    n: int | None = _recipe("n", None, "Points", 2, MAX_ROWS, True, (4, 2000), log=True)
    noise: float = _recipe("noise", 0.2, "Noise", *NOISE_RANGE, slider=NOISE_RANGE)
    margin: float = _recipe("margin", 0.5, "Margin", *MARGIN_RANGE, slider=MARGIN_RANGE, log=True)
    seed: int = _recipe("seed", 0, "Seed", 0, MAX_SEED, True, (0, 50))
    squeeze: float = _field(0.0, Number(
        "Squeeze", 0, 0.99, slider=(0, 0.99), role="data", resets=("gap",),
        help="Moves the classes together, by this share of the gap between them"))
    # Half of that gap, as a vector. An edit fixes it, so that no other point moves with the edit.
    gap: tuple[float, ...] | None = _field(None, Numbers("Gap", 2, 2, role="data"))
    shift: float = _field(0.0, Number(
        "Shift", 0, 1000, slider=(0, 20), role="data", resets=("view",),
        carries=("separator", "hand", "probe"),
        help="Adds this to every coordinate, which carries the points away from the origin"))

    # Which of more than two classes a page with two of them shows, by name.
    positive: str = _side("Class +1")
    negative: str = _side("against")

    # The perceptron
    order: str = _field("cyclic", Choice("Order", ORDERS, help="Which mistake is corrected next"))
    order_seed: int = _field(0, Number(
        "Order's seed", 0, MAX_SEED, True, when={"order": ("shuffled", "random")}))
    sign0: str = _field("mistake", Choice("On the line", SIGN_RULES))
    rate: float = _field(1.0, Number(
        "Rate η", 1e-6, 1e6, slider=(0.01, 10), log=True, help="Each update adds η·y·x̃"))
    model: str = _field("pla", Choice(
        "Keep", {"pla": "The last weights", "pocket": "The pocket's", "averaged": "The average"}))
    no_bias: bool = _field(False, Switch(
        "No bias", help="No 1 is appended to the points, so the line goes through the origin"))
    start: tuple[float, ...] = _field((), Numbers(
        "Start", 0, MAX_FEATURES + 1, example="$w_1$, $w_2$, $w₀$",
        help="The weights before the first update, with the constant's last"))
    first: int = _field(1, Number("First point", 1, MAX_ROWS, True, when={"order": ("cyclic",)}))
    epochs: int | None = _field(None, Number(
        "Epochs", 1, MAX_EPOCHS, True, when={"order": CYCLES}, example="any",
        help="An epoch visits every point once, whether or not it updates"))
    visits: bool = _field(False, Switch("List every visit", role="look", when={"order": CYCLES}))
    picks: tuple[int, ...] = _field((), Numbers("Picks", 0, 10_000, whole=True, names_points=True))
    # Until the kernel perceptron has picks of its own, it follows PLA's.
    kernel_picks: tuple[int, ...] | None = _field(None, Numbers(
        "Picks with a kernel", 0, 10_000, whole=True, names_points=True))
    limit: int = _field(10_000, Number(
        "Most updates, if separable", 1, MAX_UPDATES, True, when={"finish": (False,)}))
    # Points in the plane are dragged, but a table is worth waiting for. So its import sets this.
    finish: bool = _field(False, Switch(
        "Run to the end, if separable", role="data", help=f"Up to {MAX_UPDATES:,} updates"))
    patience: int = _field(200, Number("Most updates, if not", 1, MAX_UPDATES, True))
    separator: tuple[float, ...] | None = _field(None, Numbers(
        "Your separator", 4, 4, role="look", names_points=True, example="two points on it"))

    # The SVM
    lam: float = _field(0.01, Number(
        "λ", 1e-12, 1e9, slider=LAMBDA_SLIDER, log=True, when={"hard": (False,)},
        twin="C", resets=("C",),
        help="The weight of the penalty: a larger λ buys a wider margin with more slack"))
    # Once this is set, it is λ that changes with the number of points.
    C: float | None = _field(None, Number(
        "C", 1e-12, 1e12, slider=(1e-3, 1e5), log=True, when={"hard": (False,)},
        twin="lam", resets=("lam",),
        help="The price of slack: a smaller C buys a wider margin with more slack"))
    hard: bool = _field(False, Switch("Hard margin", help="Allows no point inside the margin"))
    kernel: str = _field("linear", Choice(
        "Kernel", {name: kernel.title for name, kernel in KERNELS.items()}))
    gamma: float = _kernel_parameter("gamma", "A larger γ makes each point's reach shorter")
    degree: int = _kernel_parameter("degree", "The highest power in the polynomial")
    coef0: float = _kernel_parameter("coef0", "The constant added to γ x·z")
    solver: str = _field("smo", Choice(
        "Watch", {name: solver.title for name, solver in SOLVERS.items()}
        | {SWEEP: "A sweep of $λ|C$"}))
    compare: bool = _field(False, Switch("PLA's line", role="look"))
    probe: tuple[float, ...] | None = _field(None, Numbers("Probe", 2, 2, role="look"))

    # The solvers' race
    step_size: float = _field(1.0, Number(
        "Step size", 1e-6, 1e6, slider=(0.01, 10_000), log=True,
        help="Multiplies the usual step of sub-gradient descent and of coordinate ascent"))
    stochastic: bool = _field(False, Switch(
        "Stochastic", help="Sub-gradient descent looks at one point a step"))
    race: int = _field(1000, Number("Steps", 1, 100_000, True, (100, 20_000), log=True))

    # Feature spaces
    lift: str = _field("paraboloid", Choice(
        "Map φ", {name: lift.title for name, lift in FEATURE_MAPS.items()}
        | {OWN_MAP: "Your own", "kernel": "Any kernel, projected"}))
    map: str = _field("x1^2, x2^2", Word(
        "φ(x) =", 400, when={"lift": (OWN_MAP,)},
        help="Coordinates with commas between: x1, x2, + - * / ^, sqrt, abs, exp and the like"))
    pair: tuple[int, ...] = _field((), Numbers(
        "Pair", 0, 2, whole=True, role="look", names_points=True))

    # Risk
    hand: tuple[float, ...] | None = _field(None, Numbers(
        "Your line", 4, 4, role="look", names_points=True, resets=("my_w", "my_b")))
    own_line: bool = _field(False, Switch(
        "Your own line", role="look", resets=("hand",), help="Drag a line to beat the SVM"))
    all_losses: bool = _field(False, Switch("All five losses", role="look"))
    outlier: tuple[int, ...] = _field((), Numbers(
        "Outlier", 0, 1, True, role="look", names_points=True))
    sample: int = _field(100, Number("Points a run", 4, 2000, True, role="look"))
    show_test: bool = _field(False, Switch("Test points", role="look"))
    runs: int = _field(1000, Number("Runs", 10, 100_000, True, role="look"))

    # Many classes
    multiclass: str = _field("ovo", Choice("Method", SCHEMES | {"perceptron": "Perceptron"}))
    classifier: str = _field("", Offer("Show", role="look"))

    # Choosing C and γ
    c_values: tuple[float, ...] = _values(
        "Try $C$ =", "0.01, 0.1, 1, 10, 100", resets=("lam_values",))
    lam_values: tuple[float, ...] = _values("or $λ$ =", "", resets=("c_values",))
    gamma_values: tuple[float, ...] = _values(
        "Try $γ$ =", "0.01, 0.1, 1, 10", when={"kernel": _kernels_with("gamma")})
    folds: int | None = _field(None, Number(
        "Folds", 2, MAX_ROWS, True, role="look", example="auto",
        help="As many as there are points leaves one out. Empty, it is 5, or the validation file"))

    # A student's answer, as it was typed: its digits tell how it was rounded.
    my_w: str = _answer("$w$ =", "$w_1$, $w_2$", 5000, resets=("hand",))
    my_b: str = _answer("$b$ =", "", 400, resets=("hand",))
    my_c: str = _answer("Each $c_i$", "$c_1$, $c_2$, …", 200_000)
    my_last_w: str = _answer("$w$ =", "$w_1$, $w_2$", 5000)
    my_last_b: str = _answer("$b$ =", "", 400)
    my_counts: str = _answer("Counts", "the updates on each point", 200_000)
    my_trace: str = _answer(
        "Your run", "Or paste a row of $w_1$, $w_2$, $w₀$ for each update", 200_000, lines=3)

    # How it is shown. Until a notation is chosen, it is the one that the browser remembers.
    notation: str | None = _field(None, Choice(
        "Notation", {name: each.spell("$w·x − b$") for name, each in NOTATIONS.items()},
        role="place"))
    step: int | None = _field(None, Number("Step", 0, 10**9, True, role="place"))
    tab: str = _field("", Word("Tab", role="place"))
    view: tuple[float, ...] | None = _field(None, Numbers("View", 4, 4, role="place"))
    present: bool = _field(False, Switch("Presenter mode", role="place"))
    present_tab: bool = _field(False, Switch("The tab in presenter mode", role="place"))
    hide: tuple[str, ...] = _field((), Names("Hidden parts", 60, role="look"))

    # The points come last, where their checksum exposes a link that was cut short.
    features: tuple[str, ...] = _field((), Names("Features", MAX_FEATURES, role="data"))
    classes: tuple[str, ...] = _field((), Names("Classes", MAX_CLASSES, role="data"))
    standardized: bool = _field(False, Switch("Standardised", role="data"))
    # What standardising took from each feature, and then divided it by.
    means: tuple[float, ...] = _field((), Numbers("Means", 0, MAX_FEATURES, role="data"))
    deviations: tuple[float, ...] = _field((), Numbers("Deviations", 0, MAX_FEATURES, role="data"))
    test: Points | None = _field(None, PointSet("Test points", editable=False, role="data"))
    validation: Points | None = _field(None, PointSet(
        "Validation points", editable=False, role="data"))
    points: Points | None = _field(None, PointSet("Points", editable=True, role="data"))
    # fmt: on

    def __post_init__(self) -> None:
        d = 2 if self.points is None else self.points.X.shape[1]
        if self.view and not (self.view[0] < self.view[1] and self.view[2] < self.view[3]):
            raise InvalidInput("The view must be left, right, bottom, top, with room between.")
        for name, held in (("test", self.test), ("validation", self.validation)):
            if held and held.X.shape[1] != d:
                raise InvalidInput(f"The {name} points must have {d} features, as the others do.")
        for side in (self.positive, self.negative):
            self.class_called(side)
        if len(self.features) not in (0, d) or len(self.classes) == 1:
            raise InvalidInput(f"There must be names for all {d} features, and for both classes.")
        if {len(self.means), len(self.deviations)} not in ({0}, {d}) or 0 in self.deviations:
            raise InvalidInput(f"All {d} features need a mean, and a deviation that is not 0.")

    @classmethod
    def from_json(cls, values: object) -> Scene:
        if not isinstance(values, dict):
            raise InvalidInput("A scene must be a JSON object.")
        checked = {}
        for name, value in values.items():
            if name not in FIELDS:
                raise InvalidInput(f"A scene has no field {name[:40]!r}.")
            if value is not None:
                with naming(name):
                    checked[name] = FIELDS[name].check(value)
        proper = relabelled({name: checked[name] for name in POINT_SETS if name in checked})
        if checked.get("classes"):
            proper.pop("classes", None)
        return cls(**checked | proper)

    def to_json(self) -> dict[str, object]:
        return {name: FIELDS[name].to_json(value) for name, value in self.changes().items()}

    def changes(self) -> dict[str, object]:
        """The fields that differ from their defaults. A data set that is in use is always named."""
        changed = {name: value for name, value in vars(self).items() if value != DEFAULTS[name]}
        if self.points is None:
            return {"dataset": self.dataset} | changed
        return {name: value for name, value in changed.items() if FIELDS[name].role != "recipe"}

    @property
    def names(self) -> dict[str, tuple[str, ...]]:
        """The fields that name the features and classes, where they have names."""
        source = (IRISES.get(self.dataset) if self.points is None else None) or self
        names = {"features": source.features, "classes": source.classes}
        return {field: value for field, value in names.items() if value}

    @property
    def point_sets(self) -> list[Points]:
        return [part for name in POINT_SETS if (part := getattr(self, name))]

    @property
    def class_count(self) -> int:
        counts = (part.class_count for part in self.point_sets)
        return max(2, len(self.names.get("classes", ())), *counts)

    def class_names(self, at_least: int = 0) -> tuple[str, ...]:
        return padded(self.names.get("classes", ()), max(self.class_count, at_least))

    def class_called(self, name: str) -> int | None:
        """The index of the class with this name, in any letter case. None if it is empty."""
        if not name:
            return None
        # A class is still there when its last point is erased.
        names = self.class_names(MAX_CLASSES)
        for spelling in (str, str.casefold):
            if spelling(name) in (spelled := [*map(spelling, names)]):
                return spelled.index(spelling(name))
        known = ", ".join(names[: min(self.class_count, 10)])
        raise InvalidInput(f"There is no class {name[:40]!r}. The classes are {known}.")

    @property
    def svm_kernel(self) -> Kernel:
        kind = KERNELS[self.kernel]
        return kind(**{name: getattr(self, name) for name in kind.parameters()})


FIELDS: dict[str, Kind] = {each.name: each.metadata["kind"] for each in fields(Scene)}
DEFAULTS: dict[str, object] = {each.name: each.default for each in fields(Scene)}


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which field a complaint is about."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(f"The value of {name} is wrong. {error}") from None
