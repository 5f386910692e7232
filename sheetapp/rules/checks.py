"""What can be rolled, and what a game's judge is given and gives back."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

from sheetapp.dice.expression import Expression

ContestKind = Literal["save", "attack", "plain"]
Opposition = Literal["roll", "fixed"]
EffectKind = Literal["half", "partial", "negates"]
Suffers = Literal["none", "half", "partial", "full"]

EFFECT_NAMES: dict[EffectKind, str] = {
    "half": "Save for half",
    "partial": "Save for partial",
    "negates": "Save negates",
}


def damage_id(attack_id: str) -> str:
    """The stat that holds an attack's damage bonus."""
    return f"damage.{attack_id.rpartition('.')[2]}"


class Damage(Struct, frozen=True):
    normal: Expression
    critical: Expression
    threat: int = 20
    """The lowest natural roll that threatens a critical."""
    note: str = ""
    """How a critical works, for the sheet."""


class Guard(Struct, frozen=True):
    """A feat, such as Evasion, that changes what a save lets through."""

    name: str
    made: Mapping[EffectKind, Suffers] = {}
    failed: Mapping[EffectKind, Suffers] = {}
    immune: bool = False
    """No roll is needed."""
    forced: str = ""
    """It works only when the effect forces this ability."""
    off: str = ""
    """A sentence on what is blocked, and by what."""


class Check(Struct, frozen=True):
    stat: str
    kind: ContestKind
    defends: bool = False
    rolls: bool = True
    """False for a fixed number, such as a defense or a spell DC."""
    against: tuple[Opposition, ...] = ("fixed", "roll")
    """What the other side may be, the usual one first."""
    abilities: tuple[str, ...] = ()
    """Abilities that the player or the effect may name."""
    may_yield: bool = False
    damage: Damage | None = None
    guard: Guard | None = None

    @property
    def opposed(self) -> bool:
        """Whether the other side usually rolls too."""
        return self.against[0] == "roll"

    def meets(self, other: "Check") -> bool:
        """Whether two characters can roll these checks against each other."""
        return self.kind == other.kind and (self.kind == "plain" or self.defends != other.defends)


class Clash(Struct, frozen=True):
    """All that a judge needs besides the dice. A side that rolls no die has its whole number as its bonus."""

    kind: ContestKind
    attack: int
    defense: int
    threat: int
    switches: Any


class Verdict(Struct, frozen=True):
    lands: bool
    """The attacker wins."""
    reason: str
    degrees: int | None = None
    critical: bool = False


Judge = Callable[[Clash, int, int], Verdict]
"""Takes the attacker's and the defender's kept dice, with 0 for a side that rolls none."""


def judge_totals(clash: Clash, attack_die: int, defense_die: int) -> Verdict:
    """Whoever rolls must reach the other's number. If both roll, the attacker must."""
    lead = clash.attack + attack_die - clash.defense - defense_die
    if attack_die:
        return Verdict(lead >= 0, "The total reaches the number." if lead >= 0 else "The total falls short.")
    return Verdict(lead > 0, "The total falls short of the DC." if lead > 0 else "The total reaches the DC.")
