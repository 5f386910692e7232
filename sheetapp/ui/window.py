"""The main window: a tab for each open document, or the welcome page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from sheetapp.dice.expression import Roller
from sheetapp.models.character_document import CharacterDocument
from sheetapp.models.document import Document
from sheetapp.models.explanations import tooltip
from sheetapp.models.safekeeper import Safekeeper
from sheetapp.models.workspace import Workspace
from sheetapp.ui.character.tab import CharacterTab
from sheetapp.ui.filing import Filing, commit_typing
from sheetapp.ui.menus import Menus
from sheetapp.ui.preferences import Preferences
from sheetapp.ui.tab import Tab
from sheetapp.ui.theme import apply_theme
from sheetapp.ui.widgets.controls import icon_button, is_undo_key, literal, set_tone, styled
from sheetapp.ui.widgets.layouts import STRETCH, column, holder, row, tab_as_laid_out

_TAB_TITLE_LENGTH = 28
_ROOMY = QSize(1440, 900)


class Window(QMainWindow):
    def __init__(self, preferences: Preferences, roller: Roller) -> None:
        super().__init__()
        self.preferences = preferences
        self.workspace = Workspace(roller, self)
        self.safekeeper, self.filing = Safekeeper(self.workspace), Filing(self)
        self.tabs: list[Tab] = []
        self._welcome: QWidget | None = None
        self.bar = styled(QTabBar(), "documents", "Open files")
        self.bar.setExpanding(False)
        self.bar.setMovable(True)
        self.bar.setTabsClosable(True)
        self._stack = QStackedWidget()
        more = styled(icon_button("plus", "New or open", self.show_welcome), "quiet")
        self._strip = holder(row(self.bar, more, STRETCH, gap=4))
        self._body = holder(column(self._strip, (self._stack, 1), gap=0))
        self.setCentralWidget(self._body)
        self.statusBar().setSizeGripEnabled(False)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.geometry):
            self.resize(self.screen().availableSize().boundedTo(_ROOMY))
            if self.size() != _ROOMY:  # the frame would not fit
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.bar.currentChanged.connect(self._turn_to)
        self.bar.tabBarClicked.connect(self._turn_to)
        self.bar.tabMoved.connect(self._move_tab)
        self.bar.tabCloseRequested.connect(self._close_tab)
        self.workspace.opened.connect(self._add_tab)
        self.workspace.closed.connect(self._remove_tab)
        self.workspace.changed.connect(self._retitle)
        self.safekeeper.noticed.connect(self.statusBar().showMessage)
        self._retitle()

    @property
    def tab(self) -> Tab | None:
        shown = self._stack.currentWidget()
        return shown if isinstance(shown, Tab) else None

    @property
    def character_tab(self) -> CharacterTab | None:
        return self.tab if isinstance(self.tab, CharacterTab) else None

    @property
    def document(self) -> Document[Any]:
        """Only while there is a tab."""
        assert self.tab
        return self.tab.document

    def show_welcome(self) -> None:
        if self._welcome is None:
            from sheetapp.ui.welcome import Welcome

            self._welcome = Welcome(self.filing, self.preferences)
            self._stack.addWidget(self._welcome)
        self._stack.setCurrentWidget(self._welcome)
        self._retitle()

    def bring_forward(self, document: Document[Any]) -> None:
        at = self._position(document)
        self.bar.setCurrentIndex(at)
        self._turn_to(at)

    def step_tab(self, step: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + step) % len(self.tabs))

    def print(self) -> None:
        commit_typing(self)
        if self.tab:
            self.tab.print()
        else:
            self.filing.print_blank()

    def restyle(self, key: str, value: object) -> None:
        """Change a preference of the look."""
        self.preferences.set(key, value)
        self.follow_system_theme()

    def follow_system_theme(self) -> None:
        self.setStyleSheet(apply_theme(self.preferences.theme, self.preferences.text_size))

    def later(self, act: Callable[[], object]) -> None:
        """Once the event at hand is dealt with."""
        QTimer.singleShot(0, self, act)

    def take_files(self, paths: list[Path]) -> None:
        from sheetapp.ui.dialogs.roster import ROSTER_SUFFIXES

        tab = self.tab
        left = [path for path in paths if not (tab and tab.take_file(path))]
        self.filing.open(*(path for path in left if path.suffix.lower() not in ROSTER_SUFFIXES))
        for path in left:
            if path.suffix.lower() in ROSTER_SUFFIXES:
                self.filing.import_roster(path)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_as_laid_out(self._body, forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the sender delete the file
        event.accept()
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.later(lambda: self.take_files(paths))  # a dialog would hold up the sender

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Text fields keep these keys from the menu, and hand them up to here."""
        if is_undo_key(event):
            self.menus.actions["Undo" if event.matches(QKeySequence.StandardKey.Undo) else "Redo"].trigger()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.filing.close(self.workspace.documents):
            event.ignore()
            return
        self.preferences.set("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.safekeeper.close()

    def _position(self, document: Document[Any]) -> int:
        return [tab.document for tab in self.tabs].index(document)

    def _add_tab(self, document: Any) -> None:
        tab: Tab
        if isinstance(document, CharacterDocument):
            tab = CharacterTab(document, self.workspace)
        else:
            from sheetapp.ui.party.tab import PartyTab

            tab = PartyTab(document, self.workspace, self.filing.open)
        self.tabs.append(tab)
        self._stack.addWidget(tab)
        self.bar.addTab("")
        document.history.indexChanged.connect(self._retitle)
        self.bring_forward(document)
        tab.take_focus()

    def _remove_tab(self, document: Document[Any]) -> None:
        at = self._position(document)
        tab = self.tabs.pop(at)
        self.bar.removeTab(at)
        self._turn_to(self.bar.currentIndex())
        self._stack.removeWidget(tab)
        tab.deleteLater()

    def _turn_to(self, at: int) -> None:
        if not self.tabs:
            self.show_welcome()
        elif at >= 0:
            self._stack.setCurrentWidget(self.tabs[at])
            self.statusBar().clearMessage()
            self._retitle()

    def _move_tab(self, start: int, end: int) -> None:
        self.tabs.insert(end, self.tabs.pop(start))

    def _close_tab(self, at: int) -> None:
        self.filing.close([self.tabs[at].document])

    def _retitle(self) -> None:
        for at, tab in enumerate(self.tabs):
            title, document = tab.document.value.title, tab.document
            text = (
                literal(title[:_TAB_TITLE_LENGTH] + "…" * (len(title) > _TAB_TITLE_LENGTH)) + " •" * document.modified
            )
            if text != self.bar.tabText(at):
                self.bar.setTabText(at, text)
            self.bar.setTabToolTip(at, tooltip(str(document.path or "Not saved yet")))
        self._strip.setVisible(bool(self.tabs))
        set_tone(self.bar, "away" if self.tabs and not self.tab else "")
        # Qt puts the modified mark in place of "[*]", and takes a doubled one as text.
        name = self.document.value.title[:200].replace("[*]", "[*][*]") + "[*] – " if self.tab else "[*]"
        self.setWindowTitle(f"{name}Sheetapp")
        self.setWindowModified(bool(self.tab and self.document.modified))
        self.menus.refresh()
