"""`sheetapp print`: a PDF."""

from argparse import Namespace

from sheetapp.cli.gathering import gather_for_output
from sheetapp.cli.terminal import Terminal
from sheetapp.errors import InputError
from sheetapp.files.safe_write import check_output, write_output
from sheetapp.printing.job import Job, default_paper
from sheetapp.printing.render import render_pdf
from sheetapp.systems import system_for


def run(options: Namespace, terminal: Terminal) -> None:
    if bool(options.paths) == (options.blank is not None):
        raise InputError("give either the characters to print or --blank SYSTEM")
    check_output(options.output)
    printed = render_pdf(_job(options, terminal) if options.paths else _blank_job(options), lambda done, total: True)
    write_output(options.output, printed.pdf)
    for warning in printed.warnings:
        terminal.warn(f"warning: {warning}")
    terminal.say(f"Wrote {options.output}")


def _job(options: Namespace, terminal: Terminal) -> Job:
    sheets, parties = gather_for_output(options.paths, terminal, options.level, options.gm)
    return Job(
        tuple(sheets),
        options.layout or "sheet",
        options.paper or default_paper(),
        options.duplex,
        title=", ".join(party.title for party in parties),
        notes="\n\n".join(party.notes for party in parties if options.gm and party.notes),
    )


def _blank_job(options: Namespace) -> Job:
    if options.layout not in (None, "sheet", "blank", "reference"):
        raise InputError(f"the {options.layout} layout needs characters; --blank gives a sheet or the reference")
    system = system_for(options.blank)
    layout = "reference" if options.layout == "reference" else "blank"
    return Job((system.at_level(system.blank, options.level),), layout, options.paper or default_paper())
