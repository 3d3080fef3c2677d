"""Installs Lamplighter in a new environment, freezes that, and packs the result into dist/."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build/app"
PYTHON = WORK / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
SYSTEM = {"linux": "linux", "darwin": "macos", "win32": "windows"}[sys.platform]
MOST_BYTES = 150_000_000


def install(source: Path) -> None:
    venv.create(WORK / "venv", clear=True, with_pip=True)
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--no-compile"]
    command += ["--requirement", HERE / "requirements.txt", f"{source}[picture,print]"]
    environment = dict(os.environ)
    if SYSTEM == "macos":
        # OpenCV's wheel for Apple's processors links to x264 and others under the GPL, and to an
        # SDL with the same name as pygame's. Without these options it links to none.
        command += ["--no-binary", "opencv-python-headless"]
        unwanted = ("AVIF", "FFMPEG", "GSTREAMER", "JPEGXL", "OPENEXR")
        environment["CMAKE_ARGS"] = " ".join(f"-DWITH_{name}=OFF" for name in unwanted)
    subprocess.run(command, env=environment, check=True)


def freeze() -> Path:
    """The folder that a player gets."""
    shutil.rmtree(made := WORK / "frozen", ignore_errors=True)
    places = ["--distpath", made, "--workpath", made / "work"]
    command = [PYTHON, "-P", "-m", "PyInstaller", "--log-level", "WARN", *places]
    subprocess.run([*command, HERE / "programs.spec"], check=True)
    return made / "Lamplighter"


def pack(folder: Path) -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    name = ROOT / f"dist/Lamplighter-{version}-{SYSTEM}-{platform.machine().lower()}"
    name.parent.mkdir(exist_ok=True)
    for old in name.parent.glob(f"Lamplighter-*-{SYSTEM}-*"):
        old.unlink()
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(name), "zip", folder.parent, folder.name))
    # Unlike Python's zip files, these keep symbolic links and the right to run a file.
    with tarfile.open(archive := Path(f"{name}.tar.gz"), "w:gz", compresslevel=6) as tar:
        owner = {"uid": 0, "gid": 0, "uname": "", "gname": ""}
        tar.add(folder, folder.name, filter=lambda member: member.replace(**owner, deep=False))
    return archive


if __name__ == "__main__":
    parser = argparse.ArgumentParser(".ci/app", description=__doc__)
    parser.add_argument("wheel", nargs="?", default=ROOT, help="to use in place of this checkout")
    parser.add_argument("--installed", action="store_true", help="the environment is ready")
    arguments = parser.parse_args()
    if not arguments.installed:
        print("Compiling and installing into build/app, which takes a few minutes.", flush=True)
        install(Path(arguments.wheel).resolve())
    print("Freezing. A warning about another system's library does no harm.", flush=True)
    archive = pack(freeze())
    size = archive.stat().st_size
    print(f"{archive.relative_to(ROOT)}: {size / 1e6:.0f} MB")
    if size > MOST_BYTES:
        sys.exit(f"That is more than {MOST_BYTES / 1e6:.0f} MB.")
