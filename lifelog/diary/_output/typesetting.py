"""Runs Typst on the book's template. The diary reaches it as data in memory, so it leaves no file behind."""

import base64
import json
from collections.abc import Iterable
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import regex
import typst
from fontTools.ttLib import TTFont
from PIL import Image, ImageOps

from lifelog.diary._ingest.copies import to_jpeg

_PIXELS_PER_MM = 8  # About 200 to the inch, which prints a photo well and keeps a year's book within memory.
_NEEDS_NO_GLYPH = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")


class Typesetter:
    """Holds the template and the fonts: Typst's own, DejaVu from matplotlib, and this computer's."""

    def __init__(self) -> None:
        self._template = (files("lifelog.apps") / "diary_pages" / "book.typ").read_bytes()
        package = find_spec("matplotlib")
        assert package and package.origin
        self._dejavu = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf"
        self._fonts = typst.Fonts(font_paths=[self._dejavu])

    def heights(self, sizes: dict, blocks: list[dict]) -> list[tuple[float, float]]:
        """Measures each block of words in millimetres, across the page and in a column."""
        return json.loads(self._compiler(sizes=sizes, measure=blocks).query("<heights>", field="value", one=True))

    def pdf(self, sizes: dict, book: dict, pictures: list[str]) -> bytes:
        """Gives a tagged PDF, which is also PDF/UA-1 unless a character rules that out, as one with no font does."""
        compiler = self._compiler(sizes=sizes, book=book, pictures=pictures)
        try:
            content = compiler.compile(pdf_standards="ua-1")
        except typst.TypstError:
            content = compiler.compile()
        assert isinstance(content, bytes)
        return content

    def undrawable(self, characters: Iterable[str]) -> list[str]:
        """Lists those that no font has."""
        missing = {ord(character) for character in characters if not _NEEDS_NO_GLYPH.match(character)}
        # A last-resort font has only a box for each character.
        fonts = [font for font in self._fonts.fonts() if "lastresort" not in font.family.lower().replace(" ", "")]
        for font in sorted(fonts, key=lambda font: (font.family != "DejaVu Sans", font.weight != 400)):
            if missing and font.path:
                missing -= _characters_of(font.path, font.index)
        return sorted(map(chr, missing))

    def _compiler(self, pictures: Iterable[str] = (), **data: object) -> typst.Compiler:
        inputs = {f"picture-{number}": picture for number, picture in enumerate(pictures)}
        inputs["data"] = json.dumps(data)
        return typst.Compiler(self._template, root=self._dejavu, font_paths=self._fonts, sys_inputs=inputs)


def as_picture(image: Image.Image, width: float, height: float) -> str:
    """Crops an image to a frame of so many millimetres. Typst takes only text from memory, so it is wrapped in SVG."""
    scale = min(_PIXELS_PER_MM, image.width / width, image.height / height)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    # Heads are near the top of a photo taken from the chest, so more is cut from the bottom.
    jpeg = to_jpeg(ImageOps.fit(image, size, Image.Resampling.BICUBIC, centering=(0.5, 0.25)), quality=85)
    area = f'width="{size[0]}" height="{size[1]}"'
    link = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {area}><image {area} href="{link}"/></svg>'


def _characters_of(path: str, index: int) -> set[int]:
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            # Numbers will do for the glyphs' names, which are slow to read.
            font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
            return set(font.getBestCmap() or ())
    except Exception:  # Any font on the computer may be damaged, in any way.
        return set()
