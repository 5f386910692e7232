"""`sheetapp export`: the party grid as CSV."""

from argparse import Namespace

from sheetapp.cli.gathering import gather_for_output
from sheetapp.cli.terminal import Terminal
from sheetapp.files.export import export_csv
from sheetapp.files.safe_write import check_output, write_output
from sheetapp.rules.names import counted


def run(options: Namespace, terminal: Terminal) -> None:
    check_output(options.output)
    sheets, _ = gather_for_output(options.paths, terminal, None, options.gm)
    write_output(options.output, export_csv(sheets))
    terminal.say(f"Wrote {counted(len(sheets), 'row')} to {options.output}")
