"""What a command does with each puzzle, and how that is done for a block of them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic, thread_time
from typing import Any, NamedTuple

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.cli.runner.chunks import WORKER_DIED, PartlyDone
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.reading.items import Block, Item

ERROR, DUPLICATE, NOT_PICKED = "error", "duplicate", "not picked"
BLOCK_SECONDS = 0.005  # after this long, the rest is left for later, so that few rows are held
_PATIENCE = 8  # a search in a block is cut short after so many times as long


class Answer(NamedTuple):
    """A task's finished result for one puzzle: the text to write, and what the summary needs."""

    status: str | dict[str, int]
    """For many puzzles at once, how many have each status."""
    text: str
    has_failed: bool = False
    warnings: tuple[str, ...] = ()
    error: str | None = None
    """For the summary, the cause of an error that `text` reports."""


Write = Callable[[str], None]
StreamedAnswer = Callable[[Write], Answer]
"""An answer too long to keep in memory. The main process calls it, and it writes its own text."""


class PuzzleTask:
    """What a command does with each puzzle. It is pickled for workers."""

    header = ""
    between = ""
    """The text between two answers."""
    warning_if_several = ""

    def load(self, item: Item) -> Game:
        return item.load()

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Any:
        """An Answer or a StreamedAnswer, or something that `joined` or `arrange` makes one of.

        It may be asked again, if `cancel` has cut it short.
        """
        raise NotImplementedError

    def error_answer(self, name: str, cause: str) -> Answer:
        """The result for a puzzle that could not be read or worked on."""
        raise NotImplementedError

    def answer_together(self, block: Block, cancel: Cancel) -> list[Any]:
        """For each puzzle of a block its answer, or None to leave it to `answer`."""
        return [None] * len(block.records)

    def joined(self, answers: list[Any]) -> list[Any]:
        """The same answers, of which neighbours may become one. This runs in the worker."""
        return answers

    def arrange(self, answers: Iterable[Any]) -> Iterable[Answer | StreamedAnswer]:
        """Choose and order the answers to write. This runs in the main process."""
        return answers

    def __call__(self, item: Item, cancel: Cancel | None) -> Any:
        with suppress(MemoryError):
            if item.is_block:
                return self._answer_block(Block(item))
            return self.joined([self._answer_or_error(item, cancel)])[0]
        return self._given_up(item, "there is not enough memory")

    def _answer_or_error(self, item: Item, cancel: Cancel | None) -> Any:
        try:
            return self.answer(item, self.load(item), cancel)
        except ReadError as error:
            return self.error_answer(error.id or item.default_id, str(error))

    def if_worker_dies(self, item: Item) -> Answer | PartlyDone:
        return self._given_up(item, WORKER_DIED)

    def _given_up(self, item: Item, cause: str) -> Answer | PartlyDone:
        """An error; but a block is tried again line by line, to find the puzzle at fault."""
        if item.is_block:
            return PartlyDone([], Block(item).split(0, 1))
        return self.error_answer(_name_of(item), f"{item.place()}: {cause}")

    def _answer_block(self, block: Block) -> PartlyDone:
        """The answers that come quickly, and the rest as items, so that none waits for long."""
        deadline = _WorkLimit(_PATIENCE * BLOCK_SECONDS)
        answers = self.answer_together(block, deadline)
        soon = _WorkLimit(BLOCK_SECONDS)
        for index in [index for index, answer in enumerate(answers) if answer is None]:
            if index and soon.is_set():
                break
            answer = self._answer_or_error(block.part(index, block.records[index]), deadline)
            if deadline.has_passed:
                break
            answers[index] = answer
        else:
            return PartlyDone(self.joined(answers), [])
        # After one slow puzzle more may follow, and in a block each would be begun twice.
        size = 1 if deadline.has_passed else max(1, 3 * index // 4)
        return PartlyDone(self.joined(answers[:index]), block.split(index, size))


class _WorkLimit:
    """A `Cancel` that is set after some seconds of this thread's work, however busy the machine."""

    def __init__(self, seconds: float) -> None:
        self._earliest, self._end = monotonic() + seconds, thread_time() + seconds
        self.has_passed = False

    def is_set(self) -> bool:
        self.has_passed = monotonic() > self._earliest and thread_time() > self._end  # cheap first
        return self.has_passed


def _name_of(item: Item) -> str:
    try:
        return item.load().puzzle.id or item.default_id
    except (ReadError, MemoryError):
        return item.default_id
