"""What the window remembers between runs."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from sheetapp.files.folders import settings_file
from sheetapp.ui.theme import TEXT_SIZES

_RECENT_FILES = 10


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(settings_file()), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)

    @property
    def theme(self) -> str:
        return self.text("theme", "system")

    @property
    def text_size(self) -> int:
        return next((size for size in TEXT_SIZES if str(size) == self.text("text_size")), 100)

    @property
    def geometry(self) -> QByteArray:
        return QByteArray.fromHex(self.text("geometry").encode(errors="ignore"))

    @property
    def recent(self) -> list[Path]:
        return [Path(path) for number in range(_RECENT_FILES) if (path := self.text(f"recent/{number}"))]

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return Path(self.text("folder") or Path.home())

    def remember(self, path: Path) -> None:
        self.set("folder", str(path.parent))
        for number, kept in enumerate(list(dict.fromkeys((path, *self.recent)))[:_RECENT_FILES]):
            self.set(f"recent/{number}", str(kept))
