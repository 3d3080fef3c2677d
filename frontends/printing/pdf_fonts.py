"""Finds a font for each character of a PDF's text."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import cast

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from lamplighter.frontends import fonts

# Fonts that a PDF may name without holding them, each with an encoding that it covers.
_READER_FONTS = {"HeiseiKakuGo-W5": "euc_jp", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}


class FontError(ValueError):
    """A file is not a font that can be put into a PDF."""


def embed(path: Path) -> TTFont:
    name = str(path.resolve())
    if name not in pdfmetrics.getRegisteredFontNames():
        try:
            with path.open("rb") as file:
                pdfmetrics.registerFont(TTFont(name, file))
        except OSError as error:
            raise FontError(f"{path}: {error.strerror}") from None
        except Exception as error:  # reportlab raises whatever its parser trips over
            raise FontError(f"{path}: not a TrueType font that can be embedded ({error})") from None
    return cast(TTFont, pdfmetrics.getFont(name))


def _has(font: TTFont, character: str) -> bool:
    return bool(font.face.charToGlyph.get(ord(character)))


class PdfFonts:
    """The fonts to try: the bundled one, the user's, the system's, and last the PDF reader's."""

    def __init__(self, user_fonts: Sequence[Path] = ()) -> None:
        self.regular, self.bold = embed(fonts.REGULAR), embed(fonts.BOLD)
        self._fallbacks = [embed(path) for path in user_fonts]
        self._fallback_names: dict[str, str | None] = {}

    def name_for(self, character: str, *, is_bold: bool = False) -> str | None:
        """The reportlab name of a font that has this character."""
        bundled = self.bold if is_bold else self.regular
        if _has(bundled, character):
            return bundled.fontName
        if character not in self._fallback_names:
            self._fallback_names[character] = self._embedded(character) or _reader_font(character)
        return self._fallback_names[character]

    def is_left_to_reader(self, character: str) -> bool:
        return self.name_for(character) in _READER_FONTS

    def _embedded(self, character: str) -> str | None:
        for font in self._fallbacks:
            if _has(font, character):
                return font.fontName
        for path in _system_fonts(character):
            with suppress(FontError):
                if _has(font := embed(path), character):
                    self._fallbacks.append(font)
                    return font.fontName
        return None


def _reader_font(character: str) -> str | None:
    for name, encoding in _READER_FONTS.items():
        if len(character.encode(encoding, "ignore")) == 2:
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


def _system_fonts(character: str) -> Iterator[Path]:
    """The installed fonts that have the character, those most like the bundled one first."""
    # pygame prints a greeting, and warns on a system whose fonts it cannot list.
    with redirect_stdout(None), warnings.catch_warnings(action="ignore"):
        from pygame import font, freetype

        names = sorted(
            font.get_fonts(), key=lambda name: ("mono" in name, "sans" not in name, name)
        )
    freetype.init()
    for file in filter(None, map(font.match_font, names)):
        with suppress(OSError, RuntimeError):  # pygame's own error is a RuntimeError
            if freetype.Font(file, 12).get_metrics(character)[0]:
                yield Path(file)
