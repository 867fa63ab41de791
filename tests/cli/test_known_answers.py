from pathlib import Path

import pytest

from tests.known_answers import FILE_CASES, POINT_CASES, check

COURSE_FILES = Path(__file__).parents[3] / "shared" / "data"


@pytest.mark.parametrize("name", POINT_CASES)
def test_typed_points(fit, name):
    points, flags, expected = POINT_CASES[name]
    text = "".join(",".join(map(str, point)) + "\n" for point in points)
    check(fit(text, f"{flags} --json").json, expected)


@pytest.mark.skipif(not COURSE_FILES.is_dir(), reason="the course files aren't in ../shared/data")
@pytest.mark.parametrize("name", FILE_CASES)
def test_course_files(run, monkeypatch, name):
    file, flags, expected = FILE_CASES[name]
    monkeypatch.chdir(COURSE_FILES)
    check(run("fit", file, *flags.split(), "--json").json, expected)
