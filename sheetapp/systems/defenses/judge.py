"""Who wins a Defenses roll."""

from sheetapp.rules.checks import Clash, Verdict, judge_totals


def judge(clash: Clash, attack_die: int, defense_die: int) -> Verdict:
    if clash.kind == "attack" and attack_die in (1, 20):
        return Verdict(attack_die == 20, f"A natural {attack_die} always {'hits' if attack_die == 20 else 'misses'}.")
    if clash.kind == "save" and defense_die in (1, 20):
        return Verdict(defense_die == 1, f"A natural {defense_die} always {'fails' if defense_die == 1 else 'saves'}.")
    return judge_totals(clash, attack_die, defense_die)
