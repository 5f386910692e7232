"""What Qt alone costs: a window of 200 widgets and a table, with no program behind it."""

from itertools import cycle

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QMainWindow,
    QSpinBox,
    QTableView,
    QVBoxLayout,
    QWidget,
)

_FORMS, _LABELED_INPUTS_IN_A_FORM = 5, 20


class Products(QAbstractTableModel):
    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return 500

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return 8

    def data(self, index: QModelIndex, role: int = 0) -> str | None:
        return str(index.row() * index.column()) if role == Qt.ItemDataRole.DisplayRole else None


def main() -> int:
    app = QApplication(["Bare window"])
    kinds, forms = cycle((QComboBox, QCheckBox, QSpinBox, QLineEdit)), QHBoxLayout()
    for _ in range(_FORMS):
        forms.addLayout(form := QFormLayout())
        for line in range(_LABELED_INPUTS_IN_A_FORM):
            form.addRow(f"Input {line}", next(kinds)())
    table, body, window = QTableView(), QWidget(), QMainWindow()
    table.setModel(Products(table))
    stack = QVBoxLayout(body)
    stack.addLayout(forms)
    stack.addWidget(table)
    window.setCentralWidget(body)
    window.resize(1280, 900)
    window.show()
    return app.exec()
