"""A connection to a Tilewire server, with prediction."""
import ctypes
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from . import _decode, _encode, _native
from ._connection_types import ClientState, Ending, JoinError, LinkConditions, LinkStats, Transport
from ._handle import Handle
from ._match_types import Player
from ._match_view import MatchView

Result = TypeVar("Result")

# The seconds between two updates while a client joins.
_JOIN_PERIOD = 0.002


def _ending_of(c: _native.tw_connection) -> Ending | None:
    if c.state != _native.TW_STATE_ENDED:
        return None
    return Ending(reason=_decode.text(c.ending_reason), text=_decode.text(c.ending_text))


class Client(MatchView):
    """A connection to a Tilewire server, with prediction. `connect` makes one."""

    _last_ending: Ending | None = None

    def set_input(
        self, *, move: Sequence[float] = (0, 0), aim: Sequence[float] = (0, 0), buttons: Iterable[str] = ()
    ) -> None:
        """Sets the player's whole input. A button press that is shorter than a tick still counts.

        Each axis of `move` is from -1 to 1, `aim` is a direction of any length, and `buttons` has the names
        of those that are held down.
        """
        if isinstance(buttons, str | Mapping):
            raise TypeError('buttons must be a list of names, such as ["fire"]')
        given = _native.tw_input()
        self._handle.library.tw_default_input(given, ctypes.sizeof(given))
        given.move = _encode.vec2("move", move)
        given.aim = _encode.vec2("aim", aim)
        for name in buttons:
            given.buttons |= self._handle.get("tw_level_button", _encode.text("a button", name), decode=int)
        self._handle.call("tw_set_input", given)

    def update(self) -> None:
        """Sends, receives, predicts, and computes what to draw. Call it once a frame. It never waits."""
        self._advance("tw_update")

    def send(self, name: str, data: str | bytes | bytearray | memoryview = b"") -> bool:
        """Sends a message to the game's mode. Its name and data may have 1,024 bytes together.

        Returns False if too many messages are waiting, or if the session has ended.
        """
        content = _encode.data("data", data)
        return self._handle.call("tw_send", _encode.text("name", name), content, len(content))

    def chat(self, text: str, *, to_team: bool = False) -> bool:
        """Says a line of up to `ChatLine.MAX_BYTES`. It comes back as a `ChatLine` if the server relays it.

        Returns False as `send` does, and also for a spectator or in a game without chat.
        """
        return self._handle.call("tw_chat", _encode.text("text", text), bool(to_team))

    def leave(self) -> None:
        """Leaves the match at once. The client can still be read."""
        self._handle.call("tw_leave")

    def close(self) -> None:
        """Leaves the match, and frees the memory now. Only `active`, `state` and `ending` still work."""

        def keep_ending() -> None:
            self.leave()
            self._last_ending = self.ending

        self._handle.close(keep_ending)

    @property
    def active(self) -> bool:
        """False once the session has ended, or the client has been closed."""
        return self.state != ClientState.ENDED

    @property
    def state(self) -> ClientState:
        return self._handle.use(
            lambda: self._connection(lambda c: _decode.choice(ClientState, c.state)),
            if_closed=lambda: ClientState.ENDED,
        )

    @property
    def ending(self) -> Ending | None:
        """Why the session ended, if it has."""
        return self._handle.use(lambda: self._connection(_ending_of), if_closed=lambda: self._last_ending)

    @property
    def match(self) -> str:
        """The name of the match that the client is in."""
        return self._connection(lambda c: _decode.text(c.match))

    @property
    def own_player_id(self) -> int:
        """This client's player, or 0 for a spectator."""
        return self._connection(lambda c: int(c.own_player_id))

    @property
    def own_player(self) -> Player | None:
        """This client's name, team and score. A spectator has none."""
        return self.player(self.own_player_id)

    @property
    def tick(self) -> int:
        """The newest predicted tick."""
        return self._connection(lambda c: int(c.tick))

    @property
    def stats(self) -> LinkStats:
        return self._connection(lambda c: _decode.stats(c.stats.contents))

    @property
    def corrections(self) -> tuple[float, ...]:
        """The prediction errors of the last update, in tiles."""
        return self._connection(lambda c: _decode.numbers(c.corrections, ctypes.c_float))

    @property
    def game_error(self) -> str:
        """The mistake that `tilewire-server dev` has found in the game's files, or ""."""
        return self._connection(lambda c: _decode.text(c.game_error))

    @property
    def paused(self) -> bool:
        """Whether such a mistake has paused the match."""
        return self._connection(lambda c: bool(c.paused))

    def _connection(self, decode: Callable[[_native.tw_connection], Result]) -> Result:
        return self._handle.get("tw_get_connection", decode=decode)


