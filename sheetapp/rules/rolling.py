"""Rolling a contest, and putting what happened into words."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from sheetapp.dice import d20
from sheetapp.dice.expression import Expression, Rolled, Roller
from sheetapp.errors import InputError
from sheetapp.rules.checks import Check, Suffers
from sheetapp.rules.contest import Contest, Outcome
from sheetapp.rules.names import counted
from sheetapp.rules.sides import Side

SUFFERS_NAMES: dict[Suffers, str] = {
    "none": "no effect",
    "half": "half damage",
    "partial": "the partial effect",
    "full": "the full effect",
}
# By kind and whether the side defends: the aim, and the words for success and failure.
_WORDS = {
    ("save", True): ("to save", "Saved", "Failed"),
    ("save", False): ("to take effect", "Takes effect", "Resisted"),
    ("attack", True): ("to be missed", "Missed", "Hit"),
    ("attack", False): ("to hit", "Hit", "Missed"),
    ("plain", False): ("to succeed", "Success", "Failure"),
}


def aim_of(check: Check) -> str:
    """What the odds are the odds of, such as "to save"."""
    return _WORDS[check.kind, check.defends][0]


def percent(chance: Fraction) -> str:
    """Never rounds a possible thing to 0% or an uncertain one to 100%."""
    text = f"{(chance * 2000 + 1) // 2 / 10:g}"  # halves round up
    if text in ("0", "100") and 0 < chance < 1:
        text = "<0.1" if text == "0" else ">99.9"
    return f"{text}%"


class Result(Struct, frozen=True):
    contest: Contest
    my_dice: tuple[int, ...]
    their_dice: tuple[int, ...]
    """Every d20 rolled, the kept one first; empty for a side that rolled none."""
    outcome: Outcome
    rolled: Rolled | None
    """The damage dice."""

    @property
    def damage(self) -> int:
        """What the defender takes."""
        return self.contest.harm(self.outcome, self.rolled.total) if self.rolled else 0

    @property
    def heading(self) -> str:
        mine, theirs = self.contest.mine, self.contest.theirs
        other = f"{theirs.name}, {theirs.stat.name}" if theirs.sheet else "" if theirs.rolls else theirs.name
        return f"{mine.name}, {mine.stat.name} {mine.stat.text} against {f'{other} {theirs.stat.text}'.strip()}"

    @property
    def verdict(self) -> str:
        check, verdict = self.contest.check, self.outcome.verdict
        word = "Critical hit" if verdict.critical else _WORDS[check.kind, check.defends][2 - self.outcome.success]
        return word if verdict.degrees is None else f"{word}, {counted(verdict.degrees, 'degree')}"

    @property
    def headline(self) -> str:
        return f"{self.verdict}: {self.damage} damage" if self.rolled else self.verdict

    @property
    def sums(self) -> str:
        if not self.my_dice and not self.their_dice:
            return "No roll"
        return f"{sum_of(self.contest.mine, self.my_dice)} against {sum_of(self.contest.theirs, self.their_dice)}"

    @property
    def reason(self) -> str:
        house = self.contest.rules.house_name
        return self.outcome.verdict.reason + (f" Rules in force: {house}." if house else "")

    @property
    def consequence(self) -> str:
        """What the defender suffers and why; empty if nothing is known of the effect."""
        contest, outcome = self.contest, self.outcome
        if outcome.suffers is None or (contest.check.kind == "attack" and not self.rolled):
            return ""
        suffered = SUFFERS_NAMES[outcome.suffers]
        if self.rolled and outcome.suffers == "half":
            suffered = f"half of {self.rolled.total} is {self.damage}"
        elif self.rolled:
            least = contest.sheet.system.least_damage_note if self.rolled.total < self.damage else ""
            suffered = f"{self.damage} damage" + (f" ({least.rstrip('.')})" if least else "")
        if outcome.guard:
            suffered = f"{'Failed, but' if outcome.verdict.lands else 'Saved, and'} {outcome.guard}: {suffered}"
        dice = f" Dice: {self.rolled.expression} = {self.rolled}." if self.rolled and self.rolled.faces else ""
        return f"{suffered[0].upper()}{suffered[1:]}.{dice} {contest.guard.off if contest.guard else ''}".strip()

    def __str__(self) -> str:
        return f"{self.heading}: {self.sums}. {self.verdict}. {self.reason} {self.consequence}".strip()


def sum_of(side: Side, dice: tuple[int, ...]) -> str:
    """Such as "11 (4) + 12 = 23", with dropped dice in parentheses."""
    total = side.stat.total
    if not dice:
        return side.stat.text
    dropped = f" ({', '.join(map(str, dice[1:]))})" if dice[1:] else ""
    return f"{dice[0]}{dropped} {'-' if total < 0 else '+'} {abs(total)} = {dice[0] + total}"


def dice_of(side: Side, roller: Roller, typed: int | None = None) -> tuple[int, ...]:
    """`typed` is the kept die of a roll made with real dice."""
    if typed is None:
        return d20.roll(side.extra, roller) if side.rolls else ()
    if not side.rolls:
        raise InputError(f"{side.stat.name} is a fixed number here, so it has no die.")
    if not 1 <= typed <= 20:
        raise InputError(f"A d20 shows 1 to 20, not {typed}.")
    return (typed,)


def roll(contest: Contest, roller: Roller, my_die: int | None = None, their_die: int | None = None) -> Result:
    my_dice, their_dice = dice_of(contest.mine, roller, my_die), dice_of(contest.theirs, roller, their_die)
    return resolve(contest, my_dice, their_dice, lambda dice: dice.roll(roller))


def resolve(
    contest: Contest, my_dice: tuple[int, ...], their_dice: tuple[int, ...], roll_damage: Callable[[Expression], Rolled]
) -> Result:
    if contest.foregone:
        my_dice = their_dice = ()
    mine, theirs = (dice[0] if dice else 0 for dice in (my_dice, their_dice))
    outcome = contest.judge(theirs, mine) if contest.check.defends else contest.judge(mine, theirs)
    dice = contest.dice_for(outcome)
    return Result(contest, my_dice, their_dice, outcome, roll_damage(dice) if dice else None)
