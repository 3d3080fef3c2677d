"""The vector search, built for AVX2."""

from cpython.pycapsule cimport PyCapsule_New

from .sizes cimport search, unrolled_sizes

SEARCH = PyCapsule_New(<void*>search, NULL, NULL)
UNROLLED_SIZES = unrolled_sizes()
