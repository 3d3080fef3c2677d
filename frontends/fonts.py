"""The bundled font: Lato 2, under the SIL Open Font License (see data/fonts/OFL.txt)."""

from pathlib import Path

_FOLDER = Path(__file__).parent / "data" / "fonts"
REGULAR = _FOLDER / "Lato-Regular.ttf"
BOLD = _FOLDER / "Lato-Bold.ttf"
