"""Reading a file that may be anything, and naming it in whatever goes wrong."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sheetapp.errors import InputError

MAX_BYTES = 20 * 1024 * 1024


@contextmanager
def naming(subject: object, failure: str = "cannot be read") -> Iterator[None]:
    """Starts the message of an InputError with its subject, and turns the system's errors into such messages."""
    try:
        yield
    except InputError as error:
        error.args = (f"{subject}: {error}",)
        raise
    except OSError as error:
        raise InputError(f"{subject}: {failure}: {error.strerror or error}") from error


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 1024**2} MB")


def read_bytes(path: Path) -> bytes:
    """Raises InputError or OSError; call it inside `naming`."""
    try:
        status = path.stat()
    except ValueError as error:
        raise InputError("no file can have this name") from error
    # A pipe or a device might never end.
    if not stat.S_ISREG(status.st_mode):
        raise InputError("a folder, not a file" if stat.S_ISDIR(status.st_mode) else "not an ordinary file")
    check_size(status.st_size)
    return path.read_bytes()


def bytes_if_readable(path: Path) -> bytes | None:
    try:
        return read_bytes(path)
    except (InputError, OSError):
        return None


def digest_of(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()[:32]
