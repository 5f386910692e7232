"""Kills the app at random moments of editing and saving, and checks what is left on disk.

Each round starts the real window in a child process with a profile of its own. The child adds one letter to a name
for each edit, so the length of a name tells which edits a file or a recovery copy holds.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sheetapp.bundled import resource
from sheetapp.errors import InputError
from sheetapp.files import history, stored
from sheetapp.files.recovery import Recovery
from sheetapp.rules.party import Party

PROMISED_SECONDS = 2
_START_SECONDS = 60


class Habit(NamedTuple):
    save_chance: float
    """After each edit."""
    longest_pause: float
    lifetime: tuple[float, float]
    """From the first edit to the kill."""
    has_file: bool = True


HABITS = {
    "saves after every edit": Habit(1, 0, (0.05, 1)),
    "saves now and then": Habit(0.05, 0.1, (0.5, 4)),
    "saves once, then only edits": Habit(0, 0.1, (2.2, 4)),
    "never saved": Habit(0, 0.1, (2.2, 4), has_file=False),
}


class Round(NamedTuple):
    seed: int
    kind: str
    habit: str


class Finding(NamedTuple):
    faults: list[str]
    edits: int = 0
    saves: int = 0
    in_mid_save: bool = False
    needed_recovery: bool = False
    """Some edit was past the promised age and not in the file."""
    oldest_loss: float = 0


def edit_for_ever(plan: Round, path: Path) -> None:
    """The child. It reports each edit before making it, so that no edit is taken for younger than it is."""
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from sheetapp.ui.app import open_window

    def give_up(*error: object) -> None:
        sys.__excepthook__(*error)
        os._exit(1)

    sys.excepthook = give_up
    habit, chance, app = HABITS[plan.habit], random.Random(plan.seed), QApplication([])
    window = open_window([path] if habit.has_file else [])
    if not habit.has_file:
        window.workspace.add(stored.load(path).value)
    name = window.tab.header.name

    def report(event: str) -> None:
        os.write(1, f"{event} {time.monotonic()}\n".encode())

    def edit() -> None:
        report("edit")
        QTest.keyClick(name, Qt.Key.Key_X)
        if habit.has_file and (len(name.text()) == 1 or chance.random() < habit.save_chance):
            report("saving")
            window.menus.actions["Save"].trigger()
            report("saved")
        QTimer.singleShot(round(1000 * chance.uniform(0, habit.longest_pause)), edit)

    QTimer.singleShot(0, edit)
    QTimer.singleShot(1000 * _START_SECONDS, app.quit)  # in case the parent is gone
    app.exec()


def prepare(plan: Round, folder: Path) -> Path:
    samples = sorted(resource("samples").glob(f"*{stored.CHARACTER_SUFFIX}"))
    if plan.kind == "party":
        path, value = folder / f"party{stored.PARTY_SUFFIX}", Party(members=tuple(map(str, samples)))
    else:
        sample = stored.load_character(samples[plan.seed % len(samples)])
        path, value = folder / f"hero{stored.CHARACTER_SUFFIX}", replace(sample, name="")
    stored.save(path, value)
    return path


def play(plan: Round) -> Finding:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        os.environ["SHEETAPP_HOME"] = str(folder / "profile")
        path = prepare(plan, folder)
        original = stored.load(path).value
        command = [sys.executable, __file__, "--child", str(plan.seed), plan.kind, plan.habit, str(path)]
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
        with (
            (folder / "errors").open("w") as errors,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment) as child,
        ):
            first = child.stdout.readline()
            time.sleep(random.Random(plan.seed).uniform(*HABITS[plan.habit].lifetime))
            if child.poll() is not None or not first:
                child.kill()
                return Finding([f"the app ended by itself: {(folder / 'errors').read_text()}"])
            child.kill()
            killed = time.monotonic()
            events = [line.split() for line in (first, *child.stdout)]
        return examine(path, original, [(event, killed - float(when)) for event, when in events])


def examine(path: Path, original: stored.Stored, events: list[tuple[str, float]]) -> Finding:
    """Each event comes with its age at the kill."""
    recovery = Recovery()
    try:
        saved, copies = stored.load(path).value, [orphan.value for orphan in recovery.orphans()]
        versions = [history.open_version(version, path) for version in history.versions(path)]
    except InputError as error:
        return Finding([str(error)])
    finally:
        recovery.close()
    faults = list(recovery.damaged)
    if any(replace(value, name="") != original for value in (saved, *copies, *versions)):
        faults.append("something changed that was never edited")
    names = [event for event, _ in events]
    finished = len(names) - names[::-1].index("saved") if "saved" in names else 0
    if len(saved.name) < names[:finished].count("edit"):
        faults.append("a finished save is not in the file")
    ages = [age for event, age in events if event == "edit"]
    oldest_loss = max(ages[max(len(value.name) for value in (saved, *copies)) :], default=0)
    if oldest_loss > PROMISED_SECONDS:
        faults.append(f"an edit {oldest_loss:.2f} s old is lost")
    needed_recovery = max(ages[len(saved.name) :], default=0) > PROMISED_SECONDS
    return Finding(faults, len(ages), names.count("saved"), names[-1] == "saving", needed_recovery, oldest_loss)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=4, help="how many apps run together")
    parser.add_argument("--seed", type=int, default=20)
    parser.add_argument("--child", nargs=4, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        seed, kind, habit, path = options.child
        edit_for_ever(Round(int(seed), kind, habit), Path(path))
        return 1

    chance, began = random.Random(options.seed), time.monotonic()
    plans = [
        Round(chance.getrandbits(32), chance.choice(("character", "character", "party")), chance.choice(list(HABITS)))
        for _ in range(options.kills)
    ]
    with ProcessPoolExecutor(options.at_once) as pool:
        findings = list(pool.map(play, plans))
    for (kind, habit), kills in sorted(Counter((plan.kind, plan.habit) for plan in plans).items()):
        print(f"{kills:4} kills: {kind}, {habit}")
    for plan, finding in zip(plans, findings, strict=True):
        for fault in finding.faults:
            print(f"FAILED {plan}: {fault}")
    failed = sum(bool(it.faults) for it in findings)
    print(f"Edits: {sum(it.edits for it in findings)}. Finished saves: {sum(it.saves for it in findings)}.")
    print(f"Kills in the middle of a save: {sum(it.in_mid_save for it in findings)}")
    print(f"Kills that left old edits only in the recovery copy: {sum(it.needed_recovery for it in findings)}")
    print(f"Oldest edit lost: {max(it.oldest_loss for it in findings):.2f} s, of {PROMISED_SECONDS} s allowed")
    print(f"{failed} of {len(plans)} kills failed, in {time.monotonic() - began:.0f} s")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
