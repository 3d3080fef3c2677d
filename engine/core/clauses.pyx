"""Stores, watches and forgets learnt clauses."""

from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memmove, memset

from .state cimport BY_CLAUSE, because, enforce, level_of

cdef enum:
    HEADER = 3            # the ints of a Clause before its literals
    STORE_LIMIT = 1 << 21  # ints; this caps memory, and keeps a sweep to a few milliseconds
    PRECIOUS_GLUE = 3     # clauses this good stay for as long as there is room
    RANKS = 256


cdef int add_clause(Clauses* clauses, const int* literals, int size, int glue) noexcept nogil:
    """The new clause's offset, or -1 with out_of_memory set."""
    cdef int offset = clauses.used, needed = clauses.used + HEADER + size
    cdef int* store
    if clauses.watches == NULL:
        clauses.watches = <WatchList*>calloc(clauses.literal_count, sizeof(WatchList))
    if needed > clauses.capacity:
        store = <int*>realloc(clauses.store, (2 * needed + 128) * sizeof(int))
        if store != NULL:
            clauses.store = store
            clauses.capacity = 2 * needed + 128
    if clauses.watches == NULL or needed > clauses.capacity:
        clauses.out_of_memory = True
        return -1

    cdef Clause* clause = clause_at(clauses, offset)
    clause.size = size
    clause.glue = glue
    clause.age = 0
    memcpy(literals_of(clause), literals, size * sizeof(int))
    clauses.used = needed
    clauses.count += 1
    watch_clause(clauses, offset)
    return offset


cdef inline void watch_clause(Clauses* clauses, int offset) noexcept nogil:
    cdef Clause* clause = clause_at(clauses, offset)
    cdef int* literals = literals_of(clause)
    if clause.size > 1:
        add_watch(clauses, literals[0], Watch(offset, literals[1]))
        add_watch(clauses, literals[1], Watch(offset, literals[0]))


cdef inline void add_watch(Clauses* clauses, int literal, Watch watch) noexcept nogil:
    cdef WatchList* watches = &clauses.watches[literal]
    cdef Watch* items
    if watches.size == watches.capacity:
        items = <Watch*>realloc(watches.items, (2 * watches.size + 4) * sizeof(Watch))
        if items == NULL:
            clauses.out_of_memory = True
            return
        watches.items = items
        watches.capacity = 2 * watches.size + 4
    watches.items[watches.size] = watch
    watches.size += 1


cdef bint visit_watches(Clauses* clauses, State* state, int false_literal) noexcept nogil:
    """Move each watch off a literal that became false, or enforce what is left of its clause."""
    cdef WatchList* watches = &clauses.watches[false_literal]
    cdef Watch* reading = watches.items
    cdef Watch* writing = reading
    cdef Watch* end = reading + watches.size
    cdef const signed char* values = state.values
    cdef Watch watch
    cdef Clause* clause
    cdef int* literals
    cdef int other, position, work = watches.size
    cdef bint is_consistent = True

    while reading != end and is_consistent:
        watch = reading[0]
        reading += 1
        if values[watch.blocker] <= 0:
            clause = clause_at(clauses, watch.clause)
            literals = literals_of(clause)
            other = watch.blocker = literals[0] ^ literals[1] ^ false_literal
            if values[other] <= 0:
                literals[0] = other
                position = 2
                while position < clause.size and values[literals[position]] < 0:
                    position += 1
                work += 2 + (position >> 3)
                if position < clause.size:
                    literals[1] = literals[position]
                    literals[position] = false_literal
                    add_watch(clauses, literals[1], watch)
                    continue
                literals[1] = false_literal
                is_consistent = enforce(state, other, because(BY_CLAUSE, watch.clause))
        writing[0] = watch
        writing += 1
    while reading != end:
        writing[0] = reading[0]
        writing += 1
        reading += 1
    watches.size = writing - watches.items
    state.work += work >> 1
    return is_consistent


cdef bint is_full(const Clauses* clauses) noexcept nogil:
    return clauses.used > STORE_LIMIT


cdef inline int rank_of(const Clause* clause) noexcept nogil:
    """The lower, the more worth keeping."""
    if clause.glue <= PRECIOUS_GLUE:
        return clause.glue
    return min(clause.glue + 8 * clause.age, RANKS - 1)


cdef int first_rank_to_drop(const Clauses* clauses) noexcept nogil:
    """Keep the precious clauses and half the others, as far as half the store holds them."""
    cdef int counts[RANKS]
    cdef int sizes[RANKS]
    cdef int offset = 0, rank, ordinary = 0, kept = 0, kept_size = 0
    cdef Clause* clause
    memset(counts, 0, sizeof(counts))
    memset(sizes, 0, sizeof(sizes))
    while offset < clauses.used:
        clause = clause_at(clauses, offset)
        rank = rank_of(clause)
        counts[rank] += rank > PRECIOUS_GLUE
        ordinary += rank > PRECIOUS_GLUE
        sizes[rank] += HEADER + clause.size
        offset += HEADER + clause.size
    for rank in range(1, RANKS):
        kept += counts[rank]
        kept_size += sizes[rank]
        if 2 * kept > ordinary or 2 * kept_size > STORE_LIMIT:
            return rank
    return RANKS


cdef bint is_satisfied_for_good(const State* state, Clause* clause) noexcept nogil:
    cdef int* literals = literals_of(clause)
    cdef int position
    for position in range(clause.size):
        if state.values[literals[position]] > 0 and level_of(state, literals[position]) == 0:
            return True
    return False


cdef void sweep_clauses(Clauses* clauses, State* state) noexcept nogil:
    """Forget the less useful clauses, except those that the trail still gives as reasons."""
    cdef int dropped_rank = first_rank_to_drop(clauses)
    cdef int offset = 0, end = clauses.used, length, first
    cdef bint is_reason
    cdef Clause* clause
    empty_watches(clauses)
    clauses.used = clauses.count = 0
    while offset < end:
        clause = clause_at(clauses, offset)
        length = HEADER + clause.size
        first = literals_of(clause)[0]
        is_reason = (state.values[first] > 0 and level_of(state, first) > 0
                     and state.origins[first >> 1].reason == because(BY_CLAUSE, offset))
        if is_reason:
            state.origins[first >> 1].reason = because(BY_CLAUSE, clauses.used)
        if is_reason or (rank_of(clause) < dropped_rank
                         and not is_satisfied_for_good(state, clause)):
            clause.age += 1
            memmove(clauses.store + clauses.used, clause, length * sizeof(int))
            watch_clause(clauses, clauses.used)
            clauses.used += length
            clauses.count += 1
        offset += length
    state.work += end >> 3


cdef void empty_watches(Clauses* clauses) noexcept nogil:
    cdef int literal
    if clauses.watches != NULL:
        for literal in range(clauses.literal_count):
            if clauses.watches[literal].items != NULL:
                free(clauses.watches[literal].items)
                clauses.watches[literal] = WatchList(NULL, 0, 0)


cdef void free_clauses(Clauses* clauses) noexcept nogil:
    empty_watches(clauses)
    free(clauses.watches)
    free(clauses.store)
