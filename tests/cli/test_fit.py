import io
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from marginlab.cli import progress

THREE = "u,v,kind\n3,3,yes\n4,3,yes\n1,1,no\n"
XOR = "0,0,1\n1,1,1\n0,1,-1\n1,0,-1\n"
KEYS = {"status", "n", "d", "w", "b", "train_errors", "test_errors"} | {
    *("objective", "gap", "support_vectors", "updates", "radius", "rho", "bound"),
    *("intercept", "counts", "c", "margin", "exact", "unique"),
    *("classes", "classifiers", "confusion", "validation", "chosen", "validation_errors"),
}


def start(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, *arguments]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], encoding="utf-8", **pipes)


def test_the_summary_says_what_was_read_and_found(fit):
    result = fit(THREE + "5,NA,no\n", "--hard")
    for words in ("+1 is yes (2)", "1 row with missing values: line 5", "(0.5, 0.5)", "optimal"):
        assert words in result.out
    assert result.code == 0


@pytest.mark.parametrize("model", ["svm", "pla", "pocket"])
def test_json_has_every_key_and_leaves_notes_to_stderr(fit, model):
    result = fit(THREE + "5,NA,no\n", f"--model {model} --json")
    assert set(result.json) == KEYS
    assert (result.json["gap"] is None) == (model != "svm")
    assert (result.json["bound"] is None) == (model != "pla")
    assert "+1 is yes" in result.err and "line 5" in result.err


def test_lambda_is_one_hundredth_by_default(fit):
    assert fit(XOR + "3,3,1\n", "--json").json == fit(XOR + "3,3,1\n", "--lambda .01 --json").json


def test_the_step_table(fit):
    lines = [line.split() for line in fit(THREE, "--model pla --steps").out.splitlines()]
    top = lines.index(["t", "point", "errors", "score", "w1", "w2", "b"])
    assert lines[top + 8] == ["7", "3", "0", "-2", "1", "1", "3"]
    steps = fit(THREE, "--model pla --steps --json").json["steps"]
    assert [step["t"] for step in steps] == list(range(8))


def test_a_thinned_step_table_says_so(fit):
    assert "of its steps are listed" in fit(XOR, "--model pocket --steps --max-steps 2500").out


@pytest.mark.parametrize(
    ("text", "flags", "status", "updates"),
    [
        (THREE, "--model pla --max-steps 6", "step_limit", 6),
        (THREE, "--model pla --max-steps 7", "converged", 7),
        (XOR, "--model pla", "not_separable", None),
        (XOR, "--model pla --max-steps 5", "not_separable", 5),
        (XOR, "--model pocket", "step_limit", 1000),
    ],
)
def test_why_a_perceptron_stops(fit, text, flags, status, updates):
    result = fit(text, f"{flags} --json").json
    assert (result["status"], result["updates"]) == (status, updates)


@pytest.mark.parametrize(("sign0", "errors"), [("mistake", 3), ("negative", 2), ("positive", 1)])
def test_errors_follow_the_rule_for_zero(fit, sign0, errors):
    result = fit(THREE, f"--model pla --max-steps 0 --sign0 {sign0} --test points.csv --json").json
    assert result["train_errors"] == result["test_errors"] == errors


