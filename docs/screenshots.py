"""Retakes the manual's pictures. Run it with `make screenshots`."""

import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from sheetapp.bundled import resource
from sheetapp.dice.expression import random_roller
from sheetapp.printing.job import Job
from sheetapp.printing.render import render_pages
from sheetapp.rules.creature import Creature
from sheetapp.rules.party import Party
from sheetapp.ui.app import open_window

IMAGES = Path(__file__).parent / "images"


def settle():
    loop = QEventLoop()
    QTimer.singleShot(300, loop.quit)
    loop.exec()


def take(window, name):
    settle()
    window.statusBar().clearMessage()
    window.grab().save(str(IMAGES / f"{name}.png"))


def player_pictures(window, folder):
    window.filing.open(folder / "niche-brannoch.d20sheet")
    tab = window.tab
    tab.load("save.physical")
    tab.roller.checks.setup.opponent.numbers["roll"].setValue(7)
    tab.roller.roll()
    take(window, "build")
    (IMAGES / "sheet.png").write_bytes(next(render_pages(Job((tab.document.sheet,)), 80)))

    window.restyle("theme", "dark")
    tab.pages.open("Play").conditions.chips["shaken"].click()
    tab.load(tab.document.sheet.attacks[0], roll=True)
    take(window, "play")
    tab.document.history.undo()
    window.restyle("theme", "light")

    window.filing.open(folder / "niche-wren.d20sheet")
    window.tab.pages.open("Plan").level.setValue(len(window.tab.document.value.levels))
    window.tab.roller.checks.odds.curve_button.click()
    take(window, "plan")


def game_master_picture(window, folder):
    party = window.workspace.add(Party(name="The Karrow Deep"))
    party.add_members(sorted(folder.glob("niche-*")))
    ghoul = Creature(name="Ghoul", system="niche", hit_dice=4, bad_save="mental", numbers={"hp": 32})
    party.put_creature(ghoul, copies=4)
    fight, volley = window.tab.pages.open("Encounter"), window.tab.volley
    fight.roll_button.click()
    fight.next_button.click()
    settle()
    volley.attacker.numbers["roll"].setValue(6)
    volley.effect.kind.setCurrentIndex(0)
    volley.effect.dice.setText("3d6")
    volley.table.set_targets({key for key, actor in party.actors.items() if "Brannoch" not in actor.name})
    volley.roll()
    volley.apply_button.click()
    take(window, "encounter")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SHEETAPP_HOME"] = scratch
        folder = Path(shutil.copytree(resource("samples"), Path(scratch) / "samples"))
        IMAGES.mkdir(exist_ok=True)
        app = QApplication(["Sheetapp", "-style", "Fusion"])
        window = open_window([])
        window.workspace.roller = random_roller(4)
        window.restyle("theme", "light")
        window.resize(1366, 768)
        player_pictures(window, folder)
        game_master_picture(window, folder)
        app.exit()


if __name__ == "__main__":
    main()
