"""Edit, undo, redo, save and reload in any order, against a plain list of the states passed through."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test
from msgspec.structs import replace

from sheetapp.files import stored
from sheetapp.models.character_document import CharacterDocument
from sheetapp.systems import GAMES, system_for
from tests import fourth_game
from tests.strategies import edits, texts


class Session(RuleBasedStateMachine):
    def __init__(self, system, path):
        super().__init__()
        self.system, self.path = system, path
        self.document = CharacterDocument(system.blank)
        self.states, self.at, self.on_disk = [system.blank], 0, None
        self.clean = system.blank

    def edited(self):
        if self.document.value != self.states[self.at]:
            self.states[self.at + 1 :] = [self.document.value]
            self.at += 1

    @rule(data=st.data())
    def answer(self, data):
        self.document.answer("Answer", *data.draw(edits(self.document.sheet)))
        self.edited()

    @rule(level=st.integers(1, 6))
    def change_level(self, level):
        levels = self.document.value.levels
        self.document.set_level(level)
        assert self.document.value.levels == levels
        self.edited()

    @rule(text=texts)
    def write_notes(self, text):
        self.document.answer("Edit notes", ("notes",), text)
        self.edited()

    @rule(step=st.sampled_from([-1, 1]))
    def undo_or_redo(self, step):
        (self.document.history.undo if step < 0 else self.document.history.redo)()
        self.at = max(0, min(self.at + step, len(self.states) - 1))

    @rule()
    def save(self):
        self.document.save(self.path)
        self.on_disk, self.clean = stored.load(self.path).value, self.states[self.at]
        assert self.system.derive(self.on_disk).stats == self.document.sheet.stats
        assert self.system.derive(self.on_disk).problems == self.document.sheet.problems

    @precondition(lambda self: self.on_disk)
    @rule(player=st.sampled_from(["", "Someone else"]))
    def reload(self, player):
        self.on_disk = self.clean = replace(self.on_disk, player=player)
        stored.save(self.path, self.on_disk)
        self.document.reload(*stored.load(self.path))
        assert self.document.value == self.on_disk
        self.edited()

    @invariant()
    def shows_the_state_of_this_step(self):
        expected = self.states[self.at]
        fresh = self.system.derive(expected)
        assert self.document.value == expected
        assert (self.document.sheet.problems, self.document.sheet.stats) == (fresh.problems, fresh.stats)
        assert self.document.modified == (expected != self.clean)

    def teardown(self):
        for step in (-1, 1):
            for _ in self.states:
                self.undo_or_redo(step)
                self.shows_the_state_of_this_step()
        self.document.history.clear()


@pytest.mark.parametrize("game", [*GAMES, "tide"])
def test_any_order_of_editing_and_filing(qtbot, monkeypatch, tmp_path, game):
    fourth_game.register(monkeypatch)
    run_state_machine_as_test(
        lambda: Session(system_for(game), tmp_path / "hero.d20sheet"),
        settings=settings(max_examples=15, stateful_step_count=25),
    )


def test_a_run_of_typing_is_one_step_and_a_save_ends_it(workspace, tmp_path):
    document = workspace.add(system_for("niche").blank)
    for name in ("A", "Ab", "save", "Abc", "Abcd"):
        if name == "save":
            document.save(tmp_path / "ab.d20sheet")
        else:
            document.answer("Edit name", ("name",), name, typing=True)
    document.history.undo()
    assert (document.value.name, document.modified) == ("Ab", False)
    document.history.undo()
    assert (document.value.name, document.modified, document.history.canUndo()) == ("", True, False)
