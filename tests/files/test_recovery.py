import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.folders import recovery_folder
from sheetapp.files.recovery import Recovery
from sheetapp.files.stored import load, load_character
from tests.files.material import BRANN, PARTY, PASTED

KEEP_AND_WAIT = """
import sys
from pathlib import Path
from sheetapp.files.recovery import Recovery
from sheetapp.files.stored import load_character
recovery = Recovery()
recovery.keep(1, load_character(Path(sys.argv[1])), None, None)
print("kept", flush=True)
sys.stdin.read()
"""


def leave_behind(value, path=None, digest=None):
    with closing(Recovery()) as recovery:
        recovery.keep("key", value, path, digest)


def offered():
    with closing(Recovery()) as recovery:
        return recovery.orphans()


def test_a_never_saved_character_is_offered_once_its_program_is_killed():
    command = [sys.executable, "-c", KEEP_AND_WAIT, BRANN]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        assert program.stdout.readline() == "kept\n"
        assert offered() == []
        program.kill()
    (orphan,) = offered()
    assert (orphan.value, orphan.path, orphan.digest) == (load_character(BRANN), None, None)


def test_a_party_comes_back_with_its_file_and_digest():
    party, digest = load(PARTY)
    leave_behind(party := replace(party, notes=PASTED), PARTY, digest)
    assert offered()[0][:3] == (party, PARTY, digest)


def test_two_running_copies_with_the_same_key_leave_each_other_alone():
    brann = load_character(BRANN)
    with closing(Recovery()) as first:
        first.keep(1, replace(brann, name="Stale"), None, None)
        first.keep(1, replace(brann, name="First"), None, None)
        with closing(Recovery()) as second:
            second.keep(1, replace(brann, name="Second"), None, None)
            assert first.orphans() == second.orphans() == []
            second.drop(1)
    assert [orphan.value.name for orphan in offered()] == ["First"]


def test_an_orphan_is_offered_to_one_program_at_a_time_until_it_is_released():
    leave_behind(load_character(BRANN))
    with closing(Recovery()) as first:
        assert len(first.orphans()) == 1
        assert offered() == []
    with closing(Recovery()) as later:
        later.release(*later.orphans())
    assert list(recovery_folder().iterdir()) == []


@pytest.mark.parametrize("data", [b"", bytes(100), b'{"path": null, "val', b'{"value": 3}'])
def test_a_damaged_copy_is_reported_once_and_kept_and_the_others_still_come(data):
    leave_behind(load_character(BRANN))
    next(recovery_folder().glob("*.json")).write_bytes(data)
    leave_behind(load(PARTY).value)
    for reports in (1, 0):
        with closing(Recovery()) as recovery:
            assert [orphan.value.name for orphan in recovery.orphans()] == ["The Ferry Crossing"]
            assert len(recovery.damaged) == reports
    assert [path.read_bytes() for path in recovery_folder().glob("*.damaged")] == [data]


def test_a_newer_programs_copy_is_left_for_it():
    leave_behind(load_character(BRANN))
    copy = next(recovery_folder().glob("*.json"))
    copy.write_bytes(copy.read_bytes().replace(b'"format": 1', b'"format": 2'))
    assert offered() == []
    assert copy.exists()


def test_a_copy_that_cannot_be_written_is_a_known_error():
    recovery_folder().write_text("in the way")
    with pytest.raises(InputError, match="could not be written"):
        leave_behind(load_character(BRANN))
    assert offered() == []
