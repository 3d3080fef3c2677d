"""Counts by a sweep: one beam at a time, merging the ways that leave the same state behind.

A state's key has a field for each beam and count that is half done. A beam's is two bits, "has
its bulb" and above that "owes one". A count's holds its bulbs plus a bias, with a guard bit on
top that one bulb too many sets. engine/solving/counting/steps.py makes the masks.
"""

cimport cython
from libc.math cimport ldexp
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport calloc, free

from ..allowance cimport Allowance
from ..bits cimport Index, Word
from .front cimport (Edge, Front, Quota, Table, add_edge, add_ways, find_or_add, rebuild_table,
                     release, resize, ways_length, ways_of)

cdef enum StepMask:  # a step is these, and then two for each cell that may take the beam's bulb
    OPENING     # added first: the bias of each new count, and the debt of each new beam
    OWN_BULB    # "has its bulb", of the beam that this step finishes
    CROSSING    # the same, of the beams that must light a cell of it if it stays empty
    FORBIDDEN   # guards, and the debts that no later step can pay
    SLACK       # added to test that each count can still be met, which then sets its guard
    GUARDS
    KEPT        # the fields that are still half done
    STEP_MASKS

cdef enum CellMask:
    BULBS_SEEN  # "has its bulb", of its two beams
    ADDED       # a bulb for its crossing beam, and for each of its counts
    CELL_MASKS

cdef enum:
    MOST_WORDS = 16   # in a key
    STATE_WORK = 5    # the steps of work that one merge counts as

LONGEST_KEY = 64 * MOST_WORDS
cdef size_t MOST_MEMORY = (<size_t>-1) >> 29  # 32 GB, so that states and edges fit in 32 bits


