"""Blades that all sweep one way round a hub."""

from lamplighter.engine.generation.patterns.rng import Rng
from lamplighter.engine.generation.patterns.shapes import (
    Shape,
    at_origin,
    moved,
    orientations,
    path,
)
from lamplighter.engine.generation.patterns.sketch import Gap, Sketch
from lamplighter.engine.generation.symmetry import MIRRORS, ROTATIONS, UNTURNED, Turn

_WIDEST_WHEEL = 21
_SMALL_WHEELS_FROM = 14  # the side of a board that has room for wheels off its centre
_TRIES = 8  # at blades that do not run together


def pinwheels(sketch: Sketch) -> None:
    """One great wheel or several small ones, and then loose blades that turn the same way."""
    rng, side = sketch.rng, sketch.side
    handedness = rng.pick((UNTURNED, MIRRORS[0]))
    has_hub = not sketch.is_mirrored and (sketch.rows - sketch.columns) % 2 == 0
    if has_hub and (side < _SMALL_WHEELS_FROM or rng.chance(80)):
        width = min(side, _WIDEST_WHEEL - 1 + side % 2)
        for _ in range(_TRIES):
            if (wheel := _wheel(rng, width, handedness)) and sketch.add_at_centre(wheel, Gap.CLEAR):
                break
    if not sketch.walls or side > _WIDEST_WHEEL:
        wheels = (_wheel(rng, rng.between(5, 7), handedness) for _ in range(_TRIES))
        if wheel := next(filter(None, wheels), None):
            sketch.add_at_centre(wheel, Gap.CLEAR)
            sketch.spread([wheel], Gap.CLEAR)
    for longest in (min(3, 1 + side // 7), 1):
        blade = _blade(rng.roll(2), rng.between(1, longest), rng.between(longest > 1, longest))
        sketch.spread(orientations(handedness.image(blade), ROTATIONS), Gap.CLEAR)


def _wheel(rng: Rng, width: int, handedness: Turn) -> Shape | None:
    """Four blades that start near the centre of a square; None if they do not look like a wheel."""
    longest, hub = max(1, width // 3), (width - 1) // 2
    lengths = [rng.between((longest + 1) // 2, longest) for _ in range(2)]
    blade = _blade(rng.between(-1, 2), *lengths)
    blade = moved(blade, hub - rng.roll(2 + width // 8) - width % 2, hub + rng.between(-2, 1))
    square = Sketch(width, width, ROTATIONS, rng)
    square.most = width * width
    square.add(tuple(cell for cell in blade if cell in square.open), Gap.CLEAR)
    cells = handedness.image(square.walls, width, width)
    is_wheel = len(cells) > len(ROTATIONS) and cells != MIRRORS[0].image(cells, width, width)
    return at_origin(cells) if is_wheel else None


def _blade(heading: int, root_length: int, tip_length: int) -> Shape:
    """A bend of 45 degrees, with no long tip on a slanting root: four must not be a swastika."""
    if heading % 2:
        tip_length = min(tip_length, 1)
    return path([(heading, root_length), (heading + 1, tip_length)])
