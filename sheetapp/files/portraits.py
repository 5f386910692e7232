"""The portrait in a character file: a PNG or JPEG image in base 64."""

import binascii
import io
from functools import lru_cache

from sheetapp.errors import InputError
from sheetapp.rules.character import Character

MAX_PIXELS = 25_000_000

_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def portrait_image(source: Character | str) -> bytes | None:
    """The image, or None if there is none that is safe to decode."""
    image, width, height = _measured(source if isinstance(source, str) else source.portrait)
    return image if 0 < width * height <= MAX_PIXELS else None


def check_portrait(text: str) -> None:
    """A few kilobytes can unpack to gigabytes, so the size in the image's header is checked first."""
    _, width, height = _measured(text)
    if width * height > MAX_PIXELS:
        raise InputError(f"portrait: {width:,} by {height:,} pixels is past the limit of {MAX_PIXELS:,} pixels")


@lru_cache(maxsize=4)
def _measured(text: str) -> tuple[bytes, int, int]:
    """The image with its width and height, which are 0 if it cannot be read."""
    try:
        # What comes before a comma is the head of a data URI.
        image = binascii.a2b_base64(text.rpartition(",")[2])
        if image.startswith(_SIGNATURES):
            import imagesize

            width, height = imagesize.get(io.BytesIO(image))
            return image, max(0, width), max(0, height)
    except ValueError:
        pass
    return b"", 0, 0
