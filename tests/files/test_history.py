import shutil
import time

import pytest
from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files import history
from sheetapp.files.folders import history_folder, log_file, recovery_folder, settings_file
from sheetapp.files.history import last_good, open_version, remember, versions
from sheetapp.files.stored import load, load_character, save
from tests.files.material import BRANN, PARTY

DAY = 24 * 3600 * 10**9


def save_names(path, names):
    brann = load_character(BRANN)
    for name in names:
        save(path, replace(brann, name=str(name)))


def names_kept(path):
    return [open_version(version, path).name for version in versions(path)]


def test_each_different_save_is_kept_outside_the_users_folder(tmp_path):
    save_names(path := tmp_path / "b.d20sheet", "ABBC")
    assert names_kept(path) == ["C", "B", "A"]
    assert list(tmp_path.iterdir()) == [path]
    assert versions(tmp_path / "other.d20sheet") == []


def test_what_a_save_replaces_is_kept_even_if_it_came_from_elsewhere(tmp_path):
    save_names(path := tmp_path / "b.d20sheet", "A")
    shutil.copy2(BRANN, path)
    save_names(path, "B")
    assert names_kept(path) == ["B", "Brann Oakhollow", "A"]


def test_a_burst_of_saves_is_bounded_and_spares_earlier_days(tmp_path):
    path = tmp_path / "b.d20sheet"
    for day in range(30, 0, -1):
        remember(path, BRANN.read_bytes().replace(b"Brann Oakhollow", b"day %d" % day), time.time_ns() - day * DAY)
    save_names(path, range(30))
    kept = names_kept(path)
    assert kept[:21] == [str(number) for number in range(29, 8, -1)]
    assert "day 15" in kept
    assert len(kept) == 40


def test_the_whole_history_is_bounded_and_a_files_last_version_goes_last(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "MAX_TOTAL_VERSIONS", 4)
    save_names(quiet := tmp_path / "quiet.d20sheet", "AB")
    save_names(busy := tmp_path / "busy.d20sheet", "CDEFG")
    assert (names_kept(quiet), names_kept(busy)) == (["B"], ["G", "F", "E"])
    monkeypatch.setattr(history, "MAX_TOTAL_BYTES", 2 * busy.stat().st_size)
    save_names(busy, "H")
    assert (names_kept(quiet), names_kept(busy)) == (["B"], ["H"])


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: bytes(len(data)), lambda data: data[:-40]])
def test_a_damaged_file_offers_its_last_good_version(tmp_path, damage):
    save_names(path := tmp_path / "b.d20sheet", "AB")
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(InputError):
        load(path)
    assert open_version(last_good(path), path).name == "B"
    versions(path)[0].path.write_bytes(damaged)
    assert open_version(last_good(path), path).name == "A"
    assert path.read_bytes() == damaged


def test_a_file_never_saved_here_has_no_good_version():
    assert last_good(BRANN) is None


def test_an_earlier_party_finds_its_members_from_the_original(tmp_path):
    save(path := tmp_path / "p.d20party", party := load(PARTY).value)
    assert open_version(versions(path)[0], path) == party


def test_a_history_that_cannot_be_written_does_not_stop_a_save(tmp_path):
    history_folder().write_text("in the way")
    save_names(path := tmp_path / "b.d20sheet", "AB")
    assert (load_character(path).name, versions(path)) == ("B", [])


def test_the_programs_own_files_follow_the_variable_or_else_the_platform(private_profile, monkeypatch):
    places = (settings_file, log_file, history_folder, recovery_folder)
    assert {place().parent for place in places} == {private_profile}
    monkeypatch.delenv("SHEETAPP_HOME")
    assert all("sheetapp" in place().parent.parts for place in places)
