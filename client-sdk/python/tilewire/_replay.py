"""Plays a recording."""
import ctypes

from . import _decode, _encode, _native
from ._handle import Handle
from ._match_view import MatchView


class Replay(MatchView):
    """Plays a recording that `tilewire-server serve --record` has made. `open_replay` makes one."""

    def update(self, elapsed: float) -> None:
        """Advances by this many seconds, or to the end. Pass 0 to pause."""
        self._advance("tw_replay_update", _encode.real("elapsed", elapsed))

    def seek(self, position: float) -> None:
        """Jumps to a time. What is jumped over produces no events but `WorldChanged`."""
        self._advance("tw_replay_seek", _encode.real("position", position))

    @property
    def match(self) -> str:
        """The name of the match."""
        return self._handle.get("tw_get_playback", decode=lambda c: _decode.text(c.match))

    @property
    def position(self) -> float:
        """The current time, in seconds from the start."""
        return self._handle.get("tw_get_playback", decode=lambda c: float(c.position))

    @property
    def duration(self) -> float:
        return self._handle.get("tw_get_playback", decode=lambda c: float(c.duration))

    @property
    def complete(self) -> bool:
        """False if the recording is truncated. It plays up to the point where it was cut."""
        return self._handle.get("tw_get_playback", decode=lambda c: bool(c.complete))


def open_replay(
    recording: _encode.FilePath | bytes | bytearray | memoryview, *, max_world_bytes: int | None = None
) -> Replay:
    """Opens a recording at its start, from its path or its bytes.

    Raises `OSError` if the file cannot be opened, and `ValueError` if it is not a recording, or if its world
    would take more memory than `max_world_bytes`.
    """
    handle = Handle()
    options = _native.tw_replay_options()
    handle.library.tw_default_replay_options(options, ctypes.sizeof(options))
    if isinstance(recording, bytes | bytearray | memoryview):
        content = bytes(recording)
        options.bytes = ctypes.cast(ctypes.c_char_p(content), ctypes.c_void_p)
        options.byte_count = len(content)
    else:
        options.file = _encode.path("recording", recording)
        # The library would report a missing file as a wrong argument, where Python has its own errors.
        open(recording, "rb").close()
    if max_world_bytes is not None:
        options.max_world_bytes = _encode.uint64("max_world_bytes", max_world_bytes)
    handle.call("tw_open_replay", options)
    return Replay(handle)
