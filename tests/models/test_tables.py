"""Qt's model tester watches every kind of table while its document changes."""

import importlib
import pkgutil

import pytest
from PySide6.QtTest import QAbstractItemModelTester

import sheetapp.models
import sheetapp.ui
from sheetapp.models.abilities import BASE, AbilityTable
from sheetapp.models.counters import Counter, CounterTable
from sheetapp.models.levels import LevelTable
from sheetapp.models.options import OptionTable
from sheetapp.models.party_table import PartyTable
from sheetapp.models.points import PointTable
from sheetapp.models.roll_log import Logged, RollLog
from sheetapp.models.shelves import ShelfTable, Shelved
from sheetapp.models.stat_lists import StatTable, every_list, holdings, with_headings
from sheetapp.models.table import Cell, Column, Lines, Table
from sheetapp.models.turn_order import TurnOrder
from sheetapp.models.volley_table import VolleyTable
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.changes import changes
from sheetapp.rules.creature import Creature
from sheetapp.rules.party import Encounter
from sheetapp.ui.character.plan_page import ComparisonTable
from sheetapp.ui.character.problems import ProblemTable
from sheetapp.ui.character.what_changed import ChangeTable
from sheetapp.ui.dialogs.versions import VersionTable
from tests.systems.builds import contest

COLUMNS = (Column("A", 1), Column("B", 1), Column("C", 1))


def _points(document):
    return next(it for it in document.sheet.levels[0].questions if isinstance(it, Allocation))


def _stats(sheet):
    return with_headings(every_list(sheet)) + holdings(sheet)


def _at_level_1(document):
    return document.sheet.at_rest(1)


# How each is made from a document, and how it is brought up to date.
OF_A_CHARACTER = {
    AbilityTable: (AbilityTable, lambda table, it: table.refresh()),
    LevelTable: (LevelTable, lambda table, it: table.refresh()),
    PointTable: (lambda it: PointTable(it, lambda: _points(it), None), lambda table, it: table.filter(it.value.player)),
    OptionTable: (
        lambda it: OptionTable(lambda: it.sheet.levels[0].questions[0]),
        lambda table, it: table.filter(it.value.player),
    ),
    StatTable: (
        lambda it: StatTable(it.sheet),
        lambda table, it: table.show_stats(it.sheet, it.resting, _stats(it.sheet)),
    ),
    ComparisonTable: (lambda it: ComparisonTable(it.sheet), lambda table, it: table.compare(it.sheet, _at_level_1(it))),
    ProblemTable: (lambda it: ProblemTable(None, COLUMNS), lambda table, it: table.show(it.sheet.problems)),
    ChangeTable: (lambda it: ChangeTable(), lambda table, it: table.show(changes(_at_level_1(it), it.sheet))),
    ShelfTable: (
        lambda it: ShelfTable(),
        lambda table, it: table.show([Shelved(("bonuses", at), bonus) for at, bonus in enumerate(it.value.bonuses)]),
    ),
    CounterTable: (
        lambda it: CounterTable(print),
        lambda table, it: table.show([Counter(pool.id, pool.name, 1, pool.size, 0, True) for pool in it.sheet.pools]),
    ),
    RollLog: (lambda it: RollLog(), lambda table, it: table.add(Logged(it.value.name, "", ""))),
    Lines: (lambda it: Lines(None, COLUMNS), lambda table, it: table.show([(Cell("x"),)] * it.value.level)),
    VersionTable: (lambda it: (it.save(it.path), VersionTable(it.path))[1], lambda table, it: table.show(table.rows)),
}
OF_A_PARTY = {
    PartyTable: PartyTable,
    TurnOrder: TurnOrder,
    VolleyTable: lambda it: VolleyTable(it, lambda sheet: contest(sheet, "save.mental", 5)),
}


def watch(table, document, update, qtmodeltester, edits):
    """The tester's complaints are Qt warnings, which fail the test. Every cell that changes must be announced."""
    update()
    tester = QAbstractItemModelTester(table, QAbstractItemModelTester.FailureReportingMode.Warning)
    announced = set()
    table.dataChanged.connect(
        lambda first, last: announced.update(
            (row, column)
            for row in range(first.row(), last.row() + 1)
            for column in range(first.column(), last.column() + 1)
        )
    )

    def read():
        return {(r, c): table.cell(r, c) for r in range(table.rowCount()) for c in range(table.columnCount())}

    for edit in (*edits, *[document.history.undo] * len(edits)):
        before, columns = read(), table.columns
        announced.clear()
        edit()
        update()
        changed = {at for at, cell in read().items() if before.get(at, cell) != cell}
        assert columns != table.columns or changed <= announced
    del tester
    qtmodeltester.check(table)


@pytest.mark.parametrize("kind", OF_A_CHARACTER, ids=lambda kind: kind.__name__)
def test_a_characters_tables(workspace, folder, qtmodeltester, kind):
    document, (make, update) = workspace.open(folder / "brann.d20sheet"), OF_A_CHARACTER[kind]
    edits = (
        lambda: document.set_level(7),
        lambda: document.answer("Filter", ("player",), "ment"),
        lambda: document.answer("Score", ("scores", "agility"), 3),
        lambda: document.answer("Empty", ("bonuses",), None),
        lambda: document.answer("Empty", ("attacks",), None),
        lambda: document.answer("Empty", ("levels",), None),
        lambda: document.set_level(1),
    )
    table = make(document)
    watch(table, document, lambda: update(table, document), qtmodeltester, edits)


@pytest.mark.parametrize("kind", OF_A_PARTY, ids=lambda kind: kind.__name__)
def test_a_partys_tables(workspace, folder, qtmodeltester, kind):
    party = workspace.open(folder / "ferry.d20party")
    edits = (
        lambda: party.put_creature(Creature(name="Rat", system="defenses"), 3),
        lambda: party.set_encounter("Join", party.joined_by(party.every_actor())),
        lambda: party.remove(party.every_actor()[0]),
        lambda: party.remove(party.actors["hag"]),
        lambda: party.add_members([folder / "missing.d20sheet"]),
        lambda: party.set_encounter("Reset", Encounter()),
    )
    table = OF_A_PARTY[kind](party)
    watch(table, party, table.refresh, qtmodeltester, edits)


def test_no_kind_of_table_is_left_out():
    for package in (sheetapp.models, sheetapp.ui):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    kinds = Table.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    assert set(kinds) == {*OF_A_CHARACTER, *OF_A_PARTY}


@pytest.mark.parametrize(("typed", "score"), [(" +14 ", 14), ("9.0", 9), ("", 10), ("100", 12), ("-1", 12), ("x", 12)])
def test_a_typed_score_is_taken_or_refused_with_a_reason(workspace, folder, typed, score):
    document, refusals = workspace.open(folder / "brann.d20sheet"), []
    table = AbilityTable(document)
    table.refused.connect(lambda row, column, why: refusals.append(why))
    table.setData(table.index(0, BASE), typed)
    assert (document.value.scores["strength"], bool(refusals)) == (score, score == 12)
