"""What `Art` describes a match's look and sounds with."""
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ._basic_types import Cell, Rect, Values, Vec2


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A part of an image, and where to draw it. Cut out `source`, flip it, fit it to `area`, and turn it."""

    image: int
    """An index into `Art.images`."""
    source: Rect
    """In pixels."""
    area: Rect
    """In map coordinates."""
    angle: float
    """The rotation around the centre of `area`."""
    flip_diagonal: bool
    """As in Tiled, apply this flip first. It swaps x and y."""
    flip_x: bool
    flip_y: bool
    animation: int
    """0 for a still picture. Otherwise it shows the current frame, and `Art.frame` takes this number."""


@dataclass(frozen=True, kw_only=True)
class AnimationFrame:
    """What an animation shows now."""

    image: int
    source: Rect


@dataclass(frozen=True, kw_only=True)
class ImageFile:
    """A PNG, JPEG, GIF, BMP or WebP file. It comes from the server, so check its size before decoding it."""

    data: bytes = field(repr=False)
    width: int
    height: int
    transparent_colour: int | None
    """Pixels of this colour, as 0xRRGGBB, are not drawn."""


@dataclass(frozen=True, kw_only=True)
class SoundFile:
    """An Ogg, WAV or MP3 file."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Layer:
    name: str
    offset: Vec2
    """Already included in the areas and shapes of its tiles."""
    opacity: float
    """0 for a hidden layer, which still collides."""
    overhead: bool
    """True if the layer is drawn over the bodies."""
    tint: int
    """Multiply its pixels by this colour, as 0xAARRGGBB."""
    parallax: Vec2
    """On each axis, draw it moved by `(centre of the view - Art.parallax_origin) * (1 - parallax)`."""


class RenderOrder(StrEnum):
    """The order in which `Art.tiles` lists tiles: the direction within a row, and then that of the rows."""

    RIGHT_DOWN = auto()
    RIGHT_UP = auto()
    LEFT_DOWN = auto()
    LEFT_UP = auto()


@dataclass(frozen=True, kw_only=True)
class HudValue:
    """A value to show to the player."""

    name: str
    of_match: bool
    """True for a value of the match, and false for one of the player's own body."""


@dataclass(frozen=True, kw_only=True)
class ButtonControl:
    """The keys that the game suggests for one of its buttons."""

    button: str
    keys: tuple[str, ...]
    """Names of the web's `KeyboardEvent.code`, or "MouseLeft", "MouseMiddle" and "MouseRight"."""


@dataclass(frozen=True, kw_only=True)
class Scenery:
    """An image layer, or a tile object that is only decoration. The fields it shares are as in `Layer`."""

    picture: Picture
    opacity: float
    tint: int
    parallax: Vec2
    repeat_x: bool
    repeat_y: bool
    before_layer: int
    """The layer that it is drawn just before, or the number of layers."""
    overhead: bool


@dataclass(frozen=True, kw_only=True)
class Surface:
    """What a tile class or a body does to those who move over it."""

    speed: float
    """Multiplies the top speed."""
    grip: float
    """Multiplies acceleration and drag."""
    push: Vec2
    """A velocity that is added, as by a conveyor."""
    climb: bool


@dataclass(frozen=True, kw_only=True)
class Swing:
    """The area that a swing covers, around the direction that the body faces."""

    arc: float
    """Its width, in degrees."""
    reach: float
    """Its radius, from the body's centre."""


@dataclass(frozen=True, kw_only=True)
class Look:
    """What all bodies with the same `look` have in common."""

    side_on: bool
    """Whether they stay upright and are seen from the side."""
    first_values: Values = field(hash=False)
    """The kind's initial values, such as full health."""
    z: float
    """They are drawn over bodies with a lower one."""
    aims: bool
    """Whether they face the input's aim."""
    surface: Surface
    drops_through: bool
    """Whether down and jump take them through one-way floors. It is false in a recording."""


@dataclass(frozen=True, kw_only=True)
class Tile:
    cell: Cell
    tile_class: str
    """Empty for a tile that is only scenery."""
    picture: Picture | None
    """None if its image is missing."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    """A convex piece of a shape, in map coordinates: a circle (one point), a line (two), or a polygon."""

    points: tuple[Vec2, ...]
    radius: float
    """0 unless it is a circle."""


@dataclass(frozen=True, kw_only=True)
class Part:
    """One of a body's `parts`."""

    name: str
    sensor: bool
    """True if it collides with nothing."""
    shape: tuple[Outline, ...]
