"""Finds the rulebooks, templates, icons and samples that ship with the program."""

import tomllib
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# Wheels and desktop builds carry the folder inside the package; a checkout keeps it beside it.
_RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def resource(*parts: str) -> Path:
    return _RESOURCES.joinpath(*parts)


def read_toml(*parts: str) -> dict[str, Any]:
    return tomllib.loads(resource(*parts).read_text(encoding="utf-8"))
