"""Light and dark from one palette, and the size of text."""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from sheetapp.bundled import resource

THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)

# Each name has its light and its dark color.
COLORS = {
    "window": ("#f2f3f7", "#14161c"),
    "surface": ("#ffffff", "#1e212a"),
    "hover": ("#eaecf3", "#2a2e3a"),
    "line": ("#dadde6", "#343947"),
    "edge": ("#b9bfce", "#4a5163"),
    "text": ("#1a1e29", "#e8eaf0"),
    "dim": ("#596174", "#a5acbd"),
    "accent": ("#4a41c4", "#aba6ff"),
    "on_accent": ("#ffffff", "#15132e"),
    "soft": ("#eceafc", "#2e2c52"),
    "error": ("#b3261e", "#ff9f96"),
    "todo": ("#865000", "#f0bd66"),
    "good": ("#17693a", "#7bd49e"),
}
_ROLES = {
    "window": ("Window",),
    "surface": ("Base", "Button", "ToolTipBase", "Light"),
    "hover": ("AlternateBase", "Midlight"),
    "edge": ("Mid", "Dark"),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText"),
    "dim": ("PlaceholderText",),
    "accent": ("Highlight", "Link", "Accent"),
    "on_accent": ("HighlightedText",),
}
_POINTS = 9.5

ink: dict[str, QColor] = {}
"""The colors in force, for widgets that paint themselves."""


def apply_theme(theme: str, text_size: int) -> str:
    """Sets the palette and the font, and returns the window's style sheet. `text_size` is a percentage.

    As the application's, the style sheet would be worked out anew each time that a widget got a parent.
    """
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = theme == "dark" or (theme != "light" and QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    ink.update({name: QColor(pair[dark]) for name, pair in COLORS.items()})
    palette = QPalette(ink["surface"], ink["window"])
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(getattr(QPalette.ColorRole, role), ink[name])
    app.setPalette(palette)

    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    # macOS counts 72 points to the inch, and other systems 96.
    points = _POINTS * text_size / 100 * 96 / min(96, app.primaryScreen().logicalDotsPerInch())
    font = QFont(["Inter", system.family()])
    font.setPointSizeF(points)
    app.setFont(font)

    values = {name: color.name() for name, color in ink.items()}
    values |= {f"pt{size}": f"{points * size / 100:.1f}pt" for size in (90, 100, 120, 170, 240)}
    values |= {f"px{size}": f"{size * text_size // 100}px" for size in (14, 18, 20, 28, 50, 130)}
    values |= {"icons": resource("icons").as_posix(), "shade": "dark" if dark else "light"}
    return Template(resource("window.qss").read_text(encoding="utf-8")).substitute(values)


def scaled(font: QFont, factor: float, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    changed = QFont(font)
    changed.setPointSizeF(font.pointSizeF() * factor)
    changed.setWeight(weight)
    return changed
