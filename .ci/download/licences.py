"""Gathers the licences of all that the download holds. It stops the build if one is missing."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

NOTICES = Path(__file__).parent / "notices"
_LICENCE_FILE = re.compile(r"(?i)[^/]*\.dist-info/(licen[cs]e|copying|notice)|.*/LGPL\.txt")
# Each native library, under the folder that has its terms. Read a new one's before adding it here:
# one under the GPL would put the whole download under it.
_LIBRARIES = {
    "numpy": "(scipy_)?openblas|gfortran|quadmath",
    "opencv-python-headless": "aom|av(codec|format|util)|dav1d|sw(resample|scale)|vpx",
    "pillow": "avif|brotli|bz2|freetype|harfbuzz|jpeg|lcms2|lzma|openjp2|png|sharpyuv|tiff|webp"
    r"|Xau|xcb|z\.|zlib|zstd",
    "pypdfium2": "pdfium",
    "Python": "[Pp]ython|expat|ffi|mpdec",
    "SDL": "SDL2",
    "SQLite": "sqlite3",
    "Microsoft": "(?i:msvcp|vcruntime)140",
}
_PREFACE = """\
Lamplighter is under the MIT licence. This download also holds the software below, unchanged. Each
folder here has the terms of the part that it is named for.

pygame, FFmpeg and libquadmath are under the GNU LGPL. They are separate files, which you may
replace. shtab is under the Mozilla Public License. The source of each Python package is at
https://pypi.org/project/NAME/VERSION/, FFmpeg's is at https://ffmpeg.org/releases/, and that of
libquadmath and libgfortran is part of GCC, at https://gcc.gnu.org/.

This software is based in part on the work of the FreeType Team and the Independent JPEG Group.
"""


def write_licences(entries: Iterable[tuple[str, str, str]], folder: Path) -> None:
    """`entries` are PyInstaller's: each file's name in the download, its source and its kind."""
    sources = {Path(source).resolve() for _, source, _ in entries}
    packages = [
        package
        for package in distributions()
        if any(Path(file.locate()).resolve() in sources for file in package.files)
    ]
    packages = {p.name.lower(): p for p in (*packages, distribution("pyinstaller"))}
    libraries = sorted({Path(name).name for name, _, kind in entries if kind == "BINARY"})
    lines = [
        _PREFACE,
        f"Python {sys.version.split()[0]}",
        *(f"{name} {packages[name].version}" for name in sorted(packages)),
        "\nNative libraries, each with the folder that has its terms:\n",
        *(f"{library}: {folder_of(library)}" for library in libraries),
    ]
    shutil.copytree(NOTICES, folder)
    for name, package in packages.items():
        _copy_licences(package, folder / name)
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    pythons, *_ = (file for place in places for file in place.glob("LICENSE*.txt"))
    shutil.copy(pythons, folder / "Python/LICENSE.txt")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def folder_of(library: str) -> str:
    for folder, names in _LIBRARIES.items():
        if re.match(f"(lib)?({names})", library):
            return folder
    sys.exit(f"The terms of {library} are unknown. Leave it out, or add it to {__file__}.")


def _copy_licences(package: Distribution, folder: Path) -> None:
    files = [file for file in package.files if _LICENCE_FILE.match(file.as_posix())]
    if not files:
        sys.exit(f"{package.name} comes with no licence.")
    for file in files:
        copy = folder.joinpath(*(part for part in file.parts[1:] if part != "licenses"))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file.locate(), copy)
