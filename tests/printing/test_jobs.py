"""Many characters in one job: pages, bookmarks, progress, and the GM's layouts."""

import io

import pytest
from PIL import Image

from sheetapp.errors import InputError
from sheetapp.printing.job import LAYOUTS, Job, default_paper
from sheetapp.printing.render import Cancelled, render_pages, render_pdf
from tests.printing.paper import SAMPLES, bookmarks, creature, page_texts, printed, sample, sheet_of, text_of


def crowd(count):
    return tuple(sheet_of("defenses", name=f"Guard {number}") for number in range(count))


@pytest.mark.parametrize("count", [3, 26])
def test_each_character_starts_a_page_with_a_bookmark(count):
    document = printed(*crowd(count), title="The watch")
    assert bookmarks(document) == [(f"Guard {number}", number) for number in range(count)]
    assert all(text.startswith(f"Guard {number} ") for number, text in enumerate(page_texts(document)))
    assert document.get_metadata_dict()["Title"] == "The watch"


@pytest.mark.parametrize("count", [3, 26])
def test_for_duplex_each_character_starts_on_a_front_side(count):
    sheets = (sample(next(path for path in SAMPLES if path.name.startswith("niche"))), *crowd(count))
    document = printed(*sheets, duplex=True)
    assert [page for _, page in bookmarks(document)] == list(range(0, 2 * len(sheets), 2))
    assert page_texts(document)[3::2] == [""] * count


def test_pages_are_numbered_for_each_character():
    long = sheet_of("defenses", name="Scribe", notes="word " * 1500)
    ends = [text.rpartition("Defenses ")[2] for text in page_texts(printed(long, long))]
    assert ends == ["1", "2", "1", "2"]


def test_a_long_job_reports_progress_to_the_end():
    reports = []
    render_pdf(Job(crowd(25)), lambda done, total: reports.append((done, total)) or True)
    assert (reports[0], reports[-1]) == ((0, 25), (25, 25))
    assert len(reports) > 3
    assert reports == sorted(set(reports))


def test_a_job_stops_when_cancelled():
    reports = []
    with pytest.raises(Cancelled):
        render_pdf(Job(crowd(40)), lambda done, total: reports.append(done) or not done)
    assert len(reports) == 2
    assert reports[-1] < 40


def test_pictures_are_set_only_as_they_are_asked_for():
    reports = []
    pages = render_pages(Job(crowd(40), paper="letter"), 20, lambda done, total: reports.append(done) or not done)
    first = Image.open(io.BytesIO(next(pages)))
    assert (first.format, first.size, reports) == ("PNG", (170, 220), [0])
    with pytest.raises(Cancelled):
        list(pages)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_pictures_and_the_pdf_have_the_same_pages(layout):
    sheets, options = tuple(map(sample, SAMPLES[1:])), {"layout": layout, "duplex": True, "notes": "A secret"}
    assert len(list(render_pages(Job(sheets, **options), 5))) == len(printed(*sheets, **options))


def test_an_empty_job_is_refused():
    with pytest.raises(InputError, match="nothing to print"):
        render_pdf(Job(()))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_six_cards_fill_a_page(paper):
    sheets = list(map(sample, SAMPLES[:6]))
    first, second = page_texts(printed(*sheets, *crowd(1), layout="cards", paper=paper))
    assert all(sheet.character.name in first for sheet in sheets)
    assert "Guard 0" in second


def test_a_card_has_what_a_gm_rolls_against():
    cleric = sheet_of("nightfall", scores={"wisdom": 16}, levels=[{"class": "cleric", "hp": 9}])
    text = text_of(cleric, layout="cards")
    for expected in ("Will +7", "AC 10", "HP 9", "Wis +3", "Cleric spell attack +7", "Cleric spell DC 13"):
        assert expected in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_mixed_party_with_creatures_and_notes_fits_one_page(paper):
    ogres = [creature("niche", f"Ogre {number}", hit_dice=4, numbers={"hp": 37}, notes="Flees.") for number in range(4)]
    sheets = [*map(sample, SAMPLES[::2]), *map(sample, SAMPLES[1::2]), *ogres]
    (text,) = page_texts(printed(*sheets, layout="party", paper=paper, title="Thursday", notes="The duke did it."))
    assert all(sheet.character.name in text for sheet in sheets)
    assert text.count("Fortitude Reflex Will Determination") == 1
    for expected in ("Thursday", "Hit dice: 4", "37", "Flees.", "GM’s notes The duke did it."):
        assert expected in text


@pytest.mark.parametrize("layout", ["cards", "party"])
def test_the_gms_layouts_leave_out_a_players_notes(layout):
    text = text_of(sheet_of("defenses", notes="I am the traitor."), layout=layout)
    assert "traitor" not in text
    assert "GM" not in text


@pytest.mark.parametrize("layout", ["sheet", "cards", "reference"])
def test_the_gms_notes_share_no_page_with_what_players_are_handed(layout):
    handed, kept = page_texts(printed(*crowd(1), layout=layout, notes="The duke did it."))
    assert ("duke" in handed, "duke" in kept) == (False, True)


def test_a_creature_prints_as_a_sheet():
    text = text_of(creature("nightfall", "Ghoul", numbers={"ac": 14}, notes="Shuns light."))
    assert "AC 14" in text
    assert "Shuns light." in text
    assert "Bonuses" not in text


@pytest.mark.parametrize(("name", "paper"), [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("en_GB.UTF-8", "a4")])
def test_the_default_paper_follows_the_country(name, paper, monkeypatch):
    monkeypatch.setenv("LC_ALL", name)
    assert default_paper() == paper
