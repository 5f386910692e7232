"""Proficiency and specialization, and the one formula that every check follows."""

from collections.abc import Mapping

from sheetapp.rules.lexicon import Option
from sheetapp.rules.questions import Problem
from sheetapp.rules.schema import STATS
from sheetapp.rules.stats import Stat, Term
from sheetapp.systems.nightfall.records import Feat, NightfallDraft, can_be_marked, is_miscellaneous

PROFICIENT = Term("Proficient", 4)


class Training:
    """Make one after the character's feats are in force."""

    def __init__(self, draft: NightfallDraft) -> None:
        self._draft = draft
        self.half = Term("Half the level", draft.level // 2)
        choices, rules = draft.character.choices, draft.rules
        self._proficient = dict.fromkeys(choices.proficient, PROFICIENT)
        for feat in draft.traits:
            if isinstance(feat, Feat):
                self._proficient |= dict.fromkeys(feat.proficient, _proficient_by(feat.name, feat.house))
        classes = [rules.classes[key] for key in draft.class_levels]
        for taken in reversed(classes if rules.switches.every_class_gives_save else classes[:1]):
            house = taken.house or taken.save != classes[0].save
            self._proficient[f"save.{taken.save}"] = _proficient_by(taken.name, house)
        self._specialist = any(taken.specializes for taken in classes)

    def check(self, stat_id: str, name: str, ability: str, trained_as: str = "") -> Stat:
        """`trained_as` names the check whose proficiency this one shares."""
        key = trained_as or stat_id
        training = self._proficient.get(key)
        specialized = self._specialist and is_miscellaneous(key) and key in self._draft.character.choices.specialized
        if training and specialized:
            training = Term("Specialized", 8)
        return self.roll(stat_id, name, ability, training)

    def roll(self, stat_id: str, name: str, ability: str, training: Term | None = PROFICIENT) -> Stat:
        return self._draft.stat(stat_id, name, self._draft.modifier(ability), self.half, training, ability=ability)

    def ask(self) -> None:
        """Call once every stat is on the sheet."""
        draft = self._draft
        names = {option.id: option.name for option in draft.lexicon.options(STATS)}
        draft.ask("proficient", options=tuple(Option(key, name) for key, name in names.items() if can_be_marked(key)))
        for index, key in enumerate(draft.character.choices.proficient):
            if key in names and not can_be_marked(key) and not key.startswith("attack."):
                message = f'"{names[key]}" is not a single check, so proficiency in it is not counted.'
                draft.report(Problem("error", message, path=("choices", "proficient", index), removable=True))
        self._ask_specialized(names)

    def _ask_specialized(self, names: Mapping[str, str]) -> None:
        """A mark that waits for a planned class or feat is no error: it counts from that level."""
        draft = self._draft
        rules, chosen = draft.rules, draft.character.choices.specialized
        specialists = {key: taken.name for key, taken in rules.classes.items() if taken.specializes}
        may_specialize = any(row.class_id in specialists for row in draft.levels)
        if not may_specialize and not chosen:
            return
        feats = (rules.feats[key] for row in draft.levels for key in row.feats if key in rules.feats)
        trained = {*self._proficient, *(key for feat in feats for key in feat.proficient)}

        def obstacle(key: str) -> str:
            if not may_specialize:
                return f"Only these classes specialize: {', '.join(specialists.values())}."
            if not is_miscellaneous(key):
                return "Only a check that is neither an attack nor a save can be specialized."
            return "" if key in trained else "Specializing takes proficiency first."

        options = tuple(Option(key, name) for key, name in names.items() if is_miscellaneous(key))
        draft.ask("specialized", options=options, refusals={it.id: why for it in options if (why := obstacle(it.id))})
        for index, key in enumerate(chosen):
            if (key in names or key in draft.stats) and (why := obstacle(key)):
                message = f"Specialization in {names.get(key, key)} is not counted. {why}"
                draft.report(Problem("error", message, path=("choices", "specialized", index), removable=True))


def _proficient_by(source: str, house: bool) -> Term:
    return Term(f"Proficient: {source}", PROFICIENT.amount, house=house)
