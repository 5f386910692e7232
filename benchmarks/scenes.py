"""Plays one scene in the real window and prints its times as JSON: scenes.py NAME FILE..."""

import json
import os
import sys
from pathlib import Path

import character_scenes
import party_scenes
from PySide6.QtWidgets import QApplication
from stopwatch import Stopwatch, fail_on_errors, rest

from sheetapp.ui.app import open_window

SCENES = {
    "edit": character_scenes.edit_against_repaint,
    "character": character_scenes.everything,
    "odds": party_scenes.open_and_aim,
    "party": party_scenes.everything,
}

if __name__ == "__main__":
    fail_on_errors()
    app, watch = QApplication(["Sheetapp"]), Stopwatch()
    window = open_window([])
    rest(300)
    SCENES[sys.argv[1]](window, watch, *map(Path, sys.argv[2:]))
    print(json.dumps(watch.seconds), flush=True)
    os._exit(0)  # closing would ask about the unsaved edits
