"""Chooses the format of a run's output from --format, or else from the ending of its file."""

from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path, PurePath

from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.settings import Destination
from lamplighter.puzzles.reading.containers import NO_PARQUET

_FORMAT_OF_ENDING = {
    ".txt": "text",
    ".csv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".parquet": "parquet",
    ".cnf": "dimacs",
    ".pdf": "pdf",
    ".png": "png",
    ".svg": "svg",
    ".html": "html",
    ".htm": "html",
}
_BINARY_FORMATS = ("pdf", "png", "parquet")
_WRITER_OF_FORMAT = {
    "dimacs": "convert",
    "pdf": "print",
    "png": "print",
    "svg": "print",
    "html": "publish",
}

# Formats that no command writes, each with the nearest that one does.
_NEAREST_ENDING = {
    **dict.fromkeys((".feather", ".arrow", ".xlsx", ".xls", ".ods", ".tsv"), ".csv"),
    **dict.fromkeys((".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"), ".png"),
    **dict.fromkeys((".docx", ".odt", ".epub", ".ps", ".eps"), ".pdf"),
    **dict.fromkeys((".zip", ".bz2", ".xz", ".zst", ".7z", ".tar", ".tgz"), ".gz"),
}


def choose_destination(
    file: str | None, asked: str | None, formats: Collection[str], default: str | None
) -> Destination:
    """Where and how a command with these formats writes. Raises UsageError if it cannot."""
    name = (file or "").lower()
    is_compressed = name.endswith(".gz")
    ending = PurePath(name.removesuffix(".gz")).suffix
    formats = [*formats, "parquet"] if "jsonl" in formats else formats
    format = asked or _format_of(ending, file, formats) or default
    if format is None:
        endings = ", ".join(e for e, meant in _FORMAT_OF_ENDING.items() if meant in formats)
        option = "--to" if "dimacs" in formats else "--format"
        raise UsageError(f"name a format with {option}, or give -o a file that ends in {endings}")
    if is_compressed and format in _BINARY_FORMATS:
        raise UsageError(f"{file}: a {format.upper()} is compressed already; leave out the .gz")
    if file and format == "parquet":
        if not find_spec("pyarrow"):
            raise UsageError(f"{file}: {NO_PARQUET}")
        if Path(file).exists() and not Path(file).is_file():
            raise UsageError(f"{file}: Parquet can only be written to an ordinary file")
        return Destination(file, "jsonl", is_parquet=True)
    is_list = format == "json"
    return Destination(file, "jsonl" if is_list else format, is_list, is_compressed)


def _format_of(ending: str, file: str | None, formats: Collection[str]) -> str | None:
    if nearest := _NEAREST_ENDING.get(ending):
        meant = _FORMAT_OF_ENDING.get(nearest)
        is_ours = meant is None or meant in formats
        advice = f"end its name in {nearest}" if is_ours else _advice(str(meant), nearest)
        raise UsageError(f"{file}: Lamplighter does not write {ending} files; {advice}")
    format = _FORMAT_OF_ENDING.get(ending)
    if format and format not in formats:
        advice = _advice(format, ending)
        raise UsageError(f"{file}: this command does not write {ending} files; {advice}")
    return format


def _advice(format: str, ending: str) -> str:
    command = _WRITER_OF_FORMAT.get(format, "convert")
    return f"`lamplighter {command} SOURCE -o FILE{ending}` writes puzzles as {format.upper()}"
