"""The window on any screen, in either theme, by any means, for any length of time."""

import gc
from collections import Counter
from itertools import product

import pytest
from PySide6.QtCore import QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QPushButton,
    QSlider,
    QToolTip,
    QWidget,
)

from sheetapp.ui import theme
from sheetapp.ui.preferences import Preferences
from sheetapp.ui.widgets.controls import ElidedLabel, set_tone
from sheetapp.ui.widgets.grid import Grid
from tests.ui import user
from tests.ui.user import click, name_of, press

pytestmark = pytest.mark.usefixtures("script")


def every_view(window):
    """Each page of each tab, the dialogs and popups, and the welcome page, with the window that shows it."""
    for tab in window.tabs:
        window.bring_forward(tab.document)
        for page in user.every_page(tab):
            if not page.startswith("Rules Own") or page.endswith("classes"):
                yield page, window
    character, party = window.tabs[0], window.tabs[-1]
    levels = character.build.levels
    openers = (
        (character, "Print", window.print),
        (character, "Versions", window.menus.actions["Restore earlier version…"].trigger),
        (character, "Reach", lambda: user.from_menu(levels.fill, "Reach")),
        (character, "Picker", lambda: user.click_cell(levels.grid, 0, "Class")),
        (character, "Points", lambda: user.click_cell(levels.grid, 0, "Mental skills")),
        (character, "Extras", lambda: user.click_cell(levels.grid, 0, len(levels.table.columns) - 1)),
        (party, "Creature", lambda: click(party.members.creature_button)),
        (party, "Roster", lambda: window.filing.import_roster(party.document.path.with_suffix(".csv"))),
    )
    for tab, name, open_it in openers:
        window.bring_forward(tab.document)
        user.turn_to(tab.pages, tab.pages.bar.tabText(0))
        open_it()
        user.settle()
        assert user.front() is not window, name
        yield name, user.front()
        press("Esc")
    press("Ctrl+N")
    yield "Welcome", window


@pytest.fixture
def files(folder):
    return folder / "brann.d20sheet", folder / "ferry.d20party"


def controls(shown):
    """Those that the Tab key should stop at."""
    return [
        it
        for it in shown.findChildren(QWidget)
        if it.isVisible()
        and it.isEnabled()
        and it.window() is shown
        and it.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not it.focusProxy()
    ]


def test_every_control_has_a_name_and_the_tab_key_reaches_it(start, files):
    faults = []
    for view, shown in every_view(start(*files)):
        stops, reached = controls(shown), set()
        for _ in range(len(stops) + 2):
            shown.focusNextChild()
            reached.add(shown.focusWidget())
        faults += (f"{view}: a {type(it).__name__} has no name" for it in stops if not name_of(it))
        faults += (f"{view}: Tab skips {name_of(it)}" for it in stops if it not in reached)
    assert not faults, "\n".join(faults)


def test_every_stop_of_the_tab_key_shows_that_it_has_the_focus(start, qtbot, files):
    faults = []
    for view, shown in every_view(start(*files)):
        for stop in controls(shown):
            qtbot.waitUntil(lambda stop=stop: bool(getattr(stop, "series", True)))  # a chart is drawn after a pause
            stop.clearFocus()
            before = stop.grab().toImage()
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            faults += [f"{view}: {name_of(stop)}"] * (stop.grab().toImage() == before)
    assert not faults, "\n".join(faults)


def test_the_wheel_changes_no_field_that_lacks_the_focus(start, files):
    def state(field):
        return field.currentIndex() if isinstance(field, QComboBox) else getattr(field, "value", str)()

    window, turned = start(*files), 0
    for view, shown in every_view(window):
        for field in controls(shown):
            if isinstance(field, QAbstractSpinBox | QComboBox | QSlider | Grid) and not field.hasFocus():
                assert field.focusPolicy() != Qt.FocusPolicy.WheelFocus or isinstance(field, Grid), name_of(field)
                before, target = state(field), field.viewport() if isinstance(field, Grid) else field
                for notch in (120, -120):
                    place, keys = QPointF(target.rect().center()), Qt.KeyboardModifier.NoModifier
                    phase, button = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
                    event = QWheelEvent(place, place, QPoint(), QPoint(0, notch), button, keys, phase, False)
                    QApplication.sendEvent(target, event)
                    assert state(field) == before, f"{view}: {name_of(field)}"
                turned += 1
    assert turned > 100
    assert not any(tab.document.modified for tab in window.tabs)


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(color):
        parts = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in color.getRgbF()[:3])
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    low, high = sorted(luminance(QColor(color)) for color in (first, second))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("dark", [False, True])
def test_every_tone_is_readable_on_every_ground(dark):
    assert contrast("black", "white") == pytest.approx(21)
    pairs = product(("text", "dim", "accent", "error", "todo", "good"), ("window", "surface", "hover", "soft"))
    ratios = {pair: contrast(*(theme.COLORS[it][dark] for it in pair)) for pair in (*pairs, ("on_accent", "accent"))}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


