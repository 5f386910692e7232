"""Who wins a Nightfall roll."""

from sheetapp.dice.expression import Expression
from sheetapp.rules.checks import Clash, Verdict, judge_totals


def judge(clash: Clash, attack_die: int, defense_die: int) -> Verdict:
    if clash.kind == "attack" and attack_die == 20:
        return Verdict(True, "A natural 20 always hits, and is critical.", critical=True)
    if clash.kind == "attack" and attack_die == 1 and clash.switches.natural_1_misses:
        return Verdict(False, "A natural 1 always misses.")
    return judge_totals(clash, attack_die, defense_die)


def critical(dice: Expression) -> Expression:
    """Every die counts at its maximum."""
    return Expression(constant=dice.maximum)