@cython.final
@cython.no_gc
cdef class Sweep:
    """A count under way. A step is a list of masks. Choice 0 is no bulb, and n is its nth cell.

    With `keeps_fronts`, the finished sweep can also give any solution, and each choice's share.
    """

    cdef Word* masks
    cdef Index* step_starts
    cdef Index step_count, words, step, state
    cdef Front* fronts
    cdef Table table
    cdef Quota quota
    cdef bint keeps_fronts
    cdef readonly bint is_out_of_room
    cdef readonly int64_t work

    def __cinit__(self, list steps not None, Index key_bits, memory, bint keeps_fronts):
        cdef Index place = 0, word
        self.words = (key_bits + 63) // 64
        if not (0 < self.words <= MOST_WORDS and all([len(one) >= STEP_MASKS for one in steps])):
            raise ValueError("these are not the steps of a sweep")
        self.masks = <Word*>calloc(sum(map(len, steps)) * self.words + 1, sizeof(Word))
        self.step_starts = <Index*>calloc(len(steps) + 1, sizeof(Index))
        self.fronts = <Front*>calloc(len(steps) + 1, sizeof(Front))
        if self.masks == NULL or self.step_starts == NULL or self.fronts == NULL:
            raise MemoryError
        for masks in steps:
            for mask in masks:
                for word in range(self.words):
                    self.masks[place * self.words + word] = mask >> 64 * word & 0xFFFFFFFFFFFFFFFF
                place += 1
            self.step_count += 1
            self.step_starts[self.step_count] = place
        self.quota = Quota(min(memory, MOST_MEMORY), False)
        self.keeps_fronts = keeps_fronts
        self.is_out_of_room = not self.start()
        if self.quota.has_failed:
            raise MemoryError

    def __dealloc__(self):
        self.release_all()
        free(self.fronts)
        free(self.step_starts)
        free(self.masks)

    def run(self, Allowance allowance not None):
        """Go on for one slice of the allowance."""
        cdef int64_t before = self.work, stop = before + allowance.next_slice()
        with nogil:
            while self.step < self.step_count and self.work < stop and not self.is_out_of_room:
                self.is_out_of_room = not self.advance(stop)
        allowance.spend(self.work - before)
        if self.is_out_of_room:
            self.release_all()
        if self.quota.has_failed:
            raise MemoryError

    @property
    def memory_left(self):
        return self.quota.left

    @property
    def count(self):
        """None until the sweep is over."""
        if self.step < self.step_count or self.is_out_of_room:
            return None
        return as_int(&self.fronts[self.step], 0) if self.fronts[self.step].count else 0

    def choices(self, rank):
        """The choice at each step, in the solution with this number from 0."""
        cdef list chosen = [0] * self.step_count
        cdef Index step, state = 0
        cdef const Edge* edge
        self.check_kept()
        if not 0 <= rank < self.count:
            raise IndexError("there is no solution with that number")
        for step in range(self.step_count, 0, -1):
            edge = &self.fronts[step].edges[last_edge(&self.fronts[step], state) - 1]
            while edge.next and rank >= (ways := as_int(&self.fronts[step - 1], edge.parent)):
                rank -= ways
                edge = &self.fronts[step].edges[edge.next - 1]
            chosen[step - 1], state = edge.choice, edge.parent
        return chosen

    def shares(self, Allowance allowance not None):
        """For each step, each choice's share of the solutions. None if time runs out."""
        cdef list found = []
        cdef Index step, choice
        cdef bytearray through = bytearray(sizeof(double)), before, by_choice
        cdef double* flows[3]
        self.check_kept()
        (<double*><char*>through)[0] = 1
        for step in range(self.step_count, 0, -1):
            if allowance.next_slice() == 0:
                return None
            before = bytearray(self.fronts[step - 1].count * sizeof(double))
            by_choice = bytearray(self.choice_count(step - 1) * sizeof(double))
            flows = [<double*><char*>through, <double*><char*>before, <double*><char*>by_choice]
            with nogil:
                pass_shares_back(&self.fronts[step], flows[0], flows[1], flows[2])
            allowance.spend(self.fronts[step].edge_count)
            found.append([flows[2][choice] for choice in range(self.choice_count(step - 1))])
            through = before
        found.reverse()
        return found

    cdef int check_kept(self) except -1:
        if not (self.keeps_fronts and self.count):
            raise ValueError("only a finished sweep that kept its fronts has solutions to give")
        return 0

    cdef Index choice_count(self, Index step) noexcept nogil:
        return 1 + (self.step_starts[step + 1] - self.step_starts[step] - STEP_MASKS) // CELL_MASKS

    cdef void release_all(self) noexcept nogil:
        cdef Index step
        for step in range(self.step_count + 1 if self.fronts != NULL else 0):
            release(&self.quota, &self.fronts[step])
        resize(&self.quota, <void**>&self.table.slots, &self.table.bytes_held, 0)

    cdef bint start(self) noexcept nogil:
        """The first front: one way to the empty state. These return False if there is no room."""
        cdef Word key[MOST_WORDS]
        cdef Front* front = &self.fronts[0]
        cdef Index word
        for word in range(self.words):
            key[word] = 0
        front.ways_start = self.words + self.keeps_fronts
        front.stride = front.ways_start + 1
        if not rebuild_table(&self.quota, &self.table, front, self.words, 1):
            return False
        if find_or_add(&self.quota, &self.table, front, key, self.words) < 0:
            return False
        ways_of(front, 0)[0] = 1
        return True

    cdef bint advance(self, int64_t stop) noexcept nogil:
        """Take states through this step, up to its end or this much work."""
        cdef Front* front = &self.fronts[self.step]
        cdef bint has_room = True
        if self.state == 0:
            front[1].ways_start, front[1].stride = front.ways_start, front.stride
            has_room = rebuild_table(&self.quota, &self.table, front + 1, self.words, front.count)
        while has_room and self.state < front.count and self.work < stop:
            if self.words == 1:  # a copy in which the loops over words fold away
                has_room = take_step(self, 1)
            else:
                has_room = take_step(self, self.words)
            self.state += 1
        if has_room and self.state == front.count:
            self.step, self.state = self.step + 1, 0
            if not self.keeps_fronts:
                release(&self.quota, front)
            if self.step == self.step_count:
                resize(&self.quota, <void**>&self.table.slots, &self.table.bytes_held, 0)
        return has_room


