import pytest
from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.stored import load, load_character
from sheetapp.models.party_table import PartyTable
from sheetapp.rules import encounter
from sheetapp.rules.character import Play
from sheetapp.rules.creature import Creature
from sheetapp.rules.party import Encounter, Party
from tests.files.material import raw_of, write_json


@pytest.fixture
def party(workspace, folder):
    """Brann is in the fight, prone and unhurt. His own file has 5 damage."""
    return workspace.open(folder / "ferry.d20party")


@pytest.fixture
def brann(folder):
    return folder / "brann.d20sheet"


def names(party):
    return [actor.name for actor in party.every_actor()]


def sheet(party, path):
    party.every_actor()
    return party.actors[str(path)].sheet


def hurt(party, path, damage):
    party.change_combatant("Hurt", str(path), lambda it: replace(it, play=Play(damage=damage)))


def test_missing_and_broken_members_are_marked_and_come_back(party, folder, brann):
    party.every_actor()
    whole = brann.read_bytes()
    brann.unlink()
    (folder / "odile.d20sheet").write_text("{")
    party.follow_files()
    assert [bool(actor.fault) for actor in party.every_actor()] == [True, True, False, False]
    assert [PartyTable(party).cell(row, 0).text for row in range(3)] == ["! brann", "! odile", "Pell Quickwater"]
    brann.write_bytes(whole)
    party.follow_files()
    assert (names(party)[0], party.modified) == ("Brann Oakhollow", False)


def test_a_member_follows_an_open_tab_and_then_the_file_again(party, workspace, brann):
    tab = workspace.open(brann)
    tab.set_level(5)
    assert sheet(party, brann).stats["base.mental"].total == 4
    workspace.close(tab)
    assert sheet(party, brann).stats["base.mental"].total == 2
    write_json(brann, raw_of(brann) | {"level": 1})
    party.follow_files()
    assert sheet(party, brann).stats["base.mental"].total == 1


def test_a_file_is_a_member_once_however_it_is_spelled(party, folder):
    party.add_members([folder / ".." / folder.name / "brann.d20sheet"])
    assert not party.modified


def test_a_party_saved_elsewhere_still_finds_its_members(party, folder):
    (folder / "sub").mkdir()
    party.save(folder / "sub" / "moved.d20party")
    assert raw_of(party.path)["members"][0] == "../brann.d20sheet"
    assert load(party.path).value == party.value


def test_groups_are_numbered_without_repeats(workspace):
    party = workspace.add(Party())
    party.put_creature(Creature(name="Rat", system="niche"), 2)
    party.put_creature(party.value.creatures[1], 2)
    party.put_creature(Creature(name="Rat", system="niche"), 2)
    party.put_creature(replace(party.value.creatures[0], name="King Rat"))
    assert names(party) == ["King Rat", "Rat 2", "Rat 3", "Rat 4", "Rat 5"]
    assert len({creature.id for creature in party.value.creatures}) == 5


def test_a_party_stops_at_500(workspace, brann):
    party = workspace.add(Party())
    party.put_creature(Creature(name="Rat", system="niche"), 500)
    with pytest.raises(InputError, match="500"):
        party.add_members([brann])
    with pytest.raises(InputError, match="500"):
        party.put_creature(Creature(name="Last", system="niche"))
    assert (len(party.value.creatures), party.value.members) == (500, ())


def test_the_encounter_owns_hit_points_from_joining_until_the_reset(party, workspace, brann):
    party.set_encounter("Reset", Encounter())
    party.set_encounter("Join", party.joined_by(party.every_actor()))
    assert sheet(party, brann).hit_points == 33
    before = brann.read_bytes()
    hurt(party, brann, 20)
    tab = workspace.open(brann)
    tab.set_play("Heal", Play(damage=1))
    assert (sheet(party, brann).hit_points, brann.read_bytes()) == (18, before)
    party.history.undo()
    assert (sheet(party, brann).hit_points, tab.sheet.hit_points) == (33, 37)
    party.set_encounter("Reset", Encounter())
    assert sheet(party, brann).hit_points == 37


def test_a_timed_condition_leaves_the_numbers_when_it_runs_out(party, brann):
    totals = []
    for _ in range(4):
        totals.append(sheet(party, brann).stats["save.physical.agility"].total)
        party.set_encounter("Next", encounter.next_turn(party.value.encounter))
    assert totals == [6, 6, 6, 10]


def test_write_back_changes_only_the_state_of_those_who_fight(party, folder, brann):
    hurt(party, brann, 20)
    party.every_actor()
    write_json(brann, raw_of(brann) | {"player": "Edited a moment ago"})
    before, bystander = load_character(brann), (folder / "pell.d20sheet").read_bytes()
    assert party.write_back() == []
    assert load_character(brann) == replace(before, play=Play(damage=20), conditions=("prone",))
    assert (folder / "pell.d20sheet").read_bytes() == bystander


def test_write_back_does_not_undo_pools_spent_since_joining(party, brann):
    write_json(brann, raw_of(brann) | {"play": {"spent": {"stamina": 3}}})
    hurt(party, brann, 20)
    party.write_back()
    assert load_character(brann).play == Play(damage=20, spent={"stamina": 3})


def test_write_back_never_saves_a_tabs_unsaved_edits(party, workspace, brann):
    tab = workspace.open(brann)
    hurt(party, brann, 7)
    assert party.write_back() == []
    assert (load_character(brann).play.damage, tab.modified) == (7, False)
    tab.set_level(5)
    hurt(party, brann, 9)
    assert "unsaved" in party.write_back()[0]
    assert (load_character(brann).level, tab.value.level, tab.value.play.damage) == (4, 5, 9)


def test_write_back_names_a_broken_file_and_leaves_it(party, brann):
    brann.write_text("{")
    assert "brann.d20sheet" in party.write_back()[0]
    assert brann.read_text() == "{"


def test_removing_one_who_fights_takes_them_out_of_the_encounter_in_one_step(party):
    party.remove(party.actors["hag"])
    assert (len(party.value.encounter.combatants), party.value.encounter.turn) == (1, 0)
    party.history.undo()
    assert not party.modified


def test_other_house_rules_are_flagged_by_what_they_do_rather_than_by_name(party, folder, brann):
    assert party.plays_by_other_rules(sheet(party, brann))
    assert not party.plays_by_other_rules(sheet(party, folder / "pell.d20sheet"))
    write_json(brann, raw_of(brann) | {"house_rules": {"name": "Mine", "switches": {"attacker_wins_ties": False}}})
    party.follow_files()
    assert not party.plays_by_other_rules(sheet(party, brann))
