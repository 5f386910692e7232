from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetapp.dice import d20
from sheetapp.dice.distribution import distribution, mean
from sheetapp.dice.expression import DiceError, parse, random_roller


def showing(*faces):
    dice = iter(faces)
    return lambda sides: next(dice)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d6+3", "2d6+3"),
        (" 1D20 + 5 ", "1d20+5"),
        ("d%", "1d100"),
        ("4d6kh3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6 DH", "4d6kl3"),
        ("2d20k", "2d20kh1"),
        ("d8 − 1 + 3", "1d8+2"),
        ("-d4", "-1d4"),
        ("0", "0"),
        ("1000d1000", "1000d1000"),
    ],
)
def test_reading(typed, meant):
    assert str(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "position", "cause"),
    [
        ("", 0, "Expected dice"),
        ("2d6+", 4, "Expected dice"),
        ("2d6 3", 4, "Expected \\+ or -"),
        ("2d6*2", 3, "Expected \\+ or -"),
        ("0d6", 0, "at least one"),
        ("2d0", 2, "1 side"),
        ("4d6kh5", 3, "Keep from 1 to 4"),
        ("1d1001", 2, "1,000 sides"),
        ("600d6+401d6", 6, "1,000 dice"),
        ("9" * 900, 0, "limit"),
        ("1+" * 900, 1000, "1,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_fault_is_pointed_at(typed, position, cause):
    with pytest.raises(DiceError, match=cause) as caught:
        parse(typed)
    assert caught.value.position == position


@given(st.one_of(st.text(), st.lists(st.sampled_from([*"0123469d%+- −", "kh", "KL", "dl", "K", "٣"])).map("".join)))
@settings(max_examples=500)
def test_any_text_gives_dice_or_a_known_error(text):
    try:
        expression = parse(text)
    except DiceError as error:
        assert 0 <= error.position <= len(text)
    else:
        assert parse(str(expression)) == expression
        assert expression.roll(random_roller(1)).total <= expression.maximum


def test_a_roll_shows_every_die():
    rolled = parse("4d6kh3-1d4+2").roll(showing(3, 1, 6, 3, 4))
    assert (str(rolled), rolled.total) == ("[3, (1), 6, 3]-[4]+2", 10)


@pytest.mark.parametrize("text", ["7", "2d6+3", "4d6kh3", "3d4kl2-1d6", "2d20kh1", "-2d3kl1+1d2", "3d1"])
def test_distributions_equal_brute_force(text):
    expression = parse(text)
    dice = [range(1, pool.sides + 1) for pool in expression.pools for _ in range(pool.count)]
    ways = Counter(expression.roll(showing(*faces)).total for faces in product(*dice))
    assert list(distribution(expression).items()) == sorted(ways.items())
    assert expression.maximum == max(ways)


def test_means():
    assert mean(distribution(parse("4d6kh3"))) == Fraction(15869, 1296)
    assert mean(distribution(parse("40d6"))) == 140


def test_repeating_rolls_kept_dice_apart():
    assert str(parse("2d6+2d4kh1+1").repeated(2)) == "4d6+2d4kh1+2d4kh1+2"


@pytest.mark.parametrize("text", ["1000d1000", "1000d1", "3d1000kh2", "1000d6kh500", "+".join(["d999"] * 100)], ids=len)
def test_huge_expressions_roll_but_show_no_odds(text):
    assert distribution(parse(text)) is None
    assert parse(text).roll(random_roller(1)).total > 0


@pytest.mark.parametrize(("extra", "keep"), [(0, max), (1, max), (2, max), (-1, min), (-2, min)])
def test_extra_d20s_equal_brute_force(extra, keep):
    assert d20.weights(extra) == Counter(map(keep, product(range(1, 21), repeat=abs(extra) + 1)))
    assert d20.roll(extra, showing(7, 19, 2))[0] == keep((7, 19, 2)[: abs(extra) + 1])
