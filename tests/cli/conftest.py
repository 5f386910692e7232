import json
import shutil
from typing import NamedTuple

import pytest

from sheetapp.cli.main import main
from tests.files.material import FROZEN


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def sheetapp(tmp_path, monkeypatch, capsys):
    """Runs a command line, split at its spaces, in a folder that has a copy of the frozen files."""
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*line.split(), *more])
        return Ran(status, *capsys.readouterr())

    return run
