import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_profile(tmp_path_factory, monkeypatch):
    """Settings, recovery copies, history and logs go to a folder of the test's own."""
    home = tmp_path_factory.mktemp("profile")
    monkeypatch.setenv("SHEETAPP_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def qapp_args():
    """Three imaginary screens. The path is relative because Qt would split it at a drive letter's colon."""
    screens = os.path.relpath(Path(__file__).with_name("screens.json"))
    offscreen = os.environ["QT_QPA_PLATFORM"] == "offscreen"
    return ["Sheetapp", "-style", "Fusion", *["-platform", f"offscreen:configfile={screens}"] * offscreen]


@pytest.fixture
def folder(tmp_path):
    """A user's folder, with copies of the frozen files."""
    return shutil.copytree(Path(__file__).parent / "files" / "frozen" / "format-1", tmp_path.resolve() / "table")
