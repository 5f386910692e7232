"""What class levels give: hit points, attack and casting bonuses, save attacks and pools."""

from collections import Counter

from sheetapp.rules.ledger import nonzero
from sheetapp.rules.names import counted
from sheetapp.rules.sheet import Pool
from sheetapp.rules.stats import Term
from sheetapp.systems.niche.rulebook import Bloodline, NicheClass, NicheDraft
from sheetapp.systems.niche.stand_ins import Modifiers, ability_of

_QUARTERS = {"1/2": 2, "3/4": 3, "1": 4}
_BASE_HIT_POINTS = 10


def _held(draft: NicheDraft, *types: str) -> list[tuple[NicheClass, int]]:
    """The classes of these types, each with the levels held in it."""
    classes = draft.rules.classes
    return [(classes[key], levels) for key, levels in draft.class_levels.items() if classes[key].type in types]


def _levels_term(draft: NicheDraft, label: str, *types: str) -> Term:
    held = _held(draft, *types)
    return Term(label, sum(levels for _, levels in held), house=any(taken.house for taken, _ in held))


def _pace(draft: NicheDraft, taken: NicheClass) -> NicheClass | Bloodline:
    """What sets the class's hit die and casting rate."""
    return draft.rules.bloodlines.get(draft.character.choices.bloodline, taken) if taken.by_bloodline else taken


def add_hit_points(draft: NicheDraft, modifiers: Modifiers) -> None:
    tough = draft.flagged("full-hit-dice")
    typed = []
    counts: Counter[str] = Counter()
    for level, row in enumerate(draft.levels[: draft.level], 1):
        taken = draft.rules.classes.get(row.class_id)
        if row.hp is not None and not (tough and taken and row.hp <= _pace(draft, taken).hit_die):
            typed.append(Term(f"Level {level}, typed", row.hp))
        elif taken:
            counts[row.class_id] += 1
    dice = []
    for key, levels in counts.items():
        taken = draft.rules.classes[key]
        pace = _pace(draft, taken)
        each = pace.hit_die if tough else pace.hit_die // 2 + 1
        dice.append(Term(f"{taken.name}, {levels} × {each}", levels * each, house=taken.house or pace.house))
    endurance = modifiers.term("hp", "endurance")
    label = f"{endurance.label}, {draft.level} × {endurance.amount}"
    per_level = Term(label, draft.level * endurance.amount, source=endurance.source, house=endurance.house)
    draft.stat("hp", "Hit points", Term("Base", _BASE_HIT_POINTS), *dice, *typed, per_level, signed=False)
    score = draft.term("score.endurance", "Endurance score")
    draft.stat("death_threshold", "Death threshold", score, Term("Level", draft.level), signed=False)
    draft.rest_heals = draft.level + draft.modifier("endurance").amount


def add_base_attack_bonus(draft: NicheDraft) -> None:
    fast, slow = _levels_term(draft, "", "martial", "hybrid"), _levels_term(draft, "", "magic")
    paces = [f"{counted(it.amount, 'level')} at {rate}" for it, rate in ((fast, "1/2"), (slow, "1/4")) if it.amount]
    term = Term(" and ".join(paces), (2 * fast.amount + slow.amount) // 4, house=fast.house or slow.house)
    draft.stat("bab", "Base attack bonus", term if paces else None)


def casting_ability(draft: NicheDraft) -> str:
    """The one with the most levels behind it, the earliest on a tie; empty if no class names one."""
    wanted = draft.character.choices.casting_ability
    behind: Counter[str] = Counter()
    for taken, levels in _held(draft, "hybrid", "magic"):
        if taken.casting_abilities:
            behind[wanted if wanted in taken.casting_abilities else taken.casting_abilities[0]] += levels
    return max(behind, key=behind.__getitem__, default="")


def add_casting(draft: NicheDraft, modifiers: Modifiers) -> list[str]:
    """Returns the ids of the stats, of which only a caster has any."""
    casters = _held(draft, "hybrid", "magic")
    if not casters:
        return []
    paces = [(_pace(draft, taken), levels) for taken, levels in casters]
    label = " and ".join(f"{counted(levels, 'level')} at {pace.casting_rate}" for pace, levels in paces)
    bonus = sum(_QUARTERS[pace.casting_rate] * levels for pace, levels in paces) // 4
    rates = Term(label, bonus, house=any(pace.house for pace, _ in paces))
    draft.stat("casting_bonus", "Base casting bonus", rates, None if bonus else Term("At least 1", 1))

    own = _levels_term(draft, "Magic and hybrid levels", "hybrid", "magic")
    earned = sum(levels // 3 for taken, levels in casters if taken.extra_prowess)
    names = ", ".join(taken.name for taken, _ in casters if taken.extra_prowess)
    extra = nonzero(names, min(earned, draft.level - own.amount))
    prowess = draft.stat("spell_prowess", "Spell Prowess Bonus", own, extra)
    half = Term("Half of Spell Prowess", prowess.total // 2, source=prowess.id, house=own.house)
    _add_save_attack(draft, "spell", "Spell", half, modifiers.term("save_attack.spell", casting_ability(draft)))
    return ["spell_prowess", "casting_bonus"]


def add_special_save_attacks(draft: NicheDraft, modifiers: Modifiers) -> None:
    sources = {
        key: (f"{taken.name} ability", Term(f"Half of {taken.name} level", levels // 2, house=taken.house))
        for key, levels in draft.class_levels.items()
        if (taken := draft.rules.classes[key])
    }
    if draft.creature:
        sources["creature"] = ("Creature ability", Term("Half of hit dice", draft.creature.hit_dice // 2))
    for key, (name, half) in sources.items():
        endurance = modifiers.term(f"save_attack.{key}", "endurance")
        _add_save_attack(draft, key, name, half, endurance, tuple(draft.rules.abilities))


def _add_save_attack(
    draft: NicheDraft, key: str, name: str, half: Term, modifier: Term, abilities: tuple[str, ...] = ()
) -> None:
    stat = draft.stat(f"save_attack.{key}", f"{name} save attack", half, modifier, ability=ability_of(modifier))
    draft.offer(stat, "save", against=("roll", "fixed"), abilities=abilities)


def add_pools(draft: NicheDraft, resting: Modifiers) -> None:
    """`resting` holds the modifiers from before any condition."""

    def add(key: str, name: str, *terms: Term | None) -> None:
        stat = draft.at_least(draft.stat(f"pool.{key}", name, *terms, signed=False), 1)
        draft.pools.append(Pool(key, name, stat.total, stat.id))

    martial, magic, hybrid = (_levels_term(draft, f"{it.title()} levels", it) for it in ("martial", "magic", "hybrid"))
    if martial.amount:
        add("stamina", "Stamina", martial, resting.term("pool.stamina", "endurance"))
    if magic.amount:
        add("spell", "Spell pool", magic, resting.term("pool.spell", casting_ability(draft)))
    if hybrid.amount:
        first = draft.rules.classes.get(draft.levels[0].class_id)
        start = Term("Hybrid at level 1", 2) if first and first.type == "hybrid" else None
        add("mystic", "Mystic pool", hybrid, nonzero("1 per three of them", hybrid.amount // 3), start)
