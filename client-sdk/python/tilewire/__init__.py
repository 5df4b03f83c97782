"""Joins a match on a Tilewire server, or plays a recording of one. Start with `connect` or `open_replay`.

Lengths are in tiles, y points down, angles are in degrees clockwise from the x axis, and times are in
seconds. Teams count from 1. For a team, a body and a player, 0 means none.
"""
from ._art import Art
from ._art_types import (
    AnimationFrame, ButtonControl, HudValue, ImageFile, Layer, Look, Outline, Part, Picture, RenderOrder,
    Scenery, SoundFile, Surface, Swing, Tile,
)
from ._basic_types import Cell, CellRange, Rect, Values, Vec2
from ._client import Client, connect
from ._connection_types import ClientState, Ending, JoinError, LinkConditions, LinkStats, Transport
from ._events import (
    Announcement, BodyRemoved, ChatLine, ContactEvent, Event, EventsMissed, Leaderboard, LeaderboardEntry,
    Message, PlayerJoined, PlayerLeft, RayShot, Removal, SoundEvent, StatusEvent, TileChanged, ValueChanged,
    WeaponFired, WorldChanged,
)
from ._level import Level
from ._library import library_version
from ._match_types import (
    Body, BodyType, Contact, ContactPhase, Joint, JointType, Party, Phase, Player, Status,
)
from ._match_view import MatchView
from ._replay import Replay, open_replay

__all__ = [
    "AnimationFrame", "Announcement", "Art", "Body", "BodyRemoved", "BodyType", "ButtonControl", "Cell",
    "CellRange", "ChatLine", "Client", "ClientState", "Contact", "ContactEvent", "ContactPhase", "Ending",
    "Event", "EventsMissed", "HudValue", "ImageFile", "JoinError", "Joint", "JointType", "Layer",
    "Leaderboard", "LeaderboardEntry", "Level", "LinkConditions", "LinkStats", "Look", "MatchView", "Message",
    "Outline", "Part", "Party", "Phase", "Picture", "Player", "PlayerJoined", "PlayerLeft", "RayShot", "Rect",
    "Removal", "RenderOrder", "Replay", "Scenery", "SoundEvent", "SoundFile", "Status", "StatusEvent",
    "Surface", "Swing", "Tile", "TileChanged", "Transport", "ValueChanged", "Values", "Vec2", "WeaponFired",
    "WorldChanged", "connect", "library_version", "open_replay",
]
