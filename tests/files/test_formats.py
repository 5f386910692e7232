import base64
import io
import json
import shutil

import pytest
from msgspec.structs import replace
from PIL import Image

from sheetapp.errors import InputError
from sheetapp.files.parties import party_faults
from sheetapp.files.portraits import check_portrait, portrait_image
from sheetapp.files.stored import NewerFormatError, load, load_character, load_rules, save, save_rules
from sheetapp.rules.character import Bonus, Item
from sheetapp.rules.party import Party
from sheetapp.systems import system_for
from tests.files.material import (
    BRANN,
    FROZEN,
    NUMBERS,
    ODILE,
    PARTY,
    PASTED,
    RULES,
    png,
    raw_of,
    sheet_of,
    totals,
    write_json,
)


@pytest.mark.parametrize("path", NUMBERS, ids=lambda path: path.stem)
def test_a_frozen_character_has_its_numbers(path):
    sheet = sheet_of(path)
    assert totals(sheet, NUMBERS[path]) == NUMBERS[path]
    assert not sheet.errors


def test_the_frozen_party_has_its_members_creature_and_fight():
    party = load(PARTY).value
    assert party.members == tuple(str(path.resolve()) for path in NUMBERS)
    hag, brann = party.encounter.combatants
    assert (party.encounter.round, party.encounter.turn, hag.play.damage) == (2, 1, 9)
    assert (brann.source, brann.conditions[0].until) == (party.members[0], 3)
    sheet = system_for("niche").derive_creature(party.creatures[0], party.rules_for("niche"))
    expected = {"hp": 50, "save.physical": 2 + 6 + 3, "save.mental": 1 + 4, "save.resilience": 2 + 6}
    assert totals(sheet, expected) == expected
    assert not list(party_faults(party))


def test_the_frozen_rules_give_the_same_numbers_in_a_clean_profile(tmp_path, monkeypatch):
    system_id, house = load_rules(RULES)
    save(tmp_path / "b.d20sheet", system_for(system_id).with_house_rules(load_character(BRANN), house))
    monkeypatch.setenv("SHEETAPP_HOME", str(tmp_path / "another machine"))
    sheet = sheet_of(tmp_path / "b.d20sheet")
    assert (sheet.stats["ac"].total, sheet.rulebook.house_name, sheet.errors) == (3 + 4, "Marsh rules", ())


@pytest.mark.parametrize("source", [*NUMBERS, PARTY], ids=lambda path: path.stem)
def test_ten_round_trips_give_identical_bytes(tmp_path, source):
    path = shutil.copy(source, tmp_path / source.name)
    first, written = load(path).value, set()
    for _ in range(10):
        digest = save(path, load(path).value)
        assert load(path) == (first, digest)
        written.add(path.read_bytes())
    assert len(written) == 1


def test_ten_round_trips_of_rules_give_identical_bytes(tmp_path):
    path, written = shutil.copy(RULES, tmp_path / RULES.name), set()
    for _ in range(10):
        save_rules(path, *load_rules(path))
        written.add(path.read_bytes())
    assert len(written) == 1
    assert raw_of(path) == raw_of(RULES)
    assert list(raw_of(path))[:3] == ["format", "system", "name"]


def test_a_saved_file_is_indented_utf8_that_holds_only_choices(tmp_path):
    save(path := tmp_path / "b.d20sheet", load_character(BRANN))
    assert path.read_bytes().startswith(b'{\n  "format": 1,\n  "system": "niche",\n  "name": "Brann Oakhollow",\n')
    assert "café".encode() in path.read_bytes()
    assert raw_of(path) == raw_of(BRANN)


def test_pasted_text_survives_in_any_field(tmp_path):
    own = {"bonuses": (Bonus(label=PASTED, to="hp", when=PASTED),), "gear": (Item(name=PASTED, note=PASTED),)}
    character = replace(load_character(BRANN), name=PASTED, player=PASTED, notes=PASTED, **own)
    for name, value in (("c.d20sheet", character), ("p.d20party", Party(name=PASTED, notes=PASTED))):
        save(tmp_path / name, value)
        assert load(tmp_path / name).value == value
        assert "🎲" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_encoding_and_line_end(tmp_path, encoding, line_end):
    path = tmp_path / "b.d20sheet"
    path.write_bytes(BRANN.read_text(encoding="utf-8").replace("\n", line_end).encode(encoding))
    assert load_character(path) == load_character(BRANN)


