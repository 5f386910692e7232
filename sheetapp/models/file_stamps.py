"""Noticing that a file has changed. Polling works on synced and network folders, where watching does not."""

import os

POLL_MILLISECONDS = 1000

Stamp = tuple[int, int, int] | None


def stamp_of(path: str | os.PathLike[str]) -> Stamp:
    """None if the file is not there."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