def test_standardising_and_testing_agree_with_scikit_learn(fit):
    random = np.random.default_rng(1)
    y = np.tile([1, -1], 40)
    X = (random.normal(size=(80, 2)) + y[:, None] / 2) * [1, 50]
    X[40:] += [0.5, 10]
    lines = [f"{a},{b},{label}\n" for (a, b), label in zip(X.tolist(), y, strict=True)]
    Path("test.csv").write_text("".join(lines[40:]))
    result = fit("".join(lines[:40]), "--C 2 --standardize --test test.csv --json").json
    reference = make_pipeline(StandardScaler(), SVC(C=2, kernel="linear", tol=1e-9))
    reference.fit(X[:40], y[:40])
    assert result["w"] == pytest.approx(reference[-1].coef_[0], abs=1e-4)
    assert result["test_errors"] == (reference.predict(X[40:]) != y[40:]).sum()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--model pla --lambda 0", "--lambda needs --model svm"),
        ("--model pocket --kernel rbf", "--kernel needs --model svm"),
        ("--seed 0", "--seed needs --model pla"),
        ("--steps", "--steps needs"),
        ("--gamma 1", "linear kernel"),
        ("--kernel rbf --degree 2", "rbf kernel"),
        ("--kernel rbf --gamma 0", "gamma"),
        ("--hard --C 1", "not allowed with"),
        ("--C 0", "--C must be greater than 0"),
        ("--C 1e-320", "--C"),
        ("--lambda nan", "--lambda"),
        ("--lambda -1", "--lambda"),
        ("--model pla --max-steps -1", "--max-steps"),
        ("--model pla --seed -1", "seed"),
        ("--model pla --order pick", "invalid choice"),
        ("--label w", "points.csv: There is no column “w”"),
        ("--label u --model pocket", "Choose it with --positive"),
        ("--encoding klingon", "no text encoding called “klingon”"),
        ("--test absent.csv", "Can't read absent.csv"),
        ("--test .", "Can't read ."),
    ],
)
def test_bad_input_exits_2_with_one_line(fit, flags, cause):
    result = fit(THREE, f"{flags} --json")
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_named_encoding_is_reported_and_used_for_the_test_file(fit):
    text = THREE.replace("yes", "是").replace("no", "否")
    out = fit(text, "--encoding gbk --test points.csv --positive 是", "gbk").out
    assert "Test file: The encoding is GBK." in out and "Test file: 3 points: +1 is 是 (2)" in out
    error = fit(text, "--encoding utf-8", "gbk").err
    assert "Line 2 isn't text in the encoding UTF-8" in error and "--encoding" in error


def test_too_many_points_for_a_kernel(fit):
    assert "12,000" in fit("0.5,1\n1.5,0\n" * 6001, "--kernel rbf").err


def test_terminal_codes_in_a_file_are_shown_and_not_obeyed(fit):
    out = fit(THREE.replace("yes", "y\u009b31mes\u202e")).out
    assert r"y\x9b31mes\u202e" in out and out.replace("\n", "").isprintable()


def test_help_has_examples(run):
    assert "marginlab fit points.csv --hard" in run("fit", "--help").out
    assert "marginlab fit" in run("--help").out


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", ("127.0.0.1", None, True)),
        ("--port 9000 --host ::1 --no-browser", ("::1", 9000, False)),
    ],
)
def test_the_bare_command_launches_the_app(run, monkeypatch, flags, expected):
    calls = []
    launcher = SimpleNamespace(launch=lambda *arguments: calls.append(arguments))
    monkeypatch.setitem(sys.modules, "marginlab.hosts.streamlit.launch", launcher)
    assert (run(*flags.split()).code, calls) == (0, [expected])
    assert run("--port", "70000").code == 2


def test_progress_appears_only_for_long_work(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setattr(progress, "QUIET_SECONDS", 60)
    with progress.progress(lambda: "Quick"):
        pass
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    asked = threading.Event()
    with progress.progress(lambda: asked.set() or "Slow"):
        asked.wait()
    assert sys.stderr.getvalue().startswith("Slow")


def test_text_files_need_no_heavy_library():
    with start("-X", "importtime", "-m", "marginlab", "fit", "-") as process:
        out, imports = process.communicate(THREE)
    assert "optimal" in out and "numpy" in imports
    for library in ("streamlit", "pandas", "scipy", "openpyxl", "plotly"):
        assert library not in imports


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
class TestInterruptions:
    def test_ctrl_c(self):
        flags = ["--model", "pocket", "--max-steps", "1000000000"]
        # A shell has its background jobs ignore Ctrl-C, and a child would inherit that.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        with start("-m", "marginlab", "fit", "-", *flags) as process:
            signal.signal(signal.SIGINT, inherited)
            process.stdin.write(XOR)
            process.stdin.close()
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert (process.wait(), "Traceback" in process.stderr.read()) == (130, False)

    def test_a_closed_pipe(self):
        with start("-m", "marginlab", "fit", "-") as process:
            process.stdout.close()
            process.stdin.write(THREE)
            process.stdin.close()
            assert (process.wait(), "Error" in process.stderr.read()) == (141, False)
