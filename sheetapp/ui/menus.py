"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from sheetapp.systems import GAMES
from sheetapp.ui.theme import TEXT_SIZES, THEMES
from sheetapp.ui.widgets.controls import filled_on_demand, literal
from sheetapp.ui.widgets.notices import say

if TYPE_CHECKING:
    from sheetapp.ui.window import Window

_Key = QKeySequence.StandardKey
_PAGE_SHORTCUTS = 5
_UNDO_NAME_LENGTH = 60


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self._need_a_tab: list[QAction] = []
        self._need_a_character: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))

    def refresh(self) -> None:
        tab = self._window.tab
        for action in self._need_a_tab:
            action.setEnabled(tab is not None)
        for action in self._need_a_character:
            action.setEnabled(self._window.character_tab is not None)
        self.actions["Restore earlier version…"].setEnabled(bool(tab and tab.document.path))
        for index in range(_PAGE_SHORTCUTS):
            page, name = self.actions[f"Page {index + 1}"], tab.pages.bar.tabText(index) if tab else ""
            page.setText(name)
            page.setVisible(bool(name))
        steps = (tab.history_for(-1).undoText(), tab.history_for(1).redoText()) if tab else ("", "")
        for verb, step in zip(("Undo", "Redo"), steps, strict=True):
            self.actions[verb].setText(f"&{verb} {literal(step[:_UNDO_NAME_LENGTH])}".strip())
            self.actions[verb].setEnabled(bool(step))

    def _add(
        self, menu: QMenu, text: str, act: Callable[[], object], *keys: str | _Key, needs: list[QAction] | None = None
    ) -> QAction:
        action = self.actions[text.replace("&", "")] = menu.addAction(text)
        action.triggered.connect(lambda: act())
        bound = (QKeySequence.keyBindings(key) if isinstance(key, _Key) else [QKeySequence(key)] for key in keys)
        action.setShortcuts(list({sequence.toString(): sequence for found in bound for sequence in found}.values()))
        if needs is not None:
            needs.append(action)
        return action

    def _file(self, menu: QMenu) -> None:
        window, filing, tab = self._window, self._window.filing, self._need_a_tab
        new = menu.addMenu("&New")
        for key, game in GAMES.items():
            self._add(new, f"{game.title} character", partial(filing.new_character, key))
        self._add(new, "&Party", filing.new_party, "Ctrl+Shift+N").setIconText("New party")
        self._add(new, "From the &welcome page", window.show_welcome, _Key.New).setIconText("New character")
        self._add(menu, "&Open…", filing.choose_files, _Key.Open)
        filled_on_demand(menu.addMenu("Open &recent"), self._list_recent)
        self._add(menu, "&Import a roster…", filing.import_roster)
        menu.addSeparator()
        self._add(menu, "&Save", lambda: filing.save(window.document), _Key.Save, needs=tab)
        self._add(menu, "Save &as…", lambda: filing.save(window.document, choose_path=True), "Ctrl+Shift+S", needs=tab)
        self._add(menu, "Restore earlier &version…", lambda: filing.restore_version(window.document))
        menu.addSeparator()
        self._add(menu, "&Print or save as PDF…", window.print, _Key.Print)
        menu.addSeparator()
        self._add(menu, "&Close tab", lambda: filing.close([window.document]), "Ctrl+W", needs=tab)
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        character = self._need_a_character
        self._add(menu, "&Undo", partial(self._step_through_history, -1), _Key.Undo)
        self._add(menu, "&Redo", partial(self._step_through_history, 1), "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "Level u&p", partial(self._step_level, 1), "Ctrl+L", needs=character)
        self._add(menu, "Level &down", partial(self._step_level, -1), "Ctrl+Shift+L", needs=character)
        self._add(menu, "Go to the next &to-do", self._next_problem, "F8", needs=character)
        menu.addSeparator()
        self._add(menu, "R&oll", self._roll, "Ctrl+R", needs=self._need_a_tab)
        self._add(menu, "&Copy as text", self._copy_as_text, "Ctrl+Shift+C", needs=character)

    def _view(self, menu: QMenu) -> None:
        window, tab = self._window, self._need_a_tab
        filled_on_demand(menu.addMenu("&Theme"), self._list_themes)
        self._add(menu, "&Larger text", partial(self._step_text_size, 1), "Ctrl++", "Ctrl+=")
        self._add(menu, "&Smaller text", partial(self._step_text_size, -1), "Ctrl+-")
        self._add(menu, "&Usual text size", partial(window.restyle, "text_size", 100), "Ctrl+0")
        menu.addSeparator()
        for index in range(_PAGE_SHORTCUTS):
            self._add(menu, f"Page &{index + 1}", partial(self._turn_page, index), f"Ctrl+{index + 1}", needs=tab)
        self._add(menu, "Go to the &roller", self._focus_roller, "F6", needs=tab)
        self._add(menu, "Show or &hide the roller", self._toggle_roller, "F7", needs=tab)
        menu.addSeparator()
        self._add(menu, "&Next tab", partial(window.step_tab, 1), "Ctrl+PgDown", "Ctrl+Tab", needs=tab)
        self._add(menu, "&Previous tab", partial(window.step_tab, -1), "Ctrl+PgUp", "Ctrl+Shift+Tab", needs=tab)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Explain this number", self._explain, "F1")
        self._add(menu, "&Keyboard shortcuts", self._list_shortcuts, "Ctrl+/")
        self._add(menu, "&About Sheetapp", self._about)

    def _list_recent(self, menu: QMenu) -> None:
        for path in self._window.preferences.recent:
            menu.addAction(literal(f"{path.name} — {path.parent}"), partial(self._window.filing.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _list_themes(self, menu: QMenu) -> None:
        for key, name in THEMES.items():
            action = menu.addAction(name, partial(self._window.restyle, "theme", key))
            action.setCheckable(True)
            action.setChecked(key == self._window.preferences.theme)

    def _step_through_history(self, step: int) -> None:
        assert self._window.tab
        history = self._window.tab.history_for(step)
        say(self._window, f"Undid: {history.undoText()}" if step < 0 else f"Redid: {history.redoText()}")
        history.setIndex(history.index() + step)

    def _step_level(self, step: int) -> None:
        if tab := self._window.character_tab:
            tab.header.step_level(step)

    def _next_problem(self) -> None:
        if tab := self._window.character_tab:
            tab.reveal_next_problem()

    def _roll(self) -> None:
        if tab := self._window.tab:
            tab.show_roller()
            tab.roller.roll()

    def _toggle_roller(self) -> None:
        if tab := self._window.tab:
            tab.toggle_roller()

    def _focus_roller(self) -> None:
        if tab := self._window.tab:
            tab.show_roller()
            tab.roller.pages.bar.setFocus()

    def _copy_as_text(self) -> None:
        from sheetapp.printing.markdown import stat_block

        if tab := self._window.character_tab:
            QApplication.clipboard().setText(stat_block(tab.document.sheet.at_rest()))
            say(tab, "The stat block is copied, as Markdown.")

    def _step_text_size(self, step: int) -> None:
        at = TEXT_SIZES.index(self._window.preferences.text_size) + step
        self._window.restyle("text_size", TEXT_SIZES[max(0, min(at, len(TEXT_SIZES) - 1))])

    def _turn_page(self, index: int) -> None:
        if tab := self._window.tab:
            tab.pages.bar.setCurrentIndex(index)
            tab.pages.bar.setFocus()

    def _explain(self) -> None:
        if focus := QApplication.focusWidget():
            own = getattr(focus, "explanation", None)
            place, text = own() if own else (focus.mapToGlobal(focus.rect().bottomLeft()), focus.toolTip())
            QToolTip.showText(
                place, text or "Move to a number with Tab or the arrow keys, then press F1.", self._window
            )

    def _list_shortcuts(self) -> None:
        from sheetapp.ui.dialogs.about import list_shortcuts

        list_shortcuts(self._window, self.actions.values())

    def _about(self) -> None:
        from sheetapp.ui.dialogs.about import tell_about

        tell_about(self._window)
