import shutil
import subprocess

import pytest

from marginlab.web.bundling import bundle
from tests.needs import need


def test_modules_keep_their_own_names_and_run_once(tmp_path):
    (tmp_path / "parts").mkdir()
    sources = {
        "base.js": 'console.log("base");\nconst own = 1;\nexport const one = own;\n',
        "parts/late.js": 'import { one } from "../base.js";\nconst own = 2;\n'
        "export async function three() {\n  return one + own;\n}\n",
        "main.js": 'import {\n  one as own,\n} from "./base.js";\n'
        'const { three } = await import("./parts/late.js");\nconsole.log(own, await three());\n',
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    node = [need(shutil.which("node"), "Node.js"), "--input-type=module"]
    printed = subprocess.check_output(node, input=bundle(tmp_path / "main.js"), text=True)
    assert printed == "base\n1 3\n"


def test_a_form_of_export_that_it_does_not_know_is_refused(tmp_path):
    (tmp_path / "main.js").write_text('import { a } from "./other.js";\n')
    (tmp_path / "other.js").write_text("const a = 1;\nexport { a };\n")
    with pytest.raises(ValueError, match=r"other\.js can't be bundled.*export \{ a \}"):
        bundle(tmp_path / "main.js")
