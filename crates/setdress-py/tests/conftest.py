import os
import subprocess

import pytest
from samples import ROOT


@pytest.fixture
def command():
    """Runs the command line, which SETDRESS names, and gives what it prints."""
    program = os.environ.get("SETDRESS", ROOT / "target/debug/setdress")
    return lambda *arguments: (
        subprocess.run([program, *map(str, arguments)], stdout=subprocess.PIPE, check=False).stdout
    )


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SETDRESS_CACHE", "")
