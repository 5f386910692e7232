"""What a Nightfall player answers, and the shapes of the game's tables and switches."""

from collections.abc import Mapping
from typing import Annotated, Literal

from sheetapp.rules.character import Attack, Character, Choices, Dice, Level
from sheetapp.rules.draft import Draft
from sheetapp.rules.rulebook import Entry, Rulebook, Switches, Trait
from sheetapp.rules.schema import STATS, Ask

_USE_HELP = "A finesse weapon may attack with Dexterity, and a thrown one with Strength."


def is_miscellaneous(stat_id: str) -> bool:
    """Whether it is a check that is neither an attack nor a save."""
    return stat_id in ("initiative", "concentration", "dispel") or stat_id.startswith(("skill.", "check."))


def can_be_marked(stat_id: str) -> bool:
    return is_miscellaneous(stat_id) or stat_id.startswith("save.")


class NightfallChoices(Choices, frozen=True):
    speed: Annotated[int | None, Ask(help="In feet. The rules leave the number to your table.", low=0, high=999)] = None
    proficient: Annotated[
        tuple[str, ...], Ask("Proficient in", "+4 to each. Classes and feats add theirs by themselves.", table=STATS)
    ] = ()
    specialized: Annotated[
        tuple[str, ...],
        Ask("Specialized in", "+8 instead of +4, for a rogue, ranger, bard or artificer.", table=STATS),
    ] = ()


class NightfallLevel(Level, frozen=True):
    abilities: Annotated[dict[str, int], Ask(keys="abilities")] = {}
    feature: Annotated[str, Ask("Class feature", "Each class has a signature feature at its levels 1 and 2.")] = ""


class NightfallAttack(Attack, frozen=True):
    weapon: Annotated[str, Ask(table="weapons", blank="Your own")] = ""
    use: Annotated[
        Literal["", "melee", "finesse", "ranged", "thrown"], Ask("Used as", _USE_HELP, blank="As usual for the weapon")
    ] = ""
    dice: Annotated[
        str, Ask("Damage dice", "Replaces the weapon's.", style="dice", blank="As usual for the weapon")
    ] = ""
    damage_ability: Annotated[str, Ask(table="abilities", blank="Strength")] = ""
    proficient: bool = True


class NightfallCharacter(Character, frozen=True):
    choices: NightfallChoices = NightfallChoices()
    levels: tuple[NightfallLevel, ...] = ()
    attacks: tuple[NightfallAttack, ...] = ()


class NightfallSwitches(Switches, frozen=True):
    natural_1_misses: Annotated[
        bool, Ask("A natural 1 always misses", "If off, an attack's 1 hits when its total reaches the AC.")
    ] = False
    every_class_gives_save: Annotated[
        bool, Ask("Every class gives its save", "If off, only the first class makes you proficient in a save.")
    ] = False
    increase_points: Annotated[
        int, Ask("Points per ability increase", "They may go on one score or several.", low=0, high=99)
    ] = 2


class NightfallClass(Entry, frozen=True):
    kind: Annotated[Literal["martial", "caster"], Ask(help="Casters gain spell levels and martials extra attacks.")] = (
        "martial"
    )
    save: Annotated[str, Ask("Proficient save", table="saves")] = ""
    casting_ability: Annotated[str, Ask(help="For a caster.", table="abilities")] = ""
    specializes: Annotated[bool, Ask("May specialize", "+8 instead of +4 on chosen checks.")] = False

    def describe(self) -> str:
        casting = f"casts with {self.casting_ability.title()}" if self.kind == "caster" and self.casting_ability else ""
        save = f"proficient in {self.save.title()}" if self.save else ""
        facts = (self.kind.title(), casting, save, "may specialize" * self.specializes)
        return f"{', '.join(filter(None, facts))}. {self.note}".strip()

    def missing(self) -> str:
        return "a casting ability" if self.kind == "caster" and not self.casting_ability else ""


class Weapon(Entry, frozen=True):
    use: Annotated[Literal["melee", "finesse", "ranged", "thrown"], Ask("Kind", _USE_HELP)] = "melee"
    dice: Dice = ""

    def describe(self) -> str:
        return f"{self.use.title()}, damage {self.dice or 'not set'}. {self.note}".strip()


class Feat(Trait, frozen=True):
    proficient: Annotated[tuple[str, ...], Ask("Makes proficient in", table=STATS)] = ()

    def missing(self) -> str:
        groups = [key for key in self.proficient if not can_be_marked(key)]
        return (
            f"a single save, skill or other check to make proficient, not {groups[0]}" if groups else super().missing()
        )


class NightfallRulebook(Rulebook, frozen=True):
    switches: NightfallSwitches = NightfallSwitches()
    classes: Mapping[str, NightfallClass] = {}
    feats: Mapping[str, Feat] = {}
    weapons: Mapping[str, Weapon] = {}


NightfallDraft = Draft[NightfallCharacter, NightfallRulebook]
