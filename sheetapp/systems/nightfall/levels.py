"""What class levels give: ability increases, feat slots and signature features."""

from collections import Counter
from collections.abc import Mapping

from sheetapp.rules import building
from sheetapp.rules.allocation import Purse
from sheetapp.rules.ledger import nonzero, reaches
from sheetapp.rules.names import fold
from sheetapp.rules.sheet import Held
from sheetapp.systems.nightfall.records import NightfallDraft

_SIGNATURE_LEVELS = (1, 2)
_FIRST_INCREASE = {"caster": 4, "martial": 3}


def ask_levels(draft: NightfallDraft) -> Mapping[str, int]:
    """Returns the ability points that are legally held at the current level."""
    ranks = _class_ranks(draft)
    building.ask_classes(draft)
    increases = _ask_increases(draft, ranks)
    earned = [level == 1 or (rank > 0 and rank % 2 == 0) for level, rank in enumerate(ranks, 1)]
    granted: Counter[int] = Counter()
    for bonus in draft.character.bonuses:
        if bonus.enabled and not bonus.when and reaches(bonus.to, "feat_slots"):
            granted[max(1, bonus.from_level)] += bonus.amount
    building.ask_feats(draft, lambda level: ["general or class feat"] * (earned[level - 1] + granted[level]))
    _ask_features(draft, ranks)
    return increases


def _class_ranks(draft: NightfallDraft) -> list[int]:
    """For each level, how many are then held in its class; 0 if it has none."""
    held: Counter[str] = Counter()
    ranks = []
    for row in draft.levels:
        held[row.class_id] += row.class_id in draft.rules.classes
        ranks.append(held[row.class_id])
    return ranks


def _ask_increases(draft: NightfallDraft, ranks: list[int]) -> Mapping[str, int]:
    names = {key: ability.name for key, ability in draft.rules.abilities.items()}
    purse = Purse("abilities", "Ability increase", "ability point", names, column="Abilities")
    held: Mapping[str, int] = {}
    for level, (row, rank) in enumerate(zip(draft.levels, ranks, strict=True), 1):
        due = rank and (rank - _FIRST_INCREASE[draft.rules.classes[row.class_id].kind]) % 4 == 0
        budget = draft.rules.switches.increase_points if due else 0
        building.add_allocation(draft, purse.spend(level, row.abilities, budget, None))
        if level == draft.level:
            held = purse.totals
    return held


def _ask_features(draft: NightfallDraft, ranks: list[int]) -> None:
    described = {fold(feature.name) for feature in draft.character.features}
    for level, (row, rank) in enumerate(zip(draft.levels, ranks, strict=True), 1):
        todo = "Type the name of the class's signature feature." if rank in _SIGNATURE_LEVELS else ""
        draft.ask_at(level, "feature", todo, column="Feature")
        if level <= draft.level and row.feature.strip() and fold(row.feature) not in described:
            draft.held.append(Held(row.feature.strip(), kind="Feature"))


def add_feat_slots(draft: NightfallDraft) -> None:
    classes = draft.rules.classes
    even = (nonzero(f"Even {classes[key].name} levels", held // 2) for key, held in draft.class_levels.items())
    draft.stat("feat_slots", "Feat slots", nonzero("Level 1", 1), *even, signed=False)
