"""What a form sends its answers to."""

from typing import Any, Protocol

from sheetapp.rules.schema import Path


class Respondent(Protocol):
    def answer(self, label: str, path: Path, value: Any, typing: bool = False) -> None:
        """Store a value, or with None remove one. While `typing`, edits at one path undo as one step."""

    def preview(self, path: Path, value: Any) -> str:
        """What the answer would change, in a line; empty if that is not known."""
