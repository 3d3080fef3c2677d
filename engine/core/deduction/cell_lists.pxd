cdef int* new_numbers(Py_ssize_t size) except NULL
cdef void sort_numbers(int* numbers, int size) noexcept nogil
cdef object as_cell(int number, int columns)
cdef tuple as_cells(const int* numbers, int size, int columns)