def test_a_file_typed_by_hand_equals_a_clean_one(tmp_path):
    raw = raw_of(BRANN) | {"system": "Niche D20", "level": "4", "format": "1"}
    raw["choices"] = {"Heritage": "Wood Elf", " ARMOR ": " Leather Armor"}
    raw["scores"] = {key.title().replace("Endurance", "Constitution"): f"+{n}.0" for key, n in raw["scores"].items()}
    path = write_json(tmp_path / "b.json", {f" {key.upper()} ": value for key, value in raw.items()})
    assert load_character(path) == load_character(BRANN)


def test_unknown_keys_and_ids_survive_a_save_and_are_reported(tmp_path):
    raw = raw_of(BRANN) | {"notse": {"deep": [1, None, 2.5]}}
    raw["choices"]["armor"] = "lether armor"
    raw["levels"][0]["svaes"] = 3
    save(path := write_json(tmp_path / "b.d20sheet", raw), load_character(path))
    assert raw_of(path) == raw
    messages = " ".join(problem.message for problem in sheet_of(path).errors)
    assert all(f'nearest known name is "{name}"' in messages for name in ("notes", "leather-armor", "saves"))


@pytest.mark.parametrize(("source", "reader"), [(BRANN, load), (PARTY, load), (RULES, load_rules)])
def test_a_newer_format_is_refused_and_left_alone(tmp_path, source, reader):
    path = write_json(tmp_path / source.name, raw_of(source) | {"format": 2, "system": "a game yet to come"})
    before = path.read_bytes()
    with pytest.raises(NewerFormatError, match="format 2 by a newer Sheetapp"):
        reader(path)
    with pytest.raises(NewerFormatError):
        save_rules(path, "niche", {}) if source == RULES else save(path, load(source).value)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (bytes(4096), "only zero bytes"),
        (BRANN.read_bytes()[:300], "line 9, .*ends too early"),
        (b'{"format": 1,\r\n  "system" "niche"}', "line 2, column 12"),
        (b'{"format": 1,\r\r  "system" "niche"}', "line 3, column 12"),
        (b'{"format": 1, "system": "niche",\n}', "line ., column .*comma"),
        (b'{"format": 1,\n// mine\n"system": "niche"}', "line 2, column 1: JSON has no comments"),
        (b'{"format": 1, "name": "Bo,\n"system": "niche"}', "line 1, column 27: a closing quote"),
        (b'{"format": 1,\n"name": "Zo\xeb"}', "not UTF-8 .* line 2, column 12"),
        (b"[1]", "not a Sheetapp file"),
        (b'{"system": "niche"}', '"format": 1 is missing'),
        (b'{"format": 0, "system": "niche"}', "format: "),
        (b'{"format": 1}', '"system" must name the game'),
        (b'{"format": 1, "system": "nihce"}', 'nearest known name is "niche"'),
        (b'{"format": 1, "system": "niche", "level": 2, "level": 3}', "given twice"),
        (b'{"format": 1, "system": "niche", "level": 2, "Level": 3}', "given twice"),
        (b'{"format": 1, "system": "niche", "level": "high"}', "level: expected a number"),
        (b'{"format": 1, "system": "niche", "x": NaN}', "not a usable number"),
        (b'{"format": 1, "system": "niche", "x": 1e999}', "not a usable number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, data, cause):
    (path := tmp_path / "bad.d20sheet").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.d20sheet: .*{cause}"):
        load(path)
    assert path.read_bytes() == data


def test_each_kind_is_refused_in_the_place_of_another():
    for reader, path, cause in (
        (load, RULES, "house rules, not a character"),
        (load_character, PARTY, "a party, not a character"),
        (load_rules, BRANN, "not a set of house rules"),
        (load, FROZEN, "a folder"),
        (load, FROZEN / "none.d20sheet", "cannot be read"),
    ):
        with pytest.raises(InputError, match=cause):
            reader(path)


def test_a_renamed_file_is_known_by_its_content(tmp_path):
    assert load(shutil.copy(PARTY, tmp_path / "party.bak")).value.name == "The Ferry Crossing"
    assert load(shutil.copy(ODILE, tmp_path / "odile.d20party")).value == load_character(ODILE)


def test_a_party_moves_with_its_folder(tmp_path):
    (tmp_path / "old" / "gm").mkdir(parents=True)
    member = tmp_path / "old" / "players" / "b.d20sheet"
    save(tmp_path / "old" / "gm" / "p.d20party", Party(members=(str(member),)))
    (tmp_path / "old").rename(tmp_path / "new")
    path = tmp_path / "new" / "gm" / "p.d20party"
    assert raw_of(path)["members"] == ["../players/b.d20sheet"]
    assert load(path).value.members == (str(tmp_path / "new" / "players" / "b.d20sheet"),)


def test_a_party_saved_through_a_linked_folder_keeps_short_paths(tmp_path):
    (tmp_path / "real").mkdir()
    (link := tmp_path / "link").symlink_to(tmp_path / "real")
    save(link / "p.d20party", Party(members=(str(link / "b.d20sheet"),)))
    assert raw_of(link / "p.d20party")["members"] == ["b.d20sheet"]


def test_a_party_typed_by_hand(tmp_path):
    rat = {"Name": "Rat", "system": "NICHE D20", "scores": {"Strength": "4"}, "numbers": {"HP": "3"}}
    raw = {"Format": 1, "Members": ["a\\b.d20sheet", "a/b.d20sheet"], "creatures": [rat, rat], "ntoes": "x"}
    party = load(write_json(tmp_path / "p.d20party", raw)).value
    assert party.members == (str(tmp_path / "a" / "b.d20sheet"),)
    first, second = party.creatures
    assert (first.system, first.scores, first.numbers) == ("niche", {"strength": 4}, {"hp": 3})
    assert "" != first.id != second.id
    assert list(party_faults(party)) == ['Unknown key "ntoes". The nearest known name is "notes".']


@pytest.mark.parametrize(
    "options",
    [
        {"format": "PNG"},
        {"format": "JPEG"},
        {"format": "JPEG", "progressive": True},
        # A thumbnail in the metadata has a size of its own.
        {"format": "JPEG", "exif": b"Exif\0\0\xff\xd8\xff\xc0\0\x11\x08\0\1\0\1", "icc_profile": bytes(100_000)},
    ],
)
def test_a_portrait_gives_its_image_unless_it_is_too_large(options, monkeypatch):
    Image.new("RGB", (30, 40)).save(image := io.BytesIO(), **options)
    text = base64.encodebytes(image.getvalue()).decode()
    assert portrait_image(text) == portrait_image(f"data:image/x;base64,{text}") == image.getvalue()
    monkeypatch.setattr("sheetapp.files.portraits.MAX_PIXELS", 30 * 40 - 1)
    assert portrait_image(text) is None
    with pytest.raises(InputError, match="30 by 40 pixels"):
        check_portrait(text)


@pytest.mark.parametrize(
    "text", ["", "é", "portrait.png", base64.b64encode(b"<svg/>").decode(), png(1, 1)[:16], png(0, 9)]
)
def test_a_portrait_that_is_no_image_is_kept_but_not_shown(tmp_path, text):
    character = load_character(write_json(tmp_path / "b.d20sheet", raw_of(BRANN) | {"portrait": text}))
    assert (character.portrait, portrait_image(character)) == (text, None)


def test_the_file_format_example_in_the_docs_opens_without_errors(tmp_path):
    page = (FROZEN.parents[3] / "docs" / "file-format.md").read_text(encoding="utf-8")
    character, party, rules = (json.loads(block.split("```")[0]) for block in page.split("```json\n")[1:])
    assert not sheet_of(write_json(tmp_path / "a.d20sheet", character)).errors
    assert not list(party_faults(load(write_json(tmp_path / "a.d20party", party)).value))
    system_id, house = load_rules(write_json(tmp_path / "a.d20rules", rules))
    assert not system_for(system_id).rules(house)[0].house_faults
