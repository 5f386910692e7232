"""Widgets that do no work while hidden."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTabBar, QWidget

from sheetapp.ui.widgets.controls import literal, styled
from sheetapp.ui.widgets.layouts import STRETCH, column, row
from sheetapp.ui.widgets.notices import say

Builders = Mapping[str, Callable[[], QWidget]]


class Live(QFrame):
    """Refreshes when a signal fires, or if it is hidden then, when it is next shown."""

    def __init__(self, changed: SignalInstance) -> None:
        super().__init__()
        self._stale = True
        changed.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._stale = True
        if self.isVisible():
            self.catch_up()

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()


class Deck(QFrame):
    """Shows one of several pages, each built when first opened. Only that one has a say in the size."""

    def __init__(self, builders: Builders, chooser: QWidget) -> None:
        """The `chooser` gets the focus when the page that had it is hidden."""
        super().__init__()
        self.keys, self._builders, self._chooser = list(builders), builders, chooser
        self._pages: dict[str, QWidget] = {}
        self._layout = column()
        self.setLayout(self._layout)
        self.current: Any = None

    def turn_to(self, index: int) -> None:
        key = self.keys[index]
        if key not in self._pages:
            self._pages[key] = self._builders[key]()
            self._layout.addWidget(self._pages[key])
        if self.current not in (None, self._pages[key]):
            if self.current.isAncestorOf(self.window().focusWidget()):
                self._chooser.setFocus()
            self.current.hide()
            say(self, "")
        self.current = self._pages[key]
        self.current.show()


class Pages(QFrame):
    """A deck under a row of tabs."""

    def __init__(self, name: str, builders: Builders, top: int = 6) -> None:
        super().__init__()
        self.bar = styled(QTabBar(), name=name)
        self.bar.setExpanding(False)
        self._deck = Deck(builders, self.bar)
        for title in builders:
            self.bar.addTab(literal(title))
        self.beside_tabs = row(self.bar, STRETCH)
        self.setLayout(column(self.beside_tabs, (self._deck, 1), gap=top))
        self.bar.currentChanged.connect(self._deck.turn_to)
        self.bar.tabBarClicked.connect(self._enter)
        self._deck.turn_to(0)

    @property
    def current(self) -> Any:
        return self._deck.current

    def open(self, title: str) -> Any:
        self.bar.setCurrentIndex(self._deck.keys.index(title))
        return self.current

    def _enter(self, index: int) -> None:
        """After a click on a tab, typing must not go on in a field elsewhere."""
        self.bar.setCurrentIndex(index)
        (self.current.focusProxy() or self._deck).setFocus(Qt.FocusReason.TabFocusReason)
