"""What a Niche D20 player answers."""

from typing import Annotated, Literal

from sheetapp.rules.character import Attack, Character, Choices, Level
from sheetapp.rules.schema import Ask

_USUAL = "As usual for the weapon"
_UNTRAINED = "If not, its bonus is 1 lower and its strength rating is doubled."


class NicheChoices(Choices, frozen=True):
    heritage: Annotated[str, Ask(help="Changes scores, size and speed, and gives traits.", table="heritages")] = ""
    heritage_ability: Annotated[
        str, Ask("Heritage bonus", "The score that your heritage raises by 2.", table="abilities")
    ] = ""
    casting_ability: Annotated[
        str, Ask(help="Each of your classes casts with it if it can.", table="abilities", blank="Each class's own")
    ] = ""
    bloodline: Annotated[str, Ask(help="Sets a sorcerer's hit die and casting rate.", table="bloodlines")] = ""
    free_skill: Annotated[
        str, Ask(help="The physical skill in which each magus level gives a free rank.", table="skills")
    ] = ""
    armor: Annotated[str, Ask(help="Adds to AC. Your Strength modifier should meet its rating.", table="armor")] = ""
    armor_proficient: Annotated[bool, Ask("Proficient with the armor", _UNTRAINED)] = True
    shield: Annotated[str, Ask(help="Adds to AC. Its rating adds to the armor's.", table="shields")] = ""
    shield_proficient: Annotated[bool, Ask("Proficient with the shield", _UNTRAINED)] = True
    perks: Annotated[
        tuple[str, ...], Ask(help="One major and two minor. You may type any other.", table="perks", open=True)
    ] = ()
    drawbacks: Annotated[
        tuple[str, ...], Ask(help="Optional: one major or two minor. Type their names.", open=True)
    ] = ()


class NicheLevel(Level, frozen=True):
    saves: Annotated[dict[str, int], Ask(keys="saves")] = {}
    abilities: Annotated[dict[str, int], Ask(keys="abilities")] = {}
    skills: Annotated[dict[str, int], Ask(keys="skills")] = {}
    extra_feat_slots: Annotated[int, Ask(help="Slots that a class or perk grants at this level.", low=0, high=99)] = 0


class NicheAttack(Attack, frozen=True):
    weapon: Annotated[str, Ask(table="weapons", blank="Your own")] = ""
    use: Annotated[
        Literal["", "light", "one-handed", "two-handed", "thrown", "bow", "crossbow"],
        Ask("Used as", "In two hands it adds half as much Strength again, unless light.", blank=_USUAL),
    ] = ""
    dice: Annotated[
        str, Ask("Damage dice", "Replaces the weapon's, which are for Medium size.", style="dice", blank=_USUAL)
    ] = ""
    enhancement: Annotated[int, Ask(help="Adds to attack and damage. A critical multiplies it.", low=0, high=99)] = 0
    threat: Annotated[
        int | None,
        Ask(
            "Threatens from", "The lowest die that can be critical, if not the weapon's.", low=2, high=20, blank=_USUAL
        ),
    ] = None
    multiplier: Annotated[
        int | None, Ask("Critical multiplier", "If not the weapon's.", low=1, high=10, blank=_USUAL)
    ] = None


class NicheCharacter(Character, frozen=True):
    choices: NicheChoices = NicheChoices()
    levels: tuple[NicheLevel, ...] = ()
    attacks: tuple[NicheAttack, ...] = ()
