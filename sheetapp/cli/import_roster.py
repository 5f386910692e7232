"""`sheetapp import`: a roster to character files."""

from argparse import Namespace

from sheetapp.cli.terminal import Terminal
from sheetapp.files.rosters import import_roster
from sheetapp.files.stored import load_rules
from sheetapp.rules.names import counted


def run(options: Namespace, terminal: Terminal) -> None:
    rules = load_rules(options.rules) if options.rules else None
    imported = import_roster(options.roster, options.output, rules, options.notes)
    terminal.say(*map(str, imported.written))
    for cause in imported.rejected:
        terminal.refuse(f"{options.roster}: {cause}")
    terminal.say(f"Imported {counted(len(imported.written), 'character')} into {options.output}")
    if columns := ", ".join(imported.skipped_columns):
        kept = f"Columns put into the notes: {columns}"
        terminal.say(kept if options.notes else f"Skipped columns: {columns}. --notes puts them into the notes.")
