import time

import pytest

from sheetapp.errors import InputError
from sheetapp.files.folders import recovery_folder
from sheetapp.files.recovery import Recovery
from sheetapp.files.stored import load_character
from sheetapp.models.safekeeper import Safekeeper
from tests.files.material import raw_of, write_json


@pytest.fixture
def keeper(workspace):
    keeper = Safekeeper(workspace)
    keeper.notices = []
    keeper.noticed.connect(keeper.notices.append)
    yield keeper
    keeper.close()


@pytest.fixture
def document(workspace, keeper, folder):
    return workspace.open(folder / "brann.d20sheet")


def copies():
    return list(recovery_folder().glob("*.json"))


def left_by_a_crash(keeper, value, path, digest):
    crashed = Recovery()
    crashed.keep("key", value, path, digest)
    crashed.close()
    return keeper.recovery.orphans()[0]


def fail(*args):
    raise InputError("the disk is full")


def test_steady_typing_does_not_put_off_the_copy(qtbot, document):
    def type_and_look():
        document.answer("Edit name", ("name",), str(time.monotonic()), typing=True)
        return bool(copies())

    qtbot.waitUntil(type_and_look)


@pytest.mark.parametrize("ending", ["save", "undo", "close"])
def test_a_copy_lasts_only_while_there_is_unsaved_work(workspace, keeper, document, ending):
    document.set_level(5)
    keeper.keep()
    assert len(copies()) == 1
    endings = {"save": lambda: document.save(document.path), "close": lambda: workspace.close(document)}
    endings.get(ending, document.history.undo)()
    keeper.keep()
    assert copies() == []


def test_a_copy_that_cannot_be_written_is_told_and_tried_again(qtbot, keeper, document, monkeypatch):
    with monkeypatch.context() as disk:
        disk.setattr(Recovery, "keep", fail)
        document.set_level(5)
        qtbot.waitUntil(lambda: bool(keeper.notices))
    assert "save soon" in keeper.notices[0]
    document.set_level(6)
    keeper.keep()
    assert len(copies()) == 1


def test_recovered_edits_join_the_open_file_as_a_step(keeper, document, folder):
    edited = load_character(write_json(folder / "edited.d20sheet", raw_of(document.path) | {"level": 9}))
    orphan = left_by_a_crash(keeper, edited, document.path, document.digest)
    assert keeper.restore(orphan) is document
    assert (document.value.level, document.modified, orphan.copy.exists(), len(copies())) == (9, True, False, 1)
    document.history.undo()
    assert not document.modified


def test_recovered_edits_never_replace_new_ones(keeper, document):
    orphan = left_by_a_crash(keeper, document.value, document.path, document.digest)
    document.set_level(2)
    restored = keeper.restore(orphan)
    assert (document.value.level, restored.value.level, restored.path, restored.modified) == (2, 4, None, True)


def test_the_old_copy_stays_until_there_is_a_new_one(keeper, folder, monkeypatch):
    orphan = left_by_a_crash(keeper, load_character(folder / "pell.d20sheet"), None, None)
    monkeypatch.setattr(Recovery, "keep", fail)
    keeper.restore(orphan)
    assert orphan.copy.exists()


def test_a_change_on_disk_waits_for_local_edits_to_be_undone(keeper, document):
    keeper.follow_files()
    document.set_level(5)
    write_json(document.path, raw_of(document.path) | {"name": "Synced"})
    keeper.follow_files()
    assert document.value.name == "Brann Oakhollow"
    document.history.undo()
    keeper.follow_files()
    assert (document.value.name, document.modified) == ("Synced", False)


@pytest.mark.parametrize("content", [None, "{", '{"format": 1, "system": "defenses"}'])
def test_a_file_that_is_gone_or_spoiled_leaves_unsaved_work_with_a_copy(keeper, document, content):
    document.path.unlink()
    if content:
        document.path.write_text(content)
    keeper.follow_files()
    keeper.keep()
    assert (document.value.name, document.modified, len(copies())) == ("Brann Oakhollow", True, 1)
    assert "brann.d20sheet" in keeper.notices[0]


def test_a_file_caught_half_synced_is_reloaded_once_it_is_whole(keeper, document):
    raw = raw_of(document.path)
    document.path.write_text("{")
    keeper.follow_files()
    write_json(document.path, raw | {"name": "Synced"})
    keeper.follow_files()
    assert (document.value.name, document.modified) == ("Synced", False)
