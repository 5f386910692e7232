"""The answers that belong to no level: heritage, casting, worn gear and perks."""

from collections import Counter

from sheetapp.rules.building import own_options
from sheetapp.rules.lexicon import Option
from sheetapp.rules.names import counted, fold, title
from sheetapp.rules.questions import Problem
from sheetapp.rules.sheet import Held
from sheetapp.systems.niche.rulebook import Heritage, NicheDraft

PERK_SLOTS = {"major": 1, "minor": 2}
MAX_DRAWBACKS = 2
_NO_HERITAGE = Heritage(name="Base speed")


def take_heritage(draft: NicheDraft) -> Heritage:
    """With none chosen, a character is Medium and moves 30 feet."""
    choices = draft.character.choices
    draft.ask("heritage", "Choose a heritage.")
    heritage = draft.rules.heritages.get(choices.heritage)
    if heritage is None:
        return _NO_HERITAGE
    if heritage.chosen_bonus:
        draft.ask("heritage_ability", f"Choose the score that {heritage.name} raises.")
    draft.origin = heritage.name
    draft.take(heritage, "Heritage")
    return heritage


def heritage_change(draft: NicheDraft, heritage: Heritage, ability: str) -> int:
    chosen = heritage.chosen_bonus and draft.character.choices.heritage_ability == ability
    return 2 * ((ability in heritage.raises) + chosen - (ability in heritage.lowers))


def ask_class_choices(draft: NicheDraft) -> None:
    """Planned classes bring their questions too, but no to-dos."""
    rules, choices = draft.rules, draft.character.choices
    held = [rules.classes[key] for key in draft.class_levels]
    taken = [rules.classes[key] for key in {row.class_id for row in draft.levels} if key in rules.classes]
    if any(it.casts and len(it.casting_abilities) > 1 for it in taken):
        allowed = {ability for it in taken if it.casts for ability in it.casting_abilities}
        draft.ask("casting_ability", options=_among(draft, "abilities", {*allowed, choices.casting_ability}))
    if any(it.by_bloodline for it in taken):
        draft.ask("bloodline", "Choose a bloodline." * any(it.by_bloodline for it in held))
    if any(it.chosen_free_rank for it in taken):
        physical = {key for key, skill in rules.skills.items() if skill.physical}
        todo = "Choose a physical skill for your free ranks." * any(it.chosen_free_rank for it in held)
        draft.ask("free_skill", todo, options=_among(draft, "skills", physical))
        if (skill := rules.skills.get(choices.free_skill)) and not skill.physical:
            message = f"Free ranks go to a physical skill, and {skill.name} is mental. They are not counted."
            draft.report(Problem("error", message, path=("choices", "free_skill")))


def _among(draft: NicheDraft, table: str, ids: set[str]) -> tuple[Option, ...]:
    return tuple(option for option in draft.lexicon.options(table) if option.id in ids)


def ask_worn(draft: NicheDraft) -> None:
    for key in ("armor", "shield"):
        draft.ask(key)
        if getattr(draft.character.choices, key):
            draft.ask(f"{key}_proficient")


def take_perks(draft: NicheDraft) -> None:
    """A perk that the rulebook does not know may fill either kind of slot."""
    chosen, table, path = draft.character.choices.perks, draft.rules.perks, ("choices", "perks")
    sizes: Counter[str] = Counter()
    for key, times in Counter(chosen).items():
        if perk := table.get(key):
            draft.take(perk, "Perk")
            sizes[perk.size] += 1
            if times > 1:
                draft.report(Problem("error", f"{perk.name} is taken {times} times. It counts once.", path=path))
    _hold_by_name(draft, [key for key in chosen if key not in table], "Perk")

    slots, rule = sum(PERK_SLOTS.values()), "A character has one major perk and two minor ones"
    full = {key: f"{rule}. Take one out first." for key, it in table.items() if sizes[it.size] >= PERK_SLOTS[it.size]}
    draft.ask("perks", options=(*draft.lexicon.options("perks"), *own_options(draft)), slots=slots, refusals=full)
    over = [f"{sizes[size]} {size} ones" for size, most in PERK_SLOTS.items() if sizes[size] > most]
    if over or len(chosen) > slots:
        draft.report(Problem("error", f"{rule}, not {over[0] if over else f'{len(chosen)} in all'}.", path=path))
    elif len(chosen) < slots:
        free = {size: most - sizes[size] for size, most in PERK_SLOTS.items() if most > sizes[size]}
        wanted = " and ".join(counted(number, f"{size} perk") for size, number in free.items())
        left = slots - len(chosen)
        draft.report(
            Problem("todo", f"Choose {wanted if sum(free.values()) == left else counted(left, 'perk')}.", path=path)
        )


def take_drawbacks(draft: NicheDraft) -> None:
    drawbacks = draft.character.choices.drawbacks
    draft.ask("drawbacks", options=own_options(draft), slots=MAX_DRAWBACKS)
    _hold_by_name(draft, list(drawbacks), "Drawback")
    if len(drawbacks) > MAX_DRAWBACKS:
        message = f"A character has at most one major drawback or two minor ones, not {len(drawbacks)}."
        draft.report(Problem("error", message, path=("choices", "drawbacks")))


def _hold_by_name(draft: NicheDraft, names: list[str], kind: str) -> None:
    """One that the user describes as a feature is listed there, with its note."""
    described = {fold(feature.name) for feature in draft.character.features}
    draft.held += [Held(title(name), kind=kind) for name in names if fold(name) not in described]
