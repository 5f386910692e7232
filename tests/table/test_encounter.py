"""Turn order, timed conditions and a turn's actions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetapp.rules import encounter
from sheetapp.rules.party import Combatant, Encounter
from tests.systems.builds import build


def fight(names="abc", round=0, turn=0):
    return Encounter(round=round, turn=turn, combatants=tuple(Combatant(creature=name) for name in names))


def where(state):
    acting = encounter.acting(state)
    return state.round, acting and acting.key


def rolled(**initiatives):
    return Encounter(combatants=tuple(Combatant(creature=key, initiative=it) for key, it in initiatives.items()))


def order(state):
    return "".join(it.key for it in state.combatants)


def test_turns_go_round_and_back():
    states = [fight("ab")]
    for _ in range(4):
        states.append(encounter.next_turn(states[-1]))
    assert list(map(where, states)) == [(0, None), (1, "a"), (1, "b"), (2, "a"), (2, "b")]
    assert list(map(encounter.previous_turn, states)) == [states[0], *states[:-1]]
    assert encounter.next_turn(Encounter()) == Encounter()


def test_ties_go_to_the_higher_modifier_and_then_to_a_roll_off():
    state, modifiers = rolled(a=None, b=12, c=12, d=12, e=-1, f=20), {"b": 1, "c": 1, "d": 4, "a": 9}
    assert order(encounter.by_initiative(state, modifiers)) == "fdbcea"
    rising, falling = iter(range(1, 7)), iter(range(6, 0, -1))
    found = {order(encounter.by_initiative(state, modifiers, lambda _, it=it: next(it))) for it in (rising, falling)}
    assert found == {"fdbcea", "fdcbea"}


@pytest.mark.parametrize(
    ("turn", "left", "expected"),
    [(1, "cba", (2, "b")), (2, "bc", (2, "c")), (1, "ac", (2, "c")), (2, "ab", (3, "a")), (1, "", (0, None))],
)
def test_the_turn_stays_with_its_owner_or_passes_on(turn, left, expected):
    assert where(encounter.in_order(fight("abc", 2, turn), fight(left).combatants)) == expected


def test_a_member_joins_once_with_a_copy_of_their_state():
    character = build("niche", conditions=["prone"], play={"damage": 4}).character
    state = encounter.with_joined(fight("a"), [encounter.joining("hero", character)])
    assert (state.combatants[1].play.damage, encounter.afflictions(state, 1)) == (4, {"prone": None})
    assert encounter.with_joined(state, [encounter.joining("hero", build("niche").character)]) == state


@given(elapsed=st.integers(0, 7), position=st.integers(0, 2), turns=st.integers(1, 3))
def test_a_timed_condition_lasts_through_that_many_new_turns_of_the_sufferer(elapsed, position, turns):
    state, key = fight(), "abc"[position]
    for _ in range(elapsed):
        state = encounter.next_turn(state)
    state, begun = encounter.with_condition(state, key, "prone", turns), 0
    while begun < turns:
        assert "prone" in encounter.afflictions(state, position)
        state = encounter.next_turn(state)
        begun += where(state)[1] == key
    assert encounter.afflictions(state, position) == {"prone": 1}
    after = encounter.next_turn(state)
    assert encounter.afflictions(after, position) == {}
    assert encounter.afflictions(encounter.previous_turn(after), position) == {"prone": 1}


@pytest.mark.parametrize(("first", "second", "left"), [(3, 1, 3), (1, 3, 3), (0, 2, None), (2, 0, None)])
def test_a_condition_given_twice_keeps_the_longer_time(first, second, left):
    state = encounter.with_condition(encounter.with_condition(fight(), "b", "prone", first), "b", "prone", second)
    assert encounter.afflictions(state, 1) == {"prone": left}
    assert encounter.without_condition(state, "b", "prone") == fight()


def test_a_condition_that_ran_out_stays_over_when_the_order_changes():
    state = encounter.with_condition(fight(), "a", "prone", 1)
    state = encounter.next_turn(encounter.next_turn(state))
    assert encounter.afflictions(state, 0) == {}
    a, b, c = state.combatants
    assert encounter.afflictions(encounter.in_order(state, [b, a, c]), 1) == {}


def test_actions_come_back_only_as_ones_own_turn_starts():
    spent = tuple(Combatant(creature=key, actions={"reaction": 1}) for key in "ab")
    state = encounter.next_turn(Encounter(round=1, combatants=spent))
    assert [it.actions for it in state.combatants] == [{"reaction": 1}, {}]


@pytest.mark.parametrize(
    ("spent", "possible"),
    [
        ({}, "standard move minor reaction"),
        ({"move": 1}, "standard move minor reaction"),
        ({"move": 2}, "minor reaction"),
        ({"minor": 2, "move": 1}, "reaction"),
        ({"standard": 1, "minor": 1, "reaction": 1}, "move"),
    ],
)
def test_nightfall_trades_a_standard_for_a_move_or_a_minor(spent, possible):
    actions = build("nightfall").actions
    assert [it.id for it in actions if encounter.can_spend(actions, spent, it.id)] == possible.split()


def test_niche_has_five_action_points_and_reactions_from_focus_and_level():
    actions = build("niche", ["fighter"] * 5, scores={"focus": 14}).actions
    assert encounter.actions_left(actions, {"action": 2}) == {"action": 3, "reaction": 1 + 2 + 1}
