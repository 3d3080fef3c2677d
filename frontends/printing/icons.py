"""The marks, as shapes within one cell."""

from lamplighter.frontends.printing.shapes import CellShapes, Colour, Disc, Polygon


def bulb(outline: Colour, glass: Colour) -> CellShapes:
    return (
        Disc((0.5, 0.41), 0.27, outline),
        _trapezium(0.55, 0.23, 0.71, 0.125, outline),
        _trapezium(0.735, 0.125, 0.795, 0.125, outline),
        _trapezium(0.815, 0.105, 0.865, 0.06, outline),
        Disc((0.5, 0.41), 0.225, glass),
        _trapezium(0.53, 0.19, 0.67, 0.095, glass),
    )


def lantern(outline: Colour, glass: Colour, thinnest: float = 0) -> CellShapes:
    rim = max(0.045, thinnest)
    return (
        Disc((0.5, 0.185), 0.055, outline),
        _trapezium(0.2, 0.07, 0.33, 0.27, outline),
        _trapezium(0.32, 0.23, 0.78, 0.17, outline),
        _trapezium(0.77, 0.21, 0.84, 0.21, outline),
        _trapezium(0.365, 0.223 - rim, 0.735, 0.175 - rim, glass),
    )


def cross(colour: Colour) -> CellShapes:
    near, far, half = 0.35, 0.65, 0.025
    return [
        Polygon(
            (
                (start - half, near + tilt),
                (start + half, near - tilt),
                (end + half, far - tilt),
                (end - half, far + tilt),
            ),
            colour,
        )
        for start, end, tilt in ((near, far, half), (far, near, -half))
    ]


def stipple(colour: Colour) -> CellShapes:
    steps = (0.125, 0.375, 0.625, 0.875)
    return [Disc((x, y), 0.022, colour) for x in steps for y in steps]


def _trapezium(
    top: float, top_reach: float, foot: float, foot_reach: float, fill: Colour
) -> Polygon:
    """A trapezium that reaches this far to each side of the cell's middle."""
    right = [(0.5 + top_reach, top), (0.5 + foot_reach, foot)]
    return Polygon((*right, *((1 - x, y) for x, y in reversed(right))), fill)
