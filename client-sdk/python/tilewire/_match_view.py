"""What a client and a replay have in common."""
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar, cast

from . import _decode, _decode_events, _encode, _native
from ._art import Art
from ._basic_types import Values
from ._events import Event
from ._handle import Handle
from ._level import Level
from ._match_types import Body, Contact, Joint, Player, Status

Result = TypeVar("Result")


def _events_of(view: _native.tw_view) -> tuple[Event, ...]:
    return _decode.array(view.events, _native.tw_event, _decode_events.event)


def _has_new_world(view: _native.tw_view) -> bool:
    if view.events.count == 0:
        return False
    return bool(_native.tw_event.from_address(view.events.items).type == _native.TW_EVENT_WORLD_CHANGED)


class MatchView:
    """A match as it should be drawn now. A `Client` and a `Replay` are both one. Use it in a `with`."""

    def __init__(self, handle: Handle) -> None:
        if not isinstance(handle, Handle):
            raise TypeError("use tilewire.connect to make a Client, or tilewire.open_replay to make a Replay")
        self._handle = handle
        # Each part is decoded when it is first read, and kept until the next update or the next world.
        self._frame: dict[str, Any] = {"events": ()}
        self._world: dict[str, Any] = {}
        # The first update delivers what came with the world, so a plain loop misses nothing.
        self._first_events = handle.get("tw_get_view", decode=_events_of)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees the memory now. Any later use raises `ValueError`."""
        self._handle.close()

    @property
    def level(self) -> Level:
        """The names that the game defines, and the current state of the map."""
        return self._read(self._world, "level", "tw_get_level", partial(Level, self._handle))

    @property
    def art(self) -> Art:
        """How the match looks and sounds."""
        return self._read(self._world, "art", "tw_get_art", partial(Art, self._handle))

    @property
    def bodies(self) -> tuple[Body, ...]:
        """The bodies, oldest first."""
        return self._view("bodies", lambda view: _decode.array(view.bodies, _native.tw_body, _decode.body))

    @property
    def own_body(self) -> Body | None:
        """The body that this client controls. A spectator and a replay have none."""
        return self._view("own_body", lambda view: _decode.optional(view.own_body, _decode.body))

    @property
    def events(self) -> tuple[Event, ...]:
        """What has happened between the last two calls of `update`, in order."""
        return self._view("events", _events_of)

    @property
    def players(self) -> tuple[Player, ...]:
        """All players, sorted by id. Spectators are not included."""
        return self._view("players", lambda c: _decode.array(c.players, _native.tw_player, _decode.player))

    @property
    def values(self) -> Values:
        """The values of the match."""
        return self._view("values", lambda view: _decode.values(view.values))

    @property
    def status(self) -> Status:
        return self._view("status", lambda view: _decode.status(view.status.contents))

    @property
    def time_left(self) -> float | None:
        """The seconds left in the current phase, if it has a time limit."""
        return self._view("time_left", lambda view: float(view.time_left) if view.time_left >= 0 else None)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """The contacts that have begun and not ended."""
        return self._handle.get_array("tw_get_contacts", item_type=_native.tw_contact, decode=_decode.contact)

    @property
    def joints(self) -> tuple[Joint, ...]:
        """The joints whose bodies are both drawn."""
        return self._handle.get_array("tw_get_joints", item_type=_native.tw_joint, decode=_decode.joint)

    def body(self, id: int) -> Body | None:
        """The body with this id, if there is one."""
        wanted = _encode.uint32("id", id)
        return next((body for body in self.bodies if body.id == wanted and wanted != 0), None)

    def player(self, id: int) -> Player | None:
        """The player with this id, if there is one."""
        wanted = _encode.uint32("id", id)
        return next((player for player in self.players if player.id == wanted), None)

    def _advance(self, function: str, *arguments: float) -> None:
        def advance() -> None:
            self._handle.call(function, *arguments)
            self._frame = {}
            if self._handle.get("tw_get_view", decode=_has_new_world):
                self._world = {}
            if self._first_events:
                self._frame["events"] = self._first_events + self.events
                self._first_events = ()

        self._handle.use(advance)

    def _view(self, name: str, decode: Callable[[_native.tw_view], Result]) -> Result:
        return self._read(self._frame, name, "tw_get_view", decode)

    def _read(self, kept: dict[str, Any], key: str, function: str, decode: Callable[[Any], Result]) -> Result:
        def read() -> Result:
            if key not in kept:
                kept[key] = self._handle.get(function, decode=decode)
            return cast(Result, kept[key])

        return self._handle.use(read)
