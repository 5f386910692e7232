"""Plain data as people type it."""

import pytest

from sheetapp.errors import InputError
from sheetapp.rules.reading import write
from sheetapp.systems.niche import SYSTEM


@pytest.mark.parametrize("typed", ["Grim Knight", " GRIM_KNIGHT ", "grim-knight.", "ｇｒｉｍ ｋｎｉｇｈｔ"])
def test_spellings_of_an_id(typed):
    assert SYSTEM.read({"levels": [{"Class": typed}]}).levels[0].class_id == "grim-knight"


def test_an_accent_matches_however_it_is_encoded():
    character = SYSTEM.read({"levels": [{"class": "Fe\u0301e"}], "house_rules": {"classes": {"F\u00e9e": {}}}})
    assert SYSTEM.derive(character).summary == "F\u00e9e 1"


@pytest.mark.parametrize("typed", [12, 12.0, "12", " +12 ", "12.0", "１２", "1.2E+01"])
def test_spellings_of_a_number(typed):
    assert SYSTEM.read({"scores": {"focus": typed}}).scores == {"focus": 12}


@pytest.mark.parametrize(
    ("typed", "cause"), [("twelve", "a number"), (12.5, "whole"), ("1e99", "limit"), (True, "a number")]
)
def test_what_is_no_score_is_named(typed, cause):
    with pytest.raises(InputError, match=f"scores > focus: .*{cause}"):
        SYSTEM.read({"scores": {"focus": typed}})


def test_blank_items_of_a_list_are_skipped():
    assert SYSTEM.read({"conditions": ["", " ", None, "prone"]}).conditions == ("prone",)


def test_unknown_keys_and_ids_are_kept_and_reported():
    raw = {"system": "niche", "levels": [{"class": "figter", "savs": {"mental": 1}}]}
    character = SYSTEM.read(raw)
    assert write(character) == raw
    assert [problem.message.split()[-1] for problem in SYSTEM.derive(character).errors] == ['"saves".', '"fighter".']
