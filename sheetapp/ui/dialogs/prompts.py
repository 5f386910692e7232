"""Questions, messages and file choosers. All text in them is plain."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton, QWidget

from sheetapp.errors import InputError
from sheetapp.files.sources import file_name_for
from sheetapp.ui.preferences import Preferences
from sheetapp.ui.widgets.controls import button, label, reader, styled
from sheetapp.ui.widgets.layouts import STRETCH, Part, column, row, tab_as_laid_out

CANCEL = "Cancel"
_MAX_MESSAGE = 1500


class Dialog(QDialog):
    """A heading, a body and a row of buttons, of which the first is the usual one."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(" ".join(title[:80].replace("[*]", "[*][*]").split()))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = label(title[:_MAX_MESSAGE], "title", wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        styled(self, name=title)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_as_laid_out(self, forward)

    def arrange(
        self, body: Sequence[Part], actions: Mapping[str, Callable[[], object]], wide: float, high: float = 0
    ) -> None:
        """`actions` are the buttons' texts and functions. The size is in lines of text."""
        for text, action in actions.items():
            self.buttons[text] = button(text, action, "" if self.buttons else "primary")
            self.buttons[text].setAutoDefault(False)
        next(iter(self.buttons.values())).setDefault(True)
        layout = column(self.heading, *body, row(STRETCH, *reversed(self.buttons.values())), gap=12, margin=18)
        self.setLayout(layout)
        line, room = self.fontMetrics().height(), self.screen().availableSize()
        width = min(max(round(line * wide), layout.minimumSize().width()), room.width() - 40)
        self.resize(width, min(round(line * high) or layout.totalHeightForWidth(width), room.height() - 60))


def choose(parent: QWidget, title: str, text: str | QWidget, options: Sequence[str]) -> str:
    """The option chosen. Escape chooses the last."""
    dialog, chosen = Dialog(parent, title), [options[-1]]

    def pick(option: str) -> None:
        chosen[0] = option
        dialog.accept()

    actions = {option: partial(pick, option) for option in options}
    if isinstance(text, str):
        message = label(text[:_MAX_MESSAGE], wrap=True)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dialog.arrange([(message, 1)], actions, 32)
    else:
        dialog.arrange([(text, 1)], actions, 38, 30)
    dialog.buttons[options[0]].setFocus()
    dialog.exec()
    return chosen[0]


def tell(parent: QWidget, title: str, text: str) -> None:
    choose(parent, title, text, ["OK"])


def review(parent: QWidget, title: str, lists: Mapping[str, Iterable[str]], go_on: str = "") -> bool:
    """Shows headed lists of any length. With `go_on`, asks whether to do that."""
    view = reader(title)
    items = {name: "".join(f"<li>{escape(line)}</li>" for line in lines) for name, lines in lists.items()}
    view.setHtml("".join(f"<h4>{escape(name)}</h4><ul>{listed}</ul>" for name, listed in items.items() if listed))
    return choose(parent, title, view, [go_on, CANCEL] if go_on else ["OK"]) == go_on


@contextmanager
def reporting(parent: QWidget, title: str) -> Iterator[None]:
    """Bad input ends the block, and is shown under the title."""
    try:
        yield
    except InputError as error:
        tell(parent, title, str(error))


def files_to_open(parent: QWidget, title: str, kind: str, suffixes: Iterable[str], many: bool = True) -> list[Path]:
    dialog = _file_dialog(parent, title, f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def folder(parent: QWidget, title: str) -> Path | None:
    dialog = _file_dialog(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog)), None)


def file_to_save(parent: QWidget, title: str, kind: str, suffix: str, name: str) -> Path | None:
    dialog = _file_dialog(parent, title, f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(file_name_for(name) + suffix)
    path = next(iter(_chosen(dialog)), None)
    if path is None or path.suffix.lower() == suffix:
        return path
    # A name with a dot in it got no suffix from the dialog, which so asked about the wrong file.
    path = path.with_name(path.name + suffix)
    taken = path.exists() and choose(parent, f"Replace {path.name}?", f"{path} exists.", ["Replace", CANCEL]) == CANCEL
    return None if taken else path


def _file_dialog(parent: QWidget, title: str, filters: str) -> QFileDialog:
    return QFileDialog(parent, title, str(Preferences().folder), filters)


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        Preferences().set("folder", str(paths[0].parent))
    return paths
