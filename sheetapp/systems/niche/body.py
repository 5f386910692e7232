"""Size, worn gear, Armor Checks, speed and the turn."""

from typing import NamedTuple

from sheetapp.rules.character import Effect
from sheetapp.rules.ledger import nonzero
from sheetapp.rules.sheet import Action, Held
from sheetapp.rules.stats import Term
from sheetapp.systems.niche.rulebook import Heritage, NicheDraft
from sheetapp.systems.niche.stand_ins import Modifiers, ability_of

AGAINST_MANEUVERS = "against maneuvers"
_SIZE_BONUS = {"small": 1, "medium": 0, "large": -1}
_NOT_ON_TOUCH = ("armor", "shield", "natural-armor")
_ACTION_POINTS = 5
_SLOWEST = 5


class Worn(NamedTuple):
    terms: tuple[Term, ...]
    heavy: bool
    shortfall: int
    """How far the Strength modifier is below the summed strength ratings."""
    hindrance: str
    """Why the wearer does not count as unarmored; empty if they do."""

    @property
    def penalty(self) -> Term | None:
        return nonzero("Strength rating not met", -self.shortfall)


def grant_size(draft: NicheDraft, heritage: Heritage) -> None:
    if bonus := _SIZE_BONUS[heritage.size]:
        effects = (
            Effect("attack, ac", bonus),
            Effect("maneuver", -bonus),
            Effect("skill.stealth", 4 * bonus),
            Effect("save", -bonus, when=AGAINST_MANEUVERS),
        )
        draft.grant(f"{heritage.size.title()} size", effects, heritage.house)


def wear(draft: NicheDraft) -> Worn:
    choices, strength = draft.character.choices, draft.modifier("strength").amount
    armor, shield = draft.rules.armor.get(choices.armor), draft.rules.shields.get(choices.shield)
    terms, ratings = [], {}
    for kind, item, proficient in (
        ("armor", armor, choices.armor_proficient),
        ("shield", shield, choices.shield_proficient),
    ):
        if item:
            label = item.name if proficient else f"{item.name}, not proficient"
            terms.append(Term(label, item.bonus if proficient else max(0, item.bonus - 1), type=kind, house=item.house))
            ratings[kind] = item.rating if proficient else max(1, 2 * item.rating)
            draft.held.append(Held(label + " (house rule)" * item.house, item.describe(), kind.title()))
    shortfall = max(0, sum(ratings.values()) - strength) if ratings else 0
    hindrance = "armor is worn" if armor else "the shield's rating is not met" if shortfall else ""
    return Worn(tuple(terms), bool(armor and armor.heavy), shortfall, hindrance)


def add_armor_checks(draft: NicheDraft, modifiers: Modifiers, heritage: Heritage, worn: Worn) -> None:
    dodge = nonzero("Half of base attack bonus", draft.stats["bab"].total // 2, "dodge")
    hide = nonzero(f"{heritage.name} natural armor", heritage.natural_armor, "racial", heritage.house)

    def add(stat_id: str, name: str, touch: bool = False, flat_footed: bool = False) -> None:
        agility = modifiers.term(stat_id, "agility")
        flat_footed = flat_footed or bool(draft.flagged("flat-footed"))

        def veto(term: Term) -> str:
            if touch and (term is hide or term.type in _NOT_ON_TOUCH):
                return "a touch ignores it"
            if term is agility and term.amount > 0:
                return "heavy armor" if worn.heavy else "flat-footed" * flat_footed
            return "flat-footed" if flat_footed and term.type == "dodge" and term.amount > 0 else ""

        stat = draft.stat(stat_id, name, dodge, *worn.terms, hide, agility, veto=veto)
        draft.offer(stat, "attack", defends=True, against=("roll",))

    add("ac", "Armor Check")
    add("ac.touch", "Touch AC", touch=True)
    add("ac.flat_footed", "Flat-footed AC", flat_footed=True)


def add_speed(draft: NicheDraft, heritage: Heritage, worn: Worn) -> None:
    speed = draft.stat("speed", "Speed", Term(heritage.name, heritage.speed, house=heritage.house), signed=False)
    if penalty := worn.penalty:
        slowed = Term(penalty.label, -min(5 * worn.shortfall, max(0, speed.total - _SLOWEST)))
        steady = draft.flagged("steady")
        speed = draft.amend(speed, slowed.dropped(f"{steady.name} is steady") if steady else slowed)
    speed = draft.at_least(speed, 0)
    if stopped := draft.flagged("immobile"):
        draft.amend(speed, Term(stopped.name, -speed.total, house=stopped.house))
    elif halved := draft.flagged("half-speed"):
        draft.amend(speed, Term(f"{halved.name}: half", speed.total // 2 - speed.total, house=halved.house))


def add_turn(draft: NicheDraft, modifiers: Modifiers) -> None:
    experience = nonzero("A fifth of the level", draft.level // 5)
    agility = modifiers.term("initiative", "agility")
    draft.offer(draft.stat("initiative", "Initiative", agility, experience, ability=ability_of(agility)))

    focus = modifiers.term("reactions", "focus")
    least = nonzero("At least 1", max(0, -focus.amount))
    reactions = draft.stat("reactions", "Reactions", Term("Base", 1), focus, least, experience, signed=False)
    reactions = draft.at_least(reactions, 0)
    if caught := draft.flagged("flat-footed"):
        reactions = draft.amend(reactions, Term(caught.name, -reactions.total, house=caught.house))
    points = draft.at_least(draft.stat("action_points", "Action points", Term("Base", _ACTION_POINTS), signed=False), 0)
    draft.actions += [Action("action", "Action point", points.total), Action("reaction", "Reaction", reactions.total)]
