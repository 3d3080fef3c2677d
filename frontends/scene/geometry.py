"""Points and rectangles for laying out a screen or a page. y runs down."""

from typing import NamedTuple

Point = tuple[float, float]
_TALL_RATIO = 1.05


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def is_tall(self) -> bool:
        return self.height > self.width * _TALL_RATIO

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def contains(self, other: "Box") -> bool:
        return self.holds((other.x, other.y)) and self.holds((other.right, other.bottom))

    def overlaps(self, other: "Box") -> bool:
        is_level = self.y < other.bottom and other.y < self.bottom
        return is_level and self.x < other.right and other.x < self.right

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        """A box of that size in the middle of this one, but no larger than it."""
        return self.inset(max(0, self.width - width) / 2, max(0, self.height - height) / 2)

    # Each cut gives the piece, and then the rest.

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, width, whole = self
        return Box(x, y, width, height), Box(x, y + height + gap, width, whole - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, piece = self.cut_top(self.height - height - gap, gap)
        return piece, rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, height = self
        return Box(x, y, width, height), Box(x + width + gap, y, whole - width - gap, height)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest, piece = self.cut_left(self.width - width - gap, gap)
        return piece, rest

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        step = (self.width + gap) / max(1, count)
        return [Box(self.x + n * step, self.y, step - gap, self.height) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        step = (self.height + gap) / max(1, count)
        return [Box(self.x, self.y + n * step, self.width, step - gap) for n in range(count)]

    def grid(self, rows: int, columns: int, gap: float = 0) -> list["Box"]:
        return [box for row in self.rows(rows, gap) for box in row.columns(columns, gap)]
