"""Adds up stats from their own terms and the bonuses that reach them."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from sheetapp.rules.character import Effect
from sheetapp.rules.names import fold, slug
from sheetapp.rules.reading import targets
from sheetapp.rules.stats import Stat, Term, stack

Veto = Callable[[Term], str]
"""Says why a term does not count toward one stat; empty if it does."""


@lru_cache(maxsize=4096)
def groups_of(stat_id: str) -> tuple[str, ...]:
    """The id and each group that it is in: `save.mental.focus` is in `save` and `save.mental`."""
    parts = stat_id.split(".")
    return tuple(".".join(parts[: count + 1]) for count in range(len(parts)))


@lru_cache(maxsize=4096)
def _keys(stat_id: str) -> tuple[str, ...]:
    return groups_of(fold(stat_id))


def reaches(to: str, stat_id: str) -> bool:
    """Whether a list of targets names the stat or a group that it is in."""
    return any(fold(target) in _keys(stat_id) for target in targets(to))


class Ledger:
    """A bonus must be granted before the stats that it reaches are added up."""

    def __init__(self, situations: frozenset[str]) -> None:
        self.situations = situations
        self.stats: dict[str, Stat] = {}
        self._granted: list[Term] = []
        self._reach: dict[str, list[int]] = {}

    def grant(self, label: str, effects: Iterable[Effect], house: bool = False, off: str = "") -> None:
        """`off` says why the effects are listed but not counted."""
        for effect in effects:
            term = Term(label, effect.amount, type=slug(effect.type), house=house)
            term = term.dropped(off) if off else self.only(effect.when, term)
            for target in targets(effect.to):
                self._reach.setdefault(fold(target), []).append(len(self._granted))
            self._granted.append(term)

    def only(self, when: str, term: Term) -> Term:
        """The term, limited to a situation if one is given."""
        when = " ".join(when.split())
        if not when:
            return term
        counted = when in self.situations
        return replace(term, when=when, counted=counted, why="" if counted else f"only {when}")

    def stat(
        self,
        stat_id: str,
        name: str,
        *terms: Term | None,
        signed: bool = True,
        ability: str = "",
        veto: Veto | None = None,
    ) -> Stat:
        """Add up a stat and put it on the sheet."""
        listed = [term for term in terms if term]
        reaching = [index for key in _keys(stat_id) if key in self._reach for index in self._reach[key]]
        listed += [self._granted[index] for index in sorted(set(reaching))]
        if veto:
            listed = [term.dropped(why) if (why := veto(term)) else term for term in listed]
        return self.put(Stat(stat_id, name, stack(listed), signed, ability))

    def put(self, stat: Stat) -> Stat:
        self.stats[stat.id] = stat
        return stat

    def amend(self, stat: Stat, term: Term) -> Stat:
        """Add a term that depends on the stat's own total, such as a floor or a halving."""
        return self.put(replace(stat, terms=(*stat.terms, term))) if term.amount else stat

    def at_least(self, stat: Stat, floor: int) -> Stat:
        return self.amend(stat, Term(f"At least {floor}", max(0, floor - stat.total)))

    def term(self, stat_id: str, label: str = "") -> Term:
        """A stat's total as a term of another stat."""
        stat = self.stats[stat_id]
        house = any(term.house and term.counted for term in stat.terms)
        return Term(label or stat.name, stat.total, source=stat_id, house=house)


def nonzero(label: str, amount: int, bonus_type: str = "", house: bool = False) -> Term | None:
    """A term, unless it would add nothing."""
    return Term(label, amount, type=bonus_type, house=house) if amount else None
