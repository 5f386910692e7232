"""Unexpected errors: the work is secured first, then the error is logged and shown."""

import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType
from typing import TYPE_CHECKING

from sheetapp import __version__
from sheetapp.files.folders import log_file
from sheetapp.ui.dialogs import prompts

if TYPE_CHECKING:
    from sheetapp.ui.window import Window

_MAX_LOG_BYTES = 1_000_000


class MishapReporter:
    """Takes the place of `sys.excepthook`."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self._shown: set[str] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        with suppress(Exception):  # whatever else is broken, the error must still be told
            self._window.safekeeper.keep()
        details = "".join(traceback.format_exception(kind, error, trace))
        where = _logged(details)
        about = f"{kind.__name__}: {error}\n\nYour work is still here, and has a recovery copy. {where}"
        self._window.statusBar().showMessage(" ".join(about.split()))
        # An error in painting would come again with every dialog that it caused.
        if details not in self._shown:
            self._shown.add(details)
            self._window.later(lambda: prompts.tell(self._window, "Something went wrong", about))


def _logged(details: str) -> str:
    """Says where."""
    path = log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_LOG_BYTES:
            path.replace(path.with_suffix(".old"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} Sheetapp {__version__}\n{details}\n")
    except OSError as error:
        return f"The details could not be logged in {path}: {error.strerror}."
    return f"The details are in {path}"
