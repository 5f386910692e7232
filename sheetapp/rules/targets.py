"""What a bonus can be given to: stats, and groups of them."""

from collections.abc import Mapping

from sheetapp.rules.ledger import groups_of
from sheetapp.rules.lexicon import Lexicon, Option
from sheetapp.rules.names import title
from sheetapp.rules.schema import STATS
from sheetapp.rules.stats import Stat

_FIRST = ("save", "defense", "ac", "attack")
"""What bonuses are most often given to."""
_GROUPS = {
    "score": "Every ability score",
    "modifier": "Every ability modifier",
    "base": "Every base save",
    "save": "Every save",
    "defense": "Every defense",
    "attack": "Every attack",
    "attack.spell": "Every spell attack",
    "save_attack": "Every save attack",
    "spell_dc": "Every spell DC",
    "spell_level": "Every highest spell level",
    "damage": "All weapon damage",
    "skill": "Every skill",
    "check": "Every ability check",
    "pool": "Every pool",
}


def target_options(stats: Mapping[str, str], aliases: Mapping[str, tuple[str, ...]]) -> tuple[Option, ...]:
    """`stats` are ids with names, and `aliases` other words for an id's last part.

    Attacks and damage are always offered: they may come later.
    """
    options: dict[str, Option] = {}
    for stat_id in (*stats, "attack", "damage"):
        for key in groups_of(stat_id):
            name = stats.get(key) or _GROUPS.get(key) or title(key)
            group, dot, last = key.rpartition(".")
            others = (f"{group}.{alias}" for alias in aliases.get(last, ()) if dot)
            options.setdefault(key, Option(key, name, key, (name.removesuffix(" save"), f"{name} save", *others)))
    return tuple(sorted(options.values(), key=lambda option: not option.id.startswith(_FIRST)))


def with_own_targets(lexicon: Lexicon, stats: Mapping[str, Stat]) -> Lexicon:
    """The lexicon, also offering the stats that only this sheet has, such as those of its attacks."""

    def listing(table: str) -> tuple[Option, ...]:
        own = (Option(key, stat.name, key) for key, stat in stats.items() if lexicon.find(STATS, key) != key)
        return (*lexicon.options(table), *(own if table == STATS else ()))

    return Lexicon(listing)
