"""Tells PyInstaller what the download holds, and lays out its folder for each system."""

import re
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from lamplighter.frontends.desktop.ui.smooth_drawing import smoothly
from lamplighter.frontends.scene.mark_drawings import draw_logo

HERE, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
FOLDER = Path(CONF["distpath"], "Lamplighter")
PROGRAMS = ("lamplighter-game", "lamplighter")  # an app on macOS opens the first

sys.path.append(str(HERE))
from licences import write_licences  # noqa: E402

# PyInstaller cannot see what is imported by name, or by a compiled module.
UNSEEN = [
    *collect_submodules("lamplighter"),
    *collect_submodules("msgspec"),
    *("bz2", "gzip", "lzma", "tarfile", "tempfile", "zipfile"),
]
UNUSED_MODULES = [
    "readline",  # it is under the GPL
    *("_hashlib", "_ssl"),  # hashlib does without OpenSSL
    *("_uuid", "curses", "pkg_resources", "setuptools", "tkinter"),
    *(f"PIL._imaging{part}" for part in ("cms", "ft", "tk")),
    *(f"pygame.{name}" for name in ("midi", "mixer", "mixer_music", "pypm", "sndarray")),
]
UNUSED_FILES = re.compile(
    r"""
    (^|/)freesansbold\.ttf | ^reportlab/fonts/      # some of these fonts are under the GPL
    | direct_url\.json                              # it names the folder that was built in
    | ^cv2/data/.*\.xml | opencv_videoio_ffmpeg
    | (SDL2_mixer|portmidi|lib(modplug|ogg|opus|wavpack|xmp)[\w-]*)\.dll
    # Every system has these, and its drivers may need its own, newer ones.
    | ^lib(X11|Xau|Xdmcp|xcb|bsd|md|gcc_s|stdc\+\+|z)\.so | ^ucrtbase\.dll | ^api-ms-win-
    """,
    re.VERBOSE,
)


def draw_icon() -> Image.Image:
    """The window's icon, at the largest size that any system asks for."""
    logo = smoothly(1024, draw_logo)
    premultiplied = Image.frombytes("RGBa", logo.get_size(), pygame.image.tobytes(logo, "RGBA"))
    return premultiplied.convert("RGBA")


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


found = Analysis(
    [str(HERE / "start.py")],
    datas=[
        *collect_data_files("lamplighter", excludes=["**/*.pyi"]),
        *copy_metadata("lamplighter"),
    ],
    hiddenimports=UNSEEN,
    excludes=UNUSED_MODULES,
    module_collection_mode={"pygame": "pyc"},  # as files, which the LGPL lets a user replace
)
binaries, data = used(found.binaries), used(found.datas)
licences = WORK / "licences"
write_licences([*found.pure, *binaries, *data], licences)

icon, icon_file = draw_icon(), WORK / ("icon.icns" if sys.platform == "darwin" else "icon.ico")
icon.save(icon_file)
modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        name=name,
        exclude_binaries=True,
        console=name == "lamplighter",
        icon=None if sys.platform == "linux" else str(icon_file),
    )
    for name in PROGRAMS
]

if sys.platform == "darwin":
    app = BUNDLE(
        COLLECT(*programs, binaries, data, name="contents"),
        # People take the app out of its folder, so it has the licences too.
        [(str(f.relative_to(WORK)), str(f), "DATA") for f in licences.rglob("*") if f.is_file()],
        name="Lamplighter.app",
        icon=str(icon_file),
        version=version("lamplighter"),
        info_plist={"CFBundleExecutable": PROGRAMS[0], "LSBackgroundOnly": False},
    )
    FOLDER.mkdir()
    shutil.move(app.name, FOLDER)
    for name in PROGRAMS:
        (FOLDER / name).symlink_to(f"Lamplighter.app/Contents/MacOS/{name}")
else:
    COLLECT(*programs, binaries, data, name=FOLDER.name)
if sys.platform == "linux":
    icon.resize((256, 256), Image.Resampling.LANCZOS).save(FOLDER / "lamplighter.png")
    shutil.copy(HERE / "add-to-menu", FOLDER)
shutil.copytree(licences, FOLDER / "licences")
shutil.copy(HERE / "README.txt", FOLDER)
shutil.copytree(HERE.parents[1] / "docs", FOLDER / "manual")
