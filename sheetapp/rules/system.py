"""A game: its records, its tables and its two pure functions, one to derive and one to judge."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from sheetapp.dice.expression import Expression
from sheetapp.errors import InputError
from sheetapp.rules import house_rules
from sheetapp.rules.audit import Audit
from sheetapp.rules.building import add_own_pools
from sheetapp.rules.character import Bonus, Character, OwnSkill, Play, item_type
from sheetapp.rules.checks import Judge
from sheetapp.rules.creature import Creature
from sheetapp.rules.draft import Draft
from sheetapp.rules.ledger import groups_of
from sheetapp.rules.lexicon import Lexicon, Option
from sheetapp.rules.names import slug
from sheetapp.rules.questions import Problem
from sheetapp.rules.reading import entry, read_record, write
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.schema import STATS
from sheetapp.rules.sheet import LevelRow, Sheet
from sheetapp.rules.targets import target_options, with_own_targets

C = TypeVar("C", bound=Character)
B = TypeVar("B", bound=Rulebook)


class RuleSystem(Generic[C, B]):
    def __init__(
        self,
        *,
        blank: C,
        title: str,
        max_level: int,
        empty_rulebook: B,
        tables: Callable[[], dict[str, Any]],
        compute: Callable[[Draft[C, B]], None],
        judge: Judge,
        array: tuple[int, ...],
        creature_numbers: Mapping[str, str],
        budgets: tuple[int, ...] = (),
        creature_hit_dice: bool = False,
        extra_dice_stack: bool = True,
        least_damage_note: str = "",
        critical: Callable[[Expression], Expression] = lambda dice: dice,
    ) -> None:
        """`tables` loads the built-in rulebook's data. `creature_numbers` labels the stats that a GM may type.

        `critical` gives the critical damage of typed dice, which come with no weapon.
        """
        self.id, self.title, self.blank, self.max_level = blank.system, title, blank, max_level
        self.judge, self.array, self.budgets, self.critical = judge, array, budgets, critical
        self.creature_numbers, self.creature_hit_dice = creature_numbers, creature_hit_dice
        self.extra_dice_stack, self.least_damage_note = extra_dice_stack, least_damage_note
        self._empty_rulebook, self._tables, self._compute = empty_rulebook, tables, compute
        self._cached_rules = lru_cache(maxsize=32)(self._build_rules)

    @cached_property
    def built_in(self) -> B:
        return house_rules.overlay(self._empty_rulebook, self._tables(), Lexicon(), house=False)

    def rules(self, house: dict[str, Any], skills: tuple[OwnSkill, ...] = ()) -> tuple[B, Lexicon]:
        """The rulebook under some house rules, with a character's own skills, and the names that it knows."""
        # Saving sorts the keys, so their order must not matter.
        text = json.dumps(house, sort_keys=True)
        return self._cached_rules(text, tuple((skill.name, skill.ability) for skill in skills))

    def _build_rules(self, house_json: str, skills: tuple[tuple[str, str], ...]) -> tuple[B, Lexicon]:
        rulebook = self.built_in
        if house := json.loads(house_json):
            # The second pass matches names that refer to other house entries.
            for _ in range(2):
                rulebook = house_rules.overlay(self.built_in, house, self._lexicon(rulebook))
            rulebook = house_rules.audited(rulebook, self._lexicon(rulebook))
        table = dict(rulebook.skills)
        for name, ability in skills:
            if slug(name):
                key = house_rules.entry_id_for(rulebook, "skills", name)
                skill = table.get(key) or house_rules.new_entry(rulebook, "skills", name.strip())
                table[key] = replace(skill, ability=ability or skill.ability)
        rulebook = replace(rulebook, skills=table)
        return rulebook, self._lexicon(rulebook)

    def _lexicon(self, rulebook: B) -> Lexicon:
        def listing(table: str) -> tuple[Option, ...]:
            if table == STATS:
                renamed = (*rulebook.abilities.items(), *rulebook.saves.items(), *rulebook.classes.items())
                return target_options(self._every_stat(rulebook), {key: held.aliases for key, held in renamed})
            entries = getattr(rulebook, table, {}).items()
            return tuple(Option(key, held.name, held.describe(), held.aliases) for key, held in entries)

        return Lexicon(listing)

    def _every_stat(self, rulebook: B) -> dict[str, str]:
        """The ids and names of the stats of a character with a level in every class."""
        levels = tuple(item_type(self.blank, "levels")(class_id=key) for key in rulebook.classes)
        draft = Draft(replace(self.blank, level=len(levels), levels=levels), rulebook, Lexicon())
        self._compute(draft)
        return {stat.id: stat.name for stat in draft.stats.values()}

    def read(self, raw: dict[str, Any]) -> C:
        """A character from plain data. Raises InputError if it cannot be understood or is past a limit."""
        early = {key: entry(raw, key) for key in ("house_rules", "skills")}
        first = read_record(self.blank, early, self.rules({})[1])
        character = read_record(self.blank, raw, self.rules(first.house_rules, first.skills)[1])
        self.check_level(character.level)
        if len(character.levels) > self.max_level:
            raise InputError(
                f"{len(character.levels)} levels are listed, past {self.title}'s limit of {self.max_level}"
            )
        return replace(character, system=self.id)

    def check_level(self, level: int) -> None:
        if not 1 <= level <= self.max_level:
            raise InputError(f"level {level} is outside {self.title}'s limit of 1 to {self.max_level}")

    def with_house_rules(self, character: C, house: dict[str, Any]) -> C:
        """Reads the character anew, so that names which the new rules know turn into their ids."""
        return self.read(write(replace(character, house_rules=house)))

    def derive(
        self,
        character: C,
        situations: frozenset[str] = frozenset(),
        horizon: int = 0,
        creature: Creature | None = None,
    ) -> Sheet:
        """Never raises on an illegal build: what is wrong is in the sheet's problems."""
        rulebook, lexicon = self.rules(character.house_rules, character.skills)
        draft = Draft(character, rulebook, lexicon, situations, horizon, creature)
        self._compute(draft)
        add_own_pools(draft)
        classes = ", ".join(f"{rulebook.classes[key].name} {held}" for key, held in draft.class_levels.items())
        return Sheet(
            system=self,
            character=character,
            rulebook=rulebook,
            lexicon=with_own_targets(lexicon, draft.stats),
            summary="Creature" if creature else " · ".join(filter(None, (draft.origin, classes))),
            stats=draft.stats,
            checks=draft.checks,
            problems=() if creature else _problems(draft, self.array),
            base_scores=draft.base_scores,
            choices=tuple(draft.choices),
            levels=tuple(
                LevelRow(level, level > character.level, tuple(questions))
                for level, questions in enumerate(draft.level_questions, 1)
            ),
            tiles=tuple(draft.tiles),
            lists=tuple(draft.lists),
            attacks=tuple(draft.attacks),
            vitals=tuple(draft.vitals),
            held=tuple(draft.held),
            pools=tuple(draft.pools),
            conditions=tuple(draft.conditions),
            extra_dice=tuple(trait.extra_dice for trait in draft.traits if trait.extra_dice),
            actions=tuple(draft.actions),
            rest_heals=draft.rest_heals,
            creature=creature,
        )

    def at_level(self, character: C, level: int | None) -> Sheet:
        """The sheet at another level, past or planned; with None, at its own."""
        if level is not None:
            self.check_level(level)
        return self.derive(replace(character, level=level or character.level))

    def derive_creature(self, creature: Creature, house: dict[str, Any]) -> Sheet:
        """Typed numbers become bonuses that close the gap to the derived ones, so that conditions still apply."""
        body = replace(
            self.blank,
            name=creature.name,
            level=min(max(1, creature.hit_dice), self.max_level),
            scores=creature.scores,
            levels=(item_type(self.blank, "levels")(feats=creature.feats),),
            house_rules=house,
            play=Play(),
        )
        stats = self.derive(body, creature=creature).stats
        gaps: dict[str, int] = {}
        for key in sorted(creature.numbers.keys() & stats.keys()):
            # A gap also reaches the stats under its own, as that of `ac` reaches `ac.touch`.
            inherited = sum(gaps.get(group, 0) for group in groups_of(key))
            gaps[key] = creature.numbers[key] - stats[key].total - inherited
        typed = tuple(Bonus(to=key, amount=gap, label="Typed") for key, gap in gaps.items() if gap)
        return self.derive(replace(body, bonuses=typed), creature=creature)


