"""The games. Each is imported when first needed, and none imports another."""

from importlib import import_module
from typing import Any, NamedTuple

from sheetapp.errors import InputError
from sheetapp.rules.names import fold, nearest, quoted
from sheetapp.rules.system import RuleSystem


class Game(NamedTuple):
    title: str
    pitch: str
    module: str
    """Has the RuleSystem as `SYSTEM`."""


GAMES = {
    "niche": Game("Niche D20", "Opposed rolls, and saves that you build point by point.", f"{__name__}.niche"),
    "defenses": Game("Defenses", "Eight abilities, and four saves that each have a defense.", f"{__name__}.defenses"),
    "nightfall": Game("Nightfall", "Twelve classes, and one formula for every check.", f"{__name__}.nightfall"),
}


def system_for(name: str) -> RuleSystem[Any, Any]:
    """The game with this id or title, in any letter case."""
    for key, game in GAMES.items():
        if fold(name).replace("-", "") in (key, fold(game.title).replace("-", "")):
            system: RuleSystem[Any, Any] = import_module(game.module).SYSTEM
            return system
    raise InputError(f"unknown system {quoted(name)}.{nearest(name, GAMES)}")
