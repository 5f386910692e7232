"""Rolls any dice expression, and charts its exact distribution."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QFrame

from sheetapp.dice.distribution import distribution, mean
from sheetapp.dice.expression import DiceError, Expression, parse
from sheetapp.models.progress import Series
from sheetapp.models.roll_log import Logged
from sheetapp.models.timers import delayed
from sheetapp.models.workspace import Workspace
from sheetapp.rules.rolling import percent
from sheetapp.ui.roller.effect import pointing_at
from sheetapp.ui.widgets.charts import Chart
from sheetapp.ui.widgets.controls import LineEdit, button, label, set_tone
from sheetapp.ui.widgets.layouts import GAP, Flow, column, holder

_CHART_AFTER_MILLISECONDS = 150
_MAX_BARS = 5000
_EXAMPLES = ("d4", "d6", "d8", "d10", "d12", "d20", "d%", "4d6kh3")


class DiceBox(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._expression: Expression | None = None
        self.dice = LineEdit("Dice", "2d6+3, 4d6kh3, d%")
        self.about, self.total, self.faces = label("", "dim", wrap=True), label("", "figure"), label(wrap=True)
        self.chart = Chart("Chance of each total", bars=True, unit="%")
        self.roll_button = button("Roll", self.roll, "primary")
        self._result = holder(column(self.total, self.faces, gap=2, margin=GAP), "note")
        examples = Flow()
        for text in _EXAMPLES:
            examples.addWidget(button(text, partial(self.dice.setText, text), "chip"))
        self.setLayout(column(self.dice, holder(examples), self.about, self.chart, self.roll_button, self._result))
        self._result.hide()
        self.setFocusProxy(self.dice)
        self._charting = delayed(self, _CHART_AFTER_MILLISECONDS, self._plot)
        self.dice.textChanged.connect(self._read)
        self.dice.returnPressed.connect(self.roll)
        self.dice.setText("2d6+3")

    def roll(self) -> None:
        if self._expression is None:
            return
        rolled = self._expression.roll(self._workspace.roller)
        self.total.setText(str(rolled.total))
        self.faces.setText(f"{self._expression} = {rolled}")
        self._result.show()
        self._workspace.log.add(
            Logged(
                f"{rolled.total} · {self._expression}", str(rolled), f"{self._expression} = {rolled} = {rolled.total}"
            )
        )
        self._plot(rolled.total)

    def _read(self, text: str) -> None:
        try:
            self._expression = parse(text)
            self._charting.start()
        except DiceError as error:
            self._expression = None
            self.about.setText(pointing_at(error, text) if text.strip() else "Type dice, or pick some above.")
            self.chart.plot((), 0, 0, str)
        set_tone(self.about, "error" if self._expression is None and text.strip() else "")
        self.roll_button.setEnabled(self._expression is not None)

    def _plot(self, marked: int | None = None) -> None:
        self._charting.stop()
        if self._expression is None:
            return
        ways = distribution(self._expression)
        if ways is None or max(ways) - min(ways) > _MAX_BARS:
            self.about.setText("Too many dice for instant exact odds, so none are shown. They still roll.")
            self.chart.plot((), 0, 0, str)
            return
        cases, average = sum(ways.values()), mean(ways)

        def caption(total: int) -> str:
            at_least = Fraction(sum(count for other, count in ways.items() if other >= total), cases)
            return f"{total}: {percent(Fraction(ways.get(total, 0), cases))} · {total} or more: {percent(at_least)}"

        bars = Series("", tuple(100 * ways.get(total, 0) / cases for total in range(min(ways), max(ways) + 1)))
        self.about.setText(f"From {min(ways)} to {max(ways)}, on average {round(float(average), 2):.10g}.")
        self.chart.plot([bars], min(ways), round(average) if marked is None else marked, caption)
