"""How a match looks and sounds."""
from collections.abc import Sequence
from typing import ClassVar

from . import _decode, _encode, _native
from ._art_types import (
    AnimationFrame, ButtonControl, HudValue, ImageFile, Layer, Look, Outline, Part, RenderOrder, Scenery,
    SoundFile, Surface, Swing, Tile,
)
from ._basic_types import CellRange, Vec2
from ._handle import Handle
from ._match_types import Body


def _look_of(body: Body) -> int:
    return _encode.uint32("the body's look", _encode.instance("body", body, Body).look)


def _key_of(body: Body) -> int:
    return _encode.uint64("the body's key", _encode.instance("body", body, Body).key)


class Art:
    """How a match looks and sounds, for any renderer. A `layer` is an index into `layers`."""

    MAX_QUERY_CELLS: ClassVar[int] = _native.TW_MAX_QUERY_CELLS
    """The most cells that one call of `tiles` may ask for."""

    def __init__(self, handle: Handle, c: _native.tw_art) -> None:
        self._handle = handle
        self.background: int = c.background
        """0xAARRGGBB, or 0 if the map has none."""
        self.images: tuple[ImageFile, ...] = _decode.array(c.images, _native.tw_image, _decode.image)
        self.sounds: tuple[SoundFile, ...] = _decode.array(c.sounds, _native.tw_sound, _decode.sound)
        self.layers: tuple[Layer, ...] = _decode.array(c.layers, _native.tw_layer, _decode.layer)
        """From back to front."""
        self.tile_pixels: Vec2 = _decode.vec2(c.tile_pixels)
        """The size of the map's cells in pixels."""
        self.parallax_origin: Vec2 = _decode.vec2(c.parallax_origin)
        self.render_order: RenderOrder = _decode.choice(RenderOrder, c.render_order)
        self.title: str = _decode.text(c.title)
        self.map_title: str = _decode.text(c.map_title)
        """In a game of several maps, this one's file name without its ending. Otherwise ""."""
        self.hud: tuple[HudValue, ...] = _decode.array(c.hud, _native.tw_hud_value, _decode.hud_value)
        self.controls: tuple[ButtonControl, ...] = _decode.array(
            c.controls, _native.tw_button_control, _decode.control
        )
        self.has_ladders: bool = c.has_ladders
        """Whether any surface has `climb`. The key for up should then not jump too."""

    def scenery(self) -> tuple[Scenery, ...]:
        """The image layers and the decorations, from back to front. Only their animations change."""
        return self._handle.get_array("tw_art_scenery", item_type=_native.tw_scenery, decode=_decode.scenery)

    def frame(self, animation: int) -> AnimationFrame:
        """The current frame for a picture's `animation`, by the match's clock."""
        return self._handle.get("tw_art_frame", _encode.uint32("animation", animation), decode=_decode.frame)

    def cells_in(self, layer: int, area: Sequence[float]) -> CellRange:
        """The cells whose tiles may overlap an area, such as the screen."""
        arguments = (_encode.uint32("layer", layer), _encode.rect("area", area))
        return self._handle.get("tw_art_cells_in", *arguments, decode=_decode.cell_range)

    def tiles(self, layer: int, cells: Sequence[Sequence[int]]) -> tuple[Tile, ...]:
        """The tiles that are in a range of cells now, in the order in which to draw them."""
        asked = (_encode.uint32("layer", layer), _encode.cell_range("cells", cells))
        return self._handle.get_array("tw_art_tiles", *asked, item_type=_native.tw_tile, decode=_decode.tile)

    def tile_shape(self, layer: int, cell: Sequence[int]) -> tuple[Outline, ...]:
        """The collision shape of the tile in a cell."""
        arguments = (_encode.uint32("layer", layer), *_encode.cell("cell", cell))
        return self._handle.get("tw_art_tile_shape", *arguments, decode=_decode.shape)

    def tile_surface(self, tile_class: str) -> Surface:
        """Raises `ValueError` if the game has no such class."""
        name = _encode.text("tile_class", tile_class)
        return self._handle.get("tw_art_tile_surface", name, decode=_decode.surface)

    def look(self, body: Body) -> Look:
        """What the body has in common with all others of its `look`."""
        return self._handle.get("tw_art_look", _look_of(body), decode=_decode.look)

    def swing(self, body: Body, weapon: int) -> Swing | None:
        """The swing of one of the body's weapons, if the body has that weapon and it is one."""
        arguments = (_look_of(body), _encode.int32("weapon", weapon))
        return self._handle.get("tw_art_swing", *arguments, decode=_decode.swing)

    def shape(self, body: Body) -> tuple[Outline, ...]:
        """The collision shape of a body of this frame, without its parts."""
        return self._handle.get("tw_art_body_shape", _key_of(body), decode=_decode.shape)

    def parts(self, body: Body) -> tuple[Part, ...]:
        """The further shapes of a body of this frame, in the game file's order."""
        return self._handle.get_array(
            "tw_art_body_parts", _key_of(body), item_type=_native.tw_part, decode=_decode.part
        )
