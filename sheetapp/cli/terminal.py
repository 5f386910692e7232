"""What a command says, safe for any terminal, and the exit status that follows from it."""

import codecs
import os
import re
import sys
from typing import TextIO

from sheetapp.errors import InputError

DONE = 0
RULE_ERROR = 1
UNUSABLE = 2

# Controls could move the cursor or retitle the window, and direction marks could reorder the rest of the line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN_SIGNS = str.maketrans({"·": "-", "…": "...", "–": "-", "−": "-", "×": "x", "→": "->"})


class Terminal:
    def __init__(self) -> None:
        self.status = DONE

    def say(self, *lines: str) -> None:
        try:
            _write(sys.stdout, lines)
        except OSError as error:
            self.refuse(f"the output could not be written: {error.strerror}")

    def warn(self, message: str) -> None:
        try:
            _write(sys.stderr, (f"sheetapp: {message}",))
        except OSError:
            self.status = UNUSABLE

    def refuse(self, cause: InputError | str) -> None:
        """Names what could not be used. The command goes on with the rest."""
        self.warn(str(cause))
        self.status = UNUSABLE

    def found_rule_error(self) -> None:
        self.status = max(self.status, RULE_ERROR)


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def _write(stream: TextIO | None, lines: tuple[str, ...]) -> None:
    if stream is None:
        return
    text = "".join(f"{printable(line)}\n" for line in lines)
    encoding = codecs.lookup(stream.encoding or "utf-8").name
    if not encoding.startswith("utf"):
        text = text.translate(_PLAIN_SIGNS)
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except OSError as error:
        # Python would fail again on what is left in the buffer when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # A reader such as `head` has had enough. The command still finishes, so that its status is true.
        if not isinstance(error, BrokenPipeError):
            raise
