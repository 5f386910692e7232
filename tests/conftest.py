import os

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
