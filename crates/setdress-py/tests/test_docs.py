import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
import setdress
from samples import ROOT

EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_runs_as_a_script(example):
    Path("example.py").write_text(example, encoding="utf-8")
    ended = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True, timeout=300, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ended.stdout


def test_the_packages_own_example():
    assert doctest.testmod(setdress) == (0, 3)
