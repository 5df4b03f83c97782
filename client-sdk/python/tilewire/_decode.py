"""Copies the structs of tilewire.h into Python's values. Each function is named after its struct."""
import ctypes
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar, cast

from . import _art_types as art
from . import _native
from ._basic_types import Cell, CellRange, Rect, Values, Vec2
from ._connection_types import LinkStats, Transport
from ._match_types import (
    Body, BodyType, Contact, ContactPhase, Joint, JointType, Party, Phase, Player, Status,
)

Item = TypeVar("Item")
Choice = TypeVar("Choice", bound=StrEnum)
CType = type[ctypes.Structure | ctypes.c_float | ctypes.c_int64 | ctypes.c_uint32]


def array(c: _native.tw_array, item_type: CType, decode: Callable[[Any], Item]) -> tuple[Item, ...]:
    return tuple(decode(item_type.from_address(c.items + i * c.stride)) for i in range(c.count))


def numbers(c: _native.tw_array, item_type: CType) -> tuple[Any, ...]:
    return array(c, item_type, lambda item: item.value)


def optional(pointer: Any, decode: Callable[[Any], Item]) -> Item | None:
    return decode(pointer.contents) if pointer else None


def choice(choices: type[Choice], number: int) -> Choice:
    """Our enums have the order of those in C. A value that a later library has added reads as "unknown"."""
    members: list[Choice] = list(choices)
    return members[number] if number < len(members) else cast(Choice, "unknown")


def data(c: _native.tw_string) -> bytes:
    return ctypes.string_at(c.data, c.size)


def text(c: _native.tw_string) -> str:
    return data(c).decode(errors="replace")


def texts(c: _native.tw_array) -> tuple[str, ...]:
    return array(c, _native.tw_string, text)


def vec2(c: _native.tw_vec2) -> Vec2:
    return Vec2(c.x, c.y)


def rect(c: _native.tw_rect) -> Rect:
    return Rect(c.x, c.y, c.width, c.height)


def cell(c: _native.tw_cell) -> Cell:
    return Cell(c.x, c.y)


def cell_range(c: _native.tw_cell_range) -> CellRange:
    return CellRange(cell(c.first), cell(c.last))


def value(c: _native.tw_value) -> tuple[str, float | str]:
    return text(c.name), text(c.text) if c.is_text else c.number


def values(c: _native.tw_array) -> Values:
    return dict(array(c, _native.tw_value, value))


def stats(c: _native.tw_link_stats) -> LinkStats:
    return LinkStats(
        transport=choice(Transport, c.transport), round_trip=c.round_trip, jitter=c.jitter,
        loss_in=c.loss_in, loss_out=c.loss_out, lead=c.lead, delay=c.delay,
        bytes_in=c.bytes_in, bytes_out=c.bytes_out, snapshots=c.snapshots,
        predictions=c.predictions, mispredictions=c.mispredictions, waiting_bodies=c.waiting_bodies,
    )


def body(c: _native.tw_body) -> Body:
    return Body(
        key=c.key, id=c.id, kind=text(c.kind), look=c.look, team=c.team, player=c.player, owner=c.owner,
        carrier=c.carrier, tag=c.tag if c.has_tag else None, type=choice(BodyType, c.type), own=c.own,
        position=vec2(c.position), velocity=vec2(c.velocity), angle=c.angle, bounds=rect(c.bounds),
        server_position=vec2(c.server_position), values=values(c.values),
        sprite=optional(c.sprite, picture), line=optional(c.line, vec2),
    )


def player(c: _native.tw_player) -> Player:
    return Player(id=c.id, name=text(c.name), team=c.team, score=c.score, bot=c.bot)


def status(c: _native.tw_status) -> Status:
    return Status(
        phase=choice(Phase, c.phase), round=c.round, ends=c.ends if c.ends >= 0 else None,
        scores=numbers(c.scores, ctypes.c_int64), winning_team=c.winning_team,
        winning_player=c.winning_player, reason=text(c.reason),
    )


def party(c: _native.tw_party) -> Party:
    return Party(
        kind=text(c.kind), id=c.id, team=c.team, player=c.player, owner=c.owner,
        tag=c.tag if c.has_tag else None, cells=array(c.cells, _native.tw_cell, cell), part=text(c.part),
    )


def contact(c: _native.tw_contact) -> Contact:
    return Contact(
        phase=choice(ContactPhase, c.phase), a=party(c.a.contents), b=party(c.b.contents), solid=c.solid,
        point=vec2(c.point), normal=vec2(c.normal), impulse=c.impulse,
    )


def joint(c: _native.tw_joint) -> Joint:
    return Joint(
        id=c.id, type=choice(JointType, c.type), body=c.body, to=c.to, at=vec2(c.at), anchor=vec2(c.anchor)
    )


def picture(c: _native.tw_picture) -> art.Picture:
    return art.Picture(
        image=c.image, source=rect(c.source), area=rect(c.area), angle=c.angle,
        flip_diagonal=c.flip_diagonal, flip_x=c.flip_x, flip_y=c.flip_y, animation=c.animation,
    )


def frame(c: _native.tw_animation_frame) -> art.AnimationFrame:
    return art.AnimationFrame(image=c.image, source=rect(c.source))


def image(c: _native.tw_image) -> art.ImageFile:
    colour = c.transparent_colour if c.transparent_colour >= 0 else None
    return art.ImageFile(data=data(c.bytes), width=c.width, height=c.height, transparent_colour=colour)


def sound(c: _native.tw_sound) -> art.SoundFile:
    return art.SoundFile(name=text(c.name), data=data(c.bytes))


def layer(c: _native.tw_layer) -> art.Layer:
    return art.Layer(
        name=text(c.name), offset=vec2(c.offset), opacity=c.opacity, overhead=c.overhead, tint=c.tint,
        parallax=vec2(c.parallax),
    )


def hud_value(c: _native.tw_hud_value) -> art.HudValue:
    return art.HudValue(name=text(c.name), of_match=c.of_match)


def control(c: _native.tw_button_control) -> art.ButtonControl:
    return art.ButtonControl(button=text(c.button), keys=texts(c.keys))


def scenery(c: _native.tw_scenery) -> art.Scenery:
    return art.Scenery(
        picture=picture(c.picture.contents), opacity=c.opacity, tint=c.tint, parallax=vec2(c.parallax),
        repeat_x=c.repeat_x, repeat_y=c.repeat_y, before_layer=c.before_layer, overhead=c.overhead,
    )


def surface(c: _native.tw_surface) -> art.Surface:
    return art.Surface(speed=c.speed, grip=c.grip, push=vec2(c.push), climb=c.climb)


def swing(c: _native.tw_swing | None) -> art.Swing | None:
    return None if c is None else art.Swing(arc=c.arc, reach=c.reach)


def look(c: _native.tw_look) -> art.Look:
    return art.Look(
        side_on=c.side_on, first_values=values(c.first_values), z=c.z, aims=c.aims,
        surface=surface(c.surface.contents), drops_through=c.drops_through,
    )


def tile(c: _native.tw_tile) -> art.Tile:
    return art.Tile(cell=cell(c.cell), tile_class=text(c.tile_class), picture=optional(c.picture, picture))


def outline(c: _native.tw_outline) -> art.Outline:
    return art.Outline(points=array(c.points, _native.tw_vec2, vec2), radius=c.radius)


def shape(c: _native.tw_array) -> tuple[art.Outline, ...]:
    return array(c, _native.tw_outline, outline)


def part(c: _native.tw_part) -> art.Part:
    return art.Part(name=text(c.name), sensor=c.sensor, shape=shape(c.shape))
