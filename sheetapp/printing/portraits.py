"""Portraits as Typst takes them: its inputs are text, and SVG text can wrap a picture."""

import base64

import typst

from sheetapp.bundled import resource
from sheetapp.files.portraits import portrait_image
from sheetapp.rules.character import Character

_PNG = b"\x89PNG"


def portrait_svg(character: Character) -> str:
    """The portrait cropped to a square; empty if there is none that can be read."""
    image = portrait_image(character) if character.portrait else None
    if not image:
        return ""
    uri = f"data:image/{'png' if image.startswith(_PNG) else 'jpeg'};base64,{base64.b64encode(image).decode()}"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        f'<image width="1" height="1" preserveAspectRatio="xMidYMin slice" href="{uri}"/></svg>'
    )


def is_whole(svg: str) -> bool:
    """Whether the picture's pixels decode. Only its header is checked when a file is read."""
    try:
        typst.compile(resource("templates", "portrait.typ"), sys_inputs={"svg": svg}, ignore_system_fonts=True)
    except typst.TypstError:
        return False
    return True
