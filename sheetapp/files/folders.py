"""Where the program keeps its own files. The SHEETAPP_HOME variable puts them all in one folder."""

import os
from pathlib import Path
from typing import Literal


def settings_file() -> Path:
    return _folder("config") / "settings.ini"


def log_file() -> Path:
    return _folder("log") / "sheetapp.log"


def history_folder() -> Path:
    return _folder("data") / "history"


def recovery_folder() -> Path:
    return _folder("data") / "recovery"


def _folder(kind: Literal["config", "log", "data"]) -> Path:
    """It may not exist yet."""
    if home := os.environ.get("SHEETAPP_HOME"):
        return Path(home).absolute()
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs("sheetapp", appauthor=False), f"user_{kind}_dir"))
