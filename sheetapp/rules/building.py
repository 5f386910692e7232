"""The steps of deriving a sheet that the games share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from sheetapp.dice.expression import DiceError, Expression, parse
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.character import Attack
from sheetapp.rules.draft import Draft
from sheetapp.rules.lexicon import Option
from sheetapp.rules.names import counted, fold, slug, title
from sheetapp.rules.questions import Problem
from sheetapp.rules.sheet import Held, Pool, Tile
from sheetapp.rules.stats import Stat, Term, modifier_of

AnyDraft = Draft[Any, Any]
A = TypeVar("A", bound=Attack)


def ask_classes(draft: AnyDraft) -> None:
    draft.ask_each_level("class", "Choose a class.", column="Class")


def own_options(draft: AnyDraft) -> tuple[Option, ...]:
    """The user's features, to be picked as feats or perks."""
    features = draft.character.features
    return tuple(Option(item.name.strip(), item.name, item.note) for item in features if item.name.strip())


def add_allocation(draft: AnyDraft, allocation: Allocation) -> None:
    draft.level_questions[allocation.level - 1].append(allocation)
    for problem in allocation.problems():
        draft.report(problem)


def ask_feats(draft: AnyDraft, slots_at: Callable[[int], list[str] | None]) -> None:
    """Ask for each level's feats, and put those up to the current level in force.

    `slots_at` names a level's slots, or gives None if feats need none.
    """
    own = own_options(draft)
    own_names = {fold(option.id) for option in own}
    options = (*draft.lexicon.options("feats"), *own)
    taken: dict[str, str] = {}
    for level, answers in enumerate(draft.levels, 1):
        slots, path = slots_at(level), ("levels", level - 1, "feats")
        draft.ask_at(
            level,
            "feats",
            column="Feats",
            options=options,
            slots=None if slots is None else len(slots),
            help="" if slots is None else f"Slots: {', '.join(slots) or 'none'}",
            refusals=dict(taken),
        )
        for feat_id in answers.feats:
            feat = draft.rules.feats.get(feat_id)
            if feat_id in taken:
                draft.report(Problem("error", f"{taken[feat_id]} It counts once.", level, path))
            elif feat:
                taken[feat_id] = f"{feat.name} is already taken at level {level}."
                if level <= draft.level:
                    draft.take(feat, "Feat")
            elif level <= draft.level and fold(feat_id) not in own_names:
                draft.held.append(Held(title(feat_id), kind="Feat"))
        if slots is not None and (spare := len(slots) - len(answers.feats)):
            if spare > 0:
                draft.report(Problem("todo", f"Choose {counted(spare, 'feat')}.", level, path))
            else:
                message = f"{counted(len(answers.feats), 'feat')} in {counted(len(slots), 'slot')}."
                draft.report(Problem("error", message, level, path))


def take_own_entries(draft: AnyDraft) -> None:
    """Put the user's features, gear and bonuses in force."""
    character = draft.character
    picked_at = {fold(feat): level for level, row in reversed(list(enumerate(draft.levels, 1))) for feat in row.feats}
    for feature in character.features:
        start = picked_at.get(fold(feature.name), feature.from_level)
        if start <= draft.level:
            name = feature.name.strip() or "Feature"
            draft.grant(name, feature.bonuses)
            draft.held.append(Held(name, feature.note, "Feat" if fold(feature.name) in picked_at else "Feature"))
    for item in character.gear:
        if item.equipped and item.quantity:
            draft.grant(item.name.strip() or "Gear", item.bonuses)
    for key, holders in (("features", character.features), ("gear", character.gear)):
        for index, holder in enumerate(holders):
            for position, effect in enumerate(holder.bonuses):
                if not effect.to:
                    message = f"Say what the bonus from {holder.name.strip() or 'a nameless entry'} applies to."
                    draft.report(Problem("todo", message, path=(key, index, "bonuses", position, "to")))
    for index, bonus in enumerate(character.bonuses):
        later = f"starts at level {bonus.from_level}" if bonus.from_level > draft.level else ""
        label = bonus.label.strip() or "Bonus"
        draft.grant(label, (bonus,), off=later if bonus.enabled else "switched off")
        if not bonus.to:
            draft.report(Problem("todo", f"Say what {label} applies to.", path=("bonuses", index, "to")))


