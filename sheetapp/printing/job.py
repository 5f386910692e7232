"""What to print, and how. Light to import: the command line and the dialogs read their choices from here."""

import locale
import os
import re

from msgspec import Struct

from sheetapp.rules.sheet import Sheet

LAYOUTS = {
    "sheet": "Full sheet",
    "pencil": "Pencil sheet",
    "cards": "Cut-out cards",
    "party": "Party summary",
    "blank": "Blank sheet",
    "reference": "Rules reference",
}
PAPERS = {"a4": "A4", "letter": "Letter"}

# Windows spells the country out.
_LETTER_COUNTRY = re.compile(
    r"_(US|CA|MX|BZ|CL|CO|CR|GT|NI|PA|PH|PR|SV|VE|United States|Canada|Mexico|Chile|Colombia|Philippines|Venezuela)\b"
)


class Job(Struct, frozen=True):
    sheets: tuple[Sheet, ...]
    """Resting sheets. The blank sheet and the reference print once for each game among them."""
    layout: str = "sheet"
    paper: str = "a4"
    duplex: bool = False
    """Start each character on the front of a leaf."""
    title: str = ""
    notes: str = ""
    """The GM's notes."""


def default_paper() -> str:
    """The paper that the user's country uses."""
    names = (*map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG")), locale.setlocale(locale.LC_CTYPE))
    return "letter" if _LETTER_COUNTRY.search(next(filter(None, names))) else "a4"
