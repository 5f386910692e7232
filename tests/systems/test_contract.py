"""What every game must do, a game that only the tests know included."""

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from sheetapp.dice.expression import random_roller
from sheetapp.files import stored
from sheetapp.printing.job import Job
from sheetapp.printing.render import render_pdf
from sheetapp.rules import house_rules
from sheetapp.rules.allocation import Allocation
from sheetapp.rules.audit import Audit
from sheetapp.rules.character import answer
from sheetapp.rules.creature import Creature
from sheetapp.rules.questions import Number, Pick, Toggle, questions_for
from sheetapp.rules.reading import write
from sheetapp.rules.rolling import roll
from sheetapp.systems import GAMES, system_for
from tests import fourth_game, strategies
from tests.systems.builds import contest


@pytest.fixture(params=[*GAMES, fourth_game.SYSTEM.id])
def system(request, monkeypatch):
    fourth_game.register(monkeypatch)
    return system_for(request.param)


def an_answer(question):
    """The first legal step toward finishing the question."""
    match question:
        case Allocation():
            key = next(key for key in question.names if not question.refusal(key))
            return (*question.path, key), question.spent.get(key, 0) + 1
        case Pick():
            free = (it.id for it in question.options if it.id not in question.chosen and not question.refusal(it.id))
            return question.path, question.toggled(next(free, f"Own {question.path[1]} {len(question.chosen)}"))
        case Number():
            return question.path, 5
        case Toggle():
            return question.path, not question.value
    return question.path, "Typed"


def questions_of(sheet):
    return [*sheet.choices, *(question for row in sheet.levels for question in row.questions)]


def finished(system, character):
    """Follows the to-dos, as a new player would."""
    while (sheet := system.derive(character)).problems:
        todo = sheet.problems[0]
        assert todo.severity == "todo", todo.text
        question = next(it for it in questions_of(sheet) if it.path == todo.path and todo.label in ("", it.label))
        character = answer(character, *an_answer(question))
    return character


def built(system, level):
    scores = dict.fromkeys(system.built_in.abilities, 10)
    return finished(system, replace(system.blank, name="Test Subject", level=level, scores=scores))


def test_the_built_in_tables_are_clean(system):
    rulebook, lexicon = system.rules({})
    assert not rulebook.house_faults
    for table in ("abilities", "saves", *house_rules.open_tables(rulebook)):
        for key, entry in getattr(rulebook, table).items():
            assert not list(Audit(lexicon).strays(entry, (table, key)))
            assert questions_for(entry, (), lexicon)
    assert all(question.help for question in questions_for(rulebook.switches, (), lexicon))
    assert len(system.array) == len(rulebook.abilities)


def test_every_question_takes_an_answer_that_survives_a_save(system, tmp_path):
    character = built(system, 4)
    for question in questions_of(system.derive(character)):
        if not isinstance(question, Allocation):
            changed = answer(character, *an_answer(question))
            assert changed != character or isinstance(question, Number) or question.summary == "Typed"
            assert system.read(write(changed)) == changed
    path = tmp_path / "subject.d20sheet"
    stored.save(path, character)
    assert stored.load_character(path) == character


def test_leveling_up_and_down_leaves_nothing_behind(system):
    low = built(system, 3)
    high = finished(system, replace(built(system, 1), level=min(20, system.max_level)))
    lowered, expected = system.at_level(high, 3), system.derive(low)
    for part in ("stats", "checks", "problems", "held", "pools", "actions", "summary"):
        assert getattr(lowered, part) == getattr(expected, part)
    assert lowered.character.levels == high.levels


def test_every_check_rolls(system):
    sheet, roller = system.derive(built(system, 3)), random_roller(1)
    for stat_id, check in sheet.checks.items():
        for opposition in check.against:
            even = sheet.stats[stat_id].total + 10 * (check.rolls - (opposition == "roll"))
            for ability in ("", *check.abilities):
                clash = contest(sheet, stat_id, even, opposition=opposition, ability=ability)
                assert 0 < clash.odds().success < 1
                assert roll(clash, roller).reason


def test_a_sheet_prints(system):
    sheet = system.derive(built(system, 3))
    pages = pypdfium2.PdfDocument(render_pdf(Job((sheet,))).pdf)
    text = "".join(page.get_textpage().get_text_range() for page in pages).casefold()
    assert all(word.casefold() in text for word in ("Test Subject", system.title, *(it.label for it in sheet.tiles)))


@given(data=st.data())
@settings(max_examples=40)
def test_any_character_derives_a_whole_sheet(system, data):
    character = data.draw(strategies.characters(system))
    sheet = system.derive(character, horizon=data.draw(st.integers(0, 6)))
    shown = [
        *(key for tile in sheet.tiles for key in (tile.stat, *(part for _, part in tile.parts))),
        *(key for section in sheet.lists for key in section.stats),
        *(term.source for stat in sheet.stats.values() for term in stat.terms if term.source),
    ]
    assert {*shown, *sheet.vitals, *sheet.attacks, *sheet.checks, "hp", "initiative"} <= set(sheet.stats)
    assert len(sheet.tiles) <= 7
    assert len({tuple((type(it), it.label, it.column) for it in row.questions) for row in sheet.levels}) == 1
    assert len({pool.id for pool in sheet.pools}) == len(sheet.pools)
    assert system.read(write(character)) == character
    assert system.derive(answer(character, *data.draw(strategies.edits(sheet)))).stats


@given(data=st.data())
@settings(max_examples=15)
def test_a_creatures_typed_numbers_are_exact(system, data):
    scores = st.dictionaries(st.sampled_from(list(system.built_in.abilities)), st.integers(0, 30))
    creature = Creature(hit_dice=data.draw(st.integers(0, 99)), scores=data.draw(scores))
    nested = [key for key in system.derive(system.blank).stats if key.startswith("ac.")]
    keys = st.sampled_from([*system.creature_numbers, *nested])
    numbers = data.draw(st.dictionaries(keys, st.integers(-20, 60), min_size=1))
    sheet = system.derive_creature(replace(creature, numbers=numbers), {})
    assert {key: sheet.stats[key].total for key in numbers} == numbers
    assert not sheet.problems


def test_scores_are_a_to_do_until_one_is_given(system):
    def asks_for_scores(character):
        return any(problem.path == ("scores",) for problem in system.derive(character).problems)

    assert asks_for_scores(system.blank)
    assert not asks_for_scores(replace(system.blank, scores={next(iter(system.built_in.abilities)): 10}))
