"""A person at the window. Clicks and keys go in at the top, as the system's do, and reach only what a person could."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QScrollArea, QWidget

from sheetapp.ui.widgets.cell_delegate import step_areas

_PLAIN = Qt.KeyboardModifier.NoModifier


def settle():
    for _ in range(2):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        _hand_back_the_keyboard()


def _hand_back_the_keyboard():
    """A window manager's job, when a menu or dialog has closed."""
    active = QApplication.activeWindow()
    if QApplication.activePopupWidget() or (active and active.isVisible()):
        return
    shown = (it for it in QApplication.topLevelWidgets() if it.isVisible() and it.inherits("QMainWindow"))
    if heir := QApplication.activeModalWidget() or next(shown, None):
        heir.activateWindow()
        QApplication.processEvents()


def front():
    """The window that has the keyboard."""
    return QApplication.activePopupWidget() or QApplication.activeModalWidget() or QApplication.activeWindow()


def press(*chords):
    for chord in chords:
        keys = QKeySequence(chord)[0]
        target = front()  # PySide drops a window's handle along with the last reference to its widget
        QTest.keyClick(target.windowHandle(), keys.key(), keys.keyboardModifiers())
        settle()


def write(text):
    for letter in text:
        target = front()
        QTest.keyClick(target.windowHandle(), letter)
    settle()


def tab_to(widget):
    for _ in range(80):
        if widget.hasFocus():
            return
        press("Tab")
    raise AssertionError(f"Tab never reaches {name_of(widget)}")


def scroll_to(widget, point):
    """Returns the point in its window's coordinates."""
    parent = widget
    while not parent.isWindow():
        parent = parent.parentWidget()
        if isinstance(parent, QScrollArea) and parent.widget().isAncestorOf(widget):
            inside = widget.mapTo(parent.widget(), point)
            parent.ensureVisible(inside.x(), inside.y(), 4, 4)
    return widget.mapTo(widget.window(), point)


def is_under(widget, place):
    found = widget.window().childAt(place)
    return found is not None and (found is widget or widget.isAncestorOf(found))


def click(widget, point=None):
    settle()
    if point is None:  # a check box takes clicks only on its box and words
        boxed = widget.inherits("QCheckBox")
        point = QPoint(8, widget.height() // 2) if boxed else widget.rect().center()
    place = scroll_to(widget, point)
    assert widget.isEnabled(), f"{name_of(widget)} is disabled"
    assert is_under(widget, place), f"{name_of(widget)} is hidden or covered"
    QTest.mouseClick(widget.window().windowHandle(), Qt.MouseButton.LeftButton, _PLAIN, place)
    settle()


def click_cell(grid, row, column=0, step=0):
    """With a step, on the cell's plus or minus. A column may be given by its title."""
    column = column_of(grid, column)
    grid.scrollTo(grid.table.index(row, column))
    settle()
    area = grid.cell_area(row, column)
    click(grid.viewport(), (step_areas(area, grid.fontMetrics().height())[step > 0] if step else area).center())


def column_of(grid, column):
    titles = [" ".join(it.title.split()) for it in grid.table.columns]
    return column if isinstance(column, int) else titles.index(column)


def cells(grid, column=0):
    return [grid.table.index(row, column_of(grid, column)).data() for row in range(grid.table.rowCount())]


def click_row(grid, text, column=0):
    click_cell(grid, cells(grid).index(text), column)


def fill_in(field, text):
    click(field)
    press("Ctrl+A")
    write(str(text))


def pick(*names):
    """From the open list, by clicks."""
    popup = QApplication.activePopupWidget()
    for name in names:
        click_cell(popup.grid, [text.casefold() for text in cells(popup.grid)].index(name.casefold()))
    if QApplication.activePopupWidget():
        click(find(popup, "Done"))


def select(combo, text):
    """The entry of a drop-down list that starts with the text."""
    entries = [combo.itemText(at) for at in range(combo.count())]
    fitting = [entry for entry in entries if entry.startswith(text)]
    assert fitting, f"no {text} among {entries}"
    click(combo)
    press("Home", *["Down"] * entries.index(fitting[0]), "Return")
    assert combo.currentText().startswith(text)


def from_menu(button, text):
    def choose():
        menu = button.menu()
        entry = next((action for action in menu.actions() if action.text().startswith(text)), None)
        menu.setActiveAction(entry)
        press("Return" if entry else "Esc")
        assert entry, f"no {text} in the menu"

    place = scroll_to(button, button.rect().center())
    QTimer.singleShot(0, choose)  # some versions of Qt return from the click only when the menu closes
    QTest.mouseClick(button.window().windowHandle(), Qt.MouseButton.LeftButton, _PLAIN, place)
    settle()


def turn_to(pages, title):
    at = [pages.bar.tabText(at) for at in range(pages.bar.count())].index(title)
    click(pages.bar, pages.bar.tabRect(at).center())
    return pages.current


def every_page(tab):
    """Shows each page and each section of a tab in turn, and then the dice box."""
    for at in range(tab.pages.bar.count()):
        title = tab.pages.bar.tabText(at)
        page = turn_to(tab.pages, title)
        page = getattr(page, "current", page)
        sections = getattr(page, "sections", None)
        for section in cells(sections.list) if sections else [""]:
            if sections:
                click_row(sections.list, section)
            yield f"{title} {section}".strip()
    tucked_away = tab.roller.isHidden()
    if tucked_away:
        click(find(tab, "Show the roller"))
        yield "Roller"
    turn_to(tab.roller.pages, "Dice")
    yield "Dice"
    turn_to(tab.roller.pages, tab.roller.pages.bar.tabText(0))
    if tucked_away:
        click(find(tab, "Hide"))


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(window.rect().center(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, _PLAIN)
        QApplication.sendEvent(window, event)
    settle()


def name_of(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


def find(parent, name):
    """The one visible control that a screen reader would call this, or whose name starts so."""
    settle()
    shown = [it for it in parent.findChildren(QWidget) if it.isVisible() and not it.isWindow()]
    found = [it for it in shown if name_of(it) == name] or [it for it in shown if name_of(it).startswith(name)]
    assert len(found) == 1, f"{len(found)} controls are called {name}"
    return found[0]


def dialog():
    settle()
    shown = QApplication.activeModalWidget()
    assert isinstance(shown, QDialog)
    return shown


def words(parent):
    """All that its labels show."""
    return "\n".join(it.text() for it in parent.findChildren(QLabel) if it.isVisible())


def tiles(tab, *stat_ids):
    return [tab.header.tiles.buttons[key].number for key in stat_ids]


def load_dice(window, *faces):
    """The next dice show these, and any more is an error."""
    waiting = list(faces)
    window.workspace.roller = lambda sides: waiting.pop(0)
    return waiting


def when_asked(act):
    """For a dialog that blocks: acts on the next one to open. If that fails, the dialog still closes."""

    def try_now():
        shown = QApplication.activeModalWidget()
        if shown is None or shown is already:
            QTimer.singleShot(5, try_now)
            return
        try:
            settle()
            act(shown)
        except BaseException:
            shown.reject()
            raise

    already = QApplication.activeModalWidget()
    QTimer.singleShot(0, try_now)
