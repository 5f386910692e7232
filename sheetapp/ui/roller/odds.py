"""The exact odds of the roll as it is set up."""

from PySide6.QtWidgets import QFrame

from sheetapp.models.explanations import tooltip
from sheetapp.models.progress import Series
from sheetapp.rules.contest import Contest, Odds
from sheetapp.rules.rolling import SUFFERS_NAMES, aim_of, percent
from sheetapp.rules.sides import Side
from sheetapp.ui.widgets.charts import Chart
from sheetapp.ui.widgets.controls import ElidedLabel, button, label, meter, set_tone, show_text
from sheetapp.ui.widgets.layouts import column, row

_BAR_STEPS = 1000


class OddsView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._contest: Contest | None = None
        self.chance, self.aim, self.sides = label("", "figure"), ElidedLabel(), ElidedLabel("dim")
        self.detail = label("", "dim", wrap=True)
        self._bar = meter("Chance of success", _BAR_STEPS)
        self.curve = Chart("Odds against each number", unit="%")
        self.curve_button = button("Curve", self._plot, "quiet", "The odds against every number that they might have")
        self.curve_button.setCheckable(True)
        words = column(self.aim, self.sides, gap=0)
        self.setLayout(
            column(row(self.chance, (words, 1), self.curve_button), self._bar, self.detail, self.curve, gap=4)
        )

    def show_odds(self, contest: Contest) -> None:
        self._contest, odds = contest, contest.odds()
        self.chance.setText(percent(odds.success))
        self.aim.set_line(f"{aim_of(contest.check)} ({odds.success})")
        self.sides.set_line(f"{_roll_of(contest.mine)} against {_roll_of(contest.theirs)}")
        self.sides.setToolTip(tooltip(contest.mine.stat) + tooltip(contest.theirs.stat))
        self._bar.setValue(round(odds.success * _BAR_STEPS))
        set_tone(self.detail, "")
        show_text(self.detail, " · ".join(_details(contest, odds)))
        self._plot()

    def show_fault(self, fault: str) -> None:
        self._contest = None
        self.chance.setText("–")
        self.aim.set_line("No odds yet")
        self.sides.set_line("")
        self._bar.setValue(0)
        set_tone(self.detail, "error")
        show_text(self.detail, fault)
        self._plot()

    def _plot(self) -> None:
        contest = self._contest
        self.curve.setVisible(bool(contest) and self.curve_button.isChecked())
        if contest and self.curve_button.isChecked():
            curve, sign = contest.curve(), "+" * contest.theirs.stat.signed
            line = Series("", tuple(float(chance) * 100 for chance in curve.values()))
            self.curve.plot(
                [line], min(curve), contest.theirs.stat.total, lambda at: f"Against {at:{sign}d}: {percent(curve[at])}"
            )


def _roll_of(side: Side) -> str:
    dice = f"{'best' if side.extra > 0 else 'worst'} of {abs(side.extra) + 1} d20" if side.extra else "d20"
    return f"{dice}{side.stat.total:+d}" if side.rolls else side.stat.text


def _details(contest: Contest, odds: Odds) -> list[str]:
    parts = [f"{percent(odds.critical)} critical"] if odds.critical else []
    if contest.check.kind == "save" and (contest.effect != "negates" or contest.guard):
        parts += (f"{percent(odds.suffers[key])} {name}" for key, name in SUFFERS_NAMES.items() if key in odds.suffers)
    if contest.damage:
        expected = contest.expected_damage()
        parts.append(
            "too many dice for expected damage" if expected is None else f"{float(expected):.1f} damage expected"
        )
    if contest.guard and contest.guard.off:
        parts.append(contest.guard.off)
    return parts
