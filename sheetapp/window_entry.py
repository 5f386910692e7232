"""Starts the window alone. Windows gives such a program no console, so it has no streams for the command line."""

import sys
from pathlib import Path

from sheetapp.ui.app import run


def main() -> int:
    return run([Path(argument) for argument in sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
