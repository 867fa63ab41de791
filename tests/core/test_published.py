"""Published means are rounded answers, so ours are held to an independent simulation."""

from pathlib import Path

import numpy as np
import pytest

from benchmarks import published
from tests.core import plain_simulation as plain

DATA = Path(__file__).parents[3] / "shared" / "data"
RUNS = 1000


def assert_same_mean(ours, simulated, quantity):
    """Within three standard errors. The spread is the simulation's, so a fault can't widen it."""
    allowed = 3 * np.std(simulated, ddof=1) * np.sqrt(1 / len(ours) + 1 / len(simulated))
    assert np.mean(ours) == pytest.approx(np.mean(simulated), abs=allowed), quantity


def test_learning_from_data_agrees_with_a_plain_simulation():
    rng = np.random.default_rng(0)
    small, large = (plain.learning_from_data(n, RUNS, rng) for n in (10, 100))
    for result, simulated in zip(
        published.learning_from_data(RUNS), small[:3] + large, strict=True
    ):
        assert_same_mean(result.values, simulated, result.quantity)
        if "updates" in result.quantity:
            # The heavy tail makes that a loose test, and the logarithm has none.
            assert_same_mean(np.log1p(result.values), np.log1p(simulated), result.quantity)
        if "wins" in result.quantity:
            assert result.ours - 3 * result.standard_error > 0.5


def test_the_foundations_experiments_agree_with_a_plain_simulation(tmp_path):
    rng, runs, sets = np.random.default_rng(0), 300, []
    for name, flipped in zip(published.FILES, (0, 0.1, 0.1), strict=True):
        X = rng.uniform(-1, 1, (100, 4))
        y = np.sign(X @ [1, -2, 3, 1] + 0.5) * np.where(rng.random(100) < flipped, -1, 1)
        np.savetxt(tmp_path / name, np.column_stack([X, y]))
        sets.append((plain.with_constant(X), y))
    clean, train, test = sets
    columns = (
        plain.updates_in_shuffled_cycles(*clean, runs, rng),
        *plain.pocket_and_last_errors(*train, *test, runs, rng),
    )
    for result, simulated in zip(published.foundations(tmp_path, runs), columns, strict=True):
        assert_same_mean(result.values, simulated, result.quantity)


@pytest.mark.skipif(not DATA.exists(), reason="the course files are not here")
def test_machine_learning_foundations():
    """These figures have three digits, so their rounding is small beside the sampling error."""
    results = published.foundations(DATA, 500)
    for result, rounding in zip(results, (0.05, 0.0005, 0.0005), strict=True):
        allowed = rounding + 3 * result.standard_error
        assert result.ours == pytest.approx(float(result.published), abs=allowed), result.quantity


def test_machine_learning_techniques():
    ours = [result.ours for result in published.techniques()]
    assert ours == pytest.approx([8, -16, 6, -15, 0, 0], abs=1e-6)


def test_the_command_prints_a_table_and_names_what_it_left_out(capsys):
    published.main(["--runs", "10"])
    lines = capsys.readouterr().out.splitlines()
    assert [line.count("|") for line in lines[:16]] == [5] * 15 + [0]
    assert "--data DIR" in lines[-1]


def test_a_folder_without_the_files_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        published.main(["--data", str(tmp_path)])
    assert "lacks hw1_15_train.dat" in capsys.readouterr().err
