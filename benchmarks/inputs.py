"""Characters, parties and rosters drawn from a seed. Each is written when first asked for."""

import csv
from collections import Counter
from functools import cached_property
from pathlib import Path
from random import Random
from string import ascii_lowercase

from msgspec.structs import replace

from sheetapp.files import stored
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.character import Character, Effect, Item, Spell, answer, item_type
from sheetapp.rules.party import Party
from sheetapp.rules.questions import Pick, Question
from sheetapp.systems import system_for

_NICHE = system_for("niche")
_RULES = _NICHE.built_in


class Inputs:
    def __init__(self, folder: Path, seed: int) -> None:
        self._folder, self._seed = folder, seed

    @cached_property
    def small(self) -> Path:
        return self._character("small", level=3, entries=4)

    @cached_property
    def large(self) -> Path:
        return self._character("large", level=40, entries=60)

    def members(self, count: int) -> list[Path]:
        """Any ten in a row span the levels evenly, so that 500 are ten times the work of 50."""
        return [self._character(f"member-{at}", at % 10 * 4 + at // 10 % 4 + 1, entries=8) for at in range(count)]

    def party(self, count: int) -> Path:
        path = self._folder / f"party-{count}{stored.PARTY_SUFFIX}"
        if not path.exists():
            stored.save(path, Party(name=f"Party of {count}", members=tuple(map(str, self.members(count)))))
        return path

    def sheets_for_both(self, count: int) -> tuple[list[Path], list[Path]]:
        """Ours and dungeonsheets', at the same levels. Theirs cast no spells, which would cost it another form."""
        ours, theirs = [], []
        for at in range(count):
            level, random = (at + 9) % 20 + 1, self._random(f"theirs-{at}")
            ours.append(self._character(f"ours-{at}", level, entries=8))
            abilities = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
            facts = {
                "dungeonsheets_version": "0.19.0",
                "name": _words(random, 2),
                "classes": [random.choice(("Fighter", "Rogue", "Barbarian"))],
                "levels": [level],
                "race": "Human",
                "hp_max": 7 * level,
                "weapons": ["dagger"],
                "equipment": _words(random, 16),
                **{ability: random.randint(8, 16) for ability in abilities},
            }
            theirs.append(self._folder / f"theirs_{at}.py")
            theirs[-1].write_text("".join(f"{key} = {value!r}\n" for key, value in facts.items()))
        return ours, theirs

    def roster(self, count: int) -> Path:
        path, random = self._folder / f"roster-{count}.csv", self._random("roster")
        with path.open("w", newline="") as file:
            table = csv.writer(file)
            table.writerow(("name", "system", "level", "class", "heritage", "str", "con"))
            for _ in range(count):
                picks = (random.choice(list(entries)) for entries in (_RULES.classes, _RULES.heritages))
                scores = (random.randint(8, 16) for _ in range(2))
                table.writerow((_words(random, 2), "niche", random.randint(1, 40), *picks, *scores))
        return path

    def _random(self, name: str) -> Random:
        """One stream for each input, so that a section gets the same ones alone as in a full run."""
        return Random(f"{self._seed} {name}")

    def _character(self, name: str, level: int, entries: int) -> Path:
        path, random = self._folder / f"{name}{stored.CHARACTER_SUFFIX}", self._random(name)
        if not path.exists():
            stored.save(path, _equipped(_built(random, level), random, entries))
        return path


def _built(random: Random, level: int) -> Character:
    scores = dict(zip(_RULES.abilities, random.sample(_NICHE.array, len(_NICHE.array)), strict=True))
    classes, row = random.sample(list(_RULES.classes), 3), item_type(_NICHE.blank, "levels")
    levels = tuple(row(class_id=random.choice(classes)) for _ in range(level))
    character = replace(_NICHE.blank, name=_words(random, 2), level=level, scores=scores, levels=levels)
    for key, table in (("heritage", _RULES.heritages), ("armor", _RULES.armor)):
        character = answer(character, ("choices", key), random.choice(list(table)))
    for keys in (("abilities",), ("saves", "skills", "feats")):  # ability points change the number of skill ranks
        rows = _NICHE.derive(character).levels
        for at, question in enumerate(rows[0].questions):
            if question.path[-1] in keys:
                character = _answered(character, [row.questions[at] for row in rows], random)
    return character


def _answered(character: Character, column: list[Question], random: Random) -> Character:
    """One question at every level, within its budgets and caps."""
    held: Counter[str] = Counter()
    for question in column:
        if isinstance(question, Allocation):
            spent: Counter[str] = Counter()
            for _ in range(question.left):
                totals, cap = question.totals, question.cap
                if places := [key for key in question.names if cap is None or totals.get(key, 0) + held[key] < cap]:
                    held[place := random.choice(places)] += 1
                    spent[place] += 1
            for key, points in spent.items():  # key by key, as two kinds of skill ranks share a path
                character = answer(character, (*question.path, key), points)
        elif isinstance(question, Pick):
            free = [option.id for option in question.options if option.id not in held]
            free += (_words(random, 2) for _ in range(question.slots or 0))  # slots outnumber the listed feats
            held.update(picked := random.sample(free, question.slots or 0))
            character = answer(character, question.path, tuple(picked))
    return character


def _equipped(character: Character, random: Random, entries: int) -> Character:
    def item(at: int) -> Item:
        bonus = Effect(to=f"save.{random.choice(list(_RULES.saves))}", amount=random.randint(1, 3), type="magic")
        return Item(name=_words(random, 2), weight=random.randint(0, 9), bonuses=(bonus,) * (at % 4 == 0))

    attack, weapons = item_type(character, "attacks"), random.sample(list(_RULES.weapons), 2 + entries // 20)
    return replace(
        character,
        gear=tuple(map(item, range(entries))),
        spells=tuple(Spell(_words(random, 2), random.randint(0, 9), _words(random, 9)) for _ in range(entries // 2)),
        attacks=tuple(attack(weapon=weapon) for weapon in weapons),
        notes="\n".join(_words(random, 20) for _ in range(entries)),
    )


def _words(random: Random, count: int) -> str:
    return " ".join("".join(random.choices(ascii_lowercase, k=random.randint(3, 8))) for _ in range(count)).capitalize()
