"""Renaming an entry of the user's own changes no number."""

import pytest

from sheetapp.models.character_document import CharacterDocument
from sheetapp.rules.reading import write
from sheetapp.systems import GAMES
from tests.systems.builds import build, errors, totals

pytestmark = pytest.mark.usefixtures("qtbot")


def opened(*arguments, **answers):
    return CharacterDocument(build(*arguments, **answers).character)


def retype(document, key, index, name):
    """Clears the name, then types a letter at a time. The result must be what a saved file gives back."""
    for length in range(len(name) + 1):
        document.answer("Edit name", (key, index, "name"), name[:length], typing=True)
    assert document.sheet.system.read(write(document.value)) == document.value


@pytest.mark.parametrize("game", GAMES)
def test_bonuses_stay_with_an_attack_whose_name_passes_through_anothers(game):
    document = opened(
        game,
        attacks=[{"name": "Axe"}, {"name": "Club"}],
        bonuses=[{"to": "damage.axe, initiative", "amount": 2}, {"to": "damage.club", "amount": 5}],
        gear=[{"name": "Whetstone", "bonuses": [{"to": "attack.melee.axe", "amount": 1}]}],
    )
    before, to_hit = document.value, document.sheet.stats["attack.melee.club"].total
    retype(document, "attacks", 0, "Club of ash")
    assert totals(document.sheet, "damage.club-of-ash", "damage.club", "initiative") == (2, 5, 2)
    assert totals(document.sheet, "attack.melee.club-of-ash", "attack.melee.club") == (to_hit + 1, to_hit)
    assert not errors(document.sheet)
    document.history.undo()
    assert document.value == before


def test_proficiency_stays_with_a_weapon_that_is_now_thrown():
    attacks = [{"name": "Axe", "proficient": False}]
    document = opened("nightfall", attacks=attacks, choices={"proficient": ["attack.melee.axe"]})
    before = document.sheet.stats["attack.melee.axe"].total
    document.answer("Pick use", ("attacks", 0, "use"), "thrown")
    assert totals(document.sheet, "attack.ranged.axe") == (before,)
    assert not errors(document.sheet)


def test_ranks_stay_with_a_skill_whose_name_passes_through_a_built_in_one():
    document = opened(
        "niche",
        [{"class": "rogue", "skills": {"Sailing": 1, "bluff": 1}}],
        skills=[{"name": "Sailing", "ability": "agility"}],
        bonuses=[{"to": "skill.sailing", "amount": 2}],
    )
    before = totals(document.sheet, "skill.sailing", "skill.bluff")
    retype(document, "skills", 0, "Bluff climbing")
    assert document.value.levels[0].skills == {"bluff-climbing": 1, "bluff": 1}
    assert totals(document.sheet, "skill.bluff-climbing", "skill.bluff") == before


def test_ranks_in_a_built_in_skill_stay_there():
    document = opened("niche", [{"skills": {"bluff": 1}}], skills=[{"name": "Bluff", "ability": "agility"}])
    retype(document, "skills", 0, "Sailing")
    assert document.value.levels[0].skills == {"bluff": 1}


@pytest.mark.parametrize("game", GAMES)
def test_a_feature_picked_at_a_later_level_does_not_start_early(game):
    feature = {"name": "Jumpy", "bonuses": [{"to": "initiative", "amount": 3}]}
    document = opened(game, [{}, {}, {"feats": ["Jumpy"]}], level=1, features=[feature])
    before = totals(document.sheet, "initiative")
    retype(document, "features", 0, "Ever wary")
    assert document.value.levels[2].feats == ("Ever wary",)
    assert totals(document.sheet, "initiative") == before


def test_a_pool_is_not_refilled():
    pools = [{"name": "Ki", "size": 4}, {"name": "Luck", "size": 3}]
    document = opened("defenses", pools=pools, play={"spent": {"ki": 3, "luck": 1}})
    retype(document, "pools", 0, "Lucky stars")
    assert document.value.play.spent == {"lucky-stars": 3, "luck": 1}


def test_an_edit_between_two_letters_is_kept():
    document = opened("defenses", attacks=[{"name": "Axe"}])
    retype(document, "attacks", 0, "Pick")
    document.set_level(2)
    retype(document, "attacks", 0, "Maul")
    assert (document.value.level, document.value.attacks[0].name) == (2, "Maul")
