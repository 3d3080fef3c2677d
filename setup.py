"""Builds the Cython core. Everything else about the package is in pyproject.toml."""

import os
import platform
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("engine/core")
BUILD = Path("build")
FOLDERS = ("engine", "frontends", "puzzles")

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
}


def packages() -> list[str]:
    found = (path.parent for folder in FOLDERS for path in Path(folder).rglob("__init__.py"))
    return sorted(".".join(("lamplighter", *path.parts)) for path in found)


def mirror_headers() -> Path:
    """Copy the .pxd files under their import name, because Cython ignores package-dir."""
    root = BUILD / "headers"
    target = root / "lamplighter" / CORE
    shutil.rmtree(root, ignore_errors=True)
    target.mkdir(parents=True)
    for package in (target, *target.parents[:2]):
        (package / "__init__.py").touch()
    for header in CORE.glob("*.pxd"):
        shutil.copy2(header, target)
    return root


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2"]
    target = os.environ.get("ARCHFLAGS") or platform.machine()
    has_popcnt = "x86_64" in target and "arm64" not in target
    return ["-O3", "-g0", *(["-mpopcnt"] if has_popcnt else [])]


def extensions() -> list[Extension]:
    sources = sorted(CORE.glob("*.pyx"))
    if not sources:
        sys.exit(f"No Cython sources in {CORE}: the source distribution is incomplete.")
    modules = [
        Extension(
            f"lamplighter.engine.core.{source.stem}",
            [source.as_posix()],
            extra_compile_args=compiler_flags(),
        )
        for source in sources
    ]
    return cythonize(
        modules,
        build_dir=str(BUILD / "cython"),
        include_path=[str(mirror_headers())],
        compiler_directives=DIRECTIVES,
    )


if __name__ == "__main__":
    setup(
        packages=packages(),
        ext_modules=extensions(),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
