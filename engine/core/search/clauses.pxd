# Learnt clauses: lists of literals of which one must be true, each watched by its first two.

from .state cimport State

cdef struct Clause:  # its literals follow it in the store
    int size
    int glue  # how many decision levels it spanned: fewer is better, and 0 is never forgotten
    int resume  # where the search for a new watch goes on, so that a long clause is read once
    int age   # how many prunings it has seen since it last took part in a conflict

cdef struct Watch:
    int next     # the next watch on the same literal, or 0
    int blocker  # another of its literals: while this is true, the clause need not be read
    int clause

cdef struct Clauses:
    int* store  # the clauses, end to end; a clause is named by its offset
    int used
    int capacity
    int count
    Watch* watches  # two for each clause, from 1
    int watch_capacity
    int* first_watches  # for each literal; not touched before the first clause
    int literal_count
    bint out_of_memory


cdef int add_clause(Clauses* clauses, const int* literals, int size, int glue) noexcept nogil
cdef bint visit_watches(Clauses* clauses, State* state) noexcept nogil
cdef bint is_full(const Clauses* clauses) noexcept nogil
cdef void prune_clauses(Clauses* clauses, State* state) noexcept nogil
cdef void drop_clauses(Clauses* clauses) noexcept nogil
cdef void free_clauses(Clauses* clauses) noexcept nogil


cdef inline Clause* clause_at(const Clauses* clauses, int offset) noexcept nogil:
    return <Clause*>(clauses.store + offset)


cdef inline int* literals_of(Clause* clause) noexcept nogil:
    return <int*>(clause + 1)