def take_conditions(draft: AnyDraft) -> None:
    """Call after the traits that may cancel a condition are in force."""
    table = draft.rules.conditions
    active = dict.fromkeys(key for key in draft.character.conditions if key in table)
    immune = {key for trait in draft.traits for key in trait.ignores}
    waiting = list(active)
    while waiting:
        key = waiting.pop()
        for implied in () if key in immune else table[key].implies:
            if implied in table and implied not in active:
                active[implied] = None
                waiting.append(implied)
    cancelled = {key: trait for trait in (*draft.traits, *(table[key] for key in active)) for key in trait.ignores}
    for key in active:
        if key in cancelled:
            draft.grant(table[key].name, table[key].bonuses, off=f"canceled by {cancelled[key].name}")
        else:
            draft.conditions.append(key)
            draft.take(table[key])


def add_abilities(
    draft: AnyDraft,
    increases: Callable[[str], Iterable[Term | None]] = lambda ability: (),
    zeroed: Mapping[str, str] | None = None,
) -> None:
    """Scores and modifiers. `zeroed` names what sets an ability's score to 0."""
    for key, ability in draft.rules.abilities.items():
        base = Term("Base", draft.base_scores.scores[key])
        score = draft.stat(f"score.{key}", ability.name, base, *increases(key), signed=False)
        if zeroed and key in zeroed:
            score = draft.amend(score, Term(zeroed[key], -score.total))
        from_score = Term(f"Score of {score.total}", modifier_of(score.total), source=score.id)
        modifier = draft.stat(f"modifier.{key}", f"{ability.name} modifier", from_score)
        draft.modifiers[key] = Term(ability.name, modifier.total, source=modifier.id)


def add_plain_checks(draft: AnyDraft, make: Callable[[str, str, str], Stat]) -> None:
    """A check for each ability. `make` takes a stat id, a name and the ability."""
    abilities = draft.rules.abilities.items()
    draft.section(
        "Ability checks", [draft.offer(make(f"check.{key}", f"{it.name} check", key)) for key, it in abilities]
    )


def add_skills(draft: AnyDraft, make: Callable[[str, str, str], Stat]) -> None:
    """A check for each skill, listed by name. `make` takes a stat id, a name and the ability."""
    skills = sorted(draft.rules.skills.items(), key=lambda pair: pair[1].name.casefold())
    draft.section("Skills", [draft.offer(make(f"skill.{key}", skill.name, skill.ability)) for key, skill in skills])


def add_typed_hit_points(draft: AnyDraft) -> None:
    draft.ask_each_level("hp", "Type the hit points that this level adds.", column="HP")
    typed = enumerate(draft.levels[: draft.level], 1)
    draft.stat("hp", "Hit points", *(Term(f"Level {level}", row.hp) for level, row in typed if row.hp), signed=False)
    draft.tiles.append(Tile("HP", "hp"))


def add_own_pools(draft: AnyDraft) -> None:
    for trait in draft.traits:
        if trait.daily_uses:
            draft.pools.append(Pool(slug(trait.name), trait.name, trait.daily_uses))
    taken = {pool.id for pool in draft.pools}
    for pool in draft.character.pools:
        name = pool.name.strip() or "Pool"
        draft.pools.append(Pool(_fresh_id(name, taken), name, pool.size))


def named_attacks(attacks: Iterable[A], weapon_name: Callable[[A], str]) -> Iterator[tuple[str, str, A]]:
    """Each attack with an id of its own and a name."""
    taken: set[str] = set()
    for attack in attacks:
        name = attack.name.strip() or weapon_name(attack) or "Attack"
        yield _fresh_id(name, taken), name, attack


def _fresh_id(name: str, taken: set[str]) -> str:
    key = slug(name) or "unnamed"
    while key in taken:
        key = f"{key}-{len(taken) + 1}"
    taken.add(key)
    return key


def dice_or_none(text: str) -> Expression | None:
    """Bad dice are reported by the audit; the attack then has no damage."""
    try:
        return parse(text)
    except DiceError:
        return None
