"""Has the workers search the pages of pictures for boards, before any board is worked on."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from lamplighter.frontends.cli.runner.chunks import WORKER_DIED, Pool
from lamplighter.frontends.cli.runner.scheduling import ChunkScheduler
from lamplighter.puzzles.reading.items import PAGE, Item


def with_pages_searched(
    items: Iterator[Item], pool: Pool, warn: Callable[[str], None]
) -> Iterator[Item]:
    """The items, with the boards of each page in its place.

    This is a pass of its own, since a board's number depends on the pages before it. From the first
    page on, every item goes through it, so that a folder of mixed files keeps the workers busy.
    """
    for item in items:
        if item.format == PAGE:
            break
        yield item
    else:
        return
    from lamplighter.puzzles.reading.pictures import boards_of, given_up, search_page

    scheduler = ChunkScheduler(search_page, pool, partial(given_up, cause=WORKER_DIED), warn)
    # The first is searched here, so that a single picture does not wait for a worker's imports.
    first = search_page(item)
    yield from boards_of(chain([first], scheduler.results(items, _size_of, lambda: None)))


def _size_of(item: Item) -> int:
    return len(item.text) + getattr(item.parsed, "nbytes", 0)
