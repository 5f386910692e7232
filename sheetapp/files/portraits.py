"""The portrait in a character file: a PNG or JPEG image in base 64."""

import binascii
import re
import struct
from functools import lru_cache

from sheetapp.errors import InputError
from sheetapp.rules.character import Character

MAX_PIXELS = 25_000_000

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_JPEG_START = b"\xff\xd8"
# Only markers that are followed by a length: a decoder would not skip what this reader skips after the others.
_JPEG_MARKER = re.compile(rb"\xff+([\xc0-\xcf\xdb-\xfe])")
_JPEG_FRAME_MARKERS = b"\xc0\xc1\xc2\xc3\xc5\xc6\xc7\xc9\xca\xcb\xcd\xce\xcf"
_MAX_JPEG_SEGMENTS = 1000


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
        return image, *_size(image)
    except (ValueError, struct.error):
        return b"", 0, 0


def _size(image: bytes) -> tuple[int, int]:
    """Read here because importing an image library takes about half as long as all of printing a sheet."""
    if image.startswith(_PNG_START):
        return struct.unpack_from(">II", image, len(_PNG_START))
    if image.startswith(_JPEG_START):
        position = len(_JPEG_START)
        for _ in range(_MAX_JPEG_SEGMENTS):
            if not (marker := _JPEG_MARKER.match(image, position)):
                break
            length, _, height, width = struct.unpack_from(">HBHH", image, marker.end())
            if marker[1] in _JPEG_FRAME_MARKERS:
                return width, height
            position = marker.end() + length
    return 0, 0
