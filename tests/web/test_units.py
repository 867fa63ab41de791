"""The stage's logic under Node.js, with no browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from marginlab.picture.words import num
from marginlab.web import WEB
from tests.app.asking import post
from tests.needs import need

NODE = shutil.which("node")


def node(*arguments, **environment):
    need(NODE, "Node.js")
    done = subprocess.run(
        [NODE, *arguments],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=60,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda p: p.name
)
def test_in_node(path):
    config = post("link", page="perceptron", query={})["config"]
    report = node("--test", "--test-reporter=tap", path, STAGE_CONFIG=json.dumps(config))
    assert f"# pass {path.read_text('utf-8').count('test(')}\n" in report


def test_a_number_prints_alike_in_a_table_and_in_a_sentence():
    rng = np.random.default_rng(3)
    values = (rng.normal(size=1500) * 10.0 ** rng.integers(-14, 14, 1500)).tolist()
    values += [0, -0.0, 12345678, 9999.5, 9999.4, 0.53125, 1e-4, 1e-5, -1e-5, 1e9, 999999999.7, 0.3]
    script = f"""
        import {{ format }} from {json.dumps((WEB / "numerals.js").as_uri())};
        const values = JSON.parse(process.env.VALUES);
        console.log(JSON.stringify([4, 8].map((digits) => values.map((v) => format(v, digits)))));
    """
    printed = json.loads(node("--input-type=module", "-e", script, VALUES=json.dumps(values)))
    for digits, texts in zip((4, 8), printed, strict=True):
        assert [
            (a, b) for a, v in zip(texts, values, strict=True) if a != (b := num(v, digits))
        ] == []


def test_the_stage_knows_no_address():
    sources = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    assert [
        word for word in ("fetch(", "location.", "history.", "_marginlab") if word in sources
    ] == []
