"""Stores, watches and forgets learnt clauses."""

from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memmove, memset

from ..checks cimport ensure
from ..literal cimport opposite, variable_of
from .state cimport BY_CLAUSE, because, enforce, level_of

cdef enum:
    HEADER_INTS = 4             # the size of a Clause, before its literals
    STORE_LIMIT_INTS = 1 << 21  # this caps memory, and keeps a pruning to a few milliseconds
    KEPT_GLUE = 3           # clauses this good stay for as long as there is room
    RANKS_PER_PRUNING = 8         # the rank that other clauses lose at each pruning while unused
    RANKS = 256


cdef int add_clause(Clauses* clauses, const int* literals, int size, int glue) noexcept nogil:
    """Store and watch a clause. Return its offset, or -1 with out_of_memory set."""
    cdef int offset = clauses.used
    ensure(size > 0)
    if not make_room(clauses, offset + HEADER_INTS + size):
        clauses.out_of_memory = True
        return -1
    cdef Clause* clause = clause_at(clauses, offset)
    clause.size = size
    clause.glue = glue
    clause.age = 0
    clause.resume = 2
    memcpy(literals_of(clause), literals, size * sizeof(int))
    register_clause(clauses)
    return offset


cdef bint make_room(Clauses* clauses, int needed) noexcept nogil:
    cdef void* grown
    if clauses.capacity == 0:
        memset(clauses.first_watches, 0, clauses.literal_count * sizeof(int))
    if needed > clauses.capacity:
        grown = realloc(clauses.store, (2 * needed + 200) * sizeof(int))
        if grown == NULL:
            return False
        clauses.store = <int*>grown
        clauses.capacity = 2 * needed + 200
    if 2 * clauses.count + 2 >= clauses.watch_capacity:
        grown = realloc(clauses.watches, (4 * clauses.count + 64) * sizeof(Watch))
        if grown == NULL:
            return False
        clauses.watches = <Watch*>grown
        clauses.watch_capacity = 4 * clauses.count + 64
    return True


cdef inline void register_clause(Clauses* clauses) noexcept nogil:
    """Take in the clause that lies just past the end of the store."""
    cdef Clause* clause = clause_at(clauses, clauses.used)
    cdef int* literals = literals_of(clause)
    cdef int side, watch
    if clause.size > 1:
        for side in range(2):
            watch = 2 * clauses.count + 1 + side
            clauses.watches[watch] = Watch(
                clauses.first_watches[literals[side]], literals[1 - side], clauses.used)
            clauses.first_watches[literals[side]] = watch
    clauses.used += HEADER_INTS + clause.size
    clauses.count += 1


cdef bint visit_watches(Clauses* clauses, State* state) noexcept nogil:
    """Update the watches for the literals assigned since the last call."""
    cdef int end = state.trail_size, position, false_literal
    for position in range(state.watched, end):
        false_literal = opposite(state.trail[position])
        if clauses.first_watches[false_literal]:
            if not move_watches(clauses, state, false_literal):
                return False
    state.watched = end
    return True


cdef inline bint move_watches(Clauses* clauses, State* state, int false_literal) noexcept nogil:
    """Move each watch off a literal that became false, or enforce what is left of its clause."""
    cdef int* entry = &clauses.first_watches[false_literal]
    cdef const signed char* values = state.values
    cdef Watch* watch
    cdef Clause* clause
    cdef int* literals
    cdef int index, other, position

    while (index := entry[0]):
        watch = &clauses.watches[index]
        state.work += 1
        if values[watch.blocker] <= 0:
            clause = clause_at(clauses, watch.clause)
            literals = literals_of(clause)
            other = watch.blocker = literals[0] ^ literals[1] ^ false_literal
            if values[other] <= 0:
                literals[0] = other
                if (position := next_to_watch(clause, state)):
                    literals[1] = literals[position]
                    literals[position] = false_literal
                    entry[0] = watch.next
                    watch.next = clauses.first_watches[literals[1]]
                    clauses.first_watches[literals[1]] = index
                    continue
                literals[1] = false_literal
                if not enforce(state, other, because(BY_CLAUSE, watch.clause)):
                    return False
        entry = &watch.next
    return True


