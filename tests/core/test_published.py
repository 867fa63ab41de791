from pathlib import Path

import pytest

from benchmarks import published

DATA = Path(__file__).parents[3] / "shared" / "data"
RUNS = 500


def assert_reproduced(results, rows):
    """Within three standard errors, once the published figure's own rounding is allowed for."""
    results = list(results)
    assert len(results) == rows
    for result in results:
        rounding = 0.5 * 10 ** -len(result.published.partition(".")[2])
        allowed = rounding + 3 * result.standard_error
        assert result.ours == pytest.approx(float(result.published), abs=allowed), result


def test_learning_from_data():
    assert_reproduced(published.learning_from_data(RUNS), rows=7)


@pytest.mark.skipif(not DATA.exists(), reason="the course files are not here")
def test_machine_learning_foundations():
    assert_reproduced(published.foundations(DATA, RUNS), rows=3)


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
