"""NOTICES.md lists exactly the libraries that are installed with the program, each under its own license."""

import re
from importlib.metadata import metadata, requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

NOTICES = (Path(__file__).parent.parent / "NOTICES.md").read_text(encoding="utf-8")
LIBRARIES = NOTICES.split("## Libraries")[1].split("###")[0]
LISTED = dict(re.findall(r"^\| (\S+) \| (\S+) \|", LIBRARIES, re.MULTILINE)[1:])


def installed_with(name):
    for needed in map(Requirement, requires(name) or []):
        if not needed.marker or needed.marker.evaluate({"extra": ""}):
            yield canonicalize_name(needed.name)
            yield from installed_with(needed.name)


def test_every_library_is_listed_and_no_other():
    assert set(map(canonicalize_name, LISTED)) == set(installed_with("sheetapp"))


@pytest.mark.parametrize("library", LISTED)
def test_the_license_is_the_one_the_library_declares(library):
    fields = ("License-Expression", "License", "Classifier")
    declared = " ".join(value for field, value in metadata(library).items() if field in fields)
    # Older metadata gives a license's family and no version.
    assert LISTED[library].split("-")[0] in declared
