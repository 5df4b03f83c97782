"""The settings, the state and the statistics of a connection."""
from dataclasses import dataclass
from enum import StrEnum, auto


class Transport(StrEnum):
    """The protocol that carries packets. The join itself always uses TLS over TCP."""

    AUTOMATIC = auto()
    """UDP while it works, and TCP while it does not."""
    UDP = auto()
    TCP = auto()


@dataclass(frozen=True, kw_only=True)
class LinkConditions:
    """Simulated delay, jitter and loss for testing a game. They are added to those of the real connection."""

    round_trip: float = 0
    jitter: float = 0
    """A round trip is longer or shorter by up to this much."""
    loss: float = 0
    """The share of packets that is lost in each direction, from 0 to 1."""
    seed: int = 1


class ClientState(StrEnum):
    JOINING = auto()
    PLAYING = auto()
    RECONNECTING = auto()
    """Nothing arrives from the server, which keeps the seat for a while."""
    ENDED = auto()


@dataclass(frozen=True, kw_only=True)
class Ending:
    """Why a session ended."""

    reason: str
    """A stable code for programs, such as "match_full" or "timed_out"."""
    text: str
    """An explanation to show to a person."""


class JoinError(ConnectionError):
    """The join was refused, or it failed. `reason` and `text` are as in an `Ending`."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(text or reason)
        self.reason = reason
        self.text = text

    def __reduce__(self) -> tuple[type["JoinError"], tuple[str, str]]:
        """Lets it come back from a worker process."""
        return type(self), (self.reason, self.text)


@dataclass(frozen=True, kw_only=True)
class LinkStats:
    transport: Transport
    """What carries packets now."""
    round_trip: float
    jitter: float
    """The slowest minus the fastest delay of recent snapshots."""
    loss_in: float
    """Recent packet loss from the server, from 0 to 1."""
    loss_out: float
    lead: float
    """How far prediction runs ahead of the newest snapshot."""
    delay: float
    """The average interpolation delay of distant bodies."""
    bytes_in: int
    bytes_out: int
    snapshots: int
    predictions: int
    """Snapshots that were compared with the first prediction of their tick."""
    mispredictions: int
    """Compared snapshots in which the player's body differed at all."""
    waiting_bodies: int
    """How many bodies the server could not bring up to date in a recent snapshot, for lack of bandwidth."""
