"""`marginlab fit` with lists of values: try each, and leave the options at the best."""

import argparse
from collections.abc import Iterator
from functools import partial

from core.experiments import GridSearch, grid_search
from core.notation import NOTATIONS, Notation
from core.objective import upper_bound
from core.problem import InvalidInput
from marginlab.cli.files import Data
from marginlab.cli.models import svm_setting
from marginlab.cli.progress import progress
from marginlab.cli.report import aligned
from marginlab.views.choosing import UNPROVED, chosen_words, errors_of, held_out, table, tie_rule


def choose(options: argparse.Namespace, data: Data) -> GridSearch | None:
    lists, held, training = options.lists, data.validation, data.training
    if not (options.folds or held):
        for name, values in lists.items():
            if len(values) > 1:
                raise InvalidInput(
                    f"--{name} has {len(values)} values. To choose among them, add --folds K or "
                    "--validation FILE. A decimal mark is a point."
                )
        return None
    lam, kernel = svm_setting(options, training.X)
    factor = NOTATIONS[options.notation].lam_factor
    lams = [value / factor for value in lists.get("lambda", [lam * factor])]
    if not (lam and all(lams)):
        raise InvalidInput("Validation needs a soft margin. A large --C comes close to a hard one.")
    searches = grid_search(
        training.X,
        training.indices,
        kernel,
        C=lists.get("C"),
        lam=None if "C" in lists else lams,
        gamma=lists.get("gamma"),
        against=(held.X, held.indices) if held else options.folds,
        multiclass=options.multiclass or "ovo",
        standardize=options.standardize,
        seed=options.seed,
    )
    so_far = "Choosing"
    with progress(lambda: so_far):
        for search in searches:
            so_far = f"Choosing: {search.done:,} of {search.total:,} fits"
    best = search.best
    vars(options).update({"C": best.C, "lambda": best.lam and best.lam * factor})
    options.gamma = vars(best.kernel).get("gamma")
    return search


def as_json(search: GridSearch | None, n: int) -> dict[str, object]:
    if search is None:
        return dict.fromkeys(("validation_errors", "chosen", "validation"))
    rows = [
        {
            "C": setting.C or upper_bound(n, setting.lambda_on(n)),
            "lambda": setting.lambda_on(n),
            "gamma": vars(setting.kernel).get("gamma"),
            "errors": errors,
        }
        for setting, errors in zip(search.settings, search.errors.tolist(), strict=True)
    ]
    chosen = rows[search.errors.argmin()]
    return {"validation_errors": chosen["errors"], "chosen": chosen, "validation": rows}


def summary(search: GridSearch, data: Data, notation: Notation) -> Iterator[str]:
    rows = table(search, notation, partial(errors_of, search))
    yield f"Errors {held_out(search, bool(data.validation))}:"
    yield from aligned([[*map(notation.spell, row)] for row in rows])
    if not search.proved.all():
        yield UNPROVED
    yield notation.spell(f"The choice is {chosen_words(search, notation)}. {tie_rule(search)}")
    yield f"It is refitted on all {len(data.training.y):,} points."