def _wait_for_world(handle: Handle, on_progress: Callable[[float], object] | None) -> None:
    reported = 0.0
    while True:
        handle.call("tw_update")
        progress = handle.get("tw_get_connection", decode=lambda c: float(c.load_progress))
        if on_progress is not None and progress != reported:
            on_progress(reported := progress)
        if handle.get("tw_get_view", decode=lambda view: bool(view.ready)):
            return
        if ending := handle.get("tw_get_connection", decode=_ending_of):
            raise JoinError(ending.reason, ending.text)
        time.sleep(_JOIN_PERIOD)


def connect(
    address: str = "localhost:7777",
    *,
    name: str | None = None,
    match: str | None = None,
    team: str | None = None,
    kind: str | None = None,
    token: str | None = None,
    player_key: str | None = None,
    pin: str | None = None,
    ca_file: _encode.FilePath | None = None,
    cache_folder: _encode.FilePath | None = None,
    spectate: bool = False,
    transport: Transport | str = Transport.AUTOMATIC,
    conditions: LinkConditions = LinkConditions(),
    draws: bool = True,
    max_world_bytes: int | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> Client:
    """Joins a match at HOST:PORT, and returns when the world has arrived. Raises `JoinError` if it cannot.

    name: The player's name, unless the token gives one.
    match, team, kind: By default any match with a free seat, the smallest team, and the first player kind.
    token: A join token. It is sent only to a server that is verified or on loopback.
    player_key: A random secret of 16 to 128 characters. A server without tokens knows the player by it.
    pin: The SHA-256 fingerprint that the server's certificate must have.
    ca_file: A PEM file of certificate authorities, one of which must have signed that certificate.
    cache_folder: A folder in which worlds are cached, so that a second join skips the download.
    spectate: Join without a seat.
    draws: Set it to False for load tests. The client then predicts nothing, and has no bodies.
    max_world_bytes: A world that would take more memory is refused. The default is 256 MiB.
    on_progress: Is called while the world downloads, with the share that has arrived, from 0 to 1.
    """
    if transport not in list(Transport):
        raise ValueError(f'transport must be "automatic", "udp" or "tcp", not {transport!r}')
    _encode.instance("conditions", conditions, LinkConditions)
    handle = Handle()
    try:
        options = _native.tw_client_options()
        handle.library.tw_default_client_options(options, ctypes.sizeof(options))
        texts = dict(
            address=address, name=name, match=match, team=team, kind=kind, token=token,
            player_key=player_key, pin=pin,
        )
        for field, text in texts.items():
            setattr(options, field, None if text is None else _encode.text(field, text))
        options.ca_file = None if ca_file is None else _encode.path("ca_file", ca_file)
        options.cache_folder = None if cache_folder is None else _encode.path("cache_folder", cache_folder)
        options.spectate = bool(spectate)
        options.transport = list(Transport).index(Transport(transport))
        options.round_trip = _encode.real("round_trip", conditions.round_trip)
        options.jitter = _encode.real("jitter", conditions.jitter)
        options.loss = _encode.real("loss", conditions.loss)
        options.seed = _encode.uint64("seed", conditions.seed)
        options.draws = bool(draws)
        if max_world_bytes is not None:
            options.max_world_bytes = _encode.uint64("max_world_bytes", max_world_bytes)
        handle.call("tw_connect", options)
        _wait_for_world(handle, on_progress)
        return Client(handle)
    except BaseException:
        handle.close()
        raise
