"""Earlier versions of saved files, kept outside the user's folder."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from sheetapp.errors import InputError
from sheetapp.files.folders import history_folder
from sheetapp.files.formats import Stored, decode
from sheetapp.files.safe_read import digest_of, naming, read_bytes
from sheetapp.files.safe_write import remove_abandoned_drafts, write_atomically

RECENT_VERSIONS = 20
EARLIER_DAYS = 20
MAX_TOTAL_VERSIONS = 2000
MAX_TOTAL_BYTES = 200 * 1024 * 1024

# A name says all that pruning needs, so that a save lists one folder and opens nothing.
_NAME = re.compile(r"([0-9a-f]{32})-([0-9]{1,19})-([0-9]+)-([0-9a-f]{32})\.json")


class Version(NamedTuple):
    saved: datetime
    path: Path
    """The copy, not the original."""


class _Copy(NamedTuple):
    nanoseconds: int
    original: str
    size: int
    digest: str

    @property
    def name(self) -> str:
        return f"{self.original}-{self.nanoseconds}-{self.size}-{self.digest}.json"

    @property
    def saved(self) -> datetime:
        return datetime.fromtimestamp(self.nanoseconds / 1e9)


def versions(path: Path) -> list[Version]:
    """Newest first. The first is usually what the file holds now."""
    folder = history_folder()
    return [Version(copy.saved, folder / copy.name) for copy in _copies(folder)[_key(path)]]


def open_version(version: Version, original: Path) -> Stored:
    with naming(f"{original}, as saved on {version.saved:%Y-%m-%d at %H:%M}"):
        return decode(read_bytes(version.path), original)


def last_good(path: Path) -> Version | None:
    """The newest version that opens."""
    for version in versions(path):
        with suppress(InputError):
            open_version(version, path)
            return version
    return None


def remember(path: Path, data: bytes, nanoseconds: int) -> None:
    """Never fails: trouble with the history must not stop a save."""
    folder, key, digest = history_folder(), _key(path), digest_of(data)
    copies = _copies(folder)
    own = copies[key]
    if own and own[0].digest == digest:
        return
    # The order of saves holds even if the clock is set back.
    new = _Copy(max(nanoseconds, own[0].nanoseconds + 1 if own else 0), key, len(data), digest)
    with suppress(InputError, OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(folder / new.name, data)
        own.insert(0, new)
        for copy in _surplus(list(copies.values())):
            (folder / copy.name).unlink(missing_ok=True)
        remove_abandoned_drafts(folder)


def _key(path: Path) -> str:
    return digest_of(os.fsencode(os.path.normcase(os.path.realpath(path))))


def _copies(folder: Path) -> defaultdict[str, list[_Copy]]:
    """Each original's copies, newest first."""
    copies = defaultdict(list)
    with suppress(OSError):
        names = filter(None, map(_NAME.fullmatch, os.listdir(folder)))
        for copy in sorted((_Copy(int(name[2]), name[1], int(name[3]), name[4]) for name in names), reverse=True):
            copies[copy.original].append(copy)
    return copies


def _surplus(histories: list[list[_Copy]]) -> list[_Copy]:
    """Past the overall limits the oldest go first, but a file's newest version only when no others are left."""
    newest: list[_Copy] = []
    older: list[_Copy] = []
    surplus: list[_Copy] = []
    for copies in histories:
        newest += copies[:1]
        older += copies[1:RECENT_VERSIONS]
        days: set[date] = set()
        for copy in copies[RECENT_VERSIONS:]:
            day = copy.saved.date()
            (surplus if day in days or len(days) >= EARLIER_DAYS else older).append(copy)
            days.add(day)
    size = 0
    for position, copy in enumerate(sorted(newest, reverse=True) + sorted(older, reverse=True)):
        size += copy.size
        if position >= MAX_TOTAL_VERSIONS or size > MAX_TOTAL_BYTES:
            surplus.append(copy)
    return surplus
