"""The targets of one effect, each with its odds before the roll and its verdict after."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from sheetapp.dice.expression import Roller
from sheetapp.errors import InputError
from sheetapp.models.cast import Actor
from sheetapp.models.party_document import PartyDocument
from sheetapp.models.roll_log import tone_of
from sheetapp.models.table import Cell, Column, Table
from sheetapp.rules import encounter
from sheetapp.rules.contest import Contest
from sheetapp.rules.party import Combatant
from sheetapp.rules.play import damaged
from sheetapp.rules.rolling import SUFFERS_NAMES, Result, aim_of, percent, sum_of
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.volley import roll_volley

TARGET, ODDS, EXPECTED, VERDICT = range(4)
_COLUMNS = (
    Column("Target", 6, 2),
    Column("Odds", 3.3, centered=True, tip="The target's chance to save or to be missed"),
    Column("Avg", 2.6, centered=True, tip="Expected damage"),
    Column("Result", 7.2, 1),
)


class VolleyTable(Table[Actor]):
    def __init__(
        self, document: PartyDocument, contest_for: Callable[[Sheet], Contest], parent: QObject | None = None
    ) -> None:
        """`contest_for` raises InputError for a target that the effect cannot be rolled against."""
        super().__init__(parent, _COLUMNS)
        self._document, self._contest_for = document, contest_for
        self.targets: set[str] = set()
        self.results: dict[str, Result] = {}

    def refresh(self) -> None:
        self.show([actor for actor in self._document.actors.values() if actor.sheet])

    def set_targets(self, keys: set[str]) -> None:
        self.targets = keys
        self.clear_results()

    def clear_results(self) -> None:
        self.results = {}
        self.refresh()

    def contests(self) -> dict[str, Contest]:
        """Of the ticked targets that can be rolled."""
        built = ((actor.key, self._contest(actor)) for actor in self.rows if actor.key in self.targets)
        return {key: contest for key, contest in built if isinstance(contest, Contest)}

    def roll(self, roller: Roller, attack_die: int | None) -> None:
        contests = self.contests()
        self.results = dict(zip(contests, roll_volley(list(contests.values()), roller, attack_die), strict=True))
        self.refresh()

    def shared_dice(self) -> str:
        """What was rolled once for all the targets."""
        results = self.results.values()
        attacks = (f"Attack: {sum_of(it.contest.theirs, it.their_dice)}." for it in results if it.their_dice)
        damage = (f"Damage: {it.rolled} = {it.rolled.total}." for it in results if it.rolled)
        return " ".join(dict.fromkeys((*attacks, *damage)))

    def apply(self, condition: str, turns: int) -> int:
        """As one step: each target's damage, and the condition for those who suffer the full effect.

        Returns how many were affected.
        """
        hurt = {key: result for key, result in self.results.items() if result.damage}
        struck = [key for key, result in self.results.items() if _takes(result, condition)]
        fight = self._document.joined_by([actor for actor in self.rows if actor.key in hurt or actor.key in struck])
        fight = replace(fight, combatants=tuple(map(partial(_after_damage, hurt), fight.combatants)))
        for key in struck:
            fight = encounter.with_condition(fight, key, condition, turns)
        self._document.set_encounter("Apply the effect", fight)
        return len({*hurt, *struck})

    def make_cell(self, row: Actor, column: int) -> Cell:
        picked = row.key in self.targets
        if column == TARGET:
            return Cell(row.name, "text" if picked else "dim", checked=picked)
        contest, result = self._contest(row), self.results.get(row.key)
        if isinstance(contest, str):
            return Cell("–" if column == ODDS else contest * (picked and column == VERDICT), "dim", contest)
        if column == VERDICT:
            if result is None:
                return Cell()
            total = f" ({result.my_dice[0] + result.contest.mine.stat.total})" if result.my_dice else ""
            verdict = result.verdict.partition(",")[0].removesuffix(" hit") + total
            return Cell(verdict, tone_of(result), str(result), True, f"−{result.damage}" * bool(result.rolled))
        if column == EXPECTED:
            expected = contest.expected_damage()
            return Cell("" if expected is None else f"{float(expected):.1f}", "text" if picked else "dim")
        odds = contest.odds()
        lines = [f"{odds.success} {aim_of(contest.check)} with {contest.mine.stat.name} {contest.mine.stat.text}"]
        lines += (f"{percent(chance)} {SUFFERS_NAMES[suffers]}" for suffers, chance in odds.suffers.items())
        lines += (contest.guard.off,) if contest.guard else ()
        return Cell(percent(odds.success), "text" if picked else "dim", "\n".join(lines).strip(), picked)

    def _contest(self, actor: Actor) -> Contest | str:
        assert actor.sheet
        try:
            return self._contest_for(actor.sheet)
        except InputError as error:
            return str(error)


def _takes(result: Result, condition: str) -> bool:
    outcome = result.outcome
    suffers_all = outcome.suffers == "full" if outcome.suffers else not outcome.success
    return suffers_all and condition in result.contest.sheet.rulebook.conditions


def _after_damage(results: dict[str, Result], combatant: Combatant) -> Combatant:
    result = results.get(combatant.key)
    return replace(combatant, play=damaged(combatant.play, result.damage)) if result else combatant
