"""The patches that lie in rows and columns."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from statistics import median

import cv2
import numpy as np

from lamplighter.puzzles.picture.lattice import Lattice, mapped
from lamplighter.puzzles.picture.network import Array
from lamplighter.puzzles.picture.patches import Patches

_FEWEST_CELLS, _FEWEST_FOR_PERSPECTIVE = 4, 10
_SIZE_RATIO = 1.35  # between patches that count as alike
_OFF_CENTRE = 0.17  # cells
_FEWEST_TO_CUT = 12  # patches
_LONGEST_STEP = 1.1  # from one line to the next on a board, against the steps beside it
_MOST_ROUNDS = 12  # of growing by a line on each side
_FEWEST_SCATTERED, _SMALLEST_SCATTERED = 5, 11  # patches; pixels
_SAME_SIZE = 0.92
_IN_STEP = 0.85  # 1 when every patch is exactly in its place
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))

Group = dict[int, tuple[int, int]]
"""The (column, row) of some patches."""


def find_lattices(patches: Patches, scale: float) -> Iterator[Lattice]:
    """The lattices among patches, for a picture `scale` times as large as their level."""
    sizes = np.sqrt(np.hypot(*patches.across.T) * np.hypot(*patches.down.T))
    is_taken = np.zeros(len(sizes), bool)
    groups = _groups(_neighbours(patches, sizes))
    parts = sorted(
        (part for group in groups for part in _parts(group, patches.centres)),
        key=lambda part: -len(part[0]),
    )
    for group, rest in chain(parts, ((x, []) for x in _scattered_groups(patches, sizes, is_taken))):
        members, cells = np.array(list(group)), np.array(list(group.values()))
        if not is_taken[members].any() and (grown := _grown(patches, sizes, members, cells, rest)):
            members, lattice = grown
            is_taken[members] = True
            yield lattice.scaled(scale)


def _neighbours(patches: Patches, sizes: Array) -> Array:
    """For each patch and each of _STEPS, the like patch that lies next to it, or -1."""
    centres, across, down, owners = patches
    result = np.full((len(centres), len(_STEPS)), -1)
    for way, side in enumerate((across, down, -across, -down)):
        length = np.hypot(*side.T)
        probes = (centres + side * (1.2 + 3 / length[:, None])).round().astype(int)
        x, y = probes.clip(0, np.array(owners.shape[::-1]) - 1).T
        other = owners[y, x]
        gap = centres[other] - centres
        along = (gap * side).sum(1) / length**2
        aside = np.abs(gap[:, 0] * side[:, 1] - gap[:, 1] * side[:, 0]) / length**2
        is_alike = np.abs(np.log(sizes[other] / sizes)) < math.log(_SIZE_RATIO)
        result[:, way] = np.where(is_alike & (along > 0.8) & (aside < 0.35), other, -1)
    return result


def _groups(neighbours: Array) -> Iterator[Group]:
    """Patches that are each other's neighbours."""
    links = neighbours.tolist()
    seen: set[int] = set()
    for start in range(len(links)):
        if start not in seen:
            group, queue = {start: (0, 0)}, [start]
            for patch in queue:
                for way, other in enumerate(links[patch]):
                    if other >= 0 and other not in group and links[other][way - 2] == patch:
                        (column, row), (right, down) = group[patch], _STEPS[way]
                        group[other] = column + right, row + down
                        queue.append(other)
            seen.update(group)
            if len(group) >= _FEWEST_CELLS:
                yield group


def _parts(group: Group, centres: Array) -> Iterator[tuple[Group, list[int]]]:
    """A group, cut between boards that stand close. With each part come the others' patches."""
    waiting = [group]
    while waiting:
        part = waiting.pop()
        excess, axis, line = max(_uneven_steps(part, centres), default=(0, 0, 0))
        if excess > 0:
            waiting.append({patch: at for patch, at in part.items() if at[axis] <= line})
            waiting.append({patch: at for patch, at in part.items() if at[axis] > line})
        elif len(part) >= _FEWEST_CELLS:
            yield part, [patch for patch in group if patch not in part]


