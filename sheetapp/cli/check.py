"""`sheetapp check`: rule errors and to-dos."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetapp.cli.gathering import gather
from sheetapp.cli.terminal import Terminal
from sheetapp.errors import InputError
from sheetapp.files.parties import party_faults
from sheetapp.files.stored import RULES_SUFFIX, load_rules
from sheetapp.rules.names import counted
from sheetapp.rules.questions import Problem
from sheetapp.rules.sheet import Sheet
from sheetapp.systems import system_for


def run(options: Namespace, terminal: Terminal) -> None:
    tally: Counter[str] = Counter()
    for argument in options.paths:
        for path, problems in _checked(argument, terminal):
            tally.update(["file", *(problem.severity for problem in problems)])
            terminal.say(*[f"{path}: {problem_line(problem)}" for problem in problems] or [f"{path}: ok"])
    if tally["file"] > 1:
        found = f"{counted(tally['error'], 'error')} and {counted(tally['todo'], 'to-do')}"
        terminal.say(f"{found} in {tally['file']} files.")
    if tally["error"]:
        terminal.found_rule_error()


def problem_line(problem: Problem) -> str:
    return f"{'error' if problem.severity == 'error' else 'to do'}: {problem.text}"


def _checked(argument: Path, terminal: Terminal) -> Iterator[tuple[Path, tuple[Problem, ...]]]:
    if argument.suffix.lower() != RULES_SUFFIX:
        for path, value in gather([argument], terminal):
            yield path, value.problems if isinstance(value, Sheet) else _errors(party_faults(value))
        return
    try:
        system_id, house = load_rules(argument)
    except InputError as error:
        terminal.refuse(error)
    else:
        yield argument, _errors(system_for(system_id).rules(house)[0].house_faults)


def _errors(messages: Iterable[str]) -> tuple[Problem, ...]:
    return tuple(Problem("error", message) for message in messages)
