"""The flags of `marginlab fit` and `check`, and which of them go together."""

import argparse
import csv

from core.kernels import KERNELS, PARAMETERS, Kernel
from core.multiclass import SCHEMES
from core.notation import DEFAULT_NOTATION, NOTATIONS
from core.problem import InvalidInput, as_count, as_number
from core.solvers.epochs import AVERAGED_EPOCHS
from core.solvers.mistakes import ORDERS, SIGN_RULES
from marginlab.reading.encoding import codec_name

DEFAULT_LAMBDA = 0.01
DEFAULT_STEPS = {"pla": 10_000_000, "pocket": 1000, "averaged": 10_000_000}
DEFAULT_ORDER = {"pla": "cyclic", "pocket": "random", "averaged": "cyclic"}

_SVM_FLAGS = ("lambda", "C", "hard", "kernel", *PARAMETERS, "multiclass", "folds", "validation")
_LISTS = ("lambda", "C", "gamma")
_PERCEPTRON_FLAGS = (
    *("order", "sign0", "seed", "max_steps", "steps", "visits"),
    *("no_bias", "start", "rate", "first", "epochs"),
)


def add_model_flags(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    add = parser.add_argument
    add("file", metavar="FILE", help="delimited text, xlsx, LIBSVM, ARFF or .mat; - for stdin")
    add("--model", choices=["svm", *DEFAULT_STEPS], help="default: svm")
    add("--json", action="store_true", help="print the result as JSON, and notes on stderr")
    add_notation_flag(parser)
    _add_data_flags(parser)
    _add_svm_flags(parser)
    _add_perceptron_flags(parser)


def add_fit_flags(parser: argparse.ArgumentParser) -> None:
    """Those that `check` doesn't take."""
    add = parser.add_argument_group("more than two classes").add_argument
    add("--multiclass", choices=SCHEMES, help="one against one (default), or against the rest")
    group = parser.add_argument_group("choosing among lists, as in --C 0.1,1,10 --gamma 0.5,2")
    add = group.add_mutually_exclusive_group().add_argument
    add("--folds", type=int, metavar="K", help="by K stratified folds; K = n leaves one out")
    add("--validation", metavar="FILE", help="by this file, or by its Xval and yval")


def add_notation_flag(parser: argparse.ArgumentParser) -> None:
    forms = ", ".join(each.spell("$w·x − b$") for each in NOTATIONS.values())
    parser.add_argument("--notation", choices=NOTATIONS, default=DEFAULT_NOTATION, help=forms)


def chosen_kernel(options: argparse.Namespace) -> Kernel:
    name = options.kernel or "linear"
    given = {key: value for key in PARAMETERS if (value := getattr(options, key)) is not None}
    for key in given:
        if key not in KERNELS[name].parameters():
            users = ", ".join(other for other in KERNELS if key in KERNELS[other].parameters())
            raise InvalidInput(f"--{key} doesn't apply to the {name} kernel, only to: {users}.")
    return KERNELS[name](**given)


def _add_data_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("data (columns go by name, or by number from 1)").add_argument
    add("--label", metavar="COL", help="the column of classes (default: guessed, and reported)")
    add(
        "--features",
        metavar="COL,COL",
        type=_column_list,
        help="default: numbers and nominal attributes, except row numbers, names and dates",
    )
    add(
        "--positive",
        metavar="V",
        help="the class that is +1; alone, it meets the rest (default: the greater of two)",
    )
    add("--negative", metavar="V", help="the class that is −1")
    add(
        "--encoding",
        metavar="NAME",
        help="of text files, such as cp1250 or gbk (default: UTF-8, UTF-16 or Windows-1252)",
    )
    add("--test", metavar="FILE", help="count the errors on this file too")
    add("--map", metavar="PHI", help='fit on these coordinates, such as "x1^2, x2^2"')
    add(
        "--standardize",
        action="store_true",
        help="scale each feature to mean 0 and deviation 1, by the training rows",
    )


def _add_svm_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("SVM")
    add = group.add_mutually_exclusive_group().add_argument
    add(
        "--lambda",
        type=numbers,
        metavar="L",
        help=f"the penalty λ (default: {DEFAULT_LAMBDA}); with theta, its own λ, twice as large",
    )
    add("--C", type=numbers, help="LIBSVM's and scikit-learn's C = 1/(2nλ)")
    add("--hard", action="store_const", const=True, help="the hard margin")
    add = group.add_argument
    add("--kernel", choices=KERNELS, metavar="K", help=f"{', '.join(KERNELS)} (default: linear)")
    for key, parameter in PARAMETERS.items():
        defaults = ", ".join(
            f"{name} {getattr(kernel(), key):g}"
            for name, kernel in KERNELS.items()
            if key in kernel.parameters()
        )
        metavar = "R" if key == "coef0" else key[0].upper()
        kind = int if parameter.whole else numbers if key == "gamma" else number
        add(f"--{key}", type=kind, metavar=metavar, help=f"default: {defaults}")


def _add_perceptron_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("perceptron (pla, pocket and averaged)").add_argument
    orders = [order for order in ORDERS if order != "pick"]
    add(
        "--order",
        choices=orders,
        metavar="O",
        help=f"which mistake comes next: {', '.join(orders)} ({_by_model(DEFAULT_ORDER)})",
    )
    add(
        "--sign0",
        choices=SIGN_RULES,
        help="what f(x) = 0 counts as: always a mistake (default), class −1 or class +1",
    )
    add("--seed", type=int, metavar="S", help="for shuffled or random orders, and for folds")
    add("--max-steps", type=int, metavar="N", help=f"most updates ({_by_model(DEFAULT_STEPS)})")
    add("--steps", action="store_const", const=True, help="print a table of the updates")
    add("--visits", action="store_const", const=True, help="the same, with a row for every visit")
    add("--no-bias", action="store_const", const=True, help="a line through the origin")
    add("--start", metavar="W1,…,W0", help="the first weights, the constant's last (default: 0)")
    add("--rate", type=number, metavar="R", help="multiplies each update (default: 1)")
    add("--first", type=int, metavar="I", help="the point that is visited first (default: 1)")
    add(
        "--epochs",
        type=int,
        metavar="N",
        help=f"visit every point N times (default: to the end; {AVERAGED_EPOCHS} for averaged)",
    )


def number(text: str) -> float:
    """A decimal or a fraction. argparse names this function where the text is neither."""
    above, slash, below = text.partition("/")
    if slash and not float(below):
        raise ValueError(text)
    return float(above) / float(below) if slash else float(above)


def numbers(text: str) -> list[float]:
    return [*map(number, text.split(","))]


def _by_model(defaults: dict[str, str] | dict[str, int]) -> str:
    return "default: " + ", ".join(f"{value} for {model}" for model, value in defaults.items())


def _column_list(text: str) -> list[str]:
    """A name with a comma in it goes in quotation marks."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])


def check_options(options: argparse.Namespace) -> None:
    """Leaves each list in `options.lists`, and its first value under the flag's own name."""
    values = vars(options)
    is_svm = options.model == "svm"
    for name in _PERCEPTRON_FLAGS if is_svm else _SVM_FLAGS:
        if values.get(name) is not None and not (name == "seed" and values.get("folds")):
            flag, owner = name.replace("_", "-"), "pla, pocket or averaged" if is_svm else "svm"
            raise InvalidInput(f"--{flag} needs --model {owner}, not {options.model}.")
    options.lists = {name: values[name] for name in _LISTS if values[name]}
    for name, listed in options.lists.items():
        values[name] = listed[0]
        if len(listed) > 1 and "folds" not in values:
            raise InvalidInput(f"--{name} takes one number here, with a point for a decimal mark.")
    chosen_kernel(options)
    for lam in options.lists.get("lambda", ()):
        as_number(lam, "--lambda", low=0)
    for C in options.lists.get("C", ()):
        as_number(1 / as_number(C, "--C", low=0, strict=True), "1 divided by --C")
    if values.get("folds") is not None:
        as_count(options.folds, "--folds", low=2)
    if options.max_steps is not None:
        as_count(options.max_steps, "--max-steps")
    for name in ("first", "epochs"):
        if values[name] is not None:
            as_count(values[name], f"--{name}", low=1)
    if options.rate is not None:
        as_number(options.rate, "--rate", low=0, strict=True)
    if options.encoding is not None:
        codec_name(options.encoding)
    if [options.file, options.test, values.get("validation")].count("-") > 1:
        raise InvalidInput("Only one of the files can come from the standard input.")
