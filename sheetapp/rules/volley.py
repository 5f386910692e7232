"""One effect against many targets."""

from collections.abc import Sequence
from functools import cache

from sheetapp.dice.expression import Roller
from sheetapp.rules.contest import Contest
from sheetapp.rules.rolling import Result, dice_of, resolve


def roll_volley(contests: Sequence[Contest], roller: Roller, attack_die: int | None = None) -> list[Result]:
    """Each contest is from one target's side. The attacker's die and the damage are rolled once, for all."""
    rolling = next((contest.theirs for contest in contests if contest.theirs.rolls), None)
    attack_dice = dice_of(rolling, roller, attack_die) if rolling else ()
    damage = cache(lambda dice: dice.roll(roller))
    return [
        resolve(contest, dice_of(contest.mine, roller), attack_dice if contest.theirs.rolls else (), damage)
        for contest in contests
    ]
