"""The vector search, built for AVX-512 on 256-bit vectors: more registers, and three-way logic."""

from cpython.pycapsule cimport PyCapsule_New

from .sizes cimport search, unrolled_sizes

SEARCH = PyCapsule_New(<void*>search, NULL, NULL)
UNROLLED_SIZES = unrolled_sizes()
