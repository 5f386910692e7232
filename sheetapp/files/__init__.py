"""File formats, safe saving, recovery and rosters."""
