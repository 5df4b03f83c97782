"""Values, points, rectangles and cells. As an argument, a plain tuple serves for each of the tuples."""
from collections.abc import Mapping
from typing import NamedTuple

Values = Mapping[str, float | str]
"""Numbers and texts by name, which the game's mode sets."""


class Vec2(NamedTuple):
    """A point, a direction or a velocity."""

    x: float
    y: float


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
