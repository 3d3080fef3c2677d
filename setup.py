"""Builds the Cython core. Everything else about the package is in pyproject.toml.

LAMPLIGHTER_BUILD picks the kind of build:
  native    for the running Python alone; the default, and the fastest
  abi3      for every Python from 3.11 on; the wheels that are published
  sanitize  with AddressSanitizer, UBSan and bounds checks; see .ci/sanitize
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KINDS = ("native", "abi3", "sanitize")
KIND = os.environ.get("LAMPLIGHTER_BUILD") or "native"
BUILD = Path("build", KIND)
CORE = Path("engine/core")
FOLDERS = ("engine", "frontends", "puzzles")
LIBRARY = Path("frontends/library")  # installed as `lamplighter` itself
JOBS = min(os.cpu_count() or 1, 8)

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": KIND == "sanitize",
    "initializedcheck": KIND == "sanitize",
    "wraparound": False,
    "cdivision": True,
    # Plain builtin functions spare each module a copy of Cython's own function type.
    "binding": False,
    # These four let stubtest compare the modules with their .pyi files.
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "auto_pickle": False,
    "autotestdict": False,
}


class VectorPath(NamedTuple):
    """A build of the vector search. Only the module of its name gets its flags."""

    machine: str
    lanes: str
    gcc: str
    msvc: str


VECTOR_PATHS = {  # beside the portable one
    "avx2": VectorPath("x86_64", "AVX2", "-mavx2 -mbmi -mbmi2", "/arch:AVX2"),
    "avx512": VectorPath("x86_64", "AVX512", "-mavx512bw -mavx512vl -mbmi -mbmi2", "/arch:AVX512"),
    "avx512_narrow": VectorPath(
        "x86_64", "AVX2", "-mavx512bw -mavx512vl -mbmi -mbmi2", "/arch:AVX512"
    ),
    "neon": VectorPath("aarch64", "NEON", "", ""),
}
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DLAMPLIGHTER_CHECKS"]


class BuildCore(build_ext):
    """Runs Cython only when there is something to compile, not for metadata or an sdist."""

    def build_extensions(self) -> None:
        flags = msvc_flags if self.compiler.compiler_type == "msvc" else gcc_flags
        for extension, result in zip(self.extensions, translated(self.extensions), strict=True):
            extension.sources = result.sources
            extension.extra_compile_args = flags(extension.name)
        super().build_extensions()


def translated(extensions: list[Extension]) -> list[Extension]:
    """The same extensions, with their sources turned into C."""
    from Cython.Build import cythonize

    return cythonize(
        extensions,
        build_dir=str(BUILD / "cython"),
        include_path=[str(mirror_headers())],
        compiler_directives=DIRECTIVES,
        nthreads=JOBS,
    )


def mirror_headers() -> Path:
    """Copy the .pxd files under their import name, because Cython ignores package-dir."""
    root = BUILD / "headers"
    shutil.rmtree(root, ignore_errors=True)
    for header in CORE.rglob("*.pxd"):
        copy = Path("lamplighter", header)
        (root / copy.parent).mkdir(parents=True, exist_ok=True)
        for package in copy.parents[:-1]:
            (root / package / "__init__.py").touch()
        shutil.copy2(header, root / copy)
    return root


def target_machine() -> str | None:
    """`x86_64` or `aarch64`. None for any other, and for both at once."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    is_x86 = "x86_64" in target or "amd64" in target
    is_arm = "arm64" in target or "aarch64" in target
    return None if is_x86 == is_arm else "x86_64" if is_x86 else "aarch64"


def built_paths() -> list[str]:
    return [name for name, path in VECTOR_PATHS.items() if path.machine == target_machine()]


def path_macros(module: str) -> list[str]:
    """Tell a vector path which lanes it has, and any other module which paths there are."""
    if path := vector_path_of(module):
        return [f"-DLL_{path.lanes}"]
    return [f"-DLL_BUILT_{name.upper()}" for name in built_paths()]


def vector_path_of(module: str) -> VectorPath | None:
    return VECTOR_PATHS.get(module.rpartition(".")[2])


def msvc_flags(module: str) -> list[str]:
    """The flags for MSVC and clang-cl."""
    path = vector_path_of(module)
    return ["/O2", *path_macros(module), *(path.msvc.split() if path else [])]


def gcc_flags(module: str) -> list[str]:
    """The flags for GCC and Clang."""
    flags = (["-mpopcnt"] if target_machine() == "x86_64" else []) + path_macros(module)
    if path := vector_path_of(module):
        flags += ["-std=c++17", *path.gcc.split()]
    if KIND == "sanitize":
        # Python's own flags make signed overflow wrap, which hides it here but not from MSVC.
        return [*SANITIZERS, "-O1", "-g", "-fno-omit-frame-pointer", "-fno-wrapv", *flags]
    return ["-O3", "-g0", *flags]


def extensions() -> list[Extension]:
    foreign = VECTOR_PATHS.keys() - built_paths()
    sources = sorted(source for source in CORE.rglob("*.pyx") if source.stem not in foreign)
    if not sources:
        sys.exit(f"No Cython sources in {CORE}: the source distribution is incomplete.")
    return [
        Extension(
            import_name(source.with_suffix("")),
            [source.as_posix()],
            language="c++" if source.stem in VECTOR_PATHS else "c",
            py_limited_api=KIND == "abi3",
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if KIND == "abi3" else [],
            extra_link_args=SANITIZERS if KIND == "sanitize" else [],
        )
        for source in sources
    ]


def packages() -> list[str]:
    found = (path.parent for folder in FOLDERS for path in Path(folder).rglob("__init__.py"))
    return sorted(map(import_name, found))


def import_name(path: Path) -> str:
    return "lamplighter" if path == LIBRARY else ".".join(("lamplighter", *path.parts))


if __name__ == "__main__":
    if KIND not in KINDS:
        sys.exit(f"LAMPLIGHTER_BUILD is {KIND!r}, but must be one of {', '.join(KINDS)}.")
    setup(
        packages=packages(),
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildCore},
        options={
            "build": {"build_base": str(BUILD)},
            "build_ext": {"parallel": JOBS},
            "bdist_wheel": {"py_limited_api": "cp311"} if KIND == "abi3" else {},
        },
    )