def _uneven_steps(group: Group, centres: Array) -> Iterator[tuple[float, int, int]]:
    """By how many pixels the step from each line to the next is too long; its axis; the line."""
    if len(group) < _FEWEST_TO_CUT:
        return
    at = {cell: centres[patch].tolist() for patch, cell in group.items()}
    for axis, (right, down) in enumerate(_STEPS[:2]):
        lengths = defaultdict(list)
        for cell, centre in at.items():
            if other := at.get((cell[0] + right, cell[1] + down)):
                lengths[cell[axis]].append(math.dist(centre, other))
        steps = {line: median(each) for line, each in lengths.items()}
        for line, step in steps.items():
            # Each side is compared by itself, since two boards may differ in size.
            sides = [[steps.get(line + way * n, 0) for n in (1, 2)] for way in (-1, 1)]
            if all(side[0] for side in sides):
                usual = sum(map(max, sides)) / 2
                yield step - usual * _LONGEST_STEP - 1, axis, line


def _scattered_groups(patches: Patches, sizes: Array, is_taken: Array) -> Iterator[Group]:
    """Patches of one size that lie apart but in step, as walls do where no lines can be seen."""
    waiting = np.flatnonzero(~is_taken & (sizes >= _SMALLEST_SCATTERED))
    while len(waiting) >= _FEWEST_SCATTERED:
        is_same = sizes[waiting] >= sizes[waiting].max() * _SAME_SIZE - 1
        members, waiting = waiting[is_same], waiting[~is_same]
        if len(members) >= _FEWEST_SCATTERED:
            columns, rows = (
                _steps(patches.centres[members, axis], np.median(side[members, axis]))
                for axis, side in enumerate((patches.across, patches.down))
            )
            if columns and rows:
                yield dict(zip(members.tolist(), zip(columns, rows, strict=True), strict=True))


def _steps(offsets: Array, side: float) -> list[int] | None:
    """Offsets as whole numbers of a pitch a little over `side`, if there is such a pitch."""
    pitches = np.linspace(side, 1.15 * side + 5, 300)
    angles = math.tau * offsets / pitches[:, None]
    x, y = np.cos(angles).mean(1), np.sin(angles).mean(1)  # Wine lacks the complex `exp`
    agreement = np.hypot(x, y)
    best = agreement.argmax()
    steps = (angles[best] - math.atan2(y[best], x[best])) / math.tau
    return steps.round().astype(int).tolist() if agreement[best] >= _IN_STEP else None


def _grown(
    patches: Patches, sizes: Array, members: Array, cells: Array, barred: list[int]
) -> tuple[Array, Lattice] | None:
    """A group's lattice, and all the patches nearby that fit it."""
    size = np.median(sizes[members])
    is_alike = np.abs(np.log(sizes / size)) < 2 * math.log(_SIZE_RATIO)
    is_alike[barred] = False
    for _ in range(_MOST_ROUNDS):
        homography = _fit(cells, patches.centres[members], size)
        if homography is None:
            return None
        places = mapped(np.linalg.inv(homography), patches.centres)
        nearest = places.round()
        is_near = (nearest >= cells.min(0) - 1) & (nearest <= cells.max(0) + 1)
        fits = is_alike & (is_near & (np.abs(places - nearest) < _OFF_CENTRE)).all(1)
        has_grown = fits.sum() > len(members)
        members, cells = np.flatnonzero(fits), nearest[fits].astype(int)
        if len(members) < _FEWEST_CELLS:
            return None
        lattice = Lattice(homography, cells, places[members] - cells, is_part=bool(barred))
        if not has_grown:
            break
    return members, lattice


def _fit(cells: Array, centres: Array, size: float) -> Array | None:
    """The plainest map from cells to centres that fits them, or None if they lie on one line."""
    if np.linalg.matrix_rank(cells - cells[0]) < 2:
        return None
    terms = np.column_stack([cells, np.ones(len(cells))])
    best = np.vstack([np.linalg.lstsq(terms, centres, rcond=None)[0].T, (0, 0, 1)])
    if len(cells) >= _FEWEST_FOR_PERSPECTIVE and np.ptp(cells, axis=0).min() >= 2:
        slanted = cv2.findHomography(cells.astype(float), centres, cv2.RANSAC, size / 6)[0]
        if slanted is not None:
            flat_error, slanted_error = (
                np.abs(mapped(each, cells) - centres).mean() for each in (best, slanted)
            )
            best = slanted if slanted_error < 0.7 * flat_error else best
    return best if np.linalg.det(best) > 1 else None
