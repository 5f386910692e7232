"""Whatever a user types comes out as text, and all of it."""

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetapp.printing.job import Job
from sheetapp.printing.render import render_pages, render_pdf
from sheetapp.printing.text import printable
from sheetapp.systems import GAMES
from tests.printing.paper import encoded, letters, page_texts, picture, printed, sheet_of, squeezed, text_of

NAMED_LAYOUTS = ["sheet", "pencil", "cards", "party"]


def saying(text, game="niche"):
    """A character with the text in every field that prints."""
    return sheet_of(
        game,
        name=text,
        player=text,
        notes=text,
        description=text,
        levels=[{"feats": [text]}],
        attacks=[{"name": text}],
        skills=[{"name": text, "ability": "strength"}],
        pools=[{"name": text}],
        spells=[{"name": text, "note": text}],
        features=[{"name": text, "note": text}],
        gear=[{"name": text, "note": text}],
        bonuses=[
            {"label": text, "to": "save", "amount": 1, "type": text},
            {"label": text, "to": "save, hp, initiative, check, skill, attack", "amount": 1, "when": text},
        ],
        house_rules={"name": text},
    )


def pictures_in(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return sum(len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) for page in pages)


@pytest.mark.parametrize("name", ["Þóra Ñúñez-Łęcka", "Василиса Премудрая", "云中灯"])
@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
def test_names_in_many_scripts_print(name, layout):
    result = render_pdf(Job((sheet_of("nightfall", name=name),), layout))
    assert result.warnings == ()
    assert name in page_texts(pypdfium2.PdfDocument(result.pdf))[0]


def test_an_arabic_label_prints_and_leaves_its_number_in_order():
    name = "ليلى"
    result = render_pdf(Job((sheet_of("nightfall", name=name, pools=[{"name": name, "size": 3}]),)))
    page = pypdfium2.PdfDocument(result.pdf)[0].get_textpage()
    boxes = [(page.get_text_range(index, 1), page.get_charbox(index)) for index in range(page.count_chars())]
    three = next(box for letter, box in boxes if letter == "3")
    label = [(letter, box[0]) for letter, box in boxes if letter in name and abs(box[1] - three[1]) < 6]
    assert result.warnings == ()
    assert "".join(letter for letter, _ in sorted(label, key=lambda pair: -pair[1])) == name
    assert max(left for _, left in label) < three[0]


def test_a_character_that_no_font_has_is_named_once():
    job = Job((sheet_of("defenses", name="A\u0378", notes="\u0378 and \U0010fffd\u200d\ufe0f"),) * 3)
    (warning,) = render_pdf(job).warnings
    assert "can draw U+0378, U+10FFFD." in warning
    warned = []
    assert len(list(render_pages(job, 10, warn=warned.append))) == 3
    assert warned == [warning]


@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
@pytest.mark.parametrize("text", ['#panic("x") $a^2$ *b* _c_', "<b>&amp;</b> @ref \\n // 'q' -- ~ `r` ]"])
def test_markup_and_quotes_print_as_typed(text, layout):
    assert squeezed(text) in squeezed(text_of(saying(text), layout=layout))


def test_control_characters_are_spelled_out():
    sheet = sheet_of("defenses", notes="bell\x07 nul\x00 flip\u202e half\ud83d\ttab\r\nline")
    assert "bell<U+0007> nul<U+0000> flip<U+202E> half<U+D83D> tab line" in text_of(sheet)


@settings(max_examples=15)
@given(st.text(max_size=30), st.sampled_from(NAMED_LAYOUTS))
def test_any_text_prints(text, layout):
    assert "Defenses" in text_of(saying(text, "defenses"), layout=layout, title=text, notes=text)


@pytest.mark.parametrize("game", GAMES)
def test_the_last_word_of_a_huge_character_is_on_a_page(game):
    name = "W" * 192 + "Lastname"
    feats = [f"Feat number {number}" for number in range(60)]
    notes = " ".join(f"word{number}" for number in range(5000))
    document = printed(sheet_of(game, name=name, notes=notes, levels=[{"feats": feats}]), paper="letter")
    text = " ".join(page_texts(document))
    assert name in squeezed(text)
    assert all(squeezed(feat) in squeezed(text) for feat in feats)
    assert set(notes.split()) <= set(text.split())
    assert min(clearance for _, _, clearance in letters(document)) >= 18


@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
@pytest.mark.parametrize("text", ["W" * 300, "long words " * 150], ids=["one word", "many words"])
def test_long_text_in_every_field_stays_on_the_paper(text, layout):
    document = printed(saying(text), layout=layout, title=text, notes=text)
    assert min(clearance for _, _, clearance in letters(document)) >= 18


def test_a_double_name_breaks_at_its_hyphen_alone():
    assert printable("Montgomery-Featherstonehaugh") == "Montgomery-Featherstonehaugh"


def test_a_sum_of_more_terms_than_a_page_holds_goes_on():
    bonuses = [{"label": f"Charm{number}x", "to": "save.will", "amount": 1} for number in range(120)]
    document = printed(sheet_of("nightfall", bonuses=bonuses))
    text = " ".join(page_texts(document))
    assert all(text.count(bonus["label"]) == 2 for bonus in bonuses), "once in the sum and once in the list"
    assert min(clearance for _, _, clearance in letters(document)) >= 18


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_a_portrait_prints(kind, layout):
    result = render_pdf(Job((sheet_of("defenses", portrait=encoded(picture(kind))),), layout))
    assert (pictures_in(result.pdf), result.warnings) == (1, ())


@pytest.mark.parametrize("damaged", [picture()[:200], b"no picture"], ids=["cut off", "not an image"])
def test_a_damaged_portrait_is_named_and_the_rest_print(damaged):
    sheets = (
        sheet_of("defenses", name="Torn", portrait=encoded(damaged)),
        sheet_of("defenses", name="Whole", portrait=encoded(picture())),
    )
    result = render_pdf(Job(sheets))
    assert result.warnings == ("The portrait of Torn is damaged and was left out.",)
    assert pictures_in(result.pdf) == 1
