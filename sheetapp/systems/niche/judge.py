"""Who wins a Niche D20 roll."""

from sheetapp.rules.checks import Clash, Verdict

STATIC_DIE = 10
DEGREE = 5
WIDE_MARGIN = 20


def judge(clash: Clash, attack_die: int, defense_die: int) -> Verdict:
    static = bool(clash.switches.static_defenses and clash.kind != "plain" and attack_die and defense_die)
    if static:
        defense_die = STATIC_DIE
    lead = clash.attack + attack_die - clash.defense - defense_die
    lands, reason = _by_dice(clash, attack_die, defense_die, lead) or _by_totals(clash, attack_die, defense_die, lead)
    critical = lands and clash.kind == "attack" and _is_critical(clash.threat, attack_die, defense_die, lead)
    if critical:
        reason += f" It wins by {WIDE_MARGIN} or more." if lead >= WIDE_MARGIN else " The die is in the threat range."
    if static:
        reason = f"Static defenses: the defender's die counts as {STATIC_DIE}. {reason}"
    return Verdict(lands, reason, max(0, lead if lands else -lead) // DEGREE, critical)


def _by_dice(clash: Clash, attack_die: int, defense_die: int, lead: int) -> tuple[bool, str] | None:
    """What a natural 1 or 20 decides, if anything."""
    if clash.kind == "plain" or attack_die == defense_die:
        return None
    if attack_die == 1:
        return False, "The attacker's natural 1 always loses."
    if defense_die == 20:
        return False, "The defender's natural 20 always wins."
    if attack_die != 20 and defense_die != 1:
        return None
    if clash.kind == "attack" and lead <= -WIDE_MARGIN:
        return False, f"An attack that loses by {WIDE_MARGIN} or more misses, whatever the dice."
    cause = "The attacker's natural 20 always wins." if attack_die == 20 else "The defender's natural 1 always loses."
    return True, cause + " Exposed items may be damaged." * (clash.kind == "save")


def _by_totals(clash: Clash, attack_die: int, defense_die: int, lead: int) -> tuple[bool, str]:
    if not attack_die:
        return lead > 0, "The total falls short of the DC." if lead > 0 else "The total reaches the DC."
    if not defense_die:
        return lead >= 0, "The total reaches the number." if lead >= 0 else "The total falls short."
    lands = lead > 0 or (lead == 0 and clash.switches.attacker_wins_ties)
    reason = "The higher total wins." if lead else f"A tie goes to the {'attacker' if lands else 'defender'}."
    if clash.kind != "plain" and attack_die == defense_die and attack_die in (1, 20):
        reason = f"Both rolled a natural {attack_die}, so the totals decide. {reason}"
    return lands, reason


def _is_critical(threat: int, attack_die: int, defense_die: int, lead: int) -> bool:
    if defense_die == 20:
        return lead >= WIDE_MARGIN  # only another natural 20 hits at all
    return lead >= WIDE_MARGIN or (attack_die >= threat and lead >= 0)
