"""Chooses the build of the vector search to run: the widest, unless LAMPLIGHTER_SIMD names one."""

from cpython.pycapsule cimport PyCapsule_GetPointer

from .processor cimport has_avx2, has_avx512, has_neon

import os
from importlib import import_module

cdef enum:
    NARROW_COLUMNS = 16  # such a board would leave half of a 512-bit vector idle

cdef str chosen_name = None
cdef VectorSearch wide_search = NULL, narrow_search = NULL


def available_paths():
    """The names of the paths that this processor can run, the fastest first."""
    cdef dict paths = {
        "avx512": has_avx512(), "avx2": has_avx2(), "neon": has_neon(), "portable": True}
    return [name for name in paths if paths[name]]


def vector_path():
    """The name of the vector path in use: `avx512`, `avx2`, `neon` or `portable`.

    Raises ValueError if LAMPLIGHTER_SIMD names one that cannot run here.
    """
    vector_search(1)
    return chosen_name


cdef VectorSearch vector_search(int columns) except NULL:
    global chosen_name, wide_search, narrow_search
    if chosen_name is None:
        available = available_paths()
        name = os.environ.get("LAMPLIGHTER_SIMD", "").strip().lower() or available[0]
        if name not in available:
            raise ValueError(f"LAMPLIGHTER_SIMD is {name!r}, but the vector paths that can run "
                             f"here are: {', '.join(available)}")
        wide_search = loaded(name)
        narrow_search = loaded("avx512_narrow" if name == "avx512" else name)
        chosen_name = name
    return narrow_search if columns <= NARROW_COLUMNS else wide_search


cdef VectorSearch loaded(str name) except NULL:
    capsule = import_module(f"lamplighter.engine.core.vector.{name}").SEARCH
    return <VectorSearch>PyCapsule_GetPointer(capsule, NULL)
