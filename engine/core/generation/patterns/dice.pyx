"""Random choices that are the same on every platform."""

cimport cython

from ...rng cimport roll as roll_once


@cython.final
cdef class Dice:
    def __cinit__(self, Rng seed):
        self.rng = seed

    cpdef int roll(self, int sides) except -1:
        """A number from 0 to sides - 1."""
        if sides < 1:
            raise ValueError("there is nothing to choose from")
        return roll_once(&self.rng, sides)

    cpdef int between(self, int least, int most) except? -1:
        return least + self.roll(most - least + 1)

    cpdef bint chance(self, int percent) except -1:
        return self.roll(100) < percent

    cpdef pick(self, items):
        return items[self.roll(len(items))]

    cpdef weighted(self, dict weights):
        cdef int left = self.roll(sum(weights.values())), weight
        for item, weight in weights.items():
            left -= weight
            if left < 0:
                return item

    cdef take(self, list items):
        """Remove a random item from a list, and return it."""
        cdef int index = self.roll(len(items)), last = len(items) - 1
        items[index], items[last] = items[last], items[index]
        return items.pop()

    cdef list shuffled(self, items):
        cdef list left = list(items)
        return [self.take(left) for _ in range(len(left))]
