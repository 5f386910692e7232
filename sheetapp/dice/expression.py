"""Dice expressions such as `2d6+3`, `4d6kh3` and `d%`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from sheetapp.errors import InputError

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_CONSTANT = 1_000_000
MAX_LENGTH = 1000

Roller = Callable[[int], int]
"""Rolls one die with the given number of sides."""

_SIGN = re.compile(r"\s*([-+−–]?)\s*")
_PART = re.compile(r"([0-9]*)d([0-9]+|%)(?:\s*(kh|kl|k|dh|dl)([0-9]*))?|([0-9]+)", re.IGNORECASE)


class DiceError(InputError):
    """A bad expression. `position` counts characters from 0."""

    def __init__(self, cause: str, position: int) -> None:
        super().__init__(f"{cause} (at character {position + 1})")
        self.position = position


class Pool(Struct, frozen=True):
    """Like dice, of which `keep` count."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    sign: int = 1

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}d{self.sides}{kept}"


class Face(NamedTuple):
    value: int
    kept: bool


class Rolled(Struct, frozen=True):
    expression: "Expression"
    faces: tuple[tuple[Face, ...], ...]

    @property
    def total(self) -> int:
        pools = zip(self.expression.pools, self.faces, strict=True)
        return self.expression.constant + sum(
            pool.sign * face.value for pool, faces in pools for face in faces if face.kept
        )

    def __str__(self) -> str:
        """Every die, with dropped ones in parentheses."""
        shown = [", ".join(str(f.value) if f.kept else f"({f.value})" for f in faces) for faces in self.faces]
        return self.expression.joined([f"[{pool}]" for pool in shown])


class Expression(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        return self.joined([str(pool) for pool in self.pools])

    def joined(self, parts: list[str]) -> str:
        """One text for each pool, joined by the pools' signs and followed by the constant."""
        text = "".join(("-" if pool.sign < 0 else "+") + part for pool, part in zip(self.pools, parts, strict=True))
        if self.constant or not text:
            text += f"{self.constant:+d}"
        return text.removeprefix("+")

    @property
    def maximum(self) -> int:
        return self.constant + sum(pool.keep * (pool.sides if pool.sign > 0 else -1) for pool in self.pools)

    def plus(self, amount: int) -> "Expression":
        return Expression(self.pools, self.constant + amount)

    def repeated(self, times: int) -> "Expression":
        """The sum of `times` separate rolls."""
        pools: list[Pool] = []
        for pool in self.pools:
            if pool.keep == pool.count:
                pools.append(Pool(pool.count * times, pool.sides, pool.count * times, sign=pool.sign))
            else:
                pools += [pool] * times
        return Expression(tuple(pools), self.constant * times)

    def roll(self, roller: Roller) -> Rolled:
        faces = []
        for pool in self.pools:
            values = [roller(pool.sides) for _ in range(pool.count)]
            kept = set(sorted(range(pool.count), key=values.__getitem__, reverse=pool.highest)[: pool.keep])
            faces.append(tuple(Face(value, index in kept) for index, value in enumerate(values)))
        return Rolled(self, tuple(faces))


def parse(text: str) -> Expression:
    """Read an expression, or raise a DiceError that points at the fault."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"The limit is {MAX_LENGTH:,} characters", MAX_LENGTH)
    text = text.rstrip()
    pools: list[Pool] = []
    constant = position = 0
    while position < len(text) or not position:
        sign = _SIGN.match(text, position)
        assert sign  # every part of the pattern is optional
        if position and not sign[1]:
            raise DiceError("Expected + or -", sign.end())
        part = _PART.match(text, sign.end())
        if not part:
            raise DiceError("Expected dice, such as 2d6, or a number", sign.end())
        factor = 1 if sign[1] in ("", "+") else -1
        if part[5]:
            constant += factor * int(part[5])
            if abs(constant) > MAX_CONSTANT:
                raise DiceError(f"The limit for a number is {MAX_CONSTANT:,}", part.start())
        else:
            pools.append(_pool(part, factor))
            if sum(pool.count for pool in pools) > MAX_DICE:
                raise DiceError(f"The limit is {MAX_DICE:,} dice", part.start())
        position = part.end()
    return Expression(tuple(pools), constant)


def _pool(part: re.Match[str], sign: int) -> Pool:
    count = int(part[1] or 1)
    sides = 100 if part[2] == "%" else int(part[2])
    if count < 1:
        raise DiceError("Roll at least one die", part.start())
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 side to the limit of {MAX_SIDES:,} sides", part.start(2))
    if not part[3]:
        return Pool(count, sides, count, sign=sign)
    mode, number = part[3].lower(), int(part[4] or 1)
    keep = number if mode[0] == "k" else count - number
    if not 1 <= keep <= count:
        raise DiceError(f"Keep from 1 to {count} of the dice", part.start(3))
    return Pool(count, sides, keep, mode in ("k", "kh", "dl"), sign)


def random_roller(seed: int | None = None) -> Roller:
    import random

    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)
