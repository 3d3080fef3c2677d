"""Names a file for each puzzle, so that the folder can be copied to any system."""

import re
import unicodedata
from pathlib import Path

LONGEST_ID = 120  # bytes of a name's 255, which leaves room for a path of 260 on Windows
_FIELD = re.compile(r"\{id\}|\{n(?::(0[1-9]))?\}")
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[\d¹²³]|conin\$|conout\$) *(\.|$)", re.IGNORECASE)


def is_pattern(name: str) -> bool:
    return bool(_FIELD.search(name))


class FileNames:
    """The names that a pattern such as pictures/{id}.png gives. Raises ValueError for a bad one.

    A name gets + and the puzzle's number if its id had to be changed, or if it is taken. No id
    keeps a +, so a file with a plain name always shows the first puzzle of that very id.
    """

    def __init__(self, pattern: str) -> None:
        import sqlite3  # slow to import

        self.folder, name = Path(pattern).parent, Path(pattern).name
        self._stem, self.ending = re.split(r"((?:\.[^.{}]*)*)$", name)[:2]
        if is_pattern(str(self.folder)):
            raise ValueError("{id} and {n} belong in the name of the file, not of its folder")
        if re.search("[{}]", _FIELD.sub("", name)):
            raise ValueError("a pattern's fields are {id}, {n} and, for five digits, {n:05}")
        self._taken = sqlite3.connect("")  # a temporary file, so that memory stays flat
        self._taken.execute("CREATE TABLE names (name BLOB PRIMARY KEY) WITHOUT ROWID")

    def close(self) -> None:
        self._taken.close()

    def take(self, id: str, number: int) -> Path:
        """A file that no other puzzle gets."""
        safe = _safe(id)
        stem = _FIELD.sub(
            lambda field: safe if field[0] == "{id}" else format(number, field[1] or ""), self._stem
        )
        if _DEVICE.match(stem):
            stem = f"_{stem}+{number}"
        elif safe != id and "{id}" in self._stem:
            stem += f"+{number}"
        while not self._claim(stem):
            stem += f"+{number}"
        return self.folder / (stem + self.ending)

    def _claim(self, stem: str) -> bool:
        # Windows compares names in capitals, and macOS folds their case and decomposes accents.
        folded = unicodedata.normalize("NFKD", stem).upper().casefold()
        key = unicodedata.normalize("NFKD", folded).encode(errors="surrogatepass")
        return self._taken.execute("INSERT OR IGNORE INTO names VALUES (?)", [key]).rowcount > 0


def _safe(id: str) -> str:
    """Letters and digits of any script, and a few signs that no system or tool takes amiss."""
    kept = (
        c if unicodedata.category(c)[0] in "LMN" or c in " .-" else "_" for c in id[:LONGEST_ID]
    )
    name = "".join(kept).encode()[:LONGEST_ID].decode(errors="ignore")
    return re.sub(r"^[ .-]|[ .]$", "_", name)
