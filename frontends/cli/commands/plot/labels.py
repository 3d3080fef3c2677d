"""Users' text, made fit for a figure."""

from unicodedata import east_asian_width

from lamplighter.frontends.scene.text_fitting import fit_ends


def fitted(text: str, size: int, room: float) -> str:
    """The text on one line, without its middle if it is wider than `room`.

    Commands tend to differ at their ends, so both are kept.
    """
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
    return fit_ends(text, room, lambda part: width(part, size))


def width(text: str, size: int) -> float:
    """The text's width, generously, since an SVG viewer may have only a wider font than ours."""
    return size * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if letter in "MWmw@%…" or east_asian_width(letter) in "WF":
        return 1.05
    if letter in " fijlrt.,:;'/|-()":
        return 0.4
    return 0.64 if letter.isascii() and (letter.islower() or letter.isdigit()) else 0.8
