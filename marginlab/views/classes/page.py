"""The Classes page: how classifiers of two classes make a decision among many."""

from typing import Any

from core.multiclass import SCHEMES
from marginlab.picture.frames import Picture
from marginlab.scene.setup import Setup
from marginlab.views import choosing
from marginlab.views.classes import machines, updates
from marginlab.views.classes.run import classes_run
from marginlab.views.controls import Action, Only, only
from marginlab.views.perceptron.page import FORGET_PICKS
from marginlab.views.svm.path import KERNEL_FIELDS
from marginlab.views.timeline import Timeline
from marginlab.views.view import View

_SVM, _PERCEPTRON = tuple(SCHEMES), ("perceptron",)


def draw(setup: Setup, run: Timeline[Any]) -> Picture:
    if setup.scene.multiclass in SCHEMES:
        return machines.picture(setup, run)
    return updates.picture(setup, run)


EXPLANATION = {
    "One against one": (
        "An SVM knows two classes. So train one for each pair, on that pair's points alone, and "
        "let them vote. The votes can go round in a circle; such a tie goes to the first class, as "
        "in LIBSVM and scikit-learn. Every pair has the same $C$."
    ),
    "One against the rest": (
        "Or train one for each class against all the others. Then no classifier may claim a spot, "
        "or several may, and the largest $f$ decides. A class that lies between two others has no "
        "line of its own, and suffers."
    ),
    "The multiclass perceptron": (
        "Keep a $w̃$ for each class, and call a point by the largest $w̃$·$x̃$. On a mistake, add "
        "$x̃$ to the true class's $w̃$ and take it from the predicted one's. All are learnt "
        "together, so every spot has a class."
    ),
}

VIEW = View(
    "Classes",
    classes_run,
    draw,
    tabs={
        "confusion": "Confusion",
        "classifiers": "Classifiers",
        "choose": choosing.TITLE,
        "points": "Points",
    },
    example={"dataset": "species"},
    explanation=EXPLANATION,
    runs={"": "classes"},
    controls=[
        "multiclass",
        *only(["classifier", "lam", "hard", *KERNEL_FIELDS], multiclass=_SVM),
        *only(["order", "order_seed"], multiclass=_PERCEPTRON),
        Action(FORGET_PICKS.label, FORGET_PICKS.set, {"multiclass": _PERCEPTRON}),
        Action("Remove the probe", {"probe": None}),
        *(Only(each.field, {**each.when, "multiclass": _SVM}) for each in choosing.CONTROLS),
    ],
    advanced=only(["finish", "limit", "patience"], multiclass=_PERCEPTRON),
    studies={"choose": choosing.CHOICE},
    all_classes=True,
    fixed={"squeeze": 0.0},
)
