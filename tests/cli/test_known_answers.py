from pathlib import Path

import pytest

from tests.known_answers import FILE_CASES, POINT_CASES, REFUSED_CASES, TEXT_CASES, check

COURSE_FILES = Path(__file__).parents[3] / "shared" / "data"


@pytest.mark.parametrize("name", POINT_CASES)
def test_typed_points(fit, name):
    points, flags, expected = POINT_CASES[name]
    text = "".join(",".join(map(str, point)) + "\n" for point in points)
    check(fit(text, f"{flags} --json").json, expected)


@pytest.mark.parametrize("name", TEXT_CASES)
def test_files_as_people_save_them(fit, name):
    text, encoding, flags, n = TEXT_CASES[name]
    check(fit(text, f"{flags} --hard --json", encoding).json, {"w": [0.5, 0.5], "b": 2, "n": n})


@pytest.mark.parametrize("name", REFUSED_CASES)
def test_files_that_must_be_refused(fit, name):
    text, cause = REFUSED_CASES[name]
    result = fit(text, "--hard")
    assert result.code == 2 and cause in result.err


@pytest.mark.skipif(not COURSE_FILES.is_dir(), reason="the course files aren't in ../shared/data")
@pytest.mark.parametrize("name", FILE_CASES)
def test_course_files(run, monkeypatch, name):
    file, flags, expected = FILE_CASES[name]
    monkeypatch.chdir(COURSE_FILES)
    check(run("fit", file, *flags.split(), "--json").json, expected)
