"""Two sides and an effect: what each pair of dice leads to, and the exact odds. Always from the first side's view."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from sheetapp.dice import d20
from sheetapp.dice.distribution import distribution, mean
from sheetapp.dice.expression import Expression
from sheetapp.errors import InputError
from sheetapp.rules.checks import Check, Clash, Damage, EffectKind, Guard, Judge, Suffers, Verdict
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import Side
from sheetapp.rules.stats import Term

_AFTER_A_MADE_SAVE: dict[EffectKind, Suffers] = {"half": "half", "partial": "partial", "negates": "none"}


class Outcome(Struct, frozen=True):
    success: bool
    verdict: Verdict
    suffers: Suffers | None
    """What the defender suffers; None for a plain check, or a save with no kind of effect."""
    guard: str = ""
    """The feat that changed what is suffered."""


class Odds(Struct, frozen=True):
    success: Fraction
    critical: Fraction
    suffers: dict[Suffers, Fraction]


class Contest(Struct, frozen=True):
    mine: Side
    """Always a character's or a creature's."""
    theirs: Side
    effect: EffectKind | None = None
    dice: Expression | None = None
    """The effect's damage, where the attacker's check has none of its own."""
    willing: bool = False
    party_rules: Rulebook | None = None

    def __post_init__(self) -> None:
        if self.theirs.sheet and self.theirs.check:
            if self.theirs.sheet.system is not self.sheet.system:
                raise InputError("Characters roll against each other only within one game.")
            if not self.check.meets(self.theirs.check):
                raise InputError(f"{self.mine.stat.name} is not rolled against {self.theirs.stat.name}.")
        if self.willing and not (self.defender.check and self.defender.check.may_yield):
            raise InputError(f"In {self.sheet.system.title}, {self.mine.stat.name} cannot be failed willingly.")

    @property
    def sheet(self) -> Sheet:
        assert self.mine.sheet
        return self.mine.sheet

    @property
    def check(self) -> Check:
        assert self.mine.check
        return self.mine.check

    @property
    def attacker(self) -> Side:
        return self.theirs if self.check.defends else self.mine

    @property
    def defender(self) -> Side:
        return self.mine if self.check.defends else self.theirs

    @property
    def rules(self) -> Rulebook:
        """The party's house rules govern if there are any, and otherwise the defender's."""
        return self.party_rules or (self.defender.sheet or self.sheet).rulebook

    @property
    def guard(self) -> Guard | None:
        guard = self.defender.check.guard if self.defender.check and self.check.kind == "save" else None
        return guard if guard and guard.forced in ("", self.defender.forced) else None

    @property
    def damage(self) -> Damage | None:
        if self.attacker.check and self.attacker.check.damage:
            return self.attacker.check.damage
        if self.dice is None or self.check.kind == "plain":
            return None
        return Damage(self.dice, self.sheet.system.critical(self.dice))

    @property
    def foregone(self) -> Verdict | None:
        """The verdict, where no dice are needed for it."""
        if self.guard and self.guard.immune:
            return Verdict(False, f"{self.guard.name} ignores the effect: no roll is needed.")
        if self.willing:
            return Verdict(True, "A willing failure always fails, and puts no items at risk.", degrees=0)
        return None

    def judge(self, attack_die: int, defense_die: int) -> Outcome:
        """A side that rolls no die has 0."""
        return self._outcome(self.foregone or self.sheet.system.judge(self._clash, attack_die, defense_die))

    def odds(self) -> Odds:
        success = critical = Fraction()
        suffers: dict[Suffers, Fraction] = {}
        for outcome, chance in self._chances():
            success += chance * outcome.success
            critical += chance * outcome.verdict.critical
            if outcome.suffers:
                suffers[outcome.suffers] = suffers.get(outcome.suffers, 0) + chance
        return Odds(success, critical, suffers)

    def curve(self) -> dict[int, Fraction]:
        """The chance of success against each number that the other side might have, over the range that matters."""
        even = self.mine.stat.total + 10 * (self.mine.rolls - self.theirs.rolls)
        reach = 20 if self.mine.rolls and self.theirs.rolls else 12
        rivals = {
            number: replace(self.theirs.stat, terms=(Term("", number),))
            for number in range(even - reach, even + reach + 1)
        }
        return {
            number: replace(self, theirs=replace(self.theirs, stat=stat)).odds().success
            for number, stat in rivals.items()
        }

    def expected_damage(self) -> Fraction | None:
        """None if there is no damage, or its dice are too many for instant odds."""
        if self.damage is None:
            return None
        total = Fraction()
        for outcome, chance in self._chances():
            if dice := self.dice_for(outcome):
                ways = distribution(dice)
                if ways is None:
                    return None
                total += chance * mean(ways, partial(self.harm, outcome))
        return total

    def dice_for(self, outcome: Outcome) -> Expression | None:
        """The damage to roll, if any gets through."""
        if self.damage is None or outcome.suffers not in ("half", "full"):
            return None
        return self.damage.critical if outcome.verdict.critical else self.damage.normal

    def harm(self, outcome: Outcome, rolled: int) -> int:
        """The damage taken from a rolled total. A hit deals at least 1."""
        if self.check.kind == "attack":
            return max(1, rolled)
        return max(0, rolled // 2 if outcome.suffers == "half" else rolled)

    @property
    def _clash(self) -> Clash:
        threat = self.damage.threat if self.damage else 20
        return Clash(self.check.kind, self.attacker.stat.total, self.defender.stat.total, threat, self.rules.switches)

    def _chances(self) -> list[tuple[Outcome, Fraction]]:
        if verdict := self.foregone:
            return [(self._outcome(verdict), Fraction(1))]
        extras = (side.extra if side.rolls else None for side in (self.attacker, self.defender))
        return [
            (self._outcome(verdict), chance)
            for verdict, chance in _tally(self.sheet.system.judge, self._clash, *extras)
        ]

    def _outcome(self, verdict: Verdict) -> Outcome:
        success = verdict.lands != self.check.defends
        if self.check.kind == "attack":
            return Outcome(success, verdict, "full" if verdict.lands else "none")
        effect = self.effect or ("negates" if self.damage else None)
        if self.check.kind == "plain" or effect is None:
            return Outcome(success, verdict, None)
        usual = "full" if verdict.lands else _AFTER_A_MADE_SAVE[effect]
        guard = self.guard or Guard("")
        suffers = "none" if guard.immune else (guard.failed if verdict.lands else guard.made).get(effect, usual)
        return Outcome(success, verdict, suffers, guard.name if suffers != usual else "")


@lru_cache(maxsize=1024)
def _tally(
    judge: Judge, clash: Clash, attack_extra: int | None, defense_extra: int | None
) -> tuple[tuple[Verdict, Fraction], ...]:
    """The chance of a miss, a hit and a critical, from every pair of dice. None stands for a side that rolls none."""
    attack, defense = ({0: 1} if extra is None else d20.weights(extra) for extra in (attack_extra, defense_extra))
    ways: Counter[tuple[bool, bool]] = Counter()
    for attack_die, attack_ways in attack.items():
        for defense_die, defense_ways in defense.items():
            verdict = judge(clash, attack_die, defense_die)
            ways[verdict.lands, verdict.critical] += attack_ways * defense_ways
    total = ways.total()
    return tuple((Verdict(lands, "", None, critical), Fraction(n, total)) for (lands, critical), n in ways.items())
