import errno
import os
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from sheetapp.errors import InputError
from sheetapp.files.safe_write import write_atomically, write_new, write_output
from sheetapp.files.stored import digest_on_disk, load, load_character, save
from tests.files.material import BRANN, PARTY, RULES

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")

NOBODY = 65534
SAVE_LONG_NOTES = """
import os, resource, signal, sys
from pathlib import Path
from msgspec.structs import replace
from sheetapp.errors import InputError
from sheetapp.files.stored import load_character, save
path = Path(sys.argv[1])
{trouble}
try:
    save(path, replace(load_character(path), notes="x" * 100_000))
except InputError as error:
    sys.exit(str(error))
"""


@pytest.fixture
def path(tmp_path):
    save(tmp_path / "b.d20sheet", load_character(BRANN))
    return tmp_path / "b.d20sheet"


def edited():
    return replace(load_character(BRANN), name="Edited")


def save_with(trouble, path):
    command = [sys.executable, "-c", SAVE_LONG_NOTES.format(trouble=trouble), path]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_and_no_litter(path, monkeypatch, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(InputError, match=r"b\.d20sheet: could not be written: No space left"):
        save(path, edited())
    assert load_character(path) == load_character(BRANN)
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_a_disk_that_fills_half_way_leaves_the_old_file(path):
    done = save_with("resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))", path)
    assert "b.d20sheet: could not be written" in done.stderr
    assert load_character(path) == load_character(BRANN)
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_a_kill_in_mid_save_leaves_the_old_file_and_a_later_save_clears_the_draft(path):
    done = save_with("os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)", path)
    assert done.returncode == -signal.SIGKILL
    assert load_character(path) == load_character(BRANN)
    (draft,) = path.parent.glob(".*")
    save(path, edited())
    assert draft.exists(), "another running program might be writing it"
    os.utime(draft, (0, 0))
    save(path, edited())
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_a_read_only_folder_leaves_the_old_file():
    value, user = edited(), os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        save(path := Path(folder, "b.d20sheet"), load_character(BRANN))
        path.chmod(0o666)
        os.chmod(folder, 0o555)
        os.seteuid(user or NOBODY)  # permissions do not stop root
        try:
            with pytest.raises(InputError, match="could not be written: Permission denied"):
                save(path, value)
        finally:
            os.seteuid(user)
        assert load_character(path) == load_character(BRANN)


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save(path, edited())
    assert load_character(path) == load_character(BRANN)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_permissions_are_kept(path, mode):
    path.chmod(mode)
    save(path, edited())
    assert stat.S_IMODE(path.stat().st_mode) == mode


@posix_only
def test_a_new_file_has_the_usual_permissions(path):
    (plain := path.with_name("plain")).touch()
    assert path.stat().st_mode == plain.stat().st_mode


@posix_only
def test_a_link_stays_a_link(path):
    (link := path.with_name("link.d20sheet")).symlink_to(path.name)
    save(link, edited())
    assert link.is_symlink()
    assert load_character(path).name == "Edited"


@posix_only
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.pdf")
    for attempt in (lambda: load(pipe), lambda: write_output(pipe, b"x")):
        with pytest.raises(InputError, match="ordinary file"):
            attempt()
    assert pipe.is_fifo()


def test_a_missing_folder_is_reported(tmp_path):
    with pytest.raises(InputError, match="could not be written"):
        write_atomically(tmp_path / "gone" / "a", b"x")


def test_what_would_not_open_again_is_not_saved(path):
    for change, cause in (({"level": 41}, "1 to 40"), ({"notes": "x" * 21 * 1024**2}, "20 MB")):
        with pytest.raises(InputError, match=f"could not be written: .*{cause}"):
            save(path, replace(edited(), **change))
    assert load_character(path) == load_character(BRANN)


def test_the_digest_notices_a_change_by_something_else(path):
    digest = load(path).digest
    assert digest_on_disk(path) == digest
    path.write_bytes(path.read_bytes().replace(b"Brann", b"Brenn"))
    assert digest_on_disk(path) not in (digest, None)
    path.unlink()
    assert digest_on_disk(path) is None


@posix_only
@pytest.mark.parametrize("source", [BRANN, PARTY, RULES], ids=lambda path: path.suffix)
def test_output_never_replaces_one_of_our_files(tmp_path, source):
    own = shutil.copy(source, tmp_path / source.name)
    (damaged := tmp_path / f"damaged{source.suffix.upper()}").write_bytes(b"{")
    (link := tmp_path / "link.pdf").symlink_to(damaged)
    for target in (own, damaged, link, shutil.copy(source, tmp_path / "renamed.csv")):
        before = target.read_bytes()
        with pytest.raises(InputError, match="never written over"):
            write_output(target, b"%PDF")
        assert target.read_bytes() == before


def test_output_replaces_earlier_output_but_a_new_file_replaces_nothing(tmp_path):
    write_output(path := tmp_path / "out.pdf", b"one")
    write_output(path, b"two")
    assert not write_new(path, b"three")
    assert path.read_bytes() == b"two"
