"""Perks and feats that let one ability replace another, or add it on top."""

from collections.abc import Mapping

from sheetapp.rules.character import Effect
from sheetapp.rules.ledger import reaches
from sheetapp.rules.stats import Term
from sheetapp.systems.niche.rulebook import Feat, NicheDraft


class Modifiers:
    """The draft's ability modifiers as they now stand, and what may replace them."""

    def __init__(self, draft: NicheDraft) -> None:
        self._terms: Mapping[str, Term] = dict(draft.modifiers)
        self._offers = [(it, offer) for it in draft.traits if isinstance(it, Feat) for offer in it.stand_ins]

    def term(self, stat_id: str, usual: str, finesse: bool = False) -> Term:
        """The usual ability's modifier, or the best one that may stand in for it here."""
        best = self._terms.get(usual) or Term("No ability", 0)
        for feat, offer in self._offers:
            other = self._terms.get(offer.ability)
            applies = offer.instead_of == usual and (finesse or not offer.finesse_only) and reaches(offer.to, stat_id)
            if applies and other and other.amount > best.amount:
                best = Term(f"{other.label} ({feat.name})", other.amount, source=other.source, house=feat.house)
        return best


def ability_of(term: Term) -> str:
    return term.source.removeprefix("modifier.")


def grant_added_abilities(draft: NicheDraft, hindrance: str) -> None:
    """`hindrance` says why the character does not count as unarmored."""
    for feat in draft.traits:
        for added in feat.added_abilities if isinstance(feat, Feat) else ():
            modifier = draft.modifier(added.ability)
            effect = Effect(to=added.to, amount=modifier.amount, when=added.when)
            draft.grant(f"{modifier.label} ({feat.name})", (effect,), feat.house, hindrance * added.unarmored_only)