def test_labels_callouts_and_tooltips_are_readable_as_drawn_after_a_change_of_theme(start, files):
    def drawn_contrast(widget):
        image = widget.window().grab(widget.rect().translated(widget.mapTo(widget.window(), QPoint()))).toImage()
        colors = Counter(image.pixel(x, y) for x in range(min(image.width(), 200)) for y in range(image.height()))
        return max(contrast(colors.most_common(1)[0][0], color) for color in colors)

    window = start(files[0])
    for name in ("dark", "light"):
        window.restyle("theme", name)
        user.click_cell(window.tab.build.levels.grid, 0, "Physical", +1)
        labels = [window.findChild(QLabel, "callout"), window.tab.roller.checks.odds.sides, window.tab.header.status]
        assert [name_of(it) or it.text() for it in labels if drawn_contrast(it) < 4.5] == []
        assert (window.grab().toImage().pixelColor(3, 300).lightness() < 128) == (name == "dark")
        QToolTip.showText(QPoint(50, 50), f"<b>HHH {name}</b>", window)
        tip = next(it for it in QApplication.topLevelWidgets() if it.inherits("QTipLabel") and it.isVisible())
        assert drawn_contrast(tip) >= 4.5
        tip.close()


def test_a_label_is_drawn_in_its_tone_as_that_changes(start, files):
    shown = start(files[0]).tab.roller.checks.odds.chance
    for tone in ("error", "good", "error"):
        set_tone(shown, tone)
        image = shown.grab().toImage()
        drawn = {image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height())}
        assert theme.ink[tone].name() in drawn


@pytest.mark.parametrize(("screen_name", "text_size"), [("scale 1", 200), ("scale 1.5", 125), ("scale 2", 100)])
def test_nothing_is_clipped_or_out_of_reach(start, files, screen_name, text_size):
    screen = next((it for it in QApplication.screens() if it.name() == screen_name), None)
    if screen is None:
        pytest.skip("needs the imaginary screens of the offscreen platform")
    Preferences().set("text_size", text_size)
    window, room = start(*files), screen.availableGeometry()
    window.hide()
    window.destroy()  # the offscreen platform cannot move a live window to a screen of another scale
    window.setScreen(screen)
    window.setGeometry(room)
    window.show()
    user.settle()
    assert window.devicePixelRatio() == float(screen_name.split()[1])
    faults = []
    for view, shown in every_view(window):
        if shown.isModal():  # the offscreen platform shrinks a new dialog by its screen's scale
            shown.resize(shown.size() * shown.devicePixelRatio())
            user.settle()
        if shown.width() > room.width() or shown.height() > room.height():
            faults.append(f"{view} needs {shown.width()} by {shown.height()}")
        for it in controls(shown):
            if not user.is_under(it, user.scroll_to(it, it.rect().center())):
                faults.append(f"{view}: {name_of(it)} is out of reach")
            if isinstance(it, QPushButton) and it.property("role") != "pick" and it.width() < it.sizeHint().width():
                faults.append(f"{view}: {name_of(it)} is cut off")
        for it in shown.findChildren(QLabel):
            if it.isVisible() and it.text() and not isinstance(it, ElidedLabel):
                wide = not it.wordWrap() and it.sizeHint().width() > it.width()
                if wide or it.heightForWidth(it.width()) > it.height():
                    faults.append(f"{view}: the words {it.text()[:40]} are cut off")
    assert not faults, "\n".join(faults)


def census(window):
    """Qt's objects, and Python's objects of the program's own classes."""
    window.safekeeper.keep()
    window.filing.offer_recovery()  # both would otherwise come at some moment of their own
    user.settle()
    gc.collect()
    own = (type(it) for it in gc.get_objects())
    counts = Counter(kind.__name__ for kind in own if str(kind.__module__).startswith("sheetapp"))
    return counts + Counter(widgets=len(QApplication.allWidgets()), objects=len(window.findChildren(QObject)))


def test_nothing_piles_up_over_edits(start, files):
    window = start(files[0])
    tab = window.tab

    def edit():
        press("Ctrl+L", "Ctrl+Z")
        for heritage in ("human", "orc", "wood-elf"):  # one of them asks a further question
            tab.document.answer("Set heritage", ("choices", "heritage"), heritage)
        user.click_cell(tab.build.levels.grid, 0, "Class")
        press("Esc")
        user.from_menu(tab.build.scores.method, "Type any")
        tab.document.history.clear()

    edit()
    before = census(window)
    for _ in range(8):
        edit()
    assert not dict(census(window) - before)


def test_nothing_piles_up_over_opening_and_closing(start, files):
    window = start()

    def visit():
        for path in files:
            window.filing.open(path)
            press("Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+P", "Esc")
        press("Ctrl+W", "Ctrl+W")

    visit()
    before = census(window)
    for _ in range(3):
        visit()
    assert not dict(census(window) - before)
