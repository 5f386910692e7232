"""Numbers typed into cells and fields, read as they are in files."""

from PySide6.QtCore import QLocale

from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.reading import read
from sheetapp.rules.schema import Ask, Shape


def typed_number(label: str, text: str, low: int, high: int, decimal: bool = False) -> int | None:
    """None for no text. Raises InputError, naming the label and the cause, for anything but a number in range."""
    if not text.strip():
        return None
    text = text.replace(QLocale().decimalPoint(), ".") if decimal else text
    number: int = read(Shape("decimal" if decimal else "whole", Ask(low=low, high=high)), text, Lexicon(), (label,))
    return number
