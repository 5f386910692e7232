"""`sheetapp roll`: one roll from a character's side, with its exact odds."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from sheetapp.cli.terminal import Terminal
from sheetapp.dice.expression import parse, random_roller
from sheetapp.errors import InputError
from sheetapp.files.safe_read import naming
from sheetapp.files.stored import load_character
from sheetapp.rules.contest import Contest
from sheetapp.rules.names import fold
from sheetapp.rules.rolling import SUFFERS_NAMES, Result, aim_of, percent, roll
from sheetapp.rules.schema import STATS
from sheetapp.rules.sheet import Sheet
from sheetapp.rules.sides import Stance, side_of, typed_side
from sheetapp.systems import system_for


def run(options: Namespace, terminal: Terminal) -> None:
    character = load_character(options.file)
    sheet = system_for(character.system).derive(character)
    result = roll(_contest(sheet, options), random_roller(options.seed), options.die, options.their_die)
    if sheet.errors:
        terminal.warn(f"warning: {options.file} has rule errors, which `sheetapp check` lists")
    terminal.say(*[json.dumps(_as_data(result))] if options.json else _lines(result))


def _contest(sheet: Sheet, options: Namespace) -> Contest:
    stat_id, ability = _stat_id(sheet, options.stat), _ability_id(sheet, options.ability)
    mine = side_of(sheet, stat_id, Stance(ability, forced=bool(ability), extra=options.extra))
    if ability and mine.forced != ability:
        raise InputError(f"{stat_id} already names its ability, so it cannot use {ability}")
    stance = Stance(extra=options.their_extra)
    if options.dc is None:
        theirs = typed_side(mine, "roll", options.against, stance)
    else:
        theirs = typed_side(mine, "fixed", options.dc, stance)
    with naming("--damage"):
        dice = None if options.damage is None else parse(options.damage)
    contest = Contest(mine, theirs, options.effect, dice, options.willing)
    _refuse_idle_options(contest, options)
    return contest


def _refuse_idle_options(contest: Contest, options: Namespace) -> None:
    """An option that would change nothing is more likely a mistake than a wish."""
    name = contest.mine.stat.name
    if options.extra and not contest.mine.rolls:
        raise InputError(f"--extra: {name} is a fixed number and has no dice. The opponent's are --their-extra.")
    if options.their_extra and not contest.theirs.rolls:
        raise InputError("--their-extra: a DC is a fixed number and has no dice")
    if (options.effect or contest.dice) and contest.check.kind == "plain":
        raise InputError(f"--effect and --damage are for saves and attacks, and {name} is neither")
    if contest.dice and contest.check.damage:
        raise InputError(f"--damage: {name} has its own damage, {contest.check.damage.normal}")


def _stat_id(sheet: Sheet, text: str) -> str:
    """The lexicon does not know the character's own attacks."""
    names = {fold(name): key for key in sheet.checks for name in (sheet.stats[key].name, key)}
    return text if text in sheet.stats else names.get(fold(text)) or sheet.lexicon.resolve(STATS, text)


def _ability_id(sheet: Sheet, text: str) -> str:
    short = {fold(ability.short): key for key, ability in sheet.rulebook.abilities.items()}
    return short.get(fold(text)) or sheet.lexicon.resolve("abilities", text)


def _as_data(result: Result) -> dict[str, Any]:
    contest, outcome = result.contest, result.outcome
    data: dict[str, Any] = {
        "result": "success" if outcome.success else "failure",
        "odds": str(contest.odds().success),
        "reason": f"{result.reason} {result.consequence}".strip(),
    }
    if outcome.verdict.degrees is not None:
        data["degrees"] = outcome.verdict.degrees
    if contest.check.kind == "attack":
        data["critical"] = outcome.verdict.critical
    if contest.effect or contest.dice:
        data["suffers"] = outcome.suffers
    if contest.damage:
        data["damage"] = result.damage
    return data | {"bonus": contest.mine.stat.total, "dice": result.my_dice, "their_dice": result.their_dice}


def _lines(result: Result) -> Iterator[str]:
    contest = result.contest
    odds = contest.odds()
    yield result.heading
    yield f"Odds: {percent(odds.success)} {aim_of(contest.check)} ({odds.success})"
    if contest.effect and contest.check.kind == "save":
        chances = (f"{name} {percent(odds.suffers[key])}" for key, name in SUFFERS_NAMES.items() if key in odds.suffers)
        yield f"Outcomes: {', '.join(chances)}"
    if (expected := contest.expected_damage()) is not None:
        yield f"Expected damage: {float(expected):.1f}"
    elif contest.damage:
        yield "Expected damage: not shown, as there are too many dice for instant exact odds"
    yield f"Roll: {result.sums}"
    yield f"{result.verdict}. {result.reason} {result.consequence}".strip()
