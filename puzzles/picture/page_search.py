"""Every board on a page: which lattices are worth reading, and which readings stand."""

import math
from collections.abc import Iterator

import cv2

from lamplighter.puzzles.picture.finding import Finding, read_lattice, view_of
from lamplighter.puzzles.picture.frames import framed_lattices
from lamplighter.puzzles.picture.lattice import Lattice
from lamplighter.puzzles.picture.lattice_search import find_lattices
from lamplighter.puzzles.picture.network import Array
from lamplighter.puzzles.picture.patches import find_patches
from lamplighter.puzzles.picture.pyramid import Pyramid
from lamplighter.puzzles.picture.result import NoBoardError, Outcome, Reading

_QUICK_PIXELS = 2_500_000  # a larger level is searched last, for what the others leave
_MOST_LOOSE_TRIES = 24  # of lattices that are not solid, and so seldom a board
_MOST_TRIES_OF_ONE_PLACE = 3
_AS_FULL = 0.8  # of the patches of a lattice that was tried, for another to be as good
_LARGER = 1.04  # than a board, for a full grid round it to have a line more
_FEWEST_CUT_OUT = 16  # patches
_LOOSE_WORTH = 0.2  # of a patch, in a lattice that is not solid
_SAME_PITCH = 1.25
_LEAST_FILLED = 0.02  # of a lattice's cells have a patch, even where only lone walls show
_LIKELY_DOUBTS = 0.25  # the most for each cell of a board that is unlikely to be something else
_SLANT = 0.2  # of a board, by which it may reach into the next row of a slanted page
_LEAST_AREA = 0.3  # of the largest board, for a loose lattice to count as another


def read_page(image: Array) -> list[Outcome]:
    """The boards on a page, in reading order. Raises NoBoardError if there are none."""
    pyramid = Pyramid.of(image)
    findings = _find_all(pyramid)
    boards = _boards_among(findings)
    if not boards:
        refusals = (str(each.outcome) for each in findings)
        raise NoBoardError(next(refusals, "no Akari board was found in this picture"))
    return [
        each.outcome._replace(view=view_of(pyramid, each))
        if isinstance(each.outcome, Reading) and each.outcome.doubts
        else each.outcome
        for each in _in_reading_order(boards)
    ]


def _find_all(pyramid: Pyramid) -> list[Finding]:
    findings: list[Finding] = []
    solid: list[Array] = []
    for lattices in _lattices(pyramid):
        solid += [each.outline(each.span) for each in lattices if each.is_solid]
        tried: list[Lattice] = []
        for lattice in lattices:
            if _is_worth_trying(lattice, tried, findings):
                tried.append(lattice)
                others = [*solid, *(each.outline for each in findings if each.is_sure)]
                findings += filter(None, [read_lattice(pyramid, lattice, others)])
    return findings


def _lattices(pyramid: Pyramid) -> Iterator[list[Lattice]]:
    """In lots, each with the likeliest first: of the small levels, of the large, and of frames."""
    for is_quick in (True, False):
        lattices = [
            lattice
            for level in reversed(pyramid.levels)
            if (math.prod(level.shape[:2]) <= _QUICK_PIXELS) == is_quick
            for patches in find_patches(level)
            for lattice in find_lattices(patches, pyramid.scale_of(level))
            if cv2.isContourConvex(lattice.outline(lattice.span)) and lattice.pitch >= 1
            if lattice.fill >= _LEAST_FILLED
        ]
        yield sorted(lattices, key=_promise, reverse=True)
    yield list(framed_lattices(pyramid.image))


def _promise(lattice: Lattice) -> tuple[bool, float]:
    """A board that was cut from its neighbour comes first, since a coarser level may join them."""
    is_solid = lattice.is_solid
    is_cut_out = is_solid and lattice.is_part and len(lattice.cells) >= _FEWEST_CUT_OUT
    return is_cut_out, len(lattice.cells) * (1 if is_solid else _LOOSE_WORTH)


