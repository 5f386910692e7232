"""Effects that hurt on each of the sufferer's turns until a save ends them."""

from msgspec.structs import replace

from sheetapp.rules.contest import Contest
from sheetapp.rules.party import Combatant, Ongoing
from sheetapp.rules.paths import answer
from sheetapp.rules.play import damaged
from sheetapp.rules.rolling import Result
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import side_of, typed_side


def after_damage(combatant: Combatant, index: int, amount: int, round_number: int) -> Combatant:
    hurt = replace(combatant, play=damaged(combatant.play, max(0, amount)))
    return answer(hurt, ("ongoing", index, "damaged_in"), round_number)


def ending_save(sheet: Sheet, effect: Ongoing, party_rules: Rulebook | None) -> Contest:
    """Raises InputError if the sufferer has no such save."""
    mine = side_of(sheet, effect.save)
    assert mine.check
    return Contest(mine, typed_side(mine, mine.check.against[0], effect.number), "negates", party_rules=party_rules)


def after_save(combatant: Combatant, index: int, result: Result, round_number: int) -> Combatant:
    """It ends when nothing is suffered, which a feat can bring about even on a failed save."""
    if result.outcome.suffers == "none":
        return answer(combatant, ("ongoing", index), None)
    return answer(combatant, ("ongoing", index, "saved_in"), round_number)
