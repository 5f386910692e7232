import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sheetapp.printing.markdown import stat_block
from tests.printing.paper import sheet_of

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def test_a_stat_block():
    sheet = sheet_of(
        "defenses",
        name="Sela Quill",
        scores={"dexterity": 16, "wisdom": 8},
        levels=[{"class": "scout", "hp": 9, "feats": ["evasion"]}],
        attacks=[{"name": "Sling", "ranged": True, "dice": "1d4"}],
        gear=[{"name": "Torch", "quantity": 3}],
        money={"silver": 5},
        notes="A secret.",
    )
    assert stat_block(sheet).splitlines() == [
        "### Sela Quill",
        "*Defenses · Level 1 · Scout 1*",
        "",
        "- **Fortitude:** +1 (Defense 11)",
        "- **Reflex:** +5 (Defense 17, Evasion)",
        "- **Will:** +0 (Defense 10)",
        "- **Determination:** +0 (Defense 10)",
        "- **HP:** 9",
        "- **Initiative:** +3",
        "- **Abilities:** Str 10 (+0), Con 10 (+0), Dex 16 (+3), Per 10 (+0), Int 10 (+0), Wis 8 (-1), Bra 10 (+0), "
        "Cha 10 (+0)",
        "- **Attacks:** Sling +3 (1d4)",
        "- **Feats:** Evasion",
        "- **Gear:** Torch ×3",
        "- **Money:** 5 silver",
    ]


def test_only_skills_that_differ_from_their_ability_are_listed():
    block = stat_block(sheet_of("niche", levels=[{"skills": {"stealth": 1}}]))
    assert "- **Skills:** Stealth +3\n" in block


def test_conditions_house_rules_and_errors_are_named():
    sheet = sheet_of("niche", conditions=["prone"], house_rules={"name": "Ours"}, levels=[{"saves": {"mental": 3}}])
    block = stat_block(sheet)
    assert "- **Conditions:** Prone" in block
    assert "Niche D20 · Level 1 · Ours" in block
    assert "- **Rule errors:** Level 1: Mental" in block


@given(st.text("*_`[]()<>!#&;\\|~-+=:/.@ \n1a", min_size=1, max_size=20).filter(str.strip))
@example("[a](b) <i>x</i> &amp; **b** #")
def test_users_text_stays_text(text):
    sheet = sheet_of("nightfall", name=text, gear=[{"name": text}], house_rules={"name": text})
    lines = [token.children for token in MARKDOWN.parse(stat_block(sheet)) if token.type == "inline"]
    typed = " ".join(text.split()).replace("@", "@\u200b")
    assert [(token.type, token.content) for token in lines[0]] == [("text", typed)]
    assert f" {typed}" in [line[-1].content for line in lines]
    assert [token.type for token in lines[1]] == ["em_open", "text", "em_close"]
    assert {token.type for line in lines[2:] for token in line} == {"text", "strong_open", "strong_close"}


@pytest.mark.parametrize("text", ["@everyone", "https://example.org", "www.example.org", "\x1b[2J"])
def test_nothing_is_left_for_a_chat_to_act_on(text):
    assert text not in stat_block(sheet_of("defenses", name=text))