def _is_worth_trying(lattice: Lattice, tried: list[Lattice], findings: list[Finding]) -> bool:
    outline = lattice.outline(lattice.span)
    area = cv2.contourArea(outline)
    for each in findings:
        is_fuller = len(each.lattice.cells) > 2 * len(lattice.cells) and not lattice.is_solid
        if each.is_sure or (is_fuller and each.doubtful_share < _LIKELY_DOUBTS):
            is_small = area < _LEAST_AREA / 2 * each.area and not lattice.is_solid
            is_whole = lattice.fill == 1 and area > _LARGER * each.area  # of which that is a part
            is_whole &= _are_alike(lattice, each.lattice)
            if is_small or (_overlap(outline, each.outline) and not is_whole):
                return False
    alike = [
        old for old in tried if _are_alike(old, lattice) if _overlap(outline, old.outline(old.span))
    ]
    if not lattice.is_solid:
        return not alike and sum(not old.is_solid for old in tried) < _MOST_LOOSE_TRIES
    # What was tried here may have taken in a neighbour, or a line of one.
    is_new = all(old.span.shape != lattice.span.shape for old in alike)
    is_needed = all(len(lattice.cells) > _AS_FULL * len(old.cells) for old in alike) or all(
        each.doubtful_share * max(each.span.shape) > 0.9  # a line of doubts
        for each in findings
        if _overlap(outline, each.outline)
    )
    return is_new and is_needed and len(alike) < _MOST_TRIES_OF_ONE_PLACE


def _are_alike(first: Lattice, second: Lattice) -> bool:
    return 1 / _SAME_PITCH < first.pitch / second.pitch < _SAME_PITCH


def _overlap(first: Array, second: Array) -> bool:
    """Whether one outline holds the middle of the other."""
    # Not `intersectConvexConvex`, which can give 0 for outlines that all but coincide.
    pairs = (first, second), (second, first)
    return any(cv2.pointPolygonTest(a, b.mean(0).tolist(), False) >= 0 for a, b in pairs)


def _boards_among(findings: list[Finding]) -> list[Finding]:
    """The best finding in each place, where that is a board."""
    best: list[Finding] = []
    for each in sorted(findings, key=_rank):
        if not any(_overlap(each.outline, other.outline) for other in best):
            best.append(each)
    likely = [each.area for each in best if each.doubtful_share < _LIKELY_DOUBTS]
    boards = [
        each
        for each in best
        if each.is_sure
        or each.is_surely_a_board
        or (
            each.doubtful_share < _LIKELY_DOUBTS
            and (each.lattice.is_solid or each.area >= _LEAST_AREA * max(likely))
            and (each.lattice.is_solid or not any(_holds_totals_of(b, each) for b in best))
        )
    ]
    return boards or [each for each in best[:1] if isinstance(each.outcome, Reading)]


def _holds_totals_of(board: Finding, other: Finding) -> bool:
    """Whether `other` reaches the totals of a sure board, which can pass for a loose lattice."""
    record = board.outcome.record if board.is_sure and isinstance(board.outcome, Reading) else {}
    with_totals = board.lattice.outline(board.span.widened(1))
    has_totals = "row_totals" in record or "column_totals" in record
    return has_totals and cv2.intersectConvexConvex(with_totals, other.outline)[0] > 0


def _rank(finding: Finding) -> tuple[float, float]:
    """Fewer doubts come first; but a plain grid that is refused beats a poor reading of it."""
    if finding.is_surely_a_board and not isinstance(finding.outcome, Reading):
        return _LIKELY_DOUBTS, -finding.area
    return finding.doubtful_share * (1 if finding.lattice.is_solid else 2), -finding.area


def _in_reading_order(boards: list[Finding]) -> list[Finding]:
    """Row by row, and from the left in each. Small boards beside a large one may be stacked."""
    return [
        board
        for row in _lines(boards, 1)
        for stack in _lines(row, 0)
        for board in sorted(stack, key=lambda each: each.outline[:, 1].mean())
    ]


def _lines(boards: list[Finding], axis: int) -> list[list[Finding]]:
    """The boards, parted wherever there is a gap between them along an axis."""
    lines: list[list[Finding]] = []
    end = -math.inf
    for board in sorted(boards, key=lambda each: each.outline[:, axis].min()):
        low, high = board.outline[:, axis].min(), board.outline[:, axis].max()
        slack = (high - low) * _SLANT
        if low + slack > end:
            lines.append([])
        lines[-1].append(board)
        end = max(end, high - slack)
    return lines
