"""Values, points, rectangles and cells. As an argument, a plain tuple serves for each of the tuples."""
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

Values = Mapping[str, float | str]
"""Numbers and texts by name, which the game's mode sets."""


class Vec2(NamedTuple):
    """A point, a direction or a velocity. Its operators do arithmetic, unlike those of a tuple."""

    x: float
    y: float

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def __add__(self, other: Sequence[float]) -> "Vec2":  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Sequence[float]) -> "Vec2":
        return self + other

    def __sub__(self, other: Sequence[float]) -> "Vec2":
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Sequence[float]) -> "Vec2":
        return -self + other

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec2":
        return Vec2(self.x / divisor, self.y / divisor)


class Rect(NamedTuple):
    """A rectangle, given by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float


class Cell(NamedTuple):
    """A column and a row of the map, numbered as Tiled shows them."""

    x: int
    y: int


class CellRange(NamedTuple):
    """The cells from `first` to `last`, both included."""

    first: Cell
    last: Cell
