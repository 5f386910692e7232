"""Fill for me, against a search of every legal way to spend the points."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetapp.errors import InputError
from sheetapp.rules.fill import can_fill, fill, reach
from sheetapp.systems.niche import SYSTEM
from tests.systems.builds import build, errors, todos, totals

SAVES = ("physical", "mental", "resilience")
BASES = [f"base.{key}" for key in SAVES]
ABILITIES = ("strength", "focus", "psyche")


def cap(level):
    return 2 + 3 * level // 4


@st.composite
def starts(draw):
    """Legal points for some levels, the budgets of those levels, and the current level."""
    first, later = draw(st.sampled_from([(4, 2), (4, 2), (6, 3), (3, 1)]))
    budgets = [first] + [later] * draw(st.integers(0, 7))
    rows, held = [], [0, 0, 0]
    for level, budget in enumerate(budgets, 1):
        rows.append([0, 0, 0])
        for index in draw(st.lists(st.sampled_from([0, 0, 0, 1, 1, 2]), max_size=budget)):
            if held[index] < cap(level):
                rows[-1][index] += 1
                held[index] += 1
    return rows, budgets, draw(st.integers(1, len(rows)))


def sheet_of(rows, budgets, level, modifiers=(0, 0, 0)):
    switches = {"first_save_points": budgets[0], "later_save_points": budgets[-1]}
    levels = [{"saves": dict(zip(SAVES, row, strict=True))} for row in rows]
    scores = {key: 10 + 2 * modifier for key, modifier in zip(ABILITIES, modifiers, strict=True)}
    return build("niche", levels, level=level, scores=scores, house_rules={"switches": switches})


def every_result(rows, budgets, level):
    """All the base saves that can be held at `level`, keeping every placed point legal."""
    added, held = {(0, 0, 0)}, (0, 0, 0)
    for at, (row, budget) in enumerate(zip(rows, budgets, strict=True), 1):
        held = plus(held, row)
        left = budget - sum(row) if at <= level else 0
        steps = [step for step in product(range(left + 1), repeat=3) if sum(step) <= left]
        added = {new for old in added for step in steps if max(plus(held, new := plus(old, step))) <= cap(at)}
        if at == level:
            then = held
    return {plus(then, extra) for extra in added}


def plus(first, second):
    return tuple(a + b for a, b in zip(first, second, strict=True))


def checked(before, character):
    after = SYSTEM.derive(character)
    assert not errors(after)
    for old, new in zip(before.character.levels, after.character.levels, strict=False):
        assert all(new.saves.get(key, 0) >= points for key, points in old.saves.items())
    assert character.levels[character.level :] == before.character.levels[character.level :]
    return totals(after, *BASES)


@given(starts(), st.tuples(*[st.integers(0, 6)] * 3), st.integers(0, 2))
@settings(max_examples=120)
def test_every_aim_is_optimal(start, modifiers, favored):
    sheet, results = sheet_of(*start, modifiers), every_result(*start)
    merits = {
        "even": sorted,
        "weakest": lambda bases: sorted(plus(bases, modifiers)),
        "favor": lambda bases: (bases[favored], sorted(plus(bases, modifiers))),
    }
    for aim, merit in merits.items():
        bases = checked(sheet, fill(sheet, aim, SAVES[favored]))
        assert merit(bases) == max(map(merit, results))
        assert sum(bases) == max(map(sum, results))


@given(starts(), st.data())
@settings(max_examples=120)
def test_targets_are_reached_exactly_when_they_can_be(start, data):
    sheet, results = sheet_of(*start), every_result(*start)
    near = data.draw(st.sampled_from(sorted(results, key=sum, reverse=True)))
    wanted = plus(near, data.draw(st.permutations(data.draw(st.sampled_from([(0, 0, 0), (1, -1, 0), (2, -1, -1)])))))
    targets = dict(zip(SAVES, wanted, strict=True))
    if wanted in results:
        assert checked(sheet, reach(sheet, targets, start[2])) == wanted
    else:
        with pytest.raises(InputError):
            reach(sheet, targets, start[2])


def test_an_even_fill_is_even_at_every_level_on_the_way():
    character = fill(build("niche", level=40), "even")
    for level in range(1, 41):
        bases = totals(SYSTEM.at_level(character, level), *BASES)
        assert (sum(bases), max(bases) - min(bases) <= 1) == (2 + 2 * level, True)


def test_a_plan_is_filled_without_changing_the_level():
    character = fill(build("niche"), "favor", "mental", level=20)
    assert character.level == 1
    assert totals(SYSTEM.at_level(character, 20), "base.mental") == (17,)
    assert not [text for text in todos(SYSTEM.at_level(character, 20)) if "save point" in text]


def test_conditions_do_not_steer_the_fill():
    resting, unbalanced = (build("niche", level=5, conditions=names) for names in ([], ["unbalanced"]))
    assert fill(unbalanced, "weakest").levels == fill(resting, "weakest").levels


def test_illegal_points_stay_as_they_are():
    sheet = build("niche", [{"saves": {"physical": 3}}, {}])
    after = SYSTEM.derive(fill(sheet, "even"))
    assert (errors(after), sum(totals(after, *BASES))) == (errors(sheet), 5)


@pytest.mark.parametrize(
    ("levels", "targets", "why"),
    [
        ([{}], {"mental": 3}, "the cap at level 1 is 2"),
        ([{}], dict.fromkeys(SAVES, 2), "need 6 save points, but the levels up to 1 have 4 left"),
        ([{"saves": {"mental": 2}}], {"mental": 1}, "already holds 2"),
        ([{}], {"mental": -1}, "negative"),
        ([{}], {"mentol": 1}, 'nearest known name is "mental"'),
        ([{}, {"saves": {"physical": 2}}], {"mental": 3}, "cap on the way"),
    ],
)
def test_targets_out_of_reach_say_why(levels, targets, why):
    with pytest.raises(InputError, match=why):
        reach(build("niche", levels), targets, len(levels))


def test_only_games_with_save_points_fill():
    assert [can_fill(build(game)) for game in ("niche", "defenses", "nightfall")] == [True, False, False]
    with pytest.raises(InputError, match="no save points"):
        fill(build("defenses"), "even")
