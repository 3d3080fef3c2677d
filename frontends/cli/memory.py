"""Sets up a process of our own for making and freeing a block of puzzles again and again."""

import atexit
import gc

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # more than a block makes, and then frees by itself
_KEPT_BYTES = 4 << 20  # more than the text of a block's answers


def prepare_for_blocks() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # collecting on the way out is a tenth of a short command
    # glibc keeps free memory in proportion to the largest piece that was freed, as mallopt(3) says.
    # Otherwise each block's text gets new pages, which is a tenth of the cost of a command.
    bytes(_KEPT_BYTES)
