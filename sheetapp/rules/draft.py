"""A sheet in the making. A game's code fills one in; the steps that all games share are in `building`."""

from typing import Any, Generic, TypeVar

from sheetapp.rules.character import DEFAULT_SCORE, Character, item_type
from sheetapp.rules.checks import Check
from sheetapp.rules.creature import Creature
from sheetapp.rules.ledger import Ledger
from sheetapp.rules.lexicon import Lexicon
from sheetapp.rules.questions import Problem, Question, question_for
from sheetapp.rules.rulebook import Rulebook, Trait
from sheetapp.rules.schema import Path, Record, fields
from sheetapp.rules.scores import BaseScores
from sheetapp.rules.sheet import Action, Held, Pool, StatList, Tile
from sheetapp.rules.stats import HOUSE_MARK, Stat, Term

C = TypeVar("C", bound=Character)
B = TypeVar("B", bound=Rulebook)


class Draft(Ledger, Generic[C, B]):
    def __init__(
        self,
        character: C,
        rules: B,
        lexicon: Lexicon,
        situations: frozenset[str] = frozenset(),
        horizon: int = 0,
        creature: Creature | None = None,
    ) -> None:
        """`horizon` asks for empty planned levels up to that one."""
        super().__init__(situations)
        self.character, self.rules, self.lexicon, self.creature = character, rules, lexicon, creature
        self.level = character.level
        missing = max(character.level, horizon) - len(character.levels)
        self.levels: tuple[Any, ...] = (*character.levels, *[item_type(character, "levels")()] * missing)
        """Every level's answers, planned ones included."""
        self.class_levels: dict[str, int] = {}
        """The levels held in each class, in the order first taken."""
        for answers in self.levels[: self.level]:
            if answers.class_id in rules.classes:
                self.class_levels[answers.class_id] = self.class_levels.get(answers.class_id, 0) + 1
        budget = character.choices.point_buy
        if budget is not None and "point_buy" in rules.house_switches:
            budget = rules.switches.point_buy
        self.base_scores = BaseScores(
            {key: character.scores.get(key, DEFAULT_SCORE) for key in rules.abilities}, budget
        )

        self.modifiers: dict[str, Term] = {}
        self.traits: list[Trait] = []
        self.conditions: list[str] = []
        self.origin = ""
        self.checks: dict[str, Check] = {}
        self.problems: list[Problem] = []
        self.choices: list[Question] = []
        self.level_questions: list[list[Question]] = [[] for _ in self.levels]
        self.tiles: list[Tile] = []
        self.lists: list[StatList] = []
        self.attacks: list[str] = []
        self.vitals: list[str] = []
        self.held: list[Held] = []
        self.pools: list[Pool] = []
        self.actions: list[Action] = []
        self.rest_heals: int | None = None

    def report(self, problem: Problem) -> None:
        """Planned levels raise errors but no to-dos."""
        if problem.severity == "error" or (problem.level or 0) <= self.level:
            self.problems.append(problem)

    def question(self, record: Record, path: Path, **details: Any) -> Question:
        """The question for the field of `record` that `path` ends in."""
        field = fields(type(record))[str(path[-1])]
        return question_for(field, getattr(record, field.name), path, self.lexicon, **details)

    def ask(self, key: str, todo: str = "", **details: Any) -> None:
        """Ask one of the character's choices. `todo` is reported while it has no answer."""
        self.choices.append(self.question(self.character.choices, ("choices", key), **details))
        if todo and not getattr(self.character.choices, key):
            self.report(Problem("todo", todo, path=("choices", key)))

    def ask_at(self, level: int, key: str, todo: str = "", **details: Any) -> None:
        """Ask one of a level's answers. `todo` is reported while it has none."""
        question = self.question(self.levels[level - 1], ("levels", level - 1, key), **details)
        self.level_questions[level - 1].append(question)
        if todo and level <= self.level and not question.summary:
            self.report(Problem("todo", todo, level, question.path))

    def ask_each_level(self, key: str, todo: str = "", **details: Any) -> None:
        """Ask the same thing at every level."""
        for level in range(1, len(self.levels) + 1):
            self.ask_at(level, key, todo, **details)

    def take(self, trait: Trait, kind: str = "") -> None:
        """Put a trait's effects in force. With a `kind` it is also listed on the sheet."""
        self.traits.append(trait)
        self.grant(trait.name, trait.bonuses, trait.house)
        if kind:
            self.held.append(Held(trait.name + HOUSE_MARK * trait.house, trait.describe(), kind))

    def flagged(self, flag: str) -> Trait | None:
        """The first trait in force that has the flag."""
        return next((trait for trait in self.traits if flag in trait.flags), None)

    def modifier(self, ability: str) -> Term:
        """An ability's modifier as a term. An unknown ability is reported elsewhere, and adds nothing."""
        return self.modifiers.get(ability) or Term("No ability", 0)

    def best(self, *abilities: str) -> str:
        """The ability with the highest modifier, the first on a tie."""
        return max(abilities, key=lambda ability: self.modifier(ability).amount)

    def offer(self, stat: Stat, kind: Any = "plain", **details: Any) -> str:
        """Make a stat rollable, and return its id."""
        self.checks[stat.id] = Check(stat.id, kind, **details)
        return stat.id

    def section(self, title: str, stat_ids: list[str]) -> None:
        if stat_ids:
            self.lists.append(StatList(title, tuple(stat_ids)))
