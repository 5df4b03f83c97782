"""What a match is made of: bodies, players, contacts and joints. Each is a copy, so you may keep it."""
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ._art_types import Picture
from ._basic_types import Cell, Rect, Values, Vec2


class BodyType(StrEnum):
    DYNAMIC = auto()
    KINEMATIC = auto()
    FIXED = auto()


@dataclass(frozen=True, kw_only=True)
class Body:
    """A body as it should be drawn in this frame."""

    key: int
    """It stays the same as long as the body is drawn, so use it to identify your sprites."""
    id: int
    """The server's id. It is 0 for a predicted shot that the server has not confirmed yet."""
    kind: str
    look: int
    """The variant of the kind. Bodies with the same look have the same shape."""
    team: int
    player: int
    """The player who controls it."""
    owner: int
    """The player who fired it."""
    carrier: int
    """The body that it is attached to."""
    tag: int | None
    """A number that the game has given to the body."""
    type: BodyType
    own: bool
    """True if this client controls it."""
    position: Vec2
    """Its centre."""
    velocity: Vec2
    angle: float
    bounds: Rect
    server_position: Vec2
    """Its position in the newest snapshot, for debugging."""
    values: Values = field(hash=False)
    sprite: Picture | None
    line: Vec2 | None
    """The point to which its kind's `line` goes from `position`, if that is drawn now."""


@dataclass(frozen=True, kw_only=True)
class Player:
    id: int
    name: str
    team: int
    score: int
    bot: bool
    """True if the server plays it, to fill a seat."""


class Phase(StrEnum):
    PLAYING = auto()
    WAITING = auto()
    COUNTDOWN = auto()
    RESULT = auto()


@dataclass(frozen=True, kw_only=True)
class Status:
    """A match's phase, round and scores. The winner and the reason are set in the result phase."""

    phase: Phase
    round: int
    ends: int | None
    """The tick at which the phase ends, if it has a time limit."""
    scores: tuple[int, ...]
    """One for each team. Team 1 is at index 0."""
    winning_team: int
    winning_player: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class Party:
    """One side of a contact: a body, the tiles of one class, or the map's edge."""

    kind: str
    """The name of the body's kind or of the tile class, or "edge"."""
    id: int
    """0 for tiles and the edge."""
    team: int
    player: int
    owner: int
    tag: int | None
    cells: tuple[Cell, ...]
    """For tiles, the first 64 cells that are touched."""
    part: str
    """Which of the kind's `parts` is touched, or "" for the body's own shape."""


class ContactPhase(StrEnum):
    BEGIN = auto()
    UPDATE = auto()
    END = auto()


@dataclass(frozen=True, kw_only=True)
class Contact:
    phase: ContactPhase
    a: Party
    """Always a body."""
    b: Party
    solid: bool
    """False if they pass through each other."""
    point: Vec2
    normal: Vec2
    """It points from `a` to `b`."""
    impulse: float


class JointType(StrEnum):
    HINGE = auto()
    SLIDER = auto()
    ROPE = auto()
    SPRING = auto()
    WELD = auto()


@dataclass(frozen=True, kw_only=True)
class Joint:
    """A joint, with its ends where they are in this frame."""

    id: int
    type: JointType
    body: int
    """The id of the body that it was made for."""
    to: int
    """The id of the other body, or 0 for the map."""
    at: Vec2
    """Its end on `body`, in map coordinates."""
    anchor: Vec2
    """Its other end, in map coordinates."""
