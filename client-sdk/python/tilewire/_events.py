"""What can happen in a match. Tell events apart with `match` or `isinstance`. Later versions add types."""
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from . import _native
from ._basic_types import Cell, Vec2
from ._match_types import Contact, Party, Player, Status


@dataclass(frozen=True, kw_only=True)
class Event:
    tick: int
    """The tick at which it happened. It is 0 for a change of world."""


@dataclass(frozen=True, kw_only=True)
class WorldChanged(Event):
    """There is a new world, so read `level` and `art` afresh. The old bodies are gone, with no removals.

    It is the first event of every match, and comes again whenever the match moves to another world.
    """


@dataclass(frozen=True, kw_only=True)
class EventsMissed(Event):
    """The server has dropped events. The view is up to date, but messages are lost."""


@dataclass(frozen=True, kw_only=True)
class ContactEvent(Contact, Event):
    """A contact has begun, changed or ended."""


@dataclass(frozen=True, kw_only=True)
class RayShot(Event):
    """One ray of a ray (hitscan) weapon. A swing is one for each body that it hits, or one miss."""

    shooter: Party
    weapon: int
    """An index into the kind's weapons."""
    from_: Vec2
    to: Vec2
    hit: Party | None


@dataclass(frozen=True, kw_only=True)
class Message(Event):
    """A message from the game's mode."""

    name: str
    data: bytes

    @property
    def text(self) -> str:
        """The data, read as UTF-8."""
        return self.data.decode(errors="replace")


@dataclass(frozen=True, kw_only=True)
class StatusEvent(Status, Event):
    """The phase, the round or a team's score has changed."""


@dataclass(frozen=True, kw_only=True)
class TileChanged(Event):
    """A class is empty for no tile, or for a tile without one."""

    cell: Cell
    old_class: str
    new_class: str


class Removal(StrEnum):
    BY_MODE = auto()
    TOUCHED = auto()
    EXPIRED = auto()
    LEFT_MAP = auto()
    CRUSHED = auto()
    OUT_OF_VIEW = auto()
    """The body still exists, but this client can no longer see it."""


@dataclass(frozen=True, kw_only=True)
class BodyRemoved(Event):
    body: Party
    position: Vec2
    """Where it was last drawn."""
    why: Removal


@dataclass(frozen=True, kw_only=True)
class WeaponFired(Event):
    """The player's own weapon has fired. This event is predicted, so it comes without delay."""

    weapon: int
    from_: Vec2
    heading: Vec2


@dataclass(frozen=True, kw_only=True)
class PlayerJoined(Event):
    """A new client gets one for each player who was already there."""

    player: Player


@dataclass(frozen=True, kw_only=True)
class PlayerLeft(Event):
    player: Player


@dataclass(frozen=True, kw_only=True)
class ValueChanged(Event):
    """A value of the match has changed."""

    name: str
    value: float | str
    erased: bool
    """True if the value no longer exists."""


@dataclass(frozen=True, kw_only=True)
class SoundEvent(Event):
    """A sound to play now."""

    sound: int
    """An index into `Art.sounds`."""
    position: Vec2 | None
    """None if it sounds the same everywhere."""


@dataclass(frozen=True, kw_only=True)
class Announcement(Event):
    """A line of text that the game's mode shows to everyone."""

    text: str


@dataclass(frozen=True, kw_only=True)
class ChatLine(Event):
    """What a player has said in the chat. Show it as plain text."""

    MAX_BYTES: ClassVar[int] = _native.TW_MAX_CHAT_BYTES
    """The longest line that `Client.chat` takes, as UTF-8."""

    player: int
    name: str
    text: str
    to_team: bool


@dataclass(frozen=True, kw_only=True)
class LeaderboardEntry:
    name: str
    score: float


@dataclass(frozen=True, kw_only=True)
class Leaderboard(Event):
    """The top of a leaderboard. It takes the place of the last one with this name."""

    name: str
    title: str
    """What players should see in place of the name, or ""."""
    time: bool
    """True if the scores are seconds."""
    entries: tuple[LeaderboardEntry, ...]
    """The best comes first."""
