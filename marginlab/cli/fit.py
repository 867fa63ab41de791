"""`marginlab fit`: read the files, train the model, print the result."""

import argparse
import json
import sys
from collections.abc import Sequence

from core.notation import NOTATIONS
from core.problem import InvalidInput
from marginlab.cli import choosing, many
from marginlab.cli.files import Data, read_points
from marginlab.cli.models import Outcome, fit_perceptron, fit_svm
from marginlab.cli.options import add_fit_flags, add_model_flags, check_options
from marginlab.cli.report import as_json, data_notes, summary
from marginlab.reading.wording import printable

_EXAMPLES = """\
examples:
  marginlab fit points.csv --hard
  marginlab fit train.dat --model pla --order first --steps
  marginlab fit train.dat --model pocket --max-steps 50 --test test.dat
  marginlab fit points.csv --model averaged --epochs 2 --notation theta
  marginlab fit points.csv --hard --map "x1^2, x2^2"
  marginlab fit iris.arff --positive Iris-virginica --negative Iris-versicolor --C 1
  marginlab fit iris.arff --kernel rbf --C 0.1,1,10 --gamma 0.1,1 --folds 5
  marginlab fit digits.txt --label 1 --positive 0 --kernel rbf --gamma 0.5 --json

The exit code is 0 for any result, also not_separable, and 2 for bad input."""


def fit(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    parser.usage, parser.epilog = "%(prog)s FILE [options]", _EXAMPLES
    parser.description = (
        "Fit an SVM or a perceptron to a data file. In the default notation the model is\n"
        "f(x) = w·x − b, and the soft-margin SVM minimises J = mean hinge loss + λ‖w‖²."
    )
    add_model_flags(parser)
    add_fit_flags(parser)
    options = parser.parse_args(arguments)
    options.model, notation = options.model or "svm", NOTATIONS[options.notation]
    try:
        check_options(options)
        data = read_points(options, all_classes=options.model in ("svm", "pla"))
        search = choosing.choose(options, data)
        outcome = _trained(options, data)
    except InvalidInput as error:
        parser.error(printable(str(error)))
    notes = data_notes(data.training, data.test, data.validation)
    if options.json:
        print(*notes, notation.spell(outcome.message), sep="\n", file=sys.stderr)
        choice = choosing.as_json(search, len(data.training.y))
        print(json.dumps(as_json(outcome, data.training) | choice))
    else:
        notes += ["", *choosing.summary(search, data, notation)] if search else []
        print(*notes, *summary(outcome, data.training, data.test, notation), sep="\n")


def _trained(options: argparse.Namespace, data: Data) -> Outcome:
    if len(data.training.classes) > 2:
        return (many.fit_svms if options.model == "svm" else many.fit_perceptron)(options, data)
    if options.multiclass and (options.positive or options.negative):
        raise InvalidInput("--multiclass fits all classes, so leave out --positive and --negative.")
    return (fit_svm if options.model == "svm" else fit_perceptron)(options, data)
