"""Where a run's results go: standard output, or a file that is replaced only by a whole run."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.output.encoding import Encoder
from lamplighter.frontends.cli.output.progress import ProgressBar
from lamplighter.frontends.cli.output.sinks import FileSink, StreamSink
from lamplighter.frontends.cli.output.writer import Output
from lamplighter.frontends.cli.settings import Destination
from lamplighter.frontends.files import PendingFile, keep_elsewhere
from lamplighter.puzzles.reading.sources import files_in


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
def writing_to(file: str | None) -> Iterator[None]:
    """Turn a failed write into a Failure that names the file. None is standard output."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        where = file or "standard output"
        raise Failure(f"cannot write to {where}: {error.strerror or error}") from None


@contextmanager
def open_output(
    destination: Destination,
    *,
    bar: ProgressBar | None = None,
    has_results: Callable[[], bool] = lambda: True,
    may_take_name: bool = False,
) -> Iterator[Output]:
    """An Output to a file, or to standard output. Raises Failure if it cannot be written.

    A run that ends early leaves its results in FILE.partial. When `may_take_name`, a run that is
    stopped may leave them in FILE, if that is new. A run without results leaves FILE alone.
    """
    with writing_to(destination.file):
        if destination.file is None:
            if sys.stdout is None:
                raise BrokenPipeError
            yield from _to_stream(sys.stdout.buffer, destination, bar)
        elif (file := PendingFile(destination.file)).is_direct:
            with file.stream:
                yield from _to_stream(file.stream, destination, bar)
        else:
            yield from _to_file(file, destination, bar, has_results, may_take_name)


def _to_stream(
    stream: BinaryIO, destination: Destination, bar: ProgressBar | None
) -> Iterator[Output]:
    sink = StreamSink(stream, Encoder(destination))
    with _closing(Output(sink, bar, by_lines=destination.is_by_lines)) as output:
        yield output


def _to_file(
    file: PendingFile,
    destination: Destination,
    bar: ProgressBar | None,
    has_results: Callable[[], bool],
    may_take_name: bool,
) -> Iterator[Output]:
    output, is_finished = None, False
    form = ", as JSON Lines," if destination.is_parquet else ""
    may_take_name &= not destination.is_parquet
    try:
        sink = FileSink(file, Encoder(destination))
        with _closing(output := Output(sink, bar, by_lines=destination.is_by_lines)):
            yield output
        is_finished = True
        if not has_results() and file.path.exists():
            tell(f"there are no results, so {destination.file} is left as it was")
            file.discard()
        elif destination.is_parquet:
            from lamplighter.frontends.cli.output.parquet import commit_as_parquet

            commit_as_parquet(file)
        else:
            file.commit()
    except BaseException as error:
        if not (output and has_results()):
            file.discard()
        elif is_finished:
            tell(_keep(file, ".new", f"all the results are{form}", may_take_name))
        elif isinstance(error, OSError):
            rest = sink.salvage(output.unwritten(), by_lines=destination.is_by_lines)
            tell(_keep_what_fits(file, sink.has_results, "".join(rest), destination))
        else:
            tell(_keep(file, ".partial", f"what was finished is{form}", may_take_name))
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
        output.close(is_interrupted=True)
        raise


def _keep(file: PendingFile, ending: str, what_is: str, may_take_name: bool = False) -> str:
    """Keep the results of a run that cannot replace its file, and say where they are."""
    try:
        return f"{what_is} in {file.keep(ending, may_take_name=may_take_name)}"
    except OSError as error:
        return f"the results could not be kept: {error.strerror or error}"


def _keep_what_fits(
    file: PendingFile, holds_results: bool, rest: str, destination: Destination
) -> str:
    """Keep the results that the file took, and try the temporary folder for the rest."""
    elsewhere, encoder = None, Encoder(destination)
    if rest:
        with suppress(OSError):
            elsewhere = keep_elsewhere(file.path, BytesIO(encoder.encode(rest) + encoder.ending()))
    if not holds_results:
        file.discard()
        return f"what was finished is in {elsewhere}" if elsewhere else "no whole result fitted"
    if elsewhere:
        return f"{_keep(file, '.partial', 'what was finished is')}, followed by {elsewhere}"
    return _keep(file, ".partial", "the results that fitted are")
