"""`marginlab check`: is a student's line, set of multipliers or trace right, and if not, why?"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence

import core
from core.checking import (
    Verdict,
    check_counts,
    check_line,
    check_multipliers,
    check_trace,
    check_weights,
)
from core.notation import NOTATIONS
from core.problem import InvalidInput
from marginlab.cli.files import Data, content_of, read_points
from marginlab.cli.models import UNBOUNDED_STEPS, perceptron_options, step_budget, svm_setting
from marginlab.cli.options import add_model_flags, check_options
from marginlab.cli.progress import progress
from marginlab.cli.report import data_notes
from marginlab.reading.encoding import decode
from marginlab.reading.wording import printable

_EXAMPLES = """\
examples:
  marginlab check points.csv --hard --w 1,1 --intercept -4
  marginlab check points.csv --C 1 --c 1/4,0,1/4
  marginlab check points.csv --no-bias --trace weights.csv

The exit code is 0 for a right answer and for a wrong one, and 2 for bad input."""


def check(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    try:
        options = _options(parser, arguments)
        data = read_points(options)
        with progress(lambda: "Checking"):
            verdicts = list((_svm if options.model == "svm" else _perceptron)(options, data))
    except InvalidInput as error:
        parser.error(printable(str(error)))
    notes = data_notes(data.training)
    if options.json:
        print(*notes, sep="\n", file=sys.stderr)
        why = " ".join(verdict.why for verdict in verdicts)
        print(json.dumps({"correct": all(verdict.correct for verdict in verdicts), "why": why}))
    else:
        said = [f"{'Right' if each.correct else 'Not right'}. {each.why}" for each in verdicts]
        print(*notes, "", *said, sep="\n")


def _options(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.usage = "%(prog)s FILE [fit's options] ANSWER"
    parser.description = "Check an answer against the model that `marginlab fit` would give."
    parser.epilog = _EXAMPLES
    group = parser.add_argument_group("the answer (numbers may be rounded, or 1/3 or sqrt(2)/2)")
    group.add_argument("--w", metavar="W1,…", help="the weights of a line")
    add = group.add_mutually_exclusive_group().add_argument
    add("--intercept", metavar="W0", help="its offset, as in w·x + W0")
    add("--b", help="or its offset as the notation writes it")
    group.add_argument("--c", metavar="C1,…", help="a multiplier for each point")
    group.add_argument("--counts", metavar="A1,…", help="the perceptron's updates on each point")
    group.add_argument("--trace", metavar="FILE", help="the perceptron's weights, a row a step")
    add_model_flags(parser)
    options = parser.parse_args(arguments)
    of_a_run = options.trace is not None or options.counts is not None
    options.model = options.model or ("pla" if of_a_run else "svm")
    check_options(options)
    has_offset = options.intercept is not None or options.b is not None
    if options.w is options.c is None and not of_a_run:
        raise InvalidInput("Give an answer: --w with --intercept, or --c, --counts or --trace.")
    if has_offset != (options.w is not None) and (has_offset or not options.no_bias):
        raise InvalidInput("A line needs both --w and --intercept.")
    if options.model == "svm" and of_a_run:
        raise InvalidInput("--trace and --counts need --model pla, not svm.")
    if options.model != "svm" and options.c is not None:
        raise InvalidInput(f"--c needs --model svm, not {options.model}.")
    if options.file == options.trace == "-":
        raise InvalidInput("Only one of the two files can come from the standard input.")
    return options


def _svm(options: argparse.Namespace, data: Data) -> Iterator[Verdict]:
    X, y, notation = data.training.X, data.training.y, NOTATIONS[options.notation]
    try:
        fit = core.fit_svm(X, y, *svm_setting(options, X))
    except core.NotSeparable as evidence:
        yield Verdict(False, f"No hard margin exists, so no answer is right. {evidence}")
        return
    if options.w is not None:
        w, intercept = options.w, options.intercept
        yield check_line(X, y, fit, w, intercept, offset=options.b, notation=notation)
    if options.c is not None:
        yield check_multipliers(X, y, fit, options.c, notation=notation)


def _perceptron(options: argparse.Namespace, data: Data) -> Iterator[Verdict]:
    X, y = data.training.X, data.training.y
    given = {"notation": NOTATIONS[options.notation], **perceptron_options(options)}
    budget = step_budget(options)
    if options.model == "pla" and options.max_steps is options.epochs is None:
        try:
            core.mistake_bound(X, y, bias=not options.no_bias)
        except core.NotSeparable:
            budget = UNBOUNDED_STEPS
    if options.w is not None:
        end = {"solver": getattr(core, options.model), "max_steps": budget}
        yield check_weights(X, y, options.w, options.intercept, offset=options.b, **end, **given)
    if options.counts is not None:
        yield check_counts(X, y, options.counts, max_steps=budget, **given)
    if options.trace is not None:
        content = content_of(options.trace)
        try:
            yield check_trace(X, y, decode(content, options.encoding)[0], **given)
        except InvalidInput as error:
            raise InvalidInput(f"{options.trace}: {error}") from None
