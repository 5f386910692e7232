"""Writing a file so that, whatever fails and whenever, it is either the old one or the new one, whole."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from sheetapp.errors import InputError
from sheetapp.files.formats import CHARACTER_SUFFIX, PARTY_SUFFIX, RULES_SUFFIX, format_of
from sheetapp.files.safe_read import bytes_if_readable, naming

NOT_WRITTEN = "could not be written"

_DRAFT = ".sheetapp-{}.tmp"
_ABANDONED_AFTER_SECONDS = 3600


def write_atomically(path: Path, data: bytes) -> None:
    """Writes through a symbolic link and keeps the file's permissions. Raises InputError."""
    with naming(path, NOT_WRITTEN):
        target = Path(os.path.realpath(path))
        old = _replaceable(target)
        draft = target.with_name(_DRAFT.format(os.urandom(8).hex()))
        # A private file's draft is private from its first byte.
        mode = stat.S_IMODE(old.st_mode) if old else 0o666
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if old:
                _copy_permissions(old, draft)
            os.replace(draft, target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
    _sync_folder(target.parent)


def write_new(path: Path, data: bytes) -> bool:
    """Creates a file, or returns False if anything has its name."""
    with naming(path, NOT_WRITTEN):
        try:
            with path.open("xb") as file:
                file.write(data)
        except FileExistsError:
            return False
        except BaseException:
            with suppress(OSError):
                path.unlink()
            raise
    return True


def check_output(path: Path) -> None:
    """Refuses a character, party or rules file as the place for a PDF or an export, by its name or its content."""
    suffixes = {name.suffix.lower() for name in (path, Path(os.path.realpath(path)))}
    if suffixes & {CHARACTER_SUFFIX, PARTY_SUFFIX, RULES_SUFFIX} or format_of(bytes_if_readable(path) or b""):
        raise InputError(f"{path}: a character, party or rules file is never written over. Choose another name.")


def write_output(path: Path, data: bytes) -> None:
    check_output(path)
    write_atomically(path, data)


def is_abandoned(path: Path) -> bool:
    """Whether a working file is too old for any running program to be about to use it."""
    return time.time() - path.lstat().st_mtime > _ABANDONED_AFTER_SECONDS


def remove_abandoned_drafts(folder: Path) -> None:
    """A program killed in the middle of a write leaves its draft behind."""
    with suppress(OSError):
        for draft in filter(is_abandoned, folder.glob(_DRAFT.format("[0-9a-f]" * 16))):
            draft.unlink()


def _replaceable(target: Path) -> os.stat_result | None:
    """Renaming would replace even a read-only file or a device, so those are refused here."""
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise InputError(f"{NOT_WRITTEN}: it is {'a folder' if stat.S_ISDIR(old.st_mode) else 'no ordinary file'}")
    if not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise InputError(f"{NOT_WRITTEN}: the file is read-only")
    return old


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    # Only root may change an owner, and some file systems have no permissions at all.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut, on systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
