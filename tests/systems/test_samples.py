import pytest

from sheetapp.bundled import resource
from sheetapp.files import stored
from sheetapp.systems import GAMES, system_for

SAMPLES = sorted(resource("samples").glob("*.d20sheet"))


def test_each_game_has_two():
    assert sorted(stored.load_character(path).system for path in SAMPLES) == sorted([*GAMES] * 2)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_finished_to_the_end_of_its_plan(path):
    character = stored.load_character(path)
    for level in range(character.level, len(character.levels) + 1):
        assert system_for(character.system).at_level(character, level).problems == ()
    assert all((character.gear, character.money.gold, character.features, character.attacks, character.description))
