"""Matching what people type to ids, and wording numbers for them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"(?:[^\w.]|_)+")
_QUOTE_LENGTH = 60


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: letter case, spacing and punctuation, inner dots aside, do not matter."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    # A part with no letters or digits, such as an emoji, stays as it is.
    parts = (_SEPARATORS.sub("-", part).strip("-") or part.strip() for part in plain.split("."))
    return ".".join(parts).removesuffix(".") or text.strip()


def slug(name: str) -> str:
    """An id for a name, fit to be one part of a stat id."""
    return fold(unicodedata.normalize("NFKC", name).replace(".", " "))


def title(name: str) -> str:
    """A display name for what may be an id. Anything else stays as it was typed."""
    return name.replace("-", " ").replace("_", " ").title() if re.fullmatch(r"[a-z0-9_-]+", name) else name


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text[:_QUOTE_LENGTH]}…"' if len(text) > _QUOTE_LENGTH else f'"{text}"'


def nearest(text: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a leading space; empty if nothing is known."""
    return _nearest(text[:_QUOTE_LENGTH].strip().casefold(), tuple(known))


@lru_cache(maxsize=1024)
def _nearest(text: str, known: tuple[str, ...]) -> str:
    import difflib

    matches = difflib.get_close_matches(text, known, n=1, cutoff=0)
    return f' The nearest known name is "{matches[0]}".' if matches else ""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
