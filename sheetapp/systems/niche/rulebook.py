"""The shapes of Niche D20's tables and switches."""

from collections.abc import Mapping
from typing import Annotated, Literal

from sheetapp.rules.character import Dice
from sheetapp.rules.draft import Draft
from sheetapp.rules.rulebook import Entry, Rulebook, Skill, Switches, Trait
from sheetapp.rules.schema import STATS, Ask, Record
from sheetapp.systems.niche.character import NicheCharacter

HitDie = Annotated[int, Ask(help="The number of its sides.", low=2, high=100)]
CastingRate = Annotated[Literal["1/2", "3/4", "1"], Ask(help="Base casting bonus per level, for a class that casts.")]
OneAbility = Annotated[str, Ask(table="abilities")]
Targets = Annotated[str, Ask("Applies to", table=STATS, style="targets")]


class NicheSwitches(Switches, frozen=True):
    attacker_wins_ties: Annotated[
        bool, Ask("The attacker wins ties", "If off, equal totals in an opposed roll go to the defender.")
    ] = True
    static_defenses: Annotated[
        bool, Ask(help="Against an attacker who rolls, the defender's die always counts as 10.")
    ] = False
    first_save_points: Annotated[
        int, Ask("Save points at level 1", "The cap on one save stays as it is.", low=0, high=99)
    ] = 4
    later_save_points: Annotated[
        int, Ask("Save points at later levels", "What each level after the first gives.", low=0, high=99)
    ] = 2


class NicheClass(Entry, frozen=True):
    type: Annotated[
        Literal["martial", "hybrid", "magic"],
        Ask(help="Sets the attack bonus and pool. Hybrid and magic classes cast."),
    ] = "martial"
    hit_die: HitDie = 10
    casting_abilities: Annotated[tuple[str, ...], Ask(help="The first is the default.", table="abilities")] = ()
    casting_rate: CastingRate = "1/2"
    by_bloodline: Annotated[bool, Ask(help="A bloodline replaces the hit die and the casting rate.")] = False
    free_rank: Annotated[str, Ask("Free rank in", "One for each level in the class.", table="skills")] = ""
    chosen_free_rank: Annotated[bool, Ask("Free rank in a chosen physical skill")] = False
    extra_prowess: Annotated[bool, Ask("Extra Spell Prowess", "1 more per three levels in the class.")] = False

    @property
    def casts(self) -> bool:
        return self.type != "martial"

    def describe(self) -> str:
        facts = [self.type.title(), "hit die by bloodline" if self.by_bloodline else f"hit die d{self.hit_die}"]
        if self.casts and self.casting_abilities:
            rate = "" if self.by_bloodline else f" at rate {self.casting_rate}"
            facts.append(f"casts with {' or '.join(map(str.title, self.casting_abilities))}{rate}")
        return f"{', '.join(facts)}. {self.note}".strip()

    def missing(self) -> str:
        return "a casting ability" if self.casts and not self.casting_abilities else ""


class Bloodline(Entry, frozen=True):
    hit_die: HitDie = 8
    casting_rate: CastingRate = "1/2"

    def describe(self) -> str:
        return f"Hit die d{self.hit_die}, casting rate {self.casting_rate}. {self.note}".strip()


class Heritage(Trait, frozen=True):
    raises: Annotated[tuple[str, ...], Ask("+2 to", table="abilities")] = ()
    lowers: Annotated[tuple[str, ...], Ask("−2 to", table="abilities")] = ()
    chosen_bonus: Annotated[bool, Ask("+2 to a score of the player's choice")] = False
    size: Literal["small", "medium", "large"] = "medium"
    speed: Annotated[int, Ask(help="In feet.", low=0, high=999)] = 30
    natural_armor: Annotated[int, Ask(low=0, high=99)] = 0
    extra_feat_slots: Annotated[int, Ask(help="At level 1.", low=0, high=9)] = 0

    def describe(self) -> str:
        facts = [f"+2 {key[:3].title()}" for key in self.raises] + [f"−2 {key[:3].title()}" for key in self.lowers]
        facts += ["+2 to one score"] * self.chosen_bonus
        return f"{', '.join((*facts, self.size.title(), f'{self.speed} ft'))}. {super().describe()}".strip()


