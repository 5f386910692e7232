import pypdfium2
import pytest
from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication, QTextBrowser

from sheetapp.dice.expression import random_roller
from sheetapp.ui.app import open_window
from sheetapp.ui.dialogs import prompts
from tests.printing.paper import page_texts
from tests.ui import user


class Script:
    """Stands in for the questions and file choosers. A question with no answer ready fails the test."""

    def __init__(self):
        self.answers, self.asked = [], []

    def will(self, *answers):
        self.answers += answers

    def choose(self, parent, title, text, options):
        self.asked.append(f"{title}\n{text.toPlainText() if isinstance(text, QTextBrowser) else text}")
        assert self.answers, f"unexpected question: {self.asked[-1]}"
        assert self.answers[0] in options, f"{self.answers[0]} is not offered by: {self.asked[-1]}"
        return self.answers.pop(0)

    def choose_path(self, *args, **options):
        return self.answers.pop(0)


@pytest.fixture
def script(monkeypatch):
    script = Script()
    monkeypatch.setattr(prompts, "choose", script.choose)
    for chooser in ("files_to_open", "file_to_save", "folder"):
        monkeypatch.setattr(prompts, chooser, script.choose_path)
    yield script
    assert not script.answers, "an expected question was never asked"


@pytest.fixture
def start(qtbot):
    """Starts the program with some files. Whatever is still open at the end is thrown away."""
    windows = []

    def start(*paths):
        window = open_window(list(paths))
        windows.append(window)
        window.workspace.roller = random_roller(1)
        window.resize(1366, 768)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        user.settle()
        return window

    yield start
    for thread in QApplication.instance().findChildren(QThread):
        thread.requestInterruption()
        thread.wait()
    while popup := QApplication.activePopupWidget():
        popup.close()
    for window in windows:
        window.safekeeper.close()
        window.hide()
        window.deleteLater()
    user.settle()


@pytest.fixture
def export_pdf(qtbot, script, tmp_path):
    """Saves from the open print dialog, and gives each page's text."""

    def export():
        path, shown = tmp_path / "printed.pdf", user.dialog()
        path.unlink(missing_ok=True)
        script.will(path)
        user.click(shown.buttons["Save as PDF…"])
        qtbot.waitUntil(lambda: QApplication.activeModalWidget() is None, timeout=30_000)
        user.settle()
        return page_texts(pypdfium2.PdfDocument(path.read_bytes()))

    return export
