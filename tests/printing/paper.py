"""Characters to print, and ways to read a PDF back."""

import base64
import io
import re

import pypdfium2
from PIL import Image

from sheetapp.bundled import resource
from sheetapp.files.stored import load_character
from sheetapp.printing.job import Job
from sheetapp.printing.render import render_pdf
from sheetapp.rules.creature import Creature
from sheetapp.systems import system_for

SAMPLES = sorted(resource("samples").glob("*.d20sheet"))
_INVISIBLE = re.compile("[\u200b\u2068\u2069]")


def sheet_of(system, **answers):
    game = system_for(system)
    return game.derive(game.read({"name": "Tester", **answers}))


def sample(path):
    character = load_character(path)
    return system_for(character.system).derive(character)


def creature(system, name, **details):
    return system_for(system).derive_creature(Creature(name=name, system=system, **details), {})


def picture(kind="PNG"):
    data = io.BytesIO()
    Image.radial_gradient("L").convert("RGB").save(data, kind)
    return data.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def printed(*sheets, **options):
    return pypdfium2.PdfDocument(render_pdf(Job(sheets, **options)).pdf)


def page_texts(document):
    """Each page's text on one line, with plain minus signs and spaces."""
    texts = (page.get_textpage().get_text_range() for page in document)
    return [" ".join(_INVISIBLE.sub("", text).replace("−", "-").split()) for text in texts]


def text_of(*sheets, **options):
    return " ".join(page_texts(printed(*sheets, **options)))


def squeezed(text):
    """Without spaces, so that it does not matter where lines break."""
    return "".join(text.split())


def bookmarks(document):
    return [(mark.get_title(), mark.get_dest().get_index()) for mark in document.get_toc()]


def letters(document):
    """Each printed character with its size in points and its distance from the nearest edge of the page."""
    for page in document:
        (width, height), text = page.get_size(), page.get_textpage()
        for index in range(text.count_chars()):
            letter = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
            if letter.isalnum():
                left, bottom, right, top = text.get_charbox(index)
                size = pypdfium2.raw.FPDFText_GetFontSize(text, index)
                yield letter, size, min(left, bottom, width - right, height - top)
