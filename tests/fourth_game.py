"""A tiny game that the product has never heard of. Whatever works for it works without knowing the game.

To add it to the list of games for one test:

    from tests import fourth_game

    system = fourth_game.register(monkeypatch)
"""

from typing import Annotated

from sheetapp.rules import building
from sheetapp.rules.allocation import Purse
from sheetapp.rules.character import Character, Choices, Level
from sheetapp.rules.checks import Verdict, judge_totals
from sheetapp.rules.rulebook import Rulebook
from sheetapp.rules.schema import Ask
from sheetapp.rules.sheet import Action, Tile
from sheetapp.rules.stats import Term
from sheetapp.rules.system import RuleSystem
from sheetapp.systems import GAMES, Game

TABLES = {
    "abilities": {"brawn": {}, "wits": {}},
    "saves": {"nerve": {"abilities": ["brawn", "wits"]}},
    "classes": {"sailor": {"note": "Hauls ropes."}, "pilot": {"note": "Reads stars."}},
    "skills": {"knots": {"ability": "wits"}},
    "feats": {"sea-legs": {"bonuses": [{"to": "save", "amount": 1}]}},
    "conditions": {"seasick": {"bonuses": [{"to": "save", "amount": -2}]}},
}


class TideChoices(Choices, frozen=True):
    lucky_charm: Annotated[bool, Ask(help="+1 to Nerve.")] = False


class TideLevel(Level, frozen=True):
    training: Annotated[dict[str, int], Ask(keys="abilities")] = {}


class TideCharacter(Character, frozen=True):
    choices: TideChoices = TideChoices()
    levels: tuple[TideLevel, ...] = ()


def compute(draft):
    draft.ask("lucky_charm")
    building.ask_classes(draft)
    purse = Purse("training", "Training", "training point", {"brawn": "Brawn", "wits": "Wits"}, column="Training")
    trained = {}
    for level, row in enumerate(draft.levels, 1):
        building.add_allocation(draft, purse.spend(level, row.training, 1, 3))
        if level == draft.level:
            trained = purse.totals
    building.ask_feats(draft, lambda level: None)
    building.take_own_entries(draft)
    building.take_conditions(draft)
    building.add_abilities(draft, lambda ability: [Term("Training", trained.get(ability, 0))])

    def check(stat_id, name, ability, *terms):
        return draft.stat(stat_id, name, Term("Level", draft.level), draft.modifier(ability), *terms, ability=ability)

    charm = Term("Lucky charm", 1) if draft.character.choices.lucky_charm else None
    nerve = check("save.nerve", "Nerve save", draft.best("brawn", "wits"), charm)
    draft.vitals.append(draft.offer(nerve, "save", defends=True, abilities=("brawn", "wits")))
    draft.tiles.append(Tile("Nerve", nerve.id, major=True))
    building.add_typed_hit_points(draft)
    draft.tiles.append(Tile("Initiative", draft.offer(check("initiative", "Initiative", "wits"))))
    draft.section("Tricks", [draft.offer(check("scare", "Scare", "brawn"), "save")])
    building.add_skills(draft, check)
    draft.actions.append(Action("deed", "Deed", 2))


def judge(clash, attack_die, defense_die):
    if clash.kind == "save" and defense_die == 13:
        return Verdict(True, "Thirteen always fails.")
    return judge_totals(clash, attack_die, defense_die)


SYSTEM = RuleSystem(
    blank=TideCharacter(system="tide"),
    title="Tide",
    max_level=6,
    empty_rulebook=Rulebook(),
    tables=lambda: TABLES,
    compute=compute,
    judge=judge,
    array=(14, 10),
    creature_numbers={"hp": "Hit points", "save.nerve": "Nerve"},
)


def register(monkeypatch):
    monkeypatch.setitem(GAMES, SYSTEM.id, Game(SYSTEM.title, "Two abilities and one save.", __name__))
    return SYSTEM
