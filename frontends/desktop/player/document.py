"""The editor's document: a draft, its place in the store, and the file that it is saved to."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from lamplighter.engine import Game, Puzzle, PuzzleError
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.player.versions import Kind, Version, Writer
from lamplighter.frontends.files import replace_file
from lamplighter.puzzles.writing import write

_BLANK_SIDE = 10
_MOST_FILE_BYTES = 4_000_000  # more than any one puzzle takes in our format


class DraftFile(NamedTuple):
    path: str
    digest: str
    """The hash of its content when it was last read or written here."""
    is_ours: bool
    """Whether it held just what we would write, so that writing it again loses nothing."""


class Document:
    def __init__(
        self, draft: Draft, writer: Writer | None = None, file: DraftFile | None = None
    ) -> None:
        self.draft = draft
        self.file = file
        self._writer = writer or Writer(Kind.DRAFT, os.urandom(8).hex())
        self._state_in_file: object = draft.state
        self._stored_contents = self._contents()

    @classmethod
    def blank(cls) -> Self:
        return cls(Draft.blank(_BLANK_SIDE, _BLANK_SIDE))

    @classmethod
    def from_store(cls, store: Store, version: Version) -> Self:
        """The document of one of the store's drafts. Raises PuzzleError if it cannot be read."""
        draft = Draft.from_save(saved := version.content)
        writer = Writer(Kind.DRAFT, version.key, version, store.versions(Kind.DRAFT, version.key))
        match saved.get("file"):
            case [str(path), str(digest), bool(is_ours)]:
                document = cls(draft, writer, DraftFile(path, digest, is_ours))
            case _:
                document = cls(draft, writer)
        if not saved.get("is_filed"):
            document._state_in_file = None
        return document

    @classmethod
    def of_file(cls, store: Store, puzzle: Puzzle, path: Path) -> Self:
        """The one puzzle of a file; or a draft of it, if the file is as that draft left it."""
        digest = _digest_of(path)
        if digest is None:
            return cls(Draft(puzzle))
        file = DraftFile(str(path.resolve()), digest, digest == _digest(_content(puzzle)))
        for version in store.drafts():
            if isinstance(saved := version.content, dict) and saved.get("file") == list(file):
                with suppress(PuzzleError):
                    return cls.from_store(store, version)
        return cls(Draft(puzzle), file=file)

    @property
    def version(self) -> Version | None:
        """The stored version that it was opened from or last saved as, if there is one."""
        return self._writer.latest

    @property
    def is_file_current(self) -> bool:
        """Whether the file has all the changes."""
        return self.file is not None and self._state_in_file == self.draft.state

    def autosave(self, store: Store) -> None:
        """Store the draft if it has changed. One that is only looked at is never stored."""
        if (contents := self._contents()) != self._stored_contents:
            saved = self.draft.to_save() | {"file": self.file, "is_filed": self.is_file_current}
            store.save(self._writer, saved)
            self._stored_contents = contents

    def owns(self, path: Path) -> bool:
        """Whether the file there is this draft's own, and nobody has changed it since."""
        return self.file == DraftFile(str(path.resolve()), _digest_of(path) or "", is_ours=True)

    def write(self, path: Path, difficulty: str | None) -> None:
        """Write the puzzle to a file, replacing whatever is there. Raises OSError."""
        puzzle = self.draft.puzzle
        content = _content(puzzle.replace(difficulty=puzzle.difficulty or difficulty))
        replace_file(path, content)
        self.file = DraftFile(str(path.resolve()), _digest(content), is_ours=True)
        self._state_in_file = self.draft.state

    def _contents(self) -> object:
        return self.draft.state, self.draft.symmetry, self.file


def _content(puzzle: Puzzle) -> bytes:
    return write(Game(puzzle), "text").text.encode(errors="replace")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= _MOST_FILE_BYTES:
            return _digest(path.read_bytes())
    return None
