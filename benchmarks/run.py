"""Measures Sheetapp's speed and prints Markdown tables. docs/speed.md has the method."""

import argparse
import compileall
import os
import platform
import random
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from figures import tables
from inputs import Inputs
from processes import HERE, virtual_screen
from sections import SECTIONS

import sheetapp


def main() -> None:
    options = _options()
    for folder in (HERE, Path(sheetapp.__file__).parent):
        compileall.compile_dir(folder, quiet=1)
    print(
        f"Seed {options.seed}; {os.cpu_count()} {platform.machine()} cores, load {os.getloadavg()[0]:.1f} at the start;"
        f" Python {platform.python_version()}, PySide6 {version('PySide6-Essentials')}.\n",
        flush=True,
    )
    rows = []
    with tempfile.TemporaryDirectory() as scratch, virtual_screen():
        os.environ["SHEETAPP_HOME"] = f"{scratch}/home"  # saving the inputs keeps versions of them
        folder = (options.inputs or Path(scratch)).resolve() / f"seed-{options.seed}"
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for name in options.sections:
                print(f"Measuring {name}…", file=sys.stderr)
                rows += SECTIONS[name](Inputs(folder, options.seed))
        finally:
            print(tables(rows))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="of the inputs (default: random)")
    parser.add_argument("--inputs", type=Path, metavar="FOLDER", help="keep the inputs here, and use them again")
    options = parser.parse_args()
    options.sections = options.sections or list(SECTIONS)
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    if "print" in options.sections:
        if not (makesheets := shutil.which(os.environ.get("MAKESHEETS", "makesheets"))):
            parser.error("set MAKESHEETS to the makesheets of dungeonsheets 0.19.0, as `make bench` does")
        os.environ["MAKESHEETS"] = os.path.abspath(makesheets)
    return options


if __name__ == "__main__":
    main()
