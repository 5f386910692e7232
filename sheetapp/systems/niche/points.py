"""What each level gives to spend: save points, ability points, skill ranks and feat slots."""

from collections.abc import Mapping
from typing import NamedTuple

from sheetapp.rules.allocation import Purse
from sheetapp.rules.building import add_allocation
from sheetapp.rules.stats import modifier_of
from sheetapp.systems.niche.choices import heritage_change
from sheetapp.systems.niche.rulebook import MENTAL_ABILITIES, PHYSICAL_ABILITIES, Heritage, NicheDraft


class Points(NamedTuple):
    """What is legally held at the current level."""

    saves: Mapping[str, int]
    abilities: Mapping[str, int]
    ranks: Mapping[str, int]


def save_cap(level: int) -> int:
    return 2 + 3 * level // 4


def spend_points(draft: NicheDraft, heritage: Heritage) -> Points:
    rules, switches = draft.rules, draft.rules.switches
    saves = Purse("saves", "Save points", "save point", {key: it.name for key, it in rules.saves.items()})
    names = {key: it.name for key, it in rules.abilities.items()}
    abilities = Purse("abilities", "Ability points", "ability point", names, column="Abilities")
    physical, mental = (_rank_purse(draft, kind) for kind in ("physical", "mental"))
    scores = {key: score + heritage_change(draft, heritage, key) for key, score in draft.base_scores.scores.items()}
    held = Points({}, {}, {})
    for level, row in enumerate(draft.levels, 1):
        budget = switches.first_save_points if level == 1 else switches.later_save_points
        add_allocation(draft, saves.spend(level, row.saves, budget, save_cap(level)))
        add_allocation(draft, abilities.spend(level, row.abilities, 2 - level % 2, (level + 1) // 2))
        if taken := rules.classes.get(row.class_id):
            physical.grant(taken.free_rank)
            mental.grant(taken.free_rank)
            free_skill = draft.character.choices.free_skill
            if taken.chosen_free_rank and free_skill != taken.free_rank:
                physical.grant(free_skill)
        for purse, sources in ((physical, PHYSICAL_ABILITIES), (mental, MENTAL_ABILITIES)):
            best = max([scores[key] + abilities.totals.get(key, 0) for key in sources])
            add_allocation(draft, purse.spend(level, row.skills, max(1, modifier_of(best)), level))
        if level == draft.level:
            held = Points(saves.totals, abilities.totals, physical.totals | mental.totals)
    return held


def _rank_purse(draft: NicheDraft, kind: str) -> Purse:
    names = {key: skill.name for key, skill in draft.rules.skills.items() if skill.physical == (kind == "physical")}
    return Purse("skills", f"{kind.title()} skill ranks", f"{kind} skill rank", names, column=f"{kind.title()} skills")


def feat_slots(draft: NicheDraft, heritage: Heritage, level: int) -> list[str]:
    slots = ["any feat" if level % 2 else "talent"]
    if level % 3 == 1:
        slots.append("racial feat")
    if level == 1 or level % 5 == 0:
        slots.append("skill feat")
    if level == 1:
        slots += [f"{heritage.name} bonus feat"] * heritage.extra_feat_slots
    extra: int = draft.levels[level - 1].extra_feat_slots
    return slots + ["extra feat"] * extra
