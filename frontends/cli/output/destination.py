"""Where a run's results go: standard output, or a file that is replaced only by a whole run."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.output.progress import ProgressBar
from lamplighter.frontends.cli.output.writer import Output
from lamplighter.frontends.files import PendingFile, keep_elsewhere
from lamplighter.puzzles.reading.sources import files_in

# A full disk gets its room back, in place of a part that it has cut short.
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def refuse_to_overwrite(name: str | None, sources: Iterable[str]) -> None:
    """Raise UsageError if the output file, or the file behind standard output, is also read."""
    try:
        target = os.fstat(sys.stdout.fileno()) if name is None else Path(name).stat()
    except (OSError, ValueError, AttributeError):
        return
    if not stat.S_ISREG(target.st_mode):
        return
    for source in sources:
        for file in [source] if source == "-" else files_in(source):
            with suppress(OSError, ValueError):
                if os.path.samestat(target, os.fstat(0) if file == "-" else Path(file).stat()):
                    what = name or "standard output"
                    raise UsageError(f"{what} is also an input of this run; write to another file")


@contextmanager
def open_output(
    name: str | None,
    *,
    encoding: str = "utf-8",
    bar: ProgressBar | None = None,
    has_results: Callable[[], bool] = lambda: True,
    is_part_useful: bool = False,
) -> Iterator[Output]:
    """An Output to the named file, or to standard output. Raises Failure if it cannot be written.

    A run that ends early leaves its lines in NAME.partial, or, when `is_part_useful` and there
    is no such file yet, in NAME. A run without results leaves an existing file alone.
    """
    try:
        if name is not None:
            yield from _to_file(name, encoding, bar, has_results, is_part_useful)
        elif sys.stdout is None:
            raise BrokenPipeError
        else:
            with _closing(Output(sys.stdout.buffer, encoding, bar)) as output:
                yield output
    except BrokenPipeError:
        raise
    except OSError as error:
        where = name or "standard output"
        raise Failure(f"cannot write to {where}: {error.strerror or error}") from None


def _to_file(
    name: str,
    encoding: str,
    bar: ProgressBar | None,
    has_results: Callable[[], bool],
    is_part_useful: bool,
) -> Iterator[Output]:
    pending, output, is_whole = PendingFile(name), None, False
    try:
        with _closing(output := Output(pending.stream, encoding, bar)):
            yield output
        is_whole = True
        if has_results() or pending.is_direct or not pending.path.exists():
            pending.commit()
        else:
            tell(f"there are no results, so {name} is left as it was")
            pending.discard()
    except BaseException as error:
        is_full = isinstance(error, OSError) and error.errno in _NO_ROOM
        if output and has_results() and not (pending.is_direct or is_full):
            tell(_kept(pending, output.unwritten(), is_whole, is_part_useful))
        else:
            pending.discard()
        raise


@contextmanager
def _closing(output: Output) -> Iterator[Output]:
    try:
        try:
            yield output
        except Exception:
            output.close()
            raise
        output.close()
    except KeyboardInterrupt:
        output.close(in_haste=True)
        raise


def _kept(pending: PendingFile, unwritten: bytes, is_whole: bool, is_part_useful: bool) -> str:
    """Keep the results of a run that cannot replace its file, and say where they are."""
    rest = ""
    try:
        if unwritten:
            pending.write(unwritten)
    except OSError:
        rest = ", but for its end, which is lost"
        with suppress(OSError):
            rest = f", followed by {keep_elsewhere(pending.path, BytesIO(unwritten))}"
    try:
        place = pending.keep(".new" if is_whole else ".partial", may_take_name=is_part_useful)
    except OSError as error:
        return f"what was finished could not be kept: {error.strerror or error}"
    return (
        f"all the results are in {place}" if is_whole else f"what was finished is in {place}{rest}"
    )