cdef inline bint take_step(Sweep sweep, Index words) noexcept nogil:
    """Give the next state each choice that it allows: no bulb in this beam, or one on a cell."""
    cdef const Front* front = &sweep.fronts[sweep.step]
    cdef const Word* step = sweep.masks + sweep.step_starts[sweep.step] * words
    cdef const Word* cell = step + STEP_MASKS * words
    cdef Word opened[MOST_WORDS]
    cdef Word key[MOST_WORDS]
    cdef Word has_bulb = 0, clashes
    cdef Index word, choice
    for word in range(words):
        opened[word] = front.rows[sweep.state * front.stride + word] + step[OPENING * words + word]
        has_bulb |= opened[word] & step[OWN_BULB * words + word]
    for word in range(words):
        key[word] = opened[word]
        if not has_bulb:
            key[word] |= (step[CROSSING * words + word] & ~opened[word]) << 1
    if not merge(sweep, key, step, words, 0):
        return False
    for choice in range(1, 1 if has_bulb else sweep.choice_count(sweep.step)):
        clashes = 0
        for word in range(words):
            clashes |= opened[word] & cell[BULBS_SEEN * words + word]
            key[word] = ((opened[word] & ~(cell[BULBS_SEEN * words + word] << 1))
                         + cell[ADDED * words + word])
        if not clashes and not merge(sweep, key, step, words, choice):
            return False
        cell += CELL_MASKS * words
    return True


cdef inline bint merge(Sweep sweep, Word* key, const Word* step, Index words,
                       Index choice) noexcept nogil:
    """Add the state's ways to those of the state that a choice leads to, unless a rule breaks."""
    cdef Front* front = &sweep.fronts[sweep.step]
    cdef Word faults = 0
    cdef Index word
    for word in range(words):
        faults |= key[word] & step[FORBIDDEN * words + word]
        faults |= step[GUARDS * words + word] & ~(key[word] + step[SLACK * words + word])
        key[word] &= step[KEPT * words + word]
    sweep.work += 1 if faults else STATE_WORK
    if faults:
        return True
    cdef Index state = find_or_add(&sweep.quota, &sweep.table, front + 1, key, words)
    if state < 0 or sweep.keeps_fronts and not add_edge(
            &sweep.quota, front + 1, state, sweep.state, choice):
        return False
    return add_ways(&sweep.quota, front + 1, state, ways_of(front, sweep.state),
                    ways_length(front))


cdef void pass_shares_back(const Front* front, const double* through, double* before,
                           double* by_choice) noexcept nogil:
    """Pass the share of the solutions that go through each state back along its edges."""
    cdef Index state, top
    cdef uint32_t edge
    cdef double for_each_way, share
    for state in range(front.count):
        if through[state] == 0:
            continue
        top = ways_length(front) - 1
        while ways_of(front, state)[top] == 0:
            top -= 1
        for_each_way = through[state] / scaled(front, state, top)
        edge = last_edge(front, state)
        while edge:
            share = for_each_way * scaled(front - 1, front.edges[edge - 1].parent, top)
            before[front.edges[edge - 1].parent] += share
            by_choice[front.edges[edge - 1].choice] += share
            edge = front.edges[edge - 1].next


cdef inline double scaled(const Front* front, Index state, Index top) noexcept nogil:
    """A state's ways in units of one word's place, since they may be too many for a double."""
    cdef double ways = 0
    cdef Index word
    for word in range(max(0, top - 1), min(top + 1, ways_length(front))):
        ways += ldexp(<double>ways_of(front, state)[word], 64 * <int>(word - top))
    return ways


cdef inline uint32_t last_edge(const Front* front, Index state) noexcept nogil:
    return (ways_of(front, state) - 1)[0]


cdef as_int(const Front* front, Index state):
    cdef Index word = ways_length(front) - 1
    cdef object ways = ways_of(front, state)[word]
    for word in range(word - 1, -1, -1):
        ways = ways << 64 | ways_of(front, state)[word]
    return ways
