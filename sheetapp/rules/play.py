"""What happens to hit points and pools at the table."""

from msgspec.structs import replace

from sheetapp.rules.character import MAX_HIT_POINTS, Play
from sheetapp.rules.sheet import Sheet


def damaged(play: Play, amount: int) -> Play:
    """Temporary hit points are lost first."""
    absorbed = min(play.temporary, amount)
    damage = min(MAX_HIT_POINTS, play.damage + amount - absorbed)
    return replace(play, temporary=play.temporary - absorbed, damage=damage)


def healed(play: Play, amount: int) -> Play:
    return replace(play, damage=max(0, play.damage - amount))


def rested(sheet: Sheet) -> Play:
    """After a long rest."""
    play = sheet.character.play
    return replace(healed(play, play.damage if sheet.rest_heals is None else max(0, sheet.rest_heals)), spent={})


def hit_point_text(sheet: Sheet) -> str:
    """Such as "41 / 64 +5", with temporary points last."""
    temporary = sheet.character.play.temporary
    return f"{sheet.hit_points} / {sheet.stats['hp'].total}" + (f" +{temporary}" if temporary else "")
