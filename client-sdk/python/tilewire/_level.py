"""The names that a game defines, and the current state of its map."""
import ctypes
from collections.abc import Sequence

from . import _decode, _encode, _native
from ._basic_types import Cell, Rect, Vec2
from ._handle import Handle


class Level:
    """The names that the game defines, and the current state of the map. `MatchView.level` has it."""

    def __init__(self, handle: Handle, c: _native.tw_level) -> None:
        self._handle = handle
        self._team_names = _decode.texts(c.teams)
        self.tick_rate: int = c.tick_rate
        self.gravity: Vec2 = _decode.vec2(c.gravity)
        self.bounds: Rect = _decode.rect(c.bounds)
        """The map's extent."""
        self.teams: tuple[int, ...] = tuple(range(1, len(self._team_names) + 1))
        self.player_teams: tuple[int, ...] = _decode.numbers(c.player_teams, ctypes.c_uint32)
        """The teams that people may join. A scoreboard shows only these."""
        self.buttons: tuple[str, ...] = _decode.texts(c.buttons)
        self.has_chat: bool = c.has_chat

    def team(self, name: str) -> int:
        """The team of this name. Raises `ValueError` if there is none."""
        return self._handle.get("tw_level_team", _encode.text("name", name), decode=int)

    def name(self, team: int) -> str:
        """A team's name, or "" for no team."""
        return self._team_names[team - 1] if _encode.uint32("team", team) in self.teams else ""

    def cell_at(self, point: Sequence[float]) -> Cell:
        """The cell that contains a point."""
        at = _encode.vec2("point", point)
        return self._handle.get("tw_level_cell_at", at.x, at.y, decode=_decode.cell)

    def area_of(self, cell: Sequence[int]) -> Rect:
        """The rectangle that a cell covers."""
        return self._handle.get("tw_level_area_of", *_encode.cell("cell", cell), decode=_decode.rect)

    def classes(self, cell: Sequence[int]) -> tuple[str, ...]:
        """The tile classes in a cell, over all layers."""
        return self._handle.get("tw_level_classes", *_encode.cell("cell", cell), decode=_decode.texts)

    def has(self, cell: Sequence[int], tile_class: str) -> bool:
        """Whether a cell holds a tile of a class. Raises `ValueError` if the game has no such class."""
        arguments = (*_encode.cell("cell", cell), _encode.text("tile_class", tile_class))
        return self._handle.get("tw_level_has", *arguments, decode=bool)

    def blocked(self, area: Sequence[float], kind: str, team: int = 0) -> bool:
        """Whether an area overlaps a tile that would stop a body of this kind and team, or leaves the map."""
        arguments = (_encode.rect("area", area), _encode.text("kind", kind), _encode.uint32("team", team))
        return self._handle.get("tw_level_blocked", *arguments, decode=bool)