def _problems(draft: Draft[Any, Any], array: tuple[int, ...]) -> tuple[Problem, ...]:
    """Errors first, then to-dos, each in the order of their levels."""
    names = {key: ability.name for key, ability in draft.rules.abilities.items()}
    problems = [*draft.base_scores.problems(names), *draft.problems]
    if not draft.character.scores and draft.base_scores.budget is None:
        ways = f"type, buy or roll them, or take the array {', '.join(map(str, array))}"
        problems.insert(0, Problem("todo", f"Set the ability scores: {ways}.", path=("scores",)))
    problems += [Problem("error", f"House rules: {fault}", path=("house_rules",)) for fault in draft.rules.house_faults]
    own_stats = {group for stat_id in draft.stats for group in groups_of(stat_id)}
    for path, message in Audit(draft.lexicon, own_stats).strays(draft.character):
        level = int(path[1]) + 1 if path[0] == "levels" else None
        problems.append(Problem("error", message, level, path, removable=True))
    for index, skill in enumerate(draft.character.skills):
        known = draft.rules.skills.get(slug(skill.name))
        if known and not known.ability:
            problems.append(Problem("todo", f"Choose an ability for {known.name}.", path=("skills", index, "ability")))
    return tuple(sorted(problems, key=lambda problem: (problem.severity, problem.level or 0)))