class Shield(Entry, frozen=True):
    bonus: Annotated[int, Ask("AC bonus", low=0, high=99)] = 1
    rating: Annotated[int, Ask("Strength rating", "The Strength modifier that it takes.", low=0, high=99)] = 0

    def describe(self) -> str:
        return f"AC +{self.bonus}, strength rating {self.rating}. {self.note}".strip()


class Armor(Shield, frozen=True):
    heavy: Annotated[bool, Ask(help="Heavy armor removes a positive Agility modifier from AC.")] = False

    def describe(self) -> str:
        return f"{'Heavy, no Agility bonus' if self.heavy else 'Light'}: {super().describe()}"


class Weapon(Entry, frozen=True):
    use: Annotated[
        Literal["light", "one-handed", "two-handed", "thrown", "bow", "crossbow"],
        Ask("Kind", "All but a crossbow add Strength to damage."),
    ] = "one-handed"
    dice: Dice = ""
    threat: Annotated[int, Ask("Threatens from", "The lowest die that can be critical.", low=2, high=20)] = 20
    multiplier: Annotated[int, Ask("Critical multiplier", low=1, high=10)] = 2
    finesse: Annotated[bool, Ask(help="Counts as light for Weapon Finesse and Agile Strike.")] = False

    def describe(self) -> str:
        facts = (
            self.use.capitalize(),
            "finesse" * self.finesse,
            self.dice,
            critical_text(self.threat, self.multiplier),
        )
        return f"{', '.join(filter(None, facts))}. {self.note}".strip()


def critical_text(threat: int, multiplier: int) -> str:
    return f"{threat}{'–20' * (threat < 20)}/×{multiplier}"


class StandIn(Record, frozen=True):
    """One ability may replace another, and does whenever it is better."""

    to: Targets = ""
    ability: OneAbility = ""
    instead_of: OneAbility = ""
    finesse_only: Annotated[bool, Ask("Only with light and finesse weapons")] = False


class AddedAbility(Record, frozen=True):
    to: Targets = ""
    ability: OneAbility = ""
    when: Annotated[str, Ask("Only when", 'Makes it situational, such as "against fear".')] = ""
    unarmored_only: Annotated[bool, Ask("Only with no armor", "A shield is fine if its rating is met.")] = False


class Feat(Trait, frozen=True):
    stand_ins: Annotated[tuple[StandIn, ...], Ask("Abilities that may stand in")] = ()
    added_abilities: Annotated[tuple[AddedAbility, ...], Ask("Ability modifiers added")] = ()

    def missing(self) -> str:
        if not all(it.to and it.ability and it.instead_of for it in self.stand_ins):
            return "a stat and two abilities for each stand-in"
        if not all(it.to and it.ability for it in self.added_abilities):
            return "a stat and an ability for each added modifier"
        return super().missing()


class Perk(Feat, frozen=True):
    size: Literal["minor", "major"] = "minor"

    def describe(self) -> str:
        return f"{self.size.title()}. {super().describe()}".strip()


class NicheSkill(Skill, frozen=True):
    ranks: Annotated[
        Literal["", "physical", "mental"], Ask("Kind of ranks", "Which ranks buy it.", blank="As its ability")
    ] = ""

    @property
    def physical(self) -> bool:
        return self.ranks == "physical" if self.ranks else self.ability in PHYSICAL_ABILITIES


PHYSICAL_ABILITIES = ("strength", "agility", "endurance")
MENTAL_ABILITIES = ("intelligence", "focus", "psyche")


class NicheRulebook(Rulebook, frozen=True):
    switches: NicheSwitches = NicheSwitches()
    classes: Mapping[str, NicheClass] = {}
    skills: Mapping[str, NicheSkill] = {}
    feats: Mapping[str, Feat] = {}
    heritages: Mapping[str, Heritage] = {}
    bloodlines: Mapping[str, Bloodline] = {}
    armor: Mapping[str, Armor] = {}
    shields: Mapping[str, Shield] = {}
    weapons: Mapping[str, Weapon] = {}
    perks: Mapping[str, Perk] = {}


NicheDraft = Draft[NicheCharacter, NicheRulebook]