cdef inline int next_to_watch(Clause* clause, State* state) noexcept nogil:
    """The place of an unwatched literal that is not false, or 0."""
    cdef const int* literals = literals_of(clause)
    cdef int position = clause.resume, unread = clause.size - 2
    while unread and state.values[literals[position]] < 0:
        position = position + 1 if position + 1 < clause.size else 2
        unread -= 1
    clause.resume = position
    state.work += 1 + ((clause.size - unread) >> 4)
    return position if unread else 0


cdef bint is_full(const Clauses* clauses) noexcept nogil:
    return clauses.used > STORE_LIMIT_INTS


cdef inline int rank_of(const Clause* clause) noexcept nogil:
    """A clause's place in the order of keeping: the lower, the longer it is kept."""
    if clause.glue <= KEPT_GLUE:
        return clause.glue
    return min(clause.glue + RANKS_PER_PRUNING * clause.age, RANKS - 1)


cdef int first_rank_to_drop(const Clauses* clauses) noexcept nogil:
    """Keep the clauses of low glue and half the others, in at most half the store."""
    cdef int counts[RANKS]
    cdef int sizes[RANKS]
    cdef int offset = 0, rank, ordinary = 0, kept = 0, kept_size = 0
    cdef Clause* clause
    memset(counts, 0, sizeof(counts))
    memset(sizes, 0, sizeof(sizes))
    while offset < clauses.used:
        clause = clause_at(clauses, offset)
        rank = rank_of(clause)
        counts[rank] += rank > KEPT_GLUE
        ordinary += rank > KEPT_GLUE
        sizes[rank] += HEADER_INTS + clause.size
        offset += HEADER_INTS + clause.size
    for rank in range(1, RANKS):
        kept += counts[rank]
        kept_size += sizes[rank]
        if 2 * kept > ordinary or 2 * kept_size > STORE_LIMIT_INTS:
            return rank
    return RANKS


cdef bint is_satisfied_at_root(const State* state, Clause* clause) noexcept nogil:
    cdef int* literals = literals_of(clause)
    cdef int position
    for position in range(clause.size):
        if state.values[literals[position]] > 0 and level_of(state, literals[position]) == 0:
            return True
    return False


cdef void prune_clauses(Clauses* clauses, State* state) noexcept nogil:
    """Forget the less useful clauses, except those that the trail still gives as reasons."""
    cdef int dropped_rank = first_rank_to_drop(clauses)
    cdef int offset = 0, end = clauses.used, length, first
    cdef bint is_reason
    cdef Clause* clause
    if clauses.count == 0:
        return
    memset(clauses.first_watches, 0, clauses.literal_count * sizeof(int))
    clauses.used = clauses.count = 0
    while offset < end:
        clause = clause_at(clauses, offset)
        length = HEADER_INTS + clause.size
        first = literals_of(clause)[0]
        is_reason = (state.values[first] > 0 and level_of(state, first) > 0
                     and state.origins[variable_of(first)].reason == because(BY_CLAUSE, offset))
        if is_reason:
            state.origins[variable_of(first)].reason = because(BY_CLAUSE, clauses.used)
        if is_reason or (rank_of(clause) < dropped_rank
                         and not is_satisfied_at_root(state, clause)):
            clause.age += 1
            memmove(clauses.store + clauses.used, clause, length * sizeof(int))
            register_clause(clauses)
        offset += length
    state.work += end >> 3


cdef void drop_clauses(Clauses* clauses) noexcept nogil:
    """Forget them all, in a time that does not depend on the size of the board."""
    cdef int offset = 0, side
    cdef Clause* clause
    while offset < clauses.used:
        clause = clause_at(clauses, offset)
        for side in range(min(2, clause.size)):
            clauses.first_watches[literals_of(clause)[side]] = 0
        offset += HEADER_INTS + clause.size
    clauses.used = clauses.count = 0


cdef void free_clauses(Clauses* clauses) noexcept nogil:
    free(clauses.watches)
    free(clauses.store)
