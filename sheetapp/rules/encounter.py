"""Running a fight: the order of turns, actions, and conditions that run out."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from sheetapp.dice.expression import Roller
from sheetapp.rules.character import Character
from sheetapp.rules.party import Affliction, Combatant, Encounter
from sheetapp.rules.sheet import Action


def joining(source: str, character: Character) -> Combatant:
    """A member as they enter the fight, with a copy of their hit points and conditions."""
    conditions = tuple(Affliction(condition=key) for key in character.conditions)
    return Combatant(source=source, play=character.play, conditions=conditions)


def with_joined(encounter: Encounter, combatants: Iterable[Combatant]) -> Encounter:
    """Those already in the fight stay as they are."""
    present = {combatant.key for combatant in encounter.combatants}
    return replace(
        encounter, combatants=(*encounter.combatants, *(new for new in combatants if new.key not in present))
    )


def position_of(encounter: Encounter, key: str) -> int | None:
    return next((index for index, combatant in enumerate(encounter.combatants) if combatant.key == key), None)


def acting(encounter: Encounter) -> Combatant | None:
    """Whose turn it is."""
    return (
        encounter.combatants[encounter.turn] if encounter.round and encounter.turn < len(encounter.combatants) else None
    )


def with_changed(encounter: Encounter, key: str, change: Callable[[Combatant], Combatant]) -> Encounter:
    return replace(encounter, combatants=tuple(change(it) if it.key == key else it for it in encounter.combatants))


def in_order(encounter: Encounter, combatants: Sequence[Combatant]) -> Encounter:
    """The fight with these combatants. The turn stays with whoever had it, or if they left, passes on."""
    keys = {combatant.key: index for index, combatant in enumerate(combatants)}
    if not combatants:
        return replace(encounter, combatants=(), round=0, turn=0)
    changed = replace(encounter, combatants=tuple(combatants), turn=0)
    if not encounter.round:
        return changed
    for position in range(encounter.turn, len(encounter.combatants)):
        if (turn := keys.get(encounter.combatants[position].key)) is not None:
            moved = (
                replace(changed, turn=turn) if position == encounter.turn else _begin(changed, encounter.round, turn)
            )
            return _timed_as_before(moved, encounter)
    return _timed_as_before(next_round(changed), encounter)


def _timed_as_before(encounter: Encounter, before: Encounter) -> Encounter:
    """A new place in the order gives no condition more turns or fewer, and brings back none that ran out."""
    left = {combatant.key: afflictions(before, position) for position, combatant in enumerate(before.combatants)}

    def retimed(position: int, combatant: Combatant) -> Combatant:
        held, last_round = left.get(combatant.key), encounter.round - (position >= encounter.turn)
        if held is None:
            return combatant
        kept = ((it, held[it.condition]) for it in combatant.conditions if it.condition in held)
        return replace(
            combatant, conditions=tuple(replace(it, until=last_round + turns) if turns else it for it, turns in kept)
        )

    return replace(encounter, combatants=tuple(retimed(*placed) for placed in enumerate(encounter.combatants)))


def by_initiative(encounter: Encounter, modifiers: Mapping[str, int], roller: Roller | None = None) -> Encounter:
    """Ties go to the higher modifier, then to a roll-off. With no roller, full ties keep their order."""

    def rank(combatant: Combatant) -> tuple[bool, int, int, int]:
        # One huge die gives the same odds as rolling d20s until the tie breaks.
        roll_off = roller(10**9) if roller else 0
        return combatant.initiative is None, -(combatant.initiative or 0), -modifiers.get(combatant.key, 0), roll_off

    return in_order(encounter, sorted(encounter.combatants, key=rank))


def next_turn(encounter: Encounter) -> Encounter:
    if not encounter.combatants:
        return encounter
    if encounter.round and encounter.turn + 1 < len(encounter.combatants):
        return _begin(encounter, encounter.round, encounter.turn + 1)
    return next_round(encounter)


def next_round(encounter: Encounter) -> Encounter:
    return _begin(encounter, encounter.round + 1, 0)


def previous_turn(encounter: Encounter) -> Encounter:
    if encounter.turn:
        return replace(encounter, turn=encounter.turn - 1)
    if encounter.round > 1:
        return replace(encounter, round=encounter.round - 1, turn=max(0, len(encounter.combatants) - 1))
    return replace(encounter, round=0)


def _begin(encounter: Encounter, round_number: int, turn: int) -> Encounter:
    renewed = with_changed(encounter, encounter.combatants[turn].key, lambda it: replace(it, actions={}))
    return replace(renewed, round=round_number, turn=turn)


def turns_left(encounter: Encounter, position: int, affliction: Affliction) -> int | None:
    """How many of the sufferer's turns it still covers, a running one included; None if it lasts."""
    if not affliction.until:
        return None
    return affliction.until - max(1, encounter.round) + (not encounter.round or position >= encounter.turn)


def afflictions(encounter: Encounter, position: int) -> dict[str, int | None]:
    """The conditions in force, each with its turns left. Those that ran out are kept, for going back a turn."""
    timed = ((it.condition, turns_left(encounter, position, it)) for it in encounter.combatants[position].conditions)
    return {condition: left for condition, left in timed if left is None or left > 0}


def with_condition(encounter: Encounter, key: str, condition: str, turns: int = 0) -> Encounter:
    """It lasts through the sufferer's next `turns` turns, or with 0 until removed. It never shortens one in force."""
    position = position_of(encounter, key)
    if position is None:
        return encounter
    until = max(1, encounter.round) + turns - (not encounter.round or position > encounter.turn) if turns else 0
    for held in encounter.combatants[position].conditions:
        if held.condition == condition and (not held.until or 0 < until <= held.until):
            return encounter
    new = Affliction(condition=condition, until=until)
    cleared = without_condition(encounter, key, condition)
    return with_changed(cleared, key, lambda it: replace(it, conditions=(*it.conditions, new)))


def without_condition(encounter: Encounter, key: str, condition: str) -> Encounter:
    def cured(combatant: Combatant) -> Combatant:
        return replace(combatant, conditions=tuple(it for it in combatant.conditions if it.condition != condition))

    return with_changed(encounter, key, cured)


def actions_left(actions: Sequence[Action], spent: Mapping[str, int]) -> dict[str, int]:
    """An action spent past its count was paid for with the one that trades down to it."""
    left = {action.id: action.count - spent.get(action.id, 0) for action in actions}
    for action in actions:
        if action.paid_by in left and left[action.id] < 0:
            left[action.paid_by] += left[action.id]
            left[action.id] = 0
    return left


def can_spend(actions: Sequence[Action], spent: Mapping[str, int], action_id: str) -> bool:
    return min(actions_left(actions, {**spent, action_id: spent.get(action_id, 0) + 1}).values()) >= 0
