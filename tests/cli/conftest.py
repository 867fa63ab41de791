import json
import shlex
from dataclasses import dataclass

import pytest

from marginlab.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def fit(run, tmp_path, monkeypatch):
    """Runs `marginlab fit` on text, in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def fit(text, flags="", encoding="utf-8"):
        (tmp_path / "points.csv").write_text(text, encoding=encoding)
        return run("fit", "points.csv", *shlex.split(flags))

    return fit
