"""The portrait: picked or dropped, scaled down, and stored in the character."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QMenu

from sheetapp.errors import InputError
from sheetapp.files.portraits import MAX_PIXELS, portrait_image
from sheetapp.models.character_document import CharacterDocument
from sheetapp.ui.theme import ink
from sheetapp.ui.widgets.controls import Button, filled_on_demand, icon, styled

_STORED_SIDE = 512
_JPEG_QUALITY = 88
# A camera's picture is larger than a stored one may be, and JPEG is decoded already scaled down.
_MAX_JPEG_PIXELS = 10 * MAX_PIXELS


def image_suffixes() -> list[str]:
    return [
        f".{bytes(name.data()).decode()}"
        for name in QImageReader.supportedImageFormats()
        if not name.startsWith(b"svg")
    ]


def portrait_from(path: Path) -> str:
    """The picture as a character stores it. Raises InputError."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    size, limit = reader.size(), _MAX_JPEG_PIXELS if reader.format().data() == b"jpeg" else MAX_PIXELS
    if size.width() * size.height() > limit:
        raise InputError(f"{path}: {size.width():,} by {size.height():,} pixels is past the limit of {limit:,} pixels")
    if max(size.width(), size.height()) > _STORED_SIDE:
        fitted = size.scaled(_STORED_SIDE, _STORED_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
    reader.setQuality(100)
    image = reader.read()
    if image.isNull():
        raise InputError(f"{path}: not a picture that can be opened ({reader.errorString()})")
    # Drawing it anew leaves behind the camera's notes, such as where the picture was taken.
    clean = QImage(image.size(), QImage.Format.Format_ARGB32)
    clean.fill(Qt.GlobalColor.transparent)
    with QPainter(clean) as painter:
        painter.drawImage(clean.rect(), image)
    buffer = QBuffer()
    clean.save(buffer, *(("PNG",) if image.hasAlphaChannel() else ("JPEG", _JPEG_QUALITY)))
    return bytes(buffer.data().toBase64().data()).decode()


class Portrait(Button):
    def __init__(self, document: CharacterDocument) -> None:
        super().__init__()
        self._document, self._stored, self._image = document, "", QImage()
        styled(self, "portrait", "Portrait").setToolTip("Choose a portrait, or drop a picture on the window")
        self.setMenu(filled_on_demand(QMenu(self), self._fill_menu))

    def refresh(self) -> None:
        if self._document.value.portrait != self._stored:
            self._stored = self._document.value.portrait
            self._image = QImage.fromData(portrait_image(self._stored) or b"")
            self.update()

    def take(self, path: Path) -> None:
        from sheetapp.ui.dialogs.prompts import reporting

        with reporting(self, "The portrait was not changed"):
            self._document.answer("Set the portrait", ("portrait",), portrait_from(path))

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillPath(outline, ink["surface"])
            if self._image.isNull():
                icon("person").paint(painter, self.rect().adjusted(9, 9, -9, -9))
            else:
                pixels = self.size() * self.devicePixelRatio()
                image = self._image.scaled(
                    pixels, Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
                )
                painter.setClipPath(outline)
                left, top = (image.width() - pixels.width()) / 2, (image.height() - pixels.height()) / 4
                painter.drawImage(self.rect().toRectF(), image, QRectF(left, top, pixels.width(), pixels.height()))
                painter.setClipping(False)
            painter.strokePath(outline, ink["accent" if self.hasFocus() else "line"])

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction("Choose a picture…", self._choose)
        remove = menu.addAction(
            "Remove the portrait", lambda: self._document.answer("Remove the portrait", ("portrait",), None)
        )
        remove.setEnabled(bool(self._stored))

    def _choose(self) -> None:
        from sheetapp.ui.dialogs import prompts

        for path in prompts.files_to_open(self, "Choose a portrait", "Pictures", image_suffixes(), many=False):
            self.take(path)
