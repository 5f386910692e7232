import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from sheetapp.dice.expression import random_roller
from sheetapp.models.workspace import Workspace


@pytest.fixture
def workspace(qtbot):
    workspace = Workspace(random_roller(1))
    yield workspace
    workspace.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
