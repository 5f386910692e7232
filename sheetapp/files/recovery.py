"""Copies of unsaved work, to offer back after a crash.

A running program names its copies after itself and holds a lock on a file of the same name. The system lets go of the
lock however the program ends, so copies whose lock can be taken have no owner.
"""

import os
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sheetapp.errors import InputError
from sheetapp.files.folders import recovery_folder
from sheetapp.files.formats import NewerFormatError, Stored, from_plain, to_plain
from sheetapp.files.json_text import dump_object, parse_object
from sheetapp.files.safe_read import digest_of, naming
from sheetapp.files.safe_write import NOT_WRITTEN, is_abandoned, remove_abandoned_drafts, write_atomically
from sheetapp.rules.party import Party


class Orphan(NamedTuple):
    value: Stored
    path: Path | None
    """The file that was being edited; None if it was never saved."""
    digest: str | None
    """That file's digest when it was last opened or saved."""
    when: datetime
    copy: Path


class Recovery:
    def __init__(self) -> None:
        self._folder = recovery_folder()
        self._owner = os.urandom(8).hex()
        self._locks: dict[str, BinaryIO] = {}
        self.damaged: list[str] = []
        """A message for each copy that `orphans` could not read."""

    def keep(self, key: object, value: Stored, path: Path | None, digest: str | None) -> None:
        """Replaces the copy of one document, known by `str(key)`. Raises InputError if it cannot be written."""
        with naming(self._folder, NOT_WRITTEN):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock(self._owner)
        about = {"path": path and str(path.absolute()), "digest": digest, "party": isinstance(value, Party)}
        write_atomically(self._copy(key), dump_object({**about, "value": to_plain(value, None)}))

    def drop(self, key: object) -> None:
        """For a document that was saved, or whose changes the user gave up."""
        _remove(self._copy(key))

    def orphans(self) -> list[Orphan]:
        """What programs that are no longer running left behind, oldest first. Until `close`, no other is offered it."""
        found = []
        for copy in self._folder.glob("*-*.json"):
            owner = copy.name.partition("-")[0]
            if owner != self._owner and self._claim(owner) and (orphan := self._read(copy)):
                found.append(orphan)
        for lock in self._folder.glob("*.lock"):
            with suppress(OSError):
                if is_abandoned(lock):
                    self._claim(lock.stem)
        remove_abandoned_drafts(self._folder)
        return sorted(found, key=lambda orphan: orphan.when)

    def release(self, orphan: Orphan) -> None:
        """Deletes it. To take it over, `keep` it first."""
        _remove(orphan.copy)

    def close(self) -> None:
        """Copies that were neither dropped nor released are offered at the next start."""
        while self._locks:
            owner, file = self._locks.popitem()
            finished = not any(self._folder.glob(f"{owner}-*.json"))
            file.close()
            if finished:
                _remove(self._folder / f"{owner}.lock")

    def _copy(self, key: object) -> Path:
        return self._folder / f"{self._owner}-{digest_of(ascii(str(key)).encode())}.json"

    def _claim(self, owner: str) -> bool:
        try:
            self._lock(owner)
        except OSError:
            return False
        return True

    def _lock(self, owner: str) -> None:
        """Raises OSError if another program holds the lock."""
        if owner in self._locks:
            return
        file = (self._folder / f"{owner}.lock").open("ab")
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            file.close()
            raise
        self._locks[owner] = file

    def _read(self, copy: Path) -> Orphan | None:
        try:
            match parse_object(copy.read_bytes()):
                case {"path": str() | None as path, "digest": digest, "party": bool(party), "value": dict(raw)}:
                    when = datetime.fromtimestamp(copy.stat().st_mtime)
                    return Orphan(from_plain(raw, None, party), Path(path) if path else None, digest, when, copy)
            raise InputError("not a recovery copy")
        except (NewerFormatError, OSError):
            return None  # it waits for a version, or a moment, that can read it
        except InputError as error:
            aside = copy.with_suffix(".damaged")
            with suppress(OSError):
                copy.rename(aside)
            self.damaged.append(f"A recovery copy could not be opened: {error}. It is kept as {aside}.")
            return None


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
